#include "core/base/insist.h"
#include "core/platform/disk/files.h"
#include "core/simulation/scenario_io.h"
#include "core/simulation/simulation.h"
#include "tests/core/runtime/living.h"
#include "tests/support/files.h"
#include "tests/support/rigs.h"

#include <fmt/format.h>
#include <rapidcheck.h>

namespace ragsmith {
namespace {

using namespace test;
using testing::HasSubstr;

Take play(const Project& project, const Scenario& scenario) {
    return simulate(*project.character, project.profile, scenario).value();
}

const Project& sample() {
    static const Project project = fitRig(sampleRig());
    return project;
}

int boneOf(const Project& project, const std::string& body) {
    return findBone(project.character->skeleton, bodyNamed(project.profile, body).bone);
}

/// Level momentum for each kilogram, from the movement between two poses that are one frame apart.
Vec3 momentumBetween(const Project& project, const Pose& from, const Pose& to) {
    Scene scene(project.profile, project.character->skeleton);
    scene.start({.pose = to, .earlierPose = from, .secondsEarlier = timeOf(1)});
    return scene.meanVelocity() * Vec3(1, 0, 1);
}

/// The root mean square, over all jointed bodies and frames, of a body's turn away from the clip.
float trackingErrorDeg(const Project& project, const std::string& clip) {
    const Character& character = *project.character;
    const Clip& walk = *findClip(character, clip).value();
    Living scene(
        project.profile, character.skeleton, [&](float seconds) { return samplePose(character, walk, seconds); },
        Control::Powered);
    insist(scene.ragdoll.setControl(project.profile.bodies[0].name, Control::Animated));
    insist(scene.ragdoll.setDrive("", "stiff"));
    float sum = 0;
    float count = 0;
    scene.play(walk.duration, [&] {
        for (const Joint& joint : project.profile.joints) {
            const int body = findBody(project.profile, joint.child);
            const int bone = findBone(character.skeleton, project.profile.bodies[body].bone);
            sum += std::pow(degreesBetween(scene.ragdoll.bodyFrame(body).rotation, scene.wanted[bone].rotation), 2.0F);
            ++count;
        }
        return 0.0F;
    });
    fmt::print("{}: {:.3f}° RMS\n", clip, std::sqrt(sum / count));
    return std::sqrt(sum / count);
}

TEST(Drives, StiffOnesTrackAWalkWithinHalfADegree) {
    EXPECT_LT(trackingErrorDeg(sample(), "walk"), 0.5F);
    if (const auto file = realRig("ual-rigify/AnimationLibrary_Godot_Standard.gltf"); !file.empty()) {
        EXPECT_LT(trackingErrorDeg(fitRig(readRig(file)), "Walk_Loop"), 0.5F);
    }
}

TEST(Scenario, ADeathFromASprintStartsOnTheClipAndKeepsItsMomentum) {
    const Project& project = sample();
    for (const float time : {0.0F, 0.15F, 0.3F, 0.5F}) {
        SCOPED_TRACE(time);
        Scenario scenario{
            .clip = "run", .clipTime = time, .seconds = 1, .speed = 4 + 8 * time, .start = Control::Animated};
        const Take alive = play(project, scenario);
        scenario.events = {{0.4F, event::Die{}}};
        const Take dying = play(project, scenario);
        const size_t death = frameAt(0.4F);
        EXPECT_LT(farthestApart(dying.frames[death].pose, alive.frames[death].pose), 1e-5F);
        EXPECT_LT(farthestApart(dying.frames[death + 1].pose, alive.frames[death + 1].pose), 0.04F);

        const Vec3 before = momentumBetween(project, alive.frames[death - 1].pose, alive.frames[death].pose);
        ASSERT_GT(before.z, 3.5F);
        EXPECT_GT(dying.frames.back().bodies[0].position.z - dying.frames[death].bodies[0].position.z, 0.4F * before.z);
        // Later, the ground brakes it.
        for (size_t frame = death; frame < death + 2; ++frame) {
            const Vec3 after = momentumBetween(project, dying.frames[frame].pose, dying.frames[frame + 1].pose);
            EXPECT_LT(glm::distance(after, before), 0.05F * glm::length(before)) << frame;
        }
    }
}

/// The farthest that a jointed body moves between two poses.
float stepBetween(const Project& project, const Pose& from, const Pose& to) {
    float most = 0;
    for (const Joint& joint : project.profile.joints) {
        const int bone = boneOf(project, joint.child);
        most = std::max(most, farthestApart({from[bone]}, {to[bone]}));
    }
    return most;
}

TEST(Scenario, TheGetUpHasNoJumpAndEndsStanding) {
    const Project& project = sample();
    for (const bool faceUp : {true, false}) {
        SCOPED_TRACE(faceUp);
        const event::Hit shove{.direction = faceUp ? -axisZ : axisZ, .impulse = 180};
        const Take take = play(project, {.collapse = false,
                                         .gait = Gait::Idle,
                                         .start = Control::Animated,
                                         .events = {{0, event::Die{}}, {0, shove}, {0, event::GetUp{}}}});
        const auto mark =
            std::ranges::find(take.marks, faceUp ? "Gets up from its back" : "Gets up from its front", &Mark::label);
        ASSERT_NE(mark, take.marks.end());
        const Character& character = *project.character;
        const Clip& clip = *findClip(character, faceUp ? "get_up_face_up" : "get_up_face_down").value();
        const size_t first = frameAt(mark->time);
        for (size_t frame = 0; first + frame < take.frames.size(); ++frame) {
            const float own = stepBetween(project, samplePose(character, clip, timeOf(frame)),
                                          samplePose(character, clip, timeOf(frame + 1)));
            const float step =
                stepBetween(project, take.frames[first + frame - 1].pose, take.frames[first + frame].pose);
            // The blend gathers speed from nothing.
            EXPECT_LT(step, own + std::min(0.003F + 0.01F * float(frame), 0.06F)) << frame;
        }
        EXPECT_GT(take.frames.back().pose[boneOf(project, "head")].position.y, 1.45F);
    }
}

TEST(Scenario, AKnockedDownFigureGetsUpOnTheFloorPoweredAndWithoutItsRifle) {
    const Project& project = sample();
    const Take take = play(project, {.seconds = 10,
                                     .gait = Gait::Idle,
                                     .start = Control::Powered,
                                     .stage = StageKind::Wall,
                                     .events = {{0, event::Hit{.impulse = 150}},
                                                {0, event::Die{}},
                                                {0, event::GetUp{}},
                                                {9.5F, event::Blast{.offset = -axisZ}}}});
    const Pose& standing = take.frames[frameAt(9.4F)].pose;
    EXPECT_NEAR(standing[boneOf(project, "foot_l")].position.y, bodyNamed(project.profile, "foot_l").bind.position.y,
                0.02F);
    EXPECT_LT(standing[boneOf(project, "prop_r")].position.y, 0.3F);
    EXPECT_GT(take.frames.back().bodies[0].position.z, standing[boneOf(project, "pelvis")].position.z + 0.5F);
}

TEST(Scenario, TheLivingWalkDownStairsAndCanBeLifted) {
    const Project& project = sample();
    const Take stairs =
        play(project, {.seconds = 5, .gait = Gait::Walk, .start = Control::Animated, .stage = StageKind::Stairs});
    EXPECT_NEAR(stairs.frames.back().bodies[0].position.y - stairs.stage->floor, stairs.frames[0].bodies[0].position.y,
                0.06F);
    const Take lifted = play(project, {.seconds = 1,
                                       .start = Control::Animated,
                                       .events = {{0, event::Grab{"chest"}}, {0, event::Pull{{0, 2.5F, 0}}}}});
    EXPECT_GT(lifted.frames.back().bodies[0].position.y, 1.8F);
}

TEST(Scenario, APinnedBodyStaysWhereItIsThroughADeathAndABlast) {
    const Project& project = sample();
    const Take take =
        play(project, {.seconds = 2,
                       .start = Control::Animated,
                       .events = {{0.1F, event::Pin{{"head"}}}, {0.2F, event::Die{}}, {1, event::Blast{}}}});
    const int head = findBody(project.profile, "head");
    EXPECT_LT(farthestApart({take.frames.back().bodies[head]}, {take.frames[0].bodies[head]}), 1e-3F);
}

TEST(Scenario, EachBuiltInOneButTheShoveEndsLyingStillAtAnySize) {
    for (const float height : {0.4F, 1.8F, 6.0F}) {
        const Project project = fitRig(sampleRig(), {}, {.placement = {.height = height}});
        for (const std::string name : scenarioNames) {
            SCOPED_TRACE(fmt::format("{} at {} m", name, height));
            const Take take = play(project, loadScenario(name).value());
            const Pose& end = take.frames.back().pose;
            const float head = end[boneOf(project, "head")].position.y;
            EXPECT_LT(take.measures.jointGap, 0.005F * height);
            if (name == "shove") {
                EXPECT_GT(head, 0.8F * height);
                continue;
            }
            EXPECT_TRUE(take.measures.restTime);
            EXPECT_LT(head, name == "ledge" ? -height : name == "stairs" ? -0.15F * height : 0.2F * height);
        }
    }
}

TEST(Scenario, WhatTheUserDoesReplaysToTheSameFramesFromItsFile) {
    const Project& project = sample();
    Simulation live =
        Simulation::start(*project.character, project.profile,
                          {.seed = 3, .gait = Gait::Walk, .start = Control::Powered, .stage = StageKind::Crates})
            .value();
    const auto run = [&](int frames) {
        for (; frames > 0; --frames) {
            live.step();
        }
    };
    const int chest = findBody(project.profile, "chest");
    run(7);
    live.shoot(weaponNamed("burst"), chest, live.frame().bodies[chest].position, glm::normalize(Vec3(0.3F, 0.1F, -1)));
    run(9);
    insist(live.act(event::Die{}));
    live.grab(chest, live.frame().bodies[chest].position);
    for (int frame = 0; frame < 20; ++frame) {
        live.pullTo({0, 1, 0});
        live.pullTo({0.1F, 1.5F, -0.13F * float(frame)});
        run(1);
    }
    live.letGo();
    run(40);

    const Take again = play(project, parseScenario(formatScenario(replayOf(live.take()))).value());
    ASSERT_EQ(again.frames.size(), live.take().frames.size());
    for (size_t frame = 0; frame < again.frames.size(); ++frame) {
        ASSERT_EQ(again.frames[frame].pose, live.take().frames[frame].pose) << frame;
        ASSERT_EQ(again.frames[frame].crates, live.take().frames[frame].crates) << frame;
    }
}

TEST(Scenario, AFileKeepsEveryFieldAndEveryBitOfItsNumbers) {
    const Scenario example =
        parseScenario(readFile(sourceFile("tests/data/every_field.scenario.json")).value()).value();
    EXPECT_EQ(example.events.size(), actionNames.size());
    EXPECT_TRUE(rc::check([&] {
        const auto number = [] { return float(*rc::gen::inRange(1, 1 << 24)) / 170001; };
        Scenario scenario = example;
        scenario.seed = *rc::gen::arbitrary<uint32_t>();
        scenario.speed = number();
        scenario.events.push_back({5 + number(), event::Pull{{number(), -number(), 1 / number() / 1000}}});
        scenario.events.push_back({110, event::Push{{number(), 1, -number()}, number(), number()}});
        scenario.behaviours.resize(*rc::gen::inRange<size_t>(0, example.behaviours.size()));
        RC_ASSERT(parseScenario(formatScenario(scenario)).value() == scenario);
    }));
}

TEST(Scenario, AnUnknownNameListsTheNearMatches) {
    const auto error = [](const Action& action) {
        return describe(
            simulate(*sample().character, sample().profile, {.generic = true, .events = {{1, action}}}).error());
    };
    EXPECT_THAT(error(event::Hit{.body = "hed"}), testing::AllOf(HasSubstr("\"head\""), HasSubstr("type \"hit\"")));
    EXPECT_THAT(error(event::Die{"wlak"}), HasSubstr("\"walk\""));
    EXPECT_THAT(error(event::Reach{.chain = "arml"}), HasSubstr("\"arm_l\""));
    EXPECT_THAT(error(event::SetChain{.drive = "stuned"}), HasSubstr("\"stunned\""));
    EXPECT_THAT(describe(loadScenario("explosoin").error()), HasSubstr("\"explosion\""));
}

} // namespace
} // namespace ragsmith
