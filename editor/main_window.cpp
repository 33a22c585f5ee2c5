#include "editor/main_window.h"

#include "core/base/failure.h"
#include "editor/character_panel.h"
#include "editor/dialogs.h"
#include "editor/inspector.h"
#include "editor/notices_panel.h"
#include "editor/qt_text.h"
#include "editor/skeleton_panel.h"
#include "editor/status_bar.h"
#include "editor/theme.h"
#include "editor/viewport_widget.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QTimer>
#include <QToolBar>

namespace ragsmith {
namespace {

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls[0].toLocalFile() : "";
}

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : workspace_(workspace), viewport_(new ViewportWidget(workspace)), skeleton_(new SkeletonPanel(workspace)) {
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setStatusBar(new StatusBar(workspace));
    QToolBar* tools = addToolBar("Tools");
    tools->setMovable(false);
    tools->setIconSize({20, 20});
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addFileCommands(tools);
    addEditCommands(tools);
    addViewCommands(tools);
    QWidget* transport = addSimulationCommands();
    addCommand(menuBar()->addMenu("&Help"), {"about", "&About Ragsmith", "Show the version"},
               [this] { showAbout(this); });

    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(viewport_, 1);
    column->addWidget(transport);
    setCentralWidget(centre);
    resize(QSize(1680, 1000).boundedTo(screen()->availableSize() - QSize(16, 48)));
    addPanels();
    addWelcome();
    viewport_->setFocus();

    subscriptions_.insert(
        subscriptions_.end(),
        {workspace.document.changed.listen([this](const Change&) { follow(); }),
         workspace.tasks.changed.listen([this] { follow(); }),
         workspace.tasks.failed.listen(std::bind_front(&MainWindow::reportLater, this)),
         viewport_->failed.listen(std::bind_front(&MainWindow::reportLater, this, "The viewport cannot draw"))});
    follow();
}

void MainWindow::open(const std::filesystem::path& file) {
    if (mayDiscard()) {
        workspace_.tasks.open(file);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayDiscard());
    if (event->isAccepted()) {
        workspace_.tasks.cancel();
    }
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
    QTimer::singleShot(0, this, [this, file = toPath(droppedFile(*event))] { open(file); });
}

QDockWidget* MainWindow::addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(title);
    dock->setFeatures(QDockWidget::DockWidgetClosable);
    // Those on the right have tabs for titles.
    dock->setTitleBarWidget(area == Qt::RightDockWidgetArea ? new QWidget : makeLabel(title, "dock"));
    dock->setWidget(panel);
    addDockWidget(area, dock);
    panelsMenu_->addAction(dock->toggleViewAction());
    documentWidgets_.push_back(panel);
    return dock;
}

void MainWindow::addPanels() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::RightDockWidgetArea, QTabWidget::North);
    QDockWidget* bones = addPanel("Skeleton", skeleton_, Qt::LeftDockWidgetArea);
    QDockWidget* body = addPanel("Body", new Inspector(workspace_), Qt::RightDockWidgetArea);
    QDockWidget* character = addPanel("Character", new CharacterPanel(workspace_), Qt::RightDockWidgetArea);
    QDockWidget* notices = addPanel("Notices", new NoticesPanel(workspace_.document), Qt::BottomDockWidgetArea);
    tabifyDockWidget(body, character);
    body->raise();
    notices->hide();
    resizeDocks({bones, body}, {std::clamp(width() / 4, 260, 360), 336}, Qt::Horizontal);

    subscriptions_.push_back(workspace_.document.changed.listen([=, this](const Change& change) {
        if (change.character) {
            notices->setVisible(!workspace_.document.snapshot()->notices.empty());
        }
        // A new selection alone is the user's own; one that comes with an undo or an import is not.
        if (change.selection && !change.profile && workspace_.document.activeBone() != none) {
            body->raise();
        }
    }));
}

