#pragma once

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

namespace ragsmith {

/// Bullet's solver, which starts each step from the last one's contact impulses, does so here for ragdoll joints and
/// for contact friction too. It needs two friction directions that do not depend on the velocity.
class WarmSolver final : public btSequentialImpulseConstraintSolver {
protected:
    btScalar solveGroupCacheFriendlySetup(btCollisionObject** bodies, int bodyCount, btPersistentManifold** manifolds,
                                          int manifoldCount, btTypedConstraint** constraints, int constraintCount,
                                          const btContactSolverInfo& info, btIDebugDraw* drawer) override;
    btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                  btPersistentManifold** manifolds, int manifoldCount, btTypedConstraint** constraints,
                                  int constraintCount, const btContactSolverInfo& info, btIDebugDraw* drawer) override;
    btScalar solveGroupCacheFriendlyFinish(btCollisionObject** bodies, int bodyCount,
                                           const btContactSolverInfo& info) override;

private:
    void setImpulse(btSolverConstraint& row, float impulse);

    /// Calls `visit(row, lastImpulse)` for each row of a ragdoll joint.
    template <class Visit>
    void forEachJointRow(const Visit& visit);
};

} // namespace ragsmith
