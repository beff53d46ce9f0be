#include "scene/desk/screen.h"

#include "scene/advice.h"
#include "scene/questions/inquiry.h"

namespace sinew::scenes {
namespace {

void append_columns(const Affine& matrix, std::vector<float>& numbers) {
  const auto& [x, y, z, origin] = matrix;
  numbers.insert(numbers.end(),
                 {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1});
}

// Springs never come wholly to rest, and a screen should.
bool looks_the_same(std::span<const float> a, std::span<const float> b) {
  constexpr float kUnseen = 2e-5f;
  return std::ranges::equal(a, b, [](float one, float other) { return std::abs(one - other) <= kUnseen; });
}

Value describe_materials(std::span<const MaterialValue> materials) {
  constexpr std::array kProperties{"color",    "emissionColor", "shadeColor",      "matcapColor",
                                   "rimColor", "outlineColor",  "textureTransform"};
  Value all = Value::array();
  for (const auto& [material, property, value] : materials) {
    Value& told = all.emplace_back();
    told["material"] = material;
    told["property"] = kProperties.at(static_cast<size_t>(property));
    told["value"] = std::array{value.x, value.y, value.z, value.w};
  }
  return all;
}

}  // namespace

/// Keeps the previewed edit on the document for as long as it lives.
class Screen::Showing {
 public:
  explicit Showing(Screen& screen) : screen_(screen), world_(&screen.session_.world()) {
    Session& session = screen.session_;
    if (!session.document.apply(screen.preview_)) screen.preview_.clear();  // A peer's edit is in its way.
    if (!screen.preview_.empty()) {
      if (!screen.previewed_world_)
        screen.previewed_world_.emplace(*world_).follow(session.document, session.cast, screen.preview_);
      world_ = &*screen.previewed_world_;
      world_->advance_to(session.tick);
    }
    screen.update_held_poses(*world_);
  }
  Showing(const Showing&) = delete;
  Showing& operator=(const Showing&) = delete;
  ~Showing() { screen_.session_.document.revert(screen_.preview_); }

  const World& world() const { return *world_; }

 private:
  Screen& screen_;
  World* world_;
};

Status Screen::preview(const Value& command) {
  preview_.clear();
  previewed_world_.reset();
  if (command.is_null()) return {};
  SINEW_TRY(preview_, session_.rehearse(command));
  return {};
}

Status Screen::hold(const std::string& object, const Value& request) {
  // An object that has gone can still be let go.
  const Result<std::string> found = session_.document.find_object(object);
  const std::string id = found.value_or(object);
  holds_.erase(id);
  if (request.is_null()) return {};
  SINEW_CHECK(found);
  HeldPose& held = session_.stage.held[id];
  Status status = update_held_pose(session_.cast, session_.document.at({"objects", id}),
                                   session_.world().actors().at(id).part, request, held);
  if (status) {
    holds_[id] = request;
  } else {
    session_.stage.held.erase(id);
    reword(status.error(), Value::object());
  }
  return status;
}

// A hold whose object, clip or bone has gone is not shown, and is again if undo brings that back.
void Screen::update_held_poses(const World& world) {
  std::map<std::string, HeldPose>& held = session_.stage.held;
  std::erase_if(held, [&](const auto& entry) { return !holds_.contains(entry.first); });
  for (const auto& [id, request] : holds_) {
    const auto actor = world.actors().find(id);
    const bool is_sound =
        actor != world.actors().end() &&
        (held[id].part == actor->second.part ||
         update_held_pose(session_.cast, session_.document.at({"objects", id}), actor->second.part, request, held[id]));
    if (!is_sound) held.erase(id);
  }
}

Result<Value> Screen::ask(const Value& question, const Progress& progress) {
  const Showing showing(*this);
  const World& world = showing.world();
  Inquiry inquiry{session_.host, session_.document, session_.cast, session_, progress};
  inquiry.world = [&]() -> const World& { return world; };
  inquiry.view = [&](const std::string& name) -> Result<Shown> {
    SINEW_TRY(const std::string id, session_.document.find_object(name));
    return session_.stage.view(world, id);
  };
  return answer(inquiry, question);
}

Value Screen::state() { return session_.stage.describe(Showing(*this).world()); }

Screen::Figure Screen::figure_of(const World& world, const std::string& id, float& time_s) {
  const std::shared_ptr<const Rig>& rig = world.actors().at(id).part->rig;
  const Result<Shown> shown = session_.stage.view(world, id);
  Figure figure;
  append_columns(shown ? shown->world_from_model : session_.stage.world_from_object(world, id), figure.world);
  if (!rig) return figure;
  figure.model = text_at(session_.document.at({"objects", id}), "model");
  if (!shown) {  // A model that cannot be posed, as one with too many nodes, stands at rest.
    for (const Affine& matrix : rest_matrices(rig->model->asset)) append_columns(matrix, figure.nodes);
    return figure;
  }
  const Posable& posable = *rig->model->posable();
  std::vector<Matrix3x4> model_from_joint(posable.character().joint_count());
  to_model(*shown->pose, model_from_joint);
  for (int node = 0; std::cmp_less(node, posable.asset().nodes.size()); ++node) {
    append_columns(to_affine(model_from_joint[posable.joint_of(node)]), figure.nodes);
    const std::span<const float> weights = posable.morph_weights(*shown->pose, node);
    figure.morphs.insert(figure.morphs.end(), weights.begin(), weights.end());
  }
  figure.materials = describe_materials(shown->materials);
  time_s = shown->time_s;
  return figure;
}

Value Screen::frame() {
  const Showing showing(*this);
  const World& world = showing.world();
  std::erase_if(drawn_, [&](const auto& entry) { return !world.actors().contains(entry.first); });
  Value frame;
  frame["tick"] = world.tick();
  frame["running"] = world.is_running();
  frame["objects"] = Value::object();
  for (const auto& [id, actor] : world.actors()) {
    float time_s = 0;
    Figure now = figure_of(world, id, time_s);
    Figure& before = drawn_[id];
    Value& told = frame["objects"][id];
    told["time"] = time_s;
    const bool is_still = now.model == before.model && now.materials == before.materials &&
                          looks_the_same(now.world, before.world) && looks_the_same(now.nodes, before.nodes) &&
                          looks_the_same(now.morphs, before.morphs);
    told["moved"] = !is_still;
    if (is_still) continue;
    told["model"] = now.model;
    told["world"] = typed_array(now.world);
    told["nodes"] = typed_array(now.nodes);
    told["morphs"] = typed_array(now.morphs);
    told["materials"] = now.materials;
    before = std::move(now);
  }
  return frame;
}

}  // namespace sinew::scenes
