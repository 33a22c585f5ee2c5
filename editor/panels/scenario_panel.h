#pragma once

#include "editor/session/commands.h"
#include "editor/widgets/form.h"
#include "viewport/session/studio.h"

namespace ragsmith {

/// The takes, and what happens in the run: its events and how it starts.
class ScenarioPanel : public FormPanel {
public:
    ScenarioPanel(Studio& studio, Commands& commands);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    std::string layout() const;
    void addScenarioRow(Form& form);
    void addEventRows(Form& form);
    void addStartRows(Form& form);
    void addForceRow(Form& form);

    Studio& studio_;
    const Commands& commands_;
    Scenario shown_;
    std::vector<Subscription> subscriptions_;
};

/// A number that takes effect when its gesture ends, since each change simulates again.
NumberField* makeRunNumber(Form& form, const QString& id, const Quantity& quantity, std::function<float()> get,
                           const std::function<void(float)>& set);

inline constexpr Quantity runSeconds{"s", 0, longestRun, 2, 0.02};

} // namespace ragsmith
