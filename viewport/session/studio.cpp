#include "viewport/session/studio.h"

#include "core/authoring/edits.h"
#include "core/authoring/mirror.h"
#include "core/authoring/reading/picks.h"

#include <algorithm>
#include <utility>

namespace ragsmith {

Studio::Studio() {
    const auto follow = [this](const Change& change) {
        if (change.profile) {
            overlaps_.reset();
        }
        if (change.selection || change.character) {
            awaitBone({});
        }
        if (change.opened && settings_.touch == Touch::Shoot) {
            configure([](ToolSettings& tools) { tools.touch = Touch::Grab; });
        }
        if (change.opened && settings_.goal) {
            configure([](ToolSettings& tools) { tools.goal.reset(); });
        }
        if (change.opened && mode_ == Mode::Simulate) {
            setMode(Mode::Shapes);
        }
    };
    const auto refuse = [this](const Diagnostic& error) { refused.send(error); };
    subscriptions_ = {document.changed.listen(follow),
                      playback.failed.listen(refuse),
                      gallery.failed.listen(refuse),
                      takes.refused.listen(refuse),
                      gallery.picked.listen([this](const SavedTake& cell) { openFromGallery(cell); }),
                      takes.touched.listen([this](const Event& event) {
                          chosenEvent = event;
                          changed.send();
                      })};
}

void Studio::openFromGallery(const SavedTake& cell) {
    if (gallery.shows() == Gallery::Shows::TickedTakes) {
        // It may have gone since the gallery was simulated.
        if (const auto take = std::ranges::find(takes.all(), cell.name, &SavedTake::name); take != takes.all().end()) {
            takes.open(int(take - takes.all().begin()));
        }
    } else if (takes.current() != none && cell.scenario != playback.scenario()) {
        takes.addVariation(cell.scenario);
    } else {
        report(playback.revise([&](Scenario& scenario) { scenario = cell.scenario; }, Playback::Resume::FromStart));
        if (gallery.shows() == Gallery::Shows::Directed) {
            takes.keepRun();
        }
    }
}

void Studio::report(const Result<>& result) const {
    if (!result) {
        refused.send(result.error());
    }
}

void Studio::setMode(Mode mode) {
    const Mode before = std::exchange(mode_, mode);
    if (before == mode) {
        return;
    }
    awaitedBone_.reset();
    if (before == Mode::Simulate) {
        takes.suspend();
        playback.shelve();
    } else if (mode == Mode::Simulate) {
        takes.resume();
        report(playback.simulate());
    } else if (before == Mode::Limits) {
        playback.reset();
    }
    changed.send();
}

void Studio::advance(float seconds) {
    gallery.advance(seconds);
    if (!gallery.isOpen() || playback.catchingUp()) {
        playback.advance(seconds);
    }
}

float Studio::runTime() const {
    return gallery.isOpen() ? gallery.time() : playback.recording() != nullptr ? playback.recording()->time() : 0;
}

void Studio::configure(const std::function<void(ToolSettings&)>& change) {
    change(settings_);
    changed.send();
}

void Studio::awaitBone(std::optional<BonePick> pick) {
    if (pick != awaitedBone_) {
        awaitedBone_ = std::move(pick);
        changed.send();
    }
}

int Studio::activeShape() const {
    const int body = document.activeBody();
    return body == none ? none : std::min(activeShape_, int(document.profile().bodies[body].shapes.size()) - 1);
}

void Studio::setActiveShape(int shape) {
    if (std::exchange(activeShape_, shape) != shape) {
        changed.send();
    }
}

void Studio::edit(const std::string& name, const Edit& change) {
    report(document.edit(name, withSymmetry(change)));
}

void Studio::update(const Edit& change) {
    report(document.update(withSymmetry(change)));
}

Edit Studio::withSymmetry(const Edit& change) const {
    if (!settings_.symmetry) {
        return change;
    }
    return [&change](Profile& profile) {
        const Assembly before = profile;
        change(profile);
        keepSymmetric(before, profile);
    };
}

void Studio::rework(const std::string& name, const Rework& work) {
    report(work(*document.snapshot(), {}).and_then([&](Project project) {
        return document.replace(name, std::move(project));
    }));
}

void Studio::choose(const std::string& name, const Edit& choice) {
    rework(name, [choice](const Project& project, const std::stop_token& stop) {
        Project chosen = project;
        choice(chosen.profile);
        // Corrections may say which way is up.
        const bool placed = chosen.profile.source == project.profile.source &&
                            !readDifferently(chosen.profile.fit, project.profile.fit);
        return placed ? refit(chosen) : reimport(chosen.profile, stop);
    });
}

std::string Studio::selectionName() const {
    const std::vector<int> bodies = document.selectedBodies();
    return bodies.size() == 1 ? document.profile().bodies[bodies[0]].name : std::to_string(bodies.size()) + " bodies";
}

const std::vector<IndexPair>& Studio::overlaps() const {
    if (!overlaps_) {
        overlaps_ = findOverlaps(document.profile());
    }
    return *overlaps_;
}

} // namespace ragsmith
