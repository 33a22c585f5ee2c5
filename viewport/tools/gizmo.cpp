#include "viewport/tools/gizmo.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float armPixels = 82;
constexpr Color neutral{0.95F, 0.96F, 0.98F, 1};

struct Arm {
    Studio& studio;
    const Camera& camera;
    const GizmoTarget& target;
    Mat3 axes;
    int axis;
    float pixels = armPixels;

    Vec3 origin() const { return target.frame.position; }
    float length() const { return pixels * metresPerPixel(camera, origin()); }
    std::string letter() const { return std::string(1, "XYZ"[axis]); }

    /// Empty while the axis points at the camera, where a drag along it could not be controlled.
    std::vector<Vec2> path() const {
        const bool endOn = std::abs(glm::dot(viewDirection(camera, origin()), axes[axis])) > 0.97F;
        return endOn ? std::vector<Vec2>()
                     : pathOf(camera, {origin() + axes[axis] * length() * 0.2F, origin() + axes[axis] * length()});
    }

    /// `motion` takes the metres along the axis at the press and now.
    auto slide(const std::string& verb, const std::function<GizmoMotion(float, float, const Snap&)>& motion) const {
        return [&studio = studio, &camera = camera, target = target, way = axes[axis], verb,
                motion](const Pointer& press) {
            const float from = distanceAlong(camera, press.pixel, target.frame.position, way);
            return editingDrag(studio, verb + target.name, [=, &studio, &camera](Profile& profile, const Pointer& now) {
                target.apply(profile,
                             motion(from, distanceAlong(camera, now.pixel, target.frame.position, way), {studio, now}));
            });
        };
    }

    Handle arrow() const {
        return {"move." + letter(),
                "Drag to move along " + letter() + ".",
                Handle::Look::Arrow,
                axisColors[axis],
                path(),
                slide("Move ", [way = axes[axis]](float from, float to, const Snap& snap) {
                    return GizmoMotion{.shift = way * snap.length(to - from)};
                })};
    }

    Handle knob() const {
        return {"scale." + letter(),
                "Drag to scale along " + letter() + ".",
                Handle::Look::Knob,
                axisColors[axis],
                path(),
                slide("Scale ", [axis = axis](float from, float to, const Snap& snap) {
                    GizmoMotion motion;
                    motion.factors[axis] = snap.factor(std::max(0.05F, to / from));
                    return motion;
                })};
    }

    /// Only the half that faces the camera, unless the ring is seen from the front.
    Handle ring() const {
        const Vec3 toEye = -viewDirection(camera, origin());
        const Vec3 u = axes[(axis + 1) % 3];
        const Vec3 v = axes[(axis + 2) % 3];
        const Dial dial{origin(), u * length(), v * length(),
                        glm::degrees(std::atan2(glm::dot(toEye, v), glm::dot(toEye, u)))};
        const int reach = std::abs(glm::dot(toEye, axes[axis])) > 0.9F ? 180 : 96;
        Handle handle{"rotate." + letter(), "Drag to turn about " + letter() + ".", Handle::Look::Line,
                      axisColors[axis]};
        std::vector<float> angles;
        for (int angle = -reach; angle <= reach; angle += 6) {
            if (const auto pixel = pixelOf(camera, dial.at(dial.degrees + float(angle)))) {
                handle.path.push_back(*pixel);
                angles.push_back(dial.degrees + float(angle));
            }
        }
        handle.grab = [&studio = studio, &camera = camera, target = target, way = axes[axis], dial,
                       angles](const Pointer& press) {
            Dial turning = dial;
            turning.degrees = std::ranges::min(
                angles, {}, [&](float angle) { return glm::distance(*pixelOf(camera, dial.at(angle)), press.pixel); });
            const float from = turning.follow(camera, press.pixel);
            return editingDrag(
                studio, "Turn " + target.name, [=, &studio, &camera](Profile& profile, const Pointer& now) mutable {
                    const float degrees = Snap(studio, now).degrees(turning.follow(camera, now.pixel) - from);
                    target.apply(profile, {.turn = glm::angleAxis(glm::radians(degrees), way)});
                });
        };
        return handle;
    }
};

Handle evenScaleHandle(Studio& studio, const Camera& camera, const GizmoTarget& target) {
    return {"scale.all",
            "Drag sideways to scale evenly.",
            Handle::Look::Square,
            neutral,
            pathOf(camera, {target.frame.position}),
            [&studio, target](const Pointer& press) {
                return editingDrag(studio, "Scale " + target.name, [=, &studio](Profile& profile, const Pointer& now) {
                    const float factor = std::exp2((now.pixel.x - press.pixel.x) / (2 * armPixels));
                    target.apply(profile, {.factors = Vec3(Snap(studio, now).factor(factor))});
                });
            }};
}

} // namespace

Handle freeMoveHandle(Studio& studio, const Camera& camera, const GizmoTarget& target) {
    return {"move.free",
            "Drag to move.",
            Handle::Look::HollowDot,
            neutral,
            pathOf(camera, {target.frame.position}),
            [&studio, &camera, target](const Pointer& press) {
                const Vec3 from = pointUnder(camera, press.pixel, target.frame.position);
                return editingDrag(
                    studio, "Move " + target.name, [=, &studio, &camera](Profile& profile, const Pointer& now) {
                        const Vec3 shift = pointUnder(camera, now.pixel, from) - from;
                        const Snap snap(studio, now);
                        target.apply(profile,
                                     {.shift = {snap.length(shift.x), snap.length(shift.y), snap.length(shift.z)}});
                    });
            }};
}

std::vector<Handle> gizmoHandles(Studio& studio, const Camera& camera, const GizmoTarget& target) {
    const Gizmo kind = studio.settings().gizmo;
    const bool local = studio.settings().localAxes || kind == Gizmo::Scale;
    std::vector<Handle> handles;
    for (const int axis : {0, 1, 2}) {
        const Arm arm{studio, camera, target, local ? glm::mat3_cast(target.frame.rotation) : Mat3(1), axis};
        if (!camera.flat || (kind == Gizmo::Rotate) == (std::abs(arm.axes[axis].z) > 0.5F)) {
            handles.push_back(kind == Gizmo::Rotate ? arm.ring() : kind == Gizmo::Scale ? arm.knob() : arm.arrow());
        }
    }
    if (kind != Gizmo::Rotate) {
        handles.push_back((kind == Gizmo::Scale ? evenScaleHandle : freeMoveHandle)(studio, camera, target));
    }
    return handles;
}

std::vector<Handle> placingHandles(Studio& studio, const Camera& camera, const GizmoTarget& target) {
    const Mat3 axes = studio.settings().localAxes ? glm::mat3_cast(target.frame.rotation) : Mat3(1);
    std::vector<Handle> handles{freeMoveHandle(studio, camera, target)};
    for (const int axis : {0, 1, 2}) {
        const bool deep = std::abs(axes[axis].z) > 0.5F;
        if (!camera.flat || !deep) {
            handles.push_back(Arm{studio, camera, target, axes, axis, armPixels * 0.7F}.arrow());
        }
        if (!camera.flat || deep) {
            handles.push_back(Arm{studio, camera, target, axes, axis}.ring());
        }
    }
    return handles;
}

} // namespace ragsmith
