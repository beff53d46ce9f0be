#include "stagehand.h"

namespace sinew::test {
namespace {

// The mill reaches from 0 to 1 m along its x, and from 0 to 2.2 m along its y.
class SceneDuplicates : public testing::Test {
 protected:
  void add_mill(const std::string& members) {
    run(scene, "{'command': 'add_object', 'model': 'mill.glb', " + members + "}");
  }
  JsonValue copy_of(const std::string& id, const std::string& members = "") {
    const JsonValue told = run(scene, "{'command': 'duplicate_object', 'object': '" + id + "'" + members + "}");
    return document_of(scene)["objects"][told["object"].get<std::string>()];
  }
  float x_of_copy(const std::string& id, const std::string& members = "") {
    return copy_of(id, members)["position"][0];
  }
  static auto is_between(float least, float most) { return testing::AllOf(testing::Gt(least), testing::Lt(most)); }

  Scene scene = make_scene();
};

TEST_F(SceneDuplicates, StandBesideTheirOriginalAtAnySize) {
  for (const float scale : {0.05f, 1.0f, 40.0f}) {
    add_mill("'id': 'm', 'position': [0, 2, 3], 'scale': " + std::to_string(scale));
    const JsonValue position = copy_of("m")["position"];
    EXPECT_THAT(position[0].get<float>(), is_between(scale, 1.5f * scale));
    EXPECT_EQ(position[1], 2);
    EXPECT_EQ(position[2], 3);
    for (int step = 0; step < 2; ++step) run(scene, "{'command': 'undo'}");
  }
}

TEST_F(SceneDuplicates, CountTheTurnOfEach) {
  add_mill("'id': 'm', 'rotation': [0, 0, -90]");  // It lies from 0 to 2.2 m along x.
  EXPECT_THAT(x_of_copy("m"), is_between(2.2f, 2.7f));
  run(scene, "{'command': 'undo'}");
  EXPECT_THAT(x_of_copy("m", ", 'rotation': [0, 0, 90]"), is_between(4.4f, 4.9f));
}

TEST_F(SceneDuplicates, PassOnlyWhatIsInTheirWay) {
  add_mill("'id': 'm'");
  add_mill("'position': [1.5, 0, 0], 'scale': 3");
  add_mill("'position': [5, 0, 4]");
  add_mill("'position': [5, 9, 0]");
  add_mill("'position': [20, 0, 0]");
  add_mill("'position': [-50, 0, -50], 'rotation': [90, 0, 0], 'scale': 100");  // A floor under them all.
  const float first_m = x_of_copy("m");
  EXPECT_THAT(first_m, is_between(4.5f, 5));
  EXPECT_THAT(x_of_copy("m"), is_between(first_m + 1, first_m + 1.5f));
  EXPECT_EQ(x_of_copy("m", ", 'position': [0.5, 0, 0]"), 0.5f);
}

TEST_F(SceneDuplicates, KeepTheirHandsApartAndStayOnTheirSocket) {
  run(scene, "{'command': 'add_object', 'id': 'a', 'model': 'builtin:mannequin'}");
  copy_of("a", ", 'id': 'b'");
  EXPECT_THAT(place_of_node(scene, "b", "rightMiddleDistal").x - place_of_node(scene, "a", "leftMiddleDistal").x,
              is_between(0, 0.5f));

  add_mill("'id': 'm'");
  run(scene, "{'command': 'attach', 'object': 'm', 'to': 'a', 'socket': 'leftHand'}");
  const JsonValue held = copy_of("m");
  EXPECT_EQ(held["socket"]["object"], "a");
  EXPECT_THAT(held["position"][0].get<float>(), is_between(1, 1.5f));

  run(scene, "{'command': 'add_object', 'id': 'empty', 'position': [0, 0, 9]}");
  EXPECT_THAT(x_of_copy("empty"), is_between(0, 1));
}

}  // namespace
}  // namespace sinew::test
