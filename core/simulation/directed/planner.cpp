#include "core/simulation/directed/planner.h"

#include "core/simulation/dice.h"

#include <algorithm>
#include <set>

namespace ragsmith {
namespace {

constexpr size_t scouts = 12;       ///< Attempts that are known before any is built upon.
constexpr float freshShare = 0.1F;  ///< Of the later ones, that are also drawn at random.
constexpr float reseedShare = 0.3F; ///< Of the rest, that take a leader's pushes to another seed.
constexpr float meanRank = 2.5F;    ///< Of the leader that is built upon.
constexpr float mostJitter = 0.3F;  ///< Of a push, as a share of the fastest.
constexpr float placeWeight = 0.7F; ///< A push mends a wrong place more easily than a wrong face or heading.

Vec2 inDisc(Dice& dice) {
    const Vec3 point = dice.across(axisY);
    return {point.x, point.z};
}

float between(Dice& dice, float low, float high) {
    return low + (high - low) * dice.roll();
}

/// Metres by which the end moves for a whole nudge, by least squares over all that fell.
float gainOf(size_t nudge, std::span<const Attempt> known, Scale scale) {
    constexpr float leastGain = 0.2F; // For a 1.8 m character.
    Vec2 pushes(0);
    Vec2 places(0);
    float products = 0;
    float squares = 0;
    float count = 0;
    for (const Attempt& attempt : known) {
        if (const Vec2& push = attempt.variant.pushes[nudge]; attempt.fell) {
            pushes += push;
            places += attempt.ending.place;
            products += glm::dot(push, attempt.ending.place);
            squares += glm::dot(push, push);
            ++count;
        }
    }
    const float spread = squares - glm::dot(pushes, pushes) / count;
    return std::max((products - glm::dot(pushes, places) / count) / std::max(spread, 1e-3F), leastGain * scale.length);
}

/// The best attempt of each seed, most promising first.
std::vector<const Attempt*> leadersOf(std::span<const Attempt> known) {
    const auto promise = [](const Attempt* attempt) {
        const Miss& miss = attempt->miss;
        return miss.reaches() ? 0 : glm::length(Vec3(miss.place * placeWeight, miss.heading, miss.face));
    };
    std::vector<const Attempt*> leaders;
    for (const Attempt& attempt : known) {
        if (attempt.fell) {
            leaders.push_back(&attempt);
        }
    }
    std::ranges::stable_sort(leaders, {}, promise);
    std::set<uint32_t> seen;
    std::erase_if(leaders, [&](const Attempt* attempt) { return !seen.insert(attempt->variant.seed).second; });
    return leaders;
}

} // namespace

Variant Planner::plan(uint32_t index, std::span<const Attempt> known) const {
    if (index == 0) {
        return {seed};
    }
    Dice dice{seed, index};
    Variant variant{seed + index, between(dice, -1, 1), {inDisc(dice), inDisc(dice)}};
    const std::vector<const Attempt*> leaders = leadersOf(known);
    if (known.size() >= scouts && !leaders.empty() && dice.roll() > freshShare) {
        const auto rank = size_t(-meanRank * std::log(1 - dice.roll()));
        const Attempt& parent = *leaders[rank % leaders.size()];
        const bool reseeds = parent.miss.reaches() || dice.roll() < reseedShare;
        const float jitter = mostJitter * (reseeds ? 1 : dice.roll());
        variant.seed = reseeds ? variant.seed : parent.variant.seed;
        variant.delay = std::clamp(parent.variant.delay + (reseeds ? variant.delay / 2 : 0), -1.0F, 1.0F);
        // The last nudge leaves most of the fall as it was, so it takes all of the miss that it can.
        Vec2 miss = (goal.place - parent.ending.place) * between(dice, 0.5F, 1.1F);
        for (size_t nudge = nudges.size(); nudge-- > 0;) {
            const float gain = gainOf(nudge, known, scale);
            const Vec2& before = parent.variant.pushes[nudge];
            Vec2 push = before + miss / gain;
            push /= std::max(1.0F, glm::length(push));
            miss -= (push - before) * gain;
            variant.pushes[nudge] = push + variant.pushes[nudge] * jitter;
        }
    }
    for (Vec2& push : variant.pushes) {
        push.y = planar ? 0 : push.y;
        push /= std::max(1.0F, glm::length(push));
    }
    return variant;
}

} // namespace ragsmith
