#include "core/runtime/ragdoll.h"

#include "core/runtime/bullet_math.h"
#include "core/runtime/tuned_world.h"
#include "tests/support/figure.h"

#include <btBulletDynamicsCommon.h>
#include <gmock/gmock.h>

#include <random>

namespace ragsmith {
namespace {

using testing::HasSubstr;

struct StockWorld {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

/// A ragdoll that never sleeps, in a tuned world with nothing else in it.
struct Scene {
    Scene(const Assembly& assembly, const Skeleton& skeleton) : ragdoll(bindRagdoll(assembly, skeleton).value()) {
        for (int body = 0; body < std::ssize(assembly.bodies); ++body) {
            ragdoll.rigidBody(body).forceActivationState(DISABLE_DEACTIVATION);
        }
    }
    explicit Scene(const test::Figure& figure) : Scene(figure.ragdoll, figure.character.skeleton) {}

    /// A slab 5 cm thick with its top at y = 0.
    void addGround() {
        slab.setWorldTransform(toBullet(Transform{{0, -0.025F, 0}}));
        slab.setFriction(1);
        slab.setRestitution(1);
        world->addRigidBody(&slab);
    }

    /// The most that `measure` gives after any frame.
    float run(float seconds, const std::function<float()>& measure = [] { return 0.0F; }) {
        float most = std::numeric_limits<float>::lowest();
        for (int frame = 0; frame < std::lround(seconds * 60); ++frame) {
            world->stepSimulation(1.0F / 60, 0);
            most = std::max(most, measure());
        }
        return most;
    }

    Vec3 meanVelocity() {
        Vec3 momentum(0);
        float mass = 0;
        for (int body = 0; body < std::ssize(ragdoll.def().bodies); ++body) {
            momentum += fromBullet(ragdoll.rigidBody(body).getLinearVelocity()) * ragdoll.rigidBody(body).getMass();
            mass += ragdoll.rigidBody(body).getMass();
        }
        return momentum / mass;
    }

    float topSpeed() {
        float speed = 0;
        for (int body = 0; body < std::ssize(ragdoll.def().bodies); ++body) {
            speed = std::max(speed, ragdoll.rigidBody(body).getLinearVelocity().length());
        }
        return speed;
    }

