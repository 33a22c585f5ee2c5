#pragma once

#include "core/model/joint_limit.h"
#include "core/runtime/scale.h"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

#include <array>

namespace ragsmith {

/// A pivot with dry friction and exactly the limit of a profile's joint. Body A is the parent.
class JointConstraint final : public btTypedConstraint {
public:
    /// `frictionTorque` is in N·m.
    JointConstraint(btRigidBody& parent, btRigidBody& child, const JointLimit& limit, float frictionTorque,
                    Scale scale);

    /// Sets the joint's frame in each body's centre-of-mass frame, and forgets past impulses.
    void anchor(const Transform& parentFrame, const Transform& childFrame);

    /// Metres between the two pivots.
    float gap() const;

    /// For a solver that warm-starts: the impulse that one of this step's rows last applied, and the largest of all.
    float& lastImpulse(int row) { return impulses_[rows_[rowCount_ - 1 - row].slot]; }
    float largestImpulse() const;

    void getInfo1(btConstraintInfo1* info) override;
    void getInfo2(btConstraintInfo2* info) override;

    /// Bullet's ERP and CFM parameters do not apply.
    void setParam(int /*number*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*number*/, int /*axis*/) const override { return 0; }

private:
    /// A row keeps its slot from step to step. The angles, in order, are the twist and the swing about Y and Z.
    enum Slot { Pivot = 0, Lock = 3, Low = 6, High = 9, Ellipse = 12, Friction = 13, SlotCount = 16 };

    struct Row {
        int slot = 0;
        Vec3 linear{0}; ///< Of the child; the parent's is its negative.
        Vec3 parentAngular{0};
        Vec3 childAngular{0};
        float error = 0; ///< Metres or radians to make up. Negative for a limit that is not reached.
        float speed = 0; ///< What the solver is to reach.
    };

    void addAngularRow(int slot, const Vec3& gradient, float error);
    void addAngularRows(const Quat& parent, const Quat& child);
    float targetSpeed(const Row& row) const;
    void decoupleRows();

    std::array<Vec2, 3> ranges_{}; ///< Radians, low and high, per angle.
    float frictionTorque_;
    Scale scale_;
    Transform parentFrame_;
    Transform childFrame_;
    float timeStep_ = 1.0F / 60;
    std::array<Row, SlotCount> rows_{}; ///< Equalities first.
    int rowCount_ = 0;
    std::array<float, SlotCount> impulses_{};
};

} // namespace ragsmith
