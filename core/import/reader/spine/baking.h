#pragma once

#include "core/character/clip.h"
#include "core/import/reader/spine/animation.h"
#include "core/import/reader/spine/posing.h"

namespace ragsmith::reader::spine {

/// Each bone's origin and the direction of its X axis.
Pose rigidPose(std::span<const Frame> frames);

/// Each bone in its parent.
std::vector<NodeTransform> nodesOf(const Skeleton& skeleton, const Pose& pose);

/// Samples an animation, with its constraints, into rigid keys. While most bones are mirrored against `setup`, the
/// figure is turned over. `drawn` says which bones carry art.
Clip bakeClip(const Rig& rig, const Animation& animation, std::span<const Frame> setup, const std::vector<bool>& drawn,
              Omissions& omissions);

} // namespace ragsmith::reader::spine
