#include <atomic>
#include <cstdlib>
#include <new>

#include "sinew/runtime/crowd.h"
#include "support/results.h"
#include "twin.h"

namespace {
std::atomic<size_t> allocation_count = 0;
}

// NOLINTBEGIN(*-no-malloc): these stand in for the standard ones, to count their calls.
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocation_count;
  return std::malloc(std::max<size_t>(size, 1));
}
void* operator new(size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }
// NOLINTEND(*-no-malloc)

namespace sinew::test {
namespace {

TEST(Frame, AllocatesNothing) {
  const size_t at_start = allocation_count;
  MadeUp made(70, 20);
  const std::array layers{Layer{made.add_clip(), 1}, Layer{made.add_clip(), 0, 1, made.add_mask(), LayerMode::kAdd}};
  const std::vector<CrowdMember> members(17, {layers});
  const std::span<const SkinJoint> skin = made.character().palette();
  std::vector<Matrix3x4> model(members.size() * 70);
  std::vector<Matrix3x4> skinning(model.size());
  std::vector<DualQuatJoint> dual_quats(70);
  std::vector<float> morphs(members.size() * 20);
  std::array<Vec3, 1> vertices;
  const SkinnedMesh mesh = must(SkinnedMesh::make({vertices, {}, 1, std::array{3U}, std::array{1.0f}}));
  LocalPose pose(made.character());
  CrowdWorker worker(made.character());
  const size_t before = allocation_count;
  ASSERT_GT(before, at_start);

  sample_pose(layers[0].clip, 0.5f, pose);
  blend_layers(layers, pose);
  to_model(pose, model);
  to_skinning(model, skin, skinning);
  worker.update({members, model, skin, skinning, morphs});
  to_dual_quats(skinning, dual_quats);
  skin_linear(mesh, skinning, {vertices});
  skin_dual_quat(mesh, dual_quats, {vertices});

  EXPECT_EQ(allocation_count, before);
}

}  // namespace
}  // namespace sinew::test
