#pragma once

#include "box2d_ragdoll.h"

/// Stands in for a game's animation system: the frames, 60 a second, of a file from `ragsmith simulate --bake`. Empty
/// if it cannot be read, or lacks a body's bone.
std::vector<FlatPose> readBakedClip(const std::string& file, const ragsmith::Assembly& profile);
