#include "sinew/c/crowd.h"

#include <algorithm>

#include "bindings/c/runtime/handles.h"
#include "sinew/runtime/crowd.h"

using namespace sinew;
using namespace sinew::c;

struct sinew_worker {
  SharedBytes owner;
  PackedCharacter character;
  CrowdWorker value;
  std::vector<CrowdMember> members;  ///< Working space for one range.
  std::vector<Layer> layers;
};

namespace {

bool take_members(std::span<const sinew_crowd_member> given, sinew_worker& worker) {
  worker.layers.clear();
  for (const sinew_crowd_member& member : given) {
    if (!append_layers(member.layers, member.layer_count, worker.layers)) return false;
  }
  worker.members.clear();
  std::span<const Layer> rest = worker.layers;
  for (const sinew_crowd_member& member : given) {
    const uint32_t joint_limit = member.joint_limit != 0 ? member.joint_limit : uint32_t{kMostJoints};
    worker.members.push_back({rest.first(member.layer_count), joint_limit, std::max(member.period, uint32_t{1})});
    rest = rest.subspan(member.layer_count);
  }
  return true;
}

// The results of the members in `range`, who have `each` of them.
template <typename Twin, typename Plain>
std::span<Twin> results_in(Plain* all, Range range, size_t each) {
  return span_of<Twin>(all ? all + range.begin * each : nullptr, (range.end - range.begin) * each);
}

}  // namespace

sinew_result sinew_worker_create(const sinew_character* character, sinew_worker** out, sinew_error** error) {
  return create(out, error, [&]() -> Result<sinew_worker> {
    SINEW_CHECK(require({{"character", character}}));
    return sinew_worker{character->owner, character->value, CrowdWorker(character->value)};
  });
}

void sinew_worker_free(sinew_worker* worker) { delete worker; }

sinew_result sinew_worker_update(sinew_worker* worker, const sinew_crowd_job* job, size_t begin, size_t end) try {
  if (!worker || !job || is_missing(job->members, job->member_count)) return SINEW_INVALID_ARGUMENT;
  const Range range{begin, std::min(end, job->member_count)};
  if (range.begin >= range.end) return SINEW_OK;
  if (!take_members({job->members + range.begin, job->members + range.end}, *worker)) return SINEW_INVALID_ARGUMENT;

  const PackedCharacter character = worker->character;
  worker->value.update({
      .members = worker->members,
      .model_from_joint = results_in<Matrix3x4>(job->model_from_joint, range, character.joint_count()),
      .skin = character.palette(),
      .skinning = results_in<Matrix3x4>(job->palettes, range, character.palette().size()),
      .morph_weights = results_in<float>(job->morph_weights, range, character.morph_count()),
      // Members take turns by their index, which here counts from the start of the range.
      .frame = job->frame + static_cast<uint32_t>(range.begin),
  });
  return SINEW_OK;
} catch (...) {
  return hand_over_exception(nullptr);
}
