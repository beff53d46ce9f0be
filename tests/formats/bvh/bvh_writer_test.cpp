#include <gmock/gmock.h>

#include <random>

#include "formats/bvh/bvh_samples.h"
#include "support/near.h"

namespace sinew {
namespace {

using namespace test;
using ::testing::HasSubstr;

std::string bvh_text_of(const Asset& asset) {
  return std::string(as_text(must(write_asset(asset, FileFormat::kBvh)).bytes));
}

// Several roots, rest rotations, uneven and mirrored scales, and keys of every kind.
Asset random_machine(unsigned seed) {
  std::mt19937 random(seed);
  const auto number = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
  const auto vector = [&] { return Vec3{number(), number(), number()}; };
  const auto rotation = [&] { return from_rotation_vector(vector() * 3.0f); };
  const auto scale = [&] { return Vec3{seed % 3 == 0 ? -1.0f : 1.0f, 1, 1} + vector() * 0.3f; };
  const std::vector<float> times_s{0, 0.5f, 1};
  Asset asset{.clips = {{.duration_s = 1, .info = {.fps = 30}}}};
  std::vector<Track>& tracks = asset.clips[0].tracks;
  for (int node = 0; node < 9; ++node) {
    asset.nodes.push_back({.name = "part" + std::to_string(node),
                           .parent = static_cast<int>(random() % (node + 1)) - 1,
                           .rest = {vector(), rotation(), node % 4 == 1 ? scale() : Vec3{1, 1, 1}}});
    tracks.push_back(make_track(node, times_s, std::vector{rotation(), rotation(), rotation()}));
    if (node % 3 == 2)
      tracks.push_back(make_track(node, TrackPath::kTranslation, times_s, std::vector{vector(), vector(), vector()}));
    if (node == 3)
      tracks.push_back(make_track(node, TrackPath::kScale, times_s, std::vector{scale(), scale(), scale()}));
  }
  return asset;
}

Asset chain_named(const std::vector<std::string>& names) {
  Asset asset{.clips = {{}}};
  for (const std::string& name : names) {
    asset.nodes.push_back({name, static_cast<int>(asset.nodes.size()) - 1, {.translation = {0, 0.25f, 0}}});
  }
  return asset;
}

TEST(BvhWriter, WritesTheLayoutThatLineByLineReadersNeed) {
  Asset asset = chain_named({"Base", "Arm"});
  asset.nodes[0].rest.rotation = axis_angle(kForward, radians(90.0f));
  EXPECT_EQ(replaced(bvh_text_of(asset), "\t", ""), R"(HIERARCHY
ROOT Base
{
OFFSET 0 0 0
CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
JOINT Arm
{
OFFSET -25 0 0
CHANNELS 3 Zrotation Xrotation Yrotation
End Site
{
OFFSET -5 0 0
}
}
}
MOTION
Frames: 1
Frame Time: 0.0333333333333
0 25 0 0 0 0 0 0 0
)");
}

TEST(BvhWriter, EveryJointOfAnySkeletonComesBackInItsPlace) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Asset machine = random_machine(seed);
    const Asset back = must(read_bvh_text(bvh_text_of(machine)));
    for (const Node& node : machine.nodes) {
      for (const float time_s : {0.0f, 0.3f, 1.0f}) {
        ASSERT_TRUE(is_near(played_place(back, node.name, time_s), played_place(machine, node.name, time_s), 1e-4f))
            << seed;
      }
    }
  }
}

TEST(BvhWriter, NamesBecomeSingleWordsAndUnique) {
  const Asset back = must(read_bvh_text(bvh_text_of(chain_named({"a b", "a_b", "", "{x}\n", "腕\u3000左"}))));
  std::vector<std::string> names;
  std::ranges::transform(back.nodes, std::back_inserter(names), &Node::name);
  EXPECT_THAT(names, ::testing::ElementsAre("a_b", "a_b_2", "node_2", "_x__", "腕_左", "腕_左_End"));
}

TEST(BvhWriter, WritingWhatWasReadAddsNoJoint) {
  const std::string once = bvh_text_of(chain_named({"Base", "Arm"}));
  EXPECT_EQ(bvh_text_of(must(read_bvh_text(once))), once);
}

TEST(BvhWriter, AnglesGoOnPastAHalfTurn) {
  Asset wheel = chain_named({"Wheel"});
  const auto turn = [](float angle_deg) { return axis_angle(kLeft, radians(angle_deg)); };
  wheel.clips[0] = {
      .duration_s = 3,
      .tracks = {make_track(0, std::vector<float>{0, 1, 2, 3}, std::vector{turn(0), turn(120), turn(240), Quat{}})}};
  EXPECT_THAT(bvh_text_of(wheel), ::testing::EndsWith("\n0 25 0 0 360 0\n"));
}

TEST(BvhWriter, SaysThatScaleIsLost) {
  EXPECT_THAT(must(write_asset(random_machine(1), FileFormat::kBvh)).warnings.at(0).cause, HasSubstr("no scale"));
}

}  // namespace
}  // namespace sinew
