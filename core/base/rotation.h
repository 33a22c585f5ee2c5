#pragma once

#include "core/base/transform.h"

namespace ragsmith {

/// The unit vector along `v`, or `fallback` where `v` is too short to have a direction.
Vec3 directionOr(const Vec3& v, const Vec3& fallback);

/// Some unit vector at right angles to a unit vector.
Vec3 anyPerpendicular(const Vec3& direction);

/// The shortest rotation between two unit vectors.
Quat rotationBetween(const Vec3& from, const Vec3& to);

/// The rotation whose X is the unit vector `x` and whose Y is as near to `roughY` as it can be.
Quat rotationFromAxes(const Vec3& x, const Vec3& roughY);

/// Axis times angle, in radians, the short way round.
Vec3 toRotationVector(const Quat& rotation);
Quat fromRotationVector(const Vec3& vector);

/// For 2D: radians counter-clockwise about Z. The angle, from -π to π, is that by which the rotation turns X.
Quat rotationAboutZ(float radians);
float angleAboutZ(const Quat& rotation);

/// A rotation split as swing × twist, in radians.
struct SwingTwist {
    Vec2 swing{0};   ///< The (y, z) of the swing's rotation vector.
    float twist = 0; ///< About X, from -π to π.
};

SwingTwist toSwingTwist(const Quat& rotation);
Quat fromSwingTwist(const SwingTwist& parts);

} // namespace ragsmith
