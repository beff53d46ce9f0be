#include "twin.h"

namespace sinew::test {
namespace {

using Quatd = BasicQuat<double>;

struct Between {
  size_t from = 0;
  size_t to = 0;
  double share = 0;
};

Between frames_around(const packed::ClipData& clip, double time_s) {
  const size_t last = clip.header.frame_count - 1;
  const double duration_s = clip.header.duration_s;
  const auto time_of = [&](size_t frame) {
    return clip.times_s.empty() ? duration_s * static_cast<double>(frame) / static_cast<double>(last)
                                : clip.times_s[frame];
  };
  time_s = std::isnan(time_s) ? 0 : std::clamp(time_s, 0.0, duration_s);
  for (size_t frame = 0; frame < last; ++frame) {
    if (time_s >= time_of(frame + 1)) continue;
    return {frame, frame + 1, (time_s - time_of(frame)) / (time_of(frame + 1) - time_of(frame))};
  }
  return {last, last, 0};
}

// Up to four numbers of one joint or morph, in one frame.
Quatd stored_at(const packed::ClipData& clip, const packed::BlockData& data, size_t planes, size_t lane, size_t frame) {
  std::array<double, 4> values{};
  for (size_t plane = 0; plane < planes; ++plane) {
    const uint32_t channel = data.channels[plane * (data.channels.size() / planes) + lane];
    const uint32_t word = clip.rows[frame * clip.header.row_words + data.block.first_words[plane] + channel % 16];
    const auto key = static_cast<int32_t>(word << (channel / 2048 % 32));
    const double scale = std::ldexp(1 + (channel / 16 % 4) * 0.25, static_cast<int>(channel / 64 % 32) - 31);
    values[plane] = (static_cast<int32_t>(channel) + scale * key) * data.block.unit;
  }
  return {values[0], values[1], values[2], values[3]};
}

Quatd on_chord(Quatd from, Quatd to, double share) { return from * (1 - share) + to * share; }

Quatd on_arc(Quatd from, Quatd to, double share) {
  const double chord = dot(to + -from, to + -from);
  const double off = share - 0.5;
  const double correction = off * share * (share - 1) * chord * (1.0 / 3 + chord * (1.0 / 30 + off * off * 2 / 15));
  return normalize(on_chord(from, to, share + correction));
}

double weight_from(float weight, double most) { return weight > 0 ? std::min<double>(weight, most) : 0; }

double joint_share(const JointMask* mask, size_t joint) { return mask != nullptr ? mask->weights()[joint] : 1; }
double morph_share(const JointMask* mask) { return mask != nullptr ? mask->morph_weight() : 1; }

struct Weighted {
  TwinPose pose;
  double weight = 0;
  const JointMask* mask = nullptr;
};

void average(std::span<const Weighted> sources, TwinPose& pose) {
  for (size_t joint = 0; joint < pose.joints.size(); ++joint) {
    Transformd sum{{}, {0, 0, 0, 0}, {}};
    double total = 0;
    for (const Weighted& source : sources) {
      const Transformd& local = source.pose.joints[joint];
      const double weight = source.weight * joint_share(source.mask, joint);
      sum = {sum.translation + local.translation * weight,
             sum.rotation + same_hemisphere(local.rotation, sum.rotation) * weight, sum.scale + local.scale * weight};
      total += weight;
    }
    if (total > 0) pose.joints[joint] = {sum.translation / total, normalize(sum.rotation), sum.scale / total};
  }
  for (size_t morph = 0; morph < pose.morphs.size(); ++morph) {
    double sum = 0;
    double total = 0;
    for (const Weighted& source : sources) {
      sum += source.pose.morphs[morph] * source.weight * morph_share(source.mask);
      total += source.weight * morph_share(source.mask);
    }
    if (total > 0) pose.morphs[morph] = sum / total;
  }
}

}  // namespace

TwinPose twin_rest(const MadeUp& made) {
  TwinPose pose{.morphs = {made.data().rest_morphs.begin(), made.data().rest_morphs.end()}};
  for (const packed::JointData& joint : made.data().joints) pose.joints.push_back(joint.rest.as<double>());
  return pose;
}

TwinPose twin_sample(const MadeUp& made, PackedClip clip, double time_s) {
  const packed::ClipData& data = made.data_of(clip);
  const Between frames = frames_around(data, time_s);
  TwinPose pose = twin_rest(made);
  const size_t joint_slots = (pose.joints.size() + 15) / 16 * 3;
  for (const packed::BlockData& block : data.blocks) {
    const size_t kind = block.slot < joint_slots ? block.slot % 3 : 3;
    const size_t first = 16 * (kind == 3 ? block.slot - joint_slots : block.slot / 3);
    const size_t planes = std::array<size_t, 4>{4, 3, 3, 1}[kind];
    for (size_t lane = 0; lane < block.channels.size() / planes; ++lane) {
      const Quatd from = stored_at(data, block, planes, lane, frames.from);
      const Quatd to = stored_at(data, block, planes, lane, frames.to);
      const Quatd mixed = on_chord(from, to, frames.share);
      if (kind == 0) pose.joints[first + lane].rotation = on_arc(from, to, frames.share);
      if (kind == 1) pose.joints[first + lane].translation += {mixed.x, mixed.y, mixed.z};
      if (kind == 2) pose.joints[first + lane].scale += {mixed.x, mixed.y, mixed.z};
      if (kind == 3) pose.morphs[first + lane] += mixed.x;
    }
  }
  return pose;
}

void twin_towards(const TwinPose& target, double weight, const JointMask* mask, TwinPose& pose) {
  for (size_t joint = 0; joint < pose.joints.size(); ++joint) {
    const double share = weight * joint_share(mask, joint);
    const Transformd& to = target.joints[joint];
    Transformd& local = pose.joints[joint];
    local = {lerp(local.translation, to.translation, share), nlerp(local.rotation, to.rotation, share),
             lerp(local.scale, to.scale, share)};
  }
  for (size_t morph = 0; morph < pose.morphs.size(); ++morph) {
    pose.morphs[morph] = std::lerp(pose.morphs[morph], target.morphs[morph], weight * morph_share(mask));
  }
}

void twin_add(const TwinPose& from, const TwinPose& to, double weight, const JointMask* mask, TwinPose& pose) {
  for (size_t joint = 0; joint < pose.joints.size(); ++joint) {
    const double share = weight * joint_share(mask, joint);
    const Transformd& a = from.joints[joint];
    const Transformd& b = to.joints[joint];
    Transformd& local = pose.joints[joint];
    local.translation += (b.translation - a.translation) * share;
    local.rotation = local.rotation * nlerp(Quatd{}, inverse(a.rotation) * b.rotation, share);
    for (int axis = 0; axis < 3; ++axis) local.scale[axis] *= std::lerp(1.0, b.scale[axis] / a.scale[axis], share);
  }
  for (size_t morph = 0; morph < pose.morphs.size(); ++morph) {
    pose.morphs[morph] += (to.morphs[morph] - from.morphs[morph]) * weight * morph_share(mask);
  }
}

TwinPose twin_blend(const MadeUp& made, std::span<const Layer> layers, size_t joint_limit) {
  const TwinPose rest = twin_rest(made);
  std::vector<Weighted> blended;
  for (const Layer& layer : layers) {
    if (layer.mode != LayerMode::kBlend) continue;
    blended.push_back({twin_sample(made, layer.clip, layer.time_s), weight_from(layer.weight, 1e30), layer.mask});
  }
  TwinPose pose = rest;
  average(blended, pose);
  for (const Layer& layer : layers) {
    if (layer.mode == LayerMode::kBlend) continue;
    const TwinPose source = twin_sample(made, layer.clip, layer.time_s);
    if (layer.mode == LayerMode::kOverride) twin_towards(source, weight_from(layer.weight, 1), layer.mask, pose);
    if (layer.mode == LayerMode::kAdd) twin_add(rest, source, weight_from(layer.weight, 1), layer.mask, pose);
  }
  for (size_t joint = joint_limit; joint < pose.joints.size(); ++joint) pose.joints[joint] = rest.joints[joint];
  return pose;
}

std::vector<Affined> twin_model(const MadeUp& made, const TwinPose& pose) {
  std::vector<Affined> model;
  for (const packed::JointData& joint : made.data().joints) {
    const Affined local = to_affine(pose.joints[model.size()]);
    model.push_back(joint.parent == kNone ? local : model[joint.parent] * local);
  }
  return model;
}

std::vector<Affined> twin_skinning(std::span<const Affined> model, std::span<const SkinJoint> skin) {
  std::vector<Affined> skinning;
  for (const SkinJoint& entry : skin) {
    const Affined inverse_bind = to_affine(entry.inverse_bind).as<double>();
    skinning.push_back(entry.joint < model.size() ? model[entry.joint] * inverse_bind : inverse_bind);
  }
  return skinning;
}

::testing::AssertionResult agree(std::span<const Matrix3x4> actual, std::span<const Affined> expected) {
  if (actual.size() != expected.size()) return ::testing::AssertionFailure() << "the counts differ";
  for (size_t i = 0; i < actual.size(); ++i) {
    for (const Vec3d point : {Vec3d{}, Vec3d{0.3, 0, 0}, Vec3d{0, 0.3, 0}, Vec3d{0, 0, 0.3}}) {
      const double gap_m = distance(to_affine(actual[i]).as<double>().point(point), expected[i].point(point));
      if (!(gap_m <= kAgreementM)) return ::testing::AssertionFailure() << "matrix " << i << " is off by " << gap_m;
    }
  }
  return ::testing::AssertionSuccess();
}

::testing::AssertionResult agree(std::span<const float> morphs, std::span<const double> expected) {
  const auto is_close = [](double a, double b) { return std::abs(a - b) <= 1e-5; };
  if (std::ranges::equal(morphs, expected, is_close)) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "the morph weights differ";
}

::testing::AssertionResult agree(const MadeUp& made, const LocalPose& actual, const TwinPose& expected) {
  std::vector<Matrix3x4> model(made.character().joint_count());
  to_model(actual, model);
  const ::testing::AssertionResult joints = agree(model, twin_model(made, expected));
  return joints ? agree(actual.morph_weights(), expected.morphs) : joints;
}

}  // namespace sinew::test
