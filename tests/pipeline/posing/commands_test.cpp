#include <gmock/gmock.h>

#include "posed_model.h"
#include "sinew/motion/parts.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "sinew/pipeline/posing.h"
#include "sinew/pipeline/preview.h"
#include "support/program.h"

namespace sinew::test {
namespace {

using testing::HasSubstr;

Transform part_at(const Asset& asset, const Clip& clip, float time_s) {
  NodePose pose = rest_pose(asset);
  sample_clip(clip, time_s, pose);
  return pose[1];
}

Asset helicopter() {
  return {.nodes = {{"body", kNone, {.scale = {0.5f, 0.5f, 0.5f}}},
                    {"rotor", 0, {kUp, axis_angle(kLeft, 0.3f), {2, 2, 2}}}}};
}

TEST(Parts, KeysAreOffsetsFromTheRestOrElseLocalValues) {
  const Asset asset = helicopter();
  PartAnimation animation{.tracks = {{"rotor", {{0, kLeft, EulerDegrees{{90, 90, 0}}, Vec3{3, 3, 3}}}}}};
  const Quat turn{0.5f, 0.5f, 0.5f, 0.5f};  // A quarter about X, times a quarter about Y.
  const Transform relative = part_at(asset, must(animate_parts(asset, animation)), 0);
  EXPECT_EQ(relative.translation, (Vec3{2, 1, 0}));
  EXPECT_TRUE(is_near(relative.rotation, asset.nodes[1].rest.rotation * turn, 0.001f));
  EXPECT_EQ(relative.scale.x, 6);
  animation.absolute = true;
  const Transform absolute = part_at(asset, must(animate_parts(asset, animation)), 0);
  EXPECT_EQ(absolute.translation, kLeft);
  EXPECT_TRUE(is_near(absolute.rotation, turn, 0.001f));
  EXPECT_EQ(absolute.scale.x, 3);
}

class PosingJobs : public testing::Test {
 protected:
  std::string spec(const std::string& text) {
    write_file(folder / "spec.json", text);
    return folder / "spec.json";
  }

  Result<Report> parts(const std::string& text) {
    must(save_asset(host, helicopter(), folder / "model.glb"));
    return run_animate_parts(host, {folder / "model.glb", spec(text), folder / "out.tpanim"});
  }

  Result<Report> bake(PoseRequest pose) {
    return run_bake(host, {.character = "builtin:brute",
                           .clip_file = "builtin:walk",
                           .pose = std::move(pose),
                           .output = folder / "out.glb"});
  }

