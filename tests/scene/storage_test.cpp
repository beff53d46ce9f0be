#include "formats/zip/zip.h"
#include "stagehand.h"
#include "support/places.h"
#include "support/program.h"

namespace sinew::test {
namespace {

Result<Scene> open_on(const std::shared_ptr<MemoryDisk>& disk) {
  return Scene::open(host_on(disk), "opener", disk, "s.tpscene");
}

Result<Scene> scene_from(const Bytes& bytes) {
  return Scene::from_bytes(host_on(make_stocked_disk()), "reader", SharedBytes(bytes), "s.tpscene");
}

Bytes archive_with(const std::string& document, std::vector<ZipEntry> more = {}) {
  more.push_back({"scene.json", SharedBytes(to_bytes(test::quoted(document)))});
  return must(write_zip(more, "s.tpscene"));
}

TEST(SceneFile, TheSampleOfVersion1Opens) {
  Scene scene = must(scene_from(to_bytes(read_file(source_path("tests/scene/version-1.tpscene")))));
  give(scene, "{'input': 'start'}");
  give(scene, "{'input': 'move', 'z': 1}");
  scene.advance(2.25);
  EXPECT_EQ(state_of(scene, "hero")["state"], "Move");
  EXPECT_NEAR(position_of(scene, "hero").z, 2.25 * 1.4, 0.1);
  EXPECT_LT(distance(place_of_node(scene, "mill", "tip"), {3, 2, -1}), 0.002f);
  EXPECT_LT(distance(position_of(scene, "lamp"), {3, 2, -1}), 0.002f);
  give(scene, "{'input': 'key', 'key': 'KeyE'}");
  scene.advance(0.1);
  EXPECT_EQ(state_of(scene, "hero")["state"], "hello");
}

TEST(SceneFile, BundlesOnlyTheFilesInUseWhileTheJournalKeepsTheRest) {
  const auto disk = make_stocked_disk();
  std::string document;
  {
    Scene scene = must(open_on(disk));
    run(scene, "[{'command': 'add_object', 'model': 'mill.glb'}, {'command': 'import', 'file': 'builtin:run'}]");
    must(scene.save());
    document = scene.document();
    EXPECT_THAT(error_of(open_on(disk)).cause, testing::HasSubstr("another program"));
  }
  const std::vector<ZipEntry> entries = must(read_zip(SharedBytes(disk->files["s.tpscene"]), "s.tpscene"));
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_TRUE(std::ranges::equal(entries[1].bytes.view(), disk->files["mill.glb"]));
  Scene again = must(open_on(disk));
  EXPECT_EQ(again.document(), document);
  run(again, "{'command': 'undo'}");
  EXPECT_TRUE(document_of(again)["files"].empty());
}

TEST(SceneFile, UnknownFieldsAndEntriesSurvive) {
  Scene scene =
      must(scene_from(archive_with("{'format': 'tpscene', 'version': 1, 'sky': [1], 'objects': {'o': {'name': 'O', "
                                   "'glow': 2}}, 'nodes': {'n': {'type': 'rain', 'drops': 3}}}",
                                   {{"thumbnail.png", SharedBytes(to_bytes("picture"))}})));
  run(scene, "{'command': 'set_object', 'object': 'O', 'position': [1, 2, 3]}");
  give(scene, "{'input': 'start'}");
  const std::vector<ZipEntry> entries = must(read_zip(SharedBytes(must(scene.to_bytes())), ""));
  const JsonValue saved = JsonValue::parse(as_text(entries.at(0).bytes.view()));
  EXPECT_EQ(saved.at("sky").at(0), 1);
  EXPECT_EQ(saved.at("objects").at("o").at("glow"), 2);
  EXPECT_EQ(saved.at("nodes").at("n").at("drops"), 3);
  EXPECT_EQ(as_text(entries.at(1).bytes.view()), "picture");
}

TEST(SceneFile, ALaterVersionIsRefusedByName) {
  const Error error = error_of(scene_from(archive_with("{'format': 'tpscene', 'version': 2, 'objects': []}")));
  EXPECT_EQ(error.code, ErrorCode::kUnsupported);
  EXPECT_THAT(to_string(error), testing::HasSubstr("s.tpscene: it is a scene of version 2"));
}

TEST(SceneFile, DamageIsRefusedOrHarmless) {
  const Bytes whole =
      archive_with("{'format': 'tpscene', 'version': 1, 'objects': {'o': {'name': 'oooooooooooooooooooo'}}}");
  const std::string document = must(scene_from(whole)).document();
  for (size_t at = 0; at < whole.size(); ++at) {
    EXPECT_FALSE(scene_from(Bytes(whole.begin(), whole.begin() + static_cast<ptrdiff_t>(at))));
    Bytes changed = whole;
    changed[at] ^= 0x55U;
    if (const Result<Scene> scene = scene_from(changed)) {
      EXPECT_EQ(scene->document(), document);
    }
  }
}

TEST(SceneFile, AZipIsHeldToItsLimitAndItsFolder) {
  const SharedBytes bomb(must(write_zip(std::vector<ZipEntry>{{"ab/cd", SharedBytes(Bytes(1'000'000))}}, "")));
  EXPECT_EQ(must(read_zip(bomb, "")).at(0).bytes.size(), 1'000'000U);
  EXPECT_EQ(error_of(read_zip(bomb, "", {.inflated_bytes = 999'999})).code, ErrorCode::kLimitExceeded);
  std::string climbing(as_text(bomb.view()));
  climbing.replace(climbing.rfind("ab/cd"), 2, "..");
  EXPECT_THAT(error_of(read_zip(SharedBytes(to_bytes(climbing)), "")).cause, testing::HasSubstr("leads out"));
}

// Gives the document after the last edit that was reported as made.
std::string edit_until_the_disk_fails(const std::shared_ptr<MemoryDisk>& disk, int writes) {
  Scene scene = must(open_on(disk));
  disk->writes_left = writes;
  for (const std::string step :
       {"{'command': 'add_object', 'id': 'm', 'model': 'mill.glb'}", "save",
        "{'command': 'import', 'file': 'builtin:idle'}", "save", "{'command': 'remove_object', 'object': 'm'}", "save",
        "{'command': 'undo'}", "{'command': 'undo'}", "save"}) {
    const std::string before = scene.document();
    const Bytes saved = disk->files["s.tpscene"];
    if (step == "save" ? scene.save().has_value() : scene.apply(test::quoted(step)).has_value()) continue;
    EXPECT_EQ(scene.document(), before);
    EXPECT_TRUE(disk->files["s.tpscene"] == saved);
    break;
  }
  return scene.document();
}

TEST(SceneFile, AFailureAtAnyWriteKeepsTheOldFileAndEveryEditThatWasMade) {
  int writes = 0;
  for (bool was_cut = true; was_cut; ++writes) {
    const auto disk = make_stocked_disk();
    disk->tears = true;
    const std::string document = edit_until_the_disk_fails(disk, writes);
    was_cut = std::exchange(disk->writes_left, -1) == 0;
    EXPECT_TRUE(scene_from(disk->files["s.tpscene"]));
    EXPECT_EQ(must(open_on(disk)).document(), document) << "after " << writes << " writes";
  }
  EXPECT_GT(writes, 15);
}

TEST(SceneFile, AJournalOfAnotherVersionOfTheFileIsSetAside) {
  const auto disk = make_stocked_disk();
  {
    Scene scene = must(open_on(disk));
    run(scene, "{'command': 'add_object'}");
  }
  disk->files["s.tpscene"] = archive_with("{'format': 'tpscene', 'version': 1, 'settings': {'name': 'Other'}}");
  Scene scene = must(open_on(disk));
  EXPECT_TRUE(document_of(scene)["objects"].empty());
  EXPECT_THAT(scene.take_news(), testing::HasSubstr("another version"));
  EXPECT_TRUE(disk->files.contains("s.tpscene.journal/set-aside"));
}

}  // namespace
}  // namespace sinew::test
