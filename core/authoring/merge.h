#pragma once

#include "core/model/assembly.h"

namespace ragsmith {

/// A three-way merge: `fresh`, a new automatic fit, with every way in which `edited` differs from `base`, the fit
/// that it came from. Bodies are matched by bone, and `fresh` decides which there are.
Assembly keepEdits(Assembly base, Assembly edited, Assembly fresh);

/// Whether the body or its joint differs from what the fitter made.
bool isHandEdited(const Assembly& base, const Assembly& edited, int body);

} // namespace ragsmith
