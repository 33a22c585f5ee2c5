#include "core/simulation/simulation.h"

#include "core/authoring/body_edits.h"
#include "core/base/failure.h"
#include "core/geometry/extent.h"
#include "core/runtime/rig/posed_joint.h"
#include "core/simulation/recorder.h"
#include "core/simulation/scenario_fit.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

// Seconds after the last event.
constexpr float longestWait = 20; ///< For a body that does not rest.
constexpr float afterlife = 2;    ///< For a character that lives on.

Result<std::shared_ptr<const RagdollDef>> define(const Character& character, Assembly assembly) {
    assembly.sleeping = false; // Sleep would hide a ragdoll that does not come to rest by itself.
    return bindRagdoll(assembly, character.skeleton);
}

/// How far the figure reaches behind, and how far ahead what it stands on.
Vec2 footprintOf(const RagdollDef& def, Pose pose, const Vec3& forward) {
    constexpr float kneeHeight = 0.4F;
    for (Transform& bone : pose) {
        bone = Transform{.rotation = rotationBetween(forward, axisZ)} * bone;
    }
    Vec2 footprint(INFINITY, centerOfMass(def, pose, 0).z);
    for (int body = 0; body < std::ssize(def.bodies); ++body) {
        Bounds bounds;
        addShapes(bounds, def.assembly.bodies[body], pose[def.bodies[body].bone]);
        const bool bears = bounds.low.y < kneeHeight * def.scale.length && def.bodies[body].joint != none &&
                           !def.assembly.bodies[body].role.starts_with("prop");
        footprint = {std::min(footprint.x, bounds.low.z), std::max(footprint.y, bears ? bounds.high.z : -INFINITY)};
    }
    return footprint;
}

} // namespace

struct Simulation::State {
    State(const Scenario& fitted, Stage built, const std::shared_ptr<const RagdollDef>& def, Performer performer)
        : take{.scenario = fitted, .stage = std::make_shared<Stage>(std::move(built))},
          stage(*take.stage, totalMass(def->assembly)),
          actor(stage, def, std::move(performer), fitted) {}

    size_t frame() const { return take.frames.size() - 1; }

    void record() { recorder.record(take, actor, stage); }

    /// Events happen once their frame is recorded, which is also when the user can act.
    void performDueEvents() {
        const std::vector<Event>& events = take.scenario.events;
        for (; next < events.size() && frameAt(events[next].time) <= frame(); ++next) {

            // An edit may have removed what it names.
            if (checkNames(actor.character(), actor.def(), events[next].action)) {
                actor.perform(events[next].action,
                              {take.scenario.seed, uint32_t(frame()), uint32_t(next - firstOfFrame)});
            }
        }
        Recorder::recordDeeds(take, actor);
        lastBusyFrame = actor.busy() || next > firstOfFrame ? frame() : lastBusyFrame;
    }

    /// After the events that have happened, and before those of a later frame that are still to.
    void schedule(size_t framesFromNow, const Action& action) {
        std::vector<Event>& events = take.scenario.events;
        const size_t due = frame() + framesFromNow;
        const auto place = std::find_if(events.begin() + ptrdiff_t(next), events.end(),
                                        [&](const Event& event) { return frameAt(event.time) > due; });
        events.insert(place, {std::max(timeOf(due), place == events.begin() ? 0 : (place - 1)->time), action});
    }

    Vec3 onBody(int body, const Vec3& point) const {
        return inverse(actor.pose()[actor.def().bodies[body].bone]) * point;
    }

    Take take;
    StageWorld stage;
    Actor actor;
    Recorder recorder;
    size_t next = 0; ///< The first event that has not happened.

    size_t firstOfFrame = 0; ///< The first that has happened in this frame, or else `next`.
    size_t lastBusyFrame = 0;
};

Result<Simulation> Simulation::start(const Character& character, const Assembly& ragdoll, const Scenario& scenario) {
    const auto def = define(character, ragdoll);
    const Result<Scenario> fitted =
        def.and_then([&](const auto& bound) { return fitScenario(character, *bound, scenario); });
    if (!fitted) {
        return fail(fitted.error());
    }
    Performer performer(character, *def, *fitted);
    const Vec3 forward = forwardIn(*fitted, ragdoll);
    Result<Stage> stage =
        buildStage(*fitted, (*def)->scale.length, footprintOf(**def, performer.clipPose(), forward), forward);
    if (!stage) {
        return fail(stage.error());
    }
    auto state = std::make_unique<State>(*fitted, std::move(*stage), *def, std::move(performer));
    return state->actor.enter().map([&] {
        state->record();
        state->performDueEvents();
        return Simulation(std::move(state));
    });
}

Simulation::Simulation(std::unique_ptr<State> state) : state_(std::move(state)) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step() {
    state_->actor.step();
    state_->firstOfFrame = state_->next;
    state_->record();
    state_->performDueEvents();
}

Result<> Simulation::adopt(const Character& character, const Assembly& ragdoll) {
    State& state = *state_;
    return define(character, ragdoll).and_then([&](const auto& def) { return state.actor.adopt(def); }).map([&] {
        state.take.frames.pop_back();
        state.take.readings.pop_back();
        state.take.failedBody = none;
        state.recorder = {};
        state.record();
    });
}

Result<> Simulation::act(const Action& action) {
    State& state = *state_;
    return validateScenario({.events = {{0, action}}})
        .and_then([&] { return checkNames(state.actor.character(), state.actor.def(), action); })
        .map([&] {
            state.schedule(0, action);
            state.performDueEvents();
        });
}

