#pragma once

#include <functional>
#include <memory>

class btDiscreteDynamicsWorld;

namespace ragsmith {

/// Gets the substep's seconds. The contacts still hold its impulses, and a ragdoll that sat it out is not active.
using AfterSubstep = std::function<void(float)>;

/// A tuned world for an owner that follows its substeps.
std::unique_ptr<btDiscreteDynamicsWorld> makeWatchedWorld(float unitsPerMetre, AfterSubstep afterSubstep);

} // namespace ragsmith
