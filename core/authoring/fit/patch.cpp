#include "core/authoring/fit/patch.h"

#include "core/base/bounds.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr size_t patchPoints = 256;

/// Askew to every axis, so that the points of a flat side never tie.
const Mat3 cutAxes = glm::mat3_cast(glm::normalize(Quat(0.97F, 0.13F, 0.17F, 0.11F)));

/// Halves the points along their longest side until `count` cells are left, and takes each cell's middlemost.
void thinOut(std::span<Vec3> points, size_t count, std::vector<Vec3>& kept) {
    if (points.size() <= count) {
        kept.insert(kept.end(), points.begin(), points.end());
        return;
    }
    Bounds bounds;
    Vec3 mean(0);
    for (const Vec3& point : points) {
        bounds.add(point);
        mean += point / float(points.size());
    }
    if (count == 1) {
        // Two points are equally near their mean; the nudge settles it.
        const Vec3 middle = mean + 0.03F * bounds.size();
        kept.push_back(
            std::ranges::min(points, {}, [&](const Vec3& point) { return glm::dot(point - middle, point - middle); }));
        return;
    }
    const int axis = Solid{.half = bounds.size()}.longestAxis();
    const size_t half = points.size() / 2;
    std::ranges::nth_element(points, points.begin() + ptrdiff_t(half), {},
                             [&](const Vec3& point) { return point[axis]; });
    thinOut(points.first(half), count / 2, kept);
    thinOut(points.subspan(half), count / 2, kept);
}

std::vector<Vec3> spreadEvenly(std::vector<Vec3> points, size_t count) {
    std::ranges::transform(points, points.begin(), [](const Vec3& point) { return point * cutAxes; });
    std::vector<Vec3> kept;
    thinOut(points, count, kept);
    std::ranges::transform(kept, kept.begin(), [](const Vec3& point) { return cutAxes * point; });
    return kept;
}

/// Balls along the bone, each reaching most of the way to the nearest skin.
std::vector<Sphere> findCore(const Member& member, const Patch& patch, float middle) {
    std::vector<Sphere> core;
    for (const float share : member.endIsJoint ? std::array{0.15F, 0.5F, 0.85F} : std::array{0.25F, 0.45F, 0.65F}) {
        Sphere ball{glm::mix(member.head, member.end, share), 0.5F * glm::distance(member.head, member.end)};
        ball.center.x = patch.symmetric ? middle : ball.center.x;
        for (const Vec3& point : patch.points) {
            ball.radius = std::min(ball.radius, 0.7F * glm::distance(point, ball.center));
        }
        core.push_back(ball);
    }
    return core;
}

} // namespace

Patch makePatch(const Layout& layout, int member) {
    const Member& own = layout.members[member];
    Patch patch{.floor = own.floor,
                .area = layout.areaPerPoint * float(own.skin.size()),
                .leastHalf = 0.005F * layout.size,
                .symmetric = own.mirror == member};
    std::vector<Vec3> skin = own.skin;
    if (patch.symmetric) {
        std::ranges::transform(skin, skin.begin(), [&](const Vec3& point) {
            return point.x < layout.middle ? layout.reflect(point) : point;
        });
        for (const Vec3& point : spreadEvenly(skin, patchPoints / 2)) {
            patch.points.insert(patch.points.end(), {point, layout.reflect(point)});
        }
    } else {
        for (const Vec3& point : own.mirror != none ? layout.members[own.mirror].skin : std::vector<Vec3>()) {
            skin.push_back(layout.reflect(point));
        }
        patch.points = spreadEvenly(skin, own.mirror != none ? patchPoints / 2 : patchPoints);
    }
    if (!own.isProp()) {
        patch.core = findCore(own, patch, layout.middle);
    }
    return patch;
}

} // namespace ragsmith
