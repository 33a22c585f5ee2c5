#pragma once

#include "editor/widgets/form.h"
#include "viewport/session/studio.h"

namespace ragsmith {

/// A 3D figure with two thighs can have limits across two joints of its legs. Any other has rows only to switch them
/// off.
bool hasLegRows(const Assembly& ragdoll);
void addLegRows(Studio& studio, Form& form);

} // namespace ragsmith
