#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/fbx/models.h"
#include "formats/fbx/sample_times.h"
#include "formats/fbx/writer.h"
#include "sinew/asset/sampling.h"

namespace sinew::fbx {
namespace {

bool never_changes(const Track& track) {
  const size_t width = track.width();
  return track.interpolation != Interpolation::kCubicSpline &&
         std::equal(track.values.begin() + static_cast<ptrdiff_t>(width), track.values.end(), track.values.begin());
}

struct KeyTime {
  int64_t ticks = 0;
  float clip_s = 0;
};

// Every key is written as linear, because importers agree on nothing else.
std::vector<KeyTime> key_times_of(const Clip& clip, const Track& track, double fps) {
  std::vector<float> times_s;
  if (!never_changes(track)) {
    times_s = track.times_s;
    for (size_t key = 1; track.interpolation == Interpolation::kStep && key < track.times_s.size(); ++key) {
      times_s.push_back(std::max(track.times_s[key] - static_cast<float>(kStepRiseS), track.times_s[key - 1]));
    }
    const bool is_curved = track.interpolation == Interpolation::kCubicSpline ||
                           (track.interpolation == Interpolation::kLinear && track.path == TrackPath::kRotation);
    for (double frame = 1; is_curved && frame / fps < track.times_s.back(); ++frame) {
      times_s.push_back(static_cast<float>(frame / fps));
    }
  }
  times_s.insert(times_s.end(), {0, clip.duration_s});
  std::vector<KeyTime> times(times_s.size());
  std::ranges::transform(times_s, times.begin(), [&](float time_s) { return KeyTime{ticks_at(time_s, fps), time_s}; });
  std::ranges::stable_sort(times, {}, &KeyTime::ticks);
  times.erase(std::ranges::unique(times, {}, &KeyTime::ticks).begin(), times.end());
  return times;
}

// The curves of one property, which share their times.
struct CurveSet {
  std::vector<int64_t> ticks;
  std::array<std::vector<float>, 3> values;

  void add(int64_t tick, Vec3d value) {
    ticks.push_back(tick);
    for (int axis = 0; axis < 3; ++axis) values[axis].push_back(static_cast<float>(value[axis]));
  }
};

// Turns a rotation track into Euler angles with no jumps.
class EulerKeyer {
 public:
  EulerKeyer(const Layout& layout, const Track& track) : layout_(layout), track_(track) {}

  CurveSet run(std::span<const KeyTime> times) {
    last_rad_ = to_euler(layout_.models()[track_.node].rest.rotation, RotationOrder::kXyz);
    for (const KeyTime& time : times)
      add(time, curves_.ticks.empty() || track_.interpolation == Interpolation::kStep ? 0 : kMostHalvings);
    return std::move(curves_);
  }

 private:
  static constexpr int kMostHalvings = 4;
  static constexpr double kMostStrayRad = radians(0.1);

  Quatd rotation_at(float time_s) const {
    std::array<float, 4> q{};
    sample_track(track_, time_s, q);
    return layout_.to_file(track_.node, {.rotation = {q[0], q[1], q[2], q[3]}}).rotation;
  }

  // Angles that change evenly stray from the arc between two keys, most of all near gimbal lock.
  // Where they would, a key goes halfway first.
  void add(KeyTime time, int halvings_left) {
    const Vec3d angles_rad = to_euler(rotation_at(time.clip_s), RotationOrder::kXyz, last_rad_);
    const KeyTime middle{(last_.ticks + time.ticks) / 2, (last_.clip_s + time.clip_s) / 2};
    if (halvings_left > 0 && time.clip_s - last_.clip_s > 2 * kStepRiseS &&
        distance(last_rad_, angles_rad) > kMostStrayRad) {
      const Quatd played = from_euler(lerp(last_rad_, angles_rad, 0.5), RotationOrder::kXyz);
      if (angle_between(played, rotation_at(middle.clip_s)) > kMostStrayRad) {
        add(middle, halvings_left - 1);
        add(time, halvings_left - 1);
        return;
      }
    }
    curves_.add(time.ticks, angles_rad * degrees(1.0));
    last_ = time;
    last_rad_ = angles_rad;
  }

  const Layout& layout_;
  const Track& track_;
  CurveSet curves_;
  KeyTime last_;
  Vec3d last_rad_;
};

class StackWriter {
 public:
  StackWriter(Export& file, const Clip& clip) : file_(file), clip_(clip), fps_(written_fps(clip)) {}

  void write(const std::string& name, NewRecord& takes) {
    const int64_t end = ticks_at(clip_.duration_s, fps_);
    const NewObject stack = file_.scene.add("AnimationStack", name);
    NewProperties properties(stack.record);
    for (const std::string span : {"Local", "Reference"}) {
      properties.time(span + "Start", 0);
      properties.time(span + "Stop", end);
    }
    write_info(properties);
    layer_id_ = file_.scene.add("AnimationLayer", name).id;
    file_.scene.connect(layer_id_, stack.id);
    for (const Track& track : clip_.tracks) {
      if (track.path == TrackPath::kMorphWeights) {
        write_morph_track(track);
      } else if (file_.layout.models()[track.node].follows_node) {
        write_transform_track(track);
      }
    }
    if (!has_curves_ && !file_.ids.empty()) hold_first_model(end);
    NewRecord& listing = takes.add("Take", name);
    listing.add("FileName", name + ".tak");
    listing.add("LocalTime", int64_t{0}, end);
    listing.add("ReferenceTime", int64_t{0}, end);
  }

