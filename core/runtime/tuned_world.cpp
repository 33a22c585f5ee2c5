#include "core/runtime/tuned_world.h"

#include "core/runtime/bullet/body_shape.h"
#include "core/runtime/bullet/world_watch.h"
#include "core/runtime/rig/arguments.h"
#include "core/runtime/world/bystanders.h"
#include "core/runtime/world/contact_dispatcher.h"
#include "core/runtime/world/island_solver.h"
#include "core/runtime/world/pacer.h"
#include "core/runtime/world/substeps.h"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletCollision/CollisionDispatch/btSimulationIslandManager.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <algorithm>

namespace ragsmith {
namespace {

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

/// Whether the island holds three ragdolls or more, so that accuracy gives way to cost.
bool isPile(std::span<btCollisionObject* const> objects) {
    const Puppet* first = nullptr;
    const Puppet* second = nullptr;
    for (const btCollisionObject* object : objects) {
        const PuppetBody* body = PuppetBody::of(*object);
        if (body && body->puppet != first && body->puppet != second) {
            if (second) {
                return true;
            }
            second = std::exchange(first, body->puppet);
        }
    }
    return false;
}

class TunedWorld final : private WorldParts,
                         private btSimulationIslandManager::IslandCallback,
                         public btDiscreteDynamicsWorld {
public:
    explicit TunedWorld(const TunedWorldSettings& settings, AfterSubstep afterSubstep = {})
        : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration),
          pacer_(settings),
          afterSubstep_(std::move(afterSubstep)) {
        m_gravity = {0, -standardGravity * settings.unitsPerMetre, 0};
        broadphase.getOverlappingPairCache()->setOverlapFilterCallback(&filter);
        awake_.reserve(256);
        sorted_.reserve(256);
        suspended_.reserve(16);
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

    void setGravity(const btVector3& gravity) override {
        btDiscreteDynamicsWorld::setGravity(gravity);
        if (WorldWatch* watch = findWatch()) {
            watch->followGravity();
        }
    }

    /// As Bullet's, but for bodies that do not move in this substep.
    void predictUnconstraintMotion(btScalar seconds) override {
        for (int i = 0; i < m_nonStaticRigidBodies.size(); ++i) {
            btRigidBody& body = *m_nonStaticRigidBodies[i];
            if (body.isActive() && !body.isStaticOrKinematicObject()) {
                const PuppetBody* own = PuppetBody::of(body);
                const float span = seconds + (own ? own->puppet->pace.owed : 0);
                body.applyDamping(span);
                if (!own) {
                    body.predictIntegratedTransform(span, body.getInterpolationWorldTransform());
                }
            }
        }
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
        stepRatio_ = info.m_timeStep < std::min(lastStep_, wholeStep_) ? info.m_timeStep / lastStep_ : 1;
        lastStep_ = info.m_timeStep;
        m_islandManager->buildAndProcessIslands(&dispatcher, this, this);
    }

    /// New pairs come with the boxes. This only tidies up, and in every substep it would take a ragdoll that sits out
    /// for one that sleeps.
    void computeOverlappingPairs() override {
        if (!midStep_) {
            btDiscreteDynamicsWorld::computeOverlappingPairs();
        }
    }

    /// As Bullet's, but what is not awake is updated once a step, and a ragdoll only if the game has moved it.
    void updateAabbs() override {
        for (int i = 0; i < m_collisionObjects.size(); ++i) {
            btCollisionObject* object = m_collisionObjects[i];
            const PuppetBody* own = PuppetBody::of(*object);
            if (own && object->isActive()) {
                boxAlongItsWay(*own);
            } else if (object->isActive() || (m_forceUpdateAllAabbs && !boxesForced_ && (!own || own->hasMoved()))) {
                updateSingleAabb(object);
            }
        }
    }

private:
    /// Cheaper than Bullet's two boxes, around where a body is and where it will be.
    void boxAlongItsWay(const PuppetBody& body) {
        const auto& shape = *body.def->bodies[body.index].shape;
        const float span = m_dispatchInfo.m_timeStep + body.puppet->pace.owed;
        const btVector3 way = body.getLinearVelocity() * span;
        const float sweep = body.getAngularVelocity().length() * shape.radius() * span;
        btVector3 low;
        btVector3 high;
        body.boxedAt = body.getWorldTransform();
        body.getCollisionShape()->getAabb(body.boxedAt, low, high);
        low.setMin(low + way);
        high.setMax(high + way);
        const btVector3 margin(sweep, sweep, sweep);
        broadphase.setAabb(const_cast<btBroadphaseProxy*>(body.getBroadphaseHandle()), low - margin, high + margin,
                           &dispatcher);
    }

    void processIsland(btCollisionObject** objects, int objectCount, btPersistentManifold** manifolds,
                       int manifoldCount, int id) override {
        // A ghost object is always awake, also among bodies that wait.
        const auto awake = [](const btCollisionObject* one) { return one->isActive() && btRigidBody::upcast(one); };
        if (std::none_of(objects, objects + objectCount, awake)) {
            return;
        }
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
        const bool pile = isPile(island.objects);
        const bool alone =
            std::ranges::all_of(island.constraints, [](btTypedConstraint* one) { return jointOf(*one); }) &&
            std::ranges::all_of(island.objects, [&](const btCollisionObject* object) {
                const PuppetBody* body = PuppetBody::of(*object);
                return body &&
                       (pile ? body->puppet->pace.owed == finest.puppet->pace.owed : body->puppet == finest.puppet);
            });
        // In company a ragdoll cannot make up what it owes, which is under a substep of its own.
        const Pace& pace = finest.puppet->pace;
        const float owed = alone ? pace.owed : 0;
        btContactSolverInfo info = m_solverInfo;
        info.m_timeStep += owed;
        const float stepRatio = pace.lastStep > 0 ? info.m_timeStep / pace.lastStep : 1;
        const int rounds = pile ? 0 : pacer_.settingsFor(*finest.def).rounds;
        const bool direct = islandSolver_.solve(island, finest.def->scale, rounds, info, stepRatio, wholeStep_);
        if (pile || !direct) {
            pacer_.share(island.objects, pile, !direct);
        }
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

    /// The game's code runs once, in Bullet's order. Only what lies between is divided.
    void internalSingleStepSimulation(btScalar seconds) override {
        if (m_internalPreTickCallback) {
            m_internalPreTickCallback(this, seconds);
        }
        wholeStep_ = seconds;
        prepareConstraints();
        if (m_forceUpdateAllAabbs) {
            std::ranges::for_each(pacer_.puppets(), &Puppet::stirIfMoved);
        }
        const auto interpolated = m_fixedTimeStep != 0 ? pacer_.puppets() : std::span<Puppet* const>();
        std::ranges::for_each(interpolated, &Puppet::noteStepStart);
        takeSubsteps(seconds);
        std::ranges::for_each(interpolated, [&](Puppet* puppet) { puppet->averageMotion(seconds); });
        for (btTypedConstraint* constraint : suspended_) {
            constraint->setEnabled(true);
        }
        m_dispatchInfo.m_timeStep = m_solverInfo.m_timeStep = seconds;
        updateActions(seconds);
        updateActivationState(seconds);
        if (m_internalTickCallback) {
            m_internalTickCallback(this, seconds);
        }
    }

    /// A body that has left keeps its island tag, which is now another's. The game's constraints on it are suspended
    /// for the step, and a ragdoll's joints break.
    void prepareConstraints() {
        const auto absent = [&](const btRigidBody& body) {
            const int index = body.getWorldArrayIndex();
            return !body.isStaticOrKinematicObject() &&
                   (index < 0 || index >= m_collisionObjects.size() || m_collisionObjects[index] != &body);
        };
        suspended_.clear();
        for (int i = 0; i < m_constraints.size(); ++i) {
            btTypedConstraint* constraint = m_constraints[i];
            if (!constraint->isEnabled()) {
                continue;
            }
            constraint->internalSetAppliedImpulse(0);
            if (absent(constraint->getRigidBodyA()) || absent(constraint->getRigidBodyB())) {
                constraint->setEnabled(false);
                if (!jointOf(*constraint)) {
                    suspended_.push_back(constraint);
                }
            }
        }
    }

    void takeSubsteps(float seconds) {
        WorldWatch* watch = findWatch();
        if (watch) {
            watch->noteMotions();
            watch->containFailure(); // What the game has spoilt since the last step, before it spreads.
        }
        for (float left = seconds; left > 0;) {
            const float allowed = pacer_.longestSubstep(seconds);
            const float substep = left / std::max(1.0F, std::ceil(left / allowed - 0.1F));
            if (left == seconds && substep < seconds) {
                stepBystanders(seconds);
            }
            left -= substep;
            midStep_ = left > 0;
            pacer_.beginSubstep(substep, left > 0 ? substep : INFINITY);
            findIslands(substep);
            pacer_.recallThoseMet(m_nonStaticRigidBodies, m_collisionObjects.size());
            bystanders_.recallThoseMet(m_nonStaticRigidBodies, m_collisionObjects.size());
            solveAndMove(substep);
            if (watch) {
                watch->afterSubstep(substep);
            }
            if (afterSubstep_) {
                afterSubstep_(substep);
            }
            pacer_.endSubstep(substep);
        }
        bystanders_.endStep();
        boxesForced_ = false;
    }

    void stepBystanders(float seconds) {
        if (m_islandManager->getSplitIslands() && bystanders_.beginTurn(m_nonStaticRigidBodies)) {
            midStep_ = true;
            findIslands(seconds);
            bystanders_.leaveOutThoseMet(m_nonStaticRigidBodies, m_collisionObjects.size());
            solveAndMove(seconds);
            bystanders_.endTurn(m_nonStaticRigidBodies);
        }
    }

    void findIslands(float seconds) {
        predictUnconstraintMotion(seconds);
        m_dispatchInfo.m_timeStep = seconds;
        m_dispatchInfo.m_stepCount = 0;
        m_dispatchInfo.m_debugDraw = getDebugDrawer();
        createPredictiveContacts(seconds);
        performDiscreteCollisionDetection();
        boxesForced_ = true;
        calculateSimulationIslands();
    }

    void solveAndMove(float seconds) {
        m_solverInfo.m_timeStep = seconds;
        solveConstraints(m_solverInfo);
        integrateTransforms(seconds);
    }

    WorldWatch* findWatch() const {
        return pacer_.puppets().empty() ? nullptr : pacer_.puppets().front()->bodies.front()->watch->worldWatch;
    }

    Pacer pacer_;
    AfterSubstep afterSubstep_;
    Bystanders bystanders_;
    IslandSolver islandSolver_;
    std::vector<std::pair<int, int>> awake_; ///< The island and the index of each constraint that needs solving.
    std::vector<btTypedConstraint*> sorted_; ///< Those constraints, by island.
    std::vector<btTypedConstraint*> suspended_;
    float wholeStep_ = 0; ///< Seconds of the game's step.
    float lastStep_ = 0;
    float stepRatio_ = 1;
    bool midStep_ = false;
    bool boxesForced_ = false; ///< In this step, the boxes of what is not awake have been updated.
};

} // namespace

std::unique_ptr<btDiscreteDynamicsWorld> makeTunedWorld(float unitsPerMetre) {
    return std::make_unique<TunedWorld>(TunedWorldSettings{unitsPerMetre});
}

std::unique_ptr<btDiscreteDynamicsWorld> makeWatchedWorld(float unitsPerMetre, AfterSubstep afterSubstep) {
    return std::make_unique<TunedWorld>(TunedWorldSettings{unitsPerMetre}, std::move(afterSubstep));
}

Result<std::unique_ptr<btDiscreteDynamicsWorld>> makeTunedWorldWith(const TunedWorldSettings& settings) {
    Result<> valid;
    const auto require = [&](const char* field, std::initializer_list<float> values) {
        for (const float value : values) {
            valid = valid.and_then([&] { return checkSize(field, value); });
        }
    };
    require("unitsPerMetre", {settings.unitsPerMetre});
    require("shortestInPile", {settings.shortestInPile});
    require("mostSubsteps", {float(settings.mostSubsteps)});
    for (const auto& [field, step] : {std::pair("game", settings.game), {"high", settings.high}}) {
        require(field, {step.longest, step.shortest, step.turn, step.travel, float(step.rounds)});
    }
    return valid.map([&] { return std::unique_ptr<btDiscreteDynamicsWorld>(std::make_unique<TunedWorld>(settings)); });
}

} // namespace ragsmith
