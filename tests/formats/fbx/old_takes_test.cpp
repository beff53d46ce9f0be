#include <gmock/gmock.h>

#include "formats/fbx/tiny_fbx.h"
#include "support/played.h"

namespace sinew::test {
namespace {

class FbxOldTakes : public ::testing::TestWithParam<FbxForm> {
 protected:
  using Items = std::vector<FbxValue>;

  // A take with no stated span, of a plate that has the shape "Dent".
  static Result<Asset> read_channels(const FbxRecords& channels) {
    const FbxRecord plate{"Model",
                          {"Model::plate", "Mesh"},
                          {{"Vertices", {Reals{0, 0, 0, 1, 0, 0, 0, 1, 0}}},
                           {"PolygonVertexIndex", {Integers{0, 1, -3}}},
                           {"Shape", {"Dent"}, {{"Indexes", {Integers{2}}}, {"Vertices", {Reals{0, 0, 1}}}}}}};
    const FbxRecords records{{"Objects", {}, {plate}},
                             {"Connections", {}, {{"Connect", {"OO", "Model::plate", "Model::Scene"}}}},
                             {"Takes", {}, {{"Take", {"Slide"}, {{"Model", {"Model::plate"}, channels}}}}}};
    return read_asset(SharedBytes(encode_fbx(records, 6100, GetParam())), {.path = "old.fbx"});
  }

  static Result<Asset> read_slide(const Items& keys, int key_version = 4005) {
    const FbxRecord x{"Channel", {"X"}, {{"KeyVer", {key_version}}, {"Key", keys}}};
    const FbxRecord travel{"Channel", {"T"}, {x, {"LayerType", {1}}}};
    return read_channels({{"Version", {1.1}}, {"Channel", {"Transform"}, {travel}}});
  }

  // From 0 to 1 m in a second, with two keys of this style.
  static float x_at(float time_s, const Items& style, int key_version = 4005) {
    Items keys{0, 0.0};
    keys.insert(keys.end(), style.begin(), style.end());
    keys.insert(keys.end(), {kFbxSecond, 100.0});
    keys.insert(keys.end(), style.begin(), style.end());
    return played_place(must(read_slide(keys, key_version)), "plate", time_s).x;
  }
};
INSTANTIATE_TEST_SUITE_P(, FbxOldTakes, ::testing::Values(FbxForm::kText, FbxForm::kBinary), name_of_form);

TEST_P(FbxOldTakes, AConstantKeyMayTakeTheNextValue) {
  EXPECT_FLOAT_EQ(x_at(0.5f, {'C', 'n'}), 1);
  EXPECT_FLOAT_EQ(x_at(0.5f, {"C", "n"}), 1);
}

TEST_P(FbxOldTakes, WeightGroupsMoveTheMiddleOfTheCurve) {
  // With level tangents and weights a and b, half the value is reached at (4 + 3a - 3b) / 8.
  EXPECT_NEAR(x_at(0.8f, {'U', 's', 0.0, 0.0, 'a', 0.9, 0.1}), 0.5f, 1e-4f);
  EXPECT_NEAR(x_at(0.6f, {'U', 'b', 0.0, 0.0, 'r', 0.6}), 0.5f, 1e-4f);
  EXPECT_NEAR(x_at(0.4f, {'U', 's', 0.0, 0.0, 'l', 0.6}), 0.5f, 1e-4f);
  EXPECT_NEAR(x_at(0.5f, {'U', 's', 0.0, 0.0, 'c'}), 0.5f, 1e-4f);
}

TEST_P(FbxOldTakes, EachAutomaticTangentHasItsOwnCountOfNumbers) {
  for (const Items& style :
       {Items{'U', 'p', 0.0, 0.0, 'n', 'n'}, Items{'U', 'q', 0.0, 0.0, 'n', 'n'}, Items{'U', 'd', 0.0, 'n'}}) {
    EXPECT_NEAR(x_at(0.5f, style), 0.5f, 1e-5f);  // By symmetry.
  }
}

TEST_P(FbxOldTakes, FullTensionEasesInAndOut) {
  EXPECT_NEAR(x_at(0.2f, {'U', 't', 1.0, 0.0, 0.0}), 3 * 0.04f - 2 * 0.008f, 1e-5f);
}

// As ufbx 0.23 reads them.
TEST_P(FbxOldTakes, EarlierKeyVersionsHaveFewerLetters) {
  EXPECT_FLOAT_EQ(x_at(0.5f, {'C'}, 4003), 0);
  EXPECT_NEAR(x_at(0.5f, {'U', 's', 0.0, 300.0}, 4003), 0.125f, 1e-5f);  // t³.
  EXPECT_NEAR(x_at(0.5f, {'U', 'a'}, 4004), 0.5f, 1e-5f);
  EXPECT_NEAR(x_at(0.5f, {'U', 'p', 0.0, 0.0, 'n'}, 4004), 0.5f, 1e-5f);
}

TEST_P(FbxOldTakes, AnUnknownLetterOrAMissingNumberIsRefused) {
  for (const Items& keys : {Items{0, 0.0, 'X', kFbxSecond, 1.0, 'L'}, Items{0, 0.0, 'U', 'z'},
                            Items{0, 0.0, 'U', 'a', 'z'}, Items{0, 0.0, 'U', 's', 0.0}, Items{0}}) {
    EXPECT_THAT(error_of(read_slide(keys)).cause, ::testing::HasSubstr("list of keys is damaged"));
  }
}

TEST_P(FbxOldTakes, AChannelDrivesTheShapeOfItsNameForAsLongAsItHasKeys) {
  const Asset asset = must(read_channels({{"Channel", {"Dent"}, {{"Key", {0, 0.0, 'L', 2 * kFbxSecond, 40.0, 'L'}}}}}));
  EXPECT_FLOAT_EQ(asset.clips.at(0).duration_s, 2);
  const Track& track = asset.clips[0].tracks.at(0);
  EXPECT_EQ(track.path, TrackPath::kMorphWeights);
  EXPECT_FLOAT_EQ(track.values.back(), 0.4f);
}

TEST_P(FbxOldTakes, OneWithoutKeysIsNoClip) { EXPECT_TRUE(must(read_slide({})).clips.empty()); }

}  // namespace
}  // namespace sinew::test
