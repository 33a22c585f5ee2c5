#include "editor/main_window.h"
#include "editor/skeleton_panel.h"
#include "editor/theme.h"
#include "editor/transport_bar.h"
#include "editor/viewport_widget.h"

#include <QDockWidget>
#include <QMenuBar>

namespace ragsmith {
namespace {

QKeySequence key(const char* text) {
    return {QString(text)};
}

} // namespace

QAction* MainWindow::addCommand(QMenu* menu, const Command& command, const std::function<void()>& run) {
    QAction* action = menu->addAction(command.text);
    action->setObjectName(command.id);
    action->setShortcuts(command.keys);
    action->setStatusTip(command.tip + ".");
    action->setToolTip(command.keys.empty()
                           ? command.tip
                           : command.tip + " (" + command.keys[0].toString(QKeySequence::NativeText) + ")");
    if (command.iconName != nullptr) {
        action->setIcon(icon(command.iconName));
    }
    connect(action, &QAction::triggered, this, run);
    return action;
}

void MainWindow::addFileCommands(QToolBar* tools) {
    QMenu* menu = menuBar()->addMenu("&File");
    QAction* openFile = addCommand(
        menu, {"open", "&Open…", "Fit a ragdoll to a model, or open a profile", {QKeySequence::Open}, "open"},
        [this] { askToOpen(); });
    openFile->setIconText("Open");
    QAction* saveFile =
        addCommand(menu, {"save", "&Save", "Save the profile", {QKeySequence::Save}, "save"}, [this] { save(false); });
    QAction* saveAs =
        addCommand(menu, {"saveAs", "Save &as…", "Save the profile under another name", {key("Ctrl+Shift+S")}},
                   [this] { save(true); });
    menu->addSeparator();
    addCommand(menu, {"quit", "&Quit", "Close the editor", {key("Ctrl+Q")}}, [this] { close(); });
    documentActions_.insert(documentActions_.end(), {saveFile, saveAs});
    tools->addActions({openFile, saveFile});
    tools->addSeparator();
}

void MainWindow::addEditCommands(QToolBar* tools) {
    QMenu* menu = menuBar()->addMenu("&Edit");
    undo_ = addCommand(menu, {"undo", "&Undo", "Take back the last change", {QKeySequence::Undo}, "undo"}, [this] {
        finishTyping();
        // A change that is still being worked out is the last one.
        workspace_.tasks.busy() ? workspace_.tasks.cancel() : workspace_.document.undo();
    });
    redo_ = addCommand(menu, {"redo", "&Redo", "Make the change again", {key("Ctrl+Shift+Z"), key("Ctrl+Y")}, "redo"},
                       [this] {
                           finishTyping();
                           workspace_.document.redo();
                       });
    undo_->setIconText("Undo");
    redo_->setIconText("Redo");
    menu->addSeparator();
    toggleBody_ =
        addCommand(menu, {"toggleBody", {}, "Give the selected bone a body, or take it away", {key("B")}}, [this] {
            workspace_.setBodyOnBone(workspace_.document.activeBone(), workspace_.document.activeBody() == none);
        });
    documentActions_.push_back(
        addCommand(menu, {"find", "&Find a bone", "Filter the skeleton", {QKeySequence::Find}, "search"}, [this] {
            skeleton_->parentWidget()->show();
            skeleton_->focusFilter();
        }));
    addCommand(menu, {"escape", "&Deselect", "Cancel the work under way, or else select nothing", {key("Esc")}},
               [this] {
                   finishTyping();
                   workspace_.tasks.busy() ? workspace_.tasks.cancel() : workspace_.document.select({});
               });
    tools->addActions({undo_, redo_});
}

void MainWindow::addViewCommands(QToolBar* tools) {
    QMenu* menu = menuBar()->addMenu("&View");
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    tools->addWidget(gap);

    const auto addToggle = [&](const Command& command, bool ViewOptions::* option) {
        QAction* action = addCommand(menu, command, [this, option] {
            ViewOptions options = viewport_->options();
            options.*option = !(options.*option);
            viewport_->setOptions(options);
        });
        action->setCheckable(true);
        action->setChecked(viewport_->options().*option);
        action->setIconVisibleInMenu(false);
        if (command.iconName != nullptr) {
            tools->addAction(action);
        }
    };
    addToggle({"showSkin", "S&kin", "Show the character's meshes", {key("1")}, "skin"}, &ViewOptions::skin);
    addToggle({"showShapes", "&Shapes", "Show the bodies' shapes", {key("2")}, "shapes"}, &ViewOptions::shapes);
    addToggle(
        {"showLimits", "&Limits", "Show the limits of all joints, not only the selected one", {key("3")}, "limits"},
        &ViewOptions::allLimits);
    addToggle({"showBones", "&Bones", "Show the skeleton", {key("4")}, "bones"}, &ViewOptions::bones);
    addToggle({"showGround", "&Ground", "Show the floor and its grid", {key("5")}, "ground"}, &ViewOptions::ground);
    addToggle({"showLeftOut", "Left-out &meshes", "Show the meshes that the fit leaves out", {key("6")}},
              &ViewOptions::leftOutMeshes);

    menu->addSeparator();
    tools->addSeparator();
    QAction* frame = addCommand(
        menu, {"frameSelection", "&Frame the selection", "Move the camera to the selection", {key("F")}, "frame"},
        [this] { viewport_->frameSelection(); });
    frame->setIconText("Frame");
    tools->addAction(frame);
    addCommand(menu, {"frameAll", "Frame &all", "Keep the whole ragdoll in view", {key("A"), key("Home")}},
               [this] { viewport_->frameAll(); });
    const auto addView = [&](const Command& command, float yawDeg, float pitchDeg) {
        addCommand(menu, command, [=, this] { viewport_->lookFrom(yawDeg, pitchDeg); });
    };
    addView({"viewFront", "F&ront", "Look at the character's front", {key("Ctrl+1")}}, 0, 0);
    addView({"viewSide", "S&ide", "Look at the character's left side", {key("Ctrl+2")}}, 90, 0);
    addView({"viewTop", "&Top", "Look from above", {key("Ctrl+3")}}, 0, 90);
    addView({"viewAngled", "Three-&quarter", "Look from the front and a little aside", {key("Ctrl+4")}},
            Camera().yawDeg, Camera().pitchDeg);
    menu->addSeparator();
    panelsMenu_ = menu->addMenu("&Panels");
}

QWidget* MainWindow::addSimulationCommands() {
    QMenu* menu = menuBar()->addMenu("&Simulation");
    QAction* simulate =
        addCommand(menu, {"simulate", "Simulate", "Let the ragdoll fall, or pause it", {key("Space")}, "play"}, [this] {
            finishTyping();
            Playback& playback = workspace_.playback;
            if (playback.state() == Playback::State::Running) {
                playback.pause();
            } else if (const Result<> started = playback.play(); !started) {
                reportLater("The ragdoll cannot be simulated", started.error());
            }
        });
    QAction* reset = addCommand(menu, {"reset", "Reset", "Go back to the reference pose", {key("R")}, "reset"},
                                [this] { workspace_.playback.reset(); });
    auto* transport = new TransportBar(workspace_, simulate, reset);
    documentActions_.push_back(simulate);
    documentWidgets_.push_back(transport);
    return transport;
}

} // namespace ragsmith
