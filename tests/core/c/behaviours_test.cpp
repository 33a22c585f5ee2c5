#include "tests/core/c/host.h"

#include <gmock/gmock.h>

#include <set>

namespace ragsmith::test {
namespace {

/// The sample on a floor, in a game that moves its character along with a stagger.
class CBehaviours : public testing::Test {
protected:
    CBehaviours() { host.collider({.type = RagsmithPlane}); }

    void power(uint32_t behaviours) const {
        ok(ragsmithActivate(ragdoll, RagsmithPowered,
                            at(RagsmithHandOver{.size = sizeof(RagsmithHandOver), .behaviours = behaviours})));
    }

    /// The postures that it goes through.
    std::set<int> play(float seconds) {
        std::set<int> postures;
        for (int step = 0; step < int(seconds / tick); ++step) {
            host.animate(ragdoll, pose, place);
            host.run(tick);
            const RagsmithState state = stateOf(ragdoll);
            postures.insert(state.posture);
            place.position += state.posture == RagsmithStaggering ? fromC(state.stray) : Vec3(0);
        }
        return postures;
    }

    Host host;
    const Pose& pose = fittedSample().character->referencePose;
    Transform place;
    RagsmithRagdoll ragdoll = host.spawn();
};

TEST_F(CBehaviours, APushedFigureStaggersAndStandsWhereTheGameHasFollowedIt) {
    power(RagsmithBalance);
    play(0.5F);
    ok(ragsmithPush(ragdoll, at(RagsmithVec3{0, 0, -0.6F})));
    EXPECT_TRUE(play(3).contains(RagsmithStaggering));
    EXPECT_EQ(stateOf(ragdoll).posture, RagsmithStanding);
    EXPECT_LT(place.position.z, -0.1F);
    EXPECT_LT(glm::length(fromC(stateOf(ragdoll).stray)), 0.15F);
}

TEST_F(CBehaviours, AStaggerGoesOnThroughATeleport) {
    power(RagsmithBalance);
    play(0.5F);
    ok(ragsmithPush(ragdoll, at(RagsmithVec3{0, 0, -0.6F})));
    ASSERT_TRUE(play(0.2F).contains(RagsmithStaggering));
    const Transform away{{5, 0, 0}, glm::angleAxis(2.0F, axisY)};
    ok(ragsmithTeleport(ragdoll, at(toC(away))));
    place = away * place;
    play(3);
    EXPECT_EQ(stateOf(ragdoll).posture, RagsmithStanding);
}

TEST_F(CBehaviours, BlowsFromBeforeItsBehavioursDoNotCount) {
    power(0);
    ok(ragsmithPush(ragdoll, at(RagsmithVec3{0, 0, 1})));
    play(2);
    ok(ragsmithSetBehaviours(ragdoll, RagsmithCatchFall));
    EXPECT_EQ(play(1), std::set<int>{RagsmithLed});
}

TEST_F(CBehaviours, WithoutBalanceAPushFellsOnlyOneThatHasBehaviours) {
    power(0);
    ok(ragsmithPush(ragdoll, at(RagsmithVec3{0, 0, 1})));
    EXPECT_NEAR(stateOf(ragdoll).velocity.z, 1, 0.01F);
    EXPECT_EQ(play(1), std::set<int>{RagsmithLed});

    ok(ragsmithSetBehaviours(ragdoll, RagsmithCatchFall | 1U << 31U));
    ok(ragsmithPush(ragdoll, at(RagsmithVec3{0, 0, 1})));
    EXPECT_TRUE(play(1).contains(RagsmithFalling));
    EXPECT_FALSE(stateOf(ragdoll).alive);
}

TEST_F(CBehaviours, OutOfTheWorldAPushIsAFlinch) {
    ok(ragsmithSetBehaviours(ragdoll, RagsmithBalance));
    EXPECT_EQ(ragsmithPush(ragdoll, at(RagsmithVec3{NAN})), RagsmithBadArgument);
    ok(ragsmithPush(ragdoll, at(RagsmithVec3{0, 0, -1})));
    EXPECT_EQ(play(0.1F), std::set<int>{RagsmithLed});
    EXPECT_GT(farthestApart(host.drawn(ragdoll), pose), 0.01F);
}

TEST_F(CBehaviours, ARigSaysWhatItLacks) {
    EXPECT_EQ(ragsmithCanDo(host.rig, ~0U), RagsmithOk);
    Profile headless = fittedSample().profile;
    headless.bodies[findBody(headless, "head")].role = "other";
    ok(host.tryRig(formatProfile(headless), fittedSample().character->skeleton));
    EXPECT_EQ(ragsmithCanDo(host.rig, RagsmithBalance | RagsmithWrithe), RagsmithOk);
    EXPECT_EQ(ragsmithCanDo(host.rig, RagsmithBalance | RagsmithProtectHead), RagsmithBadProfile);
    EXPECT_STREQ(ragsmithErrorCode(), "behaviour-unsuited");
    EXPECT_THAT(ragsmithError(), testing::HasSubstr("no head"));
}

} // namespace
} // namespace ragsmith::test
