#include "humanoid/mapping/families.h"

#include <algorithm>

namespace sinew::test {
namespace {

constexpr std::string_view kMixamo = R"(
mixamorig:Hips=hips
  mixamorig:Spine=spine > mixamorig:Spine1=chest > mixamorig:Spine2=upperChest
    mixamorig:Neck=neck > mixamorig:Head=head > mixamorig:HeadTop_End!crown
    mixamorig:{Left|Right}Shoulder=shoulder > mixamorig:{Left|Right}Arm=upperArm
      mixamorig:{Left|Right}ForeArm=lowerArm > mixamorig:{Left|Right}Hand=hand
        mixamorig:{Left|Right}HandThumb1=t1 > mixamorig:{Left|Right}HandThumb2=t2
          mixamorig:{Left|Right}HandThumb3=t3 > mixamorig:{Left|Right}HandThumb4!t4
        mixamorig:{Left|Right}Hand[Index|Middle|Ring|Pinky]1=f1
          mixamorig:{Left|Right}Hand[Index|Middle|Ring|Pinky]2=f2
            mixamorig:{Left|Right}Hand[Index|Middle|Ring|Pinky]3=f3
              mixamorig:{Left|Right}Hand[Index|Middle|Ring|Pinky]4!f4
  mixamorig:{Left|Right}UpLeg=upperLeg > mixamorig:{Left|Right}Leg=lowerLeg > mixamorig:{Left|Right}Foot=foot
    mixamorig:{Left|Right}ToeBase=toes > mixamorig:{Left|Right}Toe_End!toeTip
)";

constexpr std::string_view kKayKit = R"(
root!floor
  hips=hips
    spine=spine > chest=chest@upperChest
      head=head
      upperarm.{l|r}=upperArm > lowerarm.{l|r}=lowerArm > wrist.{l|r}=hand > hand.{l|r}@hand/palm > handslot.{l|r}!palm
    upperleg.{l|r}=upperLeg > lowerleg.{l|r}=lowerLeg > foot.{l|r}=foot > toes.{l|r}=toes
  kneeIK.{l|r}!lowerLeg+0,0,0.5
  elbowIK.{l|r}!lowerArm+0,0,-0.5
  handIK.{l|r}!hand
  control-toe-roll.{l|r}!toeTip > control-heel-roll.{l|r}!heel > control-foot-roll.{l|r}!toes > heelIK.{l|r}!foot
)";

constexpr std::string_view kMeshy = R"(
Hips=hips
  {Left|Right}UpLeg=upperLeg > {Left|Right}Leg=lowerLeg > {Left|Right}Foot=foot > {Left|Right}ToeBase=toes
  Spine02=spine > Spine01=chest > Spine=upperChest
    {Left|Right}Shoulder=shoulder > {Left|Right}Arm=upperArm > {Left|Right}ForeArm=lowerArm > {Left|Right}Hand=hand
    neck=neck > Head=head
      head_end!crown
      headfront!head+0,0,0.1
)";

constexpr std::string_view kVroid = R"(
Root!floor > J_Bip_C_Hips=hips
  J_Bip_C_Spine=spine > J_Bip_C_Chest=chest > J_Bip_C_UpperChest=upperChest
    J_Sec_{L|R}_Bust1@breast > J_Sec_{L|R}_Bust2@breast+0,0,0.04
    J_Bip_C_Neck=neck > J_Bip_C_Head=head
      J_Adj_{L|R}_FaceEye=eye
      J_Sec_Hair1_0{1|2}@0.08,1.7,-0.06 > J_Sec_Hair2_0{1|2}@0.14,1.52,-0.12 > J_Sec_Hair3_0{1|2}@0.16,1.25,-0.14
        J_Sec_Hair4_0{1|2}@0.17,1,-0.15 > J_Sec_Hair5_0{1|2}@0.17,0.8,-0.15
    J_Bip_{L|R}_Shoulder=shoulder > J_Bip_{L|R}_UpperArm=upperArm
      J_Sec_{L|R}_TopsUpperArmInside@upperArm/lowerArm+0,-0.04,0
      J_Bip_{L|R}_LowerArm=lowerArm > J_Bip_{L|R}_Hand=hand
        J_Bip_{L|R}_Thumb1=t1 > J_Bip_{L|R}_Thumb2=t2 > J_Bip_{L|R}_Thumb3=t3
        J_Bip_{L|R}_[Index|Middle|Ring|Little]1=f1 > J_Bip_{L|R}_[Index|Middle|Ring|Little]2=f2
          J_Bip_{L|R}_[Index|Middle|Ring|Little]3=f3
  J_Bip_{L|R}_UpperLeg=upperLeg
    J_Bip_{L|R}_LowerLeg=lowerLeg > J_Bip_{L|R}_Foot=foot > J_Bip_{L|R}_ToeBase=toes
    J_Sec_{L|R}_SkirtFront0@0.09,0.88,0.1 > J_Sec_{L|R}_SkirtFront1@0.11,0.72,0.15 > J_Sec_{L|R}_SkirtFront2@0.13,0.56,0.2
    J_Sec_{L|R}_SkirtSide0@0.17,0.88,0 > J_Sec_{L|R}_SkirtSide1@0.22,0.72,0 > J_Sec_{L|R}_SkirtSide2@0.27,0.56,0
)";

