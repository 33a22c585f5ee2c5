#include "core/character/character.h"
#include "tests/core/runtime/scene.h"
#include "tests/support/cutout.h"

namespace ragsmith::test {
namespace {

class Planar : public testing::TestWithParam<World> {
protected:
    Planar() { scene.addGround(); }

    /// Of any body's origin or axes from the plane through the world's origin.
    float offPlane(const Vec3& normal = axisZ) {
        float most = 0;
        for (int body = 0; body < std::ssize(profile.bodies); ++body) {
            const Transform frame = scene.ragdoll.bodyFrame(body);
            for (const Vec3& point : {Vec3(0), axisX / 4.0F, axisY / 4.0F}) {
                most = std::max(most, std::abs(glm::dot(frame * point, normal)));
            }
        }
        return most;
    }

    /// Counter-clockwise in the world, from the thigh.
    float kneeDegrees() {
        const auto along = [&](const char* body) {
            return scene.ragdoll.bodyFrame(findBody(profile, body)).rotation * axisX;
        };
        return glm::degrees(
            std::atan2(glm::cross(along("thigh_l"), along("shin_l")).z, glm::dot(along("thigh_l"), along("shin_l"))));
    }

    const Character& character = *fittedCutout().character;
    const Profile& profile = fittedCutout().profile;
    Scene scene{profile, character.skeleton, GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Worlds, Planar, testing::Values(World::Tuned, World::Stock));

TEST_P(Planar, NoBlowBlastOrSpinTakesItOutOfItsPlane) {
    for (const Quat& turn : {noRotation, planarFlip, glm::angleAxis(glm::radians(90.0F), axisY)}) {
        scene.die({.pose = character.referencePose,
                   .worldFromModel = {.rotation = turn},
                   .velocity = {1, 0, 2},
                   .spin = {3, 2, 1},
                   .blow = Blow{{60, 20, 90}, 3}});
        ASSERT_TRUE(scene.ragdoll.blast({{0.2F, 0, 0.5F}, 5, 3}));
        EXPECT_LT(scene.run(4, [&] { return offPlane(turn * axisZ); }), 0.001F);
        EXPECT_LT(scene.ragdoll.bodyFrame(0).position.y, 0.4F);
    }
}

TEST_P(Planar, FlippedItsKneeFoldsTheOtherWay) {
    scene.world->setGravity({0, 0, 0});
    for (const float side : {1.0F, -1.0F}) {
        for (const float push : {1.0F, -1.0F}) {
            scene.start(
                {.pose = character.referencePose, .worldFromModel = {axisY, side > 0 ? noRotation : planarFlip}});
            scene.run(1.5F, [&] {
                scene.ragdoll.rigidBody("shin_l")->applyTorque({0, 0, 8 * push});
                scene.ragdoll.rigidBody("thigh_l")->applyTorque({0, 0, -8 * push});
                return 0.0F;
            });
            EXPECT_NEAR(kneeDegrees(), push * side > 0 ? 0 : 135 * push, 3) << side << ", " << push;
        }
    }
}

TEST_P(Planar, PoweredItFollowsASomersaultAndAFlipWithNoJolt) {
    const Vec3 hips = character.referencePose[findBone(character.skeleton, {"hips"})].position;
    const auto placeAt = [&](int frame) {
        const Quat turn = (frame < 100 ? noRotation : planarFlip) * rotationAboutZ(glm::radians(3.0F * float(frame)));
        return Transform{3.0F * axisY - turn * hips, turn};
    };
    scene.die({.pose = character.referencePose, .worldFromModel = placeAt(0), .control = Control::Powered});
    for (int frame = 1; frame < 200; ++frame) {
        const Quat side = frame < 100 ? noRotation : planarFlip;
        Pose pose = character.referencePose;
        std::ranges::for_each(pose,
                              [&](Transform& bone) { bone = Transform{.rotation = side} * placeAt(frame) * bone; });
        ASSERT_TRUE(scene.ragdoll.animate(pose, {.rotation = side}, 1.0F / 60));
        scene.run(1.0F / 60);
        const int head = findBone(character.skeleton, {"head"});
        ASSERT_LT(glm::distance(scene.pose()[head].position, side * pose[head].position), 0.25F) << frame;
        ASSERT_LT(offPlane(), 0.001F) << frame;
    }
}

TEST_P(Planar, APlaneAskewToTheWorldIsRefused) {
    const Result<> done = scene.ragdoll.activate(
        *scene.world, {.pose = character.referencePose, .worldFromModel = {.rotation = glm::angleAxis(0.3F, axisY)}});
    EXPECT_EQ(done.error().place, "worldFromModel");
}

} // namespace
} // namespace ragsmith::test
