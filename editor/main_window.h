#pragma once

#include "core/base/result.h"
#include "editor/workspace.h"

#include <QMainWindow>

namespace ragsmith {

class SkeletonPanel;
class ViewportWidget;

/// Lays out the panels, and guards the document when files are opened, saved and closed.
class MainWindow : public QMainWindow {
public:
    /// The workspace has no document yet.
    explicit MainWindow(Workspace& workspace);

    /// A model or a profile. Asks first if there are changes to lose.
    void open(const std::filesystem::path& file);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Command {
        const char* id; ///< The action's object name.
        QString text;
        QString tip;
        QList<QKeySequence> keys;
        const char* iconName = nullptr;
    };

    // In main_window_commands.cpp.
    QAction* addCommand(QMenu* menu, const Command& command, const std::function<void()>& run);
    void addFileCommands(QToolBar* tools);
    void addEditCommands(QToolBar* tools);
    void addViewCommands(QToolBar* tools);
    QWidget* addSimulationCommands();

    QDockWidget* addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void addPanels();
    void addWelcome();
    void follow();
    void reportLater(const std::string& headline, const Diagnostic& error);

    std::filesystem::path shownFile() const;
    void finishTyping();
    void askToOpen();
    bool mayDiscard();
    bool save(bool askWhere);

    Workspace& workspace_;
    ViewportWidget* viewport_;
    SkeletonPanel* skeleton_;
    QWidget* welcome_ = nullptr;
    QMenu* panelsMenu_ = nullptr;
    QAction* undo_ = nullptr;
    QAction* redo_ = nullptr;
    QAction* toggleBody_ = nullptr;
    std::vector<QAction*> documentActions_; ///< Enabled, like the widgets, only while a document can be edited.
    std::vector<QWidget*> documentWidgets_;
    std::vector<Subscription> subscriptions_;
};

} // namespace ragsmith
