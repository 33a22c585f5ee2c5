#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <memory>

namespace ragsmith {

/// A Bullet world in which ragdolls hold together and lie still. Fill it and step it as any other: it divides a step
/// into substeps for ragdolls and what is near them, and runs actions and tick callbacks once. Gravity starts as 9.81
/// m/s² along -Y.
std::unique_ptr<btDiscreteDynamicsWorld> makeTunedWorld(float unitsPerMetre = 1);

} // namespace ragsmith
