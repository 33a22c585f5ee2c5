#include "core/model/skeleton.h"

#include "core/model/bones.h"

#include <algorithm>

namespace ragsmith {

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
