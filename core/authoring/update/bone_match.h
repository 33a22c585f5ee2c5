#pragma once

#include "core/anatomy/body_plan.h"

namespace ragsmith {

/// As `boneKey` gave it for the skeleton that the reference was made on.
inline const std::string& keyOf(const BoneRef& bone) {
    return bone.path.empty() ? bone.name : bone.path;
}

/// The name that the reader gives a node with none. It changes with the order of the file.
inline bool isNumberedName(const std::string& name) {
    return name.starts_with("nodes[");
}

/// The bones that the choices name.
std::vector<std::string> chosenKeys(const FitChoices& fit, const std::vector<PropFile>& propFiles);

/// From the key of each bone that a profile names to that bone of a changed model. Lost bones are left out.
using BoneMatches = std::map<std::string, int>;

/// By name, then by role, then by place. No two bodies get the same bone.
BoneMatches matchBones(const Profile& profile, const Character& character, const BodyPlan& plan);

} // namespace ragsmith
