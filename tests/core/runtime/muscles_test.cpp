#include "core/base/insist.h"
#include "tests/core/runtime/living.h"

namespace ragsmith {
namespace {

using namespace test;
using testing::HasSubstr;

/// The root follows the animation exactly, and all else is powered.
void pinRoot(Ragdoll& ragdoll) {
    insist(ragdoll.setControl("pelvis", Control::Animated));
}

TEST(Muscles, ABlockedForearmGivesWayAndReturns) {
    const Figure figure = humanoidFigure();
    const int forearm = figure.bone("forearm_l");
    const auto bendElbow = [&](float seconds) {
        Pose pose = figure.character.referencePose;
        const Quat turn = glm::angleAxis(-std::min(seconds, 1.0F) * 1.5F, axisY);
        const Vec3 elbow = pose[forearm].position;
        for (int bone = forearm; bone <= figure.bone("finger_l"); ++bone) {
            pose[bone] = Transform{elbow - turn * elbow, turn} * pose[bone];
        }
        return pose;
    };
    Living scene(figure.ragdoll, figure.character.skeleton, bendElbow, Control::Powered);
    pinRoot(scene.ragdoll);
    scene.props.emplace_back(*scene.world, boxShape({0.2F, 0.5F, 0.2F}), Vec3(0.72F, 1.45F, 0.3F));
    EXPECT_LT(scene.play(1.5F, [&] { return scene.widestGap(); }), 0.003F);
    EXPECT_GT(scene.lag(forearm), 30);
    EXPECT_LT(scene.pose()[figure.bone("hand_l")].position.z, 0.1F);

    scene.props.clear();
    scene.play(1);
    EXPECT_LT(scene.lag(forearm), 3);
}

TEST(Muscles, AnAnimatedChainIsUntouchedWhileAnotherIsLimp) {
    const Figure figure = humanoidFigure();
    for (const World kind : {World::Tuned, World::Stock}) {
        Living scene = Living::running(figure, Control::Animated, kind);
        insist(scene.ragdoll.setControl("arm_r", Control::Limp));
        const float stray = scene.play(0.9F, [&] {
            Pose drawn = scene.pose();
            for (int bone = figure.bone("clavicle_r"); bone <= figure.bone("finger_r"); ++bone) {
                drawn[bone] = scene.wanted[bone];
            }
            return farthestApart(drawn, scene.wanted);
        });
        EXPECT_LT(stray, 1e-5F);
        const Pose drawn = scene.pose();
        const int hand = figure.bone("hand_r");
        EXPECT_LT(drawn[hand].position.y, scene.wanted[hand].position.y - 0.25F);
        EXPECT_NEAR(glm::distance(drawn[hand].position, drawn[figure.bone("forearm_r")].position), 0.26F, 1e-4F);
    }
}

TEST(Muscles, TheProfileSaysWhichChainsSwingOnAnAnimatedBody) {
    Figure figure = humanoidFigure();
    figure.ragdoll.chains[findChain(figure.ragdoll, "arm_l")].control = Control::Limp;
    Living scene = Living::standing(figure, Control::Animated);
    scene.play(1.5F);
    EXPECT_GT(scene.lag(figure.bone("upper_arm_l")), 45);
    EXPECT_LT(scene.lag(figure.bone("upper_arm_r")), 0.01F);
}

TEST(Muscles, AChainFadesBackIntoTheAnimationWithNoJump) {
    const Figure figure = humanoidFigure();
    Living scene = Living::standing(figure, Control::Animated);
    insist(scene.ragdoll.setControl("arm_l", Control::Limp));
    scene.play(2);
    const int arm = figure.bone("upper_arm_l");
    const float hanging = scene.lag(arm);
    ASSERT_GT(hanging, 45);

    insist(scene.ragdoll.setControl("arm_l", Control::Animated, 1, 0.5F));
    float last = hanging;
    EXPECT_LT(scene.play(0.25F, [&] { return std::abs(std::exchange(last, scene.lag(arm)) - scene.lag(arm)); }), 4);
    EXPECT_NEAR(last, hanging / 2, hanging / 10);
    scene.play(0.3F);
    EXPECT_LT(farthestApart(scene.pose(), scene.wanted), 1e-5F);
    EXPECT_TRUE(scene.ragdoll.isAnimated(findBody(figure.ragdoll, "hand_l")));
}

TEST(Muscles, AStifferDriveSagsLess) {
    const Figure figure = humanoidFigure();
    float sag = 180;
    for (const char* drive : {"limp", "stunned", "tense", "stiff"}) {
        Living scene = Living::standing(figure, Control::Powered);
        pinRoot(scene.ragdoll);
        insist(scene.ragdoll.setDrive("arm_l", drive));
        scene.play(1.5F);
        EXPECT_LT(scene.lag(figure.bone("upper_arm_l")), sag * 0.7F) << drive;
        sag = scene.lag(figure.bone("upper_arm_l"));
    }
}

TEST(Muscles, APoweredFigureFollowsItsRootInEitherWorld) {
    const Figure figure = humanoidFigure();
    for (const World kind : {World::Tuned, World::Stock}) {
        Living scene = Living::running(figure, Control::Powered, kind);
        const int head = figure.bone("head");
        EXPECT_LT(
            scene.play(0.9F, [&] { return glm::distance(scene.pose()[head].position, scene.wanted[head].position); }),
            kind == World::Tuned ? 0.03F : 0.15F);
    }
}

TEST(Muscles, AHitWeakensTheNearestDrivesMostAndTheyRecover) {
    const Figure figure = humanoidFigure();
    Living scene = Living::standing(figure, Control::Powered);
    const auto tone = [&](const char* body) { return scene.ragdoll.tone(findBody(figure.ragdoll, body)); };
    scene.play(0.5F);
    insist(scene.ragdoll.strike({{0, 0, -30}, findBody(figure.ragdoll, "upper_arm_l")}));
    EXPECT_LT(tone("upper_arm_l"), 0.5F);
    EXPECT_LT(tone("upper_arm_l"), tone("chest"));
    EXPECT_LT(tone("chest"), tone("shin_r"));
    EXPECT_GT(scene.play(0.3F, [&] { return scene.lag(figure.bone("upper_arm_l")); }), 8);
    scene.play(1.2F);
    EXPECT_EQ(tone("upper_arm_l"), 1);
    EXPECT_LT(scene.lag(figure.bone("upper_arm_l")), 3);
}

TEST(Muscles, ABlastThrowsTheFigureAtItsSpeedAndLightBodiesFaster) {
    const Figure figure = humanoidFigure();
    Scene scene(figure);
    scene.start({.pose = figure.character.referencePose});
    insist(scene.ragdoll.blast({{0, 1, -100}, 8, 200}));
    EXPECT_NEAR(scene.meanVelocity().z, 4, 0.1F);
    EXPECT_GT(scene.ragdoll.rigidBody("hand_l")->getLinearVelocity().z(), 8);
    EXPECT_LT(scene.run(0.5F, [&] { return scene.widestGap(); }), 0.003F);
}

TEST(Muscles, AFigureThatWasThrownComesBackGentlyWithItsFeetInPlace) {
    const Figure figure = humanoidFigure();
    for (int side = 0; side < 8; ++side) {
        SCOPED_TRACE(side);
        Living scene = Living::standing(figure, Control::Powered);
        scene.addGround();
        insist(scene.ragdoll.blast({glm::angleAxis(0.8F * float(side), axisY) * Vec3(0.7F, 0.2F, 0.4F), 8, 4}));
        scene.play(0.5F);
        ASSERT_GT(farthestApart(scene.pose(), scene.wanted), 0.5F);
        EXPECT_LT(scene.play(4, [&] { return scene.ragdoll.rigidBody(0).getLinearVelocity().length(); }), 5);
        EXPECT_LT(farthestApart(scene.pose(), scene.wanted), 0.03F);
        scene.ragdoll.die();
        EXPECT_EQ(scene.ragdoll.rigidBody("foot_l")->getFriction(), figure.ragdoll.bodies[0].friction);
    }
}

TEST(Muscles, ADriveFadesBetweenPoweredAndLimp) {
    const Figure figure = humanoidFigure();
    Living scene = Living::standing(figure, Control::Powered);
    const int arm = findBody(figure.ragdoll, "upper_arm_l");
    for (const Control control : {Control::Limp, Control::Powered}) {
        insist(scene.ragdoll.setControl("arm_l", control, 1, 1));
        scene.play(0.5F);
        EXPECT_NEAR(scene.ragdoll.tone(arm), 0.25F, 0.02F);
        scene.play(0.6F);
        EXPECT_EQ(scene.ragdoll.tone(arm), control == Control::Limp ? 0 : 1);
    }
}

TEST(Muscles, ATeleportWhipsNothing) {
    const Figure figure = humanoidFigure();
    for (const Control control : {Control::Animated, Control::Powered}) {
        Living scene = Living::standing(figure, control);
        insist(scene.ragdoll.setControl("arm_l", Control::Limp));
        scene.play(4);
        const Transform jump{{30, 2, -8}, glm::angleAxis(2.0F, axisY)};
        const auto moved = [&](Pose pose) {
            std::ranges::for_each(pose, [&](Transform& frame) { frame = jump * frame; });
            return pose;
        };
        const Pose expected = moved(scene.pose());
        insist(scene.ragdoll.teleport(jump));
        scene.animation = [&](float /*seconds*/) { return moved(figure.character.referencePose); };
        EXPECT_LT(scene.play(0.5F, [&] { return farthestApart(scene.pose(), expected); }), 0.01F);
    }
}

TEST(Muscles, EachChainLetsGoOverItsOwnCurve) {
    Figure figure = humanoidFigure();
    figure.ragdoll.chains[findChain(figure.ragdoll, "arm_l")].letGo = {{1, 1}, {2, 0}};
    Living scene = Living::standing(figure, Control::Animated);
    scene.addGround();
    const auto tone = [&](const char* body) { return scene.ragdoll.tone(findBody(figure.ragdoll, body)); };
    scene.play(0.2F);
    const Pose before = scene.pose();
    scene.ragdoll.die();
    EXPECT_LT(farthestApart(scene.pose(), before), 1e-5F);
    EXPECT_FALSE(scene.ragdoll.alive());
    scene.play(1.5F);
    EXPECT_NEAR(tone("forearm_l"), 0.5F, 0.05F);
    EXPECT_EQ(tone("forearm_r"), 0);
    EXPECT_TRUE(scene.ragdoll.following());
    scene.play(4);
    EXPECT_FALSE(scene.ragdoll.following());
    EXPECT_TRUE(scene.ragdoll.atRest());
    EXPECT_LT(scene.pose()[figure.bone("head")].position.y, 0.35F);
}

TEST(Muscles, APropIsHeldInLifeAndDropsAfterDeath) {
    Figure figure = humanoidFigure();
    const int hand = figure.bone("hand_r");
    const Transform grip = figure.character.referencePose[hand] * Transform{{-0.1F, 0, 0.1F}};
    const int torch = int(figure.character.skeleton.size());
    figure.character.skeleton.push_back({"torch", hand});
    figure.character.referencePose.push_back(grip);
    figure.ragdoll.bodies.push_back(bodyOn("torch", Sphere{Vec3(0), 0.04F}));
    figure.ragdoll.bodies.back().bind = grip;
    for (const Control control : {Control::Animated, Control::Powered}) {
        Living scene = Living::standing(figure, control);
        const auto slip = [&] {
            const Pose pose = scene.pose();
            return glm::distance((inverse(pose[hand]) * pose[torch]).position, Vec3(-0.1F, 0, 0.1F));
        };
        scene.addGround();
        EXPECT_LT(scene.play(0.5F, slip), 0.005F);
        scene.ragdoll.die();
        EXPECT_LT(scene.play(0.25F, slip), 0.02F); // A shared bend may draw the hand so far from its body.
        EXPECT_GT(scene.play(2, slip), 0.05F);
    }
}

TEST(Muscles, AnUnknownNameOrABadValueIsAnErrorThatNamesIt) {
    const Figure figure = humanoidFigure();
    Living scene = Living::standing(figure, Control::Powered);
    Ragdoll& ragdoll = scene.ragdoll;
    EXPECT_THAT(describe(ragdoll.setControl("arml", Control::Limp).error()), HasSubstr("arm_l"));
    EXPECT_THAT(describe(ragdoll.setControl("arm_l", Control::Limp, 2).error()), HasSubstr("weight"));
    EXPECT_THAT(describe(ragdoll.setDrive("arm_l", "tens").error()), HasSubstr("tense"));
    EXPECT_THAT(describe(ragdoll.animate(Pose(2), {}, 0.1F).error()), HasSubstr("pose"));
    EXPECT_THAT(describe(ragdoll.animate(scene.wanted, {}, NAN).error()), HasSubstr("seconds"));
    EXPECT_THAT(describe(ragdoll.blast({.radius = 0}).error()), HasSubstr("radius"));
}

} // namespace
} // namespace ragsmith
