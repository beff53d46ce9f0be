#include "runtime/crowd_kernels.h"

#include "runtime/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/crowd_kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "runtime/merge-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sinew::packed::HWY_NAMESPACE {
namespace {

using LaneFloats = std::array<float, kLanes>;

// The channels of one clip for one group of joints, taken apart so that each can be broadcast.
struct GroupChannels {
  std::array<const Block*, kJointProperties.size()> blocks;
  std::array<uint32_t, kFloatsPerGroup> key_places;  // In the layer's keys.
  std::array<uint32_t, kFloatsPerGroup> shifts;
  std::array<float, kFloatsPerGroup> scales;
  std::array<float, kFloatsPerGroup> bases;
};

// One layer of every character in the batch.
struct alignas(Plane) SharedLayer {
  LaneFloats weights, shares, first_arcs, second_arcs;
  GroupChannels channels;
  const ClipHeader* clip;
  const float* mask;
  const float* keys;  // For each word of a row, a vector from the earlier frames and one from the later.
  LayerMode mode;
};

constexpr size_t kFloatsPerWord = 2 * kLanes;

HWY_INLINE Floats load(const LaneFloats& lanes) { return hn::LoadU(kFloat, lanes.data()); }

// Transposing whole rows is far cheaper than gathering each word.
HWY_INLINE void transpose_rows(const std::array<const uint32_t*, kLanes>& rows, size_t words, float* keys) {
  for (size_t word = 0; word < words; word += 4, keys += 4 * kFloatsPerWord) {
    const auto from_lane = [&](size_t lane)
                               HWY_ATTR { return hn::BitCast(kFloat, load_blocks(kWord, &rows[lane], word)); };
    store_row(transposed({from_lane(0), from_lane(1), from_lane(2), from_lane(3)}), keys, kFloatsPerWord);
  }
}

void find_frames(const CrowdBatch& batch, size_t index, float* keys, SharedLayer& layer) {
  std::array<const uint32_t*, kLanes> from;
  std::array<const uint32_t*, kLanes> to;
  const ClipHeader& clip = *layer.clip;
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const FramePair frames = frames_at(clip, batch.layers[lane][index].time_s);
    from[lane] = frames.from;
    to[lane] = frames.to;
    layer.shares[lane] = frames.share;
  }
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const ArcCorrection arc = arc_correction(layer.shares[lane]);
    layer.first_arcs[lane] = arc.first;
    layer.second_arcs[lane] = arc.second;
  }
  transpose_rows(from, std::max(clip.row_words, 1U), keys);
  transpose_rows(to, std::max(clip.row_words, 1U), keys + kLanes);
  layer.keys = keys;
}

// The layers that any character has a weight for: first the blended ones, then the others.
struct SharedLayers {
  explicit SharedLayers(const CrowdBatch& batch) {
    std::array<LaneFloats, kMostLayersAtOnce> weights;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const std::span layers(batch.layers[lane], batch.layer_count);
      const LayerShares shares(layers);
      for (size_t index = 0; index < layers.size(); ++index) weights[index][lane] = shares.of(layers[index]);
    }
    float* keys = batch.key_space;
    for (const bool blends : {true, false}) {
      for (size_t index = 0; index < batch.layer_count; ++index) {
        const Layer& given = batch.layers[0][index];
        if ((given.mode == LayerMode::kBlend) != blends || weights[index] == LaneFloats{}) continue;
        SharedLayer& layer = all[count++];
        layer.weights = weights[index];
        layer.clip = &given.clip.header();
        layer.mask = joint_weights_of(given.mask);
        layer.mode = given.mode;
        find_frames(batch, index, keys, layer);
        keys += key_planes_for(*layer.clip) * kLanes;
      }
      if (blends) blended = count;
    }
  }

  std::array<SharedLayer, kMostLayersAtOnce> all;
  size_t blended = 0;
  size_t count = 0;
};

