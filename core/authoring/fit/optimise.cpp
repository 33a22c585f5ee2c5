#include "core/authoring/fit/optimise.h"

#include "core/base/rotation.h"

#include <algorithm>
#include <bit>
#include <numbers>

// Damped Gauss-Newton on absolute distances, by iteratively reweighted least squares. Absolute distances keep a
// belt pouch or a stray triangle from pulling a shape about; the term from shape to skin keeps it from swelling
// where there is no skin.
namespace ragsmith {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// Skin that a neighbour already covers counts this much, so that every body still fills its own part.
constexpr float coveredWeight = 0.35F;
/// A solid's surface inside a neighbour counts this much, so that it does not reach far in and swing out later.
constexpr float buriedWeight = 0.05F;

constexpr float coreWeight = 0.5F;
constexpr float floorWeight = 0.5F;

/// Move along and turn about the solid's own axes, then the half sizes. For a capsule the second size is its radius.
constexpr int unknowns = 9;
using Row = std::array<float, 12>; // Padded for vector instructions; the residual follows the unknowns.

class NormalEquations {
public:
    explicit NormalEquations(float softening) : softening_(softening) {}

    /// `push` is the residual's gradient for a point `at` on the solid, both in its frame.
    void add(float weight, float residual, const Vec3& at, const Vec3& push, const Vec3& bySize) {
        const Vec3 turn = glm::cross(at, push);
        const Row row{push.x, push.y, push.z, turn.x, turn.y, turn.z, bySize.x, bySize.y, bySize.z, residual};
        weight /= std::max(std::abs(residual), softening_);
        for (int i = 0; i < unknowns; ++i) {
            for (size_t k = 0; k < row.size(); ++k) {
                rows_[i][k] += weight * row[i] * row[k];
            }
        }
    }

    /// `length` turns angles into distances, so that one damping serves all.
    Row solve(const std::array<bool, unknowns>& free, float length) {
        const float damping = 0.004F * (rows_[0][0] + rows_[1][1] + rows_[2][2]) + 1e-12F;
        for (int i = 0; i < unknowns; ++i) {
            rows_[i][i] += damping * (i / 3 == 1 ? length * length : 1);
        }
        for (int pivot = 0; pivot < unknowns; ++pivot) {
            for (int i = 0; i < unknowns && free[pivot]; ++i) {
                const float factor = i == pivot ? 0 : rows_[i][pivot] / rows_[pivot][pivot];
                for (size_t k = 0; k < rows_[i].size(); ++k) {
                    rows_[i][k] -= factor * rows_[pivot][k];
                }
            }
        }
        Row step{};
        for (int i = 0; i < unknowns; ++i) {
            step[i] = free[i] ? -rows_[i][unknowns] / rows_[i][i] : 0;
        }
        return step;
    }

private:
    std::array<Row, unknowns> rows_{};
    float softening_;
};

/// A point of a solid's surface is `half × corner + radius × normal`.
struct SurfacePoint {
    Vec3 corner;
    Vec3 normal;
    int face; ///< Box: the axis that it faces, or `boxCorner`. Capsule: 0 on the side, 1 on a cap.
};

constexpr int boxCorner = 3;

std::vector<SurfacePoint> capsulePattern() {
    constexpr int count = 24;
    std::vector<SurfacePoint> points;
    for (int i = 0; i < count; ++i) {
        const float x = 2 * (float(i) + 0.5F) / count - 1;
        const Vec2 around(std::cos(2.39996F * float(i)), std::sin(2.39996F * float(i))); // The golden angle.
        points.push_back({{x, 0, 0}, {0, around}, 0});
        points.push_back({{x < 0 ? -1 : 1, 0, 0}, {x, around * std::sqrt(1 - x * x)}, 1});
    }
    return points;
}

std::vector<SurfacePoint> boxPattern() {
    std::vector<SurfacePoint> points;
    for (int face = 0; face < 6; ++face) {
        for (int i = 0; i < 9; ++i) {
            SurfacePoint point{Vec3(0), Vec3(0), face / 2};
            point.corner[point.face] = point.normal[point.face] = face % 2 == 0 ? 1 : -1;
            const int row = i / 3;
            point.corner[(point.face + 1) % 3] = 0.72F * float(row - 1);
            point.corner[(point.face + 2) % 3] = 0.72F * float(i % 3 - 1);
            points.push_back(point);
        }
    }
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = cornerSigns(i);
        points.push_back({corner, glm::normalize(corner), boxCorner});
    }
    return points;
}

float areaOf(const SurfacePoint& point, const Solid& solid) {
    if (point.face == boxCorner) {
        // A corner has no area, but it is what meets the ground first.
        return 0.12F * glm::dot(solid.half, Vec3(solid.half.y, solid.half.z, solid.half.x));
    }
    if (solid.isBox()) {
        return 4 * solid.half[(point.face + 1) % 3] * solid.half[(point.face + 2) % 3] / 9;
    }
    return 4 * pi * solid.radius * (point.face == 0 ? solid.half.x : solid.radius) / 24;
}