void MainWindow::addWelcome() {
    auto* logo = new QLabel;
    logo->setPixmap(icon("logo").pixmap(64));
    auto* button = new QPushButton("  Open a model or a profile…  ");
    button->setFixedHeight(32);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, [this] { askToOpen(); });
    welcome_ = new QWidget;
    auto* column = new QVBoxLayout(welcome_);
    column->setSpacing(12);
    for (QWidget* part : std::initializer_list<QWidget*>{
             logo, makeLabel("Drop a rigged character here", "title"),
             makeLabel("glTF, VRM, FBX, Collada, Ogre and more. A ragdoll is fitted to it at once.", "dim"), button}) {
        column->addWidget(part, 0, Qt::AlignHCenter);
    }
    (new QVBoxLayout(viewport_))->addWidget(welcome_, 0, Qt::AlignCenter);
}

void MainWindow::follow() {
    const Document& document = workspace_.document;
    const bool editable = document.isOpen() && !workspace_.tasks.opening();
    // "[*]" is where Qt puts the modified mark; twice over, it stands for itself.
    const QString name = pathText(shownFile().filename()).replace("[*]", "[*][*]");
    setWindowTitle(document.isOpen() ? name + "[*] - Ragsmith" : "Ragsmith");
    setWindowModified(document.modified());
    welcome_->setVisible(!document.isOpen() && !workspace_.tasks.busy());
    for (QAction* action : documentActions_) {
        action->setEnabled(editable);
    }
    for (QWidget* widget : documentWidgets_) {
        widget->setEnabled(editable);
    }
    const auto offer = [editable](QAction* action, const QString& verb, const std::string& step) {
        action->setEnabled(editable && !step.empty());
        action->setText(step.empty() ? verb : verb + ": " + plainCaption(toQt(step)));
    };
    offer(undo_, "&Undo", document.undoName());
    offer(redo_, "&Redo", document.redoName());
    toggleBody_->setEnabled(editable && document.activeBone() != none);
    toggleBody_->setText(document.activeBody() == none ? "Add a &body" : "Remove the &body");
}

void MainWindow::reportLater(const std::string& headline, const Diagnostic& error) {
    // A dialog runs an event loop, which must not happen inside a paint or a notification.
    QTimer::singleShot(0, this, [this, headline, error] { showError(this, toQt(headline), error); });
}

std::filesystem::path MainWindow::shownFile() const {
    const Document& document = workspace_.document;
    return document.isOpen() && document.path().empty() ? std::filesystem::path(document.profile().source.file)
                                                        : document.path();
}

void MainWindow::finishTyping() {
    viewport_->setFocus();
}

void MainWindow::askToOpen() {
    const auto file =
        askFileToOpen(this, "Open a model or a profile", shownFile().parent_path(), FileKinds::ModelsAndProfiles);
    if (!file.empty()) {
        open(file);
    }
}

bool MainWindow::mayDiscard() {
    finishTyping();
    if (!workspace_.document.modified()) {
        return true;
    }
    const SaveAnswer answer = askToSave(this, pathText(shownFile().filename()));
    return answer == SaveAnswer::Discard || (answer == SaveAnswer::Save && save(false));
}

bool MainWindow::save(bool askWhere) {
    finishTyping();
    Document& document = workspace_.document;
    std::filesystem::path path = document.path();
    if (askWhere || path.empty()) {
        path = askProfileToSave(this, path.empty() ? defaultProfilePath(document.profile().source.file) : path);
    }
    if (path.empty()) {
        return false;
    }
    const Result<> saved = isProfileFile(path) ? document.save(path)
                                               : fail({.file = path.string(),
                                                       .cause = "its name does not end in .json",
                                                       .remedy = "Save it as NAME.ragdoll.json."});
    if (saved) {
        statusBar()->showMessage("Saved " + pathText(path), 5000);
    } else {
        showError(this, "The profile cannot be saved", saved.error());
    }
    return saved.has_value();
}

} // namespace ragsmith