constexpr std::string_view kUnreal5 = R"(
root!floor
  pelvis=hips
    spine_01=spine@hips/spine > spine_02@spine+0,0.03,0 > spine_03=chest > spine_04@chest/upperChest+0,0.02,0
      spine_05=upperChest@upperChest+0,0.05,0
        neck_01=neck > neck_02@neck/head > head=head
        spine_04_latissimus_{l|r}@0.12,1.28,-0.06
        clavicle_pec_{l|r}@breast
        clavicle_{l|r}=shoulder
          upperarm_{l|r}=upperArm
            lowerarm_{l|r}=lowerArm
              hand_{l|r}=hand
                [index|middle|ring|pinky]_metacarpal_{l|r}@f0 > [index|middle|ring|pinky]_01_{l|r}=f1
                  [index|middle|ring|pinky]_02_{l|r}=f2 > [index|middle|ring|pinky]_03_{l|r}=f3
                thumb_01_{l|r}=t1 > thumb_02_{l|r}=t2 > thumb_03_{l|r}=t3
                wrist_inner_{l|r}@hand+0,-0.02,0
                wrist_outer_{l|r}@hand+0,0.02,0
                weapon_{l|r}!palm
              lowerarm_twist_01_{l|r}@lowerArm/hand+0.04,0,0
              lowerarm_twist_02_{l|r}@lowerArm/hand+-0.04,0,0
              lowerarm_correctiveRoot_{l|r}!lowerArm
                lowerarm_in_{l|r}@lowerArm+0,0,0.03
                lowerarm_out_{l|r}@lowerArm+0,0,-0.03
            upperarm_twist_01_{l|r}@upperArm/lowerArm+-0.04,0,0
            upperarm_twist_02_{l|r}@upperArm/lowerArm+0.04,0,0 > upperarm_bicep_{l|r}@upperArm/lowerArm+0.04,0,0.04
          clavicle_out_{l|r}@0.14,1.48,-0.02
          clavicle_scap_{l|r}@0.11,1.4,-0.09
    thigh_{l|r}=upperLeg
      calf_{l|r}=lowerLeg
        foot_{l|r}=foot
          ball_{l|r}=toes
          ankle_fwd_{l|r}@foot+0,0,0.04
          ankle_bck_{l|r}@foot+0,0,-0.04
        calf_twist_01_{l|r}@lowerLeg/foot
        calf_correctiveRoot_{l|r}!lowerLeg > calf_knee_{l|r}@lowerLeg+0,0,0.05
      thigh_twist_01_{l|r}@upperLeg/lowerLeg
  ik_foot_root!floor
    ik_foot_{l|r}!foot
  ik_hand_root!floor > ik_hand_gun!-0.71,1.42,-0.03
    ik_hand_{l|r}!hand
  center_of_mass!floor
)";

constexpr std::string_view kRigifyDeform = R"(
root!floor > DEF-spine=hips
  DEF-spine.001=spine > DEF-spine.002=chest > DEF-spine.003=upperChest
    DEF-spine.004=neck > DEF-spine.005@neck/head > DEF-spine.006=head
    DEF-breast.{L|R}@breast
    DEF-shoulder.{L|R}=shoulder > DEF-upper_arm.{L|R}=upperArm > DEF-upper_arm.{L|R}.001@upperArm/lowerArm
      DEF-forearm.{L|R}=lowerArm > DEF-forearm.{L|R}.001@lowerArm/hand > DEF-hand.{L|R}=hand
        DEF-palm.0[1|2|3|4].{L|R}@f0 > DEF-f_[index|middle|ring|pinky].01.{L|R}=f1
          DEF-f_[index|middle|ring|pinky].02.{L|R}=f2 > DEF-f_[index|middle|ring|pinky].03.{L|R}=f3
        DEF-thumb.01.{L|R}=t1 > DEF-thumb.02.{L|R}=t2 > DEF-thumb.03.{L|R}=t3
  DEF-pelvis.{L|R}@hips
  DEF-thigh.{L|R}=upperLeg > DEF-thigh.{L|R}.001@upperLeg/lowerLeg > DEF-shin.{L|R}=lowerLeg
    DEF-shin.{L|R}.001@lowerLeg/foot > DEF-foot.{L|R}=foot > DEF-toe.{L|R}=toes
)";

// As generated: each deforming limb hangs from the control rig, not from the deforming spine.
constexpr std::string_view kRigifyWhole = R"(
root!floor
  DEF-spine=hips > DEF-spine.001=spine > DEF-spine.002=chest > DEF-spine.003=upperChest
    DEF-spine.004=neck > DEF-spine.005@neck/head > DEF-spine.006=head
  MCH-torso.parent!spine > torso!spine
    hips!spine > spine_fk!spine > tweak_spine!hips > ORG-spine!hips
      ORG-thigh.{L|R}!upperLeg > ORG-shin.{L|R}!lowerLeg > ORG-foot.{L|R}!foot > ORG-toe.{L|R}!toes
      thigh_fk.{L|R}!upperLeg > shin_fk.{L|R}!lowerLeg > foot_fk.{L|R}!foot
      DEF-thigh.{L|R}=upperLeg > DEF-thigh.{L|R}.001@upperLeg/lowerLeg > DEF-shin.{L|R}=lowerLeg
        DEF-shin.{L|R}.001@lowerLeg/foot > DEF-foot.{L|R}=foot > DEF-toe.{L|R}=toes
    chest!chest > spine_fk.003!upperChest > ORG-spine.003!upperChest
      neck!neck > head!head
      shoulder.{L|R}!shoulder > ORG-shoulder.{L|R}!shoulder
        DEF-shoulder.{L|R}=shoulder
        upper_arm_fk.{L|R}!upperArm > forearm_fk.{L|R}!lowerArm > hand_fk.{L|R}!hand
        DEF-upper_arm.{L|R}=upperArm > DEF-upper_arm.{L|R}.001@upperArm/lowerArm > DEF-forearm.{L|R}=lowerArm
          DEF-forearm.{L|R}.001@lowerArm/hand > DEF-hand.{L|R}=hand
  foot_ik.{L|R}!foot
  hand_ik.{L|R}!hand
)";

