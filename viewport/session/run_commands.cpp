#include "viewport/session/run_commands.h"

#include "core/base/failure.h"
#include "core/simulation/scenario_io.h"

#include <algorithm>

namespace ragsmith {
namespace {

void replace(Studio& studio, const Cue& old, const Cue& with, Playback::Resume resume) {
    studio.setMode(Mode::Simulate);
    studio.takes.keepRun();
    // First, so that whoever follows the run finds the event in it.
    const auto before = std::exchange(studio.chosenEvent, with.empty() ? std::nullopt : std::optional(leadOf(with)));
    const Result<> revised =
        studio.playback.revise([&](Scenario& scenario) { replaceCue(scenario, old, with); }, resume);
    studio.chosenEvent = revised ? studio.chosenEvent : before;
    studio.changed.send();
    studio.report(revised);
}

void changeCue(Studio& studio, const std::function<void(Cue&)>& change) {
    if (const Cue old = chosenCue(studio); !old.empty()) {
        Cue with = old;
        change(with);
        replace(studio, old, with, Playback::Resume::AtPlayheadIfPaused);
    }
}

/// A strength that the user has set is no longer a built-in blow's.
void keepTypedStrength(const Action& before, Action& after) {
    if (auto* hit = std::get_if<event::Hit>(&after); hit && hit->impulse != std::get<event::Hit>(before).impulse) {
        hit->scaledBy = 0;
    } else if (auto* blast = std::get_if<event::Blast>(&after);
               blast && blast->speed != std::get<event::Blast>(before).speed) {
        blast->scaledBy = 0;
    }
}

/// The scenario with the start of one that is on the move, so that a take's stride is kept.
Result<Scenario> startingLike(const Scenario& start, const Scenario& scenario, const Document& document) {
    if (start.start == Control::Limp || (start.clip.empty() && start.gait.value_or(Gait::Idle) == Gait::Idle)) {
        return scenario;
    }
    return scaleScenario(document.character(), document.profile(), scenario).map([&](Scenario scaled) {
        std::tie(scaled.clip, scaled.gait, scaled.clipTime, scaled.speed) =
            std::tie(start.clip, start.gait, start.clipTime, start.speed);
        scaled.start = scaled.behaviours.empty() ? start.start : scaled.start; // They need it powered.
        return scaled;
    });
}

std::string suitableChain(const Studio& studio) {
    const Profile& profile = studio.document.profile();
    const int body = studio.document.activeBody();
    for (const Chain& chain : profile.chains) {
        if (body != none && std::ranges::count(chain.bodies, profile.bodies[body].name) > 0) {
            return chain.name;
        }
    }
    const int usual = findChain(profile, event::Reach().chain);
    return profile.chains.empty() ? "" : profile.chains[usual == none ? 0 : usual].name;
}

} // namespace

Result<> chooseScenario(Studio& studio, const std::string& nameOrFile, Diagnostics* warnings) {
    const bool file = !nameOrFile.empty() && !isBuiltInScenario(nameOrFile);
    return (nameOrFile.empty() ? Scenario() : loadScenario(nameOrFile, warnings))
        .and_then([&](const Scenario& scenario) {
            studio.setMode(Mode::Simulate);
            // A take that has no events yet is filled. Any other is left as it is.
            const int open = studio.takes.current();
            const bool fills = open != none && !nameOrFile.empty() && !nameOrFile.starts_with(trialPrefix) &&
                               studio.playback.scenario().events.empty();
            Scenario wanted = scenario;
            wanted.realForces = wanted.realForces || (wanted.generic && studio.playback.plan().scenario.realForces &&
                                                      !nameOrFile.starts_with(trialPrefix));
            if (!fills) {
                studio.takes.leave();
            }
            return (fills && !file ? startingLike(studio.playback.scenario(), wanted, studio.document) : wanted)
                .and_then([&](const Scenario& started) { return studio.playback.choose(nameOrFile, started); });
        })
        .map_error([&](const Diagnostic& error) { return inFile(error, file ? nameOrFile : ""); });
}

void reviseScenario(Studio& studio, const std::function<void(Scenario&)>& change) {
    studio.setMode(Mode::Simulate);
    studio.report(studio.playback.revise([&](Scenario& scenario) {
        change(scenario);
        scenario.seconds.reset();
    }));
}

Result<> saveRun(const Studio& studio, const std::filesystem::path& file) {
    WriteGuard guard;
    guard.spare(*studio.document.snapshot());
    return guard.write({file.string(), formatScenarioFor(replayOf(studio.playback.recording()->take()), file)})
        .map([](const Diagnostics& /*noBackups*/) {});
}

void takeAim(Studio& studio) {
    studio.setMode(Mode::Simulate);
    studio.gallery.close();
    studio.configure([](ToolSettings& tools) { tools.touch = Touch::Shoot; });
    if (const Recording* run = studio.playback.recording(); run != nullptr && run->alive()) {
        return;
    }
    const Plan& plan = studio.playback.plan();
    if (studio.playback.scenario().events != plan.chosen.events) {
        studio.takes.keepRun(); // What was done by hand.
    }
    Scenario living = plan.scenario;
    if (studio.takes.current() != none && living.start != Control::Limp) {
        return; // The shot will join its events.
    }
    if (!living.events.empty()) {
        studio.takes.leave();
    }
    living.start = living.start == Control::Limp ? Control::Powered : living.start;
    living.gait = living.clip.empty() ? living.gait.value_or(Gait::Idle) : living.gait;
    living.drop = 0; // With behaviours, it would fall and die by itself.
    living.seconds.reset();
    living.events.clear();
    studio.report(studio.playback.choose("Target practice", living));
}

void seekRun(Studio& studio, float time) {
    studio.gallery.isOpen() ? studio.gallery.seek(time) : studio.playback.seek(time);
}

void stepRun(Studio& studio, int frames) {
    studio.setMode(Mode::Simulate);
    if (frames == 1 && !studio.gallery.isOpen()) {
        studio.report(studio.playback.step());
    } else {
        seekRun(studio, studio.runTime() + float(frames) / framesPerSecond);
    }
}

void chooseEvent(Studio& studio, const Event& event) {
    studio.chosenEvent = event;
    studio.changed.send();
}

void goToEvent(Studio& studio, const Event& event) {
    chooseEvent(studio, event);
    studio.playback.seek(event.time);
}

Cue chosenCue(const Studio& studio) {
    for (const Cue& cue : studio.chosenEvent ? cuesOf(studio.playback.scenario().events) : std::vector<Cue>()) {
        if (std::ranges::count(cue, *studio.chosenEvent) > 0) {
            return cue;
        }
    }
    return {};
}

void addEvent(Studio& studio, const Action& action) {
    studio.setMode(Mode::Simulate);
    replace(studio, {}, {{timeOf(frameAt(studio.runTime())), action}}, Playback::Resume::AtPlayhead);
}

event::SetChain chainEventFor(const Studio& studio) {
    return {.chain = suitableChain(studio), .control = Control::Limp};
}

event::Reach reachEventFor(const Studio& studio) {
    const bool wounded = std::ranges::any_of(studio.playback.scenario().events, [&](const Event& each) {
        return std::holds_alternative<event::Hit>(each.action) && frameAt(each.time) <= frameAt(studio.runTime());
    });
    return {.chain = suitableChain(studio), .body = wounded ? "" : studio.document.profile().bodies[0].name};
}

void changeEvent(Studio& studio, const std::function<void(Action&)>& change) {
    changeCue(studio, [&](Cue& cue) {
        const Action lead = leadOf(cue).action;
        for (Event& each : cue) {
            if (each.action == lead) {
                change(each.action);
                keepTypedStrength(lead, each.action);
            }
        }
    });
}

void setKilling(Studio& studio, const std::optional<event::Die>& death) {
    changeCue(studio, [&](Cue& cue) {
        const auto isDeath = [](const Event& each) { return std::holds_alternative<event::Die>(each.action); };
        const float time = kills(cue) ? std::ranges::find_if(cue, isDeath)->time : cue.front().time;
        std::erase_if(cue, isDeath);
        if (death) {
            cue.insert(std::ranges::lower_bound(cue, time, {}, &Event::time), {time, *death});
        }
    });
}

void setRealForces(Studio& studio, bool real) {
    const Document& document = studio.document;
    reviseScenario(studio, [&](Scenario& scenario) {
        scenario = setForces(document.character(), document.profile(), scenario, real).value_or(scenario);
    });
}

void addBlow(Studio& studio, std::string_view weapon) {
    const Document& document = studio.document;
    Scenario generic = weaponNamed(weapon);
    generic.flipped = studio.playback.plan().scenario.flipped;
    generic.realForces = studio.playback.plan().scenario.realForces;
    studio.report(scaleScenario(document.character(), document.profile(), generic).map([&](const Scenario& scaled) {
        Action blow = leadOf(scaled.events).action;
        if (auto* hit = std::get_if<event::Hit>(&blow); hit != nullptr && document.activeBody() != none) {
            hit->body = document.profile().bodies[document.activeBody()].name;
        }
        studio.playback.pause(); // So that it can be aimed.
        addEvent(studio, blow);
    }));
}

void moveEvent(Studio& studio, float time) {
    changeCue(studio, [time](Cue& cue) {
        const size_t from = frameAt(cue.front().time);
        for (Event& each : cue) {
            each.time = timeOf(frameAt(each.time) - from + frameAt(std::max(time, 0.0F)));
        }
    });
}

void deleteEvent(Studio& studio) {
    changeCue(studio, [](Cue& cue) { cue.clear(); });
}

} // namespace ragsmith
