#include "viewport/tools/goal_handles.h"

#include "viewport/scene/goal_figure.h"
#include "viewport/scene/stage_figure.h"
#include "viewport/session/goal_commands.h"

namespace ragsmith {
namespace {

const Stage& stageOf(const Studio& studio) {
    static const Stage floor;
    const Take* take = studio.playback.latestTake();
    return take != nullptr && take->stage ? *take->stage : floor;
}

/// X and Z of the ground under a pixel. A 2D character has only X.
std::optional<Vec2> placeUnder(const Stage& stage, const Camera& camera, const Vec2& pixel) {
    const Ray ray = rayThrough(camera, pixel);
    const auto point = camera.flat ? pointUnder(camera, pixel, Vec3(0)) * axisX : stagePoint(stage, ray);
    return point ? std::optional(Vec2(point->x, point->z)) : std::nullopt;
}

/// Each move changes the goal as it was at the press, by the place on `ground` that the pointer is over.
Drag goalDrag(Studio& studio, const Camera& camera, Stage ground, std::function<void(Goal&, const Vec2&)> change) {
    const Goal before = *studio.settings().goal;
    return {[&studio, &camera, before, ground = std::move(ground), change = std::move(change)](const Pointer& now) {
                if (const auto place = placeUnder(ground, camera, now.pixel)) {
                    Goal goal = before;
                    change(goal, *place);
                    setGoal(studio, goal);
                }
            },
            [&studio, before](bool keep) { keep ? void() : setGoal(studio, before); }};
}

} // namespace

std::vector<Handle> goalHandles(Studio& studio, const Camera& camera) {
    if (!studio.settings().goal) {
        return {};
    }
    const GoalMarker marker = markerOf(stageOf(studio), studio.document.profile(), *studio.settings().goal);
    const auto placing = [&studio, &camera](const Pointer& /*press*/) {
        return goalDrag(studio, camera, stageOf(studio), [](Goal& goal, const Vec2& place) { goal.place = place; });
    };
    const auto turning = [&studio, &camera, level = marker.centre.y](const Pointer& /*press*/) {
        return goalDrag(studio, camera, {.floor = level}, [](Goal& goal, const Vec2& place) {
            goal.headingDeg = std::round(glm::degrees(std::atan2(place.x - goal.place.x, place.y - goal.place.y)));
        });
    };
    std::vector<Handle> handles{{"goal.place", "Drag to where the body should end.", Handle::Look::Dot, goalColor,
                                 pathOf(camera, {marker.centre}), placing}};
    if (marker.tip) {
        handles.push_back({"goal.heading", "Drag to the side where the head should lie.", Handle::Look::HollowDot,
                           goalColor, pathOf(camera, {*marker.tip}), turning});
    }
    return handles;
}

} // namespace ragsmith
