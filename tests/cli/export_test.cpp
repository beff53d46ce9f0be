#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "sinew/humanoid/mapping.h"
#include "sinew/native/host.h"
#include "sinew/pipeline/files.h"
#include "sinew/retarget/retarget.h"
#include "support/near.h"
#include "support/places.h"
#include "support/played.h"
#include "support/program.h"
#include "support/results.h"

namespace sinew::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class Export : public ::testing::Test {
 protected:
  // hero.glb: a character in an armature of centimetres with Z up, whose one clip walks 2 m.
  Export() {
    hero = must(load_asset(host, "builtin:mannequin"));
    const Asset walk = must(load_asset(host, "builtin:walk"));
    Clip clip =
        must(fit_clip(must(Performer::make(walk)), walk.clips[0], must(Performer::make(hero)), Fit::kPlain)).clip;
    const int hips = (*hero.declared_map)[Bone::kHips];
    const Transform armature{.rotation = axis_angle(Vec3{1, 0, 0}, radians(90.0f)), .scale = {0.01f, 0.01f, 0.01f}};
    const Affine into_armature = inverse(to_affine(armature));
    const Vec3 start = hero.nodes[hips].rest.translation;
    std::erase_if(clip.tracks, [&](const Track& track) { return track.node == hips; });
    clip.tracks.push_back(
        make_track(hips, TrackPath::kTranslation, std::vector{0.0f, clip.duration_s},
                   std::vector{into_armature.point(start), into_armature.point(start + Vec3{0, 0, 2})}));
    hero.nodes[hips].rest = to_transform(into_armature * rest_matrices(hero)[hips]);
    hero.nodes[hips].parent = static_cast<int>(hero.nodes.size());
    hero.nodes.push_back({.name = "Armature", .rest = armature});
    clip.name = "Armature|Walk: far";
    clip.info = {.loop = true};
    hero.clips = {clip};
    hero.licence = {};
    hero.provenance = {};
    save(hero, "hero.glb");
  }

  void save(const Asset& asset, const std::string& name) const { must(save_asset(host, asset, folder / name)); }
  Asset load(const std::string& name) const { return must(load_asset(host, folder / name)); }
  std::vector<std::string> files_in(const std::string& name) const { return must(host.files->list(folder / name)); }

  Outcome attempt(std::vector<std::string> words) const {
    words.insert(words.begin(), "export");
    return run_sinew(folder.path(), words);
  }

  Outcome run(const std::vector<std::string>& words) const {
    Outcome outcome = attempt(words);
    if (outcome.exit_code != 0) throw std::runtime_error(outcome.err);
    return outcome;
  }

  static std::vector<std::string> clip_names(const Asset& asset) {
    std::vector<std::string> names(asset.clips.size());
    std::ranges::transform(asset.clips, names.begin(), &Clip::name);
    return names;
  }

  void expect_heros_walk(const Asset& asset) const {
    for (const float time_s : FrameGrid{5, hero.clips[0].duration_s}.times_s()) {
      for (const Bone bone : {Bone::kHips, Bone::kLeftHand, Bone::kRightToes}) {
        const std::string& name = hero.nodes[(*hero.declared_map)[bone]].name;
        EXPECT_TRUE(is_near(played_place(asset, name, time_s), played_place(hero, name, time_s), 1e-3f)) << name;
      }
    }
  }

  TemporaryFolder folder;
  Host host = native_host();
  Asset hero;
};

TEST_F(Export, BakesTheChosenClipsOfModelAndSources) {
  run({"hero.glb", "--with", "builtin:run", "--fit", "plain", "-o", "out/all.glb"});
  EXPECT_EQ(load("out/all.glb").clips.size(), 2U);
  expect_heros_walk(load("out/all.glb"));
  run({"hero.glb", "--with", "builtin:run", "--with", "builtin:idle", "--clip", "run", "-o", "out/one.glb"});
  EXPECT_THAT(clip_names(load("out/one.glb")), ElementsAre(::testing::StrCaseEq("run")));
  EXPECT_THAT(files_in("out"), ElementsAre("CREDITS.txt", "all.glb", "one.glb"));
}

