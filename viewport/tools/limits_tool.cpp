#include "core/authoring/edits.h"
#include "core/authoring/joint_edits.h"
#include "core/base/rotation.h"
#include "viewport/scene/limit_figure.h"
#include "viewport/session/selection_commands.h"
#include "viewport/tools/extras_handles.h"
#include "viewport/tools/gizmo.h"
#include "viewport/tools/tool.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float activePixels = 115; ///< The radius of the limit that has the handles.
constexpr float otherPixels = 55;

/// One end of one range of a joint.
struct Stop {
    std::string id;
    std::string what;
    Color color;
    Dial dial;                                   ///< At the present angle.
    AngleRange allowed;                          ///< So that it cannot pass the other end.
    std::function<void(Joint&, float)> set;      ///< Degrees.
    std::function<Quat(float radians)> rotation; ///< Of the joint as it is now, when it stands at that angle.
};

Dial dialOf(const Transform& frame, const Vec3& zero, const Vec3& quarter, float radius, float degrees) {
    return {frame.position, frame.rotation * zero * radius, frame.rotation * quarter * radius, degrees};
}

/// The two ends of a hinge's angle or of a twist, which turn about X.
template <class Limit>
void addArcStops(std::vector<Stop>& stops, const std::string& what, const Color& color, const Transform& frame,
                 float radius, const Limit& limit, AngleRange Limit::* range, const Vec2& swing) {
    for (const auto end : {&AngleRange::low, &AngleRange::high}) {
        const bool low = end == &AngleRange::low;
        stops.push_back({what + (low ? ".low" : ".high"), what, color,
                         dialOf(frame, axisY, axisZ, radius, limit.*range.*end),
                         low ? AngleRange{-180, (limit.*range).high} : AngleRange{(limit.*range).low, 180},
                         [=](Joint& joint, float degrees) { std::get<Limit>(joint.limit).*range.*end = degrees; },
                         [=](float radians) { return fromSwingTwist({swing, radians}); }});
    }
}

void addConeStops(std::vector<Stop>& stops, const Transform& frame, float radius, const SwingTwistLimit& cone,
                  float twist) {
    for (const int axis : {0, 1}) {
        for (const float side : {-1.0F, 1.0F}) {
            const float half = cone.swingDeg[axis];
            stops.push_back(
                {std::string("swing.") + "yz"[axis] + (side < 0 ? ".low" : ".high"), "swing", swingColor,
                 dialOf(frame, axisX, axis == 0 ? -axisZ : axisY, radius, side * half),
                 side < 0 ? AngleRange{half - 358, half} : AngleRange{-half, 358 - half},
                 [=](Joint& joint, float degrees) {
                     setSwingRange(joint, axis, side < 0 ? AngleRange{degrees, half} : AngleRange{-half, degrees});
                 },
                 [=](float radians) { return fromSwingTwist({Vec2(axis == 0, axis == 1) * radians, twist}); }});
        }
    }
}

class LimitsTool final : public Tool {
public:
    using Tool::Tool;

    std::vector<Handle> handles() const override {
        std::vector<Handle> all = extraJointHandles(studio, camera);
        std::ranges::move(limitHandles(), std::back_inserter(all));
        return all;
    }

    std::vector<Handle> limitHandles() const {
        const int index = activeJoint();
        if (index == none) {
            return {};
        }
        if (const Gizmo gizmo = studio.settings().gizmo; gizmo == Gizmo::Move || gizmo == Gizmo::Rotate) {
            return gizmoHandles(studio, camera, frameTarget(index));
        }
        std::vector<Handle> handles;
        for (const Stop& stop : stopsOf(profile().joints[index])) {
            handles.push_back({stop.id, "Drag to change this side of the " + stop.what + ".", Handle::Look::Dot,
                               stop.color, pathOf(camera, {stop.dial.at(stop.dial.degrees)}),
                               [this, index, stop](const Pointer& press) { return dragStop(index, stop, press); }});
        }
        return handles;
    }

