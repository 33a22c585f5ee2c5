#include "core/simulation/directed/pipeline.h"
#include "core/simulation/directed/search.h"
#include "core/simulation/directed/variant.h"
#include "core/simulation/scenario_io.h"
#include "tests/support/figure.h"

#include <gmock/gmock.h>

#include <numeric>

namespace ragsmith {
namespace {

Ending endingWhenTurned(const Assembly& ragdoll, const Transform& move) {
    Frame frame;
    for (const Body& body : ragdoll.bodies) {
        frame.bodies.push_back(move * body.bind);
    }
    return endingOf(ragdoll, frame);
}

Quat turn(float degrees, const Vec3& axis) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

TEST(Ending, AHeadingTurnsFromZTowardXAndAFaceIsTheBellys) {
    const Assembly ragdoll = test::humanoidFigure().ragdoll;
    const Ending prone = endingWhenTurned(ragdoll, {.rotation = turn(70, axisY) * turn(90, axisX)});
    EXPECT_NEAR(prone.headingDeg, 70, 1);
    EXPECT_EQ(prone.face(), Face::Down);
    const Ending supine = endingWhenTurned(ragdoll, {.rotation = turn(-90, axisX)});
    EXPECT_EQ(supine.face(), Face::Up);
    EXPECT_FALSE(endingWhenTurned(ragdoll, {.rotation = turn(90, axisZ)}).face());

    EXPECT_TRUE(missOf(ragdoll, supine, {supine.place + Vec2(0.2F, 0), Face::Up, -155}).reaches());
    EXPECT_TRUE(missOf(ragdoll, supine, {supine.place, {}, 155}).reaches());
    EXPECT_FALSE(missOf(ragdoll, supine, {supine.place + Vec2(0.2F, 0.2F)}).reaches());
    EXPECT_FALSE(missOf(ragdoll, supine, {supine.place, Face::Down}).reaches());
    EXPECT_FALSE(missOf(ragdoll, supine, {supine.place, {}, 145}).reaches());
}

TEST(Ending, ALevelTrunkHasItsBellyUnderIt) {
    test::Figure beast;
    beast.addLink(none, {0, 1, 0}, {0, 1, 1}, 10, {});
    beast.addLink(0, {0, 1, 1}, {0, 1, 1.4F}, 3, {});
    beast.ragdoll.bodies[1].role = "head";
    const Ending ending = endingWhenTurned(beast.ragdoll, {.rotation = turn(180, axisZ)});
    EXPECT_EQ(ending.face(), Face::Up);
    EXPECT_NEAR(ending.headingDeg, 0, 1);
}

TEST(Variant, NudgesFollowTheFatalBlowAndNeverAddUp) {
    const Scenario shot{.start = Control::Animated, .events = {{0.5F, event::Die{}}, {0.5F, event::Hit{}}}};
    const Variant variant{.pushes = {Vec2(1, 0), Vec2(0, -1)}};
    const Scenario once = varied(shot, variant, {});
    ASSERT_EQ(once.events.size(), 4);
    EXPECT_EQ(once.events[2], (Event{0.5F, event::Push{axisX, nudges[0].fastest}}));
    EXPECT_EQ(varied(once, variant, {}), once);
    EXPECT_EQ(frameAt(varied(shot, {.delay = -1}, {}).events[1].time), frameAt(0.5F - longestDelay));
}

TEST(Pipeline, GivesTheSameOutcomesOnAnyNumberOfThreads) {
    const Pipeline<size_t> pipeline{.depth = 4,
                                    .plan =
                                        [](size_t index, std::span<const size_t> known) {
                                            return [sum = std::reduce(known.begin(), known.end(), index)](auto&) {
                                                std::this_thread::sleep_for(std::chrono::microseconds(sum % 7 * 100));
                                                return sum;
                                            };
                                        },
                                    .enough = [](auto all) { return all.size() == 40; },
                                    .watch = [] { return true; }};
    const std::vector<size_t> alone = pipeline.run(1);
    ASSERT_EQ(alone.size(), 40);
    EXPECT_EQ(alone[6], 6 + 0 + 1 + 2);
    EXPECT_EQ(pipeline.run(3), alone);
}

TEST(DirectedDeath, GivesUnlikeTakesThatReachTheGoalAndReplayFromTheirFiles) {
    const auto [character, ragdoll] = test::humanoidFigure();
    const Goal goal{{0.5F, -0.3F}};
    const std::vector<Take> takes = directDeath(character, ragdoll, {}, goal, unwatched, 1).value();
    const std::vector<Take> shared = directDeath(character, ragdoll, {}, goal, unwatched, 5).value();
    ASSERT_EQ(takes.size(), 4);
    ASSERT_EQ(shared.size(), 4);
    float before = 0;
    for (size_t index = 0; index < takes.size(); ++index) {
        const Take& take = takes[index];
        EXPECT_EQ(take.scenario, shared[index].scenario);
        EXPECT_NE(take.scenario.seed, takes[(index + 1) % takes.size()].scenario.seed);
        const Take again = simulate(character, ragdoll, parseScenario(formatScenario(take.scenario)).value()).value();
        const Vec3 root = again.frames.back().bodies[0].position;
        EXPECT_EQ(root, take.frames.back().bodies[0].position);
        const float metres = glm::distance(Vec2(root.x, root.z), goal.place);
        EXPECT_LT(metres, 0.25F);
        EXPECT_LE(std::exchange(before, metres), metres);
    }
}

TEST(DirectedDeath, CanBeCancelled) {
    const auto [character, ragdoll] = test::humanoidFigure();
    const auto takes = directDeath(character, ragdoll, {}, {{50, 0}}, [](float share) { return share == 0; });
    EXPECT_EQ(takes.error().code, "cancelled");
}

} // namespace
} // namespace ragsmith
