#pragma once

#include "core/authoring/fit/layout.h"

namespace ragsmith {

/// The automatic ragdoll for a layout: shapes, masses, joints, collision pairs, followers and chains.
Assembly assemble(const Character& character, const FleshTree& tree, const BodyPlan& plan, const Layout& layout,
                  const FitChoices& choices);

} // namespace ragsmith
