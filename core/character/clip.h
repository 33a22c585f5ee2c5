#pragma once

#include "core/base/transform.h"

#include <string>
#include <vector>

namespace ragsmith {

/// A node's transform in its parent as the model file has it, in the file's own units.
struct NodeTransform {
    Vec3 position{0};
    Quat rotation = noRotation;
    Vec3 scale{1};
};

Mat4 nodeMatrix(const NodeTransform& node);

template <class Value>
struct Key {
    float time = 0; ///< Seconds from the clip's start, ascending.
    Value value{};
};

/// The keys of one bone, in the terms of `NodeTransform`, read linearly. A part with no keys stays at rest.
struct Track {
    int bone = 0;
    std::vector<Key<Vec3>> positions;
    std::vector<Key<Quat>> rotations;
    std::vector<Key<Vec3>> scales;
};

struct Clip {
    std::string name;   ///< Not empty, and unique in its character.
    float duration = 0; ///< Seconds. Zero for a single pose.
    std::vector<Track> tracks;
};

} // namespace ragsmith