// The thumb grows from the first palm bone.
constexpr std::string_view kRigifyMetarig = R"(
spine=hips
  spine.001=spine > spine.002=chest > spine.003=upperChest
    spine.004=neck > spine.005@neck/head > spine.006=head > face!head
      eye.{L|R}=eye
      jaw=jaw > chin@chin
      jaw.{L|R}@0.06,1.6,0 > jaw.{L|R}.001@0.05,1.56,0.03
      lid.T.{L|R}@eye+0.01,0,0.01 > lid.B.{L|R}@eye+-0.01,0,0.01
    shoulder.{L|R}=shoulder > upper_arm.{L|R}=upperArm > forearm.{L|R}=lowerArm > hand.{L|R}=hand
      palm.0[1|2|3|4].{L|R}@f0
        f_[index|middle|ring|pinky].01.{L|R}=f1 > f_[index|middle|ring|pinky].02.{L|R}=f2
          f_[index|middle|ring|pinky].03.{L|R}=f3
        [thumb.01.{L|R}|||]=t1 > thumb.02.{L|R}=t2 > thumb.03.{L|R}=t3
  pelvis.{L|R}@hips
  thigh.{L|R}=upperLeg > shin.{L|R}=lowerLeg > foot.{L|R}=foot
    toe.{L|R}=toes
    heel.02.{L|R}!heel
)";

// The fingers' names have no side.
constexpr std::string_view kSynty = R"(
Root!floor > Hips=hips
  Spine_01=spine > Spine_02=chest > Spine_03=upperChest
    Neck=neck > Head=head
      Eyes@0,1.64,0.08
      Eyebrows@0,1.67,0.09
    Clavicle_{L|R}=shoulder > Shoulder_{L|R}=upperArm > Elbow_{L|R}=lowerArm > Hand_{L|R}=hand
      Thumb_01=t1 > Thumb_02=t2 > Thumb_03=t3
      IndexFinger_01=f1 > IndexFinger_02=f2 > IndexFinger_03=f3 > IndexFinger_04!f4
  UpperLeg_{L|R}=upperLeg > LowerLeg_{L|R}=lowerLeg > Ankle_{L|R}=foot > Ball_{L|R}=toes > Toes_{L|R}@toeTip
)";

// The thighs hang from the spine, and the collarbones from the neck.
constexpr std::string_view kBiped = R"(
Bip01!hips
  Bip01 Footsteps!floor
  Bip01 Pelvis=hips > Bip01 Spine=spine
    Bip01 Spine1=chest@upperChest > Bip01 Neck=neck
      Bip01 Head=head > Bip01 HeadNub!crown
      Bip01 {L|R} Clavicle=shoulder > Bip01 {L|R} UpperArm=upperArm
        Bip01 {L|R} Forearm=lowerArm > Bip01 {L|R} Hand=hand
          Bip01 {L|R} Finger0=t1 > Bip01 {L|R} Finger01=t2 > Bip01 {L|R} Finger02=t3 > Bip01 {L|R} Finger0Nub!t4
          Bip01 {L|R} Finger[1|2|3|4]=f1 > Bip01 {L|R} Finger[1|2|3|4]1=f2 > Bip01 {L|R} Finger[1|2|3|4]2=f3
            Bip01 {L|R} Finger[1|2|3|4]Nub!f4
        Bip01 {L|R} ForeTwist@lowerArm > Bip01 {L|R} ForeTwist1@lowerArm/hand
    Bip01 {L|R} Thigh=upperLeg > Bip01 {L|R} Calf=lowerLeg > Bip01 {L|R} Foot=foot
      Bip01 {L|R} Toe0=toes > Bip01 {L|R} Toe0Nub!toeTip
  Bip01 Prop1!-0.77,1.41,0
)";

constexpr std::string_view kCat = R"(
Base HumanPelvis=hips
  Base Human{L|R}Leg1=upperLeg > Base Human{L|R}Leg2=lowerLeg > Base Human{L|R}LegAnkle=foot
    Base Human{L|R}LegDigit11=toes
  Base HumanSpine1=spine > Base HumanSpine2=chest > Base HumanRibcage=upperChest
    Base HumanNeck1=neck > Base HumanNeck2@neck/head > Base HumanHead=head
    Base Human{L|R}ArmCollarbone=shoulder > Base Human{L|R}Arm1=upperArm > Base Human{L|R}Arm2=lowerArm
      Base Human{L|R}ArmPalm=hand
        Base Human{L|R}ArmDigit11=t1 > Base Human{L|R}ArmDigit12=t2 > Base Human{L|R}ArmDigit13=t3
        Base Human{L|R}ArmDigit[2|3|4|5]1=f1 > Base Human{L|R}ArmDigit[2|3|4|5]2=f2 > Base Human{L|R}ArmDigit[2|3|4|5]3=f3
Base Human{L|R}LegPlatform!heel
)";

