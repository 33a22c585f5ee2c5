#pragma once

#include "core/import/reader/spine/rig.h"

namespace ragsmith::reader::spine {

/// A bone in the skeleton's space. Its axes may be scaled, sheared and mirrored.
struct Frame {
    glm::mat2 axes{1};
    Vec2 origin{0};

    Vec2 operator*(const Vec2& point) const { return origin + axes * point; }
    bool mirrored() const { return glm::determinant(axes) < 0; }
};

Frame frameOf(const Local& local);

/// Per bone, with the constraints applied.
std::vector<Frame> poseRig(const Rig& rig, State state);

} // namespace ragsmith::reader::spine
