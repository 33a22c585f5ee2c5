#include "editor/panels/behaviour_rows.h"

#include "core/model/words.h"
#include "core/simulation/aptitude.h"
#include "editor/panels/scenario_panel.h"
#include "editor/widgets/qt_text.h"
#include "viewport/session/run_commands.h"

namespace ragsmith {
namespace {

/// In the order of `Behaviour`.
constexpr std::array<const char*, behaviourNames.size()> behaviourTips{
    "Stands on its own feet, steps when it is pushed or shot, and falls once its steps are spent.",
    "Throws out its hands to where it will land.", "Keeps its head from the ground as it falls.",
    "Flails its arms in a long fall.", "Moves on the ground, ever less."};

void setBehaviour(Scenario& scenario, Behaviour behaviour, bool on) {
    std::erase(scenario.behaviours, behaviour);
    if (on) {
        scenario.behaviours.push_back(behaviour);
        std::ranges::sort(scenario.behaviours);
        scenario.start = Control::Powered;
    }
}

QString sentenceOf(const Diagnostic& notice) {
    return capitalised(toQt(notice.cause)) + ".";
}

} // namespace

void addBehaviourRows(Studio& studio, const Scenario& now, Form& form) {
    form.addHeading("Behaviours of the run");
    auto* group = new QWidget;
    auto* grid = new QGridLayout(group);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(2);
    std::vector<QCheckBox*> ticks;
    for (const QString& caption : captionsOf(behaviourNames)) {
        const int index = int(ticks.size());
        const auto behaviour = Behaviour(index);
        ticks.push_back(form.tick(
            QString("scenario.") + behaviourNames[index], caption,
            [&now, behaviour] { return std::ranges::count(now.behaviours, behaviour) > 0; },
            [&studio, behaviour](bool on) {
                reviseScenario(studio, [=](Scenario& scenario) { setBehaviour(scenario, behaviour, on); });
            }));
        grid->addWidget(ticks.back(), index / 2, index % 2);
    }
    form.addWide(group);
    QLabel* note = makeLabel({}, "dim");
    note->setObjectName("scenario.notices");
    note->setWordWrap(true);
    form.addWide(note);

    // The ragdoll is bound only when it has changed, and not in the course of a drag.
    form.onRefresh([&document = studio.document, &now, ticks, note, judged = std::weak_ptr<const Project>(),
                    aptitude = std::optional<Aptitude>()]() mutable {
        if (!aptitude || (!document.inGesture() && judged.lock() != document.snapshot())) {
            judged = document.snapshot();
            aptitude.emplace(document.character(), document.profile());
        }
        for (size_t index = 0; index < ticks.size(); ++index) {
            const Diagnostic* lack = aptitude->lackFor(Behaviour(index));
            ticks[index]->setEnabled(lack == nullptr || ticks[index]->isChecked());
            ticks[index]->setToolTip(plainTip(lack != nullptr ? sentenceOf(*lack) : behaviourTips[index]));
        }
        QStringList sentences;
        std::ranges::transform(aptitude->noticesFor(now), std::back_inserter(sentences), sentenceOf);
        note->setText(sentences.join("\n"));
        note->setVisible(!sentences.empty());
    });
}

} // namespace ragsmith
