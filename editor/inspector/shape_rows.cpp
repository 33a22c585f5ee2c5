#include "core/authoring/automatic.h"
#include "core/authoring/geometry.h"
#include "core/authoring/shape_edits.h"
#include "core/base/rotation.h"
#include "editor/inspector/body_rows.h"
#include <QMenu>

namespace ragsmith {
namespace {

constexpr Quantity extent{"cm", 0.1, 1e5, 1, 0.2, 100, {"X", "Y"}};
constexpr Quantity radius{"cm", 0.05, 1e5, 2, 0.1, 100};
constexpr Quantity length{"cm", 0, 1e5, 2, 0.2, 100};

/// The rows of one shape, which is a `Kind`.
template <class Kind>
struct ShapeRows {
    BodyRows rows;
    int shape;

    Property property(const std::function<float(const Kind&)>& get,
                      const std::function<void(Kind&, float)>& set) const {
        const auto of = [shape = shape](auto& body) -> auto& {
            return body.shapes[std::min<size_t>(shape, body.shapes.size() - 1)];
        };
        return {[=](const Assembly& assembly, int body) {
                    const Kind* kind = std::get_if<Kind>(&of(assembly.bodies[body]));
                    return kind != nullptr ? std::optional(get(*kind)) : std::nullopt;
                },
                [=](Assembly& assembly, int body, float value) {
                    Shape& edited = of(assembly.bodies[body]);
                    set(std::get<Kind>(edited), value);
                    edited = roundedShape(edited);
                }};
    }

    void add(const QString& label, const QString& tip, const Quantity& quantity,
             const std::vector<Property>& properties) const {
        rows.addNumbers("shape." + label.toLower(), label, tip, quantity, properties, resetShapes);
    }

    void addVector(const QString& label, const QString& tip, const Quantity& quantity,
                   const std::function<Vec3(const Kind&)>& get, const std::function<void(Kind&, Vec3)>& set) const {
        std::vector<Property> axes;
        for (const int axis : rows.axes()) {
            axes.push_back(property([=](const Kind& kind) { return get(kind)[axis]; },
                                    [=](Kind& kind, float value) {
                                        Vec3 vector = get(kind);
                                        vector[axis] = value;
                                        set(kind, vector);
                                    }));
        }
        add(label, tip, quantity, axes);
    }

    void addPoint(const QString& label, const QString& what, Vec3 Kind::* point) const {
        addVector(label, what + ": " + rows.axisNames() + " in the bone's frame.", centimetres, point,
                  [point](Kind& kind, Vec3 value) { kind.*point = value; });
    }

