#pragma once

#include "core/base/result.h"
#include "core/model/profile.h"

#include <span>

namespace ragsmith::c {

/// Points the profile's bodies, strands and followers at the bones of a skeleton that an engine's importer has renamed
/// or turned, and leaves out, with a warning, the props, links and followers that it lacks. `bindPose` may be empty.
/// Returns, per bone, the rotation that takes the profile's axes of that bone to the skeleton's. A body that is not
/// found keeps its name, for `bindRagdoll` to refuse.
std::vector<Quat> matchBones(Profile& profile, const Skeleton& skeleton, std::span<const Transform> bindPose,
                             Diagnostics& warnings);

} // namespace ragsmith::c
