#pragma once

#include "editor/form.h"
#include "editor/workspace.h"

namespace ragsmith {

/// The muscles of the selected joints and chains; then how the character dies, takes hits and gets up, and its drive
/// presets. The rows follow every change of chains and presets by themselves.
void addReactionRows(Workspace& workspace, Form& form);

} // namespace ragsmith
