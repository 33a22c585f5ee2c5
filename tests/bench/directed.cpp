// How often a directed death reaches its goal, and what the search costs. See docs/directed-deaths.md.
#include "core/authoring/project.h"
#include "core/runtime/rig/definition.h"
#include "core/simulation/dice.h"
#include "core/simulation/directed/search.h"
#include "core/simulation/directed/variant.h"
#include "core/simulation/scenario_io.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

namespace {

using namespace ragsmith;

constexpr float leastReached = 0.9F;
constexpr double mostTakes = 300;

/// The first two are known to be in reach, since a take has ended so. The others are made up.
enum class Kind { OtherSeed, OtherPush, Point, PointFace, PointHeading, PointBoth };
constexpr std::array kindNames{"other seed", "other push", "point", "point, face", "point, heading", "point, both"};

double cpuSeconds() {
    return double(std::clock()) / CLOCKS_PER_SEC;
}

struct Subject {
    Project project;
    Scenario scenario; ///< Scaled.

    Ending endOf(const Scenario& played) const {
        return endingOf(project.profile, simulate(*project.character, project.profile, played).value().frames.back());
    }

    Goal goalOf(Kind kind, uint32_t round) const {
        Dice dice{round, uint32_t(kind), uint32_t(project.character->skeleton.size())};
        const auto inDisc = [&] {
            const Vec3 point = dice.across(axisY);
            return Vec2(point.x, point.z);
        };
        if (kind <= Kind::OtherPush) {
            Variant variant{1'000'000 + round}; // A seed that no search tries.
            if (kind == Kind::OtherPush) {
                variant = {2'000'000 + round, 2 * dice.roll() - 1, {inDisc(), inDisc()}};
            }
            const Ending end = endOf(varied(scenario, variant, scaleOf(project.profile)));
            return {end.place, end.face(), end.headingDeg};
        }
        Goal goal{endOf(scenario).place + inDisc()};
        if (kind == Kind::PointFace || kind == Kind::PointBoth) {
            goal.face = dice.roll() < 0.5F ? Face::Up : Face::Down;
        }
        if (kind >= Kind::PointHeading) {
            goal.headingDeg = 360 * dice.roll() - 180;
        }
        return goal;
    }

    /// The CPU time of the scenario as it is.
    double plainSeconds() const {
        constexpr int runs = 4;
        const double start = cpuSeconds();
        for (int run = 0; run < runs; ++run) {
            endOf(scenario);
        }
        return (cpuSeconds() - start) / runs;
    }
};

struct Tally {
    int searches = 0;
    int reached = 0;
    double takes = 0; ///< CPU time in all, in plain takes.
    double worstTakes = 0;
};

void search(const Subject& subject, const Goal& goal, Tally& tally) {
    const Profile& profile = subject.project.profile;
    const double plain = subject.plainSeconds();
    const double start = cpuSeconds();
    const std::vector<Take> takes = directDeath(*subject.project.character, profile, subject.scenario, goal).value();
    const double cost = (cpuSeconds() - start) / plain;
    const auto reaching = std::ranges::count_if(takes, [&](const Take& take) {
        return missOf(profile, endingOf(profile, take.frames.back()), goal).reaches();
    });
    tally = {tally.searches + 1, tally.reached + int(reaching > 0), tally.takes + cost,
             std::max(tally.worstTakes, cost)};
    fmt::print("{} of {} reach, for {:3.0f} takes of {:.0f} ms; the best is {}\n", reaching, takes.size(), cost,
               plain * 1000, describeMiss(profile, endingOf(profile, takes[0].frames.back()), goal));
    std::fflush(stdout);
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() < 3) {
        fmt::print(stderr, "Usage: directed_bench ROUNDS MODEL SCENARIO...\n");
        return 2;
    }
    const Project project = fitModel({.file = words[1]}).value();
    std::array<Tally, kindNames.size()> tallies;
    uint32_t round = 0;
    for (const std::string& name : std::span(words).subspan(2)) {
        const Subject subject{project,
                              scaleScenario(*project.character, project.profile, loadScenario(name).value()).value()};
        for (int left = std::stoi(words[0]); left > 0; --left, ++round) {
            for (size_t kind = 0; kind < tallies.size(); ++kind) {
                fmt::print("{:12} {:15} ", name, kindNames[kind]);
                search(subject, subject.goalOf(Kind(kind), round), tallies[kind]);
            }
        }
    }
    for (size_t kind = 0; kind < tallies.size(); ++kind) {
        const Tally& tally = tallies[kind];
        fmt::print("{:15} {} of {} reached, for {:.0f} takes on average and {:.0f} at most\n", kindNames[kind],
                   tally.reached, tally.searches, tally.takes / tally.searches, tally.worstTakes);
    }
    const bool reaches = float(tallies[0].reached + tallies[1].reached) >=
                         leastReached * float(tallies[0].searches + tallies[1].searches);
    return reaches && std::ranges::max(tallies, {}, &Tally::worstTakes).worstTakes <= mostTakes ? 0 : 1;
}
