#include "core/base/rotation.h"
#include "core/model/words.h"
#include "tests/core/runtime/scene.h"

#include <algorithm>

namespace ragsmith {
namespace {

using namespace test;

class InAWorld : public testing::Test {
protected:
    Figure figure = humanoidFigure();
    const Pose& standing = figure.character.referencePose;
};

template <class Event>
std::vector<Event> eventsOver(Scene& scene, float seconds) {
    std::vector<Event> found;
    scene.run(seconds, [&] {
        for (const RagdollEvent& event : scene.ragdoll.takeEvents()) {
            if (const auto* wanted = std::get_if<Event>(&event)) {
                found.push_back(*wanted);
            }
        }
        return 0.0F;
    });
    return found;
}

TEST_F(InAWorld, AFallIsAlikeAtAnyScalePlaceAndUnit) {
    figure.ragdoll.boundsPadding = 0.1F;
    const auto fall = [&](float scale, float units, const Vec3& place) {
        Scene scene(figure, World::Tuned, {.scale = scale, .unitsPerMetre = units});
        const float size = scale * units;
        scene.props.emplace_back(*scene.world, boxShape(Vec3(10, 1, 10) * size), (place - axisY) * size);
        const Transform tipped{(place + axisY * 0.3F) * size, fromRotationVector({-1.4F, 0, 0})};
        scene.start({.pose = standing, .worldFromModel = tipped});
        EXPECT_LT(scene.run(3 * std::sqrt(scale), [&] { return scene.widestGap(); }), 0.003F * size);
        EXPECT_TRUE(scene.ragdoll.atRest());
        EXPECT_EQ(scene.ragdoll.rigidBody("head")->getMass(), 5);
        EXPECT_NEAR(scene.ragdoll.bounds().low.y / size - place.y, -0.1F, 0.003F);
        return scene.pose()[figure.bone("head")].position / size - place;
    };
    const Vec3 head = fall(1, 1, Vec3(0));
    EXPECT_LT(glm::distance(fall(1, 100, Vec3(0)), head), 0.05F);
    EXPECT_LT(glm::distance(fall(0.11F, 1, Vec3(0)), head), 0.05F);
    EXPECT_LT(glm::distance(fall(5.5F, 39.37F, {4, 2, 0}), head), 0.05F);
    EXPECT_LT(glm::distance(fall(1, 1, {500, 40, -300}), head), 0.05F);
}

TEST_F(InAWorld, TheRootFollowsThePelvisAndTheBoundsHoldEveryBody) {
    Scene scene(figure, World::Tuned, {.scale = 2});
    const Transform place{{3, 0, 1}, glm::angleAxis(1.0F, axisY)};
    scene.die({.pose = standing, .worldFromModel = place, .velocity = {9, 0, 0}, .spin = {0, 1, 2}});
    scene.run(1);
    Pose model(standing.size());
    const Transform root = scene.ragdoll.readModelPose(model).value();
    const Pose world = scene.pose();
    const int pelvis = figure.bone("pelvis");
    EXPECT_LT(glm::distance(model[pelvis].position, standing[pelvis].position), 1e-4F);
    for (size_t bone = 0; bone < model.size(); ++bone) {
        EXPECT_LT(glm::distance(root * (2.0F * (model[bone] * axisX)), world[bone] * (2.0F * axisX)), 1e-4F);
    }
    const Bounds bounds = scene.ragdoll.bounds();
    EXPECT_LT(bounds.longestSide(), 2 * 2.3F);
    for (const btRigidBody* body : scene.bodies()) {
        const Vec3 center = fromBullet(body->getCenterOfMassPosition());
        EXPECT_EQ(glm::clamp(center, bounds.low, bounds.high), center);
    }
}

TEST_F(InAWorld, BodiesCarryTheCallersFilterAndDataAndGoWithTheRagdoll) {
    int owner = 0;
    Scene scene(figure, World::Stock, {.collisionGroup = 64, .collisionMask = 64, .userData = &owner});
    scene.addGround();
    EXPECT_EQ(scene.world->getNumCollisionObjects(), 1);
    scene.die({standing});
    EXPECT_EQ(scene.ragdoll.rigidBody("head")->getUserPointer(), &owner);
    EXPECT_EQ(scene.ragdoll.constraint("head")->getUserConstraintPtr(), &owner);
    EXPECT_EQ(&scene.ragdoll.constraint("head")->getRigidBodyB(), scene.ragdoll.rigidBody("head"));
    EXPECT_EQ(scene.ragdoll.bodyIndex(*scene.ragdoll.rigidBody("head")), findBody(figure.ragdoll, "head"));
    EXPECT_EQ(scene.ragdoll.bodyIndex(scene.props.front().body), none);
    EXPECT_EQ(scene.ragdoll.rigidBody("tail"), nullptr);
    EXPECT_EQ(scene.ragdoll.constraint("tail"), nullptr);
    scene.run(1);
    EXPECT_LT(scene.ragdoll.bounds().high.y, 0) << "the mask leaves out the ground";
    {
        const Ragdoll moved = std::move(scene.ragdoll);
        scene.run(0.1F);
    }
    scene.run(0.1F);
    EXPECT_EQ(scene.world->getNumCollisionObjects(), 1);
    EXPECT_EQ(scene.world->getNumConstraints(), 0);
}

TEST_F(InAWorld, AnImpactIsReportedWithItsSpeedAndRestOnce) {
    for (const World kind : {World::Tuned, World::Stock}) {
        Scene scene({.bodies = {bodyOn("a", Box{.halfExtents = Vec3(0.9F)})}}, twoBones, kind);
        scene.addGround(Ground::Plane);
        scene.start({.pose = Pose(2), .worldFromModel = {{0, 1.9F, 0}}});
        const std::vector<ImpactEvent> impacts = eventsOver<ImpactEvent>(scene, 0.53F);
        ASSERT_EQ(impacts.size(), 1);
        EXPECT_EQ(impacts[0].other, &scene.props.front().body);
        EXPECT_NEAR(impacts[0].speed, 4.4F, 0.2F);
        EXPECT_NEAR(impacts[0].point.y, 0, 1e-3F);
        EXPECT_GT(impacts[0].normal.y, 0.99F);
        EXPECT_EQ(eventsOver<RestEvent>(scene, 4).size(), 1);
        EXPECT_TRUE(scene.ragdoll.strike({axisY * 3.0F}));
        EXPECT_EQ(eventsOver<RestEvent>(scene, 4).size(), 1);
    }
}

TEST_F(InAWorld, AJointBreaksAboveItsForceAndTakesItsBoneAlong) {
    for (const World kind : {World::Tuned, World::Stock}) {
        for (const float strength : {9.0F, 11.0F}) {
            Assembly assembly = armOnBall(FixedLimit{});
            assembly.bodies[1].gravityScale = 1;
            assembly.bodies[1].linearDamping = 0;
            assembly.joints[0].breakForce = strength;
            Scene scene(assembly, twoBones, kind, {.unitsPerMetre = 10});
            scene.start({Pose(2)});
            const bool breaks = strength < standardGravity;
            EXPECT_EQ(eventsOver<BreakEvent>(scene, 1).size(), breaks ? 1 : 0);
            EXPECT_EQ(scene.pose()[1].position.y < -10, breaks);
            scene.start({Pose(2)});
            EXPECT_TRUE(scene.ragdoll.constraint(0).isEnabled());
        }
    }
}

TEST_F(InAWorld, ARagdollSleepsIfItsProfileSaysSoAndWakesToABlow) {
    for (const bool sleeping : {true, false}) {
        figure.ragdoll.sleeping = sleeping;
        Scene scene(figure);
        scene.addGround();
        scene.die({.pose = standing, .worldFromModel = Transform{axisY * 0.15F} * onItsBack});
        scene.run(4);
        EXPECT_EQ(scene.ragdoll.rigidBody(0).isActive(), !sleeping);
        EXPECT_TRUE(scene.ragdoll.strike({axisY * 200.0F}));
        scene.run(0.2F);
        EXPECT_GT(scene.ragdoll.bodyFrame(0).position.y, 0.3F);
        EXPECT_FALSE(scene.ragdoll.atRest());
    }
}

TEST_F(InAWorld, EveryShapeSlidesWithoutABumpAndRestsOnEveryGround) {
    const Hull wedge{{{-.2F, -.1F, -.2F}, {.2F, -.1F, -.2F}, {-.2F, -.1F, .2F}, {.2F, -.1F, .2F}, {0, .05F, 0}}};
    for (const Ground ground : {Ground::Plane, Ground::Slab, Ground::Mesh}) {
        for (const Shape& shape : std::vector<Shape>{Sphere{Vec3(0), 0.1F}, Capsule{{-.2F, 0, 0}, {.2F, 0, 0}, 0.1F},
                                                     Box{.halfExtents = {0.2F, 0.1F, 0.3F}}, wedge}) {
            SCOPED_TRACE(std::string(typeName(shape)) + " on " + std::to_string(int(ground)));
            Scene scene({.bodies = {bodyOn("a", shape)}}, twoBones);
            scene.ragdoll.rigidBody(0).setFriction(0.3F);
            scene.ragdoll.rigidBody(0).setRollingFriction(0.004F);
            scene.addGround(ground);
            scene.start({.pose = Pose(2), .worldFromModel = {{-3, 0.1F, 0}}, .velocity = {1.8F, 0, 0.4F}});
            EXPECT_LT(scene.run(7, [&] { return std::abs(scene.ragdoll.bodyFrame(0).position.y - 0.1F); }), 0.002F);
            EXPECT_GT(scene.ragdoll.bodyFrame(0).position.x, -2.6F);
            EXPECT_TRUE(scene.ragdoll.atRest());
        }
    }
}

TEST_F(InAWorld, ARagdollBearsACrateRidesAPlatformAndHangsFromTheGamesConstraint) {
    Scene scene(figure);
    scene.addGround();
    btRigidBody& platform = scene.props.front().body;
    platform.setRestitution(0);
    const btRigidBody& crate =
        scene.props.emplace_back(*scene.world, boxShape({0.15F, 0.05F, 0.15F}), Vec3(0, 0.4F, -1.15F), 200).body;
    const btRigidBody& apart = scene.props.emplace_back(*scene.world, boxShape(Vec3(0.1F)), Vec3(5, 1, 0), 1).body;
    scene.start({.pose = standing, .worldFromModel = Transform{axisY * 0.12F} * onItsBack});
    scene.run(2);
    EXPECT_NEAR(crate.getCenterOfMassPosition().y(), 0.275F, 0.015F);
    EXPECT_NEAR(apart.getCenterOfMassPosition().y(), 0.1F, 0.005F);
    EXPECT_TRUE(scene.ragdoll.atRest());

    platform.setLinearVelocity({0.5F, 0, 0});
    scene.run(1);
    EXPECT_NEAR(scene.meanVelocity().x, 0.5F, 0.01F);

    platform.setLinearVelocity({0, 0, 0});
    scene.start({.pose = standing, .worldFromModel = {{-5, 3, 0}}});
    btRigidBody& hand = *scene.ragdoll.rigidBody("hand_l");
    const btVector3 hook = hand.getCenterOfMassPosition();
    btPoint2PointConstraint rope(hand, {0, 0, 0});
    scene.world->addConstraint(&rope);
    EXPECT_LT(scene.run(3, [&] { return std::max(scene.widestGap(), hook.distance(hand.getCenterOfMassPosition())); }),
              0.005F);
    EXPECT_LT(scene.ragdoll.bodyFrame(0).position.y, hook.y() - 0.8F);
    scene.world->removeConstraint(&rope);
}

TEST_F(InAWorld, TheFrictionThatACollapseTakesComesBack) {
    Scene scene(figure);
    scene.addGround();
    const float authored = figure.ragdoll.bodies[0].friction;
    const auto slack = [&] { return float(scene.ragdoll.rigidBody(0).getFriction() < authored); };
    scene.die({standing});
    EXPECT_EQ(scene.run(6, slack), 1);
    EXPECT_EQ(scene.ragdoll.rigidBody(0).getFriction(), authored);

    scene.die({standing});
    for (int frame = 0; frame < 300 && slack() == 0; ++frame) {
        scene.run(1 / scene.hertz);
    }
    ASSERT_EQ(slack(), 1);
    scene.start({standing});
    EXPECT_EQ(scene.ragdoll.rigidBody(0).getFriction(), authored);
}

TEST_F(InAWorld, AFastRagdollFarAwayNeitherSlowsNorHurriesAnother) {
    const auto fallen = [&](bool company) {
        Scene scene(figure);
        Ragdoll fast = Ragdoll::create(bindRagdoll(figure.ragdoll, figure.character.skeleton).value()).value();
        if (company) {
            EXPECT_TRUE(fast.activate(*scene.world,
                                      {.pose = standing, .worldFromModel = {axisX * 9.0F}, .velocity = axisX * 30.0F}));
        }
        scene.world->setGravity({0, -1, 0});
        scene.start({.pose = standing, .velocity = axisZ * 0.5F});
        scene.run(1);
        return scene.ragdoll.bodyFrame(0).position;
    };
    EXPECT_LT(glm::distance(fallen(true), fallen(false)), 0.005F);
}

TEST_F(InAWorld, ARagdollThatLiesStillStopsOneThatIsThrownAtIt) {
    Scene scene(figure);
    scene.addGround();
    scene.start({.pose = standing, .worldFromModel = {axisY * 0.2F, onItsBack.rotation}});
    scene.run(2);
    Ragdoll thrown = Ragdoll::create(bindRagdoll(figure.ragdoll, figure.character.skeleton).value()).value();
    ASSERT_TRUE(thrown.activate(
        *scene.world,
        {.pose = standing, .worldFromModel = {axisY * 2.0F, onItsBack.rotation}, .velocity = -axisY * 8.0F}));
    float least = 1;
    EXPECT_LT(scene.run(0.5F,
                        [&] {
                            least = std::min(least, glm::distance(thrown.bodyFrame(0).position,
                                                                  scene.ragdoll.bodyFrame(0).position));
                            return scene.widestGap();
                        }),
              0.006F);
    EXPECT_GT(least, 0.15F);
}

TEST_F(InAWorld, APileSettles) {
    figure.ragdoll.quality = Quality::Game;
    Scene scene(figure);
    scene.addGround();
    const auto def = bindRagdoll(figure.ragdoll, figure.character.skeleton).value();
    std::vector<Ragdoll> pile;
    for (int i = 0; i < 4; ++i) {
        const Transform place =
            Transform{axisY * (0.2F + 0.3F * i), glm::angleAxis(0.9F * i, axisY)} * Transform{axisZ} * onItsBack;
        ASSERT_TRUE(pile.emplace_back(Ragdoll::create(def).value())
                        .activate(*scene.world, {.pose = standing, .worldFromModel = place}));
    }
    scene.run(5);
    EXPECT_TRUE(std::ranges::all_of(pile, &Ragdoll::atRest));
    EXPECT_GT(pile.back().bodyFrame(0).position.y, 0.25F);
    EXPECT_GT(pile.front().bounds().low.y, -0.003F);
}

TEST_F(InAWorld, AnIslandTooLargeToSolveDirectlyStillHolds) {
    Scene scene(figure);
    scene.addGround();
    // Their boxes overlap, which makes one island of them.
    for (int i = 0; i < 520; ++i) {
        const Vec3 at(0.201F * float(i % 26) - 2, 0.1F, -0.201F * float(i - i % 26) / 26 + 1);
        scene.props.emplace_back(*scene.world, boxShape(Vec3(0.1F)), at, 5);
    }
    scene.start({.pose = standing, .worldFromModel = Transform{axisY * 0.33F} * onItsBack});
    EXPECT_LT(scene.run(0.2F, [&] { return scene.widestGap(); }), 0.005F);
    EXPECT_NEAR(scene.ragdoll.bodyFrame(0).position.y, 0.31F, 0.005F);
}

} // namespace
} // namespace ragsmith
