#include "core/authoring/mirror.h"
#include "core/authoring/planar.h"
#include "core/authoring/shape_edits.h"
#include "core/base/rotation.h"
#include "viewport/tools/gizmo.h"
#include "viewport/tools/tool.h"
#include <algorithm>

namespace ragsmith {
namespace {

constexpr Color endColor{1, 0.86F, 0.35F, 1};
constexpr Color radiusColor{0.45F, 0.92F, 0.85F, 1};
constexpr float thinnest = 0.0005F; ///< Metres.

/// Where a drag in the plane of the screen takes a point of a body.
Vec3 dragged(const Studio& studio, const Camera& camera, const Transform& modelFromBody, const Vec3& point,
             const Pointer& press, const Pointer& now) {
    const Vec3 place = modelFromBody * point;
    const Vec3 shift = pointUnder(camera, now.pixel, place) - pointUnder(camera, press.pixel, place);
    const Snap snap(studio, now);
    return inverse(modelFromBody) * (place + Vec3(snap.length(shift.x), snap.length(shift.y), snap.length(shift.z)));
}

/// The handles that change one measure of one shape, which is a `Kind`.
template <class Kind>
struct DirectHandles {
    Studio& studio;
    const Camera& camera;
    int body;
    int index;
    Transform modelFromBody;
    std::vector<Handle> handles{};

    void add(const std::string& id, const std::string& what, Handle::Look look, const Color& color, const Vec3& place,
             const std::function<void(Kind&, const Pointer& press, const Pointer& now)>& change) {
        const std::string name = "Change the " + what + " of " + studio.document.profile().bodies[body].name;
        handles.push_back({id, "Drag to change the " + what + ".", look, color, pathOf(camera, {place}),
                           [&shared = studio, name, change, body = body, index = index](const Pointer& press) {
                               return editingDrag(shared, name, [=](Profile& profile, const Pointer& now) {
                                   Shape& shape = profile.bodies[body].shapes[index];
                                   change(std::get<Kind>(shape), press, now);
                                   shape = roundedShape(shape);
                               });
                           }});
    }

    /// One that moves in the plane of the screen.
    void addPoint(const std::string& id, const std::string& what, const Vec3& point,
                  const std::function<Vec3&(Kind&)>& held) {
        add(id, what, Handle::Look::Dot, endColor, modelFromBody * point,
            [&shared = studio, &view = camera, frame = modelFromBody, held](Kind& kind, const Pointer& press,
                                                                            const Pointer& now) {
                held(kind) = dragged(shared, view, frame, held(kind), press, now);
            });
    }

    /// One that slides along `outward`, a direction in the body's frame. `resize` takes the metres moved.
    void addSlider(const std::string& id, const std::string& what, const Color& color, const Vec3& point,
                   const Vec3& outward, const std::function<void(Kind&, float, const Snap&)>& resize) {
        const Vec3 place = modelFromBody * point;
        const Vec3 way = modelFromBody.rotation * outward;
        if (std::abs(glm::dot(way, viewDirection(camera, place))) < 0.97F) {
            add(id, what, Handle::Look::Square, color, place,
                [=, &shared = studio, &view = camera](Kind& kind, const Pointer& press, const Pointer& now) {
                    resize(kind,
                           distanceAlong(view, now.pixel, place, way) - distanceAlong(view, press.pixel, place, way),
                           {shared, now});
                });
        }
    }

    /// On the outline, on both sides.
    void addRadius(const Vec3& center, const Vec3& along, float radius) {
        const Vec3 sight = glm::conjugate(modelFromBody.rotation) * viewDirection(camera, modelFromBody * center);
        const Vec3 aside = directionOr(glm::cross(along, sight), anyPerpendicular(sight));
        for (const float side : {1.0F, -1.0F}) {
            addSlider(side > 0 ? "radius" : "radius.other", "radius", radiusColor, center + aside * side * radius,
                      aside * side, [](Kind& kind, float moved, const Snap& snap) {
                          kind.radius = std::max(thinnest, snap.length(kind.radius + moved));
                      });
        }
    }

    void addAll(const Capsule& capsule) {
        addRadius((capsule.a + capsule.b) / 2.0F, capsule.b - capsule.a, capsule.radius);
        addPoint("end.a", "end", capsule.a, &Capsule::a);
        addPoint("end.b", "end", capsule.b, &Capsule::b);
    }

    void addAll(const Sphere& sphere) {
        addRadius(sphere.center, glm::conjugate(modelFromBody.rotation) * axisY, sphere.radius);
    }

    /// The opposite face stays where it is.
    void addAll(const Box& box) {
        for (int face = 0; face < 6; ++face) {
            const int axis = face / 2;
            const Vec3 outward = glm::mat3_cast(box.rotation)[axis] * (face % 2 == 0 ? 1.0F : -1.0F);
            addSlider("face." + std::to_string(face), "size", axisColors[axis],
                      box.center + outward * box.halfExtents[axis], outward,
                      [=](Box& edited, float moved, const Snap& snap) {
                          const float half = std::max(thinnest, snap.length(2 * edited.halfExtents[axis] + moved) / 2);
                          edited.center += outward * (half - edited.halfExtents[axis]);
                          edited.halfExtents[axis] = half;
                      });
        }
    }

