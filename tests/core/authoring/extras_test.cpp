#include "core/authoring/body_edits.h"
#include "core/authoring/edits.h"
#include "core/authoring/extras/extra_joint_edits.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/authoring/mirror.h"
#include "core/authoring/update.h"
#include "core/model/profile_io.h"
#include "tests/support/rigs.h"

#include <gmock/gmock.h>

// Grips, extra joints, strands and hit zones, as they are edited, mirrored and updated.
namespace ragsmith::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Extras : public testing::Test {
protected:
    Extras() {
        project = withStrands(project, {boneNamed(*project.character, "braid1")}, strandPresets()[0]).value();
        profile.strands[0].hertz = 4;
        body("prop_r").grip = {{0.02F, 0, 0.1F}, glm::angleAxis(1.0F, axisZ)};
        body("head").zone = "skull";
        body("head").shapes.emplace_back(Sphere{.radius = 0.2F, .use = ShapeUse::Queries});
        addExtraJoint(profile, findBody(profile, "hand_l"), findBody(profile, "prop_r"), ExtraJointType::Fixed);
    }

    Body& body(const char* name) { return profile.bodies.at(findBody(profile, name)); }

    void editWithSymmetry(const std::function<void()>& edit) {
        const Assembly before = profile;
        edit();
        keepSymmetric(before, profile);
    }

    /// In model space: where the rifle is held, where the left hand takes it, and the braid's end.
    static std::array<Vec3, 3> placesIn(const Profile& of) {
        const Body& rifle = of.bodies.at(findBody(of, "prop_r"));
        const StrandLink& last = of.strands.at(0).links.back();
        return {rifle.bind * rifle.grip * inverse(rifle.bind) * Vec3(-0.8F, 1, 0),
                rifle.bind * of.extraJoints.at(0).firstPoint, last.bind * last.tip};
    }

    void expectKept(const Profile& now) const {
        for (size_t place = 0; place < 3; ++place) {
            EXPECT_LT(glm::distance(placesIn(now)[place], placesIn(profile)[place]), 0.003F) << place;
        }
        EXPECT_EQ(now.strands.at(0).hertz, 4);
        EXPECT_EQ(bodyNamed(now, "head").zone, "skull");
        EXPECT_EQ(useOf(bodyNamed(now, "head").shapes.back()), ShapeUse::Queries);
    }

    Project project = fitRig(sampleWithBraid());
    Profile& profile = project.profile;
};

TEST_F(Extras, OnlyAProfileThatUsesThemNamesThem) {
    const std::string text = formatProfile(profile);
    EXPECT_THAT(text, HasSubstr(R"("grips", "query_shapes", "extra_joints", "strands"])"));
    EXPECT_EQ(parseProfile(text).value(), profile);
    const std::string plain = formatProfile(fitRig(sampleRig()).profile);
    for (const char* word : {"grip", "\"use\"", "zone", "damage", "extra_joints", "strands"}) {
        EXPECT_THAT(plain, Not(HasSubstr(word)));
    }
}

TEST_F(Extras, AnUpdateKeepsThemThroughNewNamesAndAxes) {
    EXPECT_EQ(updateTo(profile, sampleWithBraid()).value().project.profile, profile);
    for (const uint32_t seed : {1, 2, 3}) {
        std::mt19937 random(seed);
        Character model = sampleWithBraid();
        rollBones(model, [&](int /*bone*/) { return randomRotation(random); });
        for (Bone& bone : model.skeleton) {
            bone.name = bone.name.starts_with("braid") ? "plait" + bone.name.substr(5) : bone.name;
        }
        expectKept(updateTo(profile, model).value().project.profile);
    }
}

TEST_F(Extras, WhatLosesItsBoneWaitsAmongTheOrphans) {
    const Update bald = updateTo(profile, sampleRig()).value();
    EXPECT_TRUE(bald.project.profile.strands.empty());
    EXPECT_THAT(bald.differences.at(0).text, HasSubstr("The strand braid1 has lost its bone"));
    const Profile back = updateTo(bald.project.profile, sampleWithBraid()).value().project.profile;
    expectKept(back);
    EXPECT_EQ(back.orphans, "");
}