 private:
  void write_info(NewProperties& properties) const {
    const ClipInfo& info = clip_.info;
    properties.group("Sinew");
    properties.real("Sinew|fps", fps_);
    properties.flag("Sinew|loop", info.loop);
    properties.flag("Sinew|in_place", info.root_motion == RootMotion::kInPlace);
    properties.vector("Sinew|ground_velocity", info.ground_velocity_m_s.as<double>());
    properties.credits(info.licence, info.provenance);
  }

  void write_curve(int64_t curve_node, std::string_view component, const std::vector<int64_t>& ticks,
                   const std::vector<float>& values) {
    constexpr int32_t kLinearKey = kKeyLinear | kKeyAuto | kKeyTimeIndependent | kKeyClampProgressive;
    constexpr auto kEvenWeights = std::bit_cast<float>(uint32_t{3333} << 16U | 3333U);
    const NewObject curve = file_.scene.add("AnimationCurve", "");
    curve.record.add("Default", static_cast<double>(values.front()));
    curve.record.add("KeyVer", 4008);
    curve.record.add("KeyTime", ticks);
    curve.record.add("KeyValueFloat", values);
    curve.record.add("KeyAttrFlags", std::vector{kLinearKey});
    curve.record.add("KeyAttrDataFloat", std::vector<float>{0, 0, kEvenWeights, 0});
    curve.record.add("KeyAttrRefCount", std::vector{static_cast<int32_t>(ticks.size())});
    file_.scene.connect(curve.id, curve_node, component);
  }

  NewObject add_curve_node(std::string_view name, int64_t owner, std::string_view property) {
    const NewObject node = file_.scene.add("AnimationCurveNode", name);
    has_curves_ = true;
    file_.scene.connect(node.id, layer_id_);
    file_.scene.connect(node.id, owner, property);
    return node;
  }

  CurveSet vector_curves(const Track& track, std::span<const KeyTime> times) const {
    CurveSet curves;
    std::array<float, 3> v{};
    for (const KeyTime& time : times) {
      sample_track(track, time.clip_s, v);
      const Vec3d value{v[0], v[1], v[2]};
      const Transformd local = file_.layout.to_file(track.node, {.translation = value, .scale = value});
      curves.add(time.ticks, track.path == TrackPath::kScale ? local.scale : local.translation);
    }
    return curves;
  }

  void write_transform_track(const Track& track) {
    const std::vector<KeyTime> times = key_times_of(clip_, track, fps_);
    const CurveSet curves =
        track.path == TrackPath::kRotation ? EulerKeyer(file_.layout, track).run(times) : vector_curves(track, times);
    write_curve_set(track.node, static_cast<size_t>(track.path), curves);
  }

  // Importers drop a take that has no curve, and its name and length with it.
  void hold_first_model(int64_t end) {
    CurveSet curves;
    curves.add(0, file_.layout.models().front().rest.translation);
    if (end > 0) curves.add(end, file_.layout.models().front().rest.translation);
    write_curve_set(0, kPartTranslation, curves);
  }

  void write_curve_set(int model, size_t part, const CurveSet& curves) {
    constexpr std::array<std::string_view, 3> kLetters{"T", "R", "S"};
    constexpr std::array<std::string_view, 3> kComponents{"d|X", "d|Y", "d|Z"};
    const NewObject node = add_curve_node(kLetters[part], file_.ids[model].model, kPartNames[part]);
    NewProperties defaults(node.record);
    for (size_t axis = 0; axis < kComponents.size(); ++axis) {
      defaults.animatable(kComponents[axis], curves.values[axis].front());
      write_curve(node.id, kComponents[axis], curves.ticks, curves.values[axis]);
    }
  }

  void write_morph_track(const Track& track) {
    const int model = file_.layout.mesh_model(track.node);
    if (model == kNone) return;
    const std::vector<int64_t>& channels = file_.ids[model].shape_channels;
    std::vector<int64_t> ticks;
    std::vector<float> weights(track.width());
    std::vector<std::vector<float>> percents(std::min(channels.size(), weights.size()));
    for (const KeyTime& time : key_times_of(clip_, track, fps_)) {
      ticks.push_back(time.ticks);
      sample_track(track, time.clip_s, weights);
      for (size_t morph = 0; morph < percents.size(); ++morph) percents[morph].push_back(100 * weights[morph]);
    }
    for (size_t morph = 0; morph < percents.size(); ++morph) {
      const NewObject node = add_curve_node("DeformPercent", channels[morph], "DeformPercent");
      NewProperties(node.record).animatable("d|DeformPercent", percents[morph].front());
      write_curve(node.id, "d|DeformPercent", ticks, percents[morph]);
    }
  }

  Export& file_;
  const Clip& clip_;
  double fps_;
  int64_t layer_id_ = 0;
  bool has_curves_ = false;
};

}  // namespace

double written_fps(const Clip& clip) {
  constexpr double kCoarsestFps = 10;
  const double fps = std::clamp(frame_rate_of(clip), 1.0, 1000.0);
  return fps * std::ceil(kCoarsestFps / fps);
}

int64_t ticks_at(double time_s, double fps) {
  const double frame_s = std::round(time_s * fps) / fps;
  const double rounding_s = std::max(1e-5, time_s * 2.4e-7);  // Two steps of a float.
  return std::llround((std::abs(frame_s - time_s) <= rounding_s ? frame_s : time_s) * kTicksPerSecond);
}

void write_takes(Export& file, std::span<const std::string> names, NewRecord& takes) {
  for (size_t i = 0; i < names.size(); ++i) StackWriter(file, file.asset.clips[i]).write(names[i], takes);
}

}  // namespace sinew::fbx
