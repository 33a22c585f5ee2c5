#pragma once

#include "core/base/result.h"
#include "core/model/assembly.h"

#include <memory>

namespace ragsmith {

/// A profile bound to a skeleton. It never changes, so any number of ragdolls and threads may share it.
struct RagdollDef;

/// Finds each bone by name, and keeps no reference to its arguments. An error's place is the JSON pointer of the field
/// at fault. Jointed bodies of very different masses add a warning.
Result<std::shared_ptr<const RagdollDef>> bindRagdoll(const Assembly& profile, const Skeleton& skeleton,
                                                      Diagnostics* warnings = nullptr);

} // namespace ragsmith
