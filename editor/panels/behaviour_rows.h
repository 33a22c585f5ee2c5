#pragma once

#include "editor/widgets/form.h"
#include "viewport/session/studio.h"

namespace ragsmith {

/// A tick for each behaviour of the run, and what will not happen of them. `now` is read again on each refresh.
void addBehaviourRows(Studio& studio, const Scenario& now, Form& form);

} // namespace ragsmith