TEST_F(Extras, AJointThatLosesABodyIsToldOf) {
    const Profile donor = profile;
    profile.fit.detail = Detail::Low;
    const Project low = refit(project).value();
    ASSERT_THAT(low.profile.extraJoints, testing::IsEmpty());
    EXPECT_EQ(std::ranges::count(low.notices, "extra-joint-removed", &Diagnostic::code), 1);
    const Update tuned = carryTuning(fitRig(sampleRig(), {.detail = Detail::Low}), donor).value();
    EXPECT_THAT(tuned.differences,
                testing::Contains(testing::Field(&Difference::text, HasSubstr("lacks a body that"))));
}

TEST_F(Extras, OnlyLikePropsAreEachOthersImage) {
    Body twin = body("prop_r");
    twin.name = "prop_l";
    profile.bodies.push_back(twin);
    EXPECT_EQ(mirrorBody(profile, findBody(profile, "prop_r")), findBody(profile, "prop_l"));
    body("prop_l").shapes = {Box{.halfExtents = {0.3F, 0.4F, 0.05F}}};
    editWithSymmetry([&] { body("prop_l").grip = {}; });
    EXPECT_NE(body("prop_r").grip, Transform());
}

TEST_F(Extras, AnotherCharacterTakesThemOver) {
    expectKept(carryTuning(fitRig(sampleWithBraid()), profile).value().project.profile);
}

TEST_F(Extras, AJointFollowsARenamedBodyAndGoesWithARemovedOne) {
    renameBody(profile, findBody(profile, "hand_l"), "mitten");
    EXPECT_EQ(refit(project).value().profile.extraJoints.at(0).second, "mitten");
    EXPECT_TRUE(
        withBodyOnBone(project, boneNamed(*project.character, "hand_l"), false).value().profile.extraJoints.empty());
}

TEST_F(Extras, SymmetryAddsChangesAndRemovesTheOtherSidesJoint) {
    profile.extraJoints.clear();
    const auto end = [&](size_t joint) {
        return body(profile.extraJoints.at(joint).second.c_str()).bind * profile.extraJoints[joint].secondPoint;
    };
    editWithSymmetry([&] { addExtraJoint(profile, 0, findBody(profile, "hand_l"), ExtraJointType::Strap); });
    ASSERT_EQ(profile.extraJoints.at(1).second, "hand_r");
    std::mt19937 random(1);
    for (size_t round = 0; round < 10; ++round) {
        editWithSymmetry([&] { profile.extraJoints[round % 2].secondPoint = randomRotation(random) * axisX * 0.1F; });
        EXPECT_LT(glm::distance(end(0) * Vec3(-1, 1, 1), end(1)), 1e-3F);
    }
    editWithSymmetry([&] { profile.extraJoints.pop_back(); });
    EXPECT_TRUE(profile.extraJoints.empty());

    editWithSymmetry([&] {
        addExtraJoint(profile, findBody(profile, "hand_l"), findBody(profile, "hand_r"), ExtraJointType::Ball);
    });
    editWithSymmetry([&] { profile.extraJoints[0].firstPoint = Vec3(0); });
    ASSERT_EQ(profile.extraJoints.size(), 1);
    EXPECT_EQ(profile.extraJoints[0].secondPoint, Vec3(0));
}

TEST(Strands, ASkirtsHubGivesAStrandForEachStripWhoseSettingsAreMirrored) {
    Character model = sampleRig();
    addBone(model, "skirt", "pelvis", {0, 1, 0});
    for (const auto& [name, side] : {std::pair("left", 1.0F), {"right", -1.0F}}) {
        addLimb(model, name, "skirt", {{0.18F * side, 1, 0}, {0.22F * side, 0.85F, 0}, {0.25F * side, 0.7F, 0}}, 0.01F);
    }
    const Project plain = fitRig(model);
    const int hub = boneNamed(*plain.character, "skirt");
    Project project = withStrands(plain, {hub}, strandPresets()[2]).value();
    Profile& profile = project.profile;
    ASSERT_EQ(profile.strands.size(), 2);
    const Assembly before = profile;
    profile.strands[1].drag = 7;
    keepSymmetric(before, profile);
    EXPECT_EQ(profile.strands[0].drag, 7);

    EXPECT_EQ(withoutStrands(project, {hub + 1, hub + 3}).value().profile, plain.profile);
    EXPECT_THAT(withStrands(plain, {boneNamed(*plain.character, "neck")}, {}).error().cause,
                HasSubstr("carries the body \"head\""));
    EXPECT_EQ(withBodyOnBone(project, hub + 2, true).error().code, "bone-used-twice");
}

} // namespace
} // namespace ragsmith::test
