#include "core/runtime/rig/parting.h"

#include <algorithm>
#include <numeric>

namespace ragsmith {

Parting::Parting(const RagdollDef& def) : def_(&def) {
    const size_t breakable =
        std::ranges::count_if(def.assembly.joints, [](const Joint& joint) { return joint.breakForce.has_value(); });
    makeRoom(breakable == 0 ? 0 : breakable + 1);
}

void Parting::makeRoom(size_t count) {
    while (pieces_.size() < count) {
        pieces_.push_back({std::vector<int>(def_->bones.size()), Pose(def_->bones.size())});
    }
}

void Parting::part(int joint, std::span<const Transform> pose, float worldPerModel) {
    makeRoom(std::max<size_t>(count_, 1) + 1);
    if (count_ == 0) {
        std::iota(pieces_[0].carriers.begin(), pieces_[0].carriers.end(), 0);
        std::ranges::fill(pieces_[0].offsets, Transform());
        count_ = 1;
    }
    const auto planOf = [&](int bone) { return std::ranges::find(def_->bones, bone, &BoneDef::bone); };
    const int child = def_->joints[joint].child;
    const int cutBone = def_->bodies[child].bone;
    const int stumpBone = planOf(cutBone)->carrier;
    SkinPiece& old = *std::ranges::find_if(pieces_, [&](const SkinPiece& piece) { return piece.owns(cutBone); });
    SkinPiece& limb = pieces_[count_++] = old;
    for (int bone = 0; bone < std::ssize(pose); ++bone) {
        const Transform frame = old.frameOf(bone, pose, worldPerModel);
        const bool lost = def_->hangsFrom(planOf(old.carriers[bone])->rides, child);
        SkinPiece& other = lost ? old : limb;
        other.carriers[bone] = lost ? stumpBone : cutBone;
        other.offsets[bone] = scaled(inverse(pose[other.carriers[bone]]) * frame, 1 / worldPerModel);
    }
}

} // namespace ragsmith