TEST_F(Export, TheOtherLayoutsPartTheClipsFromTheModel) {
  run({"hero.glb", "--layout", "model", "-o", "bare/"});
  EXPECT_THAT(files_in("bare"), ElementsAre("CREDITS.txt", "hero.glb"));
  EXPECT_THAT(load("bare/hero.glb").clips, IsEmpty());

  run({"hero.glb", "--layout", "clips", "-o", "parts/"});
  ASSERT_THAT(files_in("parts"), ElementsAre("CREDITS.txt", "hero - Armature_Walk_ far.tpanim", "hero.glb"));
  Asset model = load("parts/hero.glb");
  EXPECT_THAT(model.clips, IsEmpty());
  const Asset file = load("parts/hero - Armature_Walk_ far.tpanim");
  model.clips = {
      must(fit_clip(must(Performer::make(file)), file.clips.at(0), must(Performer::make(model)), Fit::kPlain)).clip};
  expect_heros_walk(model);
}

TEST_F(Export, SeveralCharactersGoIntoOneZipUnderNamesOfTheirOwn) {
  save(hero, "other/Hero.fbx");
  const auto report = nlohmann::json::parse(
      run({"hero.glb", "other", "builtin:brute", "--format", "usdz", "-o", "cast.zip", "--json"}).out);
  std::vector<std::string> names;
  for (const auto& file : report["files"]) names.push_back(file["name"]);
  EXPECT_THAT(names, ElementsAre("hero.usdz", "Hero_2.usdz", "brute.usdz", "CREDITS.txt"));
  EXPECT_THAT(read_file(folder / "cast.zip"), AllOf(StartsWith("PK\3\4"), HasSubstr("Hero_2.usdz")));
  EXPECT_THAT(files_in(""), ElementsAre("cast.zip", "hero.glb", "other"));
}

TEST_F(Export, MapFixesGoWithTheModel) {
  write_file(folder / "hero.bonemap", "LeftToes =\n");
  for (const std::string name : {"out/a.glb", "out/b.fbx"}) {
    run({"hero.glb", "-o", name});
    EXPECT_FALSE(must(require_humanoid(load(name))).map.has(Bone::kLeftToes)) << name;
  }
  run({"hero.glb", "-o", "kit/"});
  EXPECT_THAT(files_in("kit"), ElementsAre("CREDITS.txt", "hero.bonemap", "hero.glb"));
}

TEST_F(Export, UnrealGetsAFileForEachClipAndARootAtTheTopThatTravels) {
  run({"hero.glb", "--for", "unreal", "-o", "out/"});
  ASSERT_THAT(files_in("out"), ElementsAre("CREDITS.txt", "hero.fbx", "hero_Walk__far.fbx"));
  const Asset walk = load("out/hero_Walk__far.fbx");
  expect_heros_walk(walk);
  const Node& root = walk.nodes.at(find_node(walk, "root"));
  EXPECT_EQ(root.parent, kNone);
  EXPECT_TRUE(is_near(root.rest.scale, {1, 1, 1}, 1e-5f));
  EXPECT_TRUE(is_near(root.rest.rotation * Vec3{0, 0, 1}, kUp, 1e-5f));
  EXPECT_TRUE(is_near(played_place(walk, "root", 100) - played_place(walk, "root", 0), {0, 0, 2}, 1e-2f));

  const std::vector<Vec3> before = played_corners(hero, 0.4f);
  run({"hero.glb", "--for", "unreal", "--layout", "baked", "-o", "baked.fbx"});
  const std::vector<Vec3> after = played_corners(load("baked.fbx"), 0.4f);
  ASSERT_EQ(after.size(), before.size());
  for (size_t i = 0; i < after.size(); ++i) ASSERT_TRUE(is_near(after[i], before[i], 1e-3f));
}

TEST_F(Export, UnrealsUserIsToldOfASecondSkeleton) {
  hero.skins.at(0).joints.push_back(static_cast<int>(hero.nodes.size()));
  hero.skins[0].inverse_binds.emplace_back();
  hero.nodes.push_back({.name = "Controller"});
  save(hero, "hero.glb");
  EXPECT_THAT(run({"hero.glb", "--for", "unreal", "-o", "out/"}).err, HasSubstr("does not hang from root"));
}

