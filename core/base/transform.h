#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace ragsmith {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat; ///< Its constructor takes w first; files hold w last.
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;

inline constexpr Vec3 axisX{1, 0, 0};
inline constexpr Vec3 axisY{0, 1, 0};
inline constexpr Vec3 axisZ{0, 0, 1};
inline constexpr Quat noRotation{1, 0, 0, 0};

/// A rigid frame: turn, then move. Name one by its spaces, as in `worldFromBody`.
struct Transform {
    Vec3 position{0};
    Quat rotation = noRotation; ///< Unit length.

    bool operator==(const Transform&) const = default;
};

inline Vec3 operator*(const Transform& frame, const Vec3& point) {
    return frame.position + frame.rotation * point;
}

inline Transform operator*(const Transform& outer, const Transform& inner) {
    return {outer * inner.position, outer.rotation * inner.rotation};
}

inline Transform inverse(const Transform& frame) {
    const Quat back = glm::conjugate(frame.rotation);
    return {back * -frame.position, back};
}

Mat4 toMatrix(const Transform& frame);

/// The rigid part of an affine matrix: scale and shear are removed, and X is negated if the matrix mirrors.
Transform rigidPart(const Mat4& matrix);

} // namespace ragsmith
