#pragma once

#include "core/base/result.h"
#include "core/document/document.h"
#include "core/simulation/clip_review.h"
#include "core/simulation/poser.h"

#include <set>

namespace ragsmith {

/// How the ragdoll is simulated in the editor. None of it is saved.
struct LiveSettings {
    float gravity = 1; ///< As a share of the Earth's.
    float speed = 1;   ///< Of real time.
    bool onlySelection = false;
    std::set<std::string> pins; ///< Names of bodies.
};

/// The pose on show: the reference pose or a clip, with limbs turned by hand, or a simulation. It follows every edit.
class Playback {
public:
    enum class State { Posed, PlayingClip, Sweeping, Running, Paused, AtRest };

    /// Listens to the document from now on, so whoever listens later finds a frame that fits the profile.
    explicit Playback(Document& document);

    Signal<> changed;

    State state() const { return state_; }
    const Frame& frame() const;

    /// Whether `advance` has anything to do.
    bool moving() const {
        return state_ == State::PlayingClip || state_ == State::Sweeping || state_ == State::Running;
    }

    /// Lets so many seconds of real time pass. After a long stall it slows down rather than jumps.
    void advance(float seconds);
    void pause();

    /// Ends a simulation or a sweep, and straightens the limbs that were turned. The clip stays.
    void reset();

    /// An empty name is the reference pose. A simulation starts from this moment, and one that is on ends.
    void showClip(const std::string& name, float time = 0);
    void playClip();
    const Clip* clip() const;
    float clipTime() const { return clipTime_; }
    const ClipReview* review() const { return review_ ? &*review_ : nullptr; }

    void setTPose(bool straight);
    bool tPose() const { return tPose_; }
    void setTurns(Turns turns);
    const Turns& turns() const { return turns_; }

    /// Moves the selected joints round their limits until it is paused.
    void sweep();

    /// Goes on after a pause; otherwise starts again.
    Result<> simulate();
    Result<> step();

    void setLive(LiveSettings live);
    const LiveSettings& live() const { return live_; }
    const Simulation* simulation() const { return simulation_ ? &*simulation_ : nullptr; }

    /// Grabs, pulls or pokes, and lets the simulation run. Does nothing if there is none.
    void disturb(const std::function<void(Simulation&)>& act);

private:
    void follow(const Change& change);
    Frame pose() const;
    void applyLive();
    void enter(State state);
    Result<> start();

    const Document& document_;
    State state_ = State::Posed;
    std::string clip_;
    float clipTime_ = 0;
    std::optional<ClipReview> review_;
    bool tPose_ = false;
    Turns turns_;
    float sweepTime_ = 0;
    mutable std::optional<Frame> posed_; ///< Worked out when it is first asked for.
    LiveSettings live_;
    std::optional<Simulation> simulation_;
    float framesOwed_ = 0;
    Subscription subscription_;
};

} // namespace ragsmith
