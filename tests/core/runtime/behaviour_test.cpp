#include "core/runtime/behaviour/collapse.h"
#include "core/runtime/behaviour/muscles.h"
#include "core/runtime/rig/definition.h"
#include "tests/support/figure.h"

#include <gmock/gmock.h>

// Behaviours from senses to orders, with no world.
namespace ragsmith {
namespace {

class Seam : public testing::Test {
protected:
    Seam() {
        for (size_t body = 0; body < def->bodies.size(); ++body) {
            const Transform& frame = def->assembly.bodies[body].bind;
            senses.bodies.push_back({frame, frame * def->bodies[body].mass.bodyFromMass.position});
        }
        orders.bodies.resize(senses.bodies.size());
    }

    /// The nudges of a kind since the last call.
    template <class Kind>
    std::vector<Kind> take() {
        std::vector<Kind> found;
        for (const Nudge& each : std::exchange(orders.nudges, {})) {
            if (const auto* held = std::get_if<Kind>(&each)) {
                found.push_back(*held);
            }
        }
        return found;
    }

    void standFor(Collapse& collapse, float seconds) {
        senses.support = {0, 0};
        for (int step = 0; step < std::lround(seconds * 100); ++step) {
            collapse.advance(0.01F, senses, orders);
        }
    }

    test::Figure figure = test::humanoidFigure();
    std::shared_ptr<const RagdollDef> def = bindRagdoll(figure.ragdoll, figure.character.skeleton).value();
    Senses senses{.up = axisY};
    Orders orders;
};

TEST_F(Seam, AStandingFigureBucklesThenGoesSlackAndIsPressedOverIfItStaysUp) {
    Collapse collapse(*def, {.slackGrip = 0.25F});
    collapse.begin(1, senses, orders);
    EXPECT_EQ(take<nudge::KickJoint>().size(), 6U);
    standFor(collapse, 0.7F);
    EXPECT_EQ(orders.slack.grip, 0.25F);
    EXPECT_TRUE(orders.nudges.empty());
    standFor(collapse, 0.5F);
    EXPECT_EQ(orders.slack, Slack());
    const std::vector<nudge::PushRoot> pushes = take<nudge::PushRoot>();
    ASSERT_FALSE(pushes.empty());
    EXPECT_GT(glm::length(pushes.back().impulse), glm::length(pushes.front().impulse));
    EXPECT_EQ(pushes.back().impulse.y, 0);
    standFor(collapse, 2);
    EXPECT_FALSE(collapse.active());
}

TEST_F(Seam, ARunnerOnlyStumblesAndNothingFallsWithNoGravity) {
    Collapse collapse(*def, {});
    senses.bodies[0].velocity = axisZ * 4.0F;
    collapse.begin(1, senses, orders);
    EXPECT_TRUE(orders.nudges.empty());
    standFor(collapse, 0.2F);
    EXPECT_EQ(take<nudge::KickJoint>().size(), 6U);
    senses.up = senses.bodies[0].velocity = Vec3(0);
    collapse.begin(1, senses, orders);
    EXPECT_TRUE(orders.nudges.empty() && !collapse.active());
}

TEST_F(Seam, AGameSetsHowHardLegsBuckle) {
    const auto kickWith = [&](float spin) {
        Collapse(*def, {.buckleSpin = spin}).begin(7, senses, orders);
        return take<nudge::KickJoint>().at(0).spin;
    };
    EXPECT_FLOAT_EQ(kickWith(20), 4 * kickWith(5));
    EXPECT_EQ(Ragdoll::create(def, {.collapse = {.slump = -1}}).error().place, "collapse");
}

TEST_F(Seam, MusclesCarryWhatIsAnimatedAndLetGoAfterDeath) {
    const int arm = findBody(def->assembly, "upper_arm_l");
    const int hand = findBody(def->assembly, "hand_l");
    Muscles muscles(*def);
    muscles.begin(Control::Animated, senses);
    muscles.setControl(arm, Control::Limp, 1, 0);
    muscles.aim(figure.character.referencePose, {axisZ * 0.02F}, 0.01F, 0, senses, orders);
    muscles.steer(senses, orders);
    EXPECT_NEAR(orders.bodies[0].carry.value().velocity.z, 2, 1e-4F);
    EXPECT_FALSE(orders.bodies[arm].carry || orders.bodies[arm].aim.value().turn.pulls());
    EXPECT_TRUE(!orders.bodies[hand].carry && orders.bodies[hand].aim.value().turn.pulls());

    muscles.die(orders);
    muscles.advance(10);
    muscles.steer(senses, orders);
    EXPECT_TRUE(std::ranges::none_of(orders.bodies, [](const BodyOrder& order) { return order.carry || order.aim; }));
}

} // namespace
} // namespace ragsmith
