#pragma once

#include "core/model/assembly.h"
#include "core/simulation/directed/goal.h"
#include "core/simulation/stage.h"
#include "viewport/scene/scene.h"

// The marker of a directed death.
namespace ragsmith {

inline constexpr Color goalColor{0.35F, 0.9F, 0.6F, 1};

struct GoalMarker {
    Vec3 centre;             ///< On the ground.
    std::optional<Vec3> tip; ///< Of the arrow that points toward the head.
};

GoalMarker markerOf(const Stage& stage, const Assembly& ragdoll, const Goal& goal);

/// A ring within which the body has reached the goal, and the heading's arrow. After `addStage`.
void addGoal(Scene& scene, const Assembly& ragdoll, const Goal& goal);

} // namespace ragsmith
