#include "core/base/rotation.h"
#include "core/base/transform.h"

#include <glm/gtc/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <random>

namespace ragsmith {
namespace {

float angleBetween(const Quat& a, const Quat& b) {
    return glm::length(toRotationVector(glm::conjugate(a) * b));
}

TEST(Transform, SwingTimesTwistGivesTheRotationBack) {
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    for (int i = 0; i < 500; ++i) {
        const Quat rotation = glm::normalize(Quat{normal(random), normal(random), normal(random), normal(random)});
        EXPECT_LT(angleBetween(fromSwingTwist(toSwingTwist(rotation)), rotation), 1e-4F);
    }
}

TEST(Transform, TwistIsRightHandedAboutXAndAppliedFirst) {
    const SwingTwist parts = toSwingTwist(glm::angleAxis(1.2F, axisZ) * glm::angleAxis(0.5F, axisX));
    EXPECT_NEAR(parts.twist, 0.5F, 1e-5F);
    EXPECT_NEAR(parts.swing.x, 0, 1e-5F);
    EXPECT_NEAR(parts.swing.y, 1.2F, 1e-5F);
}

TEST(Transform, RigidPartDropsScaleAndNegatesXOfAMirror) {
    const Transform frame{{1, 2, 3}, glm::angleAxis(0.7F, glm::normalize(Vec3(1, 2, 3)))};
    for (const Vec3 scale : {Vec3(0.01F), Vec3(100, 2, 3), Vec3(-2, 2, 2)}) {
        const Transform rigid = rigidPart(glm::scale(toMatrix(frame), scale));
        EXPECT_EQ(rigid.position, frame.position);
        EXPECT_LT(angleBetween(rigid.rotation, frame.rotation), 1e-5F);
    }
}

TEST(Transform, RigidPartOfACollapsedMatrixIsStillARotation) {
    EXPECT_NEAR(glm::length(rigidPart(Mat4(0)).rotation), 1, 1e-5F);
}

TEST(Transform, RotationBetweenOppositeVectors) {
    EXPECT_LT(glm::distance(rotationBetween(axisY, -axisY) * axisY, -axisY), 1e-5F);
}

} // namespace
} // namespace ragsmith
