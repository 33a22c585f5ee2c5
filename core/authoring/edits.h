#pragma once

#include "core/authoring/project.h"

#include <functional>

namespace ragsmith {

/// Fits again by `profile.fit`. Every hand edit is kept.
Result<Project> refit(const Project& project);

/// Is given the old automatic fit and the edited ragdoll just before they are merged with the new fit.
using Adaptation = std::function<void(Assembly& base, Assembly& edited, const Assembly& fresh)>;
Result<Project> refitAdapting(const Project& project, const Adaptation& adapt);

/// Gives the bone a body or takes it away. The neighbours are refitted and rejoined; hand edits are kept.
/// Refuses to take the last body away.
Result<Project> withBodyOnBone(Project project, int bone, bool wanted);

/// Multiplies every length. Masses stay.
void scaleLengths(Assembly& assembly, float factor);

/// Rounds to what a saved file should show: 0.01 mm, 0.01°, 1 g.
void roundNumbers(Assembly& assembly);
void roundNumbers(Joint& joint);
Transform roundedFrame(const Transform& frame);

} // namespace ragsmith
