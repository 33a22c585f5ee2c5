#include "viewport/scene/goal_figure.h"

#include "core/simulation/directed/ending.h"
#include "viewport/scene/stage_figure.h"

namespace ragsmith {

GoalMarker markerOf(const Stage& stage, const Assembly& ragdoll, const Goal& goal) {
    constexpr float arrowShare = 0.4F; // Of the figure's size.
    const float size = referenceSize(ragdoll);
    // From the height of the head, so that it does not land on a roof.
    const Vec3 above(goal.place.x, size, goal.place.y);
    const Vec3 centre = stagePoint(stage, {above, -axisY}).value_or(above - axisY * size);
    if (!goal.headingDeg) {
        return {centre};
    }
    return {centre, centre + glm::angleAxis(glm::radians(*goal.headingDeg), axisY) * axisZ * arrowShare * size};
}

void addGoal(Scene& scene, const Assembly& ragdoll, const Goal& goal) {
    constexpr int sides = 40;
    const Stage floor;
    const auto [centre, tip] = markerOf(scene.stage ? *scene.stage : floor, ragdoll, goal);
    const float radius = goalRadius(ragdoll);
    std::vector<Vec3> rim;
    for (int corner = 0; corner <= sides; ++corner) {
        rim.push_back(centre + glm::angleAxis(glm::two_pi<float>() * float(corner) / sides, axisY) * axisZ * radius);
    }
    Layer& marks = scene.drawList.marks;
    addFan(marks, centre, rim, withOpacity(goalColor, 0.15F));
    addLine(marks, rim, goalColor, 2);
    if (tip) {
        const Vec3 back = (centre - *tip) * 0.15F;
        const Vec3 aside = glm::cross(back, ragdoll.planar ? axisZ : axisY) * 0.6F;
        addLine(marks, centre, *tip, goalColor, 2);
        addLine(marks, std::array{*tip + back + aside, *tip, *tip + back - aside}, goalColor, 2);
    }
}

} // namespace ragsmith
