#include "core/authoring/fit/solid.h"

#include "core/base/overloaded.h"
#include "core/base/rotation.h"

#include <LinearMath/btMatrix3x3.h>

#include <algorithm>
#include <numbers>

namespace ragsmith {

float Solid::volume() const {
    return isBox() ? 8 * half.x * half.y * half.z
                   : std::numbers::pi_v<float> * radius * radius * (2 * half.x + radius * 4 / 3);
}

Shape toShape(const Solid& solid) {
    if (solid.isBox()) {
        return Box{solid.center, glm::normalize(glm::quat_cast(solid.axes)), solid.half};
    }
    if (solid.half.x < 0.08F * solid.radius) {
        return Sphere{solid.center, solid.radius + solid.half.x / 2};
    }
    return Capsule{solid.center - solid.axes[0] * solid.half.x, solid.center + solid.axes[0] * solid.half.x,
                   solid.radius};
}

Solid toSolid(const Shape& shape) {
    return std::visit(
        Overloaded{[](const Capsule& c) {
                       const Quat frame = rotationFromAxes(directionOr(c.b - c.a, axisY), axisZ);
                       return Solid{
                           (c.a + c.b) / 2.0F, glm::mat3_cast(frame), {glm::distance(c.a, c.b) / 2, 0, 0}, c.radius};
                   },
                   [](const Sphere& sphere) { return Solid{sphere.center, Mat3(1), Vec3(0), sphere.radius}; },
                   [](const Box& box) {
                       return Solid{box.center, glm::mat3_cast(glm::normalize(box.rotation)), box.halfExtents};
                   },
                   [](const Hull& hull) { return boxAround(hull.points, principalAxes(hull.points), 1e-4F); }},
        shape);
}

Solid mirrored(Solid solid, float planeX) {
    solid.center.x = 2 * planeX - solid.center.x;
    for (int axis = 0; axis < 3; ++axis) {
        solid.axes[axis].x = -solid.axes[axis].x;
    }
    solid.axes[2] = -solid.axes[2]; // Right-handed again.
    return solid;
}

Solid boxAround(std::span<const Vec3> points, const Mat3& axes, float leastHalf) {
    Solid box{.axes = axes};
    std::vector<float> along(points.size());
    const auto outermost = along.begin() + std::lround(0.015F * float(points.size() - 1));
    const auto beyondOutermost = [&](auto order) {
        std::ranges::partial_sort(along, outermost + 1, order);
        return *outermost;
    };
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::transform(points, along.begin(), [&](const Vec3& point) { return glm::dot(point, axes[axis]); });
        const float low = beyondOutermost(std::less());
        const float high = beyondOutermost(std::greater());
        box.center += axes[axis] * (low + high) / 2.0F;
        box.half[axis] = std::max((high - low) / 2, leastHalf);
    }
    return box;
}

Solid capsuleIn(const Solid& box, int axis) {
    const int first = axis % 3; // Or MinGW's gcc warns of a fourth axis.
    const int second = (axis + 1) % 3;
    const int third = (axis + 2) % 3;
    const float radius = (box.half[second] + box.half[third]) / 2;
    return {box.center,
            Mat3(box.axes[first], box.axes[second], box.axes[third]),
            {std::max(0.1F * radius, box.half[first] - radius), 0, 0},
            radius};
}

Hull hullAround(const Solid& solid, std::vector<Vec3> points) {
    // The solid's inner part always counts, which gives even a flat skin a volume.
    const float share = points.size() < 24 ? 1 : 0.6F;
    Hull hull;
    for (int i = 0; i < 27; ++i) {
        const Vec3 direction = solid.axes * directionOr(Vec3(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1), axisX);
        points.push_back(glm::mix(solid.center, supportPoint(toShape(solid), direction), share));
        const Vec3 extreme =
            std::ranges::max(points, {}, [&](const Vec3& point) { return glm::dot(point, direction); });
        if (std::ranges::count(hull.points, extreme) == 0) {
            hull.points.push_back(extreme);
        }
    }
    return hull;
}

Mat3 principalAxes(std::span<const Vec3> points) {
    Vec3 mean(0);
    for (const Vec3& point : points) {
        mean += point / float(points.size());
    }
    Mat3 sum(0);
    for (const Vec3& point : points) {
        sum += glm::outerProduct(point - mean, point - mean);
    }
    btMatrix3x3 spread(sum[0][0], sum[0][1], sum[0][2], sum[1][0], sum[1][1], sum[1][2], sum[2][0], sum[2][1],
                       sum[2][2]);
    btMatrix3x3 turn;
    spread.diagonalize(turn, 1e-6F, 24);
    std::array order{0, 1, 2};
    std::ranges::sort(order, std::greater(), [&](int axis) { return spread[axis][axis]; });
    const auto direction = [&](int axis) {
        // Of the two signs, the one that float noise cannot flip for an axis of model space.
        const Vec3 v(turn[0][axis], turn[1][axis], turn[2][axis]);
        return glm::dot(v, Vec3(0.53F, 0.79F, 0.31F)) < 0 ? -v : v;
    };
    return glm::mat3_cast(rotationFromAxes(glm::normalize(direction(order[0])), direction(order[1])));
}

} // namespace ragsmith
