#pragma once

#include "editor/workspace.h"

#include <QComboBox>
#include <QElapsedTimer>
#include <QLabel>
#include <QTimer>
#include <QToolBar>

namespace ragsmith {

/// Plays, scrubs and keeps real time. Its ruler marks the frames of the clip that break a limit.
class Timeline : public QToolBar {
public:
    explicit Timeline(Workspace& workspace);

private:
    void listClips();
    void follow();

    Workspace& workspace_;
    QComboBox* clips_;
    QWidget* ruler_;
    QLabel* readout_;
    QIcon playIcon_;
    QIcon pauseIcon_;
    QTimer ticker_;
    QElapsedTimer clock_;
    std::vector<Subscription> subscriptions_;
};

} // namespace ragsmith
