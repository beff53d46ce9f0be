#include "pipeline/check/measuring.h"

#include "core/text.h"
#include "sinew/motion/contacts.h"

namespace sinew::check {
namespace {

// "Walk_Loop" and "idle loop", but not "Loopy".
bool is_named_as_loop(const std::string& name) {
  const std::string lower = to_lower(name);
  const size_t at = lower.rfind("loop");
  return at != std::string::npos && (at + 4 == lower.size() || lower[at + 4] < 'a' || lower[at + 4] > 'z');
}

// The ground's speed is left for the gauge to find, as that of `motion` may suit other legs.
void borrow_contacts(const HumanoidClip& motion, ClipInfo& info) {
  GroundContacts ground = contacts_of(motion);
  info.contacts = std::move(ground.contacts);
  if (ground.ground_velocity_m_s != Vec3{}) info.root_motion = RootMotion::kInPlace;
}

}  // namespace

void measure_clip(const QualityGauge& gauge, const Performer& source, const Clip& original, ClipOutcome& checked) {
  ClipInfo& info = checked.clip.info;
  info.loop = info.loop || is_named_as_loop(original.name);
  std::optional<HumanoidClip> motion;
  if (source.rig()) motion = to_humanoid_clip(source.asset(), *source.rig(), original);
  if (motion && !info.contacts) borrow_contacts(*motion, info);
  checked.quality = gauge.measure(checked.clip, checked.fit && motion ? &*motion : nullptr);
}

}  // namespace sinew::check