// The limbs leave all of their skin to their twist bones.
constexpr std::string_view kCharacterCreator = R"(
CC_Base_BoneRoot!floor > CC_Base_Hip=hips
  CC_Base_Pelvis@hips
    CC_Base_{L|R}_Thigh=upperLeg
      CC_Base_{L|R}_Calf=lowerLeg
        CC_Base_{L|R}_Foot=foot
          CC_Base_{L|R}_ToeBaseShareBone@toes
          CC_Base_{L|R}_ToeBase=toes
            CC_Base_{L|R}_BigToe1@toes+-0.03,0,0.03
            CC_Base_{L|R}_IndexToe1@toes+-0.01,0,0.03
            CC_Base_{L|R}_MidToe1@toes+0.01,0,0.03
            CC_Base_{L|R}_PinkyToe1@toes+0.03,0,0.02
        CC_Base_{L|R}_CalfTwist01@lowerLeg > CC_Base_{L|R}_CalfTwist02@lowerLeg/foot
        CC_Base_{L|R}_KneeShareBone@lowerLeg
      CC_Base_{L|R}_ThighTwist01@upperLeg > CC_Base_{L|R}_ThighTwist02@upperLeg/lowerLeg
  CC_Base_Waist=spine > CC_Base_Spine01=chest > CC_Base_Spine02=upperChest
    CC_Base_NeckTwist01=neck > CC_Base_NeckTwist02@neck/head > CC_Base_Head=head > CC_Base_FacialBone!head
      CC_Base_JawRoot=jaw > CC_Base_Tongue01@jaw/chin > CC_Base_Tongue02@chin+0,0.03,0
      CC_Base_{L|R}_Eye=eye
      CC_Base_UpperJaw@jaw+0,0.01,0.04 > CC_Base_Teeth01@jaw+0,0.01,0.06
    CC_Base_{L|R}_RibsTwist@breast > CC_Base_{L|R}_Breast@breast+0,0,0.03
    CC_Base_{L|R}_Clavicle=shoulder > CC_Base_{L|R}_Upperarm=upperArm
      CC_Base_{L|R}_Forearm=lowerArm
        CC_Base_{L|R}_Hand=hand
          CC_Base_{L|R}_Thumb1=t1 > CC_Base_{L|R}_Thumb2=t2 > CC_Base_{L|R}_Thumb3=t3
          CC_Base_{L|R}_[Index|Mid|Ring|Pinky]1=f1 > CC_Base_{L|R}_[Index|Mid|Ring|Pinky]2=f2
            CC_Base_{L|R}_[Index|Mid|Ring|Pinky]3=f3
        CC_Base_{L|R}_ForearmTwist01@lowerArm > CC_Base_{L|R}_ForearmTwist02@lowerArm/hand
        CC_Base_{L|R}_ElbowShareBone@lowerArm
      CC_Base_{L|R}_UpperarmTwist01@upperArm > CC_Base_{L|R}_UpperarmTwist02@upperArm/lowerArm
)";

constexpr std::string_view kGenesis8 = R"(
Genesis8Female!floor > hip=hips
  pelvis@hips+0,0.02,0
    {l|r}ThighBend=upperLeg > {l|r}ThighTwist@upperLeg/lowerLeg > {l|r}Shin=lowerLeg > {l|r}Foot=foot
      {l|r}Toe=toes
        {l|r}BigToe@toes+-0.03,0,0.03 > {l|r}BigToe_2@toeTip+-0.03,0,0
        {l|r}SmallToe1@toes+0,0,0.03 > {l|r}SmallToe1_2@toeTip
      {l|r}Metatarsals@foot+0,-0.01,0.01
  abdomenLower=spine@hips/spine > abdomenUpper@spine+0,0.03,0 > chestLower=chest
    {l|r}Pectoral@breast
    chestUpper=upperChest
      {l|r}Collar=shoulder > {l|r}ShldrBend=upperArm > {l|r}ShldrTwist@upperArm/lowerArm
        {l|r}ForearmBend=lowerArm > {l|r}ForearmTwist@lowerArm/hand > {l|r}Hand=hand
          {l|r}Thumb1=t1 > {l|r}Thumb2=t2 > {l|r}Thumb3=t3
          {l|r}Carpal[1|2|3|4]@f0 > {l|r}[Index|Mid|Ring|Pinky]1=f1 > {l|r}[Index|Mid|Ring|Pinky]2=f2
            {l|r}[Index|Mid|Ring|Pinky]3=f3
      neckLower=neck > neckUpper@neck/head > head=head
        {l|r}Eye=eye
        {l|r}Ear@0.07,1.63,-0.01
        lowerJaw=jaw > lowerFaceRig!jaw > BelowJaw@jaw/chin
        upperFaceRig!head+0,0.05,0
          {l|r}EyelidUpper@eye+0,0.005,0.01
          {l|r}EyelidInner@eye+-0.01,0,0.01
)";

constexpr std::string_view kGenesis9 = R"(
hip=hips
  pelvis@hips+0,0.02,0
    {l|r}_thigh=upperLeg
      {l|r}_shin=lowerLeg > {l|r}_foot=foot
        {l|r}_toes=toes > {l|r}_bigtoe1@toes+-0.03,0,0.03
        {l|r}_metatarsal@foot+0,-0.01,0.01
      {l|r}_thightwist1@upperLeg
      {l|r}_thightwist2@upperLeg/lowerLeg
  spine1=spine@hips/spine > spine2@spine+0,0.03,0 > spine3=chest > spine4=upperChest
    {l|r}_shoulder=shoulder > {l|r}_upperarm=upperArm
      {l|r}_forearm=lowerArm
        {l|r}_hand=hand
          {l|r}_thumb1=t1 > {l|r}_thumb2=t2 > {l|r}_thumb3=t3
          {l|r}_[index|mid|ring|pinky]metacarpal@f0 > {l|r}_[index|mid|ring|pinky]1=f1
            {l|r}_[index|mid|ring|pinky]2=f2 > {l|r}_[index|mid|ring|pinky]3=f3
          {l|r}_hand_anchor!palm
        {l|r}_forearmtwist1@lowerArm/hand
      {l|r}_upperarmtwist1@upperArm
    neck1=neck > neck2@neck/head > head=head
      {l|r}_eye=eye
      lowerjaw=jaw
)";

constexpr std::string_view kMikuMikuDance = R"(
全ての親!floor
  センター!0,0.7,0 > グルーブ!0,0.72,0 > 腰=hips
    上半身=spine > 上半身2=chest
      首=neck > 頭=head
        {左|右}目=eye
        両目!0,1.85,0.05
        {左|右}髪１@0.08,1.7,-0.06 > {左|右}髪２@0.2,1.5,-0.12 > {左|右}髪３@0.25,1.2,-0.14 > {左|右}髪４@0.27,0.9,-0.15
      {左|右}肩P!shoulder > {左|右}肩=shoulder > {左|右}肩C!upperArm > {左|右}腕=upperArm > {左|右}腕捩@upperArm/lowerArm
        {左|右}ひじ=lowerArm > {左|右}手捩@lowerArm/hand > {左|右}手首=hand
          {左|右}親指０=t1 > {左|右}親指１=t2 > {左|右}親指２=t3 > {左|右}親指先!t4
          {左|右}[人|中|薬|小]指１=f1 > {左|右}[人|中|薬|小]指２=f2 > {左|右}[人|中|薬|小]指３=f3
          {左|右}ダミー!palm
    下半身@spine
      {左|右}スカート１@0.17,0.9,0 > {左|右}スカート２@0.22,0.72,0 > {左|右}スカート３@0.27,0.55,0
      腰キャンセル{左|右}!upperLeg > {左|右}足=upperLeg > {左|右}ひざ=lowerLeg > {左|右}足首=foot > {左|右}つま先=toes
  {左|右}足IK親!heel > {左|右}足ＩＫ!foot > {左|右}つま先ＩＫ!toeTip
)";

