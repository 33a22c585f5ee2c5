#include "core/simulation/scenario_io.h"
#include "editor/dialogs/dialogs.h"
#include "editor/panels/scenario_panel.h"
#include "editor/shell/menus.h"
#include "editor/widgets/qt_text.h"
#include "viewport/session/goal_commands.h"
#include "viewport/session/run_commands.h"
#include "viewport/session/selection_commands.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QStatusBar>

namespace ragsmith {
namespace {

constexpr float slowMotion = 0.2F;

void playOrPause(Workspace& space) {
    Playback& playback = space.playback;
    if (space.gallery.isOpen()) {
        space.gallery.playOrPause();
    } else if (playback.moving()) {
        playback.pause();
    } else if (space.mode() == Mode::Simulate) {
        space.report(playback.simulate());
    } else if (playback.posing().clip() != nullptr) {
        playback.playClip();
    } else {
        space.setMode(Mode::Simulate);
    }
}

bool galleryShows(const Workspace& space, Gallery::Shows shows) {
    return space.gallery.isOpen() && space.gallery.shows() == shows;
}

void switchGallery(Workspace& space, Gallery::Shows shows) {
    if (galleryShows(space, shows)) {
        space.gallery.close();
        return;
    }
    space.setMode(Mode::Simulate);
    if (space.playback.recording() == nullptr) {
        space.report(space.playback.simulate());
    }
    space.gallery.open(shows);
}

std::function<void()> changing(Playback& playback, const std::function<void(LiveSettings&)>& change) {
    return [&playback, change] {
        LiveSettings live = playback.live();
        change(live);
        playback.setLive(live);
    };
}

void addTransportCommands(Workspace& space, QMenu* menu) {
    Playback& playback = space.playback;
    Commands& commands = space.commands;
    const auto running = [&] { return playback.recording() != nullptr; };
    commands.add(menu, {"play", "&Play or pause", "Run the scenario, or play the chosen clip", "Space", "play",
                        [&] { playOrPause(space); }});
    commands.add(menu, {"step", "&Step", "Go forward by one frame", ".", "step", [&] { stepRun(space, 1); }});
    commands.add(menu, {"stepBack", "Step &back", "Go back by one frame", ",", "step_back", [&] { stepRun(space, -1); },
                        running});
    commands.add(menu, {"rewind", "Re&wind", "Go to the first frame, and keep the run", "Shift+Left", nullptr,
                        [&] { seekRun(space, 0); }, running});
    commands.add(menu, {"reset", "&Reset the pose",
                        "Forget the run and what the mouse did in it, or straighten the limbs that were dragged",
                        "Backspace", "reset", [&] { playback.reset(); }});
    commands.add(menu, {"loop",
                        "&Loop",
                        "Play the run again whenever it ends",
                        "Ctrl+L",
                        "loop",
                        changing(playback, [](LiveSettings& live) { live.loop = !live.loop; }),
                        {},
                        [&] { return playback.live().loop; }});
    commands.add(menu, {"slowMotion",
                        "Slow &motion",
                        "Play at a fifth of the speed",
                        "",
                        nullptr,
                        changing(playback, [](LiveSettings& live) { live.speed = live.speed < 1 ? 1 : slowMotion; }),
                        {},
                        [&] { return playback.live().speed < 1; }});
    menu->addSeparator();
    commands.add(menu, {"ghost",
                        "G&host",
                        "After an edit, show the run as it was before",
                        "Shift+G",
                        "ghost",
                        [&] { space.configure([](ToolSettings& tools) { tools.ghost = !tools.ghost; }); },
                        {},
                        [&] { return space.settings().ghost; }});
    commands.add(menu, {"gallery",
                        "Galler&y",
                        "Play the run nine ways at once: from other moments of its clip, and shot from other sides",
                        "Ctrl+G",
                        "gallery",
                        [&] { switchGallery(space, Gallery::Shows::Variations); },
                        {},
                        [&] { return galleryShows(space, Gallery::Shows::Variations); }});
}

void addGoalCommands(Workspace& space, QMenu* menu) {
    const auto directing = [&space] { return isDirecting(space); };
    space.commands.add(menu, {"direct",
                              "Dir&ect",
                              "Show a marker to drag to where the body should end",
                              "0",
                              "goal",
                              [&] { switchDirecting(space); },
                              {},
                              directing});
    space.commands.add(menu, {"searchGoal", "&Find takes that end there",
                              "Search seeds, timing and small pushes for deaths that end at the marker", "Ctrl+Return",
                              nullptr, [&] { searchForGoal(space); }, directing});
}

void addTakeCommands(Workspace& space, QMenu* menu) {
    TakeList& takes = space.takes;
    Commands& commands = space.commands;
    const auto inStep = [&space](const std::function<void()>& run) {
        return [&space, run] {
            space.setMode(Mode::Simulate);
            run();
        };
    };
    const auto isOpen = [&takes] { return takes.current() != none; };
    commands.add(menu, {"addTake", "&Add a take",
                        "Keep the scratch run as a take, or start one that begins like the open take", "Ctrl+T",
                        nullptr, inStep([&] { takes.add(); })});
    commands.add(menu, {"duplicateTake", "&Duplicate", "Add a copy of the open take", "Ctrl+Shift+T", nullptr,
                        inStep([&] { takes.duplicate(); }), isOpen});
    commands.add(menu, {"renameTake", "&Rename", "Give the open take another name, which its baked clip gets too", "F2",
                        nullptr, inStep([] {}), isOpen});
    commands.add(
        menu, {"deleteTake", "D&elete", "Remove the open take", "", nullptr, inStep([&] { takes.remove(); }), isOpen});
    commands.add(menu, {"takeUp", "Move &up", "Move the open take up the list", "Alt+Up", nullptr,
                        [&] { takes.moveBy(-1); }, [&] { return takes.current() > 0; }});
    commands.add(menu, {"takeDown", "Move do&wn", "Move the open take down the list", "Alt+Down", nullptr,
                        [&] { takes.moveBy(1); },
                        [&takes, isOpen] { return isOpen() && takes.current() + 1 < std::ssize(takes.all()); }});
    menu->addSeparator();
    commands.add(menu,
                 {"compareTakes", "&Compare", "Play the ticked takes side by side", "Ctrl+Shift+G", nullptr,
                  [&] { switchGallery(space, Gallery::Shows::TickedTakes); }, [&] { return !takes.ticked().empty(); },
                  [&] { return galleryShows(space, Gallery::Shows::TickedTakes); }});
}

/// Beside the last scenario file, or else beside the profile or the model.
std::filesystem::path scenarioFolder(const Workspace& space) {
    const std::filesystem::path last = space.playback.plan().name;
    const Document& document = space.document;
    return (last.has_parent_path()     ? last
            : !document.path().empty() ? document.path()
                                       : std::filesystem::path(document.profile().source.file))
        .parent_path();
}

std::filesystem::path askScenarioFile(const Workspace& space, QWidget* window, QFileDialog::AcceptMode mode) {
    const bool saving = mode == QFileDialog::AcceptSave;
    QFileDialog dialog(window, saving ? "Save the run as a scenario" : "Open a scenario",
                       pathText(scenarioFolder(space)), "Scenarios (*.scenario.json);;JSON files (*.json *.JSON)");
    dialog.setAcceptMode(mode);
    dialog.setFileMode(saving ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
    if (saving) {
        dialog.setDefaultSuffix("scenario.json");
        dialog.selectFile("run.scenario.json");
    }
    dialog.resize(860, 520);
    return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().value(0)) : "";
}

void openScenario(Workspace& space, QMainWindow* window) {
    const std::filesystem::path file = askScenarioFile(space, window, QFileDialog::AcceptOpen);
    if (file.empty()) {
        return;
    }
    Diagnostics warnings;
    if (const Result<> chosen = chooseScenario(space, file.string(), &warnings); !chosen) {
        showError(window, "The scenario cannot be played", chosen.error());
        return;
    }
    space.controls.frameAll();
    if (!warnings.empty()) {
        window->statusBar()->showMessage(toQt(describe(warnings.front())), 8000);
    }
}

void saveRunAs(Workspace& space, QMainWindow* window) {
    space.playback.pause();
    const std::filesystem::path file = askScenarioFile(space, window, QFileDialog::AcceptSave);
    // The run may have ended behind the dialog, with an import.
    if (file.empty() || space.playback.recording() == nullptr) {
        return;
    }
    if (const Result<> saved = saveRun(space, file)) {
        window->statusBar()->showMessage("Saved " + pathText(file), 5000);
    } else {
        showError(window, "The run was not saved", saved.error());
    }
}

void chooseStageMesh(Workspace& space, QWidget* window) {
    const std::filesystem::path file =
        askFileToOpen(window, "Choose a stage", scenarioFolder(space), FileKinds::Models);
    if (file.empty()) {
        return;
    }
    space.setMode(Mode::Simulate);
    const Result<> staged = space.playback.revise([&](Scenario& scenario) {
        scenario.stage = StageKind::Mesh;
        scenario.stageFile = file.string();
        scenario.seconds.reset();
    });
    if (!staged) {
        showError(window, "The model cannot be a stage", staged.error());
    }
}

void addScenarioCommands(Workspace& space, QMenu* menu, QMainWindow* window) {
    QMenu* builtIn = menu->addMenu("S&cenario");
    const auto addScenario = [&](const std::string& name, const QString& caption, const QString& tip) {
        const auto run = [&space, name] {
            space.report(chooseScenario(space, name));
            space.controls.frameAll();
        };
        space.commands.add(builtIn, {"scenario." + name, caption, tip, "", nullptr, run});
    };
    addScenario("", "Plain drop", "Let the ragdoll fall limp on a flat floor");
    for (const char* name : scenarioNames) {
        addScenario(name, captionsOf(std::array{name})[0], "Run this built-in scenario, scaled to the character");
    }
    space.commands.add(menu, {"openScenario", "&Open a scenario…", "Run a scenario from a file", "Ctrl+Shift+O",
                              nullptr, [=, &space] { openScenario(space, window); }});
    space.commands.add(menu, {"saveRun", "Sa&ve the run as a scenario…",
                              "Save all that happened in the run, to play it again here or from the command line",
                              "Ctrl+Alt+S", nullptr, [=, &space] { saveRunAs(space, window); },
                              [&space] { return space.playback.recording() != nullptr; }});
    space.commands.add(menu, {"stageMesh", "Use a mesh as the s&tage…", "Let the character fall on a model of your own",
                              "", nullptr, [=, &space] { chooseStageMesh(space, window); }});
}

/// From the front, at the character's size.
void addPush(Workspace& space) {
    Scenario generic;
    generic.generic = true;
    generic.flipped = space.playback.plan().scenario.flipped;
    generic.events = {{0, event::Push{}}};
    space.report(
        scaleScenario(space.document.character(), space.document.profile(), generic).map([&](const Scenario& scaled) {
            addEvent(space, scaled.events[0].action);
        }));
}

void addEventCommands(Workspace& space, QMenu* parent) {
    const auto aliveIs = [&space](bool alive) {
        return [&space, alive] {
            const Recording* run = space.playback.recording();
            return run != nullptr && run->alive() == alive && !space.gallery.isOpen();
        };
    };
    const auto living = aliveIs(true);
    Commands& commands = space.commands;
    QMenu* menu = parent->addMenu("&Add an event");
    const auto running = [&space] { return space.playback.recording() != nullptr && !space.gallery.isOpen(); };
    commands.add(menu, {"addHit", "&Shot", "At the playhead, a shot strikes the selected body, or else the chest", "",
                        nullptr, [&] { addBlow(space, "pistol"); }, running});
    commands.add(menu, {"addBlast", "&Blast", "At the playhead, a grenade goes off", "", nullptr,
                        [&] { addBlow(space, "grenade"); }, running});
    commands.add(menu, {"addPush", "&Push", "At the playhead, the whole character is shoved", "", nullptr,
                        [&] { addPush(space); }, running});
    const Document& document = space.document;
    commands.add(
        menu, {"addSever", "Se&ver", "At the playhead, the selected body's joint is cut", "", nullptr,
               [&] { addEvent(space, event::Sever{document.profile().joints[selectedJoints(document).back()].name}); },
               [&document, running] { return running() && !selectedJoints(document).empty(); }});
    commands.add(menu, {"addDie", "&Die", "At the playhead, a living character's muscles let go", "D", nullptr,
                        [&] { addEvent(space, event::Die{}); }, living});
    commands.add(menu, {"addChain", "Set a &chain",
                        "At the playhead, change the control, drive or weight of a living character's chain", "",
                        nullptr, [&] { addEvent(space, chainEventFor(space)); }, living});
    commands.add(menu,
                 {"addReach", "&Reach", "At the playhead, a living character clutches its wound, or reaches for a body",
                  "", nullptr, [&] { addEvent(space, reachEventFor(space)); },
                  [&space, living] { return living() && !space.document.profile().chains.empty(); }});
    commands.add(menu, {"addTrip", "&Trip", "At the playhead, something catches a living character's foot", "", nullptr,
                        [&] { addEvent(space, event::Trip{}); }, living});
    commands.add(menu, {"addGetUp", "&Get up", "After the playhead, a fallen character gets up once it lies still", "U",
                        nullptr, [&] { addEvent(space, event::GetUp{}); }, aliveIs(false)});
    commands.add(parent, {"deleteEvent", "&Delete the event", "Take the chosen event out of the scenario", "Shift+Del",
                          nullptr, [&] { deleteEvent(space); }, [&] { return !chosenCue(space).empty(); }});
}

void addHoldCommands(Workspace& space, QMenu* menu) {
    Playback& playback = space.playback;
    Commands& commands = space.commands;
    commands.add(menu, {"gravity",
                        "&Gravity",
                        "Turn gravity off or on",
                        "",
                        nullptr,
                        changing(playback, [](LiveSettings& live) { live.gravity = live.gravity == 0 ? 1 : 0; }),
                        {},
                        [&] { return playback.live().gravity != 0; }});
    commands.add(menu, {"onlySelection",
                        "O&nly the selection",
                        "Hold everything still but the selected bodies and what hangs from them",
                        "",
                        nullptr,
                        changing(playback, [](LiveSettings& live) { live.onlySelection = !live.onlySelection; }),
                        {},
                        [&] { return playback.live().onlySelection; }});
    commands.add(menu, {"pinSelection", "P&in the selection", "Hold the selected bodies where they are", "P", nullptr,
                        changing(playback,
                                 [&](LiveSettings& live) {
                                     for (const int body : space.document.selectedBodies()) {
                                         live.pins.insert(space.document.profile().bodies[body].name);
                                     }
                                 }),
                        [&] { return !space.document.selectedBodies().empty(); }});
    commands.add(menu, {"unpinAll", "&Unpin all", "Let go of every pinned body", "Shift+P", nullptr,
                        changing(playback, [](LiveSettings& live) { live.pins.clear(); }),
                        [&] { return !playback.live().pins.empty(); }});
}

} // namespace

void addSimulationMenu(Workspace& workspace, QMenuBar& bar) {
    QMenu* menu = bar.addMenu("Si&mulation");
    addTransportCommands(workspace, menu);
    addGoalCommands(workspace, menu);
    menu->addSeparator();
    addTakeCommands(workspace, menu->addMenu("Ta&kes"));
    addScenarioCommands(workspace, menu, static_cast<QMainWindow*>(bar.window()));
    addEventCommands(workspace, menu);
    menu->addSeparator();
    addHoldCommands(workspace, menu);
}

} // namespace ragsmith
