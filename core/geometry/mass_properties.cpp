#include "core/geometry/mass_properties.h"

#include "core/base/bounds.h"
#include "core/base/rotation.h"
#include "core/geometry/bullet_math.h"
#include "core/geometry/hull.h"

#include <numbers>

namespace ragsmith {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// The integrals of 1, x and x·xᵀ over a volume. They add up over shapes.
struct Moments {
    double volume = 0;
    glm::dvec3 first{0};
    glm::dmat3 second{0};

    void operator+=(const Moments& other) {
        volume += other.volume;
        first += other.first;
        second += other.second;
    }
};

/// Of a solid that is symmetric in its own frame, with the mean of x², y² and z² there.
Moments symmetric(double volume, const Transform& frame, const Vec3& meanSquares) {
    const glm::dmat3 axes(glm::mat3_cast(frame.rotation));
    const glm::dvec3 center(frame.position);
    glm::dmat3 spread = glm::outerProduct(center, center);
    for (int i = 0; i < 3; ++i) {
        spread += glm::outerProduct(axes[i], axes[i]) * double(meanSquares[i]);
    }
    return {volume, center * volume, spread * volume};
}

Moments moments(const Capsule& capsule) {
    const float r = capsule.radius;
    const float half = glm::distance(capsule.a, capsule.b) / 2;
    const Transform frame{(capsule.a + capsule.b) / 2.0F,
                          rotationBetween(axisX, directionOr(capsule.b - capsule.a, axisX))};
    const float cap = r * r / 5;
    Moments sum = symmetric(2 * pi * r * r * half, frame, {half * half / 3, r * r / 4, r * r / 4});
    sum += symmetric(4 * pi * r * r * r / 3, frame, {cap + half * half + 0.75F * half * r, cap, cap});
    return sum;
}

Moments moments(const Sphere& sphere) {
    return moments(Capsule{sphere.center, sphere.center, sphere.radius});
}

Moments moments(const Box& box) {
    const Vec3& half = box.halfExtents;
    return symmetric(8.0 * half.x * half.y * half.z, {box.center, glm::normalize(box.rotation)}, half * half / 3.0F);
}

/// Of the tetrahedron with its fourth corner at the origin; negative where a, b and c turn clockwise from outside.
Moments tetrahedron(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const double volume = glm::dot(a, glm::cross(b, c)) / 6;
    const glm::dvec3 sum = a + b + c;
    const glm::dmat3 squares =
        glm::outerProduct(a, a) + glm::outerProduct(b, b) + glm::outerProduct(c, c) + glm::outerProduct(sum, sum);
    return {volume, sum * (volume / 4), squares * (volume / 20)};
}

Moments moments(const Hull& hull) {
    const HullSurface surface = surfaceOf(hull);
    Moments sum;
    for (const std::vector<int>& face : surface.faces) {
        const auto corner = [&](size_t i) { return glm::dvec3(surface.corners[face[i % face.size()]]); };
        for (size_t i = 1; i < face.size(); ++i) {
            sum += tetrahedron(corner(0), corner(i), corner(i + 1));
        }
    }
    Bounds bounds;
    for (const Vec3& point : hull.points) {
        bounds.add(point);
    }
    const float side = bounds.longestSide();
    const bool flat = sum.volume <= 1e-5 * side * side * side;
    return flat ? moments(Box{bounds.center(), noRotation, glm::max(bounds.size() / 2.0F, 1e-4F)}) : sum;
}

} // namespace

MassProperties massProperties(const Body& body) {
    Moments sum;
    for (const Shape& shape : body.shapes) {
        if (useOf(shape) != ShapeUse::Queries) {
            sum += std::visit([](const auto& solid) { return moments(solid); }, shape);
        }
    }
    const glm::dvec3 centroid = sum.first / sum.volume;
    const Vec3 center = body.centerOfMass.value_or(Vec3(centroid));
    if (body.inertia) {
        return {{center, noRotation}, *body.inertia};
    }
    const glm::dmat3 covariance = sum.second / sum.volume - glm::outerProduct(centroid, centroid);
    const double trace = covariance[0][0] + covariance[1][1] + covariance[2][2];
    const Mat3 unit(covariance / trace);
    btMatrix3x3 spread(toBullet(unit[0]), toBullet(unit[1]), toBullet(unit[2]));
    btMatrix3x3 axes;
    spread.diagonalize(axes, 1e-6F, 32);
    const Vec3 shares(spread[0][0], spread[1][1], spread[2][2]);
    return {fromBullet(btTransform(axes, toBullet(center))), (1.0F - shares) * float(trace * body.mass)};
}

} // namespace ragsmith