TEST_F(Export, AClipFileTakesAlongTheBlendShapesThatItMoves) {
  SINEW_NEEDS_SHARED();
  run({shared_path("corpus/formats/gltf/AnimatedMorphCube"), "--for", "unity", "--layout", "clips", "-o", "out/"});
  const Asset file = load("out/AnimatedMorphCube@Square.fbx");
  EXPECT_EQ(file.clips.at(0).tracks.at(0).path, TrackPath::kMorphWeights);
}

TEST_F(Export, UnityAndGodotGetTheNamesThatTheyGoBy) {
  run({"hero.glb", "--for", "unity", "--layout", "clips", "-o", "unity/"});
  ASSERT_THAT(files_in("unity"), ElementsAre("CREDITS.txt", "hero.fbx", "hero@Walk_ far.fbx"));
  expect_heros_walk(load("unity/hero@Walk_ far.fbx"));

  hero.clips.push_back(hero.clips[0]);
  save(hero, "hero.glb");
  run({"hero.glb", "--for", "godot", "-o", "godot/"});
  const Asset model = load("godot/hero.glb");
  EXPECT_THAT(clip_names(model), ElementsAre("Walk_ far-loop", "Walk_ far_2-loop"));
  expect_heros_walk(model);
  EXPECT_NEAR(played_place(model, "root", 100).z - played_place(model, "root", 0).z, 2, 1e-2f);
}

TEST_F(Export, AClipsNameNeverLeadsOutOfTheFolder) {
  hero.clips[0].name = "/../../up";
  save(hero, "hero.glb");
  run({"hero.glb", "--layout", "clips", "-o", "a/b/"});
  EXPECT_THAT(files_in("a"), ElementsAre("b"));
  EXPECT_THAT(files_in("a/b"), ElementsAre("CREDITS.txt", "hero - _.._.._up.tpanim", "hero.glb"));
}

TEST_F(Export, LicenceTermsComeFirstAndNeverBlock) {
  hero.licence = {
      .name = "CC-BY-NC-4.0", .title = "Hero", .authors = {"Ann"}, .needs_credit = true, .non_commercial = true};
  hero.images = {{.name = "lost.png"}};
  hero.materials.at(0).base_color_texture.image = 0;
  save(hero, "hero.fbx");
  const std::string terms = "warning: Hero: the licence of the model and 1 clip (CC-BY-NC-4.0) says: credit required";
  EXPECT_THAT(run({"hero.fbx", "-o", "out/"}).err, AllOf(StartsWith(terms), HasSubstr("lost.png")));
  EXPECT_THAT(read_file(folder / "out/CREDITS.txt"), AllOf(HasSubstr("Ann"), HasSubstr("no commercial use")));
  EXPECT_THAT(run_sinew(folder.path(), {"convert", "hero.fbx", "-o", "c.glb"}).err, StartsWith(terms));
}

TEST_F(Export, AClipsLicenceAndHistoryLastThroughEveryStep) {
  const std::vector<std::vector<std::string>> steps{
      {"convert", "hero.glb", "--licence", "CC-BY-4.0", "-o", "walk.fbx"},
      {"clip", "extract", "walk.fbx", "-o", "walk.tpanim"},
      {"retarget", "builtin:brute", "walk.tpanim", "--fit", "plain", "-o", "brute.fbx"}};
  for (const auto& words : steps) ASSERT_THAT(run_sinew(folder.path(), words).err, HasSubstr("(CC-BY-4.0) says"));
  EXPECT_THAT(run({"brute.fbx", "--layout", "clips", "-o", "out/"}).err,
              StartsWith("warning: hero.glb: the licence of the clip "));

  const Asset clip = load("out/brute - Armature_Walk_ far.tpanim");
  std::vector<std::string> tools(clip.provenance.size());
  std::ranges::transform(clip.provenance, tools.begin(), &ProvenanceStep::tool);
  EXPECT_THAT(tools, ElementsAre("import", "convert", "extract", "retarget", "export"));
  EXPECT_EQ(clip.licence.name, "CC-BY-4.0");
  EXPECT_THAT(run_sinew(folder.path(), {"inspect", "out/brute.glb"}).out, HasSubstr("export from brute.fbx"));
}

