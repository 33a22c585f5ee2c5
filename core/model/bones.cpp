#include "core/model/bones.h"

#include "core/base/failure.h"

#include <algorithm>

namespace ragsmith {

std::string bonePath(const Skeleton& skeleton, int bone) {
    std::string path = skeleton[bone].name;
    for (int above = skeleton[bone].parent; above != none; above = skeleton[above].parent) {
        path.insert(0, skeleton[above].name + "/");
    }
    return path;
}

BoneRef boneRef(const Skeleton& skeleton, int bone) {
    const std::string& name = skeleton[bone].name;
    const bool shared = std::ranges::count(skeleton, name, &Bone::name) > 1;
    return {name, shared ? bonePath(skeleton, bone) : ""};
}

std::string boneKey(const Skeleton& skeleton, int bone) {
    const BoneRef ref = boneRef(skeleton, bone);
    return ref.path.empty() ? ref.name : ref.path;
}

int findBoneByKey(const Skeleton& skeleton, const std::string& key) {
    const int named = findBone(skeleton, {key});
    return named != none ? named : findBone(skeleton, {key.substr(key.rfind('/') + 1), key});
}

Diagnostic noSuchBone(const Skeleton& skeleton, const std::string& name) {
    std::vector<std::string> names;
    std::ranges::transform(skeleton, std::back_inserter(names), &Bone::name);
    return {.cause = "the skeleton has no bone \"" + name + "\"", .remedy = suggestNames(name, names)};
}

bool isAtOrBelow(const Skeleton& skeleton, int bone, int ancestor) {
    while (bone > ancestor) {
        bone = skeleton[bone].parent;
    }
    return bone == ancestor;
}

} // namespace ragsmith
