#include "editor/shell/main_window.h"

#include "editor/dialogs/dialogs.h"
#include "editor/inspector/inspector.h"
#include "editor/panels/doubt_banner.h"
#include "editor/panels/event_panel.h"
#include "editor/panels/goal_bar.h"
#include "editor/panels/history_panel.h"
#include "editor/panels/problems_panel.h"
#include "editor/panels/run_plot.h"
#include "editor/panels/scenario_panel.h"
#include "editor/panels/skeleton_panel.h"
#include "editor/panels/status_bar.h"
#include "editor/panels/timeline.h"
#include "editor/panels/toolbars.h"
#include "editor/panels/viewport_widget.h"
#include "editor/shell/menus.h"
#include "editor/shell/start_page.h"
#include "editor/widgets/qt_text.h"
#include "viewport/session/run_commands.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace ragsmith {
namespace {

constexpr int layoutVersion = 1; ///< A layout that was saved with other panels is not restored.

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls[0].toLocalFile() : "";
}

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : workspace_(workspace),
      files_(workspace, this, menuBar()->addMenu("&File")),
      viewport_(new ViewportWidget(workspace, workspace.controls)) {
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setStatusBar(new StatusBar(workspace, workspace.tasks, workspace.errands, workspace.controls));
    addEditingMenus(workspace, *menuBar());
    QMenu* viewMenu = addViewingMenus(workspace, *menuBar());
    addSimulationMenu(workspace, *menuBar());
    addHelpMenu(workspace, *menuBar());
    workspace.commands.beforeRun = [this] { viewport_->setFocus(); };
    workspace.commands.dragging = [&workspace] { return workspace.controls.dragging(); };
    addToolBar(makeMainToolBar(workspace.commands));

    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new ViewportBar(workspace, workspace.commands));
    column->addWidget(new DoubtBanner(workspace, workspace.commands));
    column->addWidget(new GoalBar(workspace, workspace.commands));
    column->addWidget(viewport_, 1);
    column->addWidget(new Timeline(workspace, workspace.commands));
    column->addWidget(new RunPlot(workspace));
    setCentralWidget(centre);
    documentWidgets_.push_back(centre);
    resize(QSize(1760, 1040).boundedTo(screen()->availableSize() - QSize(16, 48)));
    addPanels(viewMenu);
    startPage_ = new StartPage(files_, workspace.commands, this);
    restoreSettings();

    const auto followPlayback = [this] {
        const Playback& playback = workspace_.playback;
        const Recording* run = playback.recording();
        const std::tuple now(playback.state(), run != nullptr && run->alive(), playback.live().pins.size(),
                             workspace_.gallery.isOpen());
        if (std::exchange(shownRun_, now) != now || !workspace_.moving()) {
            follow();
        }
    };
    subscriptions_ = {
        workspace.document.changed.listen([this](const Change&) { follow(); }),
        workspace.tasks.changed.listen([this] { follow(); }),
        workspace.changed.listen([this] { follow(); }),
        workspace.takes.changed.listen([this] { follow(); }),
        workspace.controls.menuWanted.listen([this](const Vec2& pixel) {
            workspace_.commands.popUp(this, viewport_->mapToGlobal(QPoint(int(pixel.x), int(pixel.y))),
                                      contextCommands(workspace_));
        }),
        workspace.playback.changed.listen(followPlayback),
        workspace.gallery.changed.listen(followPlayback),
        files_.saved.listen([this](const auto& path) { statusBar()->showMessage("Saved " + pathText(path), 5000); }),
        files_.updates().said.listen([this](const QString& line) { statusBar()->showMessage(line, 8000); }),
        viewport_->failed.listen([this](const Diagnostic& error) {
            // A dialog runs an event loop, which must not happen inside a paint.
            QTimer::singleShot(0, this, [this, error] { showError(this, "The viewport cannot draw", error); });
        })};
    connect(viewMenu, &QMenu::aboutToShow, this, [this] { follow(); });
    follow();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_.close());
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("layout", saveState(layoutVersion));
    settings.setValue("mayaMouse", workspace_.settings().mouse == MousePreset::Maya);
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    startPage_->setGeometry(rect().adjusted(0, menuBar()->sizeHint().height(), 0, -statusBar()->height()));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that a question does not hold up the program that the file came from.
    QTimer::singleShot(0, this, [this, file = toPath(droppedFile(*event))] { files_.open(file); });
}