TEST_F(Export, CreditsThatAreInTheFolderStay) {
  write_file(folder / "out/CREDITS.txt", "Music by Cy\n");
  run({"hero.glb", "-o", "out/"});
  run({"builtin:brute", "-o", "out/"});
  EXPECT_THAT(read_file(folder / "out/CREDITS.txt"),
              AllOf(StartsWith("Music by Cy"), HasSubstr("hero.glb"), HasSubstr("brute")));
}

TEST_F(Export, ARefusedJobWritesNothing) {
  struct Refusal {
    std::vector<std::string> words;
    int exit_code;
    std::string cause;
  };
  for (const auto& [words, exit_code, cause] : std::vector<Refusal>{
           {{"hero.glb", "--clip", "Fly", "-o", "out/"}, 1, "no clip named \"Fly\""},
           {{"hero.glb", "absent.glb", "-o", "out.zip"}, 1, "absent.glb"},
           {{"hero.glb", "builtin:brute", "-o", "out.glb"}, 2, "2 models do not go into one file"},
           {{"hero.glb", "--layout", "model", "-o", "."}, 2, "one of its inputs"},
           {{"hero.glb", "--layout", "model", "--with", "builtin:run", "-o", "out/"}, 2, "holds no clips"},
           {{"hero.glb", "--format", "fbx", "-o", "out.glb"}, 2, "does not go with"},
           {{"hero.glb", "-o", "out.bvh"}, 2, "sinew clip extract"}}) {
    const Outcome outcome = attempt(words);
    EXPECT_EQ(outcome.exit_code, exit_code) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_THAT(files_in(""), ElementsAre("hero.glb"));
  EXPECT_EQ(load("hero.glb").clips.size(), 1U);
}

TEST_F(Export, AModelThatFacesAnotherWayReachesEveryEngineFacingForward) {
  for (const float heading_deg : {180.0f, -90.0f}) {
    Asset turned = hero;
    Quat& armature = turned.nodes.back().rest.rotation;
    armature = axis_angle(kUp, radians(heading_deg)) * armature;
    save(turned, "turned.glb");
    for (const auto& [engine, name] : {std::pair("unity", "a.fbx"), {"unreal", "b.fbx"}, {"godot", "c.glb"}}) {
      run({"turned.glb", "--for", engine, "--layout", "baked", "-o", name});
      expect_heros_walk(load(name));
      EXPECT_TRUE(is_near(played_corners(load(name), 0.4f).at(0), played_corners(hero, 0.4f).at(0), 1e-3f)) << engine;
    }
  }
  run({"turned.glb", "-o", "plain.glb"});
  EXPECT_LT(played_place(load("plain.glb"), hero.nodes[(*hero.declared_map)[Bone::kHips]].name, 100).x, -1.9f);
}

TEST_F(Export, AnOldVrmIsTurnedForAnEngineUnlessItStaysAVrm) {
  SINEW_NEEDS_SHARED();
  for (const auto& [name, side] : {std::pair("w.fbx", 1.0f), {"w.glb", 1.0f}, {"w.vrm", -1.0f}}) {
    run({shared_path("corpus/characters/100avatars/witch.vrm"), "--for", "unity", "-o", name});
    const Asset witch = load(name);
    const int left_hand = must(require_humanoid(witch)).map[Bone::kLeftHand];
    EXPECT_GT(side * rest_matrices(witch)[left_hand].translation.x, 0.2f) << name;
  }
}

// A folder as a download site fills it: a character with a take of one pose, and clips with no mesh.
class ExportOfDownloads : public Export {
 protected:
  ExportOfDownloads() {
    hero.clips[0].name = "mixamo.com";
    Asset clip = skeleton_of(hero);
    clip.clips = hero.clips;
    save(clip, "site/Stroll.fbx");
    save(clip, "site/March.fbx");
    save(hero, "Dance.fbx");
    Asset bot = hero;
    bot.clips[0].duration_s = 1.0f / 30;
    bot.clips[0].tracks = {make_track(0, std::vector{0.0f, 1.0f / 30}, std::vector(2, hero.nodes[0].rest.rotation))};
    save(bot, "site/Bot.fbx");
  }

  Outcome sinew(const std::vector<std::string>& words) const { return run_sinew(folder.path(), words); }

  static std::vector<std::string> steps_of(const std::vector<ProvenanceStep>& steps) {
    std::vector<std::string> words(steps.size());
    std::ranges::transform(steps, words.begin(), [](const auto& step) { return step.tool + " " + step.source; });
    return words;
  }
};

TEST_F(ExportOfDownloads, ANamelessTakeGetsItsFilesNameExceptInAConversion) {
  for (const auto& [words, name] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"export", "Dance.fbx", "-o", "a.glb"}, "Dance"},
           {{"clip", "extract", "Dance.fbx", "-o", "b.tpanim"}, "Dance"},
           {{"clip", "mirror", "Dance.fbx", "-o", "c.tpanim"}, "Dance"},
           {{"clip", "join", "site/Stroll.fbx", "site/March.fbx", "-o", "d.tpanim"}, "Stroll+March"},
           {{"convert", "Dance.fbx", "-o", "e.glb"}, "mixamo.com"}}) {
    ASSERT_EQ(sinew(words).exit_code, 0) << name;
    EXPECT_THAT(clip_names(load(words.back())), ElementsAre(name));
  }
}

