#pragma once

#include "core/base/result.h"
#include "editor/tasks.h"
#include "viewport/playback.h"

namespace ragsmith {

/// All that the window shows and its panels share. It outlives the window.
struct Workspace {
    Document document;
    Playback playback{document};
    Tasks tasks{document};

    /// An edit or a command was turned down: worth a line in the status bar, not a dialog.
    Signal<Diagnostic> refused;

    void report(const Result<>& result) const {
        if (!result) {
            refused.send(result.error());
        }
    }

    void setBodyOnBone(int bone, bool wanted);

    /// Changes `source` or `fit`, then imports or fits again as need be. `choice` runs later, on another thread.
    void choose(const std::string& name, const Edit& choice);
};

} // namespace ragsmith
