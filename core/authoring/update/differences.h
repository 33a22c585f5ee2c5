#pragma once

#include "core/authoring/update.h"

namespace ragsmith {

/// What was edited by hand on a body and its joint, such as "shapes, mass and limit". Empty if nothing was.
std::string handEditsOf(const Profile& profile, int body);

/// Whether they differ by no more than the fits of two systems do, whose C libraries round sines differently.
bool alikeButForRounding(const Profile& a, const Profile& b);

/// Adds the bodies that were added, removed, kept and refitted, and sorts by kind. Both name the same bones alike.
void addDifferences(std::vector<Difference>& differences, const Profile& before, const Profile& after);

} // namespace ragsmith