void open_group(const ClipHeader& clip, size_t group, GroupChannels& out) {
  const size_t lanes = lanes_of(group, clip.joint_count);
  for (const Property property : kJointProperties) {
    const Block* block = block_in(clip, joint_slot(group, property));
    out.blocks[static_cast<size_t>(property)] = block;
    for (size_t plane = 0; block != nullptr && plane < plane_count(property); ++plane) {
      for (size_t lane = 0; lane < lanes; lane += kLanes) {
        const Words channels = hn::LoadU(kWord, block->channels() + plane * lanes + lane);
        const Words words =
            hn::Add(hn::And(channels, hn::Set(kWord, channel::kWordMask)), hn::Set(kWord, block->first_words[plane]));
        const size_t place = (first_plane(property) + plane) * kGroupSize + lane;
        hn::StoreU(hn::ShiftLeft<std::countr_zero(kFloatsPerWord)>(words), kWord, &out.key_places[place]);
        hn::StoreU(channel_shifts(channels), kWord, &out.shifts[place]);
        hn::StoreU(channel_scales(channels), kFloat, &out.scales[place]);
        hn::StoreU(as_signed(channels), kFloat, &out.bases[place]);
      }
    }
  }
}

HWY_INLINE Vec3s all_from_planes(const float* place) {
  return {all(place[0]), all(place[kGroupSize]), all(place[2 * kGroupSize])};
}

HWY_INLINE Quats all_rotations(const float* place) {
  const Vec3s axis = all_from_planes(place);
  return {axis.x, axis.y, axis.z, all(place[3 * kGroupSize])};
}

HWY_INLINE Transforms all_transforms(const float* place) {
  return {all_rotations(place), all_from_planes(place + first_plane(Property::kTranslation) * kGroupSize),
          all_from_planes(place + first_plane(Property::kScale) * kGroupSize)};
}

// One joint of a clip, at each character's time. Its group must be open.
struct CrowdReader {
  const SharedLayer& layer;
  size_t first_joint;  // Of the group.
  size_t joint;        // Within the group.
  const float* rest;

  HWY_INLINE const Block* block(Property property) const {
    return layer.channels.blocks[static_cast<size_t>(property)];
  }
  HWY_INLINE bool has(Property property) const { return block(property) != nullptr; }
  HWY_INLINE bool is_keyed(Property property) const { return ((block(property)->keyed_lanes >> joint) & 1U) != 0; }
  HWY_INLINE Floats unit(Property property) const { return all(block(property)->unit); }
  HWY_INLINE Quats resting_rotations() const { return all_rotations(rest); }
  HWY_INLINE size_t place(size_t plane) const { return plane * kGroupSize + joint; }

  HWY_INLINE Floats weights() const {
    return layer.mask == nullptr ? load(layer.weights)
                                 : hn::Mul(load(layer.weights), all(layer.mask[first_joint + joint]));
  }

  HWY_INLINE KeyPair keys(size_t plane) const {
    const GroupChannels& channels = layer.channels;
    const float* words = layer.keys + channels.key_places[place(plane)];
    return decode_keys(hn::BitCast(kWord, hn::Load(kFloat, words)),
                       hn::BitCast(kWord, hn::Load(kFloat, words + kLanes)),
                       hn::Set(kWord, channels.shifts[place(plane)]), all(channels.scales[place(plane)]),
                       all(channels.bases[place(plane)]));
  }

  HWY_INLINE Quats rotations() const {
    if (!is_keyed(Property::kRotation)) return all_rotations(&layer.channels.bases[place(0)]);
    return along_arc({keys(0), keys(1), keys(2), keys(3)}, load(layer.shares), load(layer.first_arcs),
                     load(layer.second_arcs));
  }

