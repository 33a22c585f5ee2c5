#pragma once

#include "core/anatomy/structure.h"

namespace ragsmith {

/// Unit vectors at right angles, in the space that the character is in.
struct Orientation {
    Vec3 up{0, 1, 0};
    Vec3 forward{0, 0, 1};
    bool forwardInDoubt = false;
    bool upInDoubt = false;
};

/// Measures the body, then snaps to the nearest axes of the file or of a node that holds the skeleton.
/// A direction that is given is kept. Roles in `choices` say where the head, the feet and the left side are.
Orientation guessOrientation(const Character& character, const Structure& structure, const FitChoices& choices,
                             std::optional<Vec3> up, std::optional<Vec3> forward);

} // namespace ragsmith
