#pragma once

#include "core/base/result.h"
#include "core/simulation/simulation.h"

#include <span>
#include <string>

namespace ragsmith {

/// The bytes of a GLB file: the skinned, textured character in model space with the take as its one clip, "death".
/// Rigid meshes become part of the skin, except those in `excludedMeshes`, which hang from their bones.
Result<std::string> bakeGlb(const Character& character, std::span<const std::string> excludedMeshes, const Take& take);

} // namespace ragsmith
