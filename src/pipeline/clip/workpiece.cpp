#include "pipeline/clip/workpiece.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "formats/tpanim/tpanim.h"
#include "motion/ground_info.h"
#include "pipeline/clip/selection.h"
#include "pipeline/clip/tools.h"
#include "pipeline/odd_size.h"
#include "pipeline/retarget/inputs.h"
#include "pipeline/wrong_request.h"
#include "sinew/library/provenance.h"
#include "sinew/motion/contacts.h"
#include "sinew/motion/root_motion.h"
#include "sinew/pipeline/corrections.h"
#include "sinew/pipeline/files.h"
#include "sinew/retarget/quality.h"

namespace sinew::clip_tools {
namespace {

template <typename... Tools>
bool uses(const ClipJob& job) {
  return (std::holds_alternative<Tools>(job.tool) || ...);
}

void add_warnings(const Warnings& more, Warnings& warnings) {
  warnings.insert(warnings.end(), more.begin(), more.end());
}

Result<int> body_node_of(const Asset& asset, const std::string& name) {
  if (name.empty()) return kNone;
  if (const int node = find_node(asset, name); node != kNone) return node;
  return fail({.code = ErrorCode::kNotFound,
               .file = asset.path,
               .cause = fmt::format("there is no node \"{}\" to be the body", name),
               .remedy = "See the joints with `sinew rig map --joints`"});
}

// Contacts that the user has saved go by the clip's name and times, which a tool may change.
void take_saved_contacts(const Performer& performer, Clip& clip) {
  const auto saved = performer.overrides().contacts.find(clip.name);
  if (!performer.rig() || saved == performer.overrides().contacts.end()) return;
  const HumanoidClip motion = to_humanoid_clip(performer.asset(), *performer.rig(), clip);
  clip.info.ground_velocity_m_s = contacts_of(motion).ground_velocity_m_s;
  clip.info.contacts = saved->second;
}

Result<bool> wants_humanoid_form(const ClipJob& job, const Performer& input, FileFormat format) {
  const bool needs_own_skeleton = job.keep_skeleton || uses<RootTool>(job);
  if (format == FileFormat::kVrma && needs_own_skeleton) {
    return wrong_request(job.output, "VRM Animation has VRM's skeleton, with no root bone and no other",
                         "Write a .tpanim, a .glb or an .fbx");
  }
  const bool was_kept = is_tpanim_on_own_skeleton(input.asset());
  return input.rig() &&
         (format == FileFormat::kVrma || (format == FileFormat::kTpanim && !needs_own_skeleton && !was_kept));
}

Status make_rigs(const Host& host, const ClipJob& job, Workpiece& piece) {
  SINEW_TRY(const int body, body_node_of(*piece.asset, job.body));
  if (uses<RootTool>(job)) {
    SINEW_CHECK(ensure_root_bone(*piece.asset, body));
  }
  SINEW_TRY(piece.performer, make_performer(host, *piece.asset));
  SINEW_TRY(piece.rig, make_motion_rig(*piece.asset, piece.performer->rig(), body));
  return {};
}

// Reduced keys and additive differences belong to one skeleton, so it must be the one that is written.
Status move_to_vrm_skeleton(const ClipJob& job, Workpiece& piece) {
  std::vector<Clip> clips;
  Asset converted;
  for (const Clip& clip : piece.asset->clips) {
    const bool is_chosen = std::ranges::count(piece.origins, clips.size()) > 0;
    Warnings unused;
    if (is_chosen || uses<AdditiveTool>(job)) {
      converted = to_humanoid_file(*piece.performer, clip, is_chosen ? piece.warnings : unused);
      clips.push_back(converted.clips.front());
    } else {
      clips.push_back({.name = clip.name});
    }
  }
  converted.path = piece.asset->path;
  converted.format = piece.asset->format;
  converted.provenance = piece.asset->provenance;
  converted.licence = piece.asset->licence;
  converted.clips = std::move(clips);
  *piece.asset = std::move(converted);
  SINEW_TRY(piece.performer, Performer::make(*piece.asset));
  SINEW_TRY(piece.rig, make_motion_rig(*piece.asset, piece.performer->rig()));
  return {};
}

Result<std::vector<const Clip*>> choose_own_clips(const Asset& asset, const ClipJob& job) {
  SINEW_TRY(std::vector<const Clip*> chosen, select_clips(asset, job.clips, true));
  if (chosen.size() == 1 || !uses<TrimTool, SplitTool, RenameTool>(job)) return chosen;
  std::vector<std::string> names(chosen.size());
  std::ranges::transform(chosen, names.begin(), &Clip::name);
  return wrong_request(asset.path, fmt::format("{} takes one clip, not {}", name_of_tool(job.tool), chosen.size()),
                       "Choose with --clip from " + list_in_words(names, 60));
}

/// Collects the clips of a join in their order, each on the first input's skeleton.
class JoinParts {
 public:
  JoinParts(const Host& host, Workpiece& piece) : host_(host), piece_(piece) {}