float distanceTo(std::span<const Solid> solids, const Vec3& point) {
    float nearest = std::numeric_limits<float>::max();
    for (const Solid& solid : solids) {
        nearest = std::min(nearest, solid.distance(point));
    }
    return nearest;
}

/// A point's signed distance to a solid, with what `NormalEquations::add` needs.
struct Gauge {
    float distance = 0;
    Vec3 local;
    Vec3 push;
    Vec3 bySize;
};

Gauge gauge(const Solid& solid, const Vec3& point) {
    const Vec3 local = solid.toLocal(point);
    const Vec3 beyond = glm::abs(local) - solid.half;
    Vec3 outward = glm::max(beyond, 0.0F);
    float distance = glm::length(outward);
    if (distance > 0) {
        outward /= distance;
    } else {
        const int face = beyond.x > std::max(beyond.y, beyond.z) ? 0 : beyond.y > beyond.z ? 1 : 2;
        outward[face] = 1;
        distance = beyond[face];
    }
    return {distance - solid.radius, local, -outward * glm::sign(local),
            solid.isBox() ? -outward : Vec3(-outward.x, -1, 0)};
}

Vec3 bySizeAt(const Solid& solid, const SurfacePoint& point, const Vec3& push) {
    return solid.isBox() ? push * point.corner : Vec3(push.x * point.corner.x, glm::dot(push, point.normal), 0);
}

class Problem {
public:
    Problem(const Patch& patch, std::span<const Solid> others)
        : patch_(patch), spacing_(0.8F * std::sqrt(patch.area / float(patch.points.size()))) {
        for (const Vec3& point : patch.points) {
            toOthers_.push_back(distanceTo(others, point));
            toNeighbours_.push_back(distanceTo(patch.neighbours, point));
            for (int axis = 0; axis < 3; ++axis) {
                columns_[axis].push_back(point[axis]);
            }
        }
    }

    float softening() const { return 0.35F * spacing_; }

    float addSkinToSolid(const Solid& solid, NormalEquations& equations) const {
        const float share = 1 / float(patch_.points.size());
        float error = 0;
        for (size_t i = 0; i < patch_.points.size(); ++i) {
            const auto [distance, local, push, bySize] = gauge(solid, patch_.points[i]);
            const float ofBody = std::min(distance, toOthers_[i]);
            error += share * (coveredWeight * std::abs(ofBody) +
                              (1 - coveredWeight) * std::abs(std::min(ofBody, toNeighbours_[i])));
            if (distance <= toOthers_[i]) {
                equations.add(share * (distance <= toNeighbours_[i] ? 1 : coveredWeight), distance, local, push,
                              bySize);
            }
        }
        return error;
    }

    float addCoreAndFloor(const Solid& solid, std::span<const Solid> others, NormalEquations& equations) const {
        float error = 0;
        for (const Sphere& ball : patch_.core) {
            const float weight = coreWeight / float(patch_.core.size());
            const auto [distance, local, push, bySize] = gauge(solid, ball.center);
            const float toOthers = distanceTo(others, ball.center);
            error += weight * std::max(0.0F, std::min(distance, toOthers) + ball.radius);
            if (distance + ball.radius > 0 && distance <= toOthers) {
                equations.add(weight, distance + ball.radius, local, push, bySize);
            }
        }
        const Vec3 down = -axisY * solid.axes;
        for (int i = 0; i < (solid.isBox() ? 8 : 2); ++i) {
            const SurfacePoint lowest{cornerSigns(i), down};
            const Vec3 local = solid.half * lowest.corner + solid.radius * down;
            if (const float depth = patch_.floor - solid.center.y + glm::dot(local, down); depth > 0) {
                const float weight = floorWeight / (solid.isBox() ? 4 : 2);
                equations.add(weight, depth, local, down, bySizeAt(solid, lowest, down));
                error += weight * depth;
            }
        }
        return error;
    }

