#include "viewport/playback.h"

#include "core/authoring/joint_edits.h"
#include "core/base/failure.h"
#include "core/base/rotation.h"

#include <algorithm>
#include <utility>

namespace ragsmith {
namespace {

constexpr float sweepSeconds = 4;
constexpr float easeInSeconds = 0.5F;

/// A hinge goes from end to end. A cone goes round its rim, twisting to and fro.
Quat sweptRotation(const JointLimit& limit, float seconds) {
    const float phase = glm::two_pi<float>() * seconds / sweepSeconds;
    const auto within = [](const AngleRange& range, float at) {
        return glm::radians(glm::mix(range.low, range.high, 0.5F - 0.5F * std::cos(at)));
    };
    if (const auto* hinge = std::get_if<HingeLimit>(&limit)) {
        return fromSwingTwist({.twist = within(hinge->angleDeg, phase)});
    }
    if (const auto* cone = std::get_if<SwingTwistLimit>(&limit)) {
        return fromSwingTwist(
            {glm::radians(cone->swingDeg) * Vec2(std::cos(phase), std::sin(phase)), within(cone->twistDeg, phase / 2)});
    }
    return noRotation;
}

} // namespace

Playback::Playback(Document& document)
    : document_(document), subscription_(document.changed.listen([this](const Change& change) { follow(change); })) {}

const Frame& Playback::frame() const {
    if (!simulation_ && !posed_) {
        posed_ = pose();
    }
    return simulation_ ? simulation_->frame() : *posed_;
}

void Playback::advance(float seconds) {
    constexpr float longestStall = 0.25F;
    const float passed = std::min(seconds, longestStall) * live_.speed;
    if (state_ == State::PlayingClip || state_ == State::Sweeping) {
        sweepTime_ += passed;
        clipTime_ = state_ == State::PlayingClip ? std::fmod(clipTime_ + passed, clip()->duration) : clipTime_;
        enter(state_);
    } else if (state_ == State::Running) {
        framesOwed_ += passed * framesPerSecond;
        if (framesOwed_ < 1) {
            return;
        }
        while (framesOwed_ >= 1) {
            simulation_->step();
            framesOwed_ -= 1;
        }
        enter(simulation_->measures().restTime && !simulation_->grip() ? State::AtRest : State::Running);
    }
}

void Playback::pause() {
    if (moving()) {
        enter(simulation_ ? State::Paused : State::Posed);
    }
}

void Playback::reset() {
    simulation_.reset();
    turns_.clear();
    enter(State::Posed);
}

void Playback::showClip(const std::string& name, float time) {
    if (std::exchange(clip_, name) != name) {
        review_.reset();
        state_ = State::Posed;
    }
    const Clip* found = clip();
    if (found != nullptr && !review_) {
        review_.emplace(document_.character(), *found);
        review_->follow(document_.character().skeleton, document_.profile());
    }
    clip_ = found != nullptr ? name : "";
    clipTime_ = found != nullptr ? std::clamp(time, 0.0F, found->duration) : 0;
    reset();
}

void Playback::playClip() {
    if (clip() != nullptr && clip()->duration > 0) {
        simulation_.reset();
        turns_.clear();
        enter(State::PlayingClip);
    }
}

const Clip* Playback::clip() const {
    return clip_.empty() ? nullptr : findClip(document_.character(), clip_).value_or(nullptr);
}

void Playback::setTPose(bool straight) {
    tPose_ = straight;
    enter(state_);
}

void Playback::setTurns(Turns turns) {
    turns_ = std::move(turns);
    enter(simulation_ ? state_ : State::Posed);
}

void Playback::sweep() {
    simulation_.reset();
    sweepTime_ = 0;
    enter(State::Sweeping);
}

Result<> Playback::simulate() {
    return (state_ == State::Paused ? Result<>() : start()).map([this] { enter(State::Running); });
}

Result<> Playback::step() {
    return (simulation_ ? Result<>() : start()).map([this] {
        simulation_->step();
        enter(State::Paused);
    });
}

void Playback::setLive(LiveSettings live) {
    live_ = std::move(live);
    applyLive();
    enter(state_ == State::AtRest ? State::Running : state_);
}

void Playback::disturb(const std::function<void(Simulation&)>& act) {
    if (simulation_) {
        act(*simulation_);
        enter(State::Running);
    }
}

void Playback::follow(const Change& change) {
    if (change.character) {
        live_.pins.clear();
        review_.reset();
        showClip(change.opened ? "" : std::string(clip_), clipTime_);
    } else if (change.profile) {
        if (review_) {
            review_->follow(document_.character().skeleton, document_.profile());
        }
        if (simulation_ && !simulation_->adopt(document_.character(), document_.profile())) {
            reset(); // The next `simulate` reports why.
        }
        setLive(live_);
    } else if (change.selection && simulation_ && live_.onlySelection) {
        setLive(live_);
    }
}

Frame Playback::pose() const {
    const Character& character = document_.character();
    const Profile& profile = document_.profile();
    Turns turns = turns_;
    for (const int body : state_ == State::Sweeping ? document_.selectedBodies() : std::vector<int>()) {
        if (const int index = findJointOfChild(profile, profile.bodies[body].name); index != none) {
            const Joint& joint = profile.joints[index];
            turns[joint.child] =
                turnFor(joint, glm::slerp(restRotation(profile, joint), sweptRotation(joint.limit, sweepTime_),
                                          std::min(1.0F, sweepTime_ / easeInSeconds)));
        }
    }
    if (tPose_ && clip() == nullptr) {
        turns.merge(tPoseTurns(profile));
    }
    Pose base = clip() != nullptr ? samplePose(character, *clip(), clipTime_) : character.referencePose;
    return turned(character.skeleton, profile, frameOfPose(character.skeleton, profile, std::move(base)), turns);
}

void Playback::applyLive() {
    if (!simulation_) {
        return;
    }
    const Profile& profile = document_.profile();
    const std::vector<int> selected = live_.onlySelection ? document_.selectedBodies() : std::vector<int>();
    std::vector<bool> pinned;
    for (int body = 0; body < std::ssize(profile.bodies); ++body) {
        // What hangs from the selection goes with it, or it could not move.
        const auto carries = [&](int top) { return hangsFrom(profile, body, top); };
        pinned.push_back(live_.pins.contains(profile.bodies[body].name) ||
                         (!selected.empty() && std::ranges::none_of(selected, carries)));
    }
    simulation_->setGravity(live_.gravity);
    simulation_->setPinned(pinned);
}

void Playback::enter(State state) {
    state_ = state;
    posed_.reset();
    changed.send();
}

Result<> Playback::start() {
    const bool free = live_.pins.empty() && !live_.onlySelection && live_.gravity > 0;
    return Simulation::start(document_.character(), document_.profile(),
                             {.clip = clip_, .clipTime = clipTime_, .collapse = free})
        .map([this](Simulation started) {
            simulation_ = std::move(started);
            turns_.clear();
            framesOwed_ = 0;
            applyLive();
        });
}

} // namespace ragsmith
