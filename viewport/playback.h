#pragma once

#include "core/base/result.h"
#include "core/document/document.h"
#include "core/simulation/simulation.h"

namespace ragsmith {

/// The pose on show: the document's reference pose, or a simulation of its ragdoll. An edit restarts a simulation
/// that is running, and ends any other.
class Playback {
public:
    enum class State { Editing, Running, Paused, Finished };

    /// Listens to the document from now on, so whoever listens later finds a frame that fits the profile.
    explicit Playback(Document& document);

    Signal<> changed;

    State state() const { return state_; }
    const Frame& frame() const { return simulation_ ? simulation_->frame() : reference_; }
    const Simulation* simulation() const { return simulation_ ? &*simulation_ : nullptr; }

    /// Shows the first frame, paused, if the scenario starts from a clip.
    Result<> setScenario(const Scenario& scenario);
    const Scenario& scenario() const { return scenario_; }

    /// Goes on after a pause; otherwise starts again.
    Result<> play();
    void pause();
    void reset();

    /// Lets so many seconds of real time pass. After a long stall it slows down rather than jumps.
    void advance(float seconds);

private:
    void follow(const Change& change);
    Result<> restart(State state);

    const Document& document_;
    Scenario scenario_;
    Frame reference_;
    std::optional<Simulation> simulation_;
    State state_ = State::Editing;
    float framesOwed_ = 0;
    Subscription subscription_;
};

} // namespace ragsmith
