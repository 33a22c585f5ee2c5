#pragma once

#include "editor/number_field.h"
#include "editor/workspace.h"

#include <QComboBox>
#include <QElapsedTimer>
#include <QLabel>
#include <QSlider>
#include <QTimer>
#include <QToolBar>

namespace ragsmith {

/// Starts, pauses and resets the fall, chooses where it starts from, and keeps it to real time.
class TransportBar : public QToolBar {
public:
    /// The actions are the window's, so that they are in its menus too.
    TransportBar(Workspace& workspace, QAction* simulate, QAction* reset);

private:
    NumberGesture timeGesture();
    void listClips();
    void startFrom(float clipTime);
    void follow();

    Workspace& workspace_;
    QAction* simulate_;
    QAction* reset_;
    QComboBox* clips_;
    QSlider* slider_;
    NumberField* clipTime_;
    QLabel* readout_;
    std::vector<QAction*> timeControls_;
    QIcon playIcon_;
    QIcon pauseIcon_;
    QTimer ticker_;
    QElapsedTimer clock_;
    std::vector<Subscription> subscriptions_;
};

} // namespace ragsmith
