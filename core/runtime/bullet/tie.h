#pragma once

#include "core/runtime/rig/definition.h"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

namespace ragsmith {

/// An extra joint. It holds its bodies as the animation last had them, and so never jerks them together: a small gap
/// stays as it is, and across a wide one it acts as a strap of that length.
class Tie final : public btTypedConstraint {
public:
    /// Keeps a reference to `def`.
    Tie(btRigidBody& first, btRigidBody& second, const RagdollDef& def, size_t index);

    /// From the `bind` frames of its two bodies, in one space.
    void anchor(const Transform& first, const Transform& second);

    bool isStrap() const { return joint_->type == ExtraJointType::Strap; }

    void getInfo1(btConstraintInfo1* info) override;
    void getInfo2(btConstraintInfo2* info) override;

    /// Bullet's ERP and CFM parameters do not apply.
    void setParam(int /*number*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*number*/, int /*axis*/) const override { return 0; }

    bool cut = false; ///< Until the next activation.

private:
    const ExtraJoint* joint_;
    Scale scale_;
    std::array<Transform, 2> massFromBody_;
    std::array<Transform, 2> frames_; ///< In those of the bodies' masses. They coincide while it holds.
    float length_ = 0;                ///< Above 0 while it acts as a strap.
};

} // namespace ragsmith
