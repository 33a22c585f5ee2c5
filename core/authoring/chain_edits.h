#pragma once

#include "core/authoring/project.h"

namespace ragsmith {

/// Gives a body to every bone from one of the two down to the other, and makes them a chain: capsules that
/// taper to the tip, on cones as narrow as the clips allow. Refuses two bones of which neither hangs from the other.
Result<Project> withTaperedChain(Project project, int firstBone, int lastBone);

/// The chain gets a name that is not in use yet. A body may be in several.
void addChain(Assembly& assembly, const std::string& name, std::vector<int> bodies);

} // namespace ragsmith
