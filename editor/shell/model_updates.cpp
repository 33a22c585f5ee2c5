#include "editor/shell/model_updates.h"

#include "core/model/profile_io.h"
#include "core/platform/disk/system.h"
#include "editor/dialogs/dialogs.h"
#include "editor/dialogs/differences_dialog.h"
#include "editor/widgets/qt_text.h"

#include <QApplication>
#include <QFileInfo>

namespace ragsmith {
namespace {

constexpr int quietMs = 600;

bool isOccupied(const Workspace& workspace) {
    return workspace.tasks.busy() || workspace.document.inGesture() || QApplication::activeModalWidget() != nullptr;
}

std::pair<qint64, qint64> stampOf(const QString& file) {
    const QFileInfo info(file);
    return {info.size(), info.lastModified().toMSecsSinceEpoch()};
}

QString fileName(const std::filesystem::path& path) {
    return pathText(path.filename());
}

} // namespace

ModelUpdates::ModelUpdates(Workspace& workspace, QWidget* window)
    : workspace_(workspace),
      window_(window),
      subscription_(workspace.document.changed.listen([this](const Change& change) { watch(change); })) {
    quiet_.setSingleShot(true);
    quiet_.setInterval(quietMs);
    QObject::connect(&quiet_, &QTimer::timeout, [this] { lookAtFiles(); });
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
        QObject::connect(&watcher_, signal, &quiet_, qOverload<>(&QTimer::start));
    }
}

void ModelUpdates::addCommands(QMenu* menu) {
    Commands& commands = workspace_.commands;
    commands.add(menu, {"updateModel", "&Update to the model…", "Read the model again, refit, and keep the hand edits",
                        "Ctrl+U", nullptr, [this] { update(true); }});
    commands.add(menu, {"replaceModel", "Re&place the model…", "Move the ragdoll and its hand edits to another export",
                        "", nullptr, [this] { replaceModel(); }});
    commands.add(menu, {"takeTuning", "Take the &tuning of…", "Repeat another character's hand edits, by role", "",
                        nullptr, [this] { takeTuning(); }});
}

void ModelUpdates::watch(const Change& change) {
    if (!change.character) {
        return;
    }
    const auto known = std::exchange(stamps_, {});
    if (change.opened) {
        background_.abandon();
        markStale(false);
    }
    std::vector<std::string> files = filesOf(workspace_.document.profile().source);
    std::ranges::copy(workspace_.document.character().hints.sideFiles, std::back_inserter(files));
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    for (const std::string& name : files) {
        const QString file = toQt(name);
        stamps_[file] = !change.opened && known.contains(file) ? known.at(file) : stampOf(file);
        // The folder tells of a file that is replaced, and not written over.
        watcher_.addPaths({file, QFileInfo(file).absolutePath()});
    }
}

void ModelUpdates::markStale(bool stale) {
    if (std::exchange(workspace_.modelIsStale, stale) != stale) {
        workspace_.changed.send();
    }
}

void ModelUpdates::lookAtFiles() {
    if (isOccupied(workspace_)) {
        quiet_.start();
        return;
    }
    bool changed = false;
    for (auto& [file, stamp] : stamps_) {
        if (QFileInfo::exists(file)) {
            changed = std::exchange(stamp, stampOf(file)) != stamp || changed;
            watcher_.addPath(file);
        }
    }
    if (changed) {
        update(false);
    }
}

void ModelUpdates::update(bool asked) {
    propose({"Update to the model", fileName(workspace_.document.profile().source.file) + " has changed.",
             [](const Project& project, const std::stop_token& stop) { return updateProject(project.profile, stop); },
             asked});
}

void ModelUpdates::replaceModel() {
    const std::filesystem::path present = workspace_.document.profile().source.file;
    const std::filesystem::path model =
        askFileToOpen(window_, "Replace the model", present.parent_path(), FileKinds::Models);
    if (!model.empty()) {
        propose({"Replace the model", "The ragdoll moves to " + fileName(model) + ".",
                 [model](const Project& project, const std::stop_token& stop) {
                     Profile moved = project.profile;
                     moved.source.file = inRealFolder(model).string();
                     return updateProject(moved, stop);
                 }});
    }
}