  HWY_INLINE Vec3s offsets(Property property) const {
    const size_t plane = first_plane(property);
    if (!is_keyed(property)) return all_from_planes(&layer.channels.bases[place(plane)]);
    const Floats shares = load(layer.shares);
    return {along_line(keys(plane), shares), along_line(keys(plane + 1), shares), along_line(keys(plane + 2), shares)};
  }
};

// The hardware does not follow so many streams, so results are fetched long before they are written.
// Each of `turns` calls takes some of the characters, which keeps the requests from queueing.
HWY_INLINE void prefetch(const CrowdBatch& batch, size_t matrix, size_t turn, size_t turns) {
  const bool has_skinning = batch.skinning[0] != nullptr && matrix < batch.skin.size();
  if (!has_skinning && batch.model_from_joint[0] == nullptr) return;
  const LaneOutputs& outputs = has_skinning ? batch.skinning : batch.model_from_joint;
  for (size_t lane = turn; lane < kLanes; lane += turns) hwy::Prefetch(outputs[lane] + matrix * kPlanesPerMatrix);
}

// Left unset. On NEON a vector has a constructor, which GCC cannot inline into the implicit one of a struct.
template <typename T>
union PerJoint {
  HWY_INLINE PerJoint() {}
  HWY_INLINE T& operator[](size_t joint) { return items[joint]; }

  T items[kGroupSize];
};

using GroupPose = PerJoint<Transforms>;

// Blends the first `count` joints of a group. In short loops over the joints, the processor overlaps
// several joints; in one long loop it would wait for each result.
HWY_INLINE void blend_group(const CrowdBatch& batch, SharedLayers& layers, size_t group, size_t count,
                            const float* rest, GroupPose& pose) {
  const size_t first = group * kGroupSize;
  PerJoint<WeightedSum> sums;
  for (size_t i = 0; i < count; ++i) sums[i] = empty_sum();
  for (SharedLayer& layer : std::span(layers.all).first(layers.count)) open_group(*layer.clip, group, layer.channels);
  for (size_t index = 0; index < layers.blended; ++index) {
    for (size_t i = 0; i < count; ++i) {
      const CrowdReader reader{layers.all[index], first, i, rest + i};
      add_to_sum(reader, reader.weights(), sums[i]);
      prefetch(batch, first + i, index, layers.blended);
    }
  }
  for (size_t i = 0; i < count; ++i) pose[i] = mean_of(sums[i], all_transforms(rest + i));
  for (size_t index = layers.blended; index < layers.count; ++index) {
    for (size_t i = 0; i < count; ++i) {
      const CrowdReader reader{layers.all[index], first, i, rest + i};
      const Transforms source = read_transforms(reader, all_transforms(rest + i));
      pose[i] = reader.layer.mode == LayerMode::kOverride
                    ? overridden(pose[i], source, reader.weights())
                    : with_difference(pose[i], all_transforms(rest + i), source, reader.weights());
    }
  }
}

constexpr size_t kFloatsPerRow = 4 * kLanes;
constexpr size_t kFloatsPerMatrix = kPlanesPerMatrix * kLanes;

HWY_INLINE Rows load_row(const float* place) {
  return {hn::Load(kFloat, place), hn::Load(kFloat, place + kLanes), hn::Load(kFloat, place + 2 * kLanes),
          hn::Load(kFloat, place + 3 * kLanes)};
}

HWY_INLINE Matrices all_matrices(const Matrix3x4& matrix) {
  const float* values = matrix.values.data();
  return {all_rows(values), all_rows(values + 4), all_rows(values + 8)};
}

HWY_INLINE Rows row_product(const Rows& left, const Matrices& m) {
  return {hn::MulAdd(left.z, m.z.x, hn::MulAdd(left.y, m.y.x, hn::Mul(left.x, m.x.x))),
          hn::MulAdd(left.z, m.z.y, hn::MulAdd(left.y, m.y.y, hn::Mul(left.x, m.x.y))),
          hn::MulAdd(left.z, m.z.z, hn::MulAdd(left.y, m.y.z, hn::Mul(left.x, m.x.z))),
          row_times(left, {m.x.translation, m.y.translation, m.z.translation}, left.translation)};
}

