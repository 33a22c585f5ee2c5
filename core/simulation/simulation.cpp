#include "core/simulation/simulation.h"

#include "core/base/failure.h"
#include "core/runtime/ragdoll.h"
#include "core/runtime/tuned_world.h"

#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <fmt/format.h>

#include "core/authoring/body_edits.h"
#include "core/runtime/internal/bullet_math.h"
#include "core/runtime/internal/scale.h"
#include "core/simulation/grip.h"
#include <algorithm>

namespace ragsmith {
namespace {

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

float depthInFloor(const Body& body, const Transform& frame) {
    const Vec3 down = glm::conjugate(frame.rotation) * -axisY;
    float depth = 0;
    for (const Shape& shape : body.shapes) {
        depth = std::max(depth, -(frame * supportPoint(shape, down)).y);
    }
    return depth;
}

Result<Ragdoll> makeRagdoll(const Character& character, Assembly assembly) {
    assembly.sleeping = false; // Sleep would hide a ragdoll that does not come to rest by itself.
    return bindRagdoll(assembly, character.skeleton).and_then([](const auto& def) { return Ragdoll::create(def); });
}

} // namespace

struct Simulation::State {
    State(Ragdoll made, size_t boneCount, std::optional<float> duration) : ragdoll(std::move(made)), seconds(duration) {
        floor.setFriction(1);
        floor.setRestitution(1); // Bullet multiplies the two, so each body's own values hold.
        world->addRigidBody(&floor);
        frame.pose.resize(boneCount);
        frame.bodies.resize(ragdoll.profile().bodies.size());
    }

    void record() {
        ragdoll.readPose(frame.pose);
        for (int body = 0; body < std::ssize(frame.bodies); ++body) {
            frame.bodies[body] = ragdoll.bodyFrame(body);
            measures.groundDepth =
                std::max(measures.groundDepth, depthInFloor(ragdoll.profile().bodies[body], frame.bodies[body]));
        }
        for (int joint = 0; joint < std::ssize(ragdoll.profile().joints); ++joint) {
            measures.jointGap = std::max(measures.jointGap, ragdoll.jointGap(joint));
            measures.pastLimitDeg = std::max(measures.pastLimitDeg, ragdoll.degreesPastLimit(joint));
        }
        const float now = float(steps) / framesPerSecond;
        measures.restTime = ragdoll.atRest() ? std::optional(now - ragdoll.secondsStill()) : std::nullopt;
    }

    btStaticPlaneShape plane{{0, 1, 0}, 0};
    btRigidBody floor{0, nullptr, &plane};
    std::unique_ptr<btDiscreteDynamicsWorld> world = makeTunedWorld();
    Ragdoll ragdoll;
    std::optional<Grip> grip;
    std::optional<float> seconds;
    Frame frame;
    Measures measures;
    int steps = 0;
};

Result<Simulation> Simulation::start(const Character& character, const Assembly& ragdoll, const Scenario& scenario) {
    if (scenario.seconds && !(*scenario.seconds >= 0 && *scenario.seconds <= longestRun)) {
        return fail({.cause = fmt::format("a run cannot last {:g} s", *scenario.seconds),
                     .remedy = fmt::format("Choose from 0 to {:g} s.", longestRun)});
    }
    Result<Ragdoll> made = makeRagdoll(character, ragdoll);
    if (!made) {
        return fail(made.error());
    }
    const Result<Start> from = findStart(character, scenario);
    if (!from) {
        return fail(from.error());
    }
    auto state = std::make_unique<State>(std::move(*made), character.skeleton.size(), scenario.seconds);
    const HandOver handOver{.pose = from->pose,
                            .earlierPose = from->earlierPose,
                            .secondsEarlier = from->secondsEarlier,
                            .collapse = scenario.collapse,
                            .seed = scenario.seed};
    if (const Result<> active = state->ragdoll.activate(*state->world, handOver); !active) {
        return fail(active.error());
    }
    state->record();
    return Simulation(std::move(state));
}

Simulation::Simulation(std::unique_ptr<State> state) : state_(std::move(state)) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step() {
    state_->world->stepSimulation(1 / framesPerSecond, 0);
    ++state_->steps;
    state_->record();
}

Result<> Simulation::adopt(const Character& character, const Assembly& ragdoll) {
    State& state = *state_;
    const Pose& pose = state.frame.pose;
    return makeRagdoll(character, ragdoll).and_then([&](Ragdoll next) {
        return next.activate(*state.world, {.pose = pose, .collapse = false}).map([&] {
            // A new body has no speed of its own yet; its joints soon give it its neighbours'.
            const std::vector<Body>& before = state.ragdoll.profile().bodies;
            for (int body = 0; body < std::ssize(ragdoll.bodies); ++body) {
                if (const auto old = std::ranges::find(before, ragdoll.bodies[body].bone, &Body::bone);
                    old != before.end()) {
                    const btRigidBody& moving = state.ragdoll.rigidBody(int(old - before.begin()));
                    btRigidBody& taken = next.rigidBody(body);
                    taken.setAngularVelocity(moving.getAngularVelocity());
                    taken.setLinearVelocity(moving.getVelocityInLocalPoint(taken.getCenterOfMassPosition() -
                                                                           moving.getCenterOfMassPosition()));
                }
            }
            state.grip.reset();
            state.ragdoll = std::move(next);
            state.frame.bodies.resize(ragdoll.bodies.size());
            state.record();
        });
    });
}

void Simulation::setGravity(float share) {
    const btVector3 gravity(0, -standardGravity * share, 0);
    state_->world->setGravity(gravity);
    for (int body = 0; const Body& each : state_->ragdoll.profile().bodies) {
        state_->ragdoll.rigidBody(body++).setGravity(gravity * each.gravityScale);
    }
}

void Simulation::setPinned(const std::vector<bool>& pinned) {
    for (int index = 0; index < std::ssize(pinned); ++index) {
        btRigidBody& body = state_->ragdoll.rigidBody(index);
        const btVector3 freedom = toBullet(Vec3(pinned[index] ? 0 : 1));
        body.setLinearFactor(freedom);
        body.setAngularFactor(freedom);
        body.setLinearVelocity(body.getLinearVelocity() * freedom);
        body.setAngularVelocity(body.getAngularVelocity() * freedom);
    }
}

void Simulation::grab(int body, const Vec3& point) {
    state_->grip.emplace(*state_->world, state_->ragdoll.rigidBody(body), point,
                         totalMass(state_->ragdoll.profile()) * standardGravity);
}

void Simulation::pullTo(const Vec3& target) {
    if (state_->grip) {
        state_->grip->target = target;
    }
}

void Simulation::letGo() {
    state_->grip.reset();
}

std::optional<std::array<Vec3, 2>> Simulation::grip() const {
    return state_->grip ? std::optional(std::array{state_->grip->point(), state_->grip->target}) : std::nullopt;
}

void Simulation::poke(int body, const Vec3& point, const Vec3& direction) {
    // It cannot fail: the ragdoll is active, and a ray has finite numbers.
    static_cast<void>(state_->ragdoll.strike({direction * totalMass(state_->ragdoll.profile()), body, point}));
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
