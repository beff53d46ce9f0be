#include <bit>

#include "scene/desk/desk.h"
#include "sinew/formats/formats.h"
#include "stagehand.h"

namespace sinew::test {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

class CastQuestions : public ::testing::Test {
 protected:
  void SetUp() override {
    apply("{'command': 'add_object', 'id': 'actor', 'model': 'actor.glb'}");
    apply("{'command': 'add_object', 'id': 'mill', 'model': 'mill.glb'}");
  }

  void apply(const std::string& command) { must(desk_.apply(JsonValue::parse(quoted(command)))); }
  Result<JsonValue> try_to_ask(const std::string& question) { return desk_.ask(JsonValue::parse(quoted(question))); }
  JsonValue ask(const std::string& question) { return must(try_to_ask(question)); }

  std::vector<double> angles_after(const std::string& rotation) {
    apply("{'command': 'set_object', 'object': 'mill', 'rotation': " + rotation + "}");
    return ask("{'question': 'object_angles', 'object': 'mill'}").get<std::vector<double>>();
  }

 private:
  scenes::Desk desk_{host_on(make_stocked_disk()), "cast"};
};

TEST_F(CastQuestions, AnglesReadAsTheyWereTyped) {
  constexpr double kToleranceDeg = 0.02;  // They are rounded to hundredths.
  for (const std::vector<double>& typed :
       {std::vector<double>{10, 20, 30}, {0, 135, 0}, {-20, -150, 5}, {0, 90, 0}, {25, -90, 0}, {170, 0, 0}}) {
    EXPECT_THAT(angles_after(JsonValue(typed).dump()), Pointwise(DoubleNear(kToleranceDeg), typed));
  }
}

TEST_F(CastQuestions, AClipAloneHasNoMeshAndComesWithCreditsInAZip) {
  const std::string question =
      "{'question': 'download', 'objects': ['actor'], 'clips': ['Wave'], 'clip_alone': true, 'format': 'glb', 'zip': ";
  const JsonValue file = ask(question + "true}")["file"];
  EXPECT_EQ(file["path"], "actor - Wave.zip");
  const std::vector<ZipEntry> entries = must(read_zip(SharedBytes(Bytes(file["bytes"].get_binary())), "made.zip"));
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[1].path, "CREDITS.txt");
  const Asset clip = must(read_asset(entries[0].bytes, {}));
  EXPECT_TRUE(clip.meshes.empty());
  EXPECT_THAT(clip.clips, ElementsAre(::testing::Field(&Clip::name, "Wave")));
  EXPECT_EQ(ask(question + "false}")["file"]["path"], "actor - Wave.glb");
}

TEST_F(CastQuestions, AGraphGoesBesideAFormatThatCannotHoldIt) {
  apply("{'command': 'locomotion', 'object': 'actor'}");
  const JsonValue file = ask("{'question': 'download', 'objects': ['actor'], 'format': 'fbx'}")["file"];
  EXPECT_EQ(file["path"], "actor.zip");
  std::set<std::string> names;
  for (const ZipEntry& entry : must(read_zip(SharedBytes(Bytes(file["bytes"].get_binary())), "made.zip")))
    names.insert(entry.path);
  EXPECT_THAT(names, ElementsAre("CREDITS.txt", "actor.fbx", "actor.graph.json"));
}

TEST_F(CastQuestions, ALicenceThatIsGivenForAFileWithNoneIsWarnedOf) {
  const JsonValue bare = ask("{'question': 'credits', 'objects': ['mill']}");
  EXPECT_TRUE(bare["warnings"].empty());
  EXPECT_EQ(bare["unstated"].size(), 1U);
  const JsonValue given = ask("{'question': 'credits', 'objects': ['mill'], 'licence': 'CC-BY-NC-4.0'}");
  EXPECT_TRUE(given["unstated"].empty());
  EXPECT_THAT(given["warnings"].dump(), HasSubstr("no commercial use"));
}

TEST_F(CastQuestions, AMachineIsRefusedAsAVrmAnimation) {
  apply(
      "{'command': 'animate_parts', 'object': 'mill', 'clip': 'Spin', 'tracks': [{'part': 'rotor', 'keys': "
      "[{'t': 0, 'rot': [0, 0, 0]}, {'t': 1, 'rot': [0, 90, 0]}]}]}");
  const Result<JsonValue> made =
      try_to_ask("{'question': 'download', 'objects': ['mill'], 'clip_alone': true, 'format': 'vrma'}");
  ASSERT_FALSE(made);
  EXPECT_EQ(made.error().file, "mill.glb");
  EXPECT_THAT(made.error().cause, HasSubstr("humanoid"));
}

TEST_F(CastQuestions, ARemedyNamesACommandOfTheScene) {
  apply("{'command': 'set_map', 'object': 'actor', 'bones': {'leftToes': ''}}");
  const std::string findings = ask("{'question': 'check', 'object': 'actor'}")["findings"].dump();
  EXPECT_THAT(findings, HasSubstr("map it with set_map"));
  EXPECT_THAT(findings, ::testing::Not(HasSubstr("`sinew")));
}

TEST(CheckOfAnObject, TellsOfATextureThatItsImportLacked) {
  // One triangle, whose corners are in a file beside it, so that the library holds a GLB in its place.
  const std::string gltf = test::quoted(
      "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'sail', 'mesh': 0}], 'meshes': "
      "[{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}], 'materials': [{'pbrMetallicRoughness': "
      "{'baseColorTexture': {'index': 0}}}], 'textures': [{'source': 0}], 'images': [{'uri': 'canvas.png'}], "
      "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3', 'min': [0, 0, 0], 'max': [1, "
      "1, 0]}], 'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'sail.bin', 'byteLength': 36}]}");
  const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
  const auto disk = make_stocked_disk();
  must(disk->write("/boat/sail.gltf", as_bytes(gltf)));
  must(disk->write("/boat/sail.bin", std::bit_cast<std::array<uint8_t, sizeof corners>>(corners)));

  scenes::Desk desk(host_on(disk), "desk");
  const auto findings_of = [&](const char* id) {
    return must(desk.ask({{"question", "check"}, {"object", id}}))["findings"].dump();
  };
  must(desk.apply({{"command", "add_object"}, {"id", "sail"}, {"model", "/boat/sail.gltf"}}));
  must(desk.apply({{"command", "add_object"}, {"id", "mill"}, {"model", "mill.glb"}}));
  EXPECT_THAT(findings_of("sail"), ::testing::AllOf(HasSubstr("canvas.png"), HasSubstr("Keep that file beside")));
  EXPECT_THAT(findings_of("mill"), ::testing::Not(HasSubstr("import")));
  must(desk.apply({{"command", "simplify"}, {"object", "sail"}, {"triangles", 100}}));
  EXPECT_THAT(findings_of("sail"), HasSubstr("canvas.png"));
  must(desk.apply({{"command", "replace_model"}, {"object", "sail"}, {"model", "mill.glb"}}));
  EXPECT_THAT(findings_of("sail"), ::testing::Not(HasSubstr("canvas.png")));
}

}  // namespace
}  // namespace sinew::test