TEST_F(ExportOfDownloads, ATakeOfOnePoseIsLeftOutAndNoClipComesTwice) {
  EXPECT_THAT(run({"site/Bot.fbx", "--with", "site", "--fit", "plain", "--for", "unreal", "-o", "out/"}).err,
              HasSubstr("only holds a pose"));
  EXPECT_THAT(files_in("out"), ElementsAre("Bot.fbx", "Bot_March.fbx", "Bot_Stroll.fbx", "CREDITS.txt"));
  run({"site/Bot.fbx", "--with", "site", "--clip", "Bot", "-o", "pose.glb"});
  EXPECT_THAT(clip_names(load("pose.glb")), ElementsAre("Bot"));
}

TEST_F(ExportOfDownloads, NoEmptyModelIsWrittenInSilence) {
  EXPECT_THAT(run({"site", "--layout", "model", "-o", "out/"}).err, HasSubstr("Stroll.fbx: it has no mesh"));
  EXPECT_THAT(files_in("out"), ElementsAre("Bot.glb", "CREDITS.txt"));
  EXPECT_THAT(run({"site/March.fbx", "--layout", "model", "-o", "bare.glb"}).err, HasSubstr("only a skeleton"));
}

TEST_F(ExportOfDownloads, TheSourcesReferencePoseCanComeFromAnotherFile) {
  // With the head turned in the reference, a clip that holds it straight turns it the other way.
  const int head = (*hero.declared_map)[Bone::kHead];
  Asset reference = hero;
  reference.nodes[head].rest.rotation = reference.nodes[head].rest.rotation * axis_angle(kUp, radians(30.0f));
  save(reference, "reference.glb");
  const auto head_with = [&](const std::string& pose) {
    run({"builtin:brute", "--with", "Dance.fbx", "--source-reference", pose, "--fit", "plain", "-o", "out.glb"});
    const Asset brute = load("out.glb");
    return rotation_of(played_matrices(brute, 0).at(must(require_humanoid(brute)).map[Bone::kHead]));
  };
  const Quat own = head_with("node");
  EXPECT_NEAR(degrees(angle_between(own, head_with("reference.glb"))), 30, 1);
  EXPECT_THAT(sinew({"retarget", "builtin:brute", "Dance.fbx", "--source-reference", "reference.glb", "--fit", "plain",
                     "-o", "r.glb"})
                  .out,
              HasSubstr("reference pose from another file"));
}

