#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <memory>

namespace ragsmith {

/// A Bullet world in which ragdolls hold together and lie still. Fill it and step it as any other: it divides a step
/// into as many substeps as its fastest ragdoll needs. Gravity starts as 9.81 m/s² along -Y.
std::unique_ptr<btDiscreteDynamicsWorld> makeTunedWorld(float unitsPerMetre = 1);

} // namespace ragsmith