    btBoxShape slabShape{{20, 0.025F, 20}};
    btRigidBody slab{0, nullptr, &slabShape};
    std::unique_ptr<btDiscreteDynamicsWorld> world = makeTunedWorld();
    Ragdoll ragdoll;
};

const Skeleton twoBones{{"a", none}, {"b", 0}};

Body bodyOn(const std::string& bone, const Shape& shape, float mass = 1) {
    return {.name = bone, .bone = {bone}, .mass = mass, .shapes = {shape}};
}

/// A light arm along X on a ball too heavy to turn, with no gravity.
Assembly armOnBall(const JointLimit& limit, float friction = 0) {
    Assembly assembly{
        .bodies = {bodyOn("a", Sphere{Vec3(0), 0.9F}, 1e4F), bodyOn("b", Capsule{{0.05F, 0, 0}, {0.45F, 0, 0}, 0.05F})},
        .joints = {{.name = "j", .parent = "a", .child = "b", .limit = limit, .friction = friction}},
        .noCollide = {{"a", "b"}}};
    assembly.bodies[0].gravityScale = assembly.bodies[1].gravityScale = 0;
    assembly.bodies[1].linearDamping = assembly.bodies[1].angularDamping = 0.99F;
    return assembly;
}

/// Where a steady torque leaves the arm, in radians; `worstDeg` is the farthest that it went past the limit.
SwingTwist pressed(const JointLimit& limit, const Vec3& torque, float& worstDeg) {
    Scene scene(armOnBall(limit), twoBones);
    scene.ragdoll.activate(*scene.world, {Pose(2)});
    worstDeg = scene.run(2.5F, [&] {
        scene.ragdoll.rigidBody(1).applyTorque(toBullet(torque));
        return scene.ragdoll.degreesPastLimit(0);
    });
    return toSwingTwist(glm::conjugate(scene.ragdoll.bodyFrame(0).rotation) * scene.ragdoll.bodyFrame(1).rotation);
}

TEST(Joint, HingeAndTwistStopAtRightHandedEnds) {
    for (const AngleRange range : {AngleRange{0, 150}, {-179, 179}, {20, 60}}) {
        for (const JointLimit& limit : {JointLimit(HingeLimit{range}), JointLimit(SwingTwistLimit{{5, 5}, range})}) {
            float worst = 0;
            EXPECT_NEAR(glm::degrees(pressed(limit, axisX * 0.2F, worst).twist), range.high, 0.3F);
            EXPECT_NEAR(glm::degrees(pressed(limit, axisX * -0.2F, worst).twist), range.low, 0.3F);
        }
    }
}

TEST(Joint, SwingStopsAtTheHalfAxesOfItsEllipse) {
    for (const Vec2 half : {Vec2(70, 25), Vec2(0, 120), Vec2(179, 179)}) {
        for (const Vec2 way : {Vec2(1, 0), Vec2(0, 1), Vec2(0, -1)}) {
            float worst = 0;
            const SwingTwist end = pressed(SwingTwistLimit{half, {-180, 180}}, Vec3(0, way), worst);
            EXPECT_LT(glm::distance(glm::degrees(end.swing), half * way), 0.5F) << half.x << " " << way.y;
            EXPECT_LT(worst, 0.5F);
        }
    }
}

TEST(Joint, SweepsTo170DegreesInEveryPlaneWithNoFlip) {
    for (int plane = 0; plane < 7; ++plane) {
        const Vec2 way(std::cos(plane * 0.9F), std::sin(plane * 0.9F));
        float worst = 0;
        const SwingTwist end = pressed(SwingTwistLimit{{170, 170}, {-30, 30}}, Vec3(0, way), worst);
        EXPECT_NEAR(glm::degrees(glm::length(end.swing)), 170, 0.5F);
        EXPECT_GT(glm::dot(glm::normalize(end.swing), way), 0.99F);
        EXPECT_LT(worst, 1);
    }
}

TEST(Joint, EveryLimitHoldsUnderRandomBlows) {
    std::mt19937 random(3);
    std::normal_distribution<float> normal;
    for (const JointLimit& limit :
         std::vector<JointLimit>{FixedLimit{}, HingeLimit{{-10, 140}}, SwingTwistLimit{{120, 40}, {-20, 70}},
                                 SwingTwistLimit{{2, 60}, {0, 0}}}) {
        Assembly assembly = armOnBall(limit);
        assembly.joints[0].parentFrame.rotation = fromRotationVector({0.3F, -1, 0.5F}) * 1.015F;
        Scene scene(assembly, twoBones);
        scene.ragdoll.activate(*scene.world, {Pose{{}, {Vec3(0), fromRotationVector({0.3F, -1, 0.5F})}}});
        const float worst = scene.run(4, [&] {
            scene.ragdoll.rigidBody(1).applyTorque(btVector3{normal(random) / 4, normal(random), normal(random)} * 20);
            return scene.ragdoll.degreesPastLimit(0);
        });
        EXPECT_LT(worst, 1) << typeName(limit);
    }
}

TEST(Joint, FrictionIsAShareOfTheLimbsWeight) {
    const auto droop = [](float friction) {
        Assembly assembly = armOnBall(SwingTwistLimit{{90, 90}}, friction);
        assembly.bodies[1].gravityScale = 1;
        Scene scene(assembly, twoBones);
        scene.ragdoll.activate(*scene.world, {Pose(2)});
        scene.run(2);
        return glm::degrees(glm::angle(scene.ragdoll.bodyFrame(1).rotation));
    };
    EXPECT_LT(droop(1), 1);
    EXPECT_GT(droop(0.9F), 10);
}

TEST(HandOver, StartsOnTheAnimatedPoseAnywhereWithItsMomentum) {
    const test::Figure figure = test::humanoidFigure();
    const Pose pose = samplePose(figure.character, figure.character.clips[0], 0.5F);
    const Pose earlier = samplePose(figure.character, figure.character.clips[0], 0.49F);
    const Transform place{{30, 5, -8}, glm::angleAxis(glm::radians(90.0F), axisY)};
    Scene scene(figure);
    for (int toggle = 0; toggle < 3; ++toggle) {
        scene.ragdoll.activate(*scene.world, {pose, earlier, 0.01F, place, {0, 0, 1}});
        Pose drawn(pose.size());
        scene.ragdoll.readPose(drawn);
        for (size_t bone = 0; bone < pose.size(); ++bone) {
            EXPECT_LT(glm::distance(drawn[bone] * Vec3(0.1F), place * pose[bone] * Vec3(0.1F)), 1e-4F);
        }
        for (int joint = 0; joint < std::ssize(figure.ragdoll.joints); ++joint) {
            EXPECT_LT(scene.ragdoll.jointGap(joint), 1e-4F);
        }
        const btRigidBody& thigh = scene.ragdoll.rigidBody(findBody(figure.ragdoll, "thigh_l"));
        EXPECT_NEAR(thigh.getAngularVelocity().z(), glm::radians(60.0F), 0.01F);
        scene.run(0.3F);
        EXPECT_NEAR(scene.meanVelocity().x, 4, 0.1F);
        EXPECT_NEAR(scene.meanVelocity().z, 1, 0.05F);
    }
}

TEST(HandOver, EasesBackInsideALimit) {
    Scene scene(armOnBall(SwingTwistLimit{{40, 40}}, 0.1F), twoBones);
    scene.ragdoll.activate(*scene.world, {Pose{{}, {Vec3(0), glm::angleAxis(glm::radians(70.0F), axisZ)}}});
    EXPECT_NEAR(scene.ragdoll.degreesPastLimit(0), 30, 0.01F);
    EXPECT_LT(scene.run(0.5F, [&] { return scene.topSpeed(); }), 0.6F);
    EXPECT_LT(scene.ragdoll.degreesPastLimit(0), 0.1F);
}

TEST(HandOver, RisesSlowlyOutOfTheGround) {
    const test::Figure figure = test::humanoidFigure();
    Scene scene(figure);
    btStaticPlaneShape plane({0, 1, 0}, 0);
    scene.slab.setCollisionShape(&plane);
    scene.world->addRigidBody(&scene.slab);
    const Transform sunk{Vec3(0), glm::angleAxis(glm::radians(-90.0F), axisX)};
    scene.ragdoll.activate(*scene.world, {.pose = figure.character.referencePose, .worldFromModel = sunk});
    EXPECT_LT(scene.run(1.5F, [&] { return scene.meanVelocity().y; }), 0.4F);
    EXPECT_NEAR(scene.ragdoll.bodyFrame(0).position.y, 0.11F, 0.005F);
}

TEST(HandOver, IsNotLaunchedOutOfATriangleMesh) {
    btTriangleMesh triangles;
    triangles.addTriangle({-9, 0, -9}, {0, 0, 9}, {9, 0, -9});
    btBvhTriangleMeshShape mesh(&triangles, true);
    const test::Figure figure = test::humanoidFigure();
    Scene scene(figure);
    scene.slab.setCollisionShape(&mesh);
    scene.world->addRigidBody(&scene.slab);
    const Transform sunk{{0, 0.06F, 0}, glm::angleAxis(glm::radians(-90.0F), axisX)};
    scene.ragdoll.activate(*scene.world, {.pose = figure.character.referencePose, .worldFromModel = sunk});
    EXPECT_LT(scene.run(1.5F, [&] { return scene.meanVelocity().y; }), 0.5F);
    EXPECT_NEAR(scene.ragdoll.bodyFrame(0).position.y, 0.11F, 0.005F);
    EXPECT_TRUE(scene.ragdoll.isStill());
}

TEST(HandOver, OverlappingBodiesPartSlowlyUnlessTheyDoNotCollide) {
    for (const bool collide : {true, false}) {
        Assembly assembly = armOnBall(FixedLimit{});
        assembly.joints.clear();
        assembly.noCollide.resize(collide ? 0 : 1);
        Scene scene(assembly, twoBones);
        scene.ragdoll.activate(*scene.world, {Pose{{}, {{0.82F, 0, 0}}}});
        EXPECT_LT(scene.run(1, [&] { return scene.topSpeed(); }), 0.35F);
        EXPECT_EQ(scene.ragdoll.bodyFrame(1).position.x > 0.899F, collide);
    }
}

TEST(Ragdoll, EveryShapeRestsOnEveryOther) {
    const Hull wedge{{{-.2F, -.1F, -.2F},
                      {.2F, -.1F, -.2F},
                      {-.2F, -.1F, .2F},
                      {.2F, -.1F, .2F},
                      {-.1F, .1F, -.1F},
                      {.1F, .1F, -.1F},
                      {-.1F, .1F, .1F},
                      {.1F, .1F, .1F}}};
    const Box plank{Vec3(0), noRotation, {0.5F, 0.1F, 0.08F}};
    const std::vector<std::vector<Shape>> bases{
        {plank},
        {wedge},
        {Capsule{{-.3F, 0, -.05F}, {.3F, 0, -.05F}, .1F}, Capsule{{-.3F, 0, .05F}, {.3F, 0, .05F}, .1F}}};
    for (const std::vector<Shape>& base : bases) {
        for (const Shape& top :
             std::vector<Shape>{plank, wedge, Capsule{{-.4F, 0, 0}, {.4F, 0, 0}, .1F}, Sphere{Vec3(0), 0.1F}}) {
            SCOPED_TRACE(std::string(typeName(top)) + " on " + typeName(base[0]));
            Assembly assembly{.bodies = {bodyOn("a", top, 3), bodyOn("b", top, 5)}};
            assembly.bodies[0].shapes = base;
            Scene scene(assembly, twoBones);
            scene.addGround();
            scene.ragdoll.activate(*scene.world, {Pose{{{0, 0.11F, 0}}, {{0, 0.35F, 0}, glm::angleAxis(1.3F, axisY)}}});
            scene.run(1);
            EXPECT_LT(scene.run(0.5F, [&] { return scene.topSpeed(); }), 0.002F);
            const bool inGroove = base.size() == 2 && std::holds_alternative<Sphere>(top);
            EXPECT_NEAR(scene.ragdoll.bodyFrame(1).position.y, inGroove ? 0.2936F : 0.3F, 0.004F);
        }
    }
}

TEST(Ragdoll, BouncesAndSlidesAsItsBodySays) {
    Assembly assembly{.bodies = {bodyOn("a", Sphere{Vec3(0), 0.1F}), bodyOn("b", Box{.halfExtents = Vec3(0.1F)})}};
    assembly.bodies[0].restitution = 0.5F;
    assembly.bodies[1].friction = 0.2F;
    assembly.bodies[0].linearDamping = assembly.bodies[1].linearDamping = 0;
    Scene scene(assembly, twoBones);
    scene.addGround();
    scene.ragdoll.activate(*scene.world, {.pose = Pose{{{0, 1.1F, 2}}, {{0, 0.1F, 0}}}, .velocity = {2, 0, 0}});
    scene.run(0.5F);
    EXPECT_NEAR(scene.run(1, [&] { return scene.ragdoll.bodyFrame(0).position.y; }), 0.1F + 0.25F, 0.02F);
    EXPECT_NEAR(scene.ragdoll.bodyFrame(1).position.x, 2 / (0.2F * standardGravity), 0.02F);
}

TEST(Ragdoll, DoesNotPassThroughASlabAt50MetresASecond) {
    const test::Figure figure = test::humanoidFigure();
    Scene scene(figure);
    scene.addGround();
    scene.ragdoll.activate(
        *scene.world, {.pose = figure.character.referencePose, .worldFromModel = {{0, 2, 0}}, .velocity = {0, -50, 0}});
    scene.run(1);
    for (int body = 0; body < std::ssize(figure.ragdoll.bodies); ++body) {
        EXPECT_GT(scene.ragdoll.rigidBody(body).getCenterOfMassPosition().y(), 0);
    }
}

TEST(Ragdoll, FallsInAStockWorldAndLeavesNothingBehind) {
    const test::Figure figure = test::humanoidFigure();
    btStaticPlaneShape plane({0, 1, 0}, 0);
    btRigidBody floor(0, nullptr, &plane);
    StockWorld stock;
    stock.world.addRigidBody(&floor);
    {
        Ragdoll ragdoll(bindRagdoll(figure.ragdoll, figure.character.skeleton).value());
        EXPECT_EQ(stock.world.getNumCollisionObjects(), 1);
        ragdoll.activate(stock.world, {.pose = figure.character.referencePose, .velocity = {0.5F, 0, 1}});
        for (int frame = 0; frame < 300; ++frame) {
            stock.world.stepSimulation(1.0F / 60);
        }
        for (int joint = 0; joint < std::ssize(figure.ragdoll.joints); ++joint) {
            EXPECT_LT(ragdoll.jointGap(joint), 0.01F);
            EXPECT_LT(ragdoll.degreesPastLimit(joint), 3);
        }
        EXPECT_NEAR(ragdoll.bodyFrame(0).position.y, 0.2F, 0.12F);
    }
    EXPECT_EQ(stock.world.getNumCollisionObjects(), 1);
    EXPECT_EQ(stock.world.getNumConstraints(), 0);
}

TEST(Binding, ErrorsNameTheBoneOrField) {
    const auto error = [](const std::function<void(Assembly&)>& spoil) {
        test::Figure figure = test::humanoidFigure();
        spoil(figure.ragdoll);
        const auto def = bindRagdoll(figure.ragdoll, figure.character.skeleton);
        return def ? "" : describe(def.error());
    };
    EXPECT_THAT(error([](Assembly& a) { a.bodies[2].bone.name = "chests"; }),
                HasSubstr("/bodies/2/bone: the skeleton has no bone \"chests\""));
    EXPECT_THAT(error([](Assembly& a) { a.followers[0].bone.name = "nape"; }), HasSubstr("/followers/0/bone"));
    EXPECT_THAT(error([](Assembly& a) { a.followers[0].bone.name = "head"; }), HasSubstr("\"head\""));
    EXPECT_THAT(error([](Assembly& a) { a.bodies[1].mass = NAN; }), HasSubstr("/bodies/1/mass"));
    EXPECT_THAT(error([](Assembly& a) { a.joints[0].parent = "head"; }), HasSubstr("/joints/0"));
    EXPECT_THAT(error([](Assembly& a) { a = {}; }), HasSubstr("/bodies"));
}

TEST(MassProperties, AHullAndTwoHalvesAgreeWithTheBox) {
    const Transform place{{1, 2, 3}, fromRotationVector({0.4F, 0.2F, -1})};
    Hull hull;
    for (int i = 0; i < 8; ++i) {
        hull.points.emplace_back(i & 1 ? 1 : -1, i & 2 ? 2 : -2, i & 4 ? 3 : -3);
    }
    for (const std::vector<Shape>& shapes : std::vector<std::vector<Shape>>{
             {hull}, {Box{{0, 1, 0}, noRotation, {1, 1, 3}}, Box{{0, -1, 0}, noRotation, {1, 1, 3}}}}) {
        Body body{.mass = 3};
        for (const Shape& shape : shapes) {
            body.shapes.push_back(transformed(shape, place));
        }
        const MassProperties mass = massProperties(body);
        EXPECT_LT(glm::distance(mass.bodyFromMass.position, place.position), 2e-3F);
        for (const auto& [axis, moment] : {std::pair(axisX, 13.0F), {axisY, 10}, {axisZ, 5}}) {
            const Vec3 principal = glm::conjugate(mass.bodyFromMass.rotation) * (place.rotation * axis);
            EXPECT_NEAR(glm::dot(principal * principal, mass.inertia), moment, 0.02F);
        }
    }
}

TEST(MassProperties, GivenValuesAreKept) {
    Assembly assembly{.bodies = {bodyOn("a", Sphere{Vec3(0), 1}, 5), bodyOn("b", Sphere{Vec3(0), 1}, 5)}};
    assembly.bodies[1].centerOfMass = {0, 0.5F, 0};
    assembly.bodies[1].inertia = {1e-3F, 2e-3F, 3e-3F};
    const auto def = bindRagdoll(assembly, twoBones).value();
    EXPECT_NEAR(def->bodies[0].mass.inertia.x, 2, 1e-4F);
    EXPECT_EQ(def->bodies[1].mass.bodyFromMass, (Transform{{0, 0.5F, 0}}));
    EXPECT_EQ(def->bodies[1].mass.inertia, assembly.bodies[1].inertia);
}

} // namespace
} // namespace ragsmith
