#include <algorithm>
#include <map>

#include "formats/unique_names.h"
#include "formats/usd/usd_stage.h"
#include "sinew/asset/pose.h"
#include "sinew/asset/sampling.h"

namespace sinew {
namespace {

/// One attribute's value, as text, at each time code.
using TimeSamples = std::vector<std::pair<double, std::string>>;

struct JointSample {
  std::vector<Vec3> translations;
  std::vector<Quat> rotations;
  std::vector<Vec3> scales;
};

std::vector<std::string> animation_names(const Asset& asset) {
  UniqueNames unique;
  std::vector<std::string> names;
  names.reserve(asset.clips.size());
  for (const Clip& clip : asset.clips) names.push_back(unique.claim(usd_identifier(clip.name, "Clip")));
  return names;
}

std::string joint_paths(const UsdStage& stage) {
  std::vector<std::string> paths(stage.joints.size());
  std::ranges::transform(stage.joints, paths.begin(), &UsdJoint::path);
  return usd_array(paths);
}

// USD interpolates all joints linearly between shared times. Those are the frames, any keys between
// frames, and the moment before each step; only the frames, where the rest would be too many.
std::map<double, float> sample_times(const UsdStage& stage, const Clip& clip) {
  constexpr float kBeforeStepS = 1e-3f;
  constexpr size_t kMostPerFrame = 4;
  std::map<double, float> frames;
  for (const float time_s : baking_grid(clip).times_s()) frames.emplace(stage.time_code(time_s), time_s);
  std::map<double, float> all = frames;
  for (const Track& track : clip.tracks) {
    const size_t width = track.width();
    for (size_t key = 0; key < track.times_s.size(); ++key) {
      const float time_s = track.times_s[key];
      float& sampled_s = all.try_emplace(stage.time_code(time_s), time_s).first->second;
      if (track.interpolation != Interpolation::kStep || key == 0 || time_s < kBeforeStepS) continue;
      const auto value = [&](size_t at) { return std::span(track.values).subspan(at * width, width); };
      if (std::ranges::equal(value(key - 1), value(key))) continue;
      sampled_s = std::max(sampled_s, time_s);
      all.emplace(stage.time_code(time_s - kBeforeStepS), time_s - kBeforeStepS);
    }
    if (all.size() > kMostPerFrame * frames.size()) return frames;
  }
  return all;
}

double nearest_half(double value) {
  constexpr double kLargest = 65504;
  constexpr int kDigits = 11;
  constexpr int kLeastExponent = -13;
  int exponent = 0;
  std::frexp(value, &exponent);
  const double step = std::ldexp(1.0, std::max(exponent, kLeastExponent) - kDigits);
  return std::clamp(std::round(value / step) * step, -kLargest, kLargest);
}

// Scales are 16-bit floats, in which an armature's 0.01 is out by 2 mm after ten metres of travel.
// What rounding takes from a joint is given back to its children.
JointSample sample_joints(const UsdStage& stage, const NodePose& pose) {
  JointSample sample;
  std::vector<double> owed;
  for (const UsdJoint& joint : stage.joints) {
    const Transformd local = stage.local_transform(joint, pose);
    const double factor = joint.parent == kNone ? 1 : owed[joint.parent];
    const Vec3d wanted = local.scale * factor;
    const Vec3d rounded{nearest_half(wanted.x), nearest_half(wanted.y), nearest_half(wanted.z)};
    owed.push_back(length(rounded) > 0 ? length(wanted) / length(rounded) : 1);
    sample.translations.push_back((local.translation * factor).as<float>());
    sample.rotations.push_back(local.rotation.as<float>());
    sample.scales.push_back(rounded.as<float>());
  }
  return sample;
}

std::vector<float> sample_morph_weights(const UsdStage& stage, const Clip& clip, float time_s) {
  std::vector<float> all;
  for (const UsdMesh& mesh : stage.meshes) {
    if (mesh.morph_tokens.empty()) continue;
    const Node& node = stage.asset.nodes[mesh.node];
    std::vector<float> weights =
        node.morph_weights.empty() ? stage.asset.meshes[node.mesh].morph_weights : node.morph_weights;
    for (const Track& track : clip.tracks) {
      if (track.node != mesh.node || track.path != TrackPath::kMorphWeights) continue;
      weights.resize(track.width());
      sample_track(track, time_s, weights);
    }
    weights.resize(mesh.morph_tokens.size());
    all.insert(all.end(), weights.begin(), weights.end());
  }
  return all;
}

void write_samples(const std::string& declaration, const TimeSamples& samples, UsdaText& out) {
  const std::string& first = samples.front().second;
  if (std::ranges::all_of(samples, [&](const auto& sample) { return sample.second == first; })) {
    out.set(declaration, first);
    return;
  }
  out.open(declaration + ".timeSamples =");
  for (const auto& [time_code, value] : samples) out.line({usd_value(time_code), ": ", value, ","});
  out.close();
}

void write_animation(const UsdStage& stage, const Clip& clip, const std::string& name, UsdaText& out) {
  TimeSamples translations, rotations, scales, morph_weights;
  NodePose pose = rest_pose(stage.asset);
  for (const auto& [time_code, time_s] : sample_times(stage, clip)) {
    sample_clip(clip, time_s, pose);
    const JointSample sample = sample_joints(stage, pose);
    translations.emplace_back(time_code, usd_array(sample.translations));
    rotations.emplace_back(time_code, usd_array(sample.rotations));
    scales.emplace_back(time_code, usd_array(sample.scales));
    morph_weights.emplace_back(time_code, usd_array(sample_morph_weights(stage, clip, time_s)));
  }
  out.open_prim("SkelAnimation", name,
                "customData = {\n    string clip = " + usd_quoted(clip.name) +
                    "\n    double endTimeCode = " + usd_value(stage.time_code(clip.duration_s)) + "\n}");
  out.set("uniform token[] joints", joint_paths(stage));
  write_samples("float3[] translations", translations, out);
  write_samples("quatf[] rotations", rotations, out);
  write_samples("half3[] scales", scales, out);
  std::vector<std::string> tokens;
  for (const UsdMesh& mesh : stage.meshes)
    tokens.insert(tokens.end(), mesh.morph_tokens.begin(), mesh.morph_tokens.end());
  if (!tokens.empty()) {
    out.set("uniform token[] blendShapes", usd_array(tokens));
    write_samples("float[] blendShapeWeights", morph_weights, out);
  }
  out.close();
}

void write_joints(const UsdStage& stage, UsdaText& out) {
  const NodePose pose = rest_pose(stage.asset);
  std::vector<std::string> names;
  std::vector<Affined> binds, rests;
  for (const UsdJoint& joint : stage.joints) {
    names.push_back(joint.name);
    binds.push_back(stage.to_stage(joint.model_from_bind));
    rests.push_back(to_affine(stage.local_transform(joint, pose)));
  }
  out.set("uniform token[] joints", joint_paths(stage));
  out.set("uniform token[] jointNames", usd_array(names));
  out.set("uniform matrix4d[] bindTransforms", usd_array(binds));
  out.set("uniform matrix4d[] restTransforms", usd_array(rests));
}

void bind_animation(const UsdStage& stage, const std::string& name, UsdaText& out) {
  out.set("rel skel:animationSource", stage.path_to("Animations/" + name));
}

void write_clip_variants(const UsdStage& stage, std::span<const std::string> names, UsdaText& out) {
  out.open("variantSet \"clip\" =");
  for (const std::string& name : names) {
    out.open(usd_quoted(name));
    out.open("over \"Skeleton\"");
    bind_animation(stage, name, out);
    out.close();
    out.close();
  }
  out.close();
}

}  // namespace

std::string clip_variant_metadata(const Asset& asset) {
  if (asset.clips.size() < 2) return {};
  return "variants = {\n    string clip = " + usd_quoted(animation_names(asset).front()) +
         "\n}\nprepend variantSets = \"clip\"\n";
}

void write_usd_skeleton(const UsdStage& stage, UsdaText& out) {
  std::span<const Clip> clips = stage.asset.clips;
  std::vector<std::string> names = animation_names(stage.asset);
  // Blend shapes take their weights from an animation alone, so a model with no clip gets a still one.
  const Clip still{.name = "Rest"};
  if (clips.empty() && !sample_morph_weights(stage, still, 0).empty()) {
    clips = {&still, 1};
    names = {still.name};
  }
  out.open_prim("Skeleton", "Skeleton", R"(prepend apiSchemas = ["SkelBindingAPI"])");
  write_joints(stage, out);
  if (clips.size() == 1) bind_animation(stage, names.front(), out);
  out.close();
  if (clips.empty()) return;
  out.open_prim("Scope", "Animations");
  for (size_t i = 0; i < clips.size(); ++i) write_animation(stage, clips[i], names[i], out);
  out.close();
  if (clips.size() > 1) write_clip_variants(stage, names, out);
}

}  // namespace sinew
