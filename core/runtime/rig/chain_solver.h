#pragma once

#include "core/runtime/reach.h"
#include "core/runtime/rig/posed_joint.h"

namespace ragsmith {

inline constexpr int mostLinks = std::tuple_size_v<decltype(ReachState::rotations)>;

template <class Value>
using PerLink = std::array<Value, mostLinks>;

/// Damped least squares, which drops the turns that a limit blocks. Links run from the tip's body toward the root.
class ChainSolver {
public:
    ChainSolver(const RagdollDef& def, std::span<const Transform> pose, std::span<const int> chain, int last,
                const Vec3& tip);

    /// From the pose, as far as that leads.
    PerLink<Quat> approach(const Vec3& target) const;

    /// From the pose, or where that is stuck behind a limit, from elsewhere.
    PerLink<Quat> solve(const Vec3& target) const;

    /// Near the last solution, where another would make the limb jump.
    PerLink<Quat> follow(PerLink<Quat> last, const Vec3& target) const;

    float miss(const PerLink<Quat>& rotations, const Vec3& target) const;

    /// To the pose that it was made from.
    void apply(const RagdollDef& def, std::span<Transform> pose, const PerLink<Quat>& rotations,
               float weight = 1) const;

private:
    PerLink<Quat> posedRotations() const;
    PerLink<Quat> descend(PerLink<Quat> rotations, const Vec3& target) const;
    PerLink<Quat> step(const PerLink<Quat>& rotations, const Vec3& target, float damping) const;

    Vec3 tip_;
    float length_ = 0;
    int count_ = 0;
    PerLink<int> bodies_{};
    PerLink<PosedJoint> joints_;
};

/// Puts each prop that has a grip where that says.
void applyGrips(const RagdollDef& def, std::span<Transform> pose);

/// Moves the bones of a body and of all that hangs from it.
void moveLimb(const RagdollDef& def, std::span<Transform> pose, int top, const Transform& move);

} // namespace ragsmith
