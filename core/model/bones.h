#pragma once

#include "core/base/result.h"
#include "core/model/skeleton.h"

namespace ragsmith {

std::string bonePath(const Skeleton& skeleton, int bone);

BoneRef boneRef(const Skeleton& skeleton, int bone);

/// A bone as one word, for options and `FitChoices`: its name, or its path where the name is shared.
std::string boneKey(const Skeleton& skeleton, int bone);
int findBoneByKey(const Skeleton& skeleton, const std::string& key);

/// The error for a name that the skeleton lacks, with the near matches.
Diagnostic noSuchBone(const Skeleton& skeleton, const std::string& name);

/// True also where the two are the same bone.
bool isAtOrBelow(const Skeleton& skeleton, int bone, int ancestor);

} // namespace ragsmith
