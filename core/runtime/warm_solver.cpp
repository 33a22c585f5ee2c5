#include "core/runtime/warm_solver.h"

#include "core/runtime/joint_constraint.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

#include <algorithm>
#include <span>

namespace ragsmith {
namespace {

constexpr int leastIterations = 4;

/// The share of the last impulses to start from. One far above the island's weight was a blow, not a load, and
/// repeating it would add energy.
float warmShare(std::span<btCollisionObject*> bodies, std::span<btPersistentManifold*> manifolds,
                std::span<btTypedConstraint*> constraints, float timeStep) {
    float mass = 0;
    for (const btCollisionObject* object : bodies) {
        const btRigidBody* body = btRigidBody::upcast(object);
        mass += body ? body->getMass() : 0;
    }
    float largest = 0;
    for (const btPersistentManifold* manifold : manifolds) {
        for (int i = 0; i < manifold->getNumContacts(); ++i) {
            largest = std::max(largest, manifold->getContactPoint(i).m_appliedImpulse);
        }
    }
    for (const btTypedConstraint* constraint : constraints) {
        if (const auto* joint = dynamic_cast<const JointConstraint*>(constraint)) {
            largest = std::max(largest, joint->largestImpulse());
        }
    }
    const float load = 2 * mass * standardGravity * timeStep;
    return largest > load ? load / largest : 1;
}

} // namespace

template <class Visit>
void WarmSolver::forEachJointRow(const Visit& visit) {
    btConstraintArray& rows = m_tmpSolverNonContactConstraintPool;
    for (int i = 0; i < rows.size();) {
        void* owner = rows[i].m_originalContactPoint;
        auto* joint = dynamic_cast<JointConstraint*>(static_cast<btTypedConstraint*>(owner));
        for (const int first = i; i < rows.size() && rows[i].m_originalContactPoint == owner; ++i) {
            if (joint) {
                visit(rows[i], joint->lastImpulse(i - first));
            }
        }
    }
}

void WarmSolver::setImpulse(btSolverConstraint& row, float impulse) {
    const float change = impulse - row.m_appliedImpulse;
    btSolverBody& a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody& b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    a.internalApplyImpulse(row.m_contactNormal1 * a.internalGetInvMass(), row.m_angularComponentA, change);
    b.internalApplyImpulse(row.m_contactNormal2 * b.internalGetInvMass(), row.m_angularComponentB, change);
    row.m_appliedImpulse = impulse;
}

btScalar WarmSolver::solveGroupCacheFriendlySetup(btCollisionObject** bodies, int bodyCount,
                                                  btPersistentManifold** manifolds, int manifoldCount,
                                                  btTypedConstraint** constraints, int constraintCount,
                                                  const btContactSolverInfo& info, btIDebugDraw* drawer) {
    btContactSolverInfo capped = info;
    capped.m_warmstartingFactor *= warmShare({bodies, size_t(bodyCount)}, {manifolds, size_t(manifoldCount)},
                                             {constraints, size_t(constraintCount)}, info.m_timeStep);
    const float share = capped.m_warmstartingFactor;
    btSequentialImpulseConstraintSolver::solveGroupCacheFriendlySetup(bodies, bodyCount, manifolds, manifoldCount,
                                                                      constraints, constraintCount, capped, drawer);
    forEachJointRow([&](btSolverConstraint& row, float last) { setImpulse(row, last * share); });
    for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); ++i) {
        const btSolverConstraint& contact = m_tmpSolverContactConstraintPool[i];
        const auto* point = static_cast<const btManifoldPoint*>(contact.m_originalContactPoint);
        btSolverConstraint* friction = &m_tmpSolverContactFrictionConstraintPool[contact.m_frictionIndex];
        setImpulse(friction[0], point->m_appliedImpulseLateral1 * share);
        if ((info.m_solverMode & SOLVER_USE_2_FRICTION_DIRECTIONS) != 0) {
            setImpulse(friction[1], point->m_appliedImpulseLateral2 * share);
        }
    }
    return 0;
}

btScalar WarmSolver::solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                          btPersistentManifold** manifolds, int manifoldCount,
                                          btTypedConstraint** constraints, int constraintCount,
                                          const btContactSolverInfo& info, btIDebugDraw* drawer) {
    const btScalar residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
        iteration, bodies, bodyCount, manifolds, manifoldCount, constraints, constraintCount, info, drawer);
    // Bullet skips the friction of a contact that has let go, and so would leave its impulse in place.
    for (btConstraintArray* rows :
         {&m_tmpSolverContactFrictionConstraintPool, &m_tmpSolverContactRollingFrictionConstraintPool}) {
        for (int i = 0; i < rows->size(); ++i) {
            btSolverConstraint& row = (*rows)[i];
            if (row.m_appliedImpulse != 0 &&
                m_tmpSolverContactConstraintPool[row.m_frictionIndex].m_appliedImpulse <= 0) {
                setImpulse(row, 0);
            }
        }
    }
    return iteration + 1 < leastIterations ? BT_LARGE_FLOAT : residual;
}

btScalar WarmSolver::solveGroupCacheFriendlyFinish(btCollisionObject** bodies, int bodyCount,
                                                   const btContactSolverInfo& info) {
    forEachJointRow([](const btSolverConstraint& row, float& last) { last = row.m_appliedImpulse; });
    return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(bodies, bodyCount, info);
}

} // namespace ragsmith