    void addRadius() const {
        add("Radius", "Half the thickness.", radius,
            {property(&Kind::radius, [](Kind& kind, float value) { kind.radius = value; })});
    }
};

void addDimensions(const ShapeRows<Capsule>& rows) {
    rows.addRadius();
    rows.add("Length", "Between the centres of the two caps.", length,
             {rows.property([](const Capsule& capsule) { return glm::distance(capsule.a, capsule.b); },
                            [](Capsule& capsule, float value) {
                                const Vec3 middle = (capsule.a + capsule.b) * 0.5F;
                                const Vec3 half = directionOr(capsule.b - capsule.a, axisY) * (value / 2);
                                capsule.a = middle - half;
                                capsule.b = middle + half;
                            })});
    rows.addPoint("Start", "The centre of one cap", &Capsule::a);
    rows.addPoint("End", "The centre of the other cap", &Capsule::b);
}

void addDimensions(const ShapeRows<Sphere>& rows) {
    rows.addRadius();
    rows.addPoint("Centre", "The centre", &Sphere::center);
}

void addDimensions(const ShapeRows<Box>& rows) {
    rows.addVector(
        "Size", "The whole length of each side.", extent, [](const Box& box) { return box.halfExtents * 2.0F; },
        [](Box& box, Vec3 size) { box.halfExtents = size * 0.5F; });
    rows.addPoint("Centre", "The centre", &Box::center);
    if (rows.rows.profile().planar) {
        rows.add("Rotation", "Counter-clockwise from the bone's X.", degrees,
                 {rows.property([](const Box& box) { return glm::degrees(angleAboutZ(box.rotation)); },
                                [](Box& box, float angle) { box.rotation = rotationAboutZ(glm::radians(angle)); })});
        return;
    }
    rows.addVector(
        "Rotation", "About the bone's X, then its Y, then its Z.", degrees,
        [](const Box& box) { return glm::degrees(glm::eulerAngles(box.rotation)); },
        [](Box& box, Vec3 degrees) { box.rotation = Quat(glm::radians(degrees)); });
}

void addDimensions(const ShapeRows<Hull>& rows) {
    const auto moveInto = [](Hull& hull, const Vec3& center, const Vec3& size) {
        const Bounds before = boundsOf(hull.points);
        for (Vec3& point : hull.points) {
            point = center + (point - before.center()) * size / glm::max(before.size(), 1e-6F);
        }
    };
    rows.addVector(
        "Size", "Along the bone's " + rows.rows.axisNames() + ".", extent,
        [](const Hull& hull) { return boundsOf(hull.points).size(); },
        [moveInto](Hull& hull, Vec3 size) { moveInto(hull, boundsOf(hull.points).center(), size); });
    rows.addVector(
        "Centre", "The middle: " + rows.rows.axisNames() + " in the bone's frame.", centimetres,
        [](const Hull& hull) { return boundsOf(hull.points).center(); },
        [moveInto](Hull& hull, Vec3 center) { moveInto(hull, center, boundsOf(hull.points).size()); });
}

void addChoiceRows(const BodyRows& rows) {
    Studio& studio = rows.studio;
    const Commands& commands = rows.commands;
    const auto run = [&](const char* id) { return [action = commands[id]] { action->trigger(); }; };
    QStringList entries;
    for (size_t shape = 1; shape <= rows.active().shapes.size(); ++shape) {
        entries << QString("%1 of %2").arg(shape).arg(rows.active().shapes.size());
    }
    QWidget* add =
        rows.form.iconButton("shape.add", "add", "Add a shape to this body.", [&commands, &form = rows.form] {
            QMenu::exec({commands["addCapsule"], commands["addSphere"], commands["addBox"], commands["addHull"]},
                        QCursor::pos(), nullptr, form.window());
        });
    QWidget* remove = rows.form.iconButton("shape.remove", "remove", "Remove this shape.", run("deleteShape"));
    remove->setEnabled(entries.size() > 1);
    rows.form.addRow(
        "Shape", "Which of the body's shapes has the handles.",
        {rows.form.choice(
             "shape.index", entries, [&studio] { return studio.activeShape(); },
             [&studio](int shape) { studio.setActiveShape(shape); }),
         add, rows.form.iconButton("shape.copy", "duplicate", "Add a copy of this shape.", run("duplicateShape")),
         remove},
        {},
        rows.mark("shapes", [rows](const Body& fitted) { return fitted.shapes != rows.active().shapes; }, resetShapes));
    const auto convert = [&studio](int type) {
        convertShape(studio, std::array<Shape, 4>{Capsule{}, Sphere{}, Box{}, Hull{}}[type]);
    };
    rows.addChoice(
        "shape.type", "Type", "Capsules and spheres are the cheapest to simulate, hulls the dearest.",
        rows.profile().planar ? QStringList{"Capsule", "Circle", "Box", "Polygon"}
                              : QStringList{"Capsule", "Sphere", "Box", "Hull"},
        [rows] { return int(rows.active().shapes[rows.studio.activeShape()].index()); }, convert);
    const auto setUses = [&studio](int use) {
        editBodies(studio, "Change the use of a shape of", [&](Profile& profile, int body) {
            std::vector<Shape>& shapes = profile.bodies[body].shapes;
            setUse(shapes[std::min<size_t>(studio.activeShape(), shapes.size() - 1)], ShapeUse(use));
        });
    };
    rows.addChoice(
        "shape.use", "Used for", "A shape for hits only has no mass, and nothing but rays meets it.",
        {"Physics and hits", "Physics only", "Hits only"},
        [rows] { return int(useOf(rows.active().shapes[rows.studio.activeShape()])); }, setUses);
}

} // namespace

void addShapeRows(const BodyRows& rows) {
    rows.form.addHeading("Shape");
    addChoiceRows(rows);
    const int shape = rows.studio.activeShape();
    std::visit([&]<class Kind>(const Kind&) { addDimensions(ShapeRows<Kind>{rows, shape}); },
               rows.active().shapes[shape]);
}

} // namespace ragsmith
