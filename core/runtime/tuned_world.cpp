#include "core/runtime/tuned_world.h"

#include "core/runtime/contact_dispatcher.h"
#include "core/runtime/warm_solver.h"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float substepSeconds = 1.0F / 480;
constexpr float mostSubsteps = 64;
constexpr int mostIterations = 32;
constexpr float settledSpeed = 0.005F; ///< m/s. The solver stops when no row changes by more.

/// Metres. A deeper overlap, which only Bullet's own contacts report, is moved out with no gain in speed.
constexpr float splitDepth = 0.004F;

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
    WarmSolver solver;
};

class TunedWorld final : private WorldParts, public btDiscreteDynamicsWorld {
public:
    explicit TunedWorld(Scale scale)
        : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration),
          longestSubstep_(substepSeconds * scale.time()) {
        m_gravity = {0, -standardGravity, 0};
        btContactSolverInfo& info = getSolverInfo();
        info.m_numIterations = mostIterations;
        info.m_leastSquaresResidualThreshold = btPow(settledSpeed * scale.speed(), 2);
        info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_DISABLE_VELOCITY_DEPENDENT_FRICTION_DIRECTION;
        info.m_splitImpulsePenetrationThreshold = -splitDepth * scale.length;
        info.m_erp2 = 0.03F; // For Bullet's own contacts: over a frame's substeps, about its usual 0.2.
        info.m_warmstartingFactor = 0.97F;
        info.m_minimumSolverBatchSize = 1; // Each island stops iterating, and caps its warm start, by itself.
    }

protected:
    void internalSingleStepSimulation(btScalar seconds) override {
        const int substeps = int(std::clamp(std::ceil(seconds / longestSubstep_ - 0.25F), 1.0F, mostSubsteps));
        for (int i = 0; i < substeps; ++i) {
            btDiscreteDynamicsWorld::internalSingleStepSimulation(seconds / float(substeps));
        }
    }

private:
    float longestSubstep_;
};

} // namespace

std::unique_ptr<btDiscreteDynamicsWorld> makeTunedWorld(Scale scale) {
    return std::make_unique<TunedWorld>(scale);
}

} // namespace ragsmith
