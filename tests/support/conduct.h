#pragma once

#include "core/runtime/rig/definition.h"
#include "core/simulation/simulation.h"

#include <functional>

// Measures of the behaviours that know only what a take shows.
namespace ragsmith::test {

/// An idle character with balance, catch-fall and protect-head, pushed at 0.5 s toward so many degrees from ahead.
Scenario pushed(float speed, float wayDeg, float seconds);

/// It goes limp at its first event.
Scenario limpTwin(Scenario scenario);

struct Footwork {
    int steps = 0;
    float slide = 0; ///< Metres that the stillest point of a sole has moved while it was down, at most.
};

struct Landing {
    size_t frame = SIZE_MAX;
    float speed = 0; ///< m/s downward. 0 if it never lands.

    auto operator<=>(const Landing&) const = default;
};

class Subject {
public:
    /// Keeps references to both.
    Subject(const Character& character, const Assembly& ragdoll);

    Take play(const Scenario& scenario) const { return simulate(*character_, *ragdoll_, scenario).value(); }
    float mass() const { return def_->bodies[0].limb.mass; }

    /// It has not died, and ends upright at about its first height over its feet.
    bool stands(const Take& take) const;

    // On a floor at y = 0.
    Footwork footworkOf(const Take& take) const;
    Landing landingOf(const Take& take, const std::string& role) const;

    /// By the bones, for a runner that is shot at a share of its stride, from ahead or from behind.
    float widestThighsDeg(float share, float back) const;

    /// The greatest change in flight, as a share of the angular momentum that a tumble starts with. The bodies have no
    /// damping, which would take 5% a second by itself.
    float windmillDrift() const;

    /// What `check` would find in its trials, were all behaviours on.
    std::vector<std::string> trialFaults() const;

    /// Of the runtime alone.
    double costOf(const Scenario& scenario, const std::function<double(const std::function<void()>&)>& time) const;

private:
    float heightOf(const Frame& frame, int body) const;

    const Character* character_;
    const Assembly* ragdoll_;
    std::shared_ptr<const RagdollDef> def_;
};

} // namespace ragsmith::test