TEST_F(ExportOfDownloads, HistoriesNameEverySourceAndTheExport) {
  sinew({"retarget", "hero.glb", "site/March.fbx", "site/Stroll.fbx", "--fit", "plain", "-o", "r.glb"});
  EXPECT_THAT(steps_of(load("r.glb").provenance),
              ElementsAre("import hero.glb", "retarget March.fbx", "retarget Stroll.fbx"));
  for (const std::string name : {"a.glb", "b.fbx"}) {
    run({"r.glb", "--with", "Dance.fbx", "--fit", "plain", "-o", name});
    const Asset baked = load(name);
    EXPECT_THAT(steps_of(baked.provenance), ::testing::Contains("retarget Dance.fbx"));
    EXPECT_THAT(steps_of(baked.clips.at(1).info.provenance),
                ElementsAre("import March.fbx", "retarget March.fbx", "export r.glb"));
  }
}

TEST_F(ExportOfDownloads, AJoinedClipSaysWhichPartHasWhichLicence) {
  sinew({"convert", "site/March.fbx", "--licence", "CC-BY-NC-SA-4.0", "-o", "march.tpanim"});
  sinew({"clip", "join", "builtin:walk", "march.tpanim", "site/Stroll.fbx", "-o", "all.tpanim"});
  const Outcome unknown = run({"builtin:brute", "--with", "all.tpanim", "--fit", "plain", "-o", "a/b.glb"});
  const auto names_the_part = AllOf(HasSubstr(" + March.fbx (CC-BY-NC-SA-4.0)"), HasSubstr("on the same terms"));
  EXPECT_THAT(unknown.err, names_the_part);
  EXPECT_THAT(read_file(folder / "a/CREDITS.txt"), names_the_part);
  EXPECT_THAT(unknown.out, HasSubstr("No licence is stated for Stroll.fbx;"));

  const Outcome known = run({"all.tpanim", "--licence", "MIT", "-o", "c/d.glb"});
  EXPECT_THAT(known.out + known.err, ::testing::Not(::testing::ContainsRegex("NOASSERTION|No licence|does not take")));
  EXPECT_THAT(read_file(folder / "c/CREDITS.txt"), HasSubstr("Stroll.fbx (MIT)"));
}

TEST_F(ExportOfDownloads, InspectTellsAnUnlicensedClipFromItsLicensedModel) {
  run({"builtin:brute", "--with", "Dance.fbx", "--fit", "plain", "-o", "b.glb"});
  EXPECT_THAT(sinew({"inspect", "b.glb"}).out, ::testing::ContainsRegex("    Dance .* no licence stated"));
}

TEST_F(ExportOfDownloads, MistakenPathsAndUnitsAreExplained) {
  EXPECT_THAT(sinew({"clip", "pack", "builtin:walk", "-o", "new/"}).err, HasSubstr("names a folder"));
  EXPECT_THAT(sinew({"convert", "hero.glb", "-o", "new/"}).err, HasSubstr("names a folder"));
  EXPECT_THAT(files_in(""), ElementsAre("Dance.fbx", "hero.glb", "site"));
  run({"hero.glb", "-o", "hero.usdz"});
  EXPECT_THAT(sinew({"inspect", "hero.usdz"}).err, HasSubstr("writes USD but does not read it"));

  EXPECT_THAT(sinew({"clip", "extract", "site/March.fbx", "-o", "usual.tpanim"}).err, IsEmpty());
  Asset giant = skeleton_of(hero);
  giant.clips = hero.clips;
  giant.nodes.back().rest.scale = {1, 1, 1};
  save(giant, "giant.glb");
  EXPECT_THAT(sinew({"clip", "extract", "giant.glb", "-o", "giant.tpanim"}).err, HasSubstr("suggests a wrong unit"));
}

TEST_F(Export, AVrmStaysAVrmWithItsTerms) {
  SINEW_NEEDS_SHARED();
  const std::string witch = "characters/100avatars/witch.vrm";
  run({shared_path("corpus/" + witch), "--with", "hero.glb", "--fit", "plain", "-o", "out/"});
  const Asset asset = load("out/witch.vrm");
  EXPECT_EQ(asset.format, load_corpus(witch).format);
  EXPECT_EQ(asset.licence, load_corpus(witch).licence);
  EXPECT_EQ(asset.clips.size(), 1U);
}

}  // namespace
}  // namespace sinew::test