void Simulation::shoot(const Scenario& weapon, int body, const Vec3& point, const Vec3& direction) {
    State& state = *state_;
    const RagdollDef& def = state.actor.def();
    for (Event& shot :
         withForces(def, scaledTo(def, weapon), weapon.generic && state.take.scenario.realForces).events) {
        if (auto* hit = std::get_if<event::Hit>(&shot.action)) {
            hit->body = def.assembly.bodies[body].name;
            hit->point = state.onBody(body, point);
            hit->direction = direction;
        } else if (auto* blast = std::get_if<event::Blast>(&shot.action)) {
            blast->offset = point - direction * glm::length(blast->offset) - centerOfMass(def, state.actor.pose(), 0);
        }
        state.schedule(frameAt(shot.time), shot.action);
    }
    state.performDueEvents();
}

void Simulation::poke(int body, const Vec3& point, const Vec3& direction) {
    shoot({.events = {{0, event::Hit{.impulse = totalMass(state_->actor.def().assembly)}}}}, body, point, direction);
}

void Simulation::setGravity(float share) {
    static_cast<void>(act(event::Gravity{share}));
}

void Simulation::setPinned(const std::vector<bool>& pinned) {
    event::Pin pin;
    for (size_t body = 0; body < pinned.size(); ++body) {
        if (pinned[body]) {
            pin.bodies.push_back(state_->actor.def().assembly.bodies[body].name);
        }
    }
    static_cast<void>(act(pin));
}

void Simulation::grab(int body, const Vec3& point) {
    static_cast<void>(act(event::Grab{state_->actor.def().assembly.bodies[body].name, state_->onBody(body, point)}));
}

void Simulation::pullTo(const Vec3& target) {
    State& state = *state_;
    if (!grip()) {
        return;
    }
    // A mouse moves many times in a frame, and only the last counts.
    std::vector<Event>& events = state.take.scenario.events;
    if (state.next > state.firstOfFrame && std::holds_alternative<event::Pull>(events[state.next - 1].action)) {
        events.erase(events.begin() + ptrdiff_t(--state.next));
    }
    static_cast<void>(act(event::Pull{target}));
}

void Simulation::letGo() {
    if (grip()) {
        static_cast<void>(act(event::Release{}));
    }
}

std::optional<std::array<Vec3, 2>> Simulation::grip() const {
    return state_->actor.grip();
}

const Take& Simulation::take() const {
    return state_->take;
}

bool Simulation::alive() const {
    return state_->actor.ragdoll().alive();
}

bool Simulation::finished() const {
    const State& state = *state_;
    const Scenario& scenario = state.take.scenario;
    if (state.take.failedBody != none) {
        return true;
    }
    if (scenario.seconds || time() >= longestRun) {
        return state.frame() >= frameAt(scenario.seconds.value_or(0));
    }
    const size_t quietFrames = state.frame() - state.lastBusyFrame;
    const bool writhes = std::ranges::count(scenario.behaviours, Behaviour::Writhe) > 0;
    const float wait =
        longestWait +
        (writhes ? state.actor.def().assembly.reactions.writheSeconds * state.actor.def().scale.time() : 0);
    return state.next == scenario.events.size() && quietFrames > 0 &&
           (measures().restTime || quietFrames >= frameAt(alive() ? afterlife : wait));
}

Result<> Simulation::status() const {
    if (take().failedBody == none) {
        return {};
    }
    return fail("state-not-finite",
                {.place = fmt::format("body \"{}\"", state_->actor.def().assembly.bodies[take().failedBody].name),
                 .cause = fmt::format("its motion is no longer finite at {:.2f} s, so the run has stopped", time()),
                 .remedy = "Give it a mass and a size nearer to its neighbours', or push it less hard."});
}

Result<Take> simulate(const Character& character, const Assembly& ragdoll, const Scenario& scenario,
                      const Progress& progress) {
    constexpr float usualFall = 3; // Seconds. How long this one takes is not known until it is over.
    return Simulation::start(character, ragdoll, scenario).and_then([&](Simulation simulation) -> Result<Take> {
        const Scenario& fitted = simulation.take().scenario;
        const float expected =
            fitted.seconds.value_or(usualFall + (fitted.events.empty() ? 0 : fitted.events.back().time));
        while (!simulation.finished()) {
            simulation.step();
            if (!progress(std::min(1.0F, simulation.time() / expected))) {
                return fail("cancelled", {.cause = "it was cancelled"});
            }
        }
        return simulation.status().map([&] { return simulation.take(); });
    });
}

Result<> checkScenario(const Character& character, const Assembly& ragdoll, const Scenario& scenario) {
    return define(character, ragdoll)
        .and_then([&](const auto& def) { return fitScenario(character, *def, scenario); })
        .map([](const Scenario& /*fitted*/) {});
}

Result<Scenario> setForces(const Character& character, const Assembly& ragdoll, const Scenario& scenario, bool real) {
    return define(character, ragdoll).map([&](const auto& def) { return withForces(*def, scenario, real); });
}

Result<Scenario> scaleScenario(const Character& character, const Assembly& ragdoll, const Scenario& scenario) {
    return define(character, ragdoll).map([&](const auto& def) { return scaledTo(*def, scenario); });
}

} // namespace ragsmith
