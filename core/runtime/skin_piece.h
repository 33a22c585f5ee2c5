#pragma once

#include "core/model/skeleton.h"

namespace ragsmith {

/// One of the pieces into which severed joints have parted a character. Draw the whole skin once for each, with the
/// frames that `frameOf` gives, and clip it where the bones that the piece owns have under half of the weight.
struct SkinPiece {
    std::vector<int> carriers; ///< Per bone: itself, or for one of another piece, the bone of this one at the cut.
    Pose offsets;              ///< Per bone: its frame in its carrier's, as it was at the cut, in model units.

    bool owns(int bone) const { return carriers[bone] == bone; }

    /// `worldPerModel` is the pose's units in one of model space.
    Transform frameOf(int bone, std::span<const Transform> pose, float worldPerModel = 1) const {
        return pose[carriers[bone]] * Transform{offsets[bone].position * worldPerModel, offsets[bone].rotation};
    }
};

} // namespace ragsmith
