#include "core/simulation/directed/search.h"

#include "core/base/failure.h"
#include "core/runtime/rig/definition.h"
#include "core/simulation/directed/pipeline.h"
#include "core/simulation/directed/planner.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr size_t wantedTakes = 4;
constexpr size_t atOnce = 16;     ///< Attempts. With more, each would learn from too few before it.
constexpr size_t startFrames = 5; ///< What it costs to set a run up.

/// In frames of the plain take. It leaves room under 300 takes of CPU time: a fall costs more than lying still, and
/// threads that share a core each run slower.
constexpr float budget = 165;

// For a 1.8 m character.
constexpr float leastUnlike = 0.15F;  ///< Metres between the bodies of two endings, as a root mean square.
constexpr float settledMetres = 0.1F; ///< That any body moves at most in `settledSeconds`, once landed.
constexpr float settledSeconds = 0.2F;

/// Props are left out, or two like deaths would pass as unlike by where a gun has dropped.
std::vector<Vec3> limbsOf(const Assembly& ragdoll, const Frame& frame) {
    std::vector<Vec3> limbs;
    for (size_t body = 0; body < frame.bodies.size(); ++body) {
        if (body == 0 || !ragdoll.bodies[body].role.starts_with("prop")) {
            limbs.push_back(frame.bodies[body].position - frame.bodies[0].position);
        }
    }
    return limbs;
}

float distanceBetween(std::span<const Vec3> first, std::span<const Vec3> second) {
    float squares = 0;
    for (size_t body = 0; body < first.size(); ++body) {
        squares += glm::dot(first[body] - second[body], first[body] - second[body]);
    }
    return std::sqrt(squares / float(first.size()));
}

/// All that the attempts share. Its functions may run on any thread.
struct Search {
    const Character& character;
    const Assembly& ragdoll;
    Scenario scenario; ///< Scaled.
    Goal goal;
    Scale scale;

    /// It is down for good, with nothing more to come but the last twitches.
    bool hasSettled(const Simulation& run) const {
        const Take& take = run.take();
        const size_t span = frameAt(settledSeconds * scale.time()) + 1;
        const float last = take.scenario.events.empty() ? 0 : take.scenario.events.back().time;
        const auto isStill = [&](const Transform& now, const Transform& before) {
            return glm::distance(now.position, before.position) < settledMetres * scale.length;
        };
        return take.frames.size() > frameAt(last) + span &&
               std::ranges::equal(run.frame().bodies, take.frames[take.frames.size() - 1 - span].bodies, isStill) &&
               !endingOf(ragdoll, run.frame()).upright;
    }

    /// Gives up on a body that has settled with a miss of over `bar`.
    Result<Attempt> attempt(const Variant& variant, float bar, const std::atomic<bool>& stop) const {
        return Simulation::start(character, ragdoll, varied(scenario, variant, scale)).map([&](Simulation run) {
            const auto missNow = [&] { return missOf(ragdoll, endingOf(ragdoll, run.frame()), goal); };
            while (!run.finished() && !stop && !(hasSettled(run) && missNow().size() > bar)) {
                run.step();
            }
            const Ending ending = endingOf(ragdoll, run.frame());
            Attempt made{variant, ending, missNow(), run.take().frames.size() + startFrames,
                         run.status() && !(run.alive() && ending.upright)};
            if (made.fell && run.finished()) {
                made.limbs = limbsOf(ragdoll, run.frame());
            }
            return made;
        });
    }

