#include "app/godot/bones.h"

#include "core/c/values.h"

#include <glm/gtc/matrix_inverse.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace ragsmith::godot {

using c::fromC;
using c::toC;

Bones::Bones(std::vector<int32_t> parents)
    : animated(parents.size()),
      parents_(std::move(parents)),
      order_(parents_.size()),
      locals_(parents_.size()),
      globals_(parents_.size()),
      stretches_(parents_.size(), Mat3(1)),
      earlier_(parents_.size()),
      latest_(parents_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](int bone) {
        int depth = 0;
        for (; bone != RagsmithNone; bone = parents_[bone]) {
            ++depth;
        }
        return depth;
    });
}

void Bones::accumulate(std::span<const Mat4> locals, const Mat4& modelFromSkeleton) {
    for (const int bone : order_) {
        globals_[bone] = (parents_[bone] == RagsmithNone ? modelFromSkeleton : globals_[parents_[bone]]) * locals[bone];
    }
}

std::vector<RagsmithFrame> Bones::framesOf(std::span<const Mat4> locals, const Mat4& modelFromSkeleton) {
    if (locals.size() != parents_.size()) {
        throw std::invalid_argument("a pose is not of the skeleton's length");
    }
    accumulate(locals, modelFromSkeleton);
    std::vector<RagsmithFrame> frames(locals.size());
    std::ranges::transform(globals_, frames.begin(), [](const Mat4& global) { return toC(rigidPart(global)); });
    return frames;
}

void Bones::read(void* skeleton, const Mat4& modelFromSkeleton) {
    for (int64_t bone = 0; bone < count(); ++bone) {
        Transform3D local;
        const void* const index = &bone;
        engine.objectMethodBindPtrcall(getPose_, skeleton, &index, &local);
        locals_[bone] = local.matrix();
    }
    accumulate(locals_, modelFromSkeleton);
    for (int bone = 0; bone < count(); ++bone) {
        const Transform frame = rigidPart(globals_[bone]);
        animated[bone] = toC(frame);
        stretches_[bone] = glm::mat3_cast(glm::conjugate(frame.rotation)) * Mat3(globals_[bone]);
    }
}

RagsmithStatus Bones::fetch(RagsmithRagdoll ragdoll, bool jumps) {
    earlier_.swap(latest_);
    const RagsmithStatus status = ragsmithReadPose(ragdoll, latest_.data(), count());
    if (jumps) {
        earlier_ = latest_;
    }
    return status;
}

Mat4 Bones::stretched(const Transform& frame, int bone) const {
    Mat4 matrix(glm::mat3_cast(frame.rotation) * stretches_[bone]);
    matrix[3] = Vec4(frame.position, 1);
    return matrix;
}

Mat4 Bones::offset(std::span<const RagsmithFrame> pose, int bone, int carrier) const {
    if (bone == carrier || !std::isnormal(glm::determinant(stretches_[carrier]))) {
        return Mat4(1);
    }
    return glm::affineInverse(stretched(fromC(pose[carrier]), carrier)) * stretched(fromC(pose[bone]), bone);
}

void Bones::write(void* skeleton, const Mat4& skeletonFromWorld, float share) {
    for (const int bone : order_) {
        Transform frame = fromC(latest_[bone]);
        if (const Transform before = fromC(earlier_[bone]); share < 1) {
            frame = {glm::mix(before.position, frame.position, share),
                     glm::slerp(before.rotation, frame.rotation, share)};
        }
        globals_[bone] = stretched(frame, bone);
        const int parent = parents_[bone];
        const Transform3D local = Transform3D::of(
            (parent == RagsmithNone ? skeletonFromWorld : glm::affineInverse(globals_[parent])) * globals_[bone]);
        // A bone that is scaled to nothing is hidden, and has no rotation that Godot could take.
        if (std::isnormal(glm::determinant(local.rows))) {
            const int64_t index = bone;
            const std::array<const void*, 2> arguments{&index, &local};
            engine.objectMethodBindPtrcall(setPose_, skeleton, arguments.data(), nullptr);
        }
    }
}

} // namespace ragsmith::godot
