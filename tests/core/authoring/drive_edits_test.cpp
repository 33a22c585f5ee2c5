#include "core/authoring/drive_edits.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/chain_edits.h"
#include "core/authoring/mirror.h"
#include "core/model/validate.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>

namespace ragsmith {
namespace {

class DriveEdits : public testing::Test {
protected:
    Project project = fitModel({.file = test::sampleModel()}).value();
    Profile& profile = project.profile;
    const Profile fitted = profile;
    const Drive wooden{"wooden", 15, 0.7F, 30};

    int body(const std::string& name) const { return findBody(profile, name); }
    Joint& joint(const std::string& child) { return profile.joints.at(findJointOfChild(profile, child)); }
    Chain& chain(const std::string& name) { return profile.chains.at(findChain(profile, name)); }

    void tuneLeftArm() {
        setDrive(profile, wooden);
        joint("forearm_l").drive = wooden.name;
        chain("arm_l") = {"arm_l", chain("arm_l").bodies, Control::Limp, 0.5F, wooden.name, {{0.1F, 1}}};
    }

    void expectTuned(const std::string& name, const std::string& child) {
        EXPECT_EQ(chain(name), (Chain{name, chain(name).bodies, Control::Limp, 0.5F, wooden.name, {{0.1F, 1}}}));
        EXPECT_EQ(joint(child).drive, wooden.name);
        EXPECT_TRUE(validateProfile(profile));
    }
};

TEST_F(DriveEdits, APresetTakesItsReferencesAlong) {
    tuneLeftArm();
    profile.reactions.drive = wooden.name;
    renameDrive(profile, wooden.name, "oak");
    EXPECT_TRUE(validateProfile(profile));
    EXPECT_EQ(joint("forearm_l").drive + chain("arm_l").drive + profile.reactions.drive, "oakoakoak");
    removeDrive(profile, "oak");
    EXPECT_EQ(profile.joints, fitted.joints);
    EXPECT_EQ(profile.reactions, fitted.reactions);
    EXPECT_TRUE(validateProfile(profile));
}

TEST_F(DriveEdits, ABuiltInPresetIsStoredOnlyWhileItDiffers) {
    setDrive(profile, {"tense", 3, 1, 1});
    EXPECT_EQ(findDrive(profile, "tense")->hertz, 3);
    setDrive(profile, *builtInDrive("tense"));
    EXPECT_EQ(profile, fitted);
}

TEST_F(DriveEdits, TheOtherSideFollows) {
    tuneLeftArm();
    keepSymmetric(fitted, profile);
    expectTuned("arm_r", "forearm_r");
    EXPECT_EQ(chain("leg_r"), fitted.chains[findChain(fitted, "leg_r")]);

    profile = fitted;
    tuneLeftArm();
    mirrorOnto(profile, body("forearm_l"));
    expectTuned("arm_r", "forearm_r");
}

TEST_F(DriveEdits, APasteFromAnotherProfileBringsItsPreset) {
    tuneLeftArm();
    const Profile other = std::exchange(profile, fitted);
    pasteMuscles(profile, body("shin_r"), other, body("forearm_l"));
    expectTuned("leg_r", "shin_r");

    profile = fitted;
    pasteJoint(profile, body("shin_r"), other, body("forearm_l"));
    EXPECT_EQ(*findDrive(profile, joint("shin_r").drive), wooden);
}

TEST_F(DriveEdits, AChainThatIsTaperedAgainKeepsItsSettings) {
    tuneLeftArm();
    const auto bone = [&](const char* name) { return findBone(project.character->skeleton, {name}); };
    profile = withTaperedChain(project, bone("upper_arm_l"), bone("hand_l")).value().profile;
    expectTuned("arm_l", "forearm_l");
}

TEST_F(DriveEdits, AChainUnderAnotherIsReachedBySelectingAllOfIt) {
    addChain(profile, "hands", {body("hand_l"), body("hand_r")});
    const int arm = findChain(profile, "arm_l");
    EXPECT_EQ(chainsOf(profile, {body("hand_l"), body("forearm_l")}), (std::vector{findChain(profile, "hands"), arm}));
    EXPECT_EQ(chainsOf(profile, {body("hand_l"), body("forearm_l"), body("upper_arm_l")}), std::vector{arm});
}

} // namespace
} // namespace ragsmith
