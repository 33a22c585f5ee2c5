#include "editor/panels/toolbars.h"

#include "core/simulation/scenario_io.h"
#include "editor/panels/scenario_panel.h"

#include <QToolButton>

namespace ragsmith {

QAction* addStretch(QToolBar& bar) {
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    return bar.addWidget(gap);
}

QAction* addButton(QToolBar& bar, QAction* command, Qt::ToolButtonStyle style, const char* kind) {
    auto* button = new QToolButton;
    button->setDefaultAction(command);
    button->setToolButtonStyle(style);
    button->setIconSize(bar.iconSize());
    button->setFocusPolicy(Qt::NoFocus);
    button->setProperty("kind", kind);
    button->setObjectName(command->objectName() + ".button");
    return bar.addWidget(button);
}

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

ViewportBar::ViewportBar(Studio& studio, const Commands& commands) {
    setObjectName("viewportBar");
    setIconSize({18, 18});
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
    addTools({"touchGrab", "touchPoke", "touchPin", "touchShoot"}, {Mode::Simulate}, Qt::ToolButtonTextBesideIcon);
    QComboBox* weapons = makeComboBox(captionsOf(weaponNames));
    weapons->setObjectName("weapon");
    weapons->setToolTip("What a click shoots with.");
    weapons->setFixedWidth(88);
    connect(weapons, &QComboBox::currentIndexChanged, this,
            [&commands](int weapon) { commands[weaponNames[weapon]]->trigger(); });
    const std::array arms{addWidget(weapons), addButton(*this, commands["kills"], Qt::ToolButtonTextBesideIcon),
                          addButton(*this, commands["severs"], Qt::ToolButtonIconOnly)};
    addStretch(*this);
    for (const char* id : {"skinSolid", "skinXRay", "skinHidden", "heatMap", "", "showShapes", "showLimits",
                           "showBones", "showMass", "", "isolate", "tPose", "frameSelection"}) {
        *id == 0 ? addSeparator() : addButton(*this, commands[id], Qt::ToolButtonIconOnly);
    }
    const auto follow = [this, &studio, tools, weapons, arms] {
        for (const auto& [action, modes] : tools) {
            action->setVisible(std::ranges::count(modes, studio.mode()) > 0);
        }
        armed_ = studio.mode() == Mode::Simulate && studio.settings().touch == Touch::Shoot;
        for (QAction* action : arms) {
            action->setVisible(armed_);
        }
        const QSignalBlocker blocker(weapons);
        weapons->setCurrentIndex(studio.settings().weapon);
        fitCaptions();
    };
    subscription_ = studio.changed.listen(follow);
    follow();
}

void ViewportBar::resizeEvent(QResizeEvent* event) {
    QToolBar::resizeEvent(event);
    fitCaptions();
}

/// In a narrow bar, the other tools give up their words to make room for the weapon.
void ViewportBar::fitCaptions() {
    const bool room = width() >= (armed_ ? 895 : 690);
    for (const char* name : {"touchGrab.button", "touchPoke.button", "touchPin.button", "kills.button"}) {
        findChild<QToolButton*>(name)->setToolButtonStyle(room ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    }
}

} // namespace ragsmith
