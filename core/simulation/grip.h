#pragma once

#include "core/base/transform.h"

#include <BulletDynamics/ConstraintSolver/btPoint2PointConstraint.h>
#include <BulletDynamics/Dynamics/btActionInterface.h>

class btDiscreteDynamicsWorld;

namespace ragsmith {

/// A hand that holds a point of a body while it lives. It follows its target smoothly, with a strength that can lift
/// and throw the figure but not tear it.
class Grip final : public btActionInterface {
public:
    /// `point` is in the world, and `weight` is the whole figure's in newtons.
    Grip(btDiscreteDynamicsWorld& world, btRigidBody& body, const Vec3& point, float weight);
    ~Grip() override;
    Grip(const Grip&) = delete;
    Grip& operator=(const Grip&) = delete;

    Vec3 target;

    /// Where the held point is now.
    Vec3 point() const;

    void updateAction(btCollisionWorld* world, btScalar seconds) override;
    void debugDraw(btIDebugDraw* /*drawer*/) override {}

private:
    btDiscreteDynamicsWorld* world_;
    btPoint2PointConstraint joint_;
    float force_;
};

} // namespace ragsmith