    void adjust(ViewOptions& options, Highlights& highlights) const override {
        options.allLimits = options.allLimits || activeJoint() == none;
        highlights.faintShapes = true;
    }

    void draw(Scene& scene) const override {
        DrawList& list = scene.drawList;
        for (const int index : selectedJoints(studio.document)) {
            const Joint& joint = profile().joints[index];
            const auto [place, rotation] = placeJoint(profile(), frame(), joint);
            const float radius =
                (index == activeJoint() ? activePixels : otherPixels) * metresPerPixel(camera, place.position);
            addLimit(list.marks, joint.limit, place, rotation, {radius, true});
            if (const ClipReview* review = studio.playback.posing().review()) {
                const auto& [rotations, broken] = review->joints()[index];
                addSamples(list.marks, joint.limit, place, radius, rotations, broken);
            }
        }
    }

    std::optional<Drag> drag(const Hit& hit, const Pointer& pointer) const override {
        const int index = findJointOfChild(profile(), profile().bodies[hit.body].name);
        if (index == none || pointer.shift) {
            return {};
        }
        if (hit.body != studio.document.activeBody()) {
            selectBodies(studio.document, {hit.body});
        }
        const Joint joint = profile().joints[index];
        const auto [place, start] = placeJoint(profile(), frame(), joint);
        const Turns before = studio.playback.posing().turns;
        const auto follow = std::holds_alternative<HingeLimit>(joint.limit) ? followHinge(place, start, hit.point)
                                                                            : followCone(place, start, hit.point);
        return Drag{[=, this](const Pointer& now) {
                        const Quat wanted = follow(now.pixel);
                        Turns turns = before;
                        turns[joint.child] = turnFor(joint, now.ctrl ? wanted : clampedToLimit(joint.limit, wanted));
                        studio.playback.setTurns(turns);
                    },
                    [=, this](bool keep) { studio.playback.setTurns(keep ? studio.playback.posing().turns : before); },
                    "Hold Ctrl to go past the limit; G then grows the limit to the pose. Escape cancels."};
    }

    std::string hint(int body) const override {
        return body != none
                   ? "Click to select the joint of " + profile().bodies[body].name + ", or drag to try its range."
               : activeJoint() == none ? "Click a limb to edit its joint, or drag it to try its range."
                                       : "Drag a dot to change one side of the limit.";
    }

private:
    using Follow = std::function<Quat(const Vec2& pixel)>;

    int activeJoint() const {
        const int body = studio.document.activeBody();
        return body == none ? none : findJointOfChild(profile(), profile().bodies[body].name);
    }

    std::vector<Stop> stopsOf(const Joint& joint) const {
        const auto [place, rotation] = placeJoint(profile(), frame(), joint);
        const float radius = activePixels * metresPerPixel(camera, place.position);
        const SwingTwist now = toSwingTwist(rotation);
        std::vector<Stop> stops;
        if (const auto* hinge = std::get_if<HingeLimit>(&joint.limit)) {
            addArcStops(stops, "angle", hingeColor, place, radius, *hinge, &HingeLimit::angleDeg, Vec2(0));
        } else if (const auto* cone = std::get_if<SwingTwistLimit>(&joint.limit)) {
            addConeStops(stops, place, radius, *cone, now.twist);
            const Quat swung = place.rotation * fromSwingTwist({now.swing});
            addArcStops(stops, "twist", twistColor, {place.position + swung * axisX * radius * collarPlace, swung},
                        radius * collarSize, *cone, &SwingTwistLimit::twistDeg, now.swing);
        }
        return stops;
    }

