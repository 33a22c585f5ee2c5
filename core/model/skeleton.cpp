#include "core/model/skeleton.h"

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

int findBone(const Skeleton& skeleton, const BoneRef& ref) {
    int best = none;
    ptrdiff_t bestMatch = -1;
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (skeleton[bone].name != ref.name) {
            continue;
        }
        const std::string path = bonePath(skeleton, bone);
        if (ref.path.empty() || path == ref.path) {
            return bone;
        }
        const ptrdiff_t match =
            std::mismatch(path.rbegin(), path.rend(), ref.path.rbegin(), ref.path.rend()).first - path.rbegin();
        if (match > bestMatch) {
            best = bone;
            bestMatch = match;
        }
    }
    return best;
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

void toLocalPose(const Skeleton& skeleton, std::span<const Transform> model, std::span<Transform> local) {
    for (size_t bone = 0; bone < skeleton.size(); ++bone) {
        const int parent = skeleton[bone].parent;
        local[bone] = parent == none ? model[bone] : inverse(model[parent]) * model[bone];
    }
}

void toModelPose(const Skeleton& skeleton, std::span<const Transform> local, std::span<Transform> model) {
    for (size_t bone = 0; bone < skeleton.size(); ++bone) {
        const int parent = skeleton[bone].parent;
        model[bone] = parent == none ? local[bone] : model[parent] * local[bone];
    }
}

} // namespace ragsmith
