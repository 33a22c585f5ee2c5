#include "core/runtime/rig/parting.h"

#include <algorithm>
#include <numeric>

namespace ragsmith {

void partSkin(std::vector<SkinPiece>& pieces, const RagdollDef& def, int joint, std::span<const Transform> pose,
              float worldPerModel) {
    if (pieces.empty()) {
        SkinPiece& whole = pieces.emplace_back(std::vector<int>(pose.size()), Pose(pose.size()));
        std::iota(whole.carriers.begin(), whole.carriers.end(), 0);
    }
    const int child = def.joints[joint].child;
    const int cutBone = def.bodies[child].bone;
    const int stumpBone = std::ranges::find(def.bones, cutBone, &BoneDef::bone)->carrier;
    std::vector<bool> beyond(pose.size());
    for (const BoneDef& bone : def.bones) {
        beyond[bone.bone] = def.hangsFrom(bone.rides, child);
    }
    const auto old = std::ranges::find_if(pieces, [&](const SkinPiece& piece) { return piece.owns(cutBone); });
    SkinPiece limb = *old;
    for (int bone = 0; bone < std::ssize(pose); ++bone) {
        const Transform frame = old->frameOf(bone, pose, worldPerModel);
        const bool lost = beyond[old->carriers[bone]];
        SkinPiece& other = lost ? *old : limb;
        other.carriers[bone] = lost ? stumpBone : cutBone;
        other.offsets[bone] = scaled(inverse(pose[other.carriers[bone]]) * frame, 1 / worldPerModel);
    }
    pieces.push_back(std::move(limb));
}

} // namespace ragsmith
