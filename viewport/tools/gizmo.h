#pragma once

#include "viewport/tools/handle.h"

namespace ragsmith {

/// What a gizmo has done since the press. The shift and the turn are in model space.
struct GizmoMotion {
    Vec3 shift{0};
    Quat turn = noRotation;
    Vec3 factors{1}; ///< Along the frame's own axes.
};

struct GizmoTarget {
    Transform frame;  ///< In model space.
    std::string name; ///< Follows the verb in the history: "the shape of head".
    std::function<void(Profile&, const GizmoMotion&)> apply;
};

/// A dot that moves the target in the plane of the screen.
Handle freeMoveHandle(Studio& studio, const Camera& camera, const GizmoTarget& target);

/// Arrows, rings or knobs, as the settings say. Scaling is always along the target's own axes.
std::vector<Handle> gizmoHandles(Studio& studio, const Camera& camera, const GizmoTarget& target);

/// Arrows and rings at once, for what has no size.
std::vector<Handle> placingHandles(Studio& studio, const Camera& camera, const GizmoTarget& target);

inline constexpr std::array<Color, 3> axisColors{
    {{0.96F, 0.36F, 0.38F, 1}, {0.52F, 0.85F, 0.3F, 1}, {0.33F, 0.6F, 1, 1}}};

} // namespace ragsmith
