#include "sinew/runtime/crowd.h"

#include <algorithm>

namespace sinew {

struct packed::CrowdSpace {
  LocalPose pose;
  std::vector<Matrix3x4> model;
};

CrowdWorker::CrowdWorker(PackedCharacter character)
    : space_(std::make_unique<packed::CrowdSpace>(
          packed::CrowdSpace{LocalPose(character), std::vector<Matrix3x4>(character.joint_count())})) {}
CrowdWorker::CrowdWorker(CrowdWorker&&) noexcept = default;
CrowdWorker& CrowdWorker::operator=(CrowdWorker&&) noexcept = default;
CrowdWorker::~CrowdWorker() = default;

void CrowdWorker::update(const CrowdJob& job, Range range) noexcept {
  const size_t count = job.members.size();
  const auto part = [count](auto all, size_t size, size_t index) {
    return all.size() < count * size ? all.first(0) : all.subspan(index * size, size);
  };
  for (size_t index = range.begin; index < std::min(range.end, count); ++index) {
    const CrowdMember& member = job.members[index];
    if (member.period > 1 && (job.frame + index) % member.period != 0) continue;
    blend_layers(member.layers, space_->pose, member.joint_limit);
    std::span<Matrix3x4> model = part(job.model_from_joint, space_->model.size(), index);
    if (model.empty()) model = space_->model;
    to_model(space_->pose, model);
    to_skinning(model, job.skin, part(job.skinning, job.skin.size(), index));
    const std::span<float> weights = part(job.morph_weights, space_->pose.morph_weights().size(), index);
    std::copy_n(space_->pose.morph_weights().begin(), weights.size(), weights.begin());
  }
}

}  // namespace sinew
