#include "core/authoring/update.h"

#include "core/authoring/geometry.h"
#include "core/authoring/joint_edits.h"
#include "core/authoring/update/tweaks.h"
#include "core/base/rotation.h"
#include "core/model/profile_io.h"
#include "core/model/validate.h"
#include "tests/support/rigs.h"

#include <gtest/gtest.h>

namespace ragsmith {
namespace {

using namespace test;

class Updates : public testing::Test {
protected:
    Updates() {
        for (const char* name : tunedBodies) {
            Body& body = tuned.bodies.at(findBody(tuned, name));
            body.shapes = {Capsule{{0.01F, 0.02F, 0}, {0.1F, -0.05F, 0.03F}, 0.04F},
                           Box{{0, 0, 0.05F}, noRotation, {0.01F, 0.02F, 0.03F}}};
            body.friction = 1.25F;
            if (const int joint = findJointOfChild(tuned, name); joint != none) {
                scaleLimit(tuned, tuned.joints[joint], 0.5F);
            }
        }
    }

    static Profile updated(const Profile& profile, const Character& model) {
        Profile result = updateTo(profile, model).value().project.profile;
        EXPECT_TRUE(validateProfile(result));
        return result;
    }

    static Quat jointAxes(const Profile& profile, const std::string& child) {
        return bodyNamed(profile, child).bind.rotation * jointOf(profile, child).childFrame.rotation;
    }

    /// In model space.
    void expectEditsInPlace(const Profile& now) const {
        for (const char* name : tunedBodies) {
            SCOPED_TRACE(name);
            const Body& was = bodyNamed(tuned, name);
            const Body& is = bodyNamed(now, name);
            const Bounds before = boundsOf(outlinePoints(was, was.bind));
            const Bounds after = boundsOf(outlinePoints(is, is.bind));
            EXPECT_LT(glm::distance(before.low, after.low) + glm::distance(before.high, after.high), 0.001F);
            EXPECT_EQ(is.friction, 1.25F);
            if (findJointOfChild(tuned, name) != none) {
                EXPECT_EQ(jointOf(now, name).limit, jointOf(tuned, name).limit);
                EXPECT_LT(glm::length(toRotationVector(jointAxes(now, name) * glm::conjugate(jointAxes(tuned, name)))),
                          0.005F);
            }
        }
        EXPECT_EQ(now.orphans, "");
    }

    static constexpr std::array tunedBodies{"pelvis", "head", "upper_arm_l", "forearm_r", "hand_l", "shin_l"};
    Profile tuned = fitRig(sampleRig()).profile;
};

TEST_F(Updates, NewAxesNamesAndOrderMoveNoEdit) {
    for (unsigned seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        Character model = sampleRig();
        rollBones(model, [&](int /*bone*/) { return seed % 3 == 0 ? noRotation : randomRotation(random); });
        shuffleSiblings(model, random);
        if (seed % 2 == 0) {
            renameToNumbers(model);
        }
        const Profile there = updated(tuned, model);
        expectEditsInPlace(there);
        EXPECT_EQ(formatProfile(updated(there, model)), formatProfile(there));
        expectEditsInPlace(updated(there, sampleRig()));
    }
}

TEST_F(Updates, OtherUnitsAndAxesMoveNoEdit) {
    Character model = sampleRig();
    moveScene(model, Mat4(glm::mat3_cast(glm::angleAxis(glm::radians(90.0F), axisX)) * 100.0F));
    expectEditsInPlace(updated(tuned, model));
}

TEST_F(Updates, InAnotherPoseShapesGoWithTheirBonesAndLimitsStayOnTheTrunk) {
    const Profile lowered = updated(tuned, withArmsLowered(30));
    EXPECT_EQ(bodyNamed(lowered, "forearm_r").shapes, bodyNamed(tuned, "forearm_r").shapes);
    EXPECT_EQ(bodyNamed(lowered, "hand_l").shapes, bodyNamed(tuned, "hand_l").shapes);
    const Joint& shoulder = jointOf(lowered, "upper_arm_l");
    EXPECT_EQ(shoulder.limit, jointOf(tuned, "upper_arm_l").limit);
    EXPECT_NEAR(std::abs(glm::dot(shoulder.parentFrame.rotation, jointOf(tuned, "upper_arm_l").parentFrame.rotation)),
                1, 1e-4);
}

TEST_F(Updates, TuningCarriedToTheSameFleshLandsInTheSamePlaces) {
    std::mt19937 random(3);
    Character model = sampleRig();
    rollBones(model, [&](int /*bone*/) { return randomRotation(random); });
    renameToNumbers(model);
    expectEditsInPlace(carryTuning(fitRig(model), tuned).value().project.profile);
}

TEST_F(Updates, BehavioursAndTwoJointLimitsAreKeptCarriedAndNamed) {
    const Profile before = tuned;
    tuned.straightLegDeg.reset();
    tuned.splitsDeg = 130;
    for (const auto setting :
         {&Reactions::staggerSteps, &Reactions::assist, &Reactions::catchStrength, &Reactions::guardStrength,
          &Reactions::windmillHertz, &Reactions::writheStrength, &Reactions::writheSeconds}) {
        tuned.reactions.*setting = 0.5F;
    }
    const Character model = withArmsLowered(30);
    for (const Profile& heir : {updated(tuned, model), carryTuning(fitRig(model), tuned).value().project.profile}) {
        EXPECT_EQ(heir.reactions, tuned.reactions);
        EXPECT_EQ(heir.straightLegDeg, std::nullopt);
        EXPECT_EQ(heir.splitsDeg, 130);
    }
    EXPECT_EQ(tweaksBetween(before, tuned).size(), 9);
}

TEST_F(Updates, AFitWithNoTwoJointLimitsDoesNotGainThem) {
    tuned.straightLegDeg = tuned.automatic->straightLegDeg = std::nullopt;
    tuned.splitsDeg = tuned.automatic->splitsDeg = std::nullopt;
    EXPECT_EQ(updated(tuned, sampleRig()), tuned);
    EXPECT_EQ(updated(tuned, withArmsLowered(30)).splitsDeg, std::nullopt);
}

} // namespace
} // namespace ragsmith
