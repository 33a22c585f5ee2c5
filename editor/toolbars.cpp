#include "editor/toolbars.h"

#include "editor/form.h"

#include <QToolButton>

namespace ragsmith {
namespace {

void addStretch(QToolBar& bar) {
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(gap);
}

/// Returns the bar's own action for it, which can be hidden while the command stays in its menu.
QAction* addButton(QToolBar& bar, QAction* command, Qt::ToolButtonStyle style, const char* kind = "") {
    auto* button = new QToolButton;
    button->setDefaultAction(command);
    button->setToolButtonStyle(style);
    button->setIconSize(bar.iconSize());
    button->setFocusPolicy(Qt::NoFocus);
    button->setProperty("kind", kind);
    button->setObjectName(command->objectName() + ".button");
    return bar.addWidget(button);
}

} // namespace

QToolBar* makeMainToolBar(const Commands& commands) {
    auto* bar = new QToolBar("Steps");
    bar->setObjectName("steps");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    for (const char* id : {"open", "save", "undo", "redo"}) {
        addButton(*bar, commands[id], Qt::ToolButtonIconOnly);
    }
    addStretch(*bar);
    for (const char* id : {"modeBones", "modeShapes", "modeLimits", "modeCollisions", "modeSimulate"}) {
        if (commands[id] != commands["modeBones"]) {
            bar->addWidget(makeLabel("›", "dim"));
        }
        addButton(*bar, commands[id], Qt::ToolButtonTextBesideIcon, "step");
    }
    addStretch(*bar);
    addButton(*bar, commands["symmetry"], Qt::ToolButtonTextBesideIcon);
    return bar;
}

ViewportBar::ViewportBar(Workspace& workspace) {
    setObjectName("viewportBar");
    setIconSize({18, 18});
    const Commands& commands = workspace.commands;
    std::vector<std::pair<QAction*, std::vector<Mode>>> tools;
    const auto addTools = [&](std::initializer_list<const char*> ids, const std::vector<Mode>& modes,
                              Qt::ToolButtonStyle style) {
        for (const char* id : ids) {
            tools.emplace_back(*id == 0 ? addSeparator() : addButton(*this, commands[id], style), modes);
        }
    };
    addTools({"gizmoHandles", "gizmoMove", "gizmoRotate"}, {Mode::Shapes, Mode::Limits}, Qt::ToolButtonIconOnly);
    addTools({"gizmoScale"}, {Mode::Shapes}, Qt::ToolButtonIconOnly);
    addTools({"", "localAxes", "snap"}, {Mode::Shapes, Mode::Limits}, Qt::ToolButtonIconOnly);
    addTools({"touchGrab", "touchPoke", "touchPin"}, {Mode::Simulate}, Qt::ToolButtonTextBesideIcon);
    addStretch(*this);
    for (const char* id : {"skinSolid", "skinXRay", "skinHidden", "heatMap", "", "showShapes", "showLimits",
                           "showBones", "showMass", "", "isolate", "tPose", "frameSelection"}) {
        *id == 0 ? addSeparator() : addButton(*this, commands[id], Qt::ToolButtonIconOnly);
    }
    const auto follow = [&workspace, tools] {
        for (const auto& [action, modes] : tools) {
            action->setVisible(std::ranges::count(modes, workspace.mode()) > 0);
        }
    };
    subscription_ = workspace.changed.listen(follow);
    follow();
}

} // namespace ragsmith
