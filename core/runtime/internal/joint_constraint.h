#pragma once

#include "core/model/joint_limit.h"
#include "core/runtime/internal/scale.h"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

#include <array>
#include <span>

namespace ragsmith {

/// A pivot with dry friction and exactly the limit of a profile's joint. Body A is the parent.
class JointConstraint final : public btTypedConstraint {
public:
    enum class Kind { Pivot, Lock, Limit, Friction };

    struct Row {
        Kind kind = Kind::Pivot;
        int slot = 0;   ///< The same from step to step.
        Vec3 linear{0}; ///< Of the child; the parent's is its negative.
        Vec3 parentAngular{0};
        Vec3 childAngular{0};
        float error = 0; ///< The distance or radians to make up. Negative for a limit that is not reached.
        float drift = 0; ///< The part of a turn's error that the hand-over did not bring, and that need not be eased.
        float speed = 0; ///< What Bullet's solver is to reach.
    };

    JointConstraint(btRigidBody& parent, btRigidBody& child, const JointLimit& limit, float frictionTorque,
                    Scale scale);

    /// Sets the joint's frame in each body's centre-of-mass frame, and forgets past impulses.
    void anchor(const Transform& parentFrame, const Transform& childFrame);

    /// The distance between the two pivots.
    float gap() const;
    btVector3 pivot() const;
    float frictionTorque() const { return frictionTorque_; }
    void setFrictionTorque(float torque) { frictionTorque_ = torque; }

    /// The rows for a step from the bodies' present frames, equalities first.
    std::span<const Row> findRows(float timeStep);

    /// Where a solver that warm-starts keeps a row's impulse.
    float& lastImpulse(int slot) { return impulses_[slot]; }

    void getInfo1(btConstraintInfo1* info) override;
    void getInfo2(btConstraintInfo2* info) override;

    /// Bullet's ERP and CFM parameters do not apply.
    void setParam(int /*number*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*number*/, int /*axis*/) const override { return 0; }

private:
    /// The angles, in order, are the twist and the swing about Y and Z.
    enum Slot { Locks = 3, Lows = 6, Highs = 9, Ellipse = 12, Frictions = 13, SlotCount = 16 };

    void addAngularRow(Kind kind, int slot, const Vec3& gradient, float error);
    void addAngularRows(const Quat& parent, const Quat& child);
    float targetSpeed(const Row& row) const;
    void decoupleRows();

    std::array<Vec2, 3> ranges_{}; ///< Radians, low and high, per angle.
    float frictionTorque_;
    Scale scale_;
    Transform parentFrame_;
    Transform childFrame_;
    float timeStep_ = 1.0F / 60;
    std::array<Row, SlotCount> rows_{};
    int rowCount_ = 0;
    std::array<float, SlotCount> impulses_{};
    std::array<float, SlotCount> inherited_{}; ///< Radians: the least error since the hand-over.
};

} // namespace ragsmith
