#include "core/simulation/scenario.h"

#include "core/base/overloaded.h"
#include "core/model/place.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float farthest = 1e5F; ///< Metres.
constexpr float fastest = 100;   ///< m/s.
constexpr float hardest = 1e9F;  ///< N·s.
constexpr int mostPellets = 100;

void checkSeconds(const Place& place, float seconds) {
    if (!(seconds >= 0 && seconds <= longestRun)) {
        place.require(false, fmt::format("{:g} s is no time in a run", seconds),
                      fmt::format("Choose from 0 to {:g} s.", longestRun));
    }
}

void checkPoint(const Place& place, const Vec3& point) {
    for (int axis = 0; axis < 3; ++axis) {
        (place / axis).within(point[axis], -farthest, farthest);
    }
}

void checkDirection(const Place& place, const Vec3& direction) {
    checkPoint(place, direction);
    place.require(glm::length(direction) > 1e-6F, "the direction has no length");
}

void checkHit(const Place& place, const event::Hit& hit) {
    checkPoint(place / "point", hit.point.value_or(Vec3(0)));
    checkDirection(place / "direction", hit.direction);
    (place / "impulse").within(hit.impulse, 0, hardest);
    (place / "pellets").within(float(hit.pellets), 1, mostPellets);
    (place / "scatter").within(hit.scatter, 0, farthest);
    (place / "spread_deg").within(hit.spreadDeg, 0, 180);
    (place / "scaled_by").within(hit.scaledBy, 0);
}

void checkAction(const Place& place, const Action& action) {
    std::visit(
        Overloaded{
            [&](const event::Hit& hit) { checkHit(place, hit); },
            [&](const event::Blast& blast) {
                checkPoint(place / "offset", blast.offset);
                (place / "speed").within(blast.speed, 0, fastest);
                (place / "radius").positive(blast.radius);
                (place / "scatter").within(blast.scatter, 0, farthest);
                (place / "scaled_by").within(blast.scaledBy, 0);
            },
            [&](const event::SetChain& change) {
                (place / "weight").within(change.weight, 0, 1);
                checkSeconds(place / "fade_seconds", change.fadeSeconds);
            },
            [&](const event::Reach& reach) {
                checkPoint(place / "point", reach.point.value_or(Vec3(0)));
                checkSeconds(place / "seconds", reach.seconds);
            },
            [&](const event::Trip& trip) { checkSeconds(place / "seconds", trip.seconds); },
            [&](const event::Grab& grab) { checkPoint(place / "point", grab.point); },
            [&](const event::Pull& pull) { checkPoint(place / "target", pull.target); },
            [&](const event::Push& push) {
                checkDirection(place / "direction", push.direction);
                (place / "speed").within(push.speed, 0, fastest);
                (place / "spread_deg").within(push.spreadDeg, 0, 180);
            },
            [&](const event::Gravity& gravity) { (place / "share").within(gravity.share, 0, 10); },
            [](const OneOf<event::Die, event::GetUp, event::Release, event::Pin, event::Sever> auto& /*namesOnly*/) {}},
        action);
}

} // namespace

Result<> validateScenario(const Scenario& scenario) {
    Result<> verdict;
    const Place place(verdict);
    checkSeconds(place / "seconds", scenario.seconds.value_or(0));
    (place / "clip_time").within(scenario.clipTime.value_or(0), 0);
    (place / "drop").within(scenario.drop, 0, farthest);
    (place / "speed").within(scenario.speed.value_or(0), -fastest, fastest);
    (place / "stage_file")
        .require(scenario.stage != StageKind::Mesh || !scenario.stageFile.empty(), "the mesh stage names no file",
                 "Give the model to fall on.");
    for (size_t index = 0; index < scenario.events.size(); ++index) {
        checkSeconds(place / "events" / index / "time", scenario.events[index].time);
        checkAction(place / "events" / index, scenario.events[index].action);
    }
    return verdict;
}

void capFigures(Scenario& scenario) {
    const auto cap = Overloaded{[](float& value, float most) { value = std::clamp(value, -most, most); },
                                [](Vec3& point, float most) { point = glm::clamp(point, -most, most); }};
    const auto capGiven = [&](auto& optional, float most) { optional ? cap(*optional, most) : void(); };
    cap(scenario.drop, farthest);
    capGiven(scenario.speed, fastest);
    for (Event& event : scenario.events) {
        std::visit(Overloaded{[&](event::Hit& hit) {
                                  capGiven(hit.point, farthest);
                                  cap(hit.impulse, hardest);
                                  cap(hit.scatter, farthest);
                                  cap(hit.scaledBy, largestNumber);
                              },
                              [&](event::Blast& blast) {
                                  cap(blast.offset, farthest);
                                  cap(blast.speed, fastest);
                                  cap(blast.radius, largestNumber);
                                  cap(blast.scatter, farthest);
                                  cap(blast.scaledBy, largestNumber);
                              },
                              [&](event::SetChain& change) { cap(change.fadeSeconds, longestRun); },
                              [&](event::Reach& reach) {
                                  capGiven(reach.point, farthest);
                                  cap(reach.seconds, longestRun);
                              },
                              [&](event::Trip& trip) { cap(trip.seconds, longestRun); },
                              [&](event::Grab& grab) { cap(grab.point, farthest); },
                              [&](event::Pull& pull) { cap(pull.target, farthest); },
                              [&](event::Push& push) { cap(push.speed, fastest); },
                              [](const OneOf<event::Die, event::GetUp, event::Release, event::Pin, event::Gravity,
                                             event::Sever> auto& /*sizeless*/) {}},
                   event.action);
    }
}

} // namespace ragsmith
