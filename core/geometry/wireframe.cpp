#include "core/geometry/wireframe.h"

#include "core/base/rotation.h"
#include "core/geometry/hull.h"

#include <numbers>

namespace ragsmith {
namespace {

constexpr int halfCircleSteps = 8;

/// From `center + from`, by way of `center + over`, to the opposite side.
void addHalfCircle(std::vector<Vec3>& ends, const Vec3& center, const Vec3& from, const Vec3& over) {
    for (int step = 0; step < halfCircleSteps; ++step) {
        for (const int end : {step, step + 1}) {
            const float angle = std::numbers::pi_v<float> * float(end) / halfCircleSteps;
            ends.push_back(center + from * std::cos(angle) + over * std::sin(angle));
        }
    }
}

void add(std::vector<Vec3>& ends, const Capsule& capsule) {
    const Vec3 along = directionOr(capsule.b - capsule.a, axisY);
    const Vec3 first = anyPerpendicular(along) * capsule.radius;
    const Vec3 second = glm::cross(along, first);
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3& cap = side < 0 ? capsule.a : capsule.b;
        addHalfCircle(ends, cap, first, second);
        addHalfCircle(ends, cap, first, -second);
        for (const Vec3& across : {first, second}) {
            addHalfCircle(ends, cap, across, along * side * capsule.radius);
            ends.insert(ends.end(), {capsule.a + across * side, capsule.b + across * side});
        }
    }
}

void add(std::vector<Vec3>& ends, const Sphere& sphere) {
    add(ends, Capsule{sphere.center, sphere.center, sphere.radius});
}

void add(std::vector<Vec3>& ends, const Hull& hull) {
    const HullSurface surface = surfaceOf(hull);
    for (const std::vector<int>& face : surface.faces) {
        for (size_t i = 0; i < face.size(); ++i) {
            if (const int next = face[(i + 1) % face.size()]; face[i] < next) {
                ends.insert(ends.end(), {surface.corners[face[i]], surface.corners[next]});
            }
        }
    }
}

void add(std::vector<Vec3>& ends, const Box& box) {
    const auto corner = [&](int bits) {
        return box.center + box.rotation * (box.halfExtents * (Vec3(bits & 1, bits >> 1 & 1, bits >> 2) * 2.0F - 1.0F));
    };
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0) {
                ends.insert(ends.end(), {corner(bits), corner(bits | axis)});
            }
        }
    }
}

} // namespace

void addWireframe(std::vector<Vec3>& ends, const Shape& shape) {
    std::visit([&](const auto& solid) { add(ends, solid); }, shape);
}

} // namespace ragsmith
