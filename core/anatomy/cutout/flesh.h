#pragma once

#include "core/anatomy/flesh.h"

namespace ragsmith {

/// The opaque art of a 2D character, as points of one square grid: one for each bone that has art there. With no art,
/// the bounding boxes stand in for it.
Flesh sampleCutoutFlesh(const Character& character, std::span<const std::string> excludedMeshes);

/// The slots that are wings, cloth or effects: by their names or their bones', or as they are faint or add light.
std::vector<std::string> findTrimmings(const Character& character);

} // namespace ragsmith
