#include "core/base/rotation.h"

#include <cmath>

namespace ragsmith {

Vec3 directionOr(const Vec3& v, const Vec3& fallback) {
    const float squared = glm::dot(v, v);
    return squared > 1e-24F ? v / std::sqrt(squared) : fallback;
}

Vec3 anyPerpendicular(const Vec3& direction) {
    return glm::normalize(glm::cross(direction, std::abs(direction.x) < 0.7F ? axisX : axisY));
}

Quat rotationBetween(const Vec3& from, const Vec3& to) {
    const float w = 1 + glm::dot(from, to);
    return w < 1e-6F ? Quat(0, anyPerpendicular(from)) : glm::normalize(Quat(w, glm::cross(from, to)));
}

Quat rotationFromAxes(const Vec3& x, const Vec3& roughY) {
    const Vec3 across = glm::cross(x, directionOr(roughY, x));
    const Vec3 z = glm::length(across) > 1e-4F ? glm::normalize(across) : anyPerpendicular(x);
    return glm::normalize(glm::quat_cast(Mat3(x, glm::cross(z, x), z)));
}

Vec3 toRotationVector(const Quat& rotation) {
    const Quat q = rotation.w < 0 ? -rotation : rotation;
    const Vec3 axis(q.x, q.y, q.z);
    const float sine = glm::length(axis);
    return sine < 1e-7F ? 2.0F * axis : axis * (2 * std::atan2(sine, q.w) / sine);
}

Quat fromRotationVector(const Vec3& vector) {
    const float angle = glm::length(vector);
    return angle < 1e-7F ? Quat(1, vector * 0.5F) : glm::angleAxis(angle, vector / angle);
}

Quat rotationAboutZ(float radians) {
    return glm::angleAxis(radians, axisZ);
}

float angleAboutZ(const Quat& rotation) {
    const Vec3 x = rotation * axisX;
    return std::atan2(x.y, x.x);
}

SwingTwist toSwingTwist(const Quat& rotation) {
    const Quat q = rotation.w < 0 ? -rotation : rotation;
    const float norm = std::sqrt(q.w * q.w + q.x * q.x);
    const Quat twist = norm < 1e-6F ? noRotation : Quat(q.w / norm, q.x / norm, 0, 0);
    const Vec3 swing = toRotationVector(q * glm::conjugate(twist));
    return {{swing.y, swing.z}, 2 * std::atan2(twist.x, twist.w)};
}

Quat fromSwingTwist(const SwingTwist& parts) {
    return fromRotationVector({0, parts.swing}) * glm::angleAxis(parts.twist, axisX);
}

} // namespace ragsmith