// In everyday Japanese, 足 is the foot. To MikuMikuDance it is the thigh.
constexpr std::string_view kJapanese = R"(
腰=hips
  太もも.{L|R}=upperLeg > すね.{L|R}=lowerLeg > 足.{L|R}=foot > つま先.{L|R}=toes
  背骨=spine > 胸=chest@upperChest
    首=neck > 頭=head
    肩.{L|R}=shoulder > 上腕.{L|R}=upperArm > 前腕.{L|R}=lowerArm > 手.{L|R}=hand
)";

// In Chinese, 手腕 is the wrist, though 腕 alone is Japanese for the arm.
constexpr std::string_view kChinese = R"(
骨盆=hips
  {左|右}大腿=upperLeg > {左|右}小腿=lowerLeg > {左|右}脚=foot > {左|右}脚趾=toes
  腰=spine > 胸=chest@upperChest
    脖子=neck > 头=head
      {左|右}眼=eye
    {左|右}肩=shoulder > {左|右}上臂=upperArm > {左|右}前臂=lowerArm > {左|右}手腕=hand
      {左|右}拇指1=t1 > {左|右}拇指2=t2 > {左|右}拇指3=t3
      {左|右}[食|中|无名|小]指1=f1 > {左|右}[食|中|无名|小]指2=f2 > {左|右}[食|中|无名|小]指3=f3
)";

constexpr std::string_view kSmplX = R"(
pelvis=hips
  {left|right}_hip=upperLeg > {left|right}_knee=lowerLeg > {left|right}_ankle=foot > {left|right}_foot=toes
  spine1=spine > spine2=chest > spine3=upperChest
    neck=neck > head=head
      jaw=jaw
      {left|right}_eye_smplhf=eye
    {left|right}_collar=shoulder > {left|right}_shoulder=upperArm > {left|right}_elbow=lowerArm > {left|right}_wrist=hand
      {left|right}_thumb1=t1 > {left|right}_thumb2=t2 > {left|right}_thumb3=t3
      {left|right}_[index|middle|ring|pinky]1=f1 > {left|right}_[index|middle|ring|pinky]2=f2
        {left|right}_[index|middle|ring|pinky]3=f3
)";

constexpr std::string_view kSmpl = R"(
m_avg_root!floor > m_avg_Pelvis=hips
  m_avg_{L|R}_Hip=upperLeg > m_avg_{L|R}_Knee=lowerLeg > m_avg_{L|R}_Ankle=foot > m_avg_{L|R}_Foot=toes
  m_avg_Spine1=spine > m_avg_Spine2=chest > m_avg_Spine3=upperChest
    m_avg_Neck=neck > m_avg_Head=head
    m_avg_{L|R}_Collar=shoulder > m_avg_{L|R}_Shoulder=upperArm > m_avg_{L|R}_Elbow=lowerArm
      m_avg_{L|R}_Wrist=hand > m_avg_{L|R}_Hand@palm
)";

constexpr std::string_view kKinect = R"(
SpineBase=hips
  SpineMid=spine@chest > SpineShoulder=chest@0,1.42,-0.02
    Neck=neck > Head=head
    Shoulder{Left|Right}=upperArm > Elbow{Left|Right}=lowerArm > Wrist{Left|Right}=hand
      Hand{Left|Right}@palm > HandTip{Left|Right}!f4
      Thumb{Left|Right}=t1@t3
  Hip{Left|Right}=upperLeg > Knee{Left|Right}=lowerLeg > Ankle{Left|Right}=foot > Foot{Left|Right}=toes
)";

constexpr std::string_view kXsens = R"(
Pelvis=hips
  L5=spine > L3@spine/chest+0,0.02,0 > T12=chest@chest+0,0.03,0 > T8=upperChest
    Neck=neck > Head=head
    {Left|Right}Shoulder=shoulder > {Left|Right}UpperArm=upperArm > {Left|Right}ForeArm=lowerArm > {Left|Right}Hand=hand
  {Left|Right}UpperLeg=upperLeg > {Left|Right}LowerLeg=lowerLeg > {Left|Right}Foot=foot > {Left|Right}Toe=toes
)";

constexpr std::string_view kAcclaim = R"(
root=hips
  {l|r}hipjoint@hips > {l|r}femur=upperLeg > {l|r}tibia=lowerLeg > {l|r}foot=foot > {l|r}toes=toes
  lowerback=spine@hips > upperback=chest@spine/chest > thorax=upperChest
    lowerneck=neck > upperneck@neck/head > head=head
    {l|r}clavicle=shoulder > {l|r}humerus=upperArm > {l|r}radius=lowerArm > {l|r}wrist=hand
)";

constexpr std::string_view kNeuron = R"(
Hips=hips
  {Left|Right}UpLeg=upperLeg > {Left|Right}Leg=lowerLeg > {Left|Right}Foot=foot
  Spine=spine > Spine1=chest > Spine2=upperChest
    Neck=neck > Neck1@neck/head > Head=head
    {Left|Right}Shoulder=shoulder > {Left|Right}Arm=upperArm > {Left|Right}ForeArm=lowerArm > {Left|Right}Hand=hand
      {Left|Right}HandThumb1=t1 > {Left|Right}HandThumb2=t2 > {Left|Right}HandThumb3=t3
      {Left|Right}InHand[Index|Middle|Ring|Pinky]@f0 > {Left|Right}Hand[Index|Middle|Ring|Pinky]1=f1
        {Left|Right}Hand[Index|Middle|Ring|Pinky]2=f2 > {Left|Right}Hand[Index|Middle|Ring|Pinky]3=f3
)";