    /// The best that have ended, each unlike those before it.
    std::vector<const Attempt*> choose(std::span<const Attempt> attempts) const {
        std::vector<const Attempt*> ended;
        for (const Attempt& each : attempts) {
            if (!each.limbs.empty()) {
                ended.push_back(&each);
            }
        }
        std::ranges::stable_sort(
            ended, {}, [](const Attempt* each) { return std::pair(!each->miss.reaches(), each->miss.size()); });
        std::vector<const Attempt*> chosen;
        for (const Attempt* each : ended) {
            const auto isLike = [&](const Attempt* other) {
                return other->variant.seed == each->variant.seed ||
                       distanceBetween(other->limbs, each->limbs) < leastUnlike * scale.length;
            };
            if (chosen.size() < wantedTakes && std::ranges::none_of(chosen, isLike)) {
                chosen.push_back(each);
            }
        }
        return chosen;
    }

    /// The miss over which an attempt would neither reach the goal nor be chosen.
    float barAfter(std::span<const Attempt> known) const {
        constexpr float hopeless = 2; // One that reaches the goal misses by √3 at most.
        const std::vector<const Attempt*> chosen = choose(known);
        return chosen.size() < wantedTakes ? INFINITY : std::max(hopeless, chosen.back()->miss.size());
    }

    /// From 0 to 1, at which the search is over.
    float shareDone(std::span<const Attempt> attempts) const {
        const std::vector<const Attempt*> chosen = choose(attempts);
        if (chosen.empty() && attempts.size() >= atOnce) {
            return 1;
        }
        size_t frames = 0;
        for (const Attempt& each : attempts) {
            frames += each.frames;
        }
        // Each take that has been found is a share of the work done.
        const auto found = std::ranges::count_if(chosen, [](const Attempt* each) { return each->miss.reaches(); });
        return std::max(float(frames) / (budget * float(attempts[0].frames)), float(found) / wantedTakes);
    }
};

} // namespace

Result<std::vector<Take>> directDeath(const Character& character, const Assembly& ragdoll, const Scenario& scenario,
                                      const Goal& goal, const Progress& progress, unsigned threads) {
    constexpr float searchShare = 0.96F; // The rest is for playing the chosen ones again.
    // What is wrong with the scenario or its stage shows here.
    const Result<Scenario> scaled = Simulation::start(character, ragdoll, scenario).and_then([&](const auto& /*run*/) {
        return scaleScenario(character, ragdoll, scenario);
    });
    if (!scaled) {
        return fail(scaled.error());
    }
    const Search search{character, ragdoll, *scaled, goal, scaleOf(ragdoll)};
    const Planner planner{goal, search.scale, ragdoll.planar, scenario.seed};
    float done = 0;
    bool wanted = true;
    const Pipeline<Attempt> pipeline{
        .depth = atOnce,
        .plan =
            [&](size_t index, std::span<const Attempt> known) {
                return [&, variant = planner.plan(uint32_t(index), known), bar = search.barAfter(known)](auto& stop) {
                    return search.attempt(variant, bar, stop).value_or(Attempt{.frames = startFrames});
                };
            },
        .enough = [&](auto all) { return (done = std::max(done, search.shareDone(all))) >= 1; },
        .watch = [&] { return wanted = progress(done * searchShare); }};
    const std::vector<Attempt> attempts =
        pipeline.run(threads > 0 ? threads : std::max(1U, std::thread::hardware_concurrency()));
    if (!wanted) {
        return fail("cancelled", {.cause = "it was cancelled"});
    }
    std::vector<Take> takes;
    for (const Attempt* chosen : search.choose(attempts)) {
        Result<Take> take = simulate(character, ragdoll, varied(*scaled, chosen->variant, search.scale),
                                     partOf(progress, searchShare, searchShare));
        if (!take) {
            return fail(take.error());
        }
        takes.push_back(std::move(*take));
    }
    if (takes.empty()) {
        // A run that fails has its own error.
        return simulate(character, ragdoll, *scaled).and_then([](const Take& /*take*/) -> Result<std::vector<Take>> {
            return fail("never-falls", {.cause = "the character is still on its feet when the scenario ends",
                                        .remedy = "Choose a scenario in which it dies, and does not get up."});
        });
    }
    return takes;
}

} // namespace ragsmith
