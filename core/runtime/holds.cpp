#include "core/runtime/holds.h"

#include "core/base/rotation.h"
#include "core/runtime/rig/arguments.h"
#include "core/runtime/rig/chain_solver.h"

namespace ragsmith {
namespace {

// Metres, at a human's size.
constexpr float closedGap = 0.001F;
constexpr float nearGap = 0.15F; ///< Up to which the first body stays as it is animated.
constexpr float farGap = 0.5F;
constexpr float clearance = 0.3F; ///< Ahead of the trunk, where two limbs meet that lay on either side of it.

class Closer {
public:
    Closer(const RagdollDef& def, std::span<Transform> pose, size_t index, float hold)
        : def_(def), pose_(pose), ends_(def.extraJoints[index]), joint_(def.assembly.extraJoints[index]), hold_(hold) {}

    void close() const {
        const float size = def_.scale.length;
        const float far = glm::smoothstep(nearGap * size, farGap * size, excess());
        if (far > 0 && !ends_.limbs[0].empty() && !ends_.limbs[1].empty()) {
            const int trunk = def_.bodies[ends_.limbs[0].back()].parent;
            const Quat turn =
                pose_[def_.bodies[trunk].bone].rotation * glm::conjugate(def_.assembly.bodies[trunk].bind.rotation);
            const Vec3 ahead = turn * forwardOf(def_.assembly);
            const Vec3 middle = (point(0) + point(1)) / 2.0F;
            const float lacking = clearance * size - glm::dot(middle - centerOfMass(def_, pose_, trunk), ahead);
            const Vec3 meeting = middle + ahead * std::max(0.0F, lacking);
            bring(0, glm::mix(point(0), within(0, meeting, slack() / 2), far));
        }
        for (const int end : {1, 0, 1}) {
            if (excess() > closedGap * size) {
                bring(end, within(end, point(1 - end), slack()));
            }
        }
    }

private:
    Vec3 point(int end) const {
        return pose_[def_.bodies[ends_.bodies[end]].bone] * (end == 0 ? joint_.firstPoint : joint_.secondPoint);
    }

    float slack() const { return joint_.type == ExtraJointType::Strap ? joint_.length : 0; }
    float excess() const { return glm::distance(point(0), point(1)) - slack(); }

    /// The place nearest to an end that is so near to a goal.
    Vec3 within(int end, const Vec3& goal, float distance) const {
        return goal + directionOr(point(end) - goal, Vec3(0)) * std::min(distance, glm::distance(point(end), goal));
    }

    void bring(int end, const Vec3& target) const {
        if (const std::vector<int>& limb = ends_.limbs[end]; !limb.empty()) {
            const ChainSolver solver(def_, pose_, limb, limb.front(), point(end));
            solver.apply(def_, pose_, solver.approach(glm::mix(point(end), target, hold_ * hold_)));
        }
    }

    const RagdollDef& def_;
    std::span<Transform> pose_;
    const ExtraJointDef& ends_;
    const ExtraJoint& joint_;
    float hold_;
};

} // namespace

Result<> applyHolds(const RagdollDef& def, std::span<Transform> pose, std::span<const float> holds) {
    return checkPose(def, pose, "pose").map([&] {
        applyGrips(def, pose);
        for (size_t joint = 0; joint < def.extraJoints.size(); ++joint) {
            if (const float hold = joint < holds.size() ? holds[joint] : 1; hold > 0) {
                Closer(def, pose, joint, std::min(hold, 1.0F)).close();
            }
        }
    });
}

} // namespace ragsmith
