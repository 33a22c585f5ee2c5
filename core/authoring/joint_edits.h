#pragma once

#include "core/base/result.h"
#include "core/model/assembly.h"

#include <span>

// A `rotation` is the joint's own: its child frame as seen from its parent frame.
namespace ragsmith {

/// In the reference pose.
Quat restRotation(const Assembly& assembly, const Joint& joint);

/// The nearest rotation that the limit allows.
Quat clampedToLimit(const JointLimit& limit, const Quat& rotation);

/// Changes a joint's type, turning its frames so that the limb's main bend stays what it was.
void setJointType(Assembly& assembly, int joint, const JointLimit& example);

/// Gives a cone this range about Y (0) or Z (1), in degrees from its present middle, by turning its parent frame.
void setSwingRange(Joint& joint, int axis, const AngleRange& range);

/// Widens or narrows the limit about the joint's rotation in the reference pose.
void scaleLimit(const Assembly& assembly, Joint& joint, float factor);

/// Widens the limit just enough to hold the rotations. A hinge gains only its own angle.
void growToHold(Joint& joint, std::span<const Quat> rotations);

/// The tightest limit that holds the rotations and the reference pose, with a margin in degrees.
void fitToRotations(const Assembly& assembly, Joint& joint, std::span<const Quat> rotations, float marginDeg);

/// Makes a hinge fold the other way.
void flipHinge(Joint& joint);

/// Hangs a body from another, with its joint where it was, or with `none` lets it drop free. Bodies may change their
/// order. The parent must be none of the body's own descendants, and the root has none.
void setParent(Assembly& assembly, int body, int parent);

/// Whether `body` is `ancestor` or hangs from it.
bool hangsFrom(const Assembly& assembly, int body, int ancestor);

/// Makes a jointed body the root, turning the joints on the way to it round.
void setRoot(Assembly& assembly, int body);

/// Moves each parent before its children, and otherwise keeps the order.
void putParentsFirst(Assembly& assembly);

} // namespace ragsmith
