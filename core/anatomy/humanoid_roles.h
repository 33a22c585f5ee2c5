#pragma once

#include "core/anatomy/structure.h"

#include <map>

namespace ragsmith {

struct RoleBone {
    int bone = none;
    float confidence = 1;
};

using Roles = std::map<std::string, RoleBone>;

/// The roles of a structure that has a humanoid, in model space. A role that the rig lacks is left out.
Roles findHumanoidRoles(const Skeleton& skeleton, const Structure& structure);

/// The bones from one to the other through the flesh tree, both included.
std::vector<int> wayBetween(const FleshTree& tree, int from, int to);

} // namespace ragsmith
