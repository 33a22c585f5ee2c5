#include "editor/inspector/body_rows.h"

#include "core/authoring/automatic.h"
#include "core/authoring/body_edits.h"
#include "core/authoring/take_names.h"
#include "core/base/failure.h"
#include "core/base/overloaded.h"
#include "core/runtime/rig/definition.h"
#include "editor/widgets/qt_text.h"

namespace ragsmith {
namespace {

Property member(float Body::* field) {
    Property property = bodyProperty([field](auto& body) { return &(body.*field); });
    if (field == &Body::mass) {
        property.set = [](Assembly& assembly, int body, float mass) { setMass(assembly.bodies[body], mass); };
    }
    return property;
}

/// Every plain number of the table.
void addTableRows(const BodyRows& rows) {
    std::vector<Field<Body, float>> numbers;
    forEachField<Body>(
        Overloaded{[&](const Field<Body, float>& field) { numbers.push_back(field); }, [](const auto&) {}});
    for (auto field = numbers.begin(); field != numbers.end();) {
        const FieldRow& row = field->row;
        Quantity quantity = quantityOf(row, field->range);
        std::vector<Property> properties;
        for (; field != numbers.end() && std::string_view(field->row.id) == row.id; ++field) {
            quantity.tags.at(properties.size()) = field->row.tag;
            properties.push_back(member(field->member));
        }
        rows.addNumbers("body.", row, quantity, properties);
    }
}

/// A tick that gives the body a vector of its own, and that vector's three fields.
void addOwnVector(const BodyRows& rows, const QString& id, const QString& label, const QString& tip,
                  const Quantity& quantity, std::optional<Vec3> Body::* field,
                  Vec3 (*simulated)(const Assembly&, int)) {
    const auto setOwn = [=](bool own) {
        editBodies(rows.studio, "Change the " + label.toLower().toStdString() + " of", [&](Profile& profile, int body) {
            profile.bodies[body].*field = own ? std::optional(simulated(profile, body)) : std::nullopt;
        });
    };
    rows.form.addRow(
        label, tip,
        {rows.form.tick(id + ".own", "Set by hand", [=] { return (rows.active().*field).has_value(); }, setOwn)});
    if (rows.active().*field) {
        std::vector<Property> axes;
        for (const int axis : field == &Body::inertia ? std::vector{0, 1, 2} : rows.axes()) {
            axes.push_back(bodyProperty([=](auto& body) { return body.*field ? &(*(body.*field))[axis] : nullptr; }));
        }
        rows.addNumbers(id, "", tip, quantity, axes,
                        [field](Profile& profile, int body) { (profile.bodies[body].*field).reset(); });
    }
}

Vec3 simulatedCenter(const Assembly& assembly, int body) {
    return massProperties(assembly.bodies[body]).bodyFromMass.position;
}

Vec3 simulatedInertia(const Assembly& assembly, int body) {
    const MassProperties mass = simulatedMass(assembly.bodies[body], scaleOf(assembly));
    const Mat3 axes = glm::mat3_cast(mass.bodyFromMass.rotation);
    return glm::matrixCompMult(axes, axes) * mass.inertia;
}

void renameEverywhere(Profile& profile, int body, const std::string& name) {
    profile.takes = withBodyRenamed(profile.takes, profile.bodies[body].name, name);
    renameBody(profile, body, name);
}

QString describeInertia(const Assembly& assembly, int body) {
    const Vec3 inertia = simulatedInertia(assembly, body) * 1e4F;
    const Scale scale = scaleOf(assembly);
    const bool raised =
        simulatedMass(assembly.bodies[body], scale).inertia != massProperties(assembly.bodies[body]).inertia;
    const auto number = [](float value) { return QString::number(value, 'f', value < 100 ? 1 : 0); };
    return QString("It turns with %1, %2 and %3 kg·cm²").arg(number(inertia.x), number(inertia.y), number(inertia.z)) +
           (raised ? QString(": each at least as for a radius of %1 cm, so that its joints hold.")
                         .arg(number(100 * leastGyration * scale.length))
                   : ".");
}

} // namespace

Quantity quantityOf(const FieldRow& row, const FieldRange& range) {
    // In the order of `Unit`.
    constexpr std::array<Quantity, 8> units{{{},
                                             percent,
                                             {"×"},
                                             {"kg", 0, 0, 3, 0.05},
                                             {"N", 0, 0, 1, 20},
                                             {"Hz", 0, 0, 2, 0.05},
                                             {"/s", 0, 0, 1, 0.1},
                                             degrees}};
    Quantity quantity = units[size_t(row.unit)];
    quantity.low =
        range.excludesLow ? std::pow(10.0, -quantity.decimals) : quantity.scale * std::max(range.low, -row.most);
    quantity.high = quantity.scale * row.most;
    return quantity;
}

void BodyRows::addNumbers(const QString& id, const QString& label, const QString& tip, const Quantity& quantity,
                          const std::vector<Property>& properties, const BodyEdit& resetAll,
                          const std::function<bool()>& alsoSet) const {
    const BodyRows rows = *this;
    const std::string what = (label.isEmpty() ? id.section('.', -1).replace('_', ' ') : label).toLower().toStdString();

    std::vector<QWidget*> fields;
    for (const Property& property : properties) {
        const auto setAll = [rows, property](Profile& edited, float value) {
            for (const int each : rows.studio.document.selectedBodies()) {
                if (property.get(edited, each)) {
                    property.set(edited, each, value);
                }
            }
        };
        const NumberGesture gesture{
            .begin =
                [rows, what] {
                    rows.studio.document.begin("Change the " + what + " of " + rows.studio.selectionName());
                },
            .set = [rows, setAll](float value) { rows.studio.update([&](Profile& edited) { setAll(edited, value); }); },
            .end = [rows](bool keep) { keep ? rows.studio.document.commit() : rows.studio.document.cancel(); }};
        NumberField* field = form.number(
            properties.size() == 1 ? id : id + "." + QString::number(fields.size()), quantity,
            [rows, property] { return property.get(rows.profile(), rows.body()).value_or(0); }, gesture);
        form.onRefresh([=] {
            const auto own = property.get(rows.profile(), rows.body());
            field->showMixed(std::ranges::any_of(rows.studio.document.selectedBodies(), [&](int each) {
                return property.get(rows.profile(), each).value_or(own.value_or(0)) != own;
            }));
        });
        if (properties.size() > 1) {
            field->setTag(properties.size() == 2 ? quantity.tags[fields.size()] : QString(QChar("XYZ"[fields.size()])));
        }
        fields.push_back(field);
    }
    const float unseen = 0.5F * std::pow(10.0F, -float(quantity.decimals)) / float(quantity.scale);

    const auto differs = [=](const Body& /*fitted*/) {
        return (alsoSet && alsoSet()) || std::ranges::any_of(properties, [&](const Property& property) {
                   const auto fitted =
                       property.get(*rows.profile().automatic, automaticBody(rows.profile(), rows.body()));
                   return !fitted || std::abs(*fitted - property.get(rows.profile(), rows.body()).value_or(0)) > unseen;
               });
    };
    const auto reset = [=](Profile& edited, int each) {
        const int fitted = automaticBody(edited, each);
        // Twice, since the ends of a range cannot pass each other.
        for (size_t i = 0; i < 2 * properties.size() && fitted != none; ++i) {
            const Property& property = properties[i % properties.size()];
            if (const auto value = property.get(*edited.automatic, fitted); value && property.get(edited, each)) {
                property.set(edited, each, *value);
            } else if (resetAll) {
                resetAll(edited, each);
            }
        }
    };
    form.addRow(label, tip, fields, *quantity.unit != 0 ? quantity.unit : " ",
                mark(toQt(what), differs, alsoSet ? resetAll : BodyEdit(reset)));
}

void BodyRows::addChoice(const QString& id, const QString& label, const QString& tip, const QStringList& entries,
                         const std::function<int()>& get, const std::function<void(int)>& set,
                         const HandMark& handMark) const {
    QComboBox* box = form.choice(id, entries, get, set);
    QObject::connect(box, &QComboBox::activated, box, set);
    form.addRow(label, tip, {box}, {}, handMark);
}

HandMark BodyRows::mark(const QString& label, const std::function<bool(const Body&)>& differs,
                        const BodyEdit& reset) const {
    return {[rows = *this, differs] {
                const int fitted = automaticBody(rows.profile(), rows.body());
                return fitted != none && differs(rows.profile().automatic->bodies[fitted]);
            },
            [&studio = studio, label, reset] {
                resetBodies(studio, "Reset the " + label.toLower().toStdString() + " of", reset);
            }};
}

void addNameRows(const BodyRows& rows) {
    const auto editActive = [rows](const std::string& action, const Edit& edit) {
        rows.studio.report(rows.studio.document.edit(action + rows.active().name, edit));
    };
    const auto rename = [=](const std::string& name) {
        if (name != rows.active().name && findBody(rows.profile(), name) != none) {
            rows.studio.refused.send(coded(
                "name-taken", {.cause = "another body is called \"" + name + "\"", .remedy = "Choose another name."}));
        } else {
            editActive("Rename ", [&](Profile& profile) { renameEverywhere(profile, rows.body(), name); });
        }
    };
    rows.form.addRow("Body name", "What joints, chains and games call this body.",
                     {rows.form.line(
                         "body.name", [rows] { return toQt(rows.active().name); }, rename)},
                     {},
                     rows.mark(
                         "name", [rows](const Body& fitted) { return fitted.name != rows.active().name; },
                         [](Profile& profile, int body) {
                             if (const int fitted = automaticBody(profile, body); fitted != none) {
                                 renameEverywhere(profile, body, profile.automatic->bodies[fitted].name);
                             }
                         }));
    rows.form.addRow("Body role", "The word that the profile gives games for this body's part.",
                     {rows.form.line(
                         "body.role", [rows] { return toQt(rows.active().role); },
                         [=](const std::string& role) {
                             editActive("Change the role of ",
                                        [&](Profile& profile) { profile.bodies[rows.body()].role = role; });
                         })},
                     {},
                     rows.mark(
                         "role", [rows](const Body& fitted) { return fitted.role != rows.active().role; },
                         [](Profile& profile, int body) {
                             if (const int fitted = automaticBody(profile, body); fitted != none) {
                                 profile.bodies[body].role = profile.automatic->bodies[fitted].role;
                             }
                         }));
}

void addMaterialRows(const BodyRows& rows) {
    rows.form.addHeading("Mass and material");
    addTableRows(rows);
    rows.form.addHeading("Balance", false);
    addOwnVector(rows, "body.centre_of_mass", "Centre of mass",
                 rows.axisNames() + " in the bone's frame. Otherwise it follows from the shapes.", centimetres,
                 &Body::centerOfMass, simulatedCenter);
    addOwnVector(rows, "body.inertia", "Inertia",
                 "In kg·cm² about the bone's X, Y and Z. Otherwise it follows from the shapes, and is raised about "
                 "each axis to that of the mass at 8 cm, for a person's size.",
                 {"", 0.001, 1e12, 1, 1, 1e4}, &Body::inertia, simulatedInertia);
    if (!rows.active().inertia) {
        QLabel* note = rows.form.text([rows] { return describeInertia(rows.profile(), rows.body()); }, "dim");
        note->setObjectName("body.inertia.simulated");
        note->setWordWrap(true);
        rows.form.addWide(note);
    }
}

} // namespace ragsmith
