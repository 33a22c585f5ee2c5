#include "core/simulation/simulation.h"

#include "core/runtime/tuned_world.h"
#include "core/simulation/collapse.h"

#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float stillSeconds = 0.5F;       ///< Of lying still, to count as rest.
constexpr float longestWait = 20;          ///< Seconds, for a body that does not rest.
constexpr float longestRun = 600;          ///< Seconds. A take holds every frame.
constexpr float velocitySpan = 1.0F / 120; ///< Seconds between the two poses that give the velocities.

struct Start {
    Pose pose;
    Pose earlierPose;
    float secondsEarlier = 0;
};

Result<Start> findStart(const Character& character, const Scenario& scenario) {
    if (scenario.clip.empty()) {
        return Start{character.referencePose};
    }
    const Result<const Clip*> found = findClip(character, scenario.clip);
    if (!found) {
        return fail(found.error());
    }
    const Clip& clip = **found;
    if (!(scenario.clipTime >= 0 && scenario.clipTime <= clip.duration + 1 / framesPerSecond)) {
        return fail({.cause = fmt::format("the clip \"{}\" has no frame at {:g} s", clip.name, scenario.clipTime),
                     .remedy = fmt::format("Choose a time from 0 to {:.2f} s.", clip.duration)});
    }
    const float time = std::min(scenario.clipTime, clip.duration);
    const float span = time < velocitySpan ? -velocitySpan : velocitySpan;
    return Start{samplePose(character, clip, time), samplePose(character, clip, time - span), span};
}

} // namespace

struct Simulation::State {
    State(const std::shared_ptr<const RagdollDef>& def, std::optional<float> duration)
        : world(makeTunedWorld(def->scale)), ragdoll(def), seconds(duration) {
        floor.setFriction(1);
        floor.setRestitution(1); // Bullet multiplies the two, so each body's own values hold.
        world->addRigidBody(&floor);
        frame.pose.resize(def->bones.size());
        frame.bodies.resize(def->bodies.size());
    }

    void record() {
        ragdoll.readPose(frame.pose);
        for (int body = 0; body < std::ssize(frame.bodies); ++body) {
            frame.bodies[body] = ragdoll.bodyFrame(body);
            measures.groundDepth = std::max(measures.groundDepth, -heightAboveFloor(ragdoll, body));
        }
        for (int joint = 0; joint < std::ssize(ragdoll.def().joints); ++joint) {
            measures.jointGap = std::max(measures.jointGap, ragdoll.jointGap(joint));
            measures.pastLimitDeg = std::max(measures.pastLimitDeg, ragdoll.degreesPastLimit(joint));
        }
        if (!ragdoll.isStill()) {
            lastMoved = steps;
        }
        const bool rests =
            float(steps - lastMoved) >= stillSeconds * std::max(1.0F, ragdoll.def().scale.time()) * framesPerSecond;
        measures.restTime = rests ? std::optional(float(lastMoved + 1) / framesPerSecond) : std::nullopt;
    }

    btStaticPlaneShape plane{{0, 1, 0}, 0};
    btRigidBody floor{0, nullptr, &plane};
    std::unique_ptr<btDiscreteDynamicsWorld> world;
    Ragdoll ragdoll;
    Collapse collapse;
    std::optional<float> seconds;
    Frame frame;
    Measures measures;
    int steps = 0;
    int lastMoved = 0;
};

Result<Simulation> Simulation::start(const Character& character, const Assembly& ragdoll, const Scenario& scenario) {
    if (scenario.seconds && !(*scenario.seconds >= 0 && *scenario.seconds <= longestRun)) {
        return fail({.cause = fmt::format("a run cannot last {:g} s", *scenario.seconds),
                     .remedy = fmt::format("Choose from 0 to {:g} s.", longestRun)});
    }
    const auto def = bindRagdoll(ragdoll, character.skeleton);
    if (!def) {
        return fail(def.error());
    }
    const Result<Start> from = findStart(character, scenario);
    if (!from) {
        return fail(from.error());
    }
    auto state = std::make_unique<State>(*def, scenario.seconds);
    state->ragdoll.activate(*state->world, {from->pose, from->earlierPose, from->secondsEarlier});
    // Sleep would hide a ragdoll that does not come to rest by itself.
    for (int body = 0; body < std::ssize(ragdoll.bodies); ++body) {
        state->ragdoll.rigidBody(body).forceActivationState(DISABLE_DEACTIVATION);
    }
    state->collapse.begin(state->ragdoll, scenario.seed);
    state->record();
    return Simulation(std::move(state));
}

Simulation::Simulation(std::unique_ptr<State> state) : state_(std::move(state)) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step() {
    state_->collapse.keepFalling(state_->ragdoll, 1 / framesPerSecond);
    state_->world->stepSimulation(1 / framesPerSecond, 0);
    ++state_->steps;
    state_->record();
}

const Frame& Simulation::frame() const {
    return state_->frame;
}

const Measures& Simulation::measures() const {
    return state_->measures;
}

float Simulation::time() const {
    return float(state_->steps) / framesPerSecond;
}

bool Simulation::finished() const {
    const bool timeIsUp = state_->steps >= std::lround(state_->seconds.value_or(longestWait) * framesPerSecond);
    return timeIsUp || (!state_->seconds && state_->measures.restTime);
}

Result<Take> simulate(const Character& character, const Assembly& ragdoll, const Scenario& scenario) {
    Result<Simulation> simulation = Simulation::start(character, ragdoll, scenario);
    if (!simulation) {
        return fail(simulation.error());
    }
    Take take{{simulation->frame()}};
    while (!simulation->finished()) {
        simulation->step();
        take.frames.push_back(simulation->frame());
    }
    take.measures = simulation->measures();
    return take;
}

} // namespace ragsmith
