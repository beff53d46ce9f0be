#include "sinew/scene/scene.h"

#include "scene/archive.h"
#include "scene/peers/link.h"
#include "scene/session.h"

namespace sinew {

using scenes::Value;

Scene::Scene(Host host, std::string identity)
    : session_(std::make_unique<scenes::Session>(std::move(host), std::move(identity))) {}

Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Result<Scene> Scene::from_bytes(Host host, std::string identity, const SharedBytes& bytes, const std::string& path) {
  Scene scene(std::move(host), std::move(identity));
  SINEW_CHECK(scenes::read_archive(bytes, path, scene.session_->host.limits, scene.session_->document));
  return scene;
}

Result<Scene> Scene::open(Host host, std::string identity, std::shared_ptr<Storage> storage, const std::string& path) {
  Scene scene(std::move(host), std::move(identity));
  Warnings warnings;
  SINEW_CHECK(scene.session_->load(std::move(storage), path, warnings));
  scene.session_->records_edits = true;
  for (const Warning& warning : warnings)
    scene.session_->news["notices"].push_back(scenes::from_report_json(to_json(warning)));
  return scene;
}

Scene Scene::peer(Host host, std::string identity) {
  Scene scene(std::move(host), std::move(identity));
  scene.session_->link = std::make_unique<scenes::Link>(*scene.session_);
  return scene;
}

Result<Report> Scene::apply(std::string_view command) {
  SINEW_TRY(const Value parsed, scenes::parse(command));
  return session_->apply(parsed);
}

std::string Scene::document() const { return scenes::dump(session_->document.root()); }

Result<SharedBytes> Scene::file(const std::string& hash) const { return session_->document.bytes_of(hash); }

Result<Asset> Scene::character(const std::string& object) {
  SINEW_TRY(const std::string id, session_->document.find_object(object));
  return session_->cast.character(session_->document.at({"objects", id}));
}

Result<Bytes> Scene::to_bytes() const {
  SINEW_TRY(scenes::Archive archive, scenes::write_archive(session_->document, "the scene"));
  return std::move(archive.bytes);
}

Status Scene::save() { return session_->save(); }

void Scene::advance(double seconds) {
  session_->tick += scenes::whole_ticks(seconds, session_->spare_s);
  if (session_->link) {
    session_->link->advance(seconds);
  } else {
    session_->world();
  }
}

Status Scene::input(std::string_view input) {
  SINEW_TRY(const Value parsed, scenes::parse(input));
  return session_->input(parsed);
}

std::string Scene::state() { return scenes::dump(session_->stage.describe(session_->world())); }

Result<ObjectView> Scene::view(const std::string& object) {
  SINEW_TRY(const std::string id, session_->document.find_object(object));
  return session_->stage.view(session_->world(), id);
}

std::string Scene::take_news() { return scenes::dump(session_->take_news()); }

void Scene::connected() {
  if (session_->link) session_->link->connect();
}

void Scene::disconnected() {
  if (session_->link) session_->link->disconnect();
}

Status Scene::receive(std::string_view message) {
  if (session_->link) return session_->link->receive(message);
  return scenes::refuse("this scene is no peer", "Make one with Scene::peer", ErrorCode::kInvalidArgument);
}

std::vector<std::string> Scene::take_messages() {
  return session_->link ? session_->link->take_messages() : std::vector<std::string>();
}

}  // namespace sinew
