#pragma once

#include "core/model/profile.h"
#include "core/simulation/simulation.h"
#include "viewport/scene/camera.h"
#include "viewport/scene/draw_list.h"

#include <map>

namespace ragsmith {

inline constexpr Color selectionColor{1, 0.52F, 0.1F, 1};
inline constexpr Color troubleColor{1, 0.27F, 0.25F, 1};
inline constexpr Color labelColor{0.8F, 0.83F, 0.88F, 1};

enum class SkinLook { Solid, XRay, Hidden };

struct ViewOptions {
    SkinLook skin = SkinLook::Solid;
    bool leftOutMeshes = false;
    bool shapes = true;
    bool allLimits = false;
    bool bones = false;
    bool massCenters = false;
    bool heatMap = false; ///< Colours the skin by how far it sticks out of the shapes or sinks into them.
    bool isolate = false; ///< Only the selected bodies and their skin, if any are selected.
    bool ground = true;
    bool scaleFigure = false; ///< A person of 1.8 m stands beside it.
    bool zones = false;       ///< Colours the shapes by their hit zones.
};

/// Indices of bodies and bones.
struct Highlights {
    std::vector<int> selectedBodies; ///< The active one last.
    std::vector<int> selectedBones;
    std::vector<bool> helperBones; ///< Per bone, or empty: it leads to no skin, and is drawn faintly.
    int hoveredBody = none;
    int activeShape = none; ///< Of the only selected body. Its other shapes are paler.
    bool faintShapes = false;
    std::map<int, Color> tints; ///< Of bodies that are not selected.
};

/// All that the renderer needs for one picture of its character.
struct Scene {
    /// For each piece of the skin, of which a whole character has one. The bottom left entry, which a pose leaves 0, is
    /// 1 for a bone whose skin is hidden.
    std::vector<std::vector<Mat4>> skinnings;
    std::vector<std::vector<Mat4>> ghost; ///< Likewise of a second, translucent figure. Empty for none.
    std::vector<bool> meshShown;
    bool xRay = false;
    std::vector<Vec4> heatShapes; ///< As `skin.frag` reads them. Empty for no heat map.
    DrawList drawList;
    Bounds bounds;  ///< Roughly, of what casts a shadow.
    float size = 1; ///< Metres: the ragdoll's longest side in the reference pose. It scales the ground.
    bool ground = true;
    std::shared_ptr<const Stage> stage; ///< Null for a floor at 0. Its crates are in the draw list.
};

/// A scene as it is seen in the viewport, or in a part of it.
struct View {
    Scene scene;
    Camera camera;
    Vec2 corner{0}; ///< Pixels from the viewport's lower left corner to its own.
};

/// Of the figure's size: the distance at which the heat map is fully red or blue.
inline constexpr float heatRange = 0.015F;

/// As `Scene` holds them.
std::vector<std::vector<Mat4>> skinningsOf(const Character& character, const Frame& frame);

float referenceSize(const Assembly& ragdoll);

/// Unless a solid skin is shown, the shapes are solid and stand in for it.
Scene composeScene(const Character& character, const Profile& profile, const Frame& frame, const ViewOptions& options,
                   const Highlights& highlights = {});

} // namespace ragsmith
