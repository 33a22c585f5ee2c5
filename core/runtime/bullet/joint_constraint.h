#pragma once

#include "core/model/joint_limit.h"
#include "core/runtime/behaviour/seam.h"
#include "core/runtime/rig/scale.h"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

#include <array>
#include <optional>
#include <span>

// The rows of one joint. With r the arms from the centres of mass x to the pivot, and q the rotation of the child's
// frame in the parent's, split as swing (y, z) × twist,
//     x_parent + r_parent - x_child - r_child = 0                 three rows
//     low ≤ twist ≤ high,      (y / a)² + (z / b)² ≤ 1            a row for each wall within reach
// A drive of stiffness k and damping c is stepped by backward Euler, for the error C and a step h:
//     γ = h (k h + c) (k C / (k h + c) - Jv).
// Source: Catto, "Soft Constraints".
namespace ragsmith {

/// A pivot with dry friction, a drive, and exactly the limit of a profile's joint. Body A is the parent.
class JointConstraint final : public btTypedConstraint {
public:
    enum class Kind { Pivot, Lock, Limit, Friction, Drive };

    struct Row {
        Kind kind = Kind::Pivot;
        int slot = 0;   ///< The same from step to step.
        Vec3 linear{0}; ///< Of the child; the parent's is its negative.
        Vec3 parentAngular{0};
        Vec3 childAngular{0};
        float error = 0; ///< The distance or radians to make up. Negative for a limit that is not reached.
        float drift = 0; ///< The part of a turn's error that the hand-over did not bring, and that need not be eased.
        float rate = 0;  ///< The speed that keeps the error as it is.
        float speed = 0; ///< What Bullet's solver is to reach.
    };

    /// A drive's row over one step: its impulse is `stiffness` times what it lacks of `speed`, up to `most`.
    struct Pull {
        float speed;
        float stiffness;
        float most;
    };

    /// With no limit there is no pivot either, and only the drive holds the child.
    JointConstraint(btRigidBody& parent, btRigidBody& child, const std::optional<JointLimit>& limit,
                    float frictionTorque, Scale scale);

    /// With no pivot: it only keeps the X axes of its two frames within an angle of each other.
    JointConstraint(btRigidBody& first, btRigidBody& second, float limitDeg, Scale scale);

    /// Sets the joint's frame in each body's centre-of-mass frame, and forgets past impulses.
    void anchor(const Transform& parentFrame, const Transform& childFrame);
    void restart() { anchor(parentFrame_, childFrame_); }
    const Transform& childFrame() const { return childFrame_; }

    /// Moves the pivot to the aim's. While the drive pulls, the axes that a hinge or a fixed joint locks follow it too.
    void follow(const JointAim& aim);
    void relax() { follow({parentFrame_}); }
    Pull pull(const Row& row) const;

    /// The distance between the two pivots.
    float gap() const;
    btVector3 pivot() const;
    float give() const { return aim_.give; }
    float frictionTorque() const { return frictionTorque_; }
    void setFrictionTorque(float torque) { frictionTorque_ = torque; }

    /// The rows for a step from the bodies' present frames, equalities first. They allow for the arcs that the present
    /// spins will draw in `ahead` seconds, which helps only where the step is short and solved exactly.
    std::span<const Row> findRows(float timeStep, float ahead);

    /// Where a solver that warm-starts keeps a row's impulse.
    float& lastImpulse(int slot) { return impulses_[slot]; }
    void forgetImpulses() { impulses_ = {}; }

    void getInfo1(btConstraintInfo1* info) override;
    void getInfo2(btConstraintInfo2* info) override;

    /// Bullet's ERP and CFM parameters do not apply.
    void setParam(int /*number*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*number*/, int /*axis*/) const override { return 0; }

private:
    /// The angles, in order, are the twist and the swing about Y and Z.
    enum Slot {
        Locks = 3,
        Lows = 6,
        Highs = 9,
        Ellipse = 12,
        EllipseAhead = 13,
        Frictions = 14,
        Drives = 17,
        SlotCount = 20
    };

    void addAngularRow(Kind kind, int slot, const Vec3& gradient, float error);
    void addAngularRows(const Quat& parent, const Quat& child, float ahead);
    void addDriveRows(const Quat& parentMass, const Quat& child);
    bool isLocked(int angle) const;
    float targetSpeed(const Row& row) const;
    void decoupleRows();
    void soften(const Row& row, btConstraintInfo2& info, int at) const;

    std::array<Vec2, 3> ranges_{}; ///< Radians, low and high, per angle.
    bool free_;
    bool pivots_ = true;
    float frictionTorque_;
    Scale scale_;
    JointAim aim_;
    Quat lean_ = noRotation; ///< The part of the aim that the joint locks, in the parent frame.
    Transform parentFrame_;
    Transform childFrame_;
    float timeStep_ = 1.0F / 60;
    std::array<Row, SlotCount> rows_{};
    int rowCount_ = 0;
    std::array<float, SlotCount> impulses_{};
    std::array<float, SlotCount> inherited_{}; ///< Radians: the least error since the hand-over.
};

} // namespace ragsmith
