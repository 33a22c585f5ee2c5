#pragma once

#include "viewport/session/studio.h"

// Directing a death.
namespace ragsmith {

bool isDirecting(const Studio& studio);

/// Puts the marker under the root body as it is shown, or takes it away.
void switchDirecting(Studio& studio);

/// Ends a search for the old goal, and closes its gallery.
void setGoal(Studio& studio, const std::optional<Goal>& goal);

/// The takes come in the gallery.
void searchForGoal(Studio& studio);

} // namespace ragsmith
