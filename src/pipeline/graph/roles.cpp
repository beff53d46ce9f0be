#include "pipeline/graph/roles.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "core/text.h"
#include "motion/placement.h"
#include "sinew/motion/loop.h"

namespace sinew {
namespace {

// Each list of words has a space on either side of every word.
constexpr std::string_view kEmptyWords =
    " loop looping cycle anim animation action clip take armature mixamo com fwd forward forwards front in place "
    "inplace ip rm root motion standard normal default basic base unarmed neutral ";
constexpr std::string_view kOtherActivities =
    " crouch crouched crouching crawl crawling sneak sneaking swim swimming fly flying sit sitting lie lying prone "
    "kneel kneeling climb climbing stairs death die dying dead hit attack punch kick shoot shooting roll dodge slide "
    "dance dancing pose tpose turn turning stop to wall ledge push pushing levitate sleep sleeping driving flat ";
constexpr std::string_view kOffAxisWords = " strafe strafing left right back backward backwards bwd side sideways ";
constexpr std::string_view kTakeOffWords = " start begin up takeoff launch ";
constexpr std::string_view kAirborneWords = " loop idle air airborne mid ";
constexpr std::string_view kLandingWords = " land landing end ";

constexpr std::array<std::string_view, 9> kRoleWords{" idle idling stand standing breathing survey wait ",
                                                     " walk walking ",
                                                     " run running jog jogging trot gallop ",
                                                     " sprint sprinting ",
                                                     "",
                                                     "",
                                                     " jump jumping hop leap ",
                                                     " fall falling airborne freefall ",
                                                     " land landing "};

bool is_among(const std::string& word, std::string_view list) {
  return list.find(" " + word + " ") != std::string_view::npos;
}

bool has_any(const std::set<std::string>& words, std::string_view list) {
  return std::ranges::any_of(words, [&](const std::string& word) { return is_among(word, list); });
}

std::string_view words_for(Role role) { return kRoleWords[static_cast<size_t>(role)]; }

std::set<std::string> words_in_name(std::string_view name) {
  std::set<std::string> words;
  std::string word;
  for (size_t i = 0; i <= name.size(); ++i) {
    const bool is_letter = i < name.size() && std::isalpha(static_cast<uint8_t>(name[i])) != 0;
    const bool starts_word = is_letter && i > 0 && std::isupper(static_cast<uint8_t>(name[i])) != 0 &&
                             std::islower(static_cast<uint8_t>(name[i - 1])) != 0;
    if (!is_letter || starts_word) {
      if (word.size() > 1) words.insert(to_lower(word));
      word.clear();
    }
    if (is_letter) word += name[i];
  }
  return words;
}

// The role that a name claims. "Jump_Idle" is no idle, and "Running_Jump" is no run.
std::optional<Role> role_named(const std::set<std::string>& words) {
  if (has_any(words, kOtherActivities)) return std::nullopt;
  const bool jumps = has_any(words, words_for(Role::kJump));
  if (has_any(words, words_for(Role::kLand)) || (jumps && has_any(words, kLandingWords))) return Role::kLand;
  if (has_any(words, words_for(Role::kFall)) || (jumps && has_any(words, kAirborneWords))) return Role::kFall;
  if (jumps) return Role::kJump;
  if (has_any(words, kTakeOffWords) || has_any(words, kLandingWords)) return std::nullopt;
  for (const Role role : {Role::kSprint, Role::kRun, Role::kWalk}) {
    if (has_any(words, words_for(role))) return has_any(words, kOffAxisWords) ? Role::kStrafe : role;
  }
  if (words.contains("strafe") || words.contains("strafing")) return Role::kStrafe;
  return has_any(words, words_for(Role::kIdle)) ? std::optional(Role::kIdle) : std::nullopt;
}

// Lower is better: the fewer words besides the role's own, the plainer the clip.
size_t oddness_of(const std::set<std::string>& words, Role role) {
  const auto is_odd = [&](const std::string& word) {
    const bool is_jump_part = role >= Role::kJump && (is_among(word, words_for(Role::kJump)) ||
                                                      is_among(word, kTakeOffWords) || is_among(word, kAirborneWords));
    return !is_jump_part && !is_among(word, words_for(role)) && !is_among(word, kEmptyWords);
  };
  const bool is_second_choice =
      (role == Role::kIdle && !words.contains("idle")) || (role == Role::kJump && !has_any(words, kTakeOffWords));
  return 2 * static_cast<size_t>(std::ranges::count_if(words, is_odd)) + (is_second_choice ? 1 : 0);
}

// The speed at which gravity and a leg of this length make a walk break into a run.
float break_speed_of(const MotionRig& rig) { return 0.75f * std::sqrt(9.81f * rig.size_m); }

float to_millimetres(float value) { return std::round(value * 1000) / 1000; }

bool stays_upright(const MotionRig& rig, const Clip& clip) {
  const float floor_m = rig.model_from_body.translation.y;
  const float least_m = floor_m + 0.7f * (rig.reference[rig.body].translation.y - floor_m);
  const std::vector<Affine> body = trace_node(rig, clip, rig.body, FrameGrid{8, clip.duration_s}.times_s());
  return !rig.humanoid || std::ranges::all_of(body, [&](const Affine& m) { return m.translation.y > least_m; });
}

// How far any joint gets from where it starts.
float widest_move_m(const MotionRig& rig, const Clip& clip) {
  NodePose pose = rest_pose(*rig.asset);
  std::vector<Affine> first;
  float widest_m = 0;
  for (const float time_s : FrameGrid{16, clip.duration_s}.times_s()) {
    sample_clip(clip, time_s, pose);
    const std::vector<Affine> now = rig.tree.to_model(pose);
    if (first.empty()) first = now;
    for (size_t i = 0; i < now.size(); ++i)
      widest_m = std::max(widest_m, distance(now[i].translation, first[i].translation));
  }
  return widest_m;
}

}  // namespace

std::string_view name_of(Role role) {
  constexpr std::array kNames{"idle", "walk", "run", "sprint", "strafe", "back", "jump", "fall", "land"};
  return kNames[static_cast<size_t>(role)];
}

// "Jump Up" may well be a whole jump.
bool names_a_take_off(std::string_view name) {
  std::set<std::string> words = words_in_name(name);
  words.erase("up");
  return has_any(words, kTakeOffWords);
}

RolePicker::RolePicker(const MotionRig& rig) : rig_(rig) {
  for (const Clip& clip : rig.asset->clips) {
    if (clip.duration_s > 0 && !clip.name.empty()) candidates_.push_back({clip.name, words_in_name(clip.name)});
  }
  // A prefix that all clips share, such as the character's name, says nothing.
  for (const std::string& word : candidates_.size() > 1 ? candidates_.front().words : Words()) {
    const bool is_shared =
        std::ranges::all_of(candidates_, [&](const Candidate& each) { return each.words.contains(word); });
    if (!is_shared || role_named({word})) continue;
    for (Candidate& each : candidates_) each.words.erase(word);
  }
}

const Clip& RolePicker::clip_of(const std::string& name) const { return **find_clip(*rig_.asset, name); }

Vec2 RolePicker::velocity_of(const Clip& clip) {
  const auto [known, is_new] = velocities_.try_emplace(clip.name);
  if (is_new) {
    const Vec2 velocity_m_s = measure_clip(rig_, clip, true).facts.velocity_m_s;
    known->second = {to_millimetres(velocity_m_s.x), to_millimetres(velocity_m_s.y)};
  }
  return known->second;
}

CastClip RolePicker::cast(const Clip& clip, Role role) {
  return {clip.name, role == Role::kIdle || role >= Role::kJump ? Vec2{} : velocity_of(clip)};
}

// A name is believed unless the motion contradicts it. With no name to go by, the motion must tell.
bool RolePicker::moves_like(const Clip& clip, Role role, bool is_named) {
  if (role >= Role::kJump) return is_named;
  const Vec2 velocity_m_s = velocity_of(clip);
  const bool is_still = velocity_m_s == Vec2{};
  const bool goes_ahead = velocity_m_s.y > 2 * std::abs(velocity_m_s.x);
  if (!stays_upright(rig_, clip)) return false;
  // A rest pose in mid-stride can turn the body well away from where its gaits go.
  const bool is_more_ahead_than_aside = velocity_m_s.y > std::abs(velocity_m_s.x);
  if (is_named) return is_still || (role == Role::kIdle ? !rig_.humanoid : is_more_ahead_than_aside);
  if (const LoopSeam seam = measure_seam(rig_, clip); !seam.seamless && !seam.stops_short) return false;
  if (role == Role::kIdle) return is_still && clip.duration_s > 0.5f && widest_move_m(rig_, clip) < 0.25f * rig_.size_m;
  return goes_ahead && role == (velocity_m_s.y < break_speed_of(rig_) ? Role::kWalk : Role::kRun);
}

std::optional<CastClip> RolePicker::pick(Role role) {
  std::vector<Candidate> ranked = candidates_;
  std::ranges::stable_sort(ranked, {}, [&](const Candidate& each) { return oddness_of(each.words, role); });
  for (const bool is_named : {true, false}) {
    for (const Candidate& each : ranked) {
      const std::optional<Role> claimed = role_named(each.words);
      const bool may_serve = is_named ? claimed == role : !claimed && !has_any(each.words, kOtherActivities);
      if (may_serve && (is_named || role <= Role::kRun) && moves_like(clip_of(each.name), role, is_named)) {
        return cast(clip_of(each.name), role);
      }
    }
  }
  return std::nullopt;
}

std::vector<CastClip> RolePicker::off_axis_gaits() {
  std::vector<Candidate> ranked = candidates_;
  std::ranges::stable_sort(ranked, {}, [](const Candidate& each) { return each.words.size(); });
  std::vector<CastClip> gaits;
  for (const Candidate& each : ranked) {
    if (role_named(each.words) != Role::kStrafe || !stays_upright(rig_, clip_of(each.name))) continue;
    const Vec2 velocity_m_s = velocity_of(clip_of(each.name));
    if (velocity_m_s.y < 2 * std::abs(velocity_m_s.x)) gaits.push_back({each.name, velocity_m_s});
  }
  return gaits;
}

std::vector<TreeChild> gaits_by_speed(const std::map<Role, CastClip>& cast, const MotionRig& rig, Warnings& warnings) {
  constexpr float kLeastGain = 1.15f;
  constexpr std::array kUsualShares{0.0f, 0.6f, 1.6f, 2.6f};
  std::vector<TreeChild> children(1);
  for (const auto& [role, clip] : cast) {
    const std::string place = fmt::format("clip \"{}\"", clip.name);
    if (role == Role::kIdle) children.front().motion.clip = clip.name;
    if (role == Role::kIdle || role > Role::kSprint) continue;
    float speed_m_s = to_millimetres(std::hypot(clip.velocity_m_s.x, clip.velocity_m_s.y));
    if (speed_m_s == 0) {
      speed_m_s = to_millimetres(kUsualShares[static_cast<size_t>(role)] * break_speed_of(rig));
      warnings.push_back({rig.asset->path, place,
                          fmt::format("its feet tell no speed, so it is taken to go at {} m/s", speed_m_s),
                          "Correct its threshold in the graph if its feet slide"});
    }
    if (speed_m_s > kLeastGain * children.back().threshold) {
      children.push_back({.motion = {.clip = clip.name}, .threshold = speed_m_s});
    } else {
      warnings.push_back({rig.asset->path, place,
                          fmt::format("it is hardly faster than \"{}\", and is left out", children.back().motion.clip),
                          "Speed it up, or add it to the graph by hand"});
    }
  }
  return children;
}

}  // namespace sinew
