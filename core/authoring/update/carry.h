#pragma once

#include "core/character/character.h"
#include "core/model/assembly.h"

#include <functional>

// Each moves an edited ragdoll, and the fit that it came from, onto a fresh fit, so that `keepEdits` can merge the
// three. The bodies of all three are on the bones of the fresh one's character, and their binds are as they were.
namespace ragsmith {

/// For a changed model of the same character. Shapes and frames turn with their bone and stretch with its length, and
/// radii grow with the figure as a whole. Where a bone has not changed, no number does.
void carryWithBones(Assembly& base, Assembly& edited, const Assembly& fresh, const Character& character);

/// For another character, which has all of the bodies. Shapes and masses keep their proportion to the automatic ones,
/// and limits their degrees.
void carryInProportion(Assembly& base, Assembly& edited, const Assembly& fresh);

/// Puts each follower whose bone `isGone` on the fresh follower that has its place among those of its body, and
/// removes it if there is none. Returns the removed ones that were edited by hand.
std::vector<Follower> carryFollowers(Assembly& base, Assembly& edited, const Assembly& fresh,
                                     const std::function<bool(const BoneRef&)>& isGone);

} // namespace ragsmith