  Status gather(const ClipJob& job) {
    std::vector<Asset> others;
    for (const std::string& name : job.more_inputs) {
      SINEW_TRY(Asset other, load_asset(host_, name));
      if (other.clips.empty()) return fail(no_clip_in(std::array{name}, {}));
      add_warnings(other.warnings, piece_.warnings);
      others.push_back(std::move(other));
    }
    std::vector<const Asset*> inputs{piece_.asset.get()};
    for (const Asset& other : others) inputs.push_back(&other);
    if (job.clips.empty()) return add_all(inputs);
    for (size_t i = 0; i < job.clips.size(); ++i) {
      // With a name for each file, each is looked for in its own file first.
      const Asset* holder = job.clips.size() == inputs.size() ? inputs[i] : inputs.front();
      for (const Asset* input : inputs) {
        if (!find_clip(*holder, job.clips[i]) && find_clip(*input, job.clips[i])) holder = input;
      }
      SINEW_TRY(const Clip* clip, find_clip(*holder, job.clips[i]));
      SINEW_CHECK(add(*holder, *clip));
    }
    return {};
  }

 private:
  Status add_all(std::span<const Asset* const> inputs) {
    for (const Asset* input : inputs) {
      for (const Clip& clip : input->clips) {
        SINEW_CHECK(add(*input, clip));
      }
    }
    return {};
  }

  Status add(const Asset& input, const Clip& clip) {
    const bool is_own = &input == piece_.asset.get();
    SINEW_TRY(Clip part, is_own ? Result<Clip>(clip) : fitted(input, clip));
    if (is_own) piece_.origins.push_back(static_cast<size_t>(&clip - input.clips.data()));
    record_step(part.info, input, host_, "join");
    part.name = telling_name(input, clip);
    piece_.clips.push_back(std::move(part));
    return {};
  }

  // A capture's skeleton has no floor of its own, so the clip is put on that of the first clip.
  Result<Clip> fitted(const Asset& input, const Clip& clip) {
    SINEW_TRY(const Performer source, make_performer(host_, input));
    FitOverrides overrides = piece_.performer->overrides();
    if (const std::optional<HumanoidRig>& rig = piece_.performer->rig(); rig && !rig->knows_floor) {
      const Clip& first = piece_.asset->clips[piece_.origins.empty() ? 0 : piece_.origins.front()];
      overrides.floor_m = rig->model_from_body.translation.y + floor_under_clip_m(*piece_.asset, *rig, first);
    }
    SINEW_TRY(const Performer target, Performer::make(*piece_.asset, overrides));
    SINEW_TRY(const Match match, match_for(source, clip, target));
    const bool has_skin = !piece_.asset->meshes.empty();
    const Fit fit = match != Match::kHumanoid ? Fit::kPlain : (has_skin ? Fit::kFull : Fit::kFeet);
    SINEW_TRY(FittedClip result, fit_clip(source, clip, target, fit));
    // A clip file has no mesh by its nature, which is nothing to warn of.
    std::erase_if(result.warnings, [&](const Warning& warning) { return !has_skin && warning.place.empty(); });
    add_warnings(result.warnings, piece_.warnings);
    return std::move(result.clip);
  }

  const Host& host_;
  Workpiece& piece_;
};

}  // namespace

Asset to_humanoid_file(const Performer& performer, const Clip& clip, Warnings& warnings) {
  const Asset& asset = performer.asset();
  HumanoidClip motion = to_humanoid_clip(asset, *performer.rig(), clip);
  // A speed without contacts is that of travel that was removed, which the feet would only estimate.
  if (motion.info.ground_velocity_m_s == Vec3{}) set_ground(motion.info, contacts_of(motion));
  if (motion.info.ground_velocity_m_s != Vec3{}) motion.info.root_motion = RootMotion::kInPlace;
  if (motion.info.body.empty()) motion.info.body = performer.volumes();
  if (const std::vector<std::string> dropped = dropped_tracks(asset, performer.rig()->map, clip); !dropped.empty()) {
    warnings.push_back({asset.path, fmt::format("clip \"{}\"", clip.name),
                        "the humanoid form leaves out " + list_in_words(dropped),
                        "To keep every bone's tracks, write a .glb, or a .tpanim with --keep-skeleton"});
  }
  return to_vrm_skeleton(asset, clip, motion);
}

Result<Workpiece> prepare_workpiece(const Host& host, const ClipJob& job, FileFormat output_format) {
  SINEW_TRY(Asset input, load_asset(host, job.input));
  if (input.clips.empty()) return fail(no_clip_in(std::array{job.input}, {}));
  Workpiece piece{.warnings = input.warnings};
  piece.asset = std::make_unique<Asset>(std::move(input));
  SINEW_CHECK(make_rigs(host, job, piece));
  warn_of_odd_size(*piece.asset, piece.performer->rig(), piece.warnings);
  SINEW_TRY(piece.humanoid_form, wants_humanoid_form(job, *piece.performer, output_format));
  for (Clip& clip : piece.asset->clips) take_saved_contacts(*piece.performer, clip);
  if (uses<JoinTool>(job)) {
    SINEW_CHECK(JoinParts(host, piece).gather(job));
    return piece;
  }

  SINEW_TRY(const std::vector<const Clip*> chosen, choose_own_clips(*piece.asset, job));
  for (const Clip* clip : chosen) piece.origins.push_back(static_cast<size_t>(clip - piece.asset->clips.data()));
  if (piece.humanoid_form && uses<ReduceTool, AdditiveTool>(job)) {
    SINEW_CHECK(move_to_vrm_skeleton(job, piece));
  }
  for (const size_t origin : piece.origins) {
    Clip& clip = piece.clips.emplace_back(piece.asset->clips[origin]);
    record_step(clip.info, *piece.asset, host, name_of_tool(job.tool));
    // A graph goes by its clips' names.
    if (piece.asset->graph.empty()) clip.name = telling_name(*piece.asset, clip);
  }
  return piece;
}

}  // namespace sinew::clip_tools
