#pragma once

#include "core/authoring/project.h"

namespace ragsmith {

/// Fits again by `profile.fit`. Every hand edit is kept.
Result<Project> refit(const Project& project);

/// Gives the bone a body or takes it away. The neighbours are refitted and rejoined; hand edits are kept.
/// Refuses to take the last body away.
Result<Project> withBodyOnBone(Project project, int bone, bool wanted);

/// Changes a joint's type, turning its frames so that the limb's main bend stays what it was.
void setJointType(Profile& profile, int joint, const JointLimit& example);

/// The shape of another type that best stands in for `shape`.
Shape convertedShape(const Shape& shape, const Shape& example);

/// Multiplies every length. Masses stay.
void scaleLengths(Assembly& assembly, float factor);

/// Rounds to what a saved file should show: 0.01 mm, 0.01°, 1 g.
void roundNumbers(Assembly& assembly);

} // namespace ragsmith
