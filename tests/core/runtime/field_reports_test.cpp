// Faults that users of other ragdoll tools have met.
#include "core/base/rotation.h"
#include "tests/core/runtime/scene.h"

namespace ragsmith {
namespace {

using namespace test;

class Physics : public testing::Test {
protected:
    Figure figure = humanoidFigure();
    const Pose& standing = figure.character.referencePose;
};

class Switch : public Physics {
protected:
    Pose running(float time) const { return samplePose(figure.character, figure.character.clips[0], time); }
};

TEST_F(Physics, AHumanDroppedAMetreRestsWithSleepingOff) {
    for (const Ground ground : {Ground::Slab, Ground::Plane, Ground::Mesh}) {
        Scene scene(figure);
        scene.addGround(ground);
        scene.start({.pose = standing, .worldFromModel = {axisY, fromRotationVector({0.3F, 0, 0.2F})}});
        scene.run(4.5F);
        EXPECT_TRUE(scene.ragdoll.atRest());
        EXPECT_LT(scene.run(0.5F, [&] { return scene.topSpeed(); }), 0.005F);
    }
}

TEST_F(Physics, TheEnergyOfAThirtyLinkTailDecays) {
    Figure worm;
    for (int link = 0; link < 30; ++link) {
        const auto at = [](int i) { return Vec3(0.2F * std::sin(i * 0.4F), 0.3F + 0.02F * i, 0.08F * i); };
        worm.addLink(link - 1, at(link), at(link + 1), link == 0 ? 50 : 0.5F, SwingTwistLimit{{25, 25}, {-10, 10}});
    }
    Scene scene(worm);
    scene.addGround();
    scene.start({.pose = worm.character.referencePose, .blow = Blow{{20, 10, 0}, 29}});
    EXPECT_LT(scene.energyGain(4), 0.5F);
    EXPECT_TRUE(scene.ragdoll.atRest());
    EXPECT_LT(scene.widestGap(), 0.001F);
}

TEST_F(Physics, ArmsOnAFixedTrunkStopSwinging) {
    Scene scene(figure);
    for (const char* name : {"pelvis", "spine", "chest"}) {
        btRigidBody& body = *scene.ragdoll.rigidBody(name);
        body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        body.setMassProps(0, {0, 0, 0});
    }
    scene.start({standing});
    scene.run(0.2F);
    EXPECT_GT(scene.topSpeed(), 1);
    scene.run(5);
    EXPECT_TRUE(scene.ragdoll.atRest());
    EXPECT_EQ(scene.pose()[figure.bone("chest")].position.y, standing[figure.bone("chest")].position.y);
}

TEST_F(Physics, NeighboursAtAHundredToOneDrawAWarningAndGainNoEnergy) {
    for (Body& body : figure.ragdoll.bodies) {
        body.mass = body.name == "pelvis" || body.name == "chest" ? 50 : 0.5F;
    }
    Diagnostics warnings;
    ASSERT_TRUE(bindRagdoll(figure.ragdoll, figure.character.skeleton, &warnings));
    EXPECT_THAT(describe(warnings.at(0)),
                testing::HasSubstr(R"("pelvis" is 100 times as heavy as its neighbour "spine")"));
    for (const float tilt : {-1.2F, 0.1F, 1.5F}) {
        Scene scene(figure);
        scene.addGround();
        scene.start({.pose = standing, .worldFromModel = {axisY, fromRotationVector({0.2F, 0, tilt})}});
        EXPECT_LT(scene.energyGain(5), 2);
        EXPECT_TRUE(scene.ragdoll.atRest());
        EXPECT_LT(scene.widestGap(), 0.001F);
    }
}

TEST_F(Physics, AFootThatCatchesALedgeAt20MetresASecondStretchesNoBone) {
    for (const World kind : {World::Tuned, World::Stock}) {
        Scene scene(figure, kind);
        scene.props.emplace_back(*scene.world, boxShape({1, 1, 1}), Vec3(1.02F, -0.85F, 2));
        scene.start({.pose = standing, .velocity = {0, 0, 20}});
        const float stretch = scene.run(0.5F, [&] {
            const Pose pose = scene.pose();
            float most = 0;
            for (size_t bone = 1; bone < pose.size(); ++bone) {
                const auto length = [&](const Pose& of) {
                    return glm::distance(of[bone].position, of[figure.character.skeleton[bone].parent].position);
                };
                most = std::max(most, std::abs(length(pose) - length(standing)));
            }
            return most;
        });
        EXPECT_LT(stretch, 1e-4F);
        EXPECT_TRUE(kind == World::Stock || scene.meanVelocity().z < 19) << "the foot was not caught";
    }
}

TEST_F(Physics, NothingPassesThroughThinGroundAt50MetresASecond) {
    const auto lowest = [&](World kind, Ground ground, float hertz) {
        Scene scene(figure, kind);
        scene.addGround(ground);
        scene.hertz = hertz;
        scene.start({.pose = standing, .worldFromModel = {{0, 2, 0}}, .velocity = {0, -50, 0}});
        scene.run(0.7F);
        const auto height = [](const btRigidBody* body) { return body->getCenterOfMassPosition().y(); };
        return height(std::ranges::min(scene.bodies(), {}, height));
    };
    for (const float hertz : {30.0F, 60.0F}) {
        EXPECT_GT(lowest(World::Tuned, Ground::Slab, hertz), 0) << hertz;
        EXPECT_GT(lowest(World::Tuned, Ground::Mesh, hertz), 0) << hertz;
        EXPECT_GT(lowest(World::Stock, Ground::Slab, hertz), 0) << hertz;
    }
    figure.ragdoll.quality = Quality::Game;
    EXPECT_GT(lowest(World::Tuned, Ground::Slab, 30), 0);
    figure.ragdoll.continuousCollision = false;
    EXPECT_LT(lowest(World::Stock, Ground::Slab, 30), 0);
}

TEST_F(Physics, ABodySunkInTheFloorComesOutSlowly) {
    for (const Ground ground : {Ground::Plane, Ground::Mesh}) {
        Scene scene(figure);
        scene.addGround(ground);
        scene.start({.pose = standing, .worldFromModel = Transform{{0, 0.01F, 0}} * onItsBack});
        EXPECT_LT(scene.run(1.5F, [&] { return scene.meanVelocity().y; }), 0.4F);
        EXPECT_NEAR(scene.ragdoll.bodyFrame(0).position.y, 0.11F, 0.005F);
        EXPECT_TRUE(scene.ragdoll.atRest());
    }
    Scene scene(figure);
    scene.addGround(Ground::Plane);
    scene.die({.pose = standing, .worldFromModel = {{0, -0.1F, 0}}});
    EXPECT_LT(scene.run(3, [&] { return scene.meanVelocity().y; }), 0.6F);
    EXPECT_GT(scene.ragdoll.bounds().low.y, -0.002F);
}

TEST_F(Physics, AFigureThatDiesStandingStillAfterAMinuteFalls) {
    for (const World kind : {World::Tuned, World::Stock}) {
        Scene scene(figure, kind);
        scene.addGround();
        scene.run(60);
        scene.die({standing});
        scene.run(5);
        for (const char* bone : {"pelvis", "chest", "head"}) {
            EXPECT_LT(scene.pose()[figure.bone(bone)].position.y, 0.33F) << bone;
        }
    }
}

TEST_F(Physics, AnElbowHoldsFrom0To150Degrees) {
    for (const auto& [torque, end] : {std::pair(-20.0F, 0.0F), {20.0F, 150.0F}}) {
        float worst = 0;
        EXPECT_NEAR(glm::degrees(pressed(HingeLimit{{0, 150}}, axisX * torque, worst).twist), end, 0.3F);
        EXPECT_LT(worst, 1);
    }
}

TEST_F(Physics, AShoulderSweepsTo170DegreesInEveryPlaneWithNoFlip) {
    for (int plane = 0; plane < 7; ++plane) {
        const Vec2 way(std::cos(plane * 0.9F), std::sin(plane * 0.9F));
        float worst = 0;
        const SwingTwist end = pressed(SwingTwistLimit{{170, 170}, {-30, 30}}, Vec3(0, way), worst);
        EXPECT_NEAR(glm::degrees(glm::length(end.swing)), 170, 0.5F);
        // So near the pole a steady torque lets the arm slide round the rim, which is only 10° across.
        const Vec3 straightOver = fromSwingTwist({.swing = way * glm::radians(170.0F)}) * axisX;
        EXPECT_LT(glm::degrees(glm::distance(fromSwingTwist(end) * axisX, straightOver)), 3);
        EXPECT_LT(worst, 1);
    }
}

TEST_F(Switch, AHundredTogglesMoveNoBoneByAMillimetre) {
    Scene scene(figure);
    scene.addGround();
    for (int toggle = 0; toggle < 100; ++toggle) {
        const Pose pose = running(0.01F * float(toggle));
        scene.die({pose});
        const Pose drawn = scene.pose();
        for (size_t bone = 0; bone < pose.size(); ++bone) {
            ASSERT_LT(glm::distance(drawn[bone] * Vec3(0.2F), pose[bone] * Vec3(0.2F)), 1e-3F);
        }
        scene.run(1.0F / 60);
        scene.ragdoll.deactivate();
    }
}

TEST_F(Switch, ARunnerKeepsItsMomentumAndTheSpinOfItsLimbs) {
    Scene scene(figure);
    scene.addGround();
    const Pose pose = running(0.5F);
    scene.die({.pose = pose,
               .earlierPose = running(0.49F),
               .secondsEarlier = 0.01F,
               .worldFromModel = {axisY * 0.05F},
               .velocity = axisZ});
    const auto thighSpin = [&] { return scene.ragdoll.rigidBody("thigh_l")->getAngularVelocity().x(); };
    EXPECT_NEAR(thighSpin(), glm::radians(-60.0F), 0.01F);
    scene.run(1.0F / 60);
    EXPECT_LT(thighSpin(), glm::radians(-40.0F));
    scene.run(0.05F);
    EXPECT_NEAR(scene.meanVelocity().z, 5, 0.25F);
}

TEST_F(Switch, AStart30DegreesPastALimitEasesIn) {
    for (const World kind : {World::Tuned, World::Stock}) {
        Scene scene(armOnBall(SwingTwistLimit{{40, 40}}, 0.1F), twoBones, kind);
        scene.start({Pose{{}, {Vec3(0), glm::angleAxis(glm::radians(70.0F), axisZ)}}});
        EXPECT_NEAR(scene.ragdoll.degreesPastLimit(0), 30, 0.01F);
        EXPECT_LT(scene.run(0.6F, [&] { return scene.topSpeed(); }), 0.6F);
        EXPECT_LT(scene.ragdoll.degreesPastLimit(0), 0.1F);
    }
}

TEST_F(Switch, FingersTwistBonesAndSkippedBonesFollow) {
    Scene scene(figure);
    scene.addGround();
    const Pose start = running(0.5F);
    scene.die({.pose = start, .blow = Blow{{60, 0, 60}}});
    scene.run(2);
    const Pose end = scene.pose();
    const auto turn = [&](const char* bone, const char* parent) {
        const auto local = [&](const Pose& pose) {
            return inverse(pose[figure.bone(parent)]) * pose[figure.bone(bone)];
        };
        EXPECT_LT(glm::distance(local(start).position, local(end).position), 1e-4F) << bone;
        return glm::length(toRotationVector(local(end).rotation * glm::conjugate(local(start).rotation)));
    };
    EXPECT_GT(glm::distance(start[figure.bone("finger_l")].position, end[figure.bone("finger_l")].position), 1);
    EXPECT_LT(turn("finger_l", "hand_l"), 1e-3F);
    EXPECT_GT(turn("forearm_twist_l", "forearm_l"), 0.01F);
    EXPECT_GT(turn("neck", "chest"), 0.01F);
}

} // namespace
} // namespace ragsmith