    /// The limb is posed at the stop for as long as the drag lasts.
    Drag dragStop(int index, const Stop& stop, const Pointer& press) const {
        const Joint joint = profile().joints[index];
        const Turns before = studio.playback.posing().turns;
        const auto dial = std::make_shared<Dial>(stop.dial);
        const float offset = stop.dial.degrees - dial->follow(camera, press.pixel);
        const auto angleAt = [=, this](const Pointer& now) {
            const float degrees = std::round(Snap(studio, now).degrees(dial->follow(camera, now.pixel) + offset));
            return std::clamp(degrees, stop.allowed.low, stop.allowed.high);
        };
        const Drag editing = editingDrag(studio, "Change the " + stop.what + " of " + joint.child,
                                         [=](Profile& profile, const Pointer& now) {
                                             stop.set(profile.joints[index], angleAt(now));
                                             roundNumbers(profile.joints[index]);
                                         });
        return {[=, this](const Pointer& now) {
                    editing.move(now);
                    Turns turns = before;
                    turns[joint.child] = turnFor(joint, stop.rotation(glm::radians(angleAt(now))));
                    studio.playback.setTurns(turns);
                },
                [=, this](bool keep) {
                    studio.playback.setTurns(before);
                    editing.end(keep);
                },
                editing.hint};
    }

    /// Turning aims a cone. A hinge turns in both its bodies, or the reference pose would break it.
    GizmoTarget frameTarget(int index) const {
        const Joint& joint = profile().joints[index];
        const Quat parent = frame().bodies[findBody(profile(), joint.parent)].rotation;
        const Quat child = frame().bodies[findBody(profile(), joint.child)].rotation;
        return {placeJoint(profile(), frame(), joint).frame, "the joint of " + joint.child,
                [=](Profile& edited, const GizmoMotion& motion) {
                    Joint& moved = edited.joints[index];
                    const Transform childBind = edited.bodies[findBody(edited, moved.child)].bind;
                    const Transform parentBind = edited.bodies[findBody(edited, moved.parent)].bind;
                    moved.childFrame.position += glm::conjugate(child) * motion.shift;
                    moved.parentFrame.position = inverse(parentBind) * (childBind * moved.childFrame.position);
                    const Quat turn = glm::conjugate(parent) * motion.turn * parent;
                    moved.parentFrame.rotation = turn * moved.parentFrame.rotation;
                    if (!std::holds_alternative<SwingTwistLimit>(moved.limit)) {
                        const Quat childFromParent = glm::conjugate(childBind.rotation) * parentBind.rotation;
                        moved.childFrame.rotation =
                            childFromParent * turn * glm::conjugate(childFromParent) * moved.childFrame.rotation;
                    }
                    roundNumbers(moved);
                }};
    }

    Follow followHinge(const Transform& place, const Quat& start, const Vec3& point) const {
        const Vec3 axis = place.rotation * axisX;
        const Vec3 center = place.position + axis * glm::dot(point - place.position, axis);
        return [this, from = toSwingTwist(start).twist,
                dial = std::make_shared<Dial>(Dial{center, point - center, glm::cross(axis, point - center)})](
                   const Vec2& pixel) {
            return fromSwingTwist({.twist = from + glm::radians(dial->follow(camera, pixel))});
        };
    }

    /// The limb turns toward the pointer in the plane of the screen, and keeps its twist.
    Follow followCone(const Transform& place, const Quat& start, const Vec3& point) const {
        const Quat back = glm::conjugate(place.rotation);
        const Vec3 from = start * axisX;
        const Vec3 arm = back * (point - place.position);
        const float reach = std::max(glm::dot(arm, from), 0.5F * glm::length(arm));
        return [=, this](const Vec2& pixel) {
            const Vec3 to = directionOr(from * reach + back * (pointUnder(camera, pixel, point) - point), from);
            return fromSwingTwist({toSwingTwist(rotationBetween(from, to) * start).swing, toSwingTwist(start).twist});
        };
    }
};

} // namespace

std::unique_ptr<Tool> makeLimitsTool(Studio& studio, const Camera& camera) {
    return std::make_unique<LimitsTool>(studio, camera);
}

} // namespace ragsmith