void ModelUpdates::takeTuning() {
    const std::filesystem::path folder = std::filesystem::path(workspace_.document.profile().source.file).parent_path();
    const std::filesystem::path file = askFileToOpen(window_, "Take the tuning of", folder, FileKinds::Profiles);
    if (!file.empty()) {
        propose(
            {"Take the tuning of " + file.filename().string(), "The tuning of " + fileName(file) + " is repeated here.",
             [file](const Project& project, const std::stop_token& /*brief*/) {
                 return loadProfile(file).and_then([&](const Profile& donor) { return carryTuning(project, donor); });
             },
             true, true});
    }
}

void ModelUpdates::propose(const Proposal& proposal) {
    workspace_.tasks.finishReworks();
    const auto base = workspace_.document.snapshot();
    said.send(toQt(proposal.step) + "…");
    background_.abandon();
    background_.start([=](const std::stop_token& stop) { return proposal.merge(*base, stop); },
                      [=, this](const Result<Update>& update) { decide(proposal, base, update); });
}

void ModelUpdates::decide(const Proposal& proposal, const std::shared_ptr<const Project>& base,
                          const Result<Update>& update) {
    Document& document = workspace_.document;
    if (isOccupied(workspace_)) {
        // Through the background, so that opening another file drops it.
        background_.start(
            [](const std::stop_token&) {
                std::this_thread::sleep_for(std::chrono::milliseconds(quietMs));
                return true;
            },
            [=, this](bool /*waited*/) { decide(proposal, base, update); });
    } else if (base != document.snapshot()) {
        propose(proposal);
    } else if (!update && proposal.asked) {
        said.send("");
        showError(window_, "The change cannot be made", update.error());
    } else if (!update) {
        markStale(true);
        said.send("The model has changed, but cannot be read: " + toQt(describe(update.error())));
    } else if (proposal.piecemeal && !update->differences.empty()) {
        pickTweaks(proposal, *base, *update);
    } else if (update->differences.empty() || askToApply(window_, proposal.headline, update->differences)) {
        said.send(update->differences.empty() ? "Nothing in the ragdoll had to change." : "");
        markStale(workspace_.modelIsStale && update->project.character == base->character);
        workspace_.report(document.replace(proposal.step, update->project));
    } else {
        markStale(workspace_.modelIsStale || !proposal.asked);
        said.send(proposal.asked ? "" : "File > Update to the model does it later.");
    }
}

void ModelUpdates::pickTweaks(const Proposal& proposal, const Project& base, const Update& update) {
    said.send("");
    const std::vector<Tweak> tweaks = tweaksBetween(base.profile, update.project.profile);
    if (const auto taken = askWhichTweaks(window_, proposal.headline, tweaks, update.differences)) {
        if (const Result<> made =
                workspace_.document.replace(proposal.step, withTweaks(base, update.project, tweaks, *taken));
            !made) {
            showError(window_, "The ticked changes need some of the others", made.error());
        }
    }
}

void ModelUpdates::openUpdated(const Opening& opening) {
    const auto work = [opening](const std::stop_token& stop) {
        Diagnostics notices;
        return loadLinkedProfile(opening.file, notices, opening.movedModel).and_then([&](const Profile& profile) {
            return updateProject(profile, stop);
        });
    };
    background_.abandon();
    background_.start(work, [this, opening, base = workspace_.document.snapshot()](const Result<Update>& update) {
        if (base != workspace_.document.snapshot()) {
            return; // The user has gone on with the ragdoll that was open.
        }
        if (!update) {
            showError(window_, fileName(opening.file) + " cannot be opened", update.error());
        } else if (askToApply(window_,
                              fileName(update->project.profile.source.file) +
                                  " has changed since this profile was saved.",
                              update->differences)) {
            workspace_.document.open(update->project, opening.standsFor.value_or(opening.file), true);
        }
    });
}

} // namespace ragsmith
