#include "core/authoring/extras/extra_joint_edits.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/authoring/fit_report.h"
#include "core/authoring/geometry.h"
#include "core/check/problems.h"
#include "core/geometry/mass_properties.h"
#include "core/runtime/holds.h"
#include "core/runtime/ray_hit.h"
#include "core/runtime/swinging.h"
#include "core/simulation/scenario_io.h"
#include "core/simulation/simulation.h"
#include "tests/support/rigs.h"

#include <gmock/gmock.h>

// Grips, extra joints, strands, hit zones and severing, as they play.
namespace ragsmith::test {
namespace {

const Project& braided() {
    static const Project project = [] {
        const Project plain = fitRig(sampleWithBraid());
        return withStrands(plain, {boneNamed(*plain.character, "braid1")}, strandPresets()[0]).value();
    }();
    return project;
}

Project joined(const char* first, const char* second, ExtraJointType type, PropMode rifle = PropMode::Fixed) {
    Project project = fitRig(sampleRig(), {.props = {{"rifle", rifle}}});
    addExtraJoint(project.profile, findBody(project.profile, first), findBody(project.profile, second), type);
    return project;
}

Take play(const Project& project, const Scenario& scenario) {
    return simulate(*project.character, project.profile, scenario).value();
}

/// It runs, and is shot dead at 1 s.
Scenario runAndDie(Control control = Control::Animated) {
    return {.gait = Gait::Run, .start = control, .events = {{1, event::Die{}}, {1, event::Hit{.impulse = 60}}}};
}

std::vector<std::string> errorsOf(const Project& project) {
    std::vector<std::string> errors;
    for (const auto problems = checkRagdoll(project); const Problem& problem : problems.value()) {
        if (problem.error) {
            errors.push_back(problem.text);
        }
    }
    return errors;
}

float gapOf(const Profile& profile, const Frame& frame) {
    const ExtraJoint& joint = profile.extraJoints.at(0);
    return glm::distance(frame.bodies[findBody(profile, joint.first)] * joint.firstPoint,
                         frame.bodies[findBody(profile, joint.second)] * joint.secondPoint);
}

Vec3 tipOf(const Pose& pose, size_t link = 9) {
    const StrandLink& own = braided().profile.strands.at(0).links.at(link);
    return pose[findBone(braided().character->skeleton, own.bone)] * own.tip;
}

TEST(Grips, APropStaysInItsGripInLifeAndInDeath) {
    Project project = fitRig(sampleRig(), {.props = {{"rifle", PropMode::Fixed}}});
    const int hand = findBody(project.profile, "hand_r");
    const int rifle = findBody(project.profile, "prop_r");
    Body& prop = project.profile.bodies[rifle];
    prop.grip = {{0.02F, -0.03F, 0.1F}, glm::angleAxis(glm::pi<float>(), axisZ)};
    const Transform wanted = inverse(project.profile.bodies[hand].bind) * prop.bind * prop.grip;
    for (const Scenario& scenario : {runAndDie(), Scenario()}) {
        for (const Take take = play(project, scenario); const Frame& frame : take.frames) {
            const Transform held = inverse(frame.bodies[hand]) * frame.bodies[rifle];
            ASSERT_LT(glm::distance(held * axisY, wanted * axisY), 0.05F);
        }
    }
    const auto def = bindRagdoll(project.profile, project.character->skeleton).value();
    Pose once = project.character->referencePose;
    ASSERT_TRUE(applyHolds(*def, once));
    Pose twice = once;
    ASSERT_TRUE(applyHolds(*def, twice));
    const int mesh = boneNamed(*project.character, "Rifle");
    EXPECT_GT(glm::distance(once[mesh].position, project.character->referencePose[mesh].position), 0.05F);
    EXPECT_LT(glm::distance(once[mesh].position, twice[mesh].position), 1e-5F);
}

TEST(ExtraJoints, BothHandsKeepARifleThroughARunADeathAndEveryTrial) {
    for (const ExtraJointType type : {ExtraJointType::Fixed, ExtraJointType::Ball}) {
        const Project project = joined("hand_l", "prop_r", type);
        for (const Scenario& scenario : {runAndDie(), runAndDie(Control::Powered), Scenario()}) {
            for (const Take take = play(project, scenario); const Frame& frame : take.frames) {
                ASSERT_LT(gapOf(project.profile, frame), 0.02F);
            }
        }
        EXPECT_THAT(errorsOf(project), testing::IsEmpty());
    }
}

TEST(ExtraJoints, ADroppedRifleLeavesBothHandsButNotItsSling) {
    const Project held = joined("hand_l", "prop_r", ExtraJointType::Fixed, PropMode::Drop);
    EXPECT_GT(gapOf(held.profile, play(held, runAndDie()).frames.back()), 0.1F);
    EXPECT_THAT(errorsOf(held), testing::IsEmpty());

    Project slung = joined("chest", "prop_r", ExtraJointType::Strap, PropMode::Drop);
    slung.profile.extraJoints[0].length = 0.5F;
    Scenario blast = loadScenario("explosion").value();
    float widest = 0;
    for (const Take take = play(slung, blast); const Frame& frame : take.frames) {
        widest = std::max(widest, gapOf(slung.profile, frame));
    }
    EXPECT_NEAR(widest, 0.5F, 0.02F);
    blast.events.insert(blast.events.begin(), {0, event::Sever{slung.profile.extraJoints[0].name}});
    EXPECT_GT(gapOf(slung.profile, play(slung, blast).frames.back()), 0.6F);
}

TEST(Strands, ABraidSwingsInARunLiesOnTheFloorAndMovesNoBody) {
    const Project& project = braided();
    ASSERT_EQ(project.profile.strands.at(0).links.size(), 10);
    EXPECT_NEAR(project.profile.strands[0].links[3].radius, 0.018F, 0.001F);
    const Take take = play(project, runAndDie());
    Project bald = project;
    bald.profile.strands.clear();
    const Take stiff = play(bald, runAndDie());
    float swing = 0;
    for (size_t frame = 0; frame < stiff.frames.size(); ++frame) {
        const Frame& now = take.frames.at(frame);
        ASSERT_EQ(now.bodies, stiff.frames[frame].bodies);
        swing = std::max(swing, frame < 60 ? glm::distance(tipOf(now.pose), tipOf(stiff.frames[frame].pose)) : 0);
        for (size_t link = 2; link < 10; ++link) {
            const Vec3 tip = tipOf(now.pose, link);
            ASSERT_GT(tip.y, -0.005F) << frame << ' ' << link;
            ASSERT_NEAR(glm::distance(tip, tipOf(now.pose, link - 1)), 0.062F, 0.003F);
            const Body& chest = bodyNamed(project.profile, "chest");
            ASSERT_FALSE(frame < 60 && comeWithin(std::vector<Shape>{Sphere{tip, 0.005F}}, {}, chest.shapes,
                                                  now.bodies[findBody(project.profile, "chest")], 0))
                << frame;
        }
    }
    EXPECT_GT(swing, 0.05F);
    EXPECT_LT(tipOf(take.frames.back().pose).y, 0.3F);
    EXPECT_TRUE(take.measures.restTime);
    EXPECT_THAT(errorsOf(project), testing::IsEmpty());
}

TEST(Strands, TheyHangAlikeAtAnyFrameRateAndGoAlongWithATeleport) {
    const auto def = bindRagdoll(braided().profile, braided().character->skeleton).value();
    const Pose& standing = braided().character->referencePose;
    const auto tipAfter = [&](float rate, float speed, float jump) {
        Swinging swinging(def);
        for (int frame = 0; frame <= int(4 * rate); ++frame) {
            const Vec3 place = axisZ * (speed * float(frame) / rate) + axisX * (frame == int(4 * rate) ? jump : 0);
            EXPECT_TRUE(swinging.advance(standing, {.seconds = 1 / rate, .worldFromModel = {place}}));
        }
        Pose pose = standing;
        EXPECT_TRUE(swinging.apply(pose));
        return tipOf(pose);
    };
    const Vec3 trailing = tipAfter(60, 5, 0);
    EXPECT_LT(trailing.z, tipAfter(60, 0, 0).z - 0.1F);
    for (const float rate : {20.0F, 30.0F, 144.0F}) {
        EXPECT_LT(glm::distance(tipAfter(rate, 5, 0), trailing), 0.04F) << rate;
    }
    EXPECT_LT(glm::distance(tipAfter(60, 5, 50), trailing), 0.01F);
    EXPECT_EQ(Swinging(def).advance(standing, {.seconds = NAN}).error().place, "seconds");
}

TEST(Strands, TheyComeToRestOnStairsAndAreNoPartOfTheHead) {
    Project bald = braided();
    bald.profile.strands.clear();
    Scenario scenario = loadScenario("stairs").value();
    for (scenario.seed = 1; scenario.seed <= 6; ++scenario.seed) {
        const float bodies = play(bald, scenario).measures.restTime.value();
        const Take take = play(braided(), scenario);
        EXPECT_TRUE(take.measures.restTime);
        float path = 0;
        for (size_t frame = frameAt(bodies + 0.5F); frame + 1 < take.frames.size(); ++frame) {
            path += glm::distance(tipOf(take.frames[frame].pose), tipOf(take.frames[frame + 1].pose));
        }
        EXPECT_LT(path, 0.5F) << scenario.seed;
    }
    EXPECT_LT(fitErrors(braided())[findBody(braided().profile, "head")], 0.02F);
}

TEST(ExtraJoints, CuffsPassEveryTrial) {
    EXPECT_THAT(errorsOf(joined("hand_l", "hand_r", ExtraJointType::Ball, PropMode::Drop)), testing::IsEmpty());
}

TEST(ExtraJoints, NoArmJumpsAsItGetsUpFromBesideItsRifle) {
    const Project project = joined("hand_l", "prop_r", ExtraJointType::Fixed, PropMode::Drop);
    const Take take = play(project, {.events = {{0.1F, event::GetUp{}}}});
    const auto rises =
        std::ranges::find_if(take.marks, [](const Mark& mark) { return mark.label.starts_with("Gets up"); });
    ASSERT_NE(rises, take.marks.end());
    for (const char* name : {"forearm_l", "forearm_r"}) {
        const int arm = findBody(project.profile, name);
        for (size_t frame = frameAt(rises->time) - 2; frame + 1 < take.frames.size(); ++frame) {
            const Quat step =
                take.frames[frame + 1].bodies[arm].rotation * glm::conjugate(take.frames[frame].bodies[arm].rotation);
            ASSERT_GT(std::abs(step.w), std::cos(glm::radians(25.0F) / 2)) << name << ' ' << frame;
        }
    }
}

TEST(ExtraJoints, ALivingHandLetsGoSmoothlyOnceItsJointIsCut) {
    const Project project = joined("hand_l", "prop_r", ExtraJointType::Ball);
    const Take take = play(project, {.seconds = 1.5F,
                                     .gait = Gait::Idle,
                                     .start = Control::Animated,
                                     .events = {{0.5F, event::Sever{project.profile.extraJoints[0].name}}}});
    const auto gapAt = [&](size_t frame) { return gapOf(project.profile, take.frames.at(frame)); };
    EXPECT_LT(gapAt(30), 0.02F);
    EXPECT_GT(gapAt(80), 0.3F);
    for (size_t frame = 30; frame < 80; ++frame) {
        ASSERT_NEAR(gapAt(frame + 1), gapAt(frame), 0.08F) << frame;
    }
}

TEST(HitZones, ARayGivesTheZoneAndHeedsWhatAShapeIsFor) {
    Project project = fitRig(sampleRig());
    const Take before = play(project, {});
    Body& head = project.profile.bodies[findBody(project.profile, "head")];
    const Vec3 eye = head.bind * massProperties(head).bodyFromMass.position + axisZ * 2.0F;
    const auto shoot = [&](const Vec3& aside) {
        const auto def = bindRagdoll(project.profile, project.character->skeleton).value();
        const RayHit hit = castRay(*def, project.character->referencePose, eye + aside, -axisZ).value();
        return std::pair(std::string(hit.zone), hit.damage);
    };
    using Zoned = std::pair<std::string, float>;
    EXPECT_EQ(shoot(Vec3(0)), Zoned("head", 3));
    EXPECT_EQ(shoot({0.1F, -1, 0}), Zoned("leg", 0.75F));

    head.shapes.emplace_back(
        Sphere{.center = inverse(head.bind) * (eye + Vec3(0, 0.4F, -2)), .radius = 0.1F, .use = ShapeUse::Queries});
    setUse(head.shapes[0], ShapeUse::Physics);
    head.zone = "halo";
    EXPECT_EQ(shoot(axisY * 0.4F), Zoned("halo", 3));
    EXPECT_EQ(shoot(Vec3(0)), Zoned("", 0));
    head.damage = 10;
    EXPECT_EQ(shoot(axisY * 0.4F).second, 10);
    EXPECT_EQ(play(project, {}).frames.back().bodies, before.frames.back().bodies);
}

TEST(Severing, ALivingLimbFallsLimpAndEachPieceKeepsItsShape) {
    const Project project = fitRig(sampleRig());
    const Character& character = *project.character;
    const Take take = play(project, {.seconds = 2.5F,
                                     .gait = Gait::Run,
                                     .start = Control::Animated,
                                     .events = {{0.5F, event::Sever{"upper_arm_l"}}, {0.7F, event::Sever{"hand_l"}}}});
    EXPECT_FALSE(take.frames[30].pieces);
    const Frame& end = take.frames.back();
    ASSERT_EQ(end.pieces->size(), 3);
    EXPECT_LT(end.bodies[findBody(project.profile, "forearm_l")].position.y, 0.15F);
    EXPECT_GT(end.bodies[0].position.y, 0.7F);
    EXPECT_EQ(std::ranges::count(take.marks, Mark::Kind::Break, &Mark::kind), 2);

    const int clavicle = boneNamed(character, "clavicle_l");
    const int arm = boneNamed(character, "upper_arm_l");
    for (int bone = 0; bone < std::ssize(character.skeleton); ++bone) {
        EXPECT_EQ(std::ranges::count_if(*end.pieces, [&](const SkinPiece& piece) { return piece.owns(bone); }), 1);
    }
    const Transform atCut = inverse(take.frames[30].pose[clavicle]) * take.frames[30].pose[arm];
    for (const SkinPiece& piece : std::span(*end.pieces).first(2)) {
        const Transform now = inverse(piece.frameOf(clavicle, end.pose)) * piece.frameOf(arm, end.pose);
        EXPECT_LT(glm::distance(now * axisX, atCut * axisX), 1e-3F);
    }
    EXPECT_EQ(simulate(character, project.profile, {.events = {{0, event::Sever{"pelvis"}}}}).error().code,
              "no-such-joint");
}

TEST(Severing, ABreakForceAndAShotPartTheSkinTooAndGettingUpMendsIt) {
    Project project = fitRig(sampleRig());
    const event::Hit shot{.body = "forearm_l", .severs = true};
    const Take take = play(project, {.events = {{0, shot}, {0.1F, event::GetUp{}}}});
    EXPECT_EQ(take.frames[1].pieces->size(), 2);
    EXPECT_FALSE(take.frames.back().pieces);
    EXPECT_FALSE(play(project, {.events = {{0, event::Hit{.severs = true}}}}).frames.back().pieces);

    project.profile.joints[findJointOfChild(project.profile, "head")].breakForce = 100;
    EXPECT_TRUE(play(project, {}).frames.back().pieces);
}

} // namespace
} // namespace ragsmith::test
