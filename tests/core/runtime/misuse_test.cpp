// What a game may get wrong, or do behind a ragdoll's back.
#include "tests/core/runtime/scene.h"

namespace ragsmith {
namespace {

using namespace test;
using testing::HasSubstr;

class Misuse : public testing::Test {
protected:
    Figure figure = humanoidFigure();
    const Pose& standing = figure.character.referencePose;
};

TEST_F(Misuse, AParentThatIsNoEarlierBoneIsAnErrorThatNamesTheBone) {
    for (const int parent : {0, 1, 65535, -2}) {
        const auto def = bindRagdoll(armOnBall(FixedLimit{}), {{"a", parent}, {"b", 0}});
        ASSERT_FALSE(def);
        EXPECT_EQ(def.error().place, "bone \"a\"");
    }
}

TEST_F(Misuse, APoseOfTheWrongLengthIsAnErrorAndIsNotWritten) {
    Scene scene(figure);
    scene.die({standing});
    for (const size_t length : {size_t(0), size_t(4), standing.size() + 1}) {
        Pose pose(length);
        EXPECT_THAT(scene.ragdoll.readPose(pose).error().cause, HasSubstr("the pose has " + std::to_string(length)));
        EXPECT_FALSE(scene.ragdoll.readModelPose(pose));
        EXPECT_EQ(pose, Pose(length));
    }
}

TEST_F(Misuse, WhatWasMovedFromIsNotActive) {
    Scene scene(figure);
    scene.die({standing});
    const Ragdoll moved = std::move(scene.ragdoll);
    scene.ragdoll.deactivate();
    EXPECT_FALSE(scene.ragdoll.active());
    EXPECT_TRUE(moved.active());
}

TEST_F(Misuse, TheGamesConstraintOnARagdollThatHasLeftWaitsForItsReturn) {
    Scene scene(figure);
    scene.addGround();
    btRigidBody& weight = scene.props.emplace_back(*scene.world, boxShape(Vec3(0.1F)), Vec3(2, 1, 0), 1).body;
    Ragdoll held = Ragdoll::create(bindRagdoll(figure.ragdoll, figure.character.skeleton).value()).value();
    ASSERT_TRUE(held.activate(*scene.world, {standing}));
    scene.start({.pose = standing, .worldFromModel = {axisX * 5.0F}});
    btRigidBody& hand = *held.rigidBody("hand_l");
    btPoint2PointConstraint hook(hand, {0, 0, 0});
    btPoint2PointConstraint chain(hand, weight, {0, 0, 0}, hand.getCenterOfMassPosition() - btVector3(2, 1, 0));
    scene.world->addConstraint(&hook);
    scene.world->addConstraint(&chain);
    scene.run(0.1F);
    held.deactivate();
    EXPECT_LT(scene.run(0.5F, [&] { return scene.widestGap(); }), 0.003F);

    scene.world->removeConstraint(&chain);
    ASSERT_TRUE(held.activate(*scene.world, {standing}));
    EXPECT_LT(scene.run(0.3F, [&] { return hook.getPivotInB().distance(hand.getCenterOfMassPosition()); }), 0.005F);
    scene.world->removeConstraint(&hook);
}

TEST_F(Misuse, ALimbMayBeRemovedInFlightAndComesBackAtTheNextActivation) {
    for (const World kind : {World::Tuned, World::Stock}) {
        Scene scene(figure, kind);
        scene.addGround();
        scene.die({.pose = standing, .velocity = {0, 0, 5}});
        scene.run(0.05F);
        btRigidBody& head = *scene.ragdoll.rigidBody("head");
        // The tuned world breaks the joint by itself.
        scene.ragdoll.constraint("head")->setEnabled(kind == World::Tuned);
        scene.world->removeRigidBody(&head);
        scene.run(kind == World::Tuned ? 4 : 0.2F);
        EXPECT_FALSE(scene.ragdoll.constraint("head")->isEnabled());
        EXPECT_EQ(scene.ragdoll.atRest(), kind == World::Tuned);
        scene.die({standing});
        EXPECT_TRUE(head.isInWorld());
    }
}

TEST_F(Misuse, ASleeperThatTheGameMovesIsFoundInItsNewPlace) {
    Scene scene(figure);
    scene.addGround();
    scene.die({.pose = standing, .worldFromModel = Transform{axisY * 0.15F} * onItsBack});
    scene.run(4);
    for (btRigidBody* body : scene.bodies()) {
        ASSERT_FALSE(body->isActive());
        body->setCenterOfMassTransform(toBullet(Transform{axisX * 10.0F}) * body->getWorldTransform());
    }
    scene.run(0.05F);
    EXPECT_FALSE(scene.ragdoll.rigidBody(0).isActive());
    const Vec3 above = fromBullet(scene.ragdoll.rigidBody(0).getCenterOfMassPosition()) + axisY * 0.3F;
    btRigidBody& crate = scene.props.emplace_back(*scene.world, boxShape(Vec3(0.1F)), above, 5).body;
    crate.setRestitution(0);
    EXPECT_LT(scene.run(0.3F, [&] { return scene.widestGap(); }), 0.003F);
    EXPECT_NEAR(crate.getCenterOfMassPosition().y(), 0.32F, 0.05F);
}

} // namespace
} // namespace ragsmith
