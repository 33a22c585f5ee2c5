#pragma once

#include "core/character/character.h"
#include "core/runtime/ragdoll_def.h"
#include "core/simulation/scenario.h"

namespace ragsmith {

/// The body of that name, or else the first of that role, or `none`.
int findBodyOrRole(const Assembly& ragdoll, std::string_view name);

/// Whether a shot can cut its joint: it has one, and is not of the trunk.
bool isSeverable(const Assembly& ragdoll, int body);

/// As `Ragdoll::sever` takes it.
std::string jointNamed(const Assembly& ragdoll, const event::Sever& sever);

/// A generic scenario at this character's size and weight. Any other is returned as it is.
Scenario scaledTo(const RagdollDef& def, Scenario scenario);

/// Sets `realForces`, and makes the built-in blows that it has weaker or stronger to suit.
Scenario withForces(const RagdollDef& def, Scenario scenario, bool real);

/// Fails for a clip, body, chain or drive that the character lacks, and lists the near matches.
Result<> checkNames(const Character& character, const RagdollDef& def, const Action& action);

/// Checked and scaled, with its events in order and its gait turned into a clip and a time.
Result<Scenario> fitScenario(const Character& character, const RagdollDef& def, const Scenario& scenario);

/// The way that the character faces at the start of a run.
inline Vec3 forwardIn(const Scenario& scenario, const Assembly& ragdoll) {
    return scenario.flipped ? -forwardOf(ragdoll) : forwardOf(ragdoll);
}

} // namespace ragsmith
