#pragma once

#include "core/base/result.h"
#include "core/model/assembly.h"

#include <cstddef>
#include <memory>

namespace ragsmith {

// A game that sets glm up otherwise would link, and then read and write other numbers than the library does.
static_assert(sizeof(Vec3) == 12 && alignof(Quat) == 4 && sizeof(Transform) == 28,
              "Ragsmith needs glm's packed types: do not define GLM_FORCE_DEFAULT_ALIGNED_GENTYPES");
static_assert(offsetof(Quat, x) == 0 && offsetof(Quat, w) == 12,
              "Ragsmith needs quaternions stored as x, y, z, w: do not define GLM_FORCE_QUAT_DATA_WXYZ");

/// A profile bound to a skeleton. It never changes, so any number of ragdolls and threads may share it.
struct RagdollDef;

/// Finds each bone by name, and keeps no reference to its arguments. An error's place is the JSON pointer of the field
/// at fault, or a bone whose parent does not come before it. Jointed bodies of very different masses add a warning.
Result<std::shared_ptr<const RagdollDef>> bindRagdoll(const Assembly& profile, const Skeleton& skeleton,
                                                      Diagnostics* warnings = nullptr);

} // namespace ragsmith
