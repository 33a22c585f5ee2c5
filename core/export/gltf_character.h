#pragma once

#include "core/character/character.h"
#include "core/export/gltf_file.h"

namespace ragsmith {

/// Adds the skeleton in its reference pose, the skin and the materials. Returns the node of the first bone; the other
/// bones follow in order. A character with no skin gets a stick along each bone, so that there is something to see.
int addCharacter(GltfFile& file, const Character& character, std::span<const std::string> excludedMeshes);

} // namespace ragsmith
