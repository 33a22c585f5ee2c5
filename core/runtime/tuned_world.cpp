#include "core/runtime/tuned_world.h"

#include "core/runtime/internal/contact_dispatcher.h"
#include "core/runtime/internal/island_solver.h"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletCollision/CollisionDispatch/btSimulationIslandManager.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <algorithm>

namespace ragsmith {
namespace {

/// What one substep may hold, at a human's size.
struct Stride {
    float longest; ///< Seconds.
    float shortest;
    float turn;   ///< Radians of any body.
    float travel; ///< Metres of any body.
};

/// In the order of `Quality`.
constexpr std::array<Stride, 2> strides{
    {{1.0F / 60, 1.0F / 300, 0.2F, 0.04F}, {1.0F / 120, 1.0F / 720, 0.06F, 0.015F}}};

constexpr float mostSubsteps = 128;
constexpr float crowdedStep = 1.0F / 240; ///< Seconds at most, while an island is solved by iteration.

btDefaultCollisionConstructionInfo poolSizes() {
    btDefaultCollisionConstructionInfo info;
    info.m_customCollisionAlgorithmMaxElementSize = ContactDispatcher::algorithmSize();
    return info;
}

/// A base class of the world, so that they are made before it and outlive it.
struct WorldParts {
    btDefaultCollisionConfiguration configuration{poolSizes()};
    ContactDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
};

int islandOf(const btTypedConstraint* constraint) {
    return std::max(constraint->getRigidBodyA().getIslandTag(), constraint->getRigidBodyB().getIslandTag());
}

/// Errors grow with the square of a substep's motion, so only a body that moves fast needs short ones.
float longestSubstepOf(const PuppetBody& body) {
    const Stride& stride = strides[size_t(body.def->assembly.quality)];
    const Scale scale = body.def->scale;
    const float longest = stride.longest * scale.time();
    const float spin = body.getAngularVelocity().length() +
                       (body.getInvInertiaTensorWorld() * body.getTotalTorque()).length() * longest;
    const float speed = body.getLinearVelocity().length() + body.getTotalForce().length() * body.getInvMass() * longest;
    const float rate = std::max({1 / longest, spin / stride.turn, speed / (stride.travel * scale.length)});
    return std::max(1 / rate, stride.shortest * scale.time());
}

class TunedWorld final : private WorldParts,
                         private btSimulationIslandManager::IslandCallback,
                         public btDiscreteDynamicsWorld {
public:
    explicit TunedWorld(float unitsPerMetre)
        : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration) {
        m_gravity = {0, -standardGravity * unitsPerMetre, 0};
        awake_.reserve(256);
        sorted_.reserve(256);
    }

    void solveConstraints(btContactSolverInfo& info) override {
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
        const RagdollDef* finest = nullptr;
        for (const btCollisionObject* object : island.objects) {
            const PuppetBody* body = PuppetBody::of(*object);
            if (body && (!finest || body->def->scale.length < finest->scale.length)) {
                finest = body->def;
            }
        }
        if (finest) {
            crowded_ = !islandSolver_.solve(island, *finest, m_solverInfo, stepRatio_) || crowded_;
            return;
        }
        btContactSolverInfo info = m_solverInfo;
        info.m_warmstartingFactor *= stepRatio_;
        m_constraintSolver->solveGroup(objects, objectCount, manifolds, manifoldCount, island.constraints.data(),
                                       int(island.constraints.size()), info, m_debugDrawer, &dispatcher);
    }

    float longestSubstep() const {
        float longest = crowded_ ? crowdedStep : BT_LARGE_FLOAT;
        for (int i = 0; i < m_nonStaticRigidBodies.size(); ++i) {
            const btRigidBody& any = *m_nonStaticRigidBodies[i];
            if (const PuppetBody* body = any.isActive() ? PuppetBody::of(any) : nullptr) {
                longest = std::min(longest, longestSubstepOf(*body));
            }
        }
        return longest;
    }

    void internalSingleStepSimulation(btScalar seconds) override {
        for (float left = seconds; left > 0;) {
            const float longest = std::max(seconds / mostSubsteps, longestSubstep());
            const float substep = left / std::max(1.0F, std::ceil(left / longest - 0.1F));
            btDiscreteDynamicsWorld::internalSingleStepSimulation(substep);
            left -= substep;
        }
    }

    IslandSolver islandSolver_;
    std::vector<std::pair<int, int>> awake_; ///< The island and the index of each constraint that needs solving.
    std::vector<btTypedConstraint*> sorted_; ///< Those constraints, by island.
    float lastStep_ = 0;
    float stepRatio_ = 1;
    bool crowded_ = false;
};

} // namespace

std::unique_ptr<btDiscreteDynamicsWorld> makeTunedWorld(float unitsPerMetre) {
    return std::make_unique<TunedWorld>(unitsPerMetre);
}

} // namespace ragsmith
