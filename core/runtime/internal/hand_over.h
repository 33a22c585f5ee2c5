#pragma once

#include "core/base/result.h"
#include "core/runtime/internal/puppet.h"
#include "core/runtime/ragdoll.h"

namespace ragsmith {

Result<> checkHandOver(const RagdollDef& def, const HandOver& handOver);
Result<> checkBlow(const RagdollDef& def, const Blow& blow);
Result<> checkLength(const RagdollDef& def, std::span<const Transform> pose, const char* field);

/// Gives each body its bone's place and velocity, and moves each pivot to where the pose has it.
void takeOver(Puppet& puppet, const HandOver& handOver, float worldPerModel);

void applyBlow(Puppet& puppet, const Blow& blow);

} // namespace ragsmith
