#include "viewport/playback.h"

#include "core/base/failure.h"
#include "viewport/framing.h"

namespace ragsmith {

Playback::Playback(Document& document)
    : document_(document), subscription_(document.changed.listen([this](const Change& change) { follow(change); })) {
    follow({.opened = true, .profile = document.isOpen()});
}

Result<> Playback::setScenario(const Scenario& scenario) {
    scenario_ = scenario;
    if (scenario.clip.empty()) {
        reset();
        return {};
    }
    return restart(State::Paused);
}

Result<> Playback::play() {
    if (state_ != State::Paused) {
        return restart(State::Running);
    }
    state_ = State::Running;
    changed.send();
    return {};
}

void Playback::pause() {
    if (state_ == State::Running) {
        state_ = State::Paused;
        changed.send();
    }
}

void Playback::reset() {
    simulation_.reset();
    state_ = State::Editing;
    changed.send();
}

void Playback::advance(float seconds) {
    constexpr float longestStall = 0.25F;
    if (state_ != State::Running) {
        return;
    }
    framesOwed_ += std::min(seconds, longestStall) * framesPerSecond;
    if (framesOwed_ < 1) {
        return;
    }
    while (framesOwed_ >= 1 && !simulation_->finished()) {
        simulation_->step();
        framesOwed_ -= 1;
    }
    if (simulation_->finished()) {
        state_ = State::Finished;
    }
    changed.send();
}

void Playback::follow(const Change& change) {
    if (!change.profile) {
        return;
    }
    reference_ = referenceFrame(document_.character(), document_.profile());
    if (change.opened || (!scenario_.clip.empty() && !findClip(document_.character(), scenario_.clip))) {
        scenario_ = {};
    }
    if (state_ == State::Running && !change.character) {
        // A failure leaves the reference pose on show, and the next `play` reports it.
        static_cast<void>(restart(State::Running));
    } else {
        reset();
    }
}

Result<> Playback::restart(State state) {
    auto started = Simulation::start(document_.character(), document_.profile(), scenario_);
    if (!started) {
        reset();
        return fail(started.error());
    }
    simulation_ = std::move(*started);
    state_ = state;
    framesOwed_ = 0;
    changed.send();
    return {};
}

} // namespace ragsmith
