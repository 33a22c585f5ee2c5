#include "core/geometry/extent.h"
#include "core/model/words.h"
#include "core/runtime/ragdoll.h"
#include "core/simulation/scenario_io.h"
#include "tests/support/conduct.h"
#include "tests/support/figure.h"
#include "tests/support/files.h"
#include "tests/support/rigs.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

// A few directions of what tests/bench/behaviours.cpp tries from all, and the ground's part in it.
namespace ragsmith::test {
namespace {

const Project& sample() {
    static const Project project = fitRig(sampleRig());
    return project;
}

const Subject& subject() {
    static const Subject one(*sample().character, sample().profile);
    return one;
}

Vec3 placeOf(const Frame& frame, const char* body) {
    return frame.bodies[findBody(sample().profile, body)].position;
}

/// The sum over the frames from one time to another of how far a body moves in the pelvis's frame.
float stirOf(const Take& take, const char* body, float from, float to) {
    const auto local = [&](size_t frame) {
        const Frame& at = take.frames[std::min(frame, take.frames.size() - 1)];
        return inverse(at.bodies[0]) * placeOf(at, body);
    };
    float sum = 0;
    for (size_t frame = frameAt(from); frame < frameAt(to); ++frame) {
        sum += glm::distance(local(frame), local(frame + 1));
    }
    return sum;
}

TEST(Behaviours, ANudgeTakesNoStepAndAShoveAFew) {
    for (const float way : {0.0F, 100.0F, 180.0F, 290.0F}) {
        SCOPED_TRACE(way);
        const Take nudged = subject().play(pushed(0.2F, way, 3));
        EXPECT_TRUE(subject().stands(nudged));
        EXPECT_EQ(subject().footworkOf(nudged).steps, 0);
        const Take shoved = subject().play(pushed(0.7F, way, 4));
        EXPECT_TRUE(subject().stands(shoved));
        EXPECT_THAT(subject().footworkOf(shoved).steps, testing::AllOf(testing::Ge(1), testing::Le(3)));
        EXPECT_LT(subject().footworkOf(shoved).slide, 0.03F);
        EXPECT_LE(shoved.measures.assistForce, 100);
        EXPECT_LT(shoved.measures.assistImpulse, 0.7F * subject().mass() / 3);
    }
}

TEST(Behaviours, ItStandsAndStepsWithNoForceFromOutside) {
    Profile unaided = sample().profile;
    unaided.reactions.assist = 0;
    const Subject alone(*sample().character, unaided);
    const Take take = alone.play(pushed(0.6F, 180, 4));
    EXPECT_TRUE(alone.stands(take));
    EXPECT_LT(take.measures.assistForce, 0.01F);
    EXPECT_LT(placeOf(take.frames.back(), "pelvis").z, -0.1F);
}

TEST(Behaviours, InAFallAHandLandsFirstAndTheHeadIsSpared) {
    for (const float way : {0.0F, 90.0F, 180.0F}) {
        SCOPED_TRACE(way);
        const Scenario scenario = pushed(2.5F, way, 8);
        const Take take = subject().play(scenario);
        const Landing head = subject().landingOf(take, "head");
        EXPECT_FALSE(subject().stands(take));
        EXPECT_LT(std::min(subject().landingOf(take, "hand_l"), subject().landingOf(take, "hand_r")).frame, head.frame);
        EXPECT_LT(head.speed, subject().landingOf(subject().play(limpTwin(scenario)), "head").speed * 2 / 3);
        EXPECT_TRUE(take.measures.restTime);
    }
}

TEST(Behaviours, WithFewerStepsToSpendItFallsSooner) {
    Profile frail = sample().profile;
    frail.reactions.staggerSteps = 0;
    const Subject weak(*sample().character, frail);
    EXPECT_TRUE(weak.stands(weak.play(pushed(0.2F, 180, 3))));
    EXPECT_FALSE(weak.stands(weak.play(pushed(0.7F, 180, 3))));
}

TEST(Behaviours, ItStepsNeitherThroughAWallNorOnAir) {
    for (const auto& [stage, way] : {std::pair(StageKind::Wall, 180.0F), {StageKind::Ledge, 0.0F}}) {
        Scenario scenario = pushed(1.6F, way, 4);
        scenario.stage = stage;
        const Take take = subject().play(scenario);
        const Box& block = take.stage->blocks.at(0);
        EXPECT_LT(take.measures.groundDepth, 0.01F);
        const Vec3 end = placeOf(take.frames.back(), "pelvis");
        if (stage == StageKind::Wall) {
            EXPECT_GT(end.z, block.center.z + block.halfExtents.z);
        } else {
            EXPECT_FALSE(subject().stands(take));
            EXPECT_LT(end.y, 0.3F);
        }
    }
}

TEST(Behaviours, ItsFeetFollowStepsAndSlopes) {
    // Each is the side view of a ground, as distances ahead and heights.
    const std::vector<Vec2> grounds[] = {{{-3, 0}, {0.25F, 0}, {0.25F, -0.18F}, {3, -0.18F}},
                                         {{-3, 0}, {0.3F, 0}, {0.3F, 0.15F}, {3, 0.15F}},
                                         {{-3, 0}, {0.3F, 0}, {4, -1.35F}}, // 20°
                                         {{-3, 0}, {0.22F, 0}, {4, 1.38F}}};
    for (const auto& ground : grounds) {
        std::string obj;
        for (size_t point = 0; point < ground.size(); ++point) {
            obj += fmt::format("v -3 {1} {0}\nv 3 {1} {0}\n", ground[point].x, ground[point].y);
            obj += point > 0 ? "f -4 -2 -1 -3\n" : "";
        }
        SCOPED_TRACE(obj);
        const ScratchFolder folder;
        Scenario scenario = pushed(0.75F, 0, 4);
        scenario.stage = StageKind::Mesh;
        scenario.stageFile = folder.write("ground.obj", obj).string();
        const Take take = subject().play(scenario);
        EXPECT_TRUE(subject().stands(take));
        // At some time a whole sole lies on the new ground.
        const auto liesOnIt = [&](const Frame& frame, const char* name) {
            const int foot = findBody(sample().profile, name);
            const Vec2 from = ground[ground.size() - 2];
            const Vec2 way = glm::normalize(ground.back() - from);
            const Vec3 normal(0, way.x, -way.y);
            const Body& body = sample().profile.bodies[foot];
            const Vec3 up = frame.bodies[foot].rotation * glm::conjugate(body.bind.rotation) * axisY;
            return glm::dot(up, normal) > 0.99F && std::abs(reach(body, frame.bodies[foot], -normal) +
                                                            glm::dot(Vec3(0, from.y, from.x), normal)) < 0.01F;
        };
        EXPECT_TRUE(std::ranges::any_of(
            take.frames, [&](const Frame& frame) { return liesOnIt(frame, "foot_l") || liesOnIt(frame, "foot_r"); }));
    }
}

TEST(Behaviours, ItStandsFacingUpASlope) {
    const ScratchFolder folder;
    Scenario scenario = pushed(0, 0, 5);
    scenario.stage = StageKind::Mesh;
    scenario.stageFile =
        folder.write("slope.obj", "v -3 -1.09 -3\nv 3 -1.09 -3\nv 3 1.09 3\nv -3 1.09 3\nf 1 4 3 2\n").string();
    const Take take = subject().play(scenario); // 20°
    EXPECT_TRUE(subject().stands(take));
    EXPECT_LT(take.measures.pastLimitDeg, 5);
}

TEST(Behaviours, NoneMakesATrialFail) {
    EXPECT_THAT(subject().trialFaults(), testing::IsEmpty());
}

TEST(Behaviours, ALongWrithingIsPlayedToItsEnd) {
    Profile profile = sample().profile;
    profile.reactions.writheSeconds = 24;
    const Take take = Subject(*sample().character, profile).play(loadScenario("wounded").value());
    EXPECT_GT(take.measures.restTime.value_or(0), 22);
}

TEST(Behaviours, AWalkIsLedByItsClipUntilABlow) {
    Scenario scenario = pushed(0, 0, 3);
    scenario.gait = Gait::Walk;
    const Take walked = subject().play(scenario);
    EXPECT_TRUE(subject().stands(walked));
    EXPECT_GT(placeOf(walked.frames.back(), "pelvis").z, 2.5F);
    scenario.events = pushed(2, 0, 3).events;
    EXPECT_FALSE(subject().stands(subject().play(scenario)));
}

TEST(Behaviours, APushInTheFirstFrameIsFeltInFull) {
    Scenario scenario = pushed(0.7F, 90, 3);
    scenario.events[0].time = 0;
    const Take take = subject().play(scenario);
    EXPECT_TRUE(subject().stands(take));
    EXPECT_GT(std::abs(placeOf(take.frames.back(), "pelvis").x), 0.15F);
}

TEST(Behaviours, AGrazeDoesNotFellARunner) {
    Scenario scenario = pushed(0.2F, 180, 2);
    scenario.gait = Gait::Run;
    EXPECT_TRUE(subject().stands(subject().play(scenario)));
}

TEST(Behaviours, AnAnimatedLegLeavesItToItsAnimation) {
    Scenario scenario = pushed(0, 0, 2);
    scenario.events = {{0.3F, event::SetChain{.chain = "leg_l", .control = Control::Animated}}};
    EXPECT_TRUE(subject().stands(subject().play(scenario)));
}

TEST(Behaviours, ACorpseThatHangsComesToRest) {
    Scenario scenario = pushed(0, 0, 0);
    scenario.seconds.reset();
    scenario.drop = 3;
    scenario.events = {{0, event::Pin{{"chest"}}}, {0.1F, event::Die{}}};
    EXPECT_TRUE(subject().play(scenario).measures.restTime);
}

TEST(Behaviours, ItWindmillsInALongFallWithNoTorqueFromOutside) {
    Scenario scenario = loadScenario("high-fall").value();
    const float flailing = stirOf(subject().play(scenario), "hand_l", 0.6F, 1.2F);
    std::erase(scenario.behaviours, Behaviour::Windmill);
    EXPECT_GT(flailing, 3 * stirOf(subject().play(scenario), "hand_l", 0.6F, 1.2F));
    EXPECT_LT(subject().windmillDrift(), 0.05F);
}

TEST(Behaviours, TheWoundedWritheEverLessAndThenRest) {
    Scenario scenario = loadScenario("wounded").value();
    const Take take = subject().play(scenario);
    ASSERT_TRUE(take.measures.restTime);
    const auto stirFrom = [&](float time) {
        return stirOf(take, "shin_l", time, time + 1) + stirOf(take, "shin_r", time, time + 1);
    };
    EXPECT_GT(stirFrom(3.2F), 0.4F);
    EXPECT_LT(stirFrom(5), 0.7F * stirFrom(3.2F)); // Before the collapse straightens the legs.
    std::erase(scenario.behaviours, Behaviour::Writhe);
    EXPECT_LT(subject().play(scenario).measures.restTime.value(), *take.measures.restTime - 1);
}

TEST(TwoJointLimits, KeepARunnerOutOfTheSplits) {
    Profile supple = sample().profile;
    supple.splitsDeg = supple.straightLegDeg = std::nullopt;
    const Subject doll(*sample().character, supple);
    float without = 0;
    for (int moment = 0; moment < 12; moment += 2) {
        EXPECT_LT(subject().widestThighsDeg(float(moment) / 12, -1), 105) << moment;
        without = std::max(without, doll.widestThighsDeg(float(moment) / 12, -1));
    }
    EXPECT_GT(without, 110);
}

TEST(TwoJointLimits, AShinRisesNoFurtherThanAStraightLegCan) {
    const auto shinDeg = [](std::optional<float> limit) {
        Profile profile = sample().profile;
        profile.straightLegDeg = limit;
        profile.splitsDeg.reset();
        const Scenario scenario{.seconds = 2,
                                .collapse = false,
                                .events = {{0, event::Pin{{"pelvis"}}},
                                           {0, event::Grab{"foot_l"}},
                                           {0.1F, event::Pull{{0.1F, 1.2F, 1.2F}}},
                                           {1, event::Pull{{0.1F, 2.4F, 1.2F}}}}};
        const Frame last = Subject(*sample().character, profile).play(scenario).frames.back();
        return glm::degrees(std::acos(-glm::normalize(placeOf(last, "foot_l") - placeOf(last, "shin_l")).y));
    };
    EXPECT_NEAR(shinDeg(85), 85, 2);
    EXPECT_NEAR(shinDeg(60), 60, 2);
    EXPECT_GT(shinDeg({}), 95);
}

} // namespace
} // namespace ragsmith::test