constexpr std::string_view kArKit = R"(
root!hips > hips_joint=hips
  {left|right}_upLeg_joint=upperLeg > {left|right}_leg_joint=lowerLeg > {left|right}_foot_joint=foot
    {left|right}_toes_joint=toes > {left|right}_toesEnd_joint!toeTip
  spine_1_joint=spine > spine_2_joint@spine/chest > spine_3_joint=chest@chest+0,0.02,0 > spine_4_joint=upperChest
    neck_1_joint=neck > neck_2_joint@neck/head > head_joint=head
      jaw_joint=jaw > chin_joint@chin
      {left|right}_eye_joint=eye
        {left|right}_eyeball_joint@eye
        {left|right}_eyeUpperLid_joint@eye
    {left|right}_shoulder_1_joint=shoulder > {left|right}_arm_joint=upperArm > {left|right}_forearm_joint=lowerArm
      {left|right}_hand_joint=hand
        {left|right}_handThumbStart_joint=t1 > {left|right}_handThumb_1_joint=t2 > {left|right}_handThumb_2_joint=t3
          {left|right}_handThumbEnd_joint!t4
        {left|right}_hand[Index|Mid|Ring|Pinky]Start_joint@f0 > {left|right}_hand[Index|Mid|Ring|Pinky]_1_joint=f1
          {left|right}_hand[Index|Mid|Ring|Pinky]_2_joint=f2 > {left|right}_hand[Index|Mid|Ring|Pinky]_3_joint=f3
            {left|right}_hand[Index|Mid|Ring|Pinky]End_joint!f4
)";

constexpr std::string_view kPrefixed = R"(
jnt_root!floor > jnt_hips=hips
  jnt_{left|right}_upleg=upperLeg > jnt_{left|right}_leg=lowerLeg > jnt_{left|right}_foot=foot > jnt_{left|right}_toe=toes
  jnt_spine_01=spine > jnt_spine_02=chest
    jnt_neck=neck > jnt_head=head
    jnt_{left|right}_shoulder=shoulder > jnt_{left|right}_arm=upperArm > jnt_{left|right}_forearm=lowerArm
      jnt_{left|right}_hand=hand > jnt_{left|right}_hand_socket!palm
)";

constexpr std::string_view kAdvancedSkeleton = R"(
DeformationSystem!floor > Root_M=hips
  Hip_{L|R}=upperLeg > HipPart1_{L|R}@upperLeg/lowerLeg > Knee_{L|R}=lowerLeg > Ankle_{L|R}=foot
    Toes_{L|R}=toes > ToesEnd_{L|R}!toeTip
  Spine1_M=spine > Spine2_M=chest > Chest_M=upperChest
    Neck_M=neck > NeckPart1_M@neck/head > Head_M=head
      HeadEnd_M!crown
      Jaw_M=jaw > JawEnd_M!chin
      Eye_{L|R}=eye > EyeEnd_{L|R}!eye+0,0,0.02
    Scapula_{L|R}=shoulder > Shoulder_{L|R}=upperArm > ShoulderPart1_{L|R}@upperArm/lowerArm
      Elbow_{L|R}=lowerArm > ElbowPart1_{L|R}@lowerArm/hand > Wrist_{L|R}=hand
        ThumbFinger1_{L|R}=t1 > ThumbFinger2_{L|R}=t2 > ThumbFinger3_{L|R}=t3 > ThumbFinger4_{L|R}!t4
        [Index|Middle|Ring|Pinky]Finger1_{L|R}=f1 > [Index|Middle|Ring|Pinky]Finger2_{L|R}=f2
          [Index|Middle|Ring|Pinky]Finger3_{L|R}=f3 > [Index|Middle|Ring|Pinky]Finger4_{L|R}!f4
)";

constexpr std::string_view kAutoRigPro = R"(
root!floor > root.x=hips
  thigh_stretch.{l|r}=upperLeg
    leg_stretch.{l|r}=lowerLeg
      foot.{l|r}=foot > toes_01.{l|r}=toes
      leg_twist.{l|r}@lowerLeg/foot
    thigh_twist.{l|r}@upperLeg
  spine_01.x=spine > spine_02.x=chest > spine_03.x=upperChest
    neck.x=neck > head.x=head
    shoulder.{l|r}=shoulder > arm_stretch.{l|r}=upperArm
      forearm_stretch.{l|r}=lowerArm
        hand.{l|r}=hand
          c_thumb1.{l|r}=t1 > c_thumb2.{l|r}=t2 > c_thumb3.{l|r}=t3
          c_[index|middle|ring|pinky]1_base.{l|r}@f0 > c_[index|middle|ring|pinky]1.{l|r}=f1
            c_[index|middle|ring|pinky]2.{l|r}=f2 > c_[index|middle|ring|pinky]3.{l|r}=f3
        forearm_twist.{l|r}@lowerArm/hand
      c_arm_twist_offset.{l|r}@upperArm
)";

