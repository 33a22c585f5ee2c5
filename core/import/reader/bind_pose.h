#pragma once

#include "core/import/reader/scene.h"

namespace ragsmith::reader {

struct BindPose {
    std::vector<Mat4> sceneFromNode;
    std::vector<std::vector<Mat4>> skinning; ///< Per skin and joint: takes a vertex from its mesh into this pose.
    bool differsFromRest = false;
};

/// The pose in which the skins were bound, standing in the scene as the nodes do.
BindPose findBindPose(const Scene& scene);

} // namespace ragsmith::reader