QDockWidget* MainWindow::addPanel(QMenu* menu, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(title);
    dock->setTitleBarWidget(makeLabel(title, "dock"));
    dock->setWidget(panel);
    addDockWidget(area, dock);
    if (menu != nullptr) {
        dock->toggleViewAction()->setToolTip("Show or hide this panel. Drag its title to move it");
        menu->addAction(dock->toggleViewAction());
    }
    documentWidgets_.push_back(panel);
    return dock;
}

void MainWindow::addPanels(QMenu* viewMenu) {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QMenu* menu = viewMenu->addMenu("Pa&nels");
    auto* skeleton = new SkeletonPanel(workspace_, workspace_.tasks);
    skeleton->menuWanted = [this](const QPoint& point) {
        std::vector<std::string> ids = contextCommands(workspace_);
        if (ids[0] != "toggleBody") {
            ids.insert(ids.begin(), {"toggleBody", ""});
        }
        workspace_.commands.popUp(this, point, ids);
    };
    QDockWidget* outliner = addPanel(menu, "Outliner", skeleton, Qt::LeftDockWidgetArea);
    QDockWidget* history = addPanel(menu, "History", new HistoryPanel(workspace_.document), Qt::LeftDockWidgetArea);
    event_ = addPanel(nullptr, "Event", new EventPanel(workspace_, workspace_.commands), Qt::RightDockWidgetArea);
    event_->hide();
    QDockWidget* inspector = addPanel(
        menu, "Inspector", new Inspector(workspace_, workspace_.commands, workspace_.tasks), Qt::RightDockWidgetArea);
    scenario_ =
        addPanel(nullptr, "Scenario", new ScenarioPanel(workspace_, workspace_.commands), Qt::LeftDockWidgetArea);
    tabifyDockWidget(outliner, scenario_);
    scenario_->hide();
    auto* list = new ProblemsPanel(workspace_, workspace_.commands);
    QDockWidget* problems = addPanel(menu, "Problems", list, Qt::BottomDockWidgetArea);
    list->counted = [title = static_cast<QLabel*>(problems->titleBarWidget())](size_t count) {
        title->setText(count == 0 ? "Problems" : QString("Problems (%1)").arg(count));
    };
    resizeDocks({outliner, inspector}, {std::clamp(width() / 5, 280, 340), std::clamp(width() / 4, 350, 440)},
                Qt::Horizontal);
    resizeDocks({outliner, history}, {height() * 6 / 7, height() / 7}, Qt::Vertical);
    resizeDocks({problems}, {height() < 900 ? 96 : 120}, Qt::Vertical);
    menu->addSeparator();
    workspace_.commands.add(menu, {.id = "resetLayout",
                                   .text = "&Reset the layout",
                                   .tip = "Put every panel back in its place",
                                   .run =
                                       [this, usual = saveState()] {
                                           restoreState(usual);
                                           follow();
                                       },
                                   .needsDocument = false});
    workspace_.commands.add(menu, {"find", "&Find a bone", "Filter the outliner", "Ctrl+F", nullptr, [=] {
                                       outliner->show();
                                       outliner->raise();
                                       skeleton->focusFilter();
                                   }});
}

void MainWindow::restoreSettings() {
    const QSettings settings;
    restoreGeometry(settings.value("geometry").toByteArray());
    restoreState(settings.value("layout").toByteArray(), layoutVersion);
    workspace_.configure([&](ToolSettings& tools) {
        tools.mouse = settings.value("mayaMouse").toBool() ? MousePreset::Maya : MousePreset::Blender;
    });
}

void MainWindow::follow() {
    const Document& document = workspace_.document;
    if (document.inGesture()) {
        return;
    }
    const bool editable = document.isOpen() && !workspace_.tasks.opening();
    // "[*]" is where Qt puts the modified mark; twice over, it stands for itself.
    const QString name = pathText(files_.shownFile().filename()).replace("[*]", "[*][*]");
    setWindowTitle(document.isOpen() ? name + "[*] - Ragsmith" : "Ragsmith");
    setWindowModified(document.modified());
    for (QWidget* widget : documentWidgets_) {
        widget->setEnabled(editable);
    }
    if (startPage_->isHidden() != document.isOpen() || !document.isOpen()) {
        startPage_->setVisible(!document.isOpen());
        startPage_->raise();
        viewport_->setFocus();
    }
    if (const bool simulating = workspace_.mode() == Mode::Simulate; scenario_->isHidden() == simulating) {
        scenario_->setVisible(simulating);
        scenario_->raise();
    }
    event_->setVisible(workspace_.mode() == Mode::Simulate && !chosenCue(workspace_).empty());
    workspace_.commands.refresh(editable);
}

} // namespace ragsmith