// Limbs are numbered runs, and their last joints are called ends though they are hands and feet.
constexpr std::string_view kMGear = R"(
global_C0_0_jnt!floor > spine_C0_0_jnt=hips
  leg_{L|R}0_0_jnt=upperLeg > leg_{L|R}0_1_jnt@upperLeg/lowerLeg > leg_{L|R}0_2_jnt=lowerLeg
    leg_{L|R}0_3_jnt@lowerLeg/foot > leg_{L|R}0_end_jnt=foot > foot_{L|R}0_0_jnt=toes
  spine_C0_1_jnt=spine > spine_C0_2_jnt=chest > spine_C0_3_jnt=upperChest
    neck_C0_0_jnt=neck > neck_C0_1_jnt@neck/head > neck_C0_head_jnt=head
      eye_{L|R}0_eye_jnt=eye
    shoulder_{L|R}0_shoulder_jnt=shoulder > arm_{L|R}0_0_jnt=upperArm > arm_{L|R}0_1_jnt@upperArm/lowerArm
      arm_{L|R}0_2_jnt=lowerArm > arm_{L|R}0_3_jnt@lowerArm/hand > arm_{L|R}0_end_jnt=hand
        thumb_{L|R}0_0_jnt=t1 > thumb_{L|R}0_1_jnt=t2 > thumb_{L|R}0_2_jnt=t3
        meta_{L|R}0_[0|1|2|3]_jnt@f0 > finger_{L|R}[0|1|2|3]_0_jnt=f1 > finger_{L|R}[0|1|2|3]_1_jnt=f2
          finger_{L|R}[0|1|2|3]_2_jnt=f3
)";

constexpr std::string_view kMakeHuman = R"(
root=hips
  pelvis.{L|R}@hips > upperleg01.{L|R}=upperLeg > upperleg02.{L|R}@upperLeg+0,-0.08,0 > lowerleg01.{L|R}=lowerLeg
    lowerleg02.{L|R}@lowerLeg/foot > foot.{L|R}=foot
      toe1-1.{L|R}@toes+-0.03,0,0 > toe1-2.{L|R}@toeTip+-0.03,0,0
      toe2-1.{L|R}@toes > toe2-2.{L|R}@toeTip
      toe3-1.{L|R}@toes+0.03,0,0 > toe3-2.{L|R}@toeTip+0.03,0,0
  spine05=spine@hips/spine > spine04@spine+0,0.03,0 > spine03=chest > spine02@chest/upperChest > spine01=upperChest
    neck01=neck > neck02@neck/head > head=head
      eye.{L|R}=eye
      jaw=jaw
    clavicle.{L|R}=shoulder > shoulder01.{L|R}@shoulder/upperArm > upperarm01.{L|R}=upperArm
      upperarm02.{L|R}@upperArm+0.07,0,0 > lowerarm01.{L|R}=lowerArm > lowerarm02.{L|R}@lowerArm/hand > wrist.{L|R}=hand
        finger1-1.{L|R}=t1 > finger1-2.{L|R}=t2 > finger1-3.{L|R}=t3
        metacarpal[1|2|3|4].{L|R}@f0 > finger[2|3|4|5]-1.{L|R}=f1 > finger[2|3|4|5]-2.{L|R}=f2 > finger[2|3|4|5]-3.{L|R}=f3
)";

// Every name begins with its region: the neck is "head neck lower", and the head "head neck upper".
constexpr std::string_view kXps = R"(
root ground!floor > root hips=hips
  pelvis@hips
    leg {left|right} thigh=upperLeg > leg {left|right} knee=lowerLeg > leg {left|right} ankle=foot > leg {left|right} toes=toes
  spine lower=spine > spine middle=chest > spine upper=upperChest
    head neck lower=neck > head neck upper=head
      head eyeball {left|right}=eye
      head eyelid {left|right} upper@eye+0,0.005,0
      head jaw=jaw
    arm {left|right} shoulder 1=shoulder > arm {left|right} shoulder 2=upperArm > arm {left|right} elbow=lowerArm
      arm {left|right} wrist=hand
        arm {left|right} finger 1a=t1 > arm {left|right} finger 1b=t2 > arm {left|right} finger 1c=t3
        arm {left|right} finger [2|3|4|5]a=f1 > arm {left|right} finger [2|3|4|5]b=f2 > arm {left|right} finger [2|3|4|5]c=f3
)";

// Capitals name volumes that are skinned for fitting clothes, and which shadow the real bones.
constexpr std::string_view kSecondLife = R"(
mPelvis=hips
  PELVIS@hips+0,-0.02,0
  mTorso=spine > mChest=chest@upperChest
    CHEST@upperChest+0,0.05,0.03
    mNeck=neck > mHead=head
      mSkull@head/crown
      HEAD@head+0,0.07,0.02
      mEye{Left|Right}=eye
    mCollar{Left|Right}=shoulder > mShoulder{Left|Right}=upperArm
      mElbow{Left|Right}=lowerArm
        mWrist{Left|Right}=hand > {L|R}_HAND@palm
        {L|R}_LOWER_ARM@lowerArm/hand
      {L|R}_UPPER_ARM@upperArm/lowerArm
  mHip{Left|Right}=upperLeg
    mKnee{Left|Right}=lowerLeg
      mAnkle{Left|Right}=foot > mFoot{Left|Right}@toes+0,0,-0.02 > mToe{Left|Right}=toes@toeTip
      {L|R}_LOWER_LEG@lowerLeg/foot
    {L|R}_UPPER_LEG@upperLeg/lowerLeg
)";

constexpr std::string_view kRoblox = R"(
Root!floor > HumanoidRootPart!hips > LowerTorso=hips
  {Left|Right}UpperLeg=upperLeg > {Left|Right}LowerLeg=lowerLeg > {Left|Right}Foot=foot
  UpperTorso=spine
    Head=head
    {Left|Right}UpperArm=upperArm > {Left|Right}LowerArm=lowerArm > {Left|Right}Hand=hand
)";

// Feet that were IK targets hang from the root.
constexpr std::string_view kLooseFeet = R"(
Root!floor
  Foot.{L|R}=foot
  PoleTarget.{L|R}!lowerLeg+0,0,0.5
  Body=hips
    UpperLeg.{L|R}=upperLeg > LowerLeg.{L|R}=lowerLeg > LowerLeg.{L|R}_end!foot
    Abdomen=spine > Torso=chest
      Neck=neck > Head=head
      Shoulder.{L|R}=shoulder > UpperArm.{L|R}=upperArm > LowerArm.{L|R}=lowerArm > Fist.{L|R}=hand
)";

