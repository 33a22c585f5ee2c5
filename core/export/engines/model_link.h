#pragma once

#include "core/export/engines/writers.h"

// For the exports whose script moves a model that the engine has imported itself.
namespace ragsmith::engines {

/// The bodies in the order of their bones, in which posing one moves none that came before it.
std::vector<int> posingOrder(const RagdollDef& def);

/// Says where the engine's copy of the model may not fit the ragdoll. `field` is where the user can correct a name.
void noteModelDifferences(const Job& job, const std::string& field, Losses& losses);

/// Per second, as engines state it, from the share of the speed that is lost in a second.
float dampingRate(float share);

} // namespace ragsmith::engines
