#include "humanoid/mapping/families.h"

namespace sinew::test {
namespace {

constexpr std::string_view kNumberedRuns = R"(
Bone=hips
  Hip.{L|R}@hips > Leg.{L|R}=upperLeg > Leg.{L|R}.001=lowerLeg > Leg.{L|R}.002=foot
  Bone.001=spine > Bone.002=chest@upperChest
    Bone.003=neck > Head=head
    Arm.{L|R}=shoulder > Arm.{L|R}.001=upperArm > Arm.{L|R}.002=lowerArm > Arm.{L|R}.003=hand
)";

constexpr std::string_view kNumberedJoints = R"(
Skeleton_torso_joint_1=hips
  leg_joint_{L|R}_1=upperLeg > leg_joint_{L|R}_2=lowerLeg > leg_joint_{L|R}_3=foot > leg_joint_{L|R}_5=toes
  Skeleton_torso_joint_2=spine > torso_joint_3=chest@upperChest
    Skeleton_neck_joint_1=neck > Skeleton_neck_joint_2=head
    Skeleton_arm_joint_{L|R}=upperArm > Skeleton_arm_joint_{L|R}__2_=lowerArm > Skeleton_arm_joint_{L|R}__3_=hand
)";

constexpr std::string_view kBakedControls = R"(
root!floor > hips=hips
  thigh_ik.{L|R}=upperLeg > shin_ik.{L|R}=lowerLeg > foot.{L|R}=foot > toe.{L|R}=toes
  spine=spine > chest=chest@upperChest
    neck=neck > head=head
    upper_arm_fk.{L|R}=upperArm > forearm_fk.{L|R}=lowerArm > hand_fk.{L|R}=hand
)";

constexpr std::string_view kSplitAtTheRoot = R"(
Root!floor
  Hips=hips
    UpperLeg.{L|R}=upperLeg > LowerLeg.{L|R}=lowerLeg > Foot.{L|R}=foot
  Spine=spine > Chest=chest@upperChest
    Neck=neck > Head=head
    UpperArm.{L|R}=upperArm > LowerArm.{L|R}=lowerArm > Hand.{L|R}=hand
)";

constexpr std::string_view kHandsOnTargets = R"(
Root!floor
  HandIK.{L|R}!hand > Hand.{L|R}=hand
    Thumb1.{L|R}=t1 > Thumb2.{L|R}=t2
  FootIK.{L|R}=foot > Toe.{L|R}=toes
  Hips=hips
    UpperLeg.{L|R}=upperLeg > LowerLeg.{L|R}=lowerLeg
    Spine=spine > Chest=chest@upperChest
      Neck=neck > Head=head
      UpperArm.{L|R}=upperArm > LowerArm.{L|R}=lowerArm
)";

constexpr std::string_view kFootInHalves = R"(
Hips=hips
  UpLeg.{L|R}=upperLeg > Leg.{L|R}=lowerLeg > FootBack.{L|R}=foot > FootFront.{L|R}=toes
  Back=spine > UpperBack=chest@upperChest
    Neck=neck > Head=head
    UpperArm.{L|R}=upperArm > LowerArm.{L|R}=lowerArm > Hand.{L|R}=hand
)";

constexpr std::string_view kEverydayWords = R"(
Hips=hips
  Thigh.{L|R}=upperLeg > Calf.{L|R}=lowerLeg > Heel.{L|R}=foot > Toes.{L|R}=toes
  Belly=spine > Breast=chest@upperChest
    Neck=neck > Face=head
    Shoulder.{L|R}=upperArm > Arm.{L|R}=lowerArm > Palm.{L|R}=hand
)";

constexpr std::string_view kMittens = R"(
Hips=hips
  Thigh.{L|R}=upperLeg > Calf.{L|R}=lowerLeg > Foot.{L|R}=foot
  Spine=spine
    Head=head
    Arm.{L|R}=upperArm > ForeArm.{L|R}=lowerArm > Hand.{L|R}=hand
      Fingers.{L|R}=f1 > Fingers.{L|R}.001=f2
      Thumb.{L|R}=t1
)";

constexpr std::string_view kTrackedBody = R"(
Root!floor > Hips=hips
  {Left|Right}UpperLeg=upperLeg > {Left|Right}LowerLeg=lowerLeg > {Left|Right}FootAnkleTwist@foot+0,0.02,0 > {Left|Right}FootAnkle=foot
    {Left|Right}FootSubtalar@foot+0,-0.03,0 > {Left|Right}FootTransverse@foot/toes > {Left|Right}FootBall=toes
  SpineLower=spine > SpineMiddle@spine/chest > SpineUpper=chest > Chest=upperChest
    Neck=neck > Head=head
    {Left|Right}Shoulder=shoulder > {Left|Right}Scapula@upperArm > {Left|Right}ArmUpper=upperArm > {Left|Right}ArmLower=lowerArm
      {Left|Right}HandWristTwist@hand
      {Left|Right}HandWrist=hand
        {Left|Right}HandPalm@palm
        {Left|Right}HandThumbMetacarpal=t1 > {Left|Right}HandThumbProximal=t2 > {Left|Right}HandThumbDistal=t3 > {Left|Right}HandThumbTip!t4
        {Left|Right}Hand[Index|Middle|Ring|Little]Metacarpal@f0 > {Left|Right}Hand[Index|Middle|Ring|Little]Proximal=f1
          {Left|Right}Hand[Index|Middle|Ring|Little]Intermediate=f2 > {Left|Right}Hand[Index|Middle|Ring|Little]Distal=f3
)";

constexpr std::string_view kEngineHelpers = R"(
SKEL_ROOT=hips
  SKEL_Pelvis@hips
    SKEL_{L|R}_Thigh=upperLeg > SKEL_{L|R}_Calf=lowerLeg > SKEL_{L|R}_Foot=foot
      SKEL_{L|R}_Toe0=toes
      IK_{L|R}_Foot!foot
      PH_{L|R}_Foot!heel
    RB_{L|R}_ThighRoll@upperLeg
  SKEL_Spine_Root=spine@hips > SKEL_Spine0@spine > SKEL_Spine1=chest > SKEL_Spine3=upperChest
    SKEL_Neck_1=neck > SKEL_Head=head > FACIAL_facialRoot!head
    SKEL_{L|R}_Clavicle=shoulder > SKEL_{L|R}_UpperArm=upperArm
      MH_{L|R}_Elbow@lowerArm
      SKEL_{L|R}_Forearm=lowerArm > SKEL_{L|R}_Hand=hand
        PH_{L|R}_Hand!palm
        SKEL_{L|R}_Finger00=t1 > SKEL_{L|R}_Finger01=t2 > SKEL_{L|R}_Finger02=t3
        SKEL_{L|R}_Finger[1|2|3|4]0=f1 > SKEL_{L|R}_Finger[1|2|3|4]1=f2 > SKEL_{L|R}_Finger[1|2|3|4]2=f3
)";

}  // namespace

const std::vector<RigFamily>& home_made_rigs() {
  static const std::vector<RigFamily> rigs{
      {"NumberedRuns", "", kNumberedRuns},     {"NumberedJoints", "", kNumberedJoints},
      {"BakedControls", "", kBakedControls},   {"SplitAtTheRoot", "", kSplitAtTheRoot},
      {"HandsOnTargets", "", kHandsOnTargets}, {"FootInHalves", "", kFootInHalves},
      {"EverydayWords", "", kEverydayWords},   {"Mittens", "", kMittens},
      {"TrackedBody", "", kTrackedBody},       {"EngineHelpers", "", kEngineHelpers}};
  return rigs;
}

}  // namespace sinew::test