// The matrices of every joint, and before them the identity for what has no joint.
struct ModelSpace {
  float* space;

  HWY_INLINE float* row(int64_t joint, size_t index) const {
    return space + static_cast<size_t>(joint + 1) * kFloatsPerMatrix + index * kFloatsPerRow;
  }
};

// Gives each character its own row of a matrix.
HWY_INLINE void hand_out(const Rows& row, const LaneOutputs& outputs, size_t matrix, size_t row_index) {
  const Rows by_lane = transposed(row);
  const size_t offset = matrix * kPlanesPerMatrix + row_index * 4;
  store_blocks(by_lane.x, kFloat, outputs.data(), offset);
  store_blocks(by_lane.y, kFloat, &outputs[1], offset);
  store_blocks(by_lane.z, kFloat, &outputs[2], offset);
  store_blocks(by_lane.translation, kFloat, &outputs[3], offset);
}

void place_joints(const CrowdBatch& batch, ModelSpace models) {
  const CharacterHeader& character = batch.character.header();
  const std::span<const int32_t> parents = character.parents.in(&character);
  const float* rest = character.rest.in(&character).data();
  SharedLayers layers(batch);
  for (size_t row = 0; row < 3; ++row) store_row(all_rows(&kIdentityMatrix.values[4 * row]), models.row(kNone, row));
  GroupPose pose;
  for (size_t group = 0; group < groups_for(parents.size()); ++group, rest += kFloatsPerGroup) {
    const size_t first = group * kGroupSize;
    const size_t count = lanes_of(group, parents.size());
    const size_t moving = std::min(count, std::max(batch.joint_limit, first) - first);
    if (moving > 0) blend_group(batch, layers, group, moving, rest, pose);
    for (size_t i = moving; i < count; ++i) pose[i] = all_transforms(rest + i);
    for (size_t joint = first; joint < first + count; ++joint) {
      const Matrices local = to_matrices(pose[joint - first]);
      SINEW_UNROLL
      for (size_t row = 0; row < 3; ++row) {
        store_row(row_product(load_row(models.row(parents[joint], row)), local),
                  models.row(static_cast<int64_t>(joint), row));
      }
    }
  }
}

}  // namespace

void pose_batch_kernel(const CrowdBatch& batch) {
  const ModelSpace models{batch.model_space};
  const size_t joint_count = batch.character.joint_count();
  place_joints(batch, models);
  for (size_t joint = 0; batch.model_from_joint[0] != nullptr && joint < joint_count; ++joint) {
    for (size_t row = 0; row < 3; ++row) {
      hand_out(load_row(models.row(static_cast<int64_t>(joint), row)), batch.model_from_joint, joint, row);
    }
  }
  for (size_t index = 0; batch.skinning[0] != nullptr && index < batch.skin.size(); ++index) {
    const SkinJoint& entry = batch.skin[index];
    const int64_t joint = entry.joint < joint_count ? int64_t{entry.joint} : kNone;
    const Matrices inverse_bind = all_matrices(entry.inverse_bind);
    SINEW_UNROLL
    for (size_t row = 0; row < 3; ++row) {
      hand_out(row_product(load_row(models.row(joint, row)), inverse_bind), batch.skinning, index, row);
    }
  }
}

size_t crowd_lanes_kernel() { return kLanes; }

}  // namespace sinew::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew::packed {

HWY_EXPORT(pose_batch_kernel);
HWY_EXPORT(crowd_lanes_kernel);

size_t crowd_lanes() noexcept { return HWY_DYNAMIC_DISPATCH(crowd_lanes_kernel)(); }

void pose_batch(const CrowdBatch& batch) noexcept { HWY_DYNAMIC_DISPATCH(pose_batch_kernel)(batch); }

}  // namespace sinew::packed
#endif