// Words that the vocabulary lacks, on a body with wings, a tail, ears and a skirt.
constexpr std::string_view kForeignDemon = R"(
Таз=hips
  Хвост1@0,0.93,-0.1 > Хвост2@0,0.85,-0.3 > Хвост3@0,0.8,-0.5 > Хвост4@0,0.8,-0.7
  Юбка1.{L|R}@0.17,0.9,0.03 > Юбка2.{L|R}@0.22,0.72,0.05 > Юбка3.{L|R}@0.27,0.55,0.07
  Бедро.{L|R}=upperLeg > Голень.{L|R}=lowerLeg > Стопа.{L|R}=foot > Носок.{L|R}=toes
  Спина=spine > Грудь=chest@upperChest
    Крыло1.{L|R}@0.06,1.35,-0.12 > Крыло2.{L|R}@0.35,1.56,-0.3 > Крыло3.{L|R}@0.75,1.55,-0.4 > Крыло4.{L|R}@1.1,1.3,-0.45
    Шея=neck > Голова=head
      Ухо1.{L|R}@0.07,1.68,-0.02 > Ухо2.{L|R}@0.1,1.75,-0.03
    Ключица.{L|R}=shoulder > Плечо.{L|R}=upperArm > Предплечье.{L|R}=lowerArm > Кисть.{L|R}=hand
      Большой1.{L|R}=t1 > Большой2.{L|R}=t2 > Большой3.{L|R}=t3
      Палец[1|2|3|4]1.{L|R}=f1 > Палец[1|2|3|4]2.{L|R}=f2 > Палец[1|2|3|4]3.{L|R}=f3
)";

// The wings are named as arms and fingers are, and props are named after what they hang from.
constexpr std::string_view kWingedKnight = R"(
Hips=hips
  Tail1@0,0.93,-0.1 > Tail2@0,0.85,-0.3 > Tail3@0,0.8,-0.5 > Tail4@0,0.8,-0.7
  Thigh_{L|R}=upperLeg > Shin_{L|R}=lowerLeg
    Foot_{L|R}=foot > Toe_{L|R}=toes
    KneePad_{L|R}@lowerLeg+0,0,0.06
  Spine=spine > Chest=chest@upperChest
    WingArm_{L|R}@0.06,1.35,-0.12 > WingForearm_{L|R}@0.35,1.56,-0.3 > WingHand_{L|R}@0.75,1.55,-0.4
      WingFinger[1|2|3|4]_{L|R}@0.9,1.5,-0.42 > WingFingerTip[1|2|3|4]_{L|R}@1.1,1.3,-0.45
    Cape1@0,1.42,-0.1 > Cape2@0,1.1,-0.15 > Cape3@0,0.7,-0.2
    Neck=neck > Head=head > Helmet@head/crown
    ShoulderArmor_{L|R}@0.17,1.5,-0.03
    Shoulder_{L|R}=shoulder > Arm_{L|R}=upperArm > Forearm_{L|R}=lowerArm > Hand_{L|R}=hand
      Sword_{L|R}@palm > Blade_{L|R}@palm+0,0,0.2 > BladePoint_{L|R}@palm+0,0,0.8
)";

}  // namespace

const std::vector<RigFamily>& rig_families() {
  static const std::vector<RigFamily> families{{"Mixamo", "Mixamo", kMixamo},
                                               {"KayKit", "KayKit", kKayKit, Needs::kNamesOrSkin},
                                               {"Meshy", "Meshy", kMeshy},
                                               {"Vroid", "VRoid", kVroid},
                                               {"Unreal5", "Unreal", kUnreal5},
                                               {"RigifyDeform", "Rigify", kRigifyDeform},
                                               {"RigifyWhole", "Rigify", kRigifyWhole, Needs::kNamesOrSkin},
                                               {"RigifyMetarig", "Rigify", kRigifyMetarig},
                                               {"Synty", "Synty", kSynty},
                                               {"Biped", "3ds Max Biped", kBiped},
                                               {"Cat", "3ds Max CAT", kCat},
                                               {"CharacterCreator", "Character Creator", kCharacterCreator},
                                               {"Genesis8", "Daz", kGenesis8},
                                               {"Genesis9", "Daz", kGenesis9},
                                               {"MikuMikuDance", "MikuMikuDance", kMikuMikuDance},
                                               {"Japanese", "Custom names", kJapanese},
                                               {"Chinese", "Custom names", kChinese},
                                               {"SmplX", "SMPL", kSmplX},
                                               {"Smpl", "SMPL", kSmpl},
                                               {"Kinect", "Kinect", kKinect},
                                               {"Xsens", "Xsens", kXsens},
                                               {"Acclaim", "CMU", kAcclaim},
                                               {"Neuron", "HumanIK", kNeuron},
                                               {"ArKit", "ARKit", kArKit},
                                               {"Prefixed", "Custom names", kPrefixed},
                                               {"AdvancedSkeleton", "Advanced Skeleton", kAdvancedSkeleton},
                                               {"AutoRigPro", "Auto-Rig Pro", kAutoRigPro},
                                               {"MGear", "mGear", kMGear},
                                               {"MakeHuman", "MakeHuman", kMakeHuman},
                                               {"Xps", "XPS", kXps},
                                               {"SecondLife", "Second Life", kSecondLife},
                                               {"Roblox", "Roblox", kRoblox},
                                               {"LooseFeet", "Quaternius", kLooseFeet},
                                               {"ForeignDemon", "Unnamed bones", kForeignDemon},
                                               {"WingedKnight", "Custom names", kWingedKnight, Needs::kNames}};
  return families;
}

std::string_view outline_of(std::string_view family) {
  return std::ranges::find(rig_families(), family, &RigFamily::name)->outline;
}

}  // namespace sinew::test
