#include "core/runtime/tuned_world.h"

#include "core/runtime/internal/contact_dispatcher.h"
#include "core/runtime/internal/island_solver.h"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletCollision/CollisionDispatch/btSimulationIslandManager.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include "core/runtime/internal/pacer.h"
#include <algorithm>

namespace ragsmith {
namespace {

constexpr float mostSubsteps = 128;
constexpr float crowdedStep = 1.0F / 240; ///< Seconds at most, while an island is solved by iteration.

btDefaultCollisionConstructionInfo poolSizes() {
    btDefaultCollisionConstructionInfo info;
    info.m_customCollisionAlgorithmMaxElementSize = ContactDispatcher::algorithmSize();
    return info;
}

/// Keeps limbs that pass through each other out of the list of pairs, which every substep reads.
struct PairFilter final : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override {
        const PuppetBody* first = PuppetBody::of(*static_cast<const btCollisionObject*>(a->m_clientObject));
        const PuppetBody* second = PuppetBody::of(*static_cast<const btCollisionObject*>(b->m_clientObject));
        return (a->m_collisionFilterGroup & b->m_collisionFilterMask) != 0 &&
               (b->m_collisionFilterGroup & a->m_collisionFilterMask) != 0 &&
               !(first && second && !first->checkCollideWith(second));
    }
};

/// A base class of the world, so that they are made before it and outlive it.
struct WorldParts {
    btDefaultCollisionConfiguration configuration{poolSizes()};
    ContactDispatcher dispatcher{&configuration};
    PairFilter filter;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
};

int islandOf(const btTypedConstraint* constraint) {
    return std::max(constraint->getRigidBodyA().getIslandTag(), constraint->getRigidBodyB().getIslandTag());
}

class TunedWorld final : private WorldParts,
                         private btSimulationIslandManager::IslandCallback,
                         public btDiscreteDynamicsWorld {
public:
    explicit TunedWorld(float unitsPerMetre)
        : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration) {
        m_gravity = {0, -standardGravity * unitsPerMetre, 0};
        broadphase.getOverlappingPairCache()->setOverlapFilterCallback(&filter);
        awake_.reserve(256);
        sorted_.reserve(256);
    }

    void addRigidBody(btRigidBody* body) override {
        btDiscreteDynamicsWorld::addRigidBody(body);
        pacer_.add(*body);
    }

    void addRigidBody(btRigidBody* body, int group, int mask) override {
        btDiscreteDynamicsWorld::addRigidBody(body, group, mask);
        pacer_.add(*body);
    }

    void removeRigidBody(btRigidBody* body) override {
        pacer_.remove(*body);
        btDiscreteDynamicsWorld::removeRigidBody(body);
    }

    /// As Bullet's, but for bodies that do not move in this substep.
    void predictUnconstraintMotion(btScalar seconds) override {
        for (int i = 0; i < m_nonStaticRigidBodies.size(); ++i) {
            btRigidBody& body = *m_nonStaticRigidBodies[i];
            if (body.isActive() && !body.isStaticOrKinematicObject()) {
                const PuppetBody* own = PuppetBody::of(body);
                const float span = seconds + (own ? own->puppet->pace.owed : 0);
                body.applyDamping(span);
                body.predictIntegratedTransform(span, body.getInterpolationWorldTransform());
            }
        }
    }

    void solveConstraints(btContactSolverInfo& info) override {
        pacer_.recallThoseMet(m_nonStaticRigidBodies, m_collisionObjects.size());
        awake_.clear();
        for (int i = 0; i < m_constraints.size(); ++i) {
            const btTypedConstraint* constraint = m_constraints[i];
            if (constraint->isEnabled() &&
                (constraint->getRigidBodyA().isActive() || constraint->getRigidBodyB().isActive())) {
                awake_.emplace_back(islandOf(constraint), i);
            }
        }
        std::ranges::sort(awake_);
        sorted_.clear();
        for (const auto& [island, index] : awake_) {
            sorted_.push_back(m_constraints[index]);
        }
        stepRatio_ = lastStep_ > 0 ? info.m_timeStep / lastStep_ : 1;
        lastStep_ = info.m_timeStep;
        crowded_ = false;
        m_islandManager->buildAndProcessIslands(&dispatcher, this, this);
    }

