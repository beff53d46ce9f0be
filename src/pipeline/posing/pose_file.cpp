#include "pipeline/posing/pose_plan.h"
#include "pipeline/posing/spec_file.h"
#include "sinew/solvers/joint_space.h"

namespace sinew::posing {
namespace {

using spec::Field;

class PoseFileReader {
 public:
  explicit PoseFileReader(Plan& plan) : plan_(plan), model_from_body_(model_from_body(plan.model.character())) {}

  void read(const Field& root) {
    spec::allow_only(root, {"version", "limbs", "look", "chains", "hands", "expressions", "gaze"});
    for (const auto& [name, list] : root["limbs"].members()) {
      if (const Result<HumanLimb> limb = limb_named(plan_.model, name); holds(list, limb)) read_limb(*limb, list);
    }
    if (root["look"] && holds(root["look"], check_humanoid(plan_.model))) read_look(root["look"]);
    for (const Field& chain : root["chains"].items()) read_chain(chain);
    spec::allow_only(root["hands"], {"left", "right"});
    for (const auto& [side, list] : root["hands"].members()) {
      if (holds(list, check_humanoid(plan_.model))) read_hand(list, plan_.posing.hands[side == "left" ? 0 : 1]);
    }
    for (const auto& [name, list] : root["expressions"].members()) read_expression(name, list);
    if (root["gaze"] && holds(root["gaze"], check_has_gaze(plan_.model))) read_gaze(root["gaze"]);
  }

 private:
  // Notes the error, if there is one, at this place of the file.
  template <typename T>
  static bool holds(const Field& field, const Result<T>& result) {
    if (!result) spec::reject(field, result.error().cause, result.error().remedy);
    return result.has_value();
  }

  template <typename Read>
  auto read_keys(const Field& list, std::initializer_list<std::string_view> members, Read read_value) {
    Keys<decltype(read_value(list))> keys;
    for (const Field& key : list.items()) {
      spec::allow_only(key, members);
      const size_t count = keys.size();
      set_key(keys, spec::time_of(key), read_value(key));
      if (keys.size() == count) spec::reject(key, "an earlier key has the same time", "Give each key its own \"t\"");
      plan_.last_key_s = std::max(plan_.last_key_s, keys.back().time_s);
    }
    return keys;
  }

  static float share_in(const Field& field, float fallback, float least = 0) {
    const float share = field.real(fallback);
    if (share < least || share > 1) {
      spec::reject(field, "this is out of range",
                   least < 0 ? "Give a number from -1 to 1" : "Give a number from 0 to 1");
    }
    return share;
  }

  // "pos" replaces where the clip has the point, and "move" is added.
  Vec3 place_in(const Field& key, Vec3 own_m) const {
    return (key["pos"] ? model_from_body_.point(key["pos"].vec3()) : own_m) +
           model_from_body_.vector(key["move"].vec3());
  }

  LocalPose pose_at(const Field& key) const { return plan_.model.pose_at(plan_.clip, spec::time_of(key)); }

  void read_limb(HumanLimb limb, const Field& list) {
    const auto any_has = [&](std::string_view member) {
      return std::ranges::any_of(list.items(), [&](const Field& key) { return static_cast<bool>(key[member]); });
    };
    const bool has_turn = any_has("rot");
    const bool has_pole = any_has("pole");
    plan_.posing.limbs[static_cast<size_t>(limb)] =
        read_keys(list, {"t", "pos", "move", "rot", "pole", "soft", "weight"}, [&](const Field& key) {
          LimbTarget target = snap_ik_rig(pose_at(key))[limb];
          target.position_model_m = place_in(key, target.position_model_m);
          if (key["rot"]) {
            const auto turn = spec::rotation_of(key["rot"]);
            const Quat in_body = turn.index() == 0 ? to_quat(std::get<0>(turn)) : normalize(std::get<1>(turn));
            target.turn_model = turn_inside(inverse(model_from_body_), in_body);
          }
          if (key["pole"]) target.pole_model_m = model_from_body_.point(key["pole"].vec3());
          if (!has_turn) target.turn_model.reset();
          if (!has_pole) target.pole_model_m.reset();
          target.soft_m = key["soft"].real();
          target.weight = share_in(key["weight"], 1);
          return target;
        });
  }

