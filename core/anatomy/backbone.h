#pragma once

#include "core/anatomy/symmetry.h"

namespace ragsmith {

/// The longest run of unpaired bones through a creature.
struct Backbone {
    std::vector<int> bones; ///< From the nose to the end of the tail. It may pass through the root, against the tree.
    Vec3 nose{0};
    Vec3 tailEnd{0};
    float certainty = 0; ///< That the two ends are not swapped: 0 is a toss, 1 a clear sign.
};

/// Whether a backbone can start at the bone: it leads to flesh, and is no part of a pair.
bool canBeHead(const FleshTree& tree, const Symmetry& symmetry, int bone);

/// It starts at `head`, if that is a bone which can be one.
Backbone findBackbone(const FleshTree& tree, const Symmetry& symmetry, int head = none);

} // namespace ragsmith
