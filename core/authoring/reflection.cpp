#include "core/authoring/reflection.h"

#include "core/authoring/automatic.h"
#include "core/authoring/body_edits.h"
#include "core/base/overloaded.h"
#include "core/base/rotation.h"

namespace ragsmith {
namespace {

Mat3 flipped(int axis) {
    Mat3 matrix(1);
    matrix[axis][axis] = -1;
    return matrix;
}

/// As the fitter made the body, so that an edit of its shapes does not change it.
Vec3 fittedDirection(const Profile& profile, int body) {
    const int fitted = automaticBody(profile, body);
    return fitted == none ? limbDirection(profile, body) : limbDirection(*profile.automatic, fitted);
}

} // namespace

Transform Reflection::operator()(const Transform& frame, int turnedAxis) const {
    return {(*this)(frame.position),
            glm::normalize(glm::quat_cast(matrix * glm::mat3_cast(frame.rotation) * flipped(turnedAxis)))};
}

Shape Reflection::operator()(Shape shape) const {
    std::visit(Overloaded{[&](Capsule& capsule) {
                              capsule.a = (*this)(capsule.a);
                              capsule.b = (*this)(capsule.b);
                          },
                          [&](Sphere& sphere) { sphere.center = (*this)(sphere.center); },
                          [&](Box& box) {
                              box.rotation = (*this)(Transform{box.center, box.rotation}, 0).rotation;
                              box.center = (*this)(box.center);
                          },
                          [&](Hull& hull) { std::ranges::transform(hull.points, hull.points.begin(), *this); }},
               shape);
    return shape;
}

Reflection reflection(const Profile& profile, int from, int to) {
    const Transform& source = profile.bodies[from].bind;
    const Transform& target = profile.bodies[to].bind;
    Quat turn = noRotation;
    const Vec3 offset = flipped(0) * (source.position - profile.bodies[0].bind.position) -
                        (target.position - profile.bodies[0].bind.position);
    const Vec3 along = flipped(0) * fittedDirection(profile, from);
    const Vec3 wanted = fittedDirection(profile, to);
    if (from != to && glm::dot(along, wanted) < (glm::length(offset) < 1e-3F ? 0.95F : 0.9999F)) {
        turn = rotationBetween(along, wanted);
    }
    return {glm::mat3_cast(glm::conjugate(target.rotation) * turn) * flipped(0) * glm::mat3_cast(source.rotation)};
}

} // namespace ragsmith