  TemporaryFolder folder;
  Host host = native_host();
};

TEST_F(PosingJobs, AFullTurnSpins) {
  must(parts(R"({"object": "x", "clip": "Spin", "loop": true, "mode": "relative", "play": false,
    "tracks": [{"part": "rotor", "keys": [{"t": 0, "rot": [0, 0, 0]}, {"t": 1, "rot": [0, 360, 0]}]}]})"));
  const Asset written = must(load_asset(host, folder / "out.tpanim"));
  const Clip& clip = written.clips.at(0);
  EXPECT_EQ(clip.name, "Spin");
  EXPECT_TRUE(clip.info.loop);
  EXPECT_EQ(clip.tracks.at(0).times_s.size(), 5);
  for (const float time_s : {0.1f, 0.4f, 0.6f, 0.9f}) {
    EXPECT_TRUE(is_near(part_at(written, clip, time_s).rotation,
                        axis_angle(kLeft, 0.3f) * axis_angle(kUp, radians(360 * time_s)), 0.01f));
  }
}

TEST_F(PosingJobs, AMistakeInThePartsIsNamedAndNothingIsWritten) {
  EXPECT_EQ(error_of(parts(R"({"tracks": [{"part": "blade", "keys": []}]})")).remedy, "Choose from body and rotor");
  EXPECT_EQ(error_of(parts(R"({"tracks": [{"part": "rotor", "keys": [{"t": 0, "rot": [1, 2]}]}]})")).place,
            "tracks[0].keys[0].rot");
  EXPECT_THAT(error_of(parts(R"({"tracks": [{"part": "rotor", "keys": [{"t": 0, "turn": 1}]}]})")).remedy,
              HasSubstr("rot"));
  EXPECT_THAT(
      error_of(parts(R"({"tracks": [{"part": "rotor", "keys": [{"t": 0, "scale": 1}, {"t": 0, "scale": 2}]}]})")).cause,
      HasSubstr("two keys"));
  EXPECT_THAT(error_of(parts("[1,")).remedy, HasSubstr("docs/posing.md"));
  EXPECT_EQ(host.files->kind(folder / "out.tpanim"), FileKind::kMissing);
}

TEST_F(PosingJobs, AQuaternionMayBeRoughButNotAnAngleWithADecimalComma) {
  const auto turned = [&](const std::string& rot) {
    return parts(R"({"mode": "absolute", "tracks": [{"part": "rotor", "keys": [{"t": 0, "rot": )" + rot + "}]}]}");
  };
  for (const std::string rot : {"[0,22,5,0]", "[0,0,0,5]", "[-1,5,0,0]"}) {
    EXPECT_THAT(error_of(turned(rot)).cause, HasSubstr("decimal comma")) << rot;
  }
  EXPECT_THAT(error_of(turned("[0, 0.1, 0, 0]")).cause, HasSubstr("should be 1 but is 0.1"));
  const Error error = error_of(bake({.file = spec(R"({"limbs": {"leftHand": [{"t": 0, "rot": [0,22,5,0]}]}})")}));
  EXPECT_EQ(error.place, "limbs.leftHand[0].rot");
  EXPECT_THAT(error.cause, HasSubstr("decimal comma"));
  for (const std::string rot : {"[0, 0.7, 0, 0.7]", "[0, 1, 0, 1]"}) {
    must(turned(rot));
    const Asset written = must(load_asset(host, folder / "out.tpanim"));
    EXPECT_TRUE(is_near(part_at(written, written.clips.at(0), 0).rotation, axis_angle(kUp, radians(90.0f)), 0.001f));
  }
}

TEST_F(PosingJobs, BakeAppendsTheClipWithWhatAFileAndOptionsAsk) {
  must(bake({.file = spec(R"({"limbs": {"rightHand": [{"t": 0, "pos": [-0.4, 1.1, 0.4], "rot": [0, 90, 0]}]}})"),
             .reaches = {"leftHand=0.4, 1.2, 0.3"}}));
  const PosedModel m(must(load_asset(host, folder / "out.glb")));
  const LocalPose pose = m.model.pose_at(m.asset.clips.at(0), 0);
  EXPECT_TRUE(is_near(m.place(pose, Bone::kRightHand), {-0.4f, 1.1f, 0.4f}, 1e-4f));
  EXPECT_TRUE(is_near(m.place(pose, Bone::kLeftHand), {0.4f, 1.2f, 0.3f}, 1e-4f));
  EXPECT_TRUE(is_near(turn_of(pose, Bone::kRightHand), axis_angle(kUp, radians(90.0f)), 0.01f));
  EXPECT_EQ(m.asset.clips[0].info.provenance.back().tool, "bake");
}

TEST_F(PosingJobs, BakeExplainsWhatItCannotDo) {
  EXPECT_THAT(must(bake({.reaches = {"leftHand=5,1,0"}})).warnings.back().cause, HasSubstr("out of reach"));
  EXPECT_THAT(error_of(bake({.reaches = {"leftHand=nan,1,0"}})).cause, HasSubstr("no point"));
  EXPECT_EQ(error_of(bake({.file = spec(R"({"look": [{"pos": [null, 1, 1]}]})")})).place, "look[0].pos");
  EXPECT_THAT(error_of(bake({.hands = {"left=claw"}})).remedy, HasSubstr("thumbs-up"));
  EXPECT_THAT(error_of(bake({.expressions = {"happy"}})).cause, HasSubstr("no expression"));
  EXPECT_EQ(error_of(bake({.file = spec(R"({"hands": {"left": [{"index": 3}]}})")})).place, "hands.left[0].index");
}

TEST_F(PosingJobs, AMissingMemberIsNotBlamedOnGltf) {
  const Error missing = error_of(parts(R"({"tracks": [{"keys": []}]})"));
  EXPECT_EQ(missing.place, "tracks[0].part");
  EXPECT_EQ(missing.cause, "this is missing");
  EXPECT_EQ(error_of(bake({.file = spec(R"({"chains": [{"tip": "head"}]})")})).cause, "this is missing");
  EXPECT_THAT(error_of(parts(R"({"tracks": [{"part": "rotor", "keys": [{"t": -1, "scale": 2}]}]})")).cause,
              HasSubstr("out of range"));
}

TEST_F(PosingJobs, BakeWritesOverItsCharacterButNoOtherInput) {
  const std::string path = folder / "walk.glb";
  must(save_asset(host, must(make_builtin("walk")), path));
  const std::string before = read_file(path);
  EXPECT_THAT(error_of(run_bake(host, {.character = "builtin:brute", .clip_file = path, .output = path})).cause,
              HasSubstr("one of its inputs"));
  EXPECT_THAT(error_of(run_bake(host, {.character = "builtin:run", .pose = {.ground = path}, .output = path})).cause,
              HasSubstr("one of its inputs"));
  EXPECT_TRUE(read_file(path) == before);
  must(run_bake(host, {.character = path, .output = path}));
  EXPECT_EQ(must(load_asset(host, path)).clips.size(), 2);
}

TEST_F(PosingJobs, ABakedTakeGetsItsFilesName) {
  Asset download = must(make_builtin("walk"));
  download.clips.at(0).name = "mixamo.com";
  must(save_asset(host, download, folder / "Stroll.glb"));
  must(run_bake(host, {.character = folder / "Stroll.glb", .output = folder / "out.glb"}));
  EXPECT_EQ(must(load_asset(host, folder / "out.glb")).clips.back().name, "Stroll");
}

TEST_F(PosingJobs, KeysPastTheEndOfALoopAreToldOfAndEndIt) {
  const auto baked_loops = [&] { return must(load_asset(host, folder / "out.glb")).clips.at(0).info.loop; };
  must(bake({.file = spec(R"({"hands": {"left": [{"t": 0.5, "shape": "fist"}]}})")}));
  EXPECT_TRUE(baked_loops());
  const Report report = must(bake({.file = spec(R"({"hands": {"left": [{"t": 3, "shape": "fist"}]}})")}));
  EXPECT_THAT(report.warnings, testing::Contains(testing::Field(&Warning::cause, HasSubstr("holds its last pose"))));
  EXPECT_FALSE(baked_loops());
}

TEST_F(PosingJobs, APreviewShowsTextureBindsAndProps) {
  SINEW_NEEDS_SHARED();
  const auto picture = [&](PoseRequest pose, std::vector<std::string> attachments = {}) {
    PreviewJob job{.output = folder / "out.png", .view = "front", .size = "96", .no_labels = true};
    job.cast = {.model = shared_path("corpus/formats/vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm"),
                .pose = std::move(pose),
                .attachments = std::move(attachments)};
    must(run_preview(host, job));
    return read_file(job.output);
  };
  const std::string plain = picture({.expressions = {"happy=0"}});
  EXPECT_TRUE(picture({.expressions = {"happy=0.4"}}) == plain);  // It is binary.
  EXPECT_FALSE(picture({.expressions = {"happy=0.6"}}) == plain);
  EXPECT_FALSE(picture({.expressions = {"happy=0"}}, {"hips=builtin:brute"}) == plain);
}

}  // namespace
}  // namespace sinew::test
