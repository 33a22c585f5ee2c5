#include "core/simulation/directed/ending.h"

#include "core/runtime/rig/definition.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float allowedMetres = 0.25F;
constexpr float allowedDeg = 30;
constexpr float leastRise = 0.34F; ///< The sine of 20°. With less, a body lies on its side.

/// The first body of that role, or else the root.
int bodyOrRoot(const Assembly& ragdoll, std::string_view role) {
    const auto found = std::ranges::find(ragdoll.bodies, role, &Body::role);
    return found == ragdoll.bodies.end() ? 0 : int(found - ragdoll.bodies.begin());
}

} // namespace

std::optional<Face> Ending::face() const {
    return std::abs(rise) < leastRise ? std::nullopt : std::optional(rise > 0 ? Face::Up : Face::Down);
}

Ending endingOf(const Assembly& ragdoll, const Frame& frame) {
    const auto carried = [&](int body, const Vec3& axis) {
        return frame.bodies[body].rotation * (glm::conjugate(ragdoll.bodies[body].bind.rotation) * axis);
    };
    const int chest = bodyOrRoot(ragdoll, "chest");
    const int head = bodyOrRoot(ragdoll, "head") != 0 ? bodyOrRoot(ragdoll, "head") : chest;
    const Vec3 built = ragdoll.bodies[head].bind.position - ragdoll.bodies[0].bind.position;
    const Vec3 root = frame.bodies[0].position;
    const Vec3 trunk = glm::length(built) > 0.02F * scaleOf(ragdoll).length ? frame.bodies[head].position - root
                                                                            : carried(0, forwardOf(ragdoll));
    // The belly is ahead of a trunk that stands upright, and under one that is level.
    const Vec3 belly = built.y > std::hypot(built.x, built.z) ? forwardOf(ragdoll) : -axisY;
    return {{root.x, root.z},
            glm::degrees(std::atan2(trunk.x, trunk.z)),
            (carried(0, belly).y + carried(chest, belly).y) / 2,
            carried(0, axisY).y > 0.5F};
}

Miss missOf(const Assembly& ragdoll, const Ending& ending, const Goal& goal) {
    const float metres = glm::distance(ending.place, goal.place);
    const float degrees = goal.headingDeg ? std::abs(std::remainder(ending.headingDeg - *goal.headingDeg, 360.0F)) : 0;
    const float rise = !goal.face ? 1 : goal.face == Face::Up ? ending.rise : -ending.rise;
    return {metres, degrees, metres / goalRadius(ragdoll), degrees / allowedDeg, (1 - rise) / (1 - leastRise)};
}

float goalRadius(const Assembly& ragdoll) {
    return allowedMetres * std::min(1.0F, scaleOf(ragdoll).length);
}

std::string describeMiss(const Assembly& ragdoll, const Ending& ending, const Goal& goal) {
    const Miss miss = missOf(ragdoll, ending, goal);
    const std::optional<Face> face = ending.face();
    const std::string lying = face ? fmt::format(", face {}", faceNames[size_t(*face)]) : ", on its side";
    return fmt::format("{:.2f} m{} off{}", miss.metres,
                       goal.headingDeg ? fmt::format(" and {:.0f}°", miss.degrees) : "", goal.face ? lying : "");
}

} // namespace ragsmith