  void read_look(const Field& list) {
    plan_.posing.look = read_keys(list, {"t", "pos", "move", "weight"}, [&](const Field& key) {
      return LookAt{place_in(key, snap_ik_rig(pose_at(key)).look.target_model_m), share_in(key["weight"], 1)};
    });
  }

  int joint_in(const Field& field, std::string_view name) const {
    const PackedCharacter character = plan_.model.character();
    const std::optional<Bone> bone = bone_named(name);
    const Result<int> node = find_part(plan_.model.asset(), name);
    if (!node && bone && character.joint_of(*bone) != kNone) return character.joint_of(*bone);
    return holds(field, node) ? plan_.model.joint_of(*node) : kNone;
  }

  void read_chain(const Field& field) {
    spec::allow_only(field, {"root", "tip", "offset", "limit", "joints", "keys"});
    Chain chain{.root = joint_in(spec::required(field["root"]), field["root"].view()),
                .tip = joint_in(spec::required(field["tip"]), field["tip"].view()),
                .tip_offset = field["offset"].vec3(),
                .most_deg = field["limit"].real(180)};
    if (!field.ok()) return;
    const auto is_within = [&](int joint, int top) {
      return joint == top || is_below(plan_.model.character(), joint, top);
    };
    if (!is_within(chain.tip, chain.root)) {
      return spec::reject(field["tip"], "it does not hang from the chain's root", "Swap the two, or choose another");
    }
    for (const auto& [name, limit] : field["joints"].members()) {
      spec::allow_only(limit, {"hinge", "min", "max"});
      const int joint = joint_in(limit, name);
      if (joint != kNone && !(is_within(joint, chain.root) && is_within(chain.tip, joint))) {
        spec::reject(limit, "this joint is no part of the chain", "Choose one from the root to the tip");
      }
      chain.limits.push_back({joint, limit["hinge"].vec3(), limit["min"].real(-180), limit["max"].real(180)});
    }
    Keys<ChainTarget> targets =
        read_keys(spec::required(field["keys"]), {"t", "pos", "move", "weight"}, [&](const Field& key) {
          const Vec3 own_m = model_from_joint(pose_at(key), chain.tip).point(chain.tip_offset);
          return ChainTarget{place_in(key, own_m), share_in(key["weight"], 1)};
        });
    plan_.posing.chains.push_back({std::move(chain), std::move(targets)});
  }

  void read_hand(const Field& list, Keys<HandPose>& keys) {
    keys = read_keys(list, {"t", "shape", "thumb", "index", "middle", "ring", "little", "spread", "pinch", "weight"},
                     [&](const Field& key) {
                       HandPose hand;
                       const Result<HandShape> shape = shape_named(key["shape"].view("open"));
                       if (key["shape"] && holds(key["shape"], shape)) hand = hand_pose_of(*shape);
                       for (const Finger finger : kAllFingers) {
                         hand.set_curl(finger, share_in(key[name_of(finger)], hand.curl(finger)));
                       }
                       return HandPose{hand.curls, share_in(key["spread"], hand.spread, -1),
                                       share_in(key["pinch"], hand.pinch), share_in(key["weight"], 1)};
                     });
  }

  void read_expression(std::string_view wanted, const Field& list) {
    const Result<std::string> name = expression_named(plan_.model, wanted);
    if (!holds(list, name)) return;
    ExpressionTrack track{*name};
    const auto weight_of = [](const Field& key) { return share_in(key["weight"], 1); };
    for (const auto [time_s, weight] : read_keys(list, {"t", "weight"}, weight_of))
      track.keys.push_back({time_s, weight});
    set_expression(std::move(track), plan_.clip);
  }

  void read_gaze(const Field& list) {
    const auto turn_in = [](const Field& key) {
      return turn_of(Gaze{radians(key["yaw"].real()), radians(key["pitch"].real())});
    };
    std::vector<GazeKey>& gaze = plan_.clip.info.face.gaze;
    gaze.clear();
    for (const auto& [time_s, turn] : read_keys(list, {"t", "yaw", "pitch"}, turn_in)) gaze.push_back({time_s, turn});
  }

  Plan& plan_;
  Affine model_from_body_;
};

}  // namespace

Status read_pose_file(std::string_view text, const std::string& path, Plan& plan) {
  return spec::parse(text, path, [&](const Field& root) { PoseFileReader(plan).read(root); });
}

}  // namespace sinew::posing