    /// `hiding` are the solids of the same body, inside which this one is out of sight.
    float addSolidToSkin(const Solid& solid, std::span<const Solid> hiding, NormalEquations& equations) const {
        static const std::vector<SurfacePoint> onCapsule = capsulePattern();
        static const std::vector<SurfacePoint> onBox = boxPattern();
        float error = 0;
        for (const SurfacePoint& point : solid.isBox() ? onBox : onCapsule) {
            const Vec3 local = solid.half * point.corner + solid.radius * point.normal;
            const Vec3 position = solid.center + solid.axes * local;
            const float clearance = std::min(distanceTo(patch_.neighbours, position), distanceTo(hiding, position));
            const Vec3& skin = nearestSkin(position);
            const float seen = glm::mix(buriedWeight, 1.0F, std::clamp(0.5F + clearance / spacing_, 0.0F, 1.0F));
            const float weight = seen * areaOf(point, solid) / patch_.area;
            // It grows until it meets a neighbour, so that the body is not hollow.
            if (clearance > 0 && facesInward(solid.axes * point.normal, skin)) {
                const float hollow = std::min(clearance, 0.7F * patch_.core[1].radius);
                equations.add(weight, -hollow, local, point.normal, bySizeAt(solid, point, point.normal));
                error += weight * hollow;
                continue;
            }

            // Along the surface, the gap between two points of the skin is no distance.
            const Vec3 offset = local - solid.toLocal(skin);
            const Vec3 height = point.normal * glm::dot(offset, point.normal);
            const float aside = glm::length(offset - height);
            const Vec3 gap = height + (offset - height) * (aside > spacing_ ? 1 - spacing_ / aside : 0);
            const float distance = glm::length(gap);
            const Vec3 push = distance > 0 ? gap / distance : point.normal;
            equations.add(weight, distance, local, push, bySizeAt(solid, point, push));
            error += weight * distance;
        }
        return error;
    }

private:
    /// A surface that faces from its nearest skin toward the bone lies in the flesh, as the inner side of a haunch
    /// does.
    bool facesInward(const Vec3& normal, const Vec3& skin) const {
        const auto nearest = std::ranges::min_element(
            patch_.core, {}, [&](const Sphere& ball) { return glm::distance(ball.center, skin); });
        return nearest != patch_.core.end() && glm::dot(normal, directionOr(skin - nearest->center, normal)) < -0.2F;
    }

    /// The index rides in the low bits of the squared distance, so that the search is one vectorised minimum.
    const Vec3& nearestSkin(const Vec3& to) const {
        constexpr int32_t indexBits = 1023;
        const auto& [x, y, z] = columns_;
        const int count = int(x.size());
        int32_t least = std::numeric_limits<int32_t>::max();
        for (int i = 0; i < count; ++i) {
            const float squared =
                (x[i] - to.x) * (x[i] - to.x) + (y[i] - to.y) * (y[i] - to.y) + (z[i] - to.z) * (z[i] - to.z);
            least = std::min(least, (std::bit_cast<int32_t>(squared) & ~indexBits) | i);
        }
        return patch_.points[least & indexBits];
    }

    const Patch& patch_;
    float spacing_;
    std::vector<float> toOthers_;
    std::vector<float> toNeighbours_;
    std::array<std::vector<float>, 3> columns_;
};

std::array<bool, unknowns> freedomsOf(const Solid& solid, bool symmetric) {
    std::array<bool, unknowns> free{};
    for (int axis = 0; axis < 3; ++axis) {
        const bool lateral = std::abs(solid.axes[axis].x) > 0.9F;
        free[axis] = !symmetric || !lateral;
        free[3 + axis] = (!symmetric || lateral) && (solid.isBox() || axis != 0);
        free[6 + axis] = solid.isBox() || axis != 2;
    }
    return free;
}

Solid stepped(Solid solid, const Row& step, float stride, float length, float leastHalf) {
    const Vec3 move(step[0], step[1], step[2]);
    const Vec3 turn(step[3], step[4], step[5]);
    const Vec3 grow(step[6], step[7], step[8]);
    // No step may exceed half the solid.
    const float size = std::max({glm::length(move), glm::length(turn) * length, glm::length(grow), 1e-12F});
    const float factor = std::min(stride, 0.5F * length / size);
    solid.center += solid.axes * move * factor;
    solid.axes = solid.axes * glm::mat3_cast(fromRotationVector(turn * factor));
    if (solid.isBox()) {
        solid.half = glm::max(solid.half + grow * factor, leastHalf);
    } else {
        solid.half.x = std::max(solid.half.x + grow.x * factor, 0.0F);
        solid.radius = std::max(solid.radius + grow.y * factor, leastHalf);
    }
    return solid;
}

// Wider vectors where the processor has them. They bring no fused multiply-add, so the results are the same.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
[[gnu::flatten, gnu::target_clones("avx2", "default")]]
#endif
Optimum descend(const Solid& start, const Patch& patch, std::span<const Solid> others, int iterations) {
    const Problem problem(patch, others);
    const std::array<bool, unknowns> free = freedomsOf(start, patch.symmetric);
    Optimum optimum{start};
    for (int iteration = 0;; ++iteration) {
        NormalEquations equations(problem.softening());
        optimum.error = problem.addSkinToSolid(optimum.solid, equations) +
                        problem.addCoreAndFloor(optimum.solid, others, equations) +
                        problem.addSolidToSkin(optimum.solid, others, equations);
        if (iteration == iterations) {
            for (const Solid& other : others) {
                optimum.error += problem.addSolidToSkin(other, {&optimum.solid, 1}, equations);
            }
            return optimum;
        }
        const float length = glm::length(optimum.solid.half) + optimum.solid.radius;
        // Reweighting takes short steps, so the first are lengthened. Later, that would amplify noise.
        const float stride = iteration < 2 ? 1.6F : 1.0F;
        optimum.solid = stepped(optimum.solid, equations.solve(free, length), stride, length, patch.leastHalf);
    }
}

} // namespace

Optimum optimise(const Solid& start, const Patch& patch, std::span<const Solid> others, int iterations) {
    return descend(start, patch, others, iterations);
}

} // namespace ragsmith
