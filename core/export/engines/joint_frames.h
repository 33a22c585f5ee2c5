#pragma once

#include "core/export/engines/losses.h"

// A profile's joints in the forms that engines have. Every angle is in degrees and right-handed, child against parent.
namespace ragsmith::engines {

/// Euler angles lose an axis where the middle one reaches 90°.
inline constexpr float widestMiddleDeg = 80;

/// A joint whose rotation is Rz · Ry · Rx, with a range for each angle.
struct EulerJoint {
    Transform parentFrame;
    Transform childFrame;
    std::array<AngleRange, 3> ranges; ///< About X, Y and Z.
};

/// A hinge or a twist stays about X. The frames are turned so that the narrower swing is the middle angle.
EulerJoint toEuler(const Joint& joint);

/// A hinge with its frames turned so that it is about Z.
EulerJoint hingeAboutZ(const Joint& joint);

/// Says how far the joints for which `toEuler` is used depart from the profile.
void noteEulerLosses(const std::vector<Joint>& joints, Losses& losses);

Quat fromEuler(const Vec3& degrees);
Vec3 eulerAngles(const Quat& rotation);

/// The range about X: of a hinge, of a twist, or none.
AngleRange rangeAboutX(const JointLimit& limit);

/// The swing's half axes about Y and Z; zero for a hinge or a fixed joint.
Vec2 swingOf(const JointLimit& limit);

/// Whether its two swings differ.
bool isOval(const Joint& joint);

/// The same limit, with the child frame turned so that the range about X is the same both ways.
Joint centred(Joint joint);

/// Each body's frame in model space when every joint's two frames coincide. A body with no joint is at its `bind`.
std::vector<Transform> zeroPose(const Assembly& assembly);

} // namespace ragsmith::engines
