#pragma once

#include "editor/workspace.h"

#include <QToolBar>

namespace ragsmith {

/// Files and history, with the five steps of the work in the middle.
QToolBar* makeMainToolBar(const Commands& commands);

/// Over the viewport: the tools of the present step, and what is shown.
class ViewportBar : public QToolBar {
public:
    explicit ViewportBar(Workspace& workspace);

private:
    Subscription subscription_;
};

} // namespace ragsmith
