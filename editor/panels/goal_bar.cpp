#include "editor/panels/goal_bar.h"

#include "viewport/session/goal_commands.h"

namespace ragsmith {

GoalBar::GoalBar(Studio& studio, const Commands& commands) : studio_(studio) {
    setObjectName("goalBar");
    addWidget(makeLabel("End at"));
    constexpr Quantity metres{"m", -farthestGoal, farthestGoal, 2, 0.01};
    const QString where = "Where the root body comes to rest, in metres.";
    x_ = addNumber("goal.x", where, metres, [](Goal& goal, float x) { goal.place.x = x; });
    z_ = addNumber("goal.z", where, metres, [](Goal& goal, float z) { goal.place.y = z; });
    x_->setTag("x");
    z_->setTag("z");

    face_->setObjectName("goal.face");
    face_->setToolTip("Whether it lies on its back or on its belly.");
    face_->setFixedWidth(104);
    addWidget(face_);
    connect(face_, &QComboBox::currentIndexChanged, this, [this](int entry) {
        change([=](Goal& goal) { goal.face = entry > 0 ? std::optional(Face(entry - 1)) : std::nullopt; });
    });

    const QString way = "The way from pelvis to head as it lies, in degrees: 0 is +Z, and 90 is +X.";
    headed_->setObjectName("goal.headed");
    headed_->setToolTip(way);
    headed_->setFocusPolicy(Qt::NoFocus);
    addWidget(headed_);
    connect(headed_, &QCheckBox::clicked, this, [this](bool headed) {
        // A 2D character lies along X.
        const float first = studio_.document.profile().planar ? 90 : heading_->stored();
        change([=](Goal& goal) { goal.headingDeg = headed ? std::optional(first) : std::nullopt; });
    });
    heading_ = addNumber("goal.heading", way, {"°", -180, 180, 0, 1},
                         [](Goal& goal, float degrees) { goal.headingDeg = degrees; });
    addWidget(makeCommandButton(commands["searchGoal"], "Find takes"));

    subscription_ = studio.changed.listen([this] { follow(); });
    follow();
}

NumberField* GoalBar::addNumber(const QString& id, const QString& tip, const Quantity& quantity,
                                const std::function<void(Goal&, float)>& set) {
    auto* field = new NumberField(quantity, {[this] { beforeGesture_ = studio_.settings().goal; },
                                             [=, this](float value) { change([&](Goal& goal) { set(goal, value); }); },
                                             [this](bool keep) { keep ? void() : setGoal(studio_, beforeGesture_); }});
    field->setObjectName(id);
    field->setToolTip(tip);
    field->setFixedWidth(72);
    addWidget(field);
    return field;
}

void GoalBar::change(const std::function<void(Goal&)>& edit) {
    if (std::optional<Goal> goal = studio_.settings().goal) {
        edit(*goal);
        setGoal(studio_, goal);
    }
}

void GoalBar::follow() {
    setVisible(isDirecting(studio_));
    if (!isDirecting(studio_)) {
        return;
    }
    const Goal& goal = *studio_.settings().goal;
    x_->showValue(goal.place.x);
    z_->showValue(goal.place.y);
    z_->setEnabled(!studio_.document.profile().planar);
    const QSignalBlocker blocker(face_);
    face_->setCurrentIndex(goal.face ? 1 + int(*goal.face) : 0);
    headed_->setChecked(goal.headingDeg.has_value());
    heading_->setEnabled(goal.headingDeg.has_value());
    if (goal.headingDeg) {
        heading_->showValue(*goal.headingDeg);
    }
}

} // namespace ragsmith
