#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

namespace ragsmith {

/// Seconds from the world's last step to the moment that its motion states show. Zero unless its step is fixed.
/// Motion states of our own would be stale for a body that the game has moved, and inexact with a variable step.
inline float drawingOffset(const btDiscreteDynamicsWorld& world) {
    // Bullet keeps its clock protected. A derived class may name the members.
    struct Clock : btDiscreteDynamicsWorld {
        static float step(const btDiscreteDynamicsWorld& of) { return of.*&Clock::m_fixedTimeStep; }
        static float unspent(const btDiscreteDynamicsWorld& of) { return of.*&Clock::m_localTime; }
    };
    const float step = Clock::step(world);
    return step == 0 ? 0 : Clock::unspent(world) - (world.getLatencyMotionStateInterpolation() ? step : 0);
}

} // namespace ragsmith
