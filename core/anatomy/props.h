#pragma once

#include "core/anatomy/body_plan.h"

namespace ragsmith {

/// Adds a segment for each thing that the character holds or that came from a prop file, and lists the spare meshes.
void planProps(BodyPlan& plan, const Character& character, const Structure& structure, const Source& source);

} // namespace ragsmith
