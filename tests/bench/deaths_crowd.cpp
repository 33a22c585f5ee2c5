#include "core/runtime/tuned_world.h"
#include "tests/bench/deaths.h"
#include "tests/support/worlds.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>

namespace ragsmith::bench {
namespace {

constexpr float spacing = 16; ///< Metres.

/// Deaths of the suite that all start at once, each at its own place over one plane.
struct Crowd {
    Crowd(const SharedDef& def, std::span<const Death> deaths) {
        for (const Death& death : deaths) {
            const size_t row = ragdolls.size() / 10;
            const Vec3 place = Vec3(float(ragdolls.size() % 10) - 4.5F, 0, float(row) - 4.5F) * spacing;
            startDeath(ragdolls.emplace_back(Ragdoll::create(def).value()), *def, *world, death, place);
        }
    }

    double run(int frames) {
        return cpuSeconds([&] {
            for (int frame = 0; frame < frames; ++frame) {
                world->stepSimulation(frameSeconds, 0);
            }
        });
    }

    std::unique_ptr<btDiscreteDynamicsWorld> world = makeTunedWorld();
    test::Prop floor{*world, test::planeShape()};
    std::vector<Ragdoll> ragdolls;
};

} // namespace

void compareCrowds(const SharedDef& def, uint32_t seed) {
    std::vector<Death> deaths(100);
    for (int index = 0; index < std::ssize(deaths); ++index) {
        deaths[index] = makeDeath(def, seed, index);
    }
    std::list<Crowd> groups;
    for (size_t first = 0; first < deaths.size(); first += 10) {
        groups.emplace_back(def, std::span(deaths).subspan(first, 10));
    }
    // They take turns of half a second, so that a busy machine slows them alike.
    constexpr int turn = 30;
    Crowd crowd(def, deaths);
    double tens = 0;
    double hundred = 0;
    for (int frame = 0; frame < frameCount; frame += turn) {
        std::ranges::for_each(groups, [&](Crowd& group) { tens += group.run(turn) / 10; });
        hundred += crowd.run(turn);
    }
    fmt::print("100 separate ragdolls cost {:.1f} times 10: {:.0f} µs a frame each.\n", hundred / tens,
               1e6 * hundred / 100 / frameCount);

    for (Ragdoll& ragdoll : crowd.ragdolls) {
        for (int body = 0; body < std::ssize(def->bodies); ++body) {
            ragdoll.rigidBody(body).forceActivationState(ACTIVE_TAG);
        }
    }
    crowd.run(frameCount);
    const auto asleep =
        std::ranges::count_if(crowd.ragdolls, [](Ragdoll& one) { return !one.rigidBody(0).isActive(); });
    const double idle = crowd.run(frameCount);
    fmt::print("With {} of them asleep, each costs {:.1f} µs a frame: {:.1f}% of one that is awake.\n", asleep,
               1e6 * idle / 100 / frameCount, 100 * idle / hundred);
}

} // namespace ragsmith::bench
