#include "sinew/body/bone.h"

#include <gmock/gmock.h>

namespace sinew {
namespace {

TEST(Bones, TheRequiredOnesAreThoseOfTheVrmSpecification) {
  std::vector<std::string_view> required;
  for (const Bone bone : kAllBones) {
    if (is_required(bone)) required.push_back(name_of(bone));
  }
  EXPECT_THAT(required, ::testing::UnorderedElementsAre("hips", "spine", "head", "leftUpperLeg", "leftLowerLeg",
                                                        "leftFoot", "rightUpperLeg", "rightLowerLeg", "rightFoot",
                                                        "leftUpperArm", "leftLowerArm", "leftHand", "rightUpperArm",
                                                        "rightLowerArm", "rightHand"));
}

TEST(Bones, AFingertipLeadsToTheHipsAsInTheVrmSpecification) {
  std::vector<std::string_view> chain;
  for (std::optional bone = bone_named("rightThumbDistal"); bone; bone = parent_of(*bone))
    chain.push_back(name_of(*bone));
  EXPECT_THAT(chain, ::testing::ElementsAre("rightThumbDistal", "rightThumbProximal", "rightThumbMetacarpal",
                                            "rightHand", "rightLowerArm", "rightUpperArm", "rightShoulder",
                                            "upperChest", "chest", "spine", "hips"));
}

TEST(Bones, AMirrorHasTheSameNameOnTheOtherSide) {
  for (const Bone bone : kAllBones) {
    std::string name(name_of(bone));
    if (name.starts_with("left")) {
      name.replace(0, 4, "right");
    } else if (name.starts_with("right")) {
      name.replace(0, 5, "left");
    }
    EXPECT_EQ(name_of(mirror_of(bone)), name);
  }
}

TEST(Bones, AMissingParentIsPassedOver) {
  BoneSet present;
  present[Bone::kHips] = present[Bone::kSpine] = true;
  EXPECT_EQ(parent_among(Bone::kLeftUpperArm, present), Bone::kSpine);
  EXPECT_EQ(parent_among(Bone::kHips, present), std::nullopt);
}

}  // namespace
}  // namespace sinew
