#pragma once

#include "core/runtime/scale.h"

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <memory>

namespace ragsmith {

/// A Bullet world in which ragdolls hold together and lie still. Step it as any other: it divides each step into
/// substeps to suit characters of this scale. Gravity starts along -Y.
std::unique_ptr<btDiscreteDynamicsWorld> makeTunedWorld(Scale scale = {});

} // namespace ragsmith
