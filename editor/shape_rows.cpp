#include "core/authoring/edits.h"
#include "core/authoring/shape_edits.h"
#include "core/base/capacity.h"
#include "core/base/rotation.h"
#include "editor/body_rows.h"
#include "viewport/framing.h"

namespace ragsmith {
namespace {

constexpr Quantity place{"cm", -1e5, 1e5, 1, 0.2, 100};
constexpr Quantity extent{"cm", 0.1, 1e5, 1, 0.2, 100};
constexpr Quantity radius{"cm", 0.05, 1e5, 2, 0.1, 100};
constexpr Quantity length{"cm", 0, 1e5, 2, 0.2, 100};
constexpr Quantity turn{"°", -180, 180, 1, 1};

/// With numbers as short as a saved file should show.
Shape rounded(Shape shape) {
    Assembly one{.bodies = {Body{.shapes = {std::move(shape)}}}};
    roundNumbers(one);
    return one.bodies[0].shapes[0];
}

/// The rows of one shape, which is a `Kind`.
template <class Kind>
struct ShapeRows {
    BodyRows rows;
    int shape;

    Property property(const std::function<float(const Kind&)>& get,
                      const std::function<void(Kind&, float)>& set) const {
        return {[get, body = rows.body, shape = shape](const Profile& p) {
                    return get(std::get<Kind>(p.bodies[body].shapes[shape]));
                },
                [set, body = rows.body, shape = shape](Profile& p, float value) {
                    Shape& edited = p.bodies[body].shapes[shape];
                    set(std::get<Kind>(edited), value);
                    edited = rounded(edited);
                }};
    }

    void add(const QString& label, const QString& tip, const Quantity& quantity,
             const std::vector<Property>& properties) const {
        rows.addNumbers(QString("shape%1.%2").arg(shape).arg(label.toLower()), label, tip, quantity, properties);
    }

    void addVector(const QString& label, const QString& tip, const Quantity& quantity,
                   const std::function<Vec3(const Kind&)>& get, const std::function<void(Kind&, Vec3)>& set) const {
        std::vector<Property> axes;
        for (const int axis : {0, 1, 2}) {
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
        addVector(label, what + ": X, Y and Z in the bone's frame.", place, point,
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
    rows.addVector(
        "Rotation", "About the bone's X, then its Y, then its Z.", turn,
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
        "Size", "Along the bone's X, Y and Z.", extent, [](const Hull& hull) { return boundsOf(hull.points).size(); },
        [moveInto](Hull& hull, Vec3 size) { moveInto(hull, boundsOf(hull.points).center(), size); });
    rows.addVector(
        "Centre", "The middle: X, Y and Z in the bone's frame.", place,
        [](const Hull& hull) { return boundsOf(hull.points).center(); },
        [moveInto](Hull& hull, Vec3 center) { moveInto(hull, center, boundsOf(hull.points).size()); });
}

void addTypeRow(const BodyRows& rows, int shape) {
    const auto shapesOf = [body = rows.body](auto& p) -> auto& { return p.bodies[body].shapes; };
    const auto convert = [=](int type) {
        const std::array<Shape, 4> examples{Capsule{}, Sphere{}, Box{}, Hull{}};
        rows.edit("Change the shape of", [&](Profile& p) {
            shapesOf(p)[shape] = rounded(convertedShape(shapesOf(p)[shape], examples[type]));
        });
    };
    const QString id = QString("shape%1.").arg(shape);
    std::vector<QWidget*> controls{rows.form.choice(
        id + "type", {"Capsule", "Sphere", "Box", "Hull"}, [=] { return int(shapesOf(rows.profile())[shape].index()); },
        convert)};
    const size_t count = shapesOf(rows.profile()).size();
    if (count < capacity::shapesPerBody) {
        controls.push_back(rows.form.iconButton(id + "copy", "add", "Add a copy of this shape to the body.", [=] {
            rows.edit("Add a shape to", [&](Profile& p) { shapesOf(p).push_back(shapesOf(p)[shape]); });
        }));
    }
    if (count > 1) {
        controls.push_back(rows.form.iconButton(id + "remove", "remove", "Remove this shape.", [=] {
            rows.edit("Remove a shape of", [&](Profile& p) { shapesOf(p).erase(shapesOf(p).begin() + shape); });
        }));
    }
    rows.form.addRow("Type", "Capsules and spheres are the cheapest to simulate, hulls the dearest.", controls);
}

} // namespace

void addShapeRows(const BodyRows& rows) {
    const std::vector<Shape>& shapes = rows.profile().bodies[rows.body].shapes;
    for (int i = 0; i < int(shapes.size()); ++i) {
        rows.form.addHeading(shapes.size() == 1 ? "Shape" : QString("Shape %1").arg(i + 1));
        addTypeRow(rows, i);
        std::visit([&]<class Kind>(const Kind&) { addDimensions(ShapeRows<Kind>{rows, i}); }, shapes[i]);
    }
}

} // namespace ragsmith
