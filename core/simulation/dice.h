#pragma once

#include "core/base/rotation.h"

#include <cstdint>
#include <numbers>
#include <random>

namespace ragsmith {

/// Chance that is the same with every standard library. Each key gives its own rolls, so an edit of one event leaves
/// those of the others as they were.
class Dice {
public:
    Dice(std::initializer_list<uint32_t> key) : engine_(engineFor(key)) {}

    /// From 0 to 1.
    float roll() { return float(engine_() >> 8U) / float(1U << 24U); }

    /// Evenly in the unit disc at right angles to a unit vector.
    Vec3 across(const Vec3& direction) {
        const float angle = 2 * std::numbers::pi_v<float> * roll();
        return glm::angleAxis(angle, direction) * anyPerpendicular(direction) * std::sqrt(roll());
    }

private:
    static std::mt19937 engineFor(std::initializer_list<uint32_t> key) {
        std::seed_seq seeds(key);
        return std::mt19937(seeds);
    }

    std::mt19937 engine_;
};

} // namespace ragsmith