    /// It stays convex, so a corner that is dragged inside is gone.
    void addPolygon(const Polygon& polygon) {
        const auto addCorner = [&](const std::string& id, Handle::Look look, const Vec2& corner,
                                   const Polygon& others) {
            add(id, "outline", look, endColor, modelFromBody * Vec3(corner, 0),
                [=, &shared = studio, &view = camera, frame = modelFromBody](Hull& hull, const Pointer& press,
                                                                             const Pointer& now) {
                    Polygon corners = others;
                    corners.emplace_back(dragged(shared, view, frame, Vec3(corner, 0), press, now));
                    corners = convexHull(corners);
                    hull.points = signedArea(corners) > thinnest * thinnest ? prismOf(corners, halfDepthOf(hull)).points
                                                                            : hull.points;
                });
        };
        for (size_t i = 0; i < polygon.size(); ++i) {
            Polygon others = polygon;
            others.erase(others.begin() + ptrdiff_t(i));
            addCorner("corner." + std::to_string(i), Handle::Look::Dot, polygon[i], others);
            handles.back().hint = "Drag to move the corner, or into the polygon to remove it.";
            if (polygon.size() < mostCorners) {
                addCorner("edge." + std::to_string(i), Handle::Look::HollowDot,
                          (polygon[i] + polygon[(i + 1) % polygon.size()]) / 2.0F, polygon);
                handles.back().hint = "Drag outward to add a corner.";
            }
        }
    }

    void addAll(const Hull& hull) {
        if (camera.flat) {
            addPolygon(polygonOf(hull));
            return;
        }
        for (size_t corner = 0; corner < hull.points.size(); ++corner) {
            addPoint("corner." + std::to_string(corner), "corner", hull.points[corner],
                     [corner](Hull& edited) -> Vec3& { return edited.points[corner]; });
        }
    }
};

class ShapesTool final : public Tool {
public:
    using Tool::Tool;

    std::vector<Handle> handles() const override {
        const int body = studio.document.activeBody();
        if (body == none) {
            return {};
        }
        const Shape& shape = profile().bodies[body].shapes[studio.activeShape()];
        const GizmoTarget target{frame().bodies[body] * shapeFrame(shape), "the shape of " + studio.selectionName(),
                                 mover()};
        if (studio.settings().gizmo != Gizmo::Handles) {
            return gizmoHandles(studio, camera, target);
        }
        std::vector<Handle> direct = std::visit(
            [&]<class Kind>(const Kind& kind) {
                DirectHandles<Kind> made{studio, camera, body, studio.activeShape(), frame().bodies[body]};
                made.addAll(kind);
                return made.handles;
            },
            shape);
        direct.insert(direct.begin(), freeMoveHandle(studio, camera, target));
        return direct;
    }

    void adjust(ViewOptions& /*options*/, Highlights& highlights) const override {
        highlights.activeShape = studio.activeShape();
    }

    std::string hint(int body) const override {
        if (body != none && body != studio.document.activeBody()) {
            return "Click to select " + profile().bodies[body].name + "; Shift adds it.";
        }
        return studio.document.activeBody() == none ? "Click a body to edit its shape, or drag a box round several."
                                                    : "Drag a handle to change the shape.";
    }

private:
    /// Moves the active shape, and all shapes of the other selected bodies, each about its own centre.
    std::function<void(Profile&, const GizmoMotion&)> mover() const {
        std::vector<int> bodies = studio.document.selectedBodies();
        const bool several = bodies.size() > 1;
        // Of two selected mirror images, the one on the active body's side leads.
        const auto side = [this](int body) { return profile().bodies[body].bind.position.x; };
        std::erase_if(bodies, [&, all = bodies](int body) {
            const int other = several && studio.settings().symmetry ? mirrorBody(profile(), body) : none;
            return other != body && std::ranges::count(all, other) > 0 &&
                   (side(body) > side(other)) != (side(all.back()) >= side(0));
        });
        return [bodies, several, active = studio.activeShape(), frames = frame().bodies](Profile& profile,
                                                                                         const GizmoMotion& motion) {
            for (const int body : bodies) {
                const Quat back = glm::conjugate(frames[body].rotation);
                const Quat turn = back * motion.turn * frames[body].rotation;
                for (int index = 0; Shape & shape : profile.bodies[body].shapes) {
                    if (index++ == active || several) {
                        const Vec3 center = shapeFrame(shape).position;
                        shape = roundedShape(transformed(scaledShape(shape, motion.factors),
                                                         {center + back * motion.shift - turn * center, turn}));
                    }
                }
            }
        };
    }
};

} // namespace

std::unique_ptr<Tool> makeShapesTool(Studio& studio, const Camera& camera) {
    return std::make_unique<ShapesTool>(studio, camera);
}

} // namespace ragsmith
