// add_files: whatever was dropped on a scene, put where a person would put it.
#include "core/text.h"
#include "scene/commands/shelf.h"
#include "sinew/pipeline/files.h"

namespace sinew::scenes {
namespace {

constexpr float kSpacingM = 1.5F;

// The first place along +X that no object stands near.
Vec3 free_place_from(const Document& document, Vec3 place) {
  const auto is_near = [&](const Value& object) {
    return !object.contains("socket") && length(to_vec3(member(object, "position")) - place) < kSpacingM / 2;
  };
  const Value& objects = document.at({"objects"});
  while (std::any_of(objects.begin(), objects.end(), is_near)) place.x += kSpacingM;
  return place;
}

Result<std::vector<std::string>> stand_in_row(Edit& edit, const std::vector<std::string>& models,
                                              const Value& position) {
  std::vector<std::string> ids;
  Vec3 place = position.is_null() ? Vec3{} : to_vec3(position);
  for (const std::string& model : models) {
    if (position.is_null() || !ids.empty()) place = free_place_from(edit.document, place);
    SINEW_CHECK(run_command(edit, {{"command", "add_object"}, {"model", model}, {"position", to_value(place)}}));
    ids.push_back(text_at(edit.result, "object"));
  }
  return ids;
}

Status try_on(Edit& edit, const std::string& id, const std::string& clip) {
  Value object = edit.document.at({"objects", id});
  object["clips"] = {{"trial", {{"file", clip}}}};
  return edit.cast.fitted(object, "trial").map([](const auto& /*fitted*/) {});
}

// A clip that suits only some of the objects, as when a prop comes with a character, goes to those.
Status hand_out(Edit& edit, const std::vector<std::string>& clips, const std::vector<std::string>& ids) {
  std::set<std::string> playing;
  for (const std::string& clip : clips) {
    Warnings misfits;
    for (const std::string& id : ids) {
      Status fit = try_on(edit, id, clip);
      if (fit) {
        SINEW_CHECK(give_clip(edit, id, clip, {{"play", playing.insert(id).second}}));
      } else if (fit.error().code == ErrorCode::kMismatch) {
        misfits.push_back({fit.error().file, fit.error().place, fit.error().cause, fit.error().remedy});
      } else {
        return fit;
      }
    }
    if (misfits.size() == ids.size()) edit.warn(misfits);
  }
  return {};
}

/// A file of motion. It waits for the models, since its form depends on who gets it.
struct DroppedMotion {
  std::string file;
  std::optional<Asset> asset;  ///< None for a file of the library.
};

Result<std::vector<std::string>> import_motions(Edit& edit, std::vector<DroppedMotion>& motions,
                                                const std::vector<std::string>& ids) {
  std::vector<Subject> takers;
  for (const std::string& id : ids) {
    SINEW_TRY(takers.emplace_back(), edit.subject(id));
  }
  std::vector<std::string> clips;
  for (DroppedMotion& motion : motions) {
    SINEW_TRY(const auto hashes, motion.asset ? import_file(edit, motion.file, std::move(*motion.asset), takers)
                                              : std::vector{motion.file});
    clips.insert(clips.end(), hashes.begin(), hashes.end());
  }
  return clips;
}

Status take_in(Edit& edit, const std::string& file, std::vector<std::string>& models,
               std::vector<DroppedMotion>& motions) {
  if (const Value& known = edit.document.at({"files", file}); !known.is_null()) {
    if (text_at(known, "kind") == "model") {
      models.push_back(file);
    } else {
      motions.push_back({file});
    }
    return {};
  }
  SINEW_TRY(Asset asset, load_asset(edit.host, file));
  if (is_motion_alone(asset)) {
    motions.push_back({file, std::move(asset)});
    return {};
  }
  SINEW_TRY(const auto hashes, import_file(edit, file, std::move(asset)));
  models.push_back(hashes.front());
  return {};
}

Status run_add_files(Edit& edit, const Value& arguments) {
  std::vector<std::string> models;
  std::vector<DroppedMotion> motions;
  for (const std::string& file : texts_at(arguments, "files")) SINEW_CHECK(take_in(edit, file, models, motions));
  SINEW_TRY(std::vector<std::string> ids, stand_in_row(edit, models, member(arguments, "position")));
  for (const std::string& name : models.empty() ? texts_at(arguments, "objects") : std::vector<std::string>()) {
    SINEW_TRY(const Subject subject, edit.subject(name));
    if (subject.object.contains("model")) ids.push_back(subject.id);
  }
  SINEW_TRY(const std::vector<std::string> clips, import_motions(edit, motions, ids));
  SINEW_CHECK(hand_out(edit, clips, ids));
  if (ids.empty()) edit.say(fmt::format("Imported {}.", count_of(clips.size(), "clip")));
  edit.result = {{"objects", ids}};
  return {};
}

}  // namespace

void add_drop_commands(Handlers& handlers) { handlers["add_files"] = run_add_files; }

}  // namespace sinew::scenes
