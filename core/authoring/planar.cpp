#include "core/authoring/planar.h"

#include "core/authoring/edits.h"

#include "core/authoring/geometry.h"
#include "core/authoring/shape_edits.h"
#include "core/base/overloaded.h"
#include "core/base/rotation.h"

#include <algorithm>

namespace ragsmith {
namespace {

bool isAlongZ(const Vec3& direction) {
    return std::abs(direction.z) > 0.9999F;
}

void flatten(Hull& hull) {
    Polygon polygon = polygonOf(hull);
    const auto paired = [&](const Vec3& point) { return std::ranges::count(hull.points, point * Vec3(1, 1, -1)) > 0; };
    if (polygon.size() < 3 || (polygon.size() <= mostCorners && std::ranges::all_of(hull.points, paired) &&
                               hull.points.size() <= 2 * mostCorners)) {
        return;
    }
    while (polygon.size() > mostCorners) {
        const auto loss = [&](const Vec2& corner) {
            const size_t i = &corner - polygon.data();
            return turn(polygon[(i + polygon.size() - 1) % polygon.size()], corner, polygon[(i + 1) % polygon.size()]);
        };
        polygon.erase(std::ranges::min_element(polygon, {}, loss));
    }
    hull.points = std::get<Hull>(roundedShape(prismOf(polygon, halfDepthOf(hull)))).points;
}

/// The axis that is nearest to Z becomes Z.
void flatten(Box& box) {
    box.center.z = 0;
    if (const Mat3 axes = glm::mat3_cast(box.rotation); !isAlongZ(axes[2])) {
        const int deep = std::ranges::max({0, 1, 2}, {}, [&](int axis) { return std::abs(axes[axis].z); });
        const Vec3 x = axes[(deep + 1) % 3];
        box.rotation = rotationAboutZ(std::atan2(x.y, x.x));
        box.halfExtents = {box.halfExtents[(deep + 1) % 3], box.halfExtents[(deep + 2) % 3], box.halfExtents[deep]};
    }
}

/// It gets the range that it had about Z, around the reference pose.
void flatten(Joint& joint, const Quat& parent, const Quat& child) {
    joint.parentFrame.position.z = joint.childFrame.position.z = 0;
    const auto* cone = std::get_if<SwingTwistLimit>(&joint.limit);
    if (cone == nullptr && isAlongZ(joint.parentFrame.rotation * axisX) &&
        isAlongZ(joint.childFrame.rotation * axisX)) {
        return;
    }
    const Vec3 limb = joint.childFrame.rotation * (cone != nullptr ? axisX : axisY);
    joint.childFrame.rotation = rotationFromAxes(axisZ, directionOr(limb * Vec3(1, 1, 0), axisX));
    joint.parentFrame.rotation = glm::conjugate(parent) * child * joint.childFrame.rotation;
    if (cone != nullptr) {
        const float half = std::max(cone->swingDeg.x, cone->swingDeg.y);
        joint.limit = HingeLimit{{-half, half}};
    }
    roundNumbers(joint);
}

} // namespace

Hull prismOf(const Polygon& polygon, float halfDepth) {
    Hull hull;
    for (const float z : {halfDepth, -halfDepth}) {
        std::ranges::transform(polygon, std::back_inserter(hull.points), [z](const Vec2& at) { return Vec3(at, z); });
    }
    return hull;
}

Polygon polygonOf(const Hull& hull) {
    return convexHull({hull.points.begin(), hull.points.end()});
}

float halfDepthOf(const Hull& hull) {
    return boundsOf(hull.points).size().z / 2;
}

void keepInPlane(Assembly& assembly) {
    if (!assembly.planar) {
        return;
    }
    for (Body& body : assembly.bodies) {
        body.grip.position.z = 0;
        if (!isAlongZ(body.grip.rotation * axisZ) || (body.grip.rotation * axisZ).z < 0) {
            body.grip.rotation = rotationAboutZ(angleAboutZ(body.grip.rotation));
        }
        if (body.centerOfMass) {
            body.centerOfMass->z = 0;
        }
        for (Shape& shape : body.shapes) {
            std::visit(Overloaded{[](Capsule& capsule) { capsule.a.z = capsule.b.z = 0; },
                                  [](Sphere& sphere) { sphere.center.z = 0; }, [](auto& other) { flatten(other); }},
                       shape);
        }
    }
    for (ExtraJoint& joint : assembly.extraJoints) {
        joint.firstPoint.z = joint.secondPoint.z = 0;
    }
    for (Joint& joint : assembly.joints) {
        const int parent = findBody(assembly, joint.parent);
        const int child = findBody(assembly, joint.child);
        if (parent != none && child != none) {
            flatten(joint, assembly.bodies[parent].bind.rotation, assembly.bodies[child].bind.rotation);
        }
    }
}

} // namespace ragsmith
