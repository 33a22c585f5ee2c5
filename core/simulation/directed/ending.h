#pragma once

#include "core/model/assembly.h"
#include "core/simulation/directed/goal.h"
#include "core/simulation/take.h"

// How a body lies, and how far that is from a goal.
namespace ragsmith {

struct Ending {
    Vec2 place{0};
    float headingDeg = 0; ///< From -180 to 180.
    float rise = 0;       ///< The sine of the angle by which the belly points above the horizon.
    bool upright = false; ///< The root body leans by less than 60° from the reference pose.

    /// Empty for a body on its side.
    std::optional<Face> face() const;
};

Ending endingOf(const Assembly& ragdoll, const Frame& frame);

struct Miss {
    float metres = 0;
    float degrees = 0; ///< 0 for a goal with no heading.

    // Each as a multiple of what is allowed.
    float place = 0;
    float heading = 0;
    float face = 0;

    bool reaches() const { return place <= 1 && heading <= 1 && face <= 1; }
    float size() const { return glm::length(Vec3(place, heading, face)); }
};

Miss missOf(const Assembly& ragdoll, const Ending& ending, const Goal& goal);

/// Metres from its goal within which a body has reached it: 0.25, and less for a figure smaller than a person.
float goalRadius(const Assembly& ragdoll);

/// "0.08 m and 12° off, face up". It gives a heading and a face only where the goal has one.
std::string describeMiss(const Assembly& ragdoll, const Ending& ending, const Goal& goal);

} // namespace ragsmith
