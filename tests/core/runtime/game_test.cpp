// A ragdoll among the game's own bodies, constraints, actions and callbacks.
#include "tests/core/runtime/scene.h"

#include <algorithm>

namespace ragsmith {
namespace {

using namespace test;

class InAGame : public testing::Test {
protected:
    Figure figure = humanoidFigure();
    const Pose& standing = figure.character.referencePose;
    const Assembly ball{.bodies = {bodyOn("a", Sphere{Vec3(0), 0.9F}, 10)}};
};

struct Clock final : btActionInterface {
    void updateAction(btCollisionWorld* /*world*/, btScalar seconds) override { steps.push_back(seconds); }
    void debugDraw(btIDebugDraw* /*drawer*/) override {}

    std::vector<float> steps;
};

TEST_F(InAGame, ActionsAndTickCallbacksRunOnceAStep) {
    Scene scene(figure);
    scene.start({.pose = standing, .velocity = {9, 0, 0}});
    Clock clock;
    scene.world->addAction(&clock);
    for (const bool before : {true, false}) {
        const auto tick = [](btDynamicsWorld* world, btScalar seconds) {
            static_cast<Clock*>(world->getWorldUserInfo())->updateAction(world, seconds);
        };
        scene.world->setInternalTickCallback(tick, &clock, before);
    }
    scene.run(2 / scene.hertz);
    EXPECT_EQ(clock.steps, std::vector(6, 1 / scene.hertz));
}

TEST_F(InAGame, BodiesAwayFromARagdollMoveAsIfItWereNotThere) {
    const auto thrown = [&](bool ragdoll) {
        Scene scene(figure);
        scene.addGround(Ground::Plane);
        btRigidBody& crate = scene.props.emplace_back(*scene.world, boxShape(Vec3(0.2F)), Vec3(9, 1, 0), 5).body;
        crate.setLinearVelocity({1, 0, 2});
        crate.setDamping(0.3F, 0.3F);
        if (ragdoll) {
            scene.die({standing});
        }
        scene.run(0.8F);
        return fromBullet(crate.getWorldTransform());
    };
    EXPECT_EQ(thrown(true), thrown(false));
}

TEST_F(InAGame, ABodyNearARagdollNeitherGainsNorLosesTime) {
    Scene scene(ball, twoBones);
    scene.world->setGravity({0, 0, 0});
    scene.ragdoll.rigidBody(0).setDamping(0.5F, 0);
    scene.start({.pose = Pose(2), .velocity = {0, 0, 9}});
    btRigidBody& crate = scene.props.emplace_back(*scene.world, boxShape(Vec3(0.05F)), Vec3(0.85F, 0.85F, 0), 1).body;
    crate.setDamping(0.5F, 0);
    crate.setLinearVelocity({0, 0, 9});
    scene.run(0.5F);
    EXPECT_NEAR(crate.getCenterOfMassPosition().z(), scene.ragdoll.bodyFrame(0).position.z, 1e-3F);
}

TEST_F(InAGame, AMotorOnARagdollGivesItsImpulseOnceAStep) {
    Scene scene(ball, twoBones);
    btRigidBody& body = scene.ragdoll.rigidBody(0);
    body.setDamping(0, 0);
    scene.start({Pose(2)});
    btHingeConstraint hinge(body, {0, 0, 0}, {0, 1, 0});
    hinge.enableAngularMotor(true, 100, 0.5F);
    scene.world->addConstraint(&hinge);
    scene.run(1);
    EXPECT_NEAR(body.getAngularVelocity().length() * body.getLocalInertia().y(), 60 * 0.5F, 0.3F);
    scene.world->removeConstraint(&hinge);
}

TEST_F(InAGame, AConstraintOnARagdollBreaksAtItsImpulseForAWholeStep) {
    for (const float weights : {0.9F, 1.1F}) {
        Scene scene(ball, twoBones);
        scene.start({Pose(2)});
        btPoint2PointConstraint rope(scene.ragdoll.rigidBody(0), {0, 0, 0});
        rope.setBreakingImpulseThreshold(weights * 10 * standardGravity / scene.hertz);
        scene.world->addConstraint(&rope);
        scene.run(0.2F);
        EXPECT_EQ(rope.isEnabled(), weights > 1);
        scene.world->removeConstraint(&rope);
    }
}

TEST_F(InAGame, AThrownBodysImpactHasItsSpeedAndImpulse) {
    for (const World kind : {World::Tuned, World::Stock}) {
        for (const float distance : {1.5F, 1.52F, 1.54F, 1.56F, 1.59F}) {
            Scene scene(ball, twoBones, kind);
            scene.world->setGravity({0, 0, 0});
            scene.ragdoll.rigidBody(0).setRestitution(0);
            scene.start({Pose(2)});
            scene.props.emplace_back(*scene.world, std::make_unique<btSphereShape>(0.1F), axisZ * distance, 0.5F)
                .body.setLinearVelocity({0, 0, -8});
            scene.run(0.15F);
            const std::span<const RagdollEvent> events = scene.ragdoll.takeEvents();
            ASSERT_EQ(events.size(), 1);
            EXPECT_NEAR(std::get<ImpactEvent>(events[0]).speed, 8, 0.05F);
            EXPECT_NEAR(std::get<ImpactEvent>(events[0]).impulse, 8 / (1 / 0.5F + 1 / 10.0F), 0.2F);
        }
    }
}

TEST_F(InAGame, AHardBlowMovesTheWholeFigureAndNoLooseLimbTooFast) {
    Scene scene(figure);
    for (const int body : {0, none}) {
        scene.start({.pose = standing, .blow = Blow{axisZ * 2000.0F, body}});
        float mass = 0;
        std::ranges::for_each(figure.ragdoll.bodies, [&](const Body& one) { mass += one.mass; });
        EXPECT_NEAR(scene.meanVelocity().z * mass, 2000, 1);
        EXPECT_LT(scene.topSpeed(), scene.meanVelocity().z + 10.5F);
    }
    scene.start({standing});
    scene.ragdoll.constraint("hand_l")->setEnabled(false);
    ASSERT_TRUE(scene.ragdoll.strike({axisZ * 150.0F, findBody(figure.ragdoll, "hand_l")}));
    EXPECT_NEAR(scene.topSpeed(), 10, 0.5F);
    EXPECT_EQ(scene.ragdoll.rigidBody(0).getLinearVelocity().length(), 0);
}

TEST_F(InAGame, ABodyWithAGravityScaleFollowsTheWorldsGravity) {
    Assembly light = ball;
    light.bodies[0].gravityScale = 0.5F;
    for (const World kind : {World::Tuned, World::Stock}) {
        Scene scene(light, twoBones, kind);
        scene.start({Pose(2)});
        scene.world->setGravity({0, 0, 4});
        scene.run(kind == World::Stock ? 1 / scene.hertz : 0);
        EXPECT_EQ(fromBullet(scene.ragdoll.rigidBody(0).getGravity()), Vec3(0, 0, 2));
    }
}

TEST_F(InAGame, APoseIsInterpolatedBetweenFixedStepsAndExactOtherwise) {
    for (const World kind : {World::Tuned, World::Stock}) {
        Scene scene(ball, twoBones, kind);
        scene.world->setGravity({0, 0, 0});
        scene.ragdoll.rigidBody(0).setDamping(0, 0);
        scene.start({.pose = Pose(2), .velocity = {0, 0, 4}});
        for (int frame = 1; frame < 20; ++frame) {
            scene.world->stepSimulation(1.0F / 144, 4, 1.0F / 60);
            EXPECT_NEAR(scene.pose()[0].position.z, 4 * std::max(0.0F, float(frame) / 144 - 1.0F / 60), 1e-4F);
        }
        scene.run(0.1F);
        EXPECT_EQ(scene.pose()[0].position, scene.ragdoll.bodyFrame(0).position);
    }
}

TEST_F(InAGame, BulletsContactCallbacksAreCalled) {
    static int open = 0;
    open = 0;
    gContactStartedCallback = [](btPersistentManifold* const& /*manifold*/) { ++open; };
    gContactEndedCallback = [](btPersistentManifold* const& /*manifold*/) { --open; };
    gContactAddedCallback = [](btManifoldPoint& point, const btCollisionObjectWrapper*, int, int,
                               const btCollisionObjectWrapper*, int, int) {
        point.m_combinedFriction = point.m_combinedRollingFriction = 0;
        return true;
    };
    Scene scene(ball, twoBones);
    scene.addGround();
    btRigidBody& ice = scene.props.front().body;
    ice.setCollisionFlags(ice.getCollisionFlags() | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    scene.start({.pose = Pose(2), .worldFromModel = {axisY * 0.9F}, .velocity = axisX});
    scene.run(0.3F);
    EXPECT_EQ(open, 1);
    EXPECT_LT(scene.ragdoll.rigidBody(0).getAngularVelocity().length(), 1e-3F);
    EXPECT_TRUE(scene.ragdoll.strike({axisY * 50.0F}));
    scene.run(0.2F);
    EXPECT_EQ(open, 0);
    gContactStartedCallback = gContactEndedCallback = nullptr;
    gContactAddedCallback = nullptr;
}

TEST_F(InAGame, APileTakesFewSubstepsAndKeepsItsJointsClosed) {
    Scene scene(figure);
    scene.addGround();
    const auto def = bindRagdoll(figure.ragdoll, figure.character.skeleton).value();
    std::vector<Ragdoll> pile;
    for (int i = 0; i < 3; ++i) {
        const Transform place =
            Transform{axisY * (1.2F + 0.22F * i), glm::angleAxis(0.9F * i, axisY)} * Transform{axisZ} * onItsBack;
        ASSERT_TRUE(pile.emplace_back(Ragdoll::create(def).value())
                        .activate(*scene.world, {.pose = standing, .worldFromModel = place}));
    }
    scene.run(0.4F);
    // The near callback sees each pair once in a substep.
    static int visits = 0;
    visits = 0;
    auto* dispatcher = static_cast<btCollisionDispatcher*>(scene.world->getDispatcher());
    dispatcher->setNearCallback([](btBroadphasePair& pair, btCollisionDispatcher& from, const btDispatcherInfo& info) {
        ++visits;
        btCollisionDispatcher::defaultNearCallback(pair, from, info);
    });
    const float gap = scene.run(0.4F, [&] {
        EXPECT_LT(std::exchange(visits, 0), 5 * scene.world->getPairCache()->getNumOverlappingPairs());
        float widest = 0;
        for (int joint = 0; joint < std::ssize(figure.ragdoll.joints); ++joint) {
            widest = std::max(widest, pile[1].jointGap(joint));
        }
        return widest;
    });
    EXPECT_LT(gap, 0.006F);
}

} // namespace
} // namespace ragsmith
