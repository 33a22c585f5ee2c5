#pragma once

#include "core/anatomy/cutout/flesh.h"
#include "core/anatomy/humanoid.h"

namespace ragsmith {

/// All that can be told of a character before knowing which way it faces.
struct Structure {
    Flesh flesh;
    FleshTree tree;
    Symmetry symmetry;
    std::optional<Humanoid> humanoid;
};

inline Structure analyseStructure(const Character& character, std::span<const std::string> excludedMeshes) {
    Structure structure{(character.cutout ? sampleCutoutFlesh : sampleFlesh)(character, excludedMeshes)};
    structure.tree = growFleshTree(character, structure.flesh);
    if (character.cutout) {
        return structure; // Seen from the side, nothing is a mirror image.
    }
    structure.symmetry = findSymmetry(structure.tree);
    structure.humanoid = findHumanoid(structure.tree, structure.symmetry);
    if (!structure.humanoid) {
        structure.humanoid = findIncompleteHumanoid(structure.tree, structure.symmetry);
    }
    return structure;
}

} // namespace ragsmith
