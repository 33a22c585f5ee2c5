#include "editor/panels/scenario_panel.h"

#include "core/model/words.h"
#include "core/simulation/scenario_io.h"
#include "editor/panels/behaviour_rows.h"
#include "editor/panels/take_rows.h"
#include "editor/widgets/qt_text.h"
#include "viewport/session/run_commands.h"

namespace ragsmith {
namespace {

constexpr int firstClip = 1 + int(gaitNames.size()); ///< In the list of clips, after the reference pose and the gaits.

/// In the list of scenarios: the plain drop, the built-in ones, and then one more for any other.
int entryOf(const Studio& studio) {
    const Plan& plan = studio.playback.plan();
    const auto builtIn = int(std::ranges::find(scenarioNames, plan.name) - scenarioNames.begin());
    return studio.takes.current() != none || plan.scenario != plan.chosen ? 1 + int(scenarioNames.size())
           : plan.name.empty()                                            ? 0
                                                                          : 1 + builtIn;
}

QString captionOf(const Studio& studio) {
    if (studio.takes.current() != none) {
        return toQt(studio.takes.all()[studio.takes.current()].name);
    }
    const Plan& plan = studio.playback.plan();
    const bool builtIn = isBuiltInScenario(plan.name);
    const QString name =
        builtIn ? captionsOf(std::array{plan.name.c_str()})[0] : pathText(std::filesystem::path(plan.name).filename());
    return (name.isEmpty() ? "Plain drop" : name) + (plan.scenario != plan.chosen ? ", changed" : "");
}

void addEventList(Studio& studio, Form& form) {
    QListWidget* list = makeList("events", "Click an event to move, change or delete it.");
    form.addWide(list);
    QLabel* empty = makeLabel("None yet. Shots, grabs and pins are listed as you make them.", "dim");
    empty->setWordWrap(true);
    form.addWide(empty);
    const auto cues = [&studio] { return cuesOf(studio.playback.scenario().events); };
    QObject::connect(list, &QListWidget::itemClicked, list,
                     [=, &studio](const QListWidgetItem* item) { goToEvent(studio, leadOf(cues()[list->row(item)])); });
    form.onRefresh([=, &studio] {
        constexpr int mostRows = 4;
        const QSignalBlocker blocker(list);
        const std::vector<Cue> all = cues();
        const bool grown = list->count() < std::ssize(all);
        while (list->count() != std::ssize(all)) {
            list->count() < std::ssize(all) ? list->addItem("") : delete list->item(list->count() - 1);
        }
        const Cue cue = chosenCue(studio);
        int chosen = none;
        for (int row = 0; row < list->count(); ++row) {
            list->item(row)->setText(QString::asprintf("%.2f s   ", all[row].front().time) + toQt(labelOf(all[row])));
            chosen = chosen == none && all[row] == cue ? row : chosen;
        }
        list->setFixedHeight(std::min(list->count(), mostRows) * std::max(list->sizeHintForRow(0), 0) + 2);
        if (grown) {
            list->scrollToBottom();
        }
        list->setCurrentRow(chosen);
        list->setVisible(!all.empty());
        empty->setVisible(all.empty());
    });
}

} // namespace

NumberField* makeRunNumber(Form& form, const QString& id, const Quantity& quantity, std::function<float()> get,
                           const std::function<void(float)>& set) {
    const auto latest = std::make_shared<std::optional<float>>();
    const auto end = [latest, set](bool keep) {
        if (const auto value = std::exchange(*latest, std::nullopt); value && keep) {
            set(*value);
        }
    };
    return form.number(id, quantity, std::move(get), {.set = [latest](float value) { *latest = value; }, .end = end});
}

ScenarioPanel::ScenarioPanel(Studio& studio, Commands& commands) : studio_(studio), commands_(commands) {
    setObjectName("scenarioPanel");
    setMinimumWidth(270);
    // A run that merely goes on leaves the rows alone, so that they can be typed in meanwhile.
    const auto followRun = [this] {
        if (isVisible() && (!studio_.playback.moving() || studio_.playback.scenario() != shown_)) {
            follow();
        }
    };
    subscriptions_ = {studio.playback.changed.listen(followRun), studio.changed.listen([this] { follow(); }),
                      studio.takes.changed.listen([this] { follow(); }), commands.ran.listen([this] { follow(); }),
                      studio.refused.listen([this](const Diagnostic&) { follow(); })};
}

void ScenarioPanel::showEvent(QShowEvent* event) {
    FormPanel::showEvent(event);
    follow();
}

void ScenarioPanel::follow() {
    if (!isVisible() || !studio_.document.isOpen()) {
        return;
    }
    shown_ = studio_.playback.scenario();
    present(layout(), [this](Form& form) {
        addScenarioRow(form);
        addTakeRows(studio_, commands_, form);
        addEventRows(form);
        addBehaviourRows(studio_, shown_, form);
        addStartRows(form);
        addForceRow(form);
        form.addButtons({{commands_["openScenario"], "Open a file…"}, {commands_["saveRun"], "Save to a file…"}});
    });
}

/// All that decides which rows are needed and what their lists hold.
std::string ScenarioPanel::layout() const {
    const Profile& profile = studio_.document.profile();
    std::string layout;
    const auto add = [&](const std::string& word) { layout.append("\n").append(word); };
    std::ranges::for_each(studio_.document.character().clips, add, &Clip::name);
    add(profile.planar ? "planar" : "");
    return layout;
}

void ScenarioPanel::addScenarioRow(Form& form) {
    Studio& studio = studio_;
    const QStringList entries = QStringList{"Plain drop"} + captionsOf(scenarioNames);
    QComboBox* box = form.choice(
        "scenario", entries, [&studio] { return entryOf(studio); },
        [this](int entry) {
            if (entry <= int(scenarioNames.size())) {
                commands_[std::string("scenario.") + (entry == 0 ? "" : scenarioNames[entry - 1])]->trigger();
            }
        });
    form.onRefresh([box, &studio, usual = int(entries.size())] {
        const QSignalBlocker blocker(box);
        box->removeItem(usual);
        if (entryOf(studio) == usual) {
            box->addItem(captionOf(studio));
        }
        box->setCurrentIndex(entryOf(studio));
    });
    box->setToolTip("What happens to the character. A built-in scenario is scaled to it.");
    form.addWide(box);
}

void ScenarioPanel::addEventRows(Form& form) {
    form.addHeading("Events");
    form.addButtons({{commands_["addHit"], "Shot"},
                     {commands_["addBlast"], "Blast"},
                     {commands_["addPush"], "Push"},
                     {commands_["addDie"], "Die"},
                     {commands_["addTrip"], "Trip"},
                     {commands_["addSever"], "Sever"}});
    form.addButtons(
        {{commands_["addChain"], "Set chain"}, {commands_["addReach"], "Reach"}, {commands_["addGetUp"], "Get up"}});
    addEventList(studio_, form);
}

void ScenarioPanel::addStartRows(Form& form) {
    Studio& studio = studio_;
    const Scenario& now = shown_;
    const auto revise = [&studio](const std::function<void(Scenario&)>& change) { reviseScenario(studio, change); };

    form.addHeading("Start");
    QStringList stages = captionsOf(stageNames);
    stages.back() = "My own mesh…";
    QComboBox* stage = form.choice(
        "scenario.stage", stages, [&now] { return int(now.stage); },
        [=](int kind) {
            if (StageKind(kind) != StageKind::Mesh) {
                revise([kind](Scenario& scenario) {
                    scenario.stage = StageKind(kind);
                    scenario.stageFile.clear();
                });
            }
        });
    // Also when it is chosen again, for another file.
    connect(stage, &QComboBox::activated, stage, [this](int kind) {
        if (StageKind(kind) == StageKind::Mesh) {
            commands_["stageMesh"]->trigger();
        }
    });
    form.onRefresh([stage, &now, own = stages.back()] {
        const QString file = pathText(std::filesystem::path(now.stageFile).filename());
        stage->setItemText(int(StageKind::Mesh), file.isEmpty() ? own : file);
    });
    form.addRow("Stage", "What the character falls on.", {stage});
    form.addRow("Starts",
                "Animated plays the clip, and a shot makes it flinch. Powered follows the clip with its drives, and a "
                "shot is a physical hit. Limp is dead from the first frame.",
                {form.choice(
                    "scenario.start", captionsOf(controlNames), [&now] { return int(now.start); },
                    [=](int start) { revise([=](Scenario& scenario) { scenario.start = Control(start); }); })});

    QStringList clips{"Reference pose", "Any idle", "Any walk", "Any run"};
    for (const Clip& clip : studio.document.character().clips) {
        clips << toQt(clip.name);
    }
    const auto clipEntry = [&now, clips] {
        return !now.clip.empty() ? int(clips.indexOf(toQt(now.clip), firstClip)) : now.gait ? 1 + int(*now.gait) : 0;
    };
    form.addRow("Clip", "What the character plays. \"Any\" looks for such a clip by its name.",
                {form.choice("scenario.clip", clips, clipEntry, [=](int entry) {
                    revise([&](Scenario& scenario) {
                        scenario.clip = entry >= firstClip ? clips[entry].toStdString() : "";
                        scenario.gait = entry > 0 && entry < firstClip ? std::optional(Gait(entry - 1)) : std::nullopt;
                        scenario.clipTime.reset();
                    });
                })});

    NumberField* moment = makeRunNumber(
        form, "scenario.moment", runSeconds, [&studio] { return studio.playback.posing().clipTime(); },
        [=, &studio](float time) {
            const Clip* clip = studio.playback.posing().clip();
            revise([&](Scenario& scenario) { scenario.clipTime = clip ? std::min(time, clip->duration) : 0; });
        });
    form.onRefresh([moment, &studio] { moment->setEnabled(studio.playback.posing().clip() != nullptr); });
    form.addRow("Moment", "Where in the clip the run starts. For \"any\" clip, the seed picks it.", {moment}, "s",
                {[&now] { return now.clipTime.has_value(); },
                 [=] { revise([](Scenario& scenario) { scenario.clipTime.reset(); }); }});

    const auto setSpeed = [=](std::optional<float> speed) {
        revise([speed](Scenario& scenario) { scenario.speed = speed; });
    };
    NumberField* speed = makeRunNumber(
        form, "scenario.speed", {"m/s", -50, 50, 1, 0.1}, [&now] { return now.speed.value_or(0); }, setSpeed);
    form.onRefresh([speed, &now] { speed->setEnabled(now.speed.has_value()); });
    form.addRow("Speed", "How fast it travels forward. Unticked, as its clip does; 0 keeps it on the spot.",
                {form.tick(
                     "scenario.setSpeed", "Set", [&now] { return now.speed.has_value(); },
                     [=](bool set) { setSpeed(set ? std::optional(0.0F) : std::nullopt); }),
                 speed},
                "m/s");
    if (studio.document.profile().planar) {
        form.addRow(
            "Facing", "As a game mirrors the character with a negative scale.",
            {form.tick(
                "scenario.flipped", "Flipped", [&now] { return now.flipped; }, [=](bool) { revise(flipScenario); })});
    }
    form.addRow("Seed", "Picks the way that it tips over, and all that may scatter.",
                {makeRunNumber(
                    form, "scenario.seed", {"", 0, 999'999, 0, 1}, [&now] { return float(now.seed); },
                    [=](float seed) { revise([=](Scenario& scenario) { scenario.seed = uint32_t(seed); }); })});
}

void ScenarioPanel::addForceRow(Form& form) {
    Studio& studio = studio_;
    const Scenario& now = shown_;
    form.addRow("Forces",
                "Ticked, weapons and blasts are as strong as for a person, so a heavy character is thrown less. "
                "Otherwise they are scaled to it.",
                {form.tick(
                    "scenario.realForces", "Real-world", [&now] { return now.realForces; },
                    [&studio](bool real) { setRealForces(studio, real); })});
}

} // namespace ragsmith
