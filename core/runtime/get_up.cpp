#include "core/runtime/get_up.h"

#include "core/geometry/extent.h"
#include "core/runtime/ragdoll.h"
#include "core/runtime/rig/arguments.h"
#include "core/runtime/rig/pose_blend.h"
#include "core/runtime/rig/posed_joint.h"

#include <algorithm>

namespace ragsmith {
namespace {

/// The root and the chest, which say how a figure lies. Limbs may lie anywhere.
std::array<int, 2> trunkOf(const RagdollDef& def) {
    return {0, std::max(0, findRole(def, "chest"))};
}

/// The greater, the more nearly the same side of the trunk is up in both poses.
float likeness(const RagdollDef& def, std::span<const Transform> first, std::span<const Transform> second) {
    float sum = 0;
    for (const int body : trunkOf(def)) {
        const int bone = def.bodies[body].bone;
        sum += glm::dot(glm::conjugate(first[bone].rotation) * axisY, glm::conjugate(second[bone].rotation) * axisY);
    }
    return sum;
}

/// The turn about Y that brings the trunk's axes nearest to the fallen ones, by least squares. A planar figure
/// stays flipped as it is.
Quat headingOf(const RagdollDef& def, std::span<const Transform> fallen, std::span<const Transform> start) {
    if (const int root = def.bodies[0].bone; def.assembly.planar) {
        return glm::dot(fallen[root].rotation * axisZ, start[root].rotation * axisZ) > 0 ? noRotation : planarFlip;
    }
    Vec2 sum(0);
    for (const int body : trunkOf(def)) {
        for (const Vec3& axis : {axisX, axisY, axisZ}) {
            const Vec3 from = start[def.bodies[body].bone].rotation * axis;
            const Vec3 to = fallen[def.bodies[body].bone].rotation * axis;
            sum += Vec2(from.x * to.x + from.z * to.z, glm::cross(from, to).y);
        }
    }
    return glm::angleAxis(std::atan2(sum.y, sum.x), axisY);
}

/// The lowest point of the trunk and the legs, since an arm or the head may hang over an edge.
float floorUnder(const RagdollDef& def, std::span<const Transform> fallen) {
    float lowest = INFINITY;
    for (int body = 0; body < std::ssize(def.bodies); ++body) {
        const std::string& role = def.assembly.bodies[body].role;
        if (std::ranges::count(trunkOf(def), body) > 0 || role.starts_with("thigh")) {
            lowest = std::min(lowest, -reach(def.assembly.bodies[body], fallen[def.bodies[body].bone], -axisY));
        }
    }
    return lowest;
}

} // namespace

Result<GetUpBlend> GetUpBlend::plan(const RagdollDef& def, std::span<const Transform> fallen,
                                    std::span<const Transform> faceUpStart, std::span<const Transform> faceDownStart,
                                    std::optional<float> floor) {
    const auto make = [&] {
        GetUpBlend made;
        made.faceUp_ = faceDownStart.empty() || (!faceUpStart.empty() && likeness(def, fallen, faceUpStart) >=
                                                                             likeness(def, fallen, faceDownStart));
        const std::span<const Transform> start = made.faceUp_ ? faceUpStart : faceDownStart;
        const Quat heading = headingOf(def, fallen, start);
        const Vec3 shift = centerOfMass(def, fallen, 0) - heading * centerOfMass(def, start, 0);
        made.modelFromClip_ = {{shift.x, floor.value_or(floorUnder(def, fallen)), shift.z}, heading};

        Pose from(fallen.begin(), fallen.end());
        for (Transform& frame : from) {
            frame = inverse(made.modelFromClip_) * frame;
        }
        made.blend_ = std::make_shared<PoseBlend>(def, from, start, true);
        made.seconds_ = def.assembly.reactions.getUpSeconds * def.scale.time();
        made.boneCount_ = from.size();
        return made;
    };
    return checkPose(def, fallen, "fallen")
        .and_then([&] { return checkPose(def, faceUpStart.empty() ? faceDownStart : faceUpStart, "faceUpStart"); })
        .and_then([&] { return faceDownStart.empty() ? Result<>() : checkPose(def, faceDownStart, "faceDownStart"); })
        .and_then([&] { return checkPoint("floor", Vec3(floor.value_or(0))); })
        .map(make);
}

Result<> GetUpBlend::apply(std::span<Transform> pose, float seconds) const {
    return checkLength(boneCount_, pose.size(), "pose")
        .and_then([&] { return checkRange("seconds", seconds); })
        .map([&] { blend_->apply(pose, seconds < seconds_ ? seconds / seconds_ : 1); });
}

} // namespace ragsmith
