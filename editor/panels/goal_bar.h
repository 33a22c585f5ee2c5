#pragma once

#include "editor/session/commands.h"
#include "editor/widgets/form.h"
#include "viewport/session/studio.h"

#include <QToolBar>

namespace ragsmith {

/// Over the viewport while a death is being directed: the goal's fields, and the button that starts the search.
class GoalBar : public QToolBar {
public:
    GoalBar(Studio& studio, const Commands& commands);

private:
    NumberField* addNumber(const QString& id, const QString& tip, const Quantity& quantity,
                           const std::function<void(Goal&, float)>& set);
    void change(const std::function<void(Goal&)>& edit);
    void follow();

    Studio& studio_;
    NumberField* x_ = nullptr;
    NumberField* z_ = nullptr;
    QComboBox* face_ = makeComboBox({"Any face", "Face up", "Face down"});
    QCheckBox* headed_ = new QCheckBox("Heading");
    NumberField* heading_ = nullptr;
    std::optional<Goal> beforeGesture_;
    Subscription subscription_;
};

} // namespace ragsmith