    /// New pairs come with the boxes. This only tidies up, and in every substep it would take a ragdoll that sits out
    /// for one that sleeps.
    void computeOverlappingPairs() override {
        if (!midStep_) {
            btDiscreteDynamicsWorld::computeOverlappingPairs();
        }
    }

    /// As Bullet's, but for sleeping ragdolls, which cannot have moved.
    void updateAabbs() override {
        for (int i = 0; i < m_collisionObjects.size(); ++i) {
            btCollisionObject* object = m_collisionObjects[i];
            if (object->isActive() || (m_forceUpdateAllAabbs && !PuppetBody::of(*object))) {
                updateSingleAabb(object);
            }
        }
    }

private:
    void processIsland(btCollisionObject** objects, int objectCount, btPersistentManifold** manifolds,
                       int manifoldCount, int id) override {
        const auto own = std::ranges::equal_range(sorted_, id, {}, islandOf);
        const Island island{{objects, size_t(objectCount)},
                            {manifolds, size_t(manifoldCount)},
                            id < 0 ? std::span(sorted_) : std::span(own)};
        const PuppetBody* finest = nullptr;
        for (const btCollisionObject* object : island.objects) {
            const PuppetBody* body = PuppetBody::of(*object);
            if (body && (!finest || body->def->scale.length < finest->def->scale.length)) {
                finest = body;
            }
        }
        if (finest) {
            solveWithRagdoll(island, *finest);
            return;
        }
        btContactSolverInfo info = m_solverInfo;
        info.m_warmstartingFactor *= stepRatio_;
        m_constraintSolver->solveGroup(objects, objectCount, manifolds, manifoldCount, island.constraints.data(),
                                       int(island.constraints.size()), info, m_debugDrawer, &dispatcher);
    }

    void solveWithRagdoll(const Island& island, const PuppetBody& finest) {
        const bool alone =
            std::ranges::all_of(island.constraints, [](btTypedConstraint* one) { return JointConstraint::of(*one); }) &&
            std::ranges::all_of(island.objects, [&](const btCollisionObject* object) {
                const PuppetBody* body = PuppetBody::of(*object);
                return body && body->puppet == finest.puppet;
            });
        // In company a ragdoll cannot make up what it owes, which is under a substep of its own.
        const Pace& pace = finest.puppet->pace;
        const float owed = alone ? pace.owed : 0;
        btContactSolverInfo info = m_solverInfo;
        info.m_timeStep += owed;
        const float stepRatio = pace.lastStep > 0 ? info.m_timeStep / pace.lastStep : 1;
        crowded_ = !islandSolver_.solve(island, *finest.def, info, stepRatio) || crowded_;
        for (btCollisionObject* object : island.objects) {
            if (const PuppetBody* body = PuppetBody::of(*object); body && !alone) {
                body->puppet->pace.alone = false;
            } else if (body && owed > 0) {
                btTransform ahead;
                btRigidBody::upcast(object)->predictIntegratedTransform(owed, ahead);
                btRigidBody::upcast(object)->proceedToTransform(ahead);
            }
        }
    }

    void internalSingleStepSimulation(btScalar seconds) override {
        for (float left = seconds; left > 0;) {
            const float allowed = std::min(pacer_.longestSubstep(), crowded_ ? crowdedStep : INFINITY);
            const float substep =
                left / std::max(1.0F, std::ceil(left / std::max(seconds / mostSubsteps, allowed) - 0.1F));
            left -= substep;
            midStep_ = left > 0;
            pacer_.beginSubstep(substep, left > 0 ? substep : INFINITY);
            btDiscreteDynamicsWorld::internalSingleStepSimulation(substep);
            pacer_.endSubstep(substep);
        }
    }

    Pacer pacer_;
    IslandSolver islandSolver_;
    std::vector<std::pair<int, int>> awake_; ///< The island and the index of each constraint that needs solving.
    std::vector<btTypedConstraint*> sorted_; ///< Those constraints, by island.
    float lastStep_ = 0;
    float stepRatio_ = 1;
    bool crowded_ = false;
    bool midStep_ = false;
};

} // namespace

std::unique_ptr<btDiscreteDynamicsWorld> makeTunedWorld(float unitsPerMetre) {
    return std::make_unique<TunedWorld>(unitsPerMetre);
}

} // namespace ragsmith
