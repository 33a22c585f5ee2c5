#pragma once

#include "core/authoring/update.h"

namespace ragsmith {

/// What was edited by hand on a body and its joint, such as "shapes, mass and limit". Empty if nothing was.
std::string handEditsOf(const Profile& profile, int body);

/// Adds the bodies that were added, removed, kept and refitted, and sorts by kind. Both name the same bones alike.
void addDifferences(std::vector<Difference>& differences, const Profile& before, const Profile& after);

} // namespace ragsmith
