#pragma once

#include "core/model/profile.h"
#include "core/simulation/simulation.h"
#include "viewport/draw_list.h"

namespace ragsmith {

struct ViewOptions {
    bool skin = true;
    bool leftOutMeshes = false;
    bool shapes = true;
    bool allLimits = false; ///< Otherwise only those of the selected bodies.
    bool bones = false;
    bool ground = true;
};

/// Indices of bodies and bones.
struct Highlights {
    std::vector<int> selectedBodies;
    std::vector<int> selectedBones;
    int hoveredBody = none;
};

/// All that the renderer needs for one picture of its character.
struct Scene {
    std::vector<Mat4> skinning;
    std::vector<bool> meshShown;
    DrawList drawList;
    Bounds bounds;  ///< Roughly, of what casts a shadow.
    float size = 1; ///< Metres: the ragdoll's longest side in the reference pose. It scales the ground.
    bool ground = true;
};

/// With no skin to show, the shapes are solid and stand in for it.
Scene composeScene(const Character& character, const Profile& profile, const Frame& frame, const ViewOptions& options,
                   const Highlights& highlights = {});

} // namespace ragsmith
