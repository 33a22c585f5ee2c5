#include "editor/inspector/extras_rows.h"

#include "core/authoring/edits.h"
#include "core/authoring/extras/extra_joint_edits.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/model/words.h"
#include "core/model/zones.h"
#include "editor/inspector/item_rows.h"
#include "viewport/scene/extras_figure.h"

#include <set>

namespace ragsmith {
namespace {

int activeStrand(const Document& document) {
    return strandOfBone(document.profile(), document.character().skeleton, document.activeBone());
}

std::set<int> selectedStrands(const Document& document) {
    std::set<int> strands;
    for (const int bone : document.selection()) {
        strands.insert(strandOfBone(document.profile(), document.character().skeleton, bone));
    }
    strands.erase(none);
    return strands;
}

/// The first that differs from it in fewest settings.
const Strand& nearestPreset(const Strand& strand) {
    return *std::ranges::min_element(strandPresets(), {}, [&](const Strand& preset) {
        int differences = 0;
        forEachField<Strand>(
            [&](const auto& field) { differences += preset.*field.member != strand.*field.member ? 1 : 0; });
        return differences;
    });
}

/// Of the two sets of Euler angles that a turn has, the smaller, so that Y can pass 90°.
Vec3 anglesOf(const Quat& turn) {
    const Vec3 one = glm::eulerAngles(turn);
    const auto opposite = [](float angle) { return angle - std::copysign(glm::pi<float>(), angle); };
    const Vec3 other(opposite(one.x), -opposite(one.y), opposite(one.z));
    return glm::length(other) < glm::length(one) ? other : one;
}

QString zoneLegend(const Profile& profile) {
    std::set<std::string> zones;
    std::ranges::transform(profile.bodies, std::inserter(zones, zones.end()), zoneOf);
    QString legend;
    for (const std::string& zone : zones) {
        const Color color = zoneColor(zone);
        legend += QString("<span style='color:%1'>■</span>&nbsp;%2 &nbsp; ")
                      .arg(QColor::fromRgbF(color.r, color.g, color.b).name(), toQt(zone).toHtmlEscaped());
    }
    return legend;
}

void addRowsOfExtraJoint(const BodyRows& rows, int index, const QString& id) {
    Studio& studio = rows.studio;
    Form& form = rows.form;
    const auto joint = [rows, index] { return rows.profile().extraJoints[index]; };
    const auto edit = [&studio, joint](const std::string& action, const Edit& change) {
        studio.edit(action + joint().name, change);
    };
    form.addRow("Name", "What events and games call it.",
                {form.line(
                     id + "name", [=] { return toQt(joint().name); },
                     [=](const std::string& name) {
                         edit("Rename ", [&](Profile& profile) { profile.extraJoints[index].name = name; });
                     }),
                 form.iconButton(id + "remove", "remove", "Remove this extra joint.", [=] {
                     edit("Remove ",
                          [&](Profile& profile) { profile.extraJoints.erase(profile.extraJoints.begin() + index); });
                 })});
    form.addRow("Type", "A ball turns freely, a fixed one does not, and a strap only limits the distance.",
                {form.choice(
                    id + "type", captionsOf(extraJointTypeNames), [=] { return int(joint().type); },
                    [=](int type) {
                        edit("Change the type of ",
                             [&](Profile& profile) { setExtraJointType(profile, index, ExtraJointType(type)); });
                    })});
    const auto number = [&](const QString& name, const Quantity& quantity,
                            const std::function<float&(ExtraJoint&)>& field) {
        const NumberGesture gesture{
            [&studio, joint] { studio.document.begin("Change " + joint().name); },
            [&studio, index, field](float value) {
                studio.update([&](Profile& profile) { field(profile.extraJoints[index]) = value; });
            },
            [&studio](bool keep) { keep ? studio.document.commit() : studio.document.cancel(); }};
        return form.number(
            id + name, quantity,
            [=] {
                ExtraJoint shown = joint();
                return field(shown);
            },
            gesture);
    };
    if (joint().type == ExtraJointType::Strap) {
        form.addRow("Length", "How far apart its ends can be.",
                    {number("length", {"cm", 0.1, 1e5, 1, 0.5, 100}, &ExtraJoint::length)}, "cm");
    }
    for (const auto& [end, body, point] : {std::tuple("first", joint().first, &ExtraJoint::firstPoint),
                                           {"second", joint().second, &ExtraJoint::secondPoint}}) {
        std::vector<QWidget*> fields;
        for (const int axis : rows.axes()) {
            NumberField* field = number(end + QString(".%1").arg(axis), centimetres,
                                        [axis, own = point](ExtraJoint& each) -> float& { return (each.*own)[axis]; });
            field->setTag(QChar("XYZ"[axis]));
            fields.push_back(field);
        }
        form.addRow("On " + toQt(body), "Its end, in that body's frame. You can also drag its dot.", fields, "cm");
    }
}

} // namespace

void addZoneRows(const BodyRows& rows) {
    Form& form = rows.form;
    form.addHeading("Hit zone");
    const auto setZone = [&studio = rows.studio](const std::string& zone) {
        editBodies(studio, "Change the hit zone of", [&](Profile& profile, int body) {
            profile.bodies[body].zone = zone == zoneOfRole(profile.bodies[body].role) ? "" : zone;
        });
    };
    form.addRow("Zone", "What a game is told of a hit on it: head, torso, arm, leg, or any word of your own.",
                {form.line(
                    "body.zone", [rows] { return toQt(zoneOf(rows.active())); }, setZone)},
                {},
                rows.mark(
                    "hit zone", [rows](const Body& fitted) { return fitted.zone != rows.active().zone; },
                    [](Profile& profile, int body) { profile.bodies[body].zone.clear(); }));
    const auto& field = std::get<Field<Body, std::optional<float>>>(table::bodyFields);
    rows.addNumbers(
        "body.damage", field.row.label, field.row.tip, quantityOf(field.row, field.range),
        {{[](const Assembly& assembly, int body) { return damageOf(assembly.bodies[body]); },
          [](Assembly& assembly, int body, float damage) { assembly.bodies[body].damage = damage; }}},
        [](Profile& profile, int body) { profile.bodies[body].damage.reset(); },
        [rows] { return rows.active().damage.has_value(); });
    form.addButtons({{rows.commands["showZones"], "Colour by zone"}});
    QLabel* legend = form.text([rows] { return zoneLegend(rows.profile()); }, "dim");
    legend->setTextFormat(Qt::RichText);
    legend->setWordWrap(true);
    form.addWide(legend);
    form.onRefresh([rows, legend] { legend->setVisible(rows.studio.settings().view.zones); });
}

void addGripRows(const BodyRows& rows) {
    if (rows.body() <= 0 || !isProp(rows.active())) {
        return;
    }
    const auto property = [](const std::function<float(const Transform&)>& get,
                             const std::function<void(Transform&, float)>& set) {
        return Property{[get](const Assembly& assembly, int body) {
                            return isProp(assembly.bodies[body]) ? std::optional(get(assembly.bodies[body].grip))
                                                                 : std::nullopt;
                        },
                        [set](Assembly& assembly, int body, float value) {
                            set(assembly.bodies[body].grip, value);
                            assembly.bodies[body].grip = roundedFrame(assembly.bodies[body].grip);
                        }};
    };
    std::vector<Property> shifts;
    std::vector<Property> turns;
    for (const int axis : rows.axes()) {
        shifts.push_back(property([axis](const Transform& grip) { return grip.position[axis]; },
                                  [axis](Transform& grip, float value) { grip.position[axis] = value; }));
    }
    for (const int axis : rows.profile().planar ? std::vector{2} : rows.axes()) {
        turns.push_back(property([axis](const Transform& grip) { return glm::degrees(anglesOf(grip.rotation))[axis]; },
                                 [axis](Transform& grip, float value) {
                                     Vec3 angles = anglesOf(grip.rotation);
                                     angles[axis] = glm::radians(value);
                                     grip.rotation = Quat(angles);
                                 }));
    }
    rows.form.addHeading("Grip");
    rows.addNumbers("grip.offset", "Offset", "From where the model has it, along its own axes.", centimetres, shifts);
    rows.addNumbers(
        "grip.turn", "Turn", "About its own X, then its Y, then its Z.", degrees, turns,
        [](Profile& profile, int body) { profile.bodies[body].grip.rotation = noRotation; },
        [rows] { return rows.active().grip.rotation != noRotation; });
    if (rows.studio.mode() != Mode::Bones) {
        rows.form.addButtons({{rows.commands["placeGrip"], "Place it in the viewport"}});
    }
}

void addExtraJointRows(const BodyRows& rows) {
    rows.form.addHeading("Extra joints");
    for (int shown = 0; const int index : extraJointsOf(rows.profile(), rows.body())) {
        addRowsOfExtraJoint(rows, index, QString("extra%1.").arg(shown++));
    }
    rows.form.addNote("Select two bodies, such as a rifle and the other hand, and join them:");
    rows.form.addButtons({{rows.commands["join.ball"], "Ball"},
                          {rows.commands["join.fixed"], "Fixed"},
                          {rows.commands["join.strap"], "Strap"}});
}

void addSwingRows(const BodyRows& rows) {
    Studio& studio = rows.studio;
    const Document& document = studio.document;
    QStringList entries{"No"};
    for (const Strand& preset : strandPresets()) {
        entries << "As " + toQt(preset.name);
    }
    const auto get = [&document] {
        const int strand = activeStrand(document);
        return strand == none ? 0
                              : 1 + int(&nearestPreset(document.profile().strands[strand]) - strandPresets().data());
    };
    const auto change = [&document](Profile& profile, const ItemRows<Strand>::Change& each) {
        std::ranges::for_each(selectedStrands(document), [&](int strand) { each(profile.strands[strand]); });
    };
    const auto set = [&studio, change](int entry) {
        if (entry == 0 || activeStrand(studio.document) == none) {
            swingSelection(studio, entry == 0 ? nullptr : &strandPresets()[entry - 1]);
            return;
        }
        studio.edit("Change the preset of a strand", [&](Profile& profile) {
            change(profile, [&](Strand& strand) { copyFields(FieldGroup::Swing, strandPresets()[entry - 1], strand); });
        });
    };
    rows.form.addRow("Swings", "Whether this bone and all below it swing, in life and in death.",
                     {rows.form.choice("strand.preset", entries, get, set)});
    if (activeStrand(document) == none) {
        return;
    }
    const auto items = [&document] {
        std::vector<Strand> strands;
        std::ranges::for_each(selectedStrands(document),
                              [&](int strand) { strands.push_back(document.profile().strands[strand]); });
        return strands;
    };
    const ItemRows<Strand> numbers{studio, rows.form, items, change, nearestPreset};
    forEachField<Strand>([&](const auto& field) {
        numbers.addNumber(QString("strand.") + field.row.id, field.row.label, field.row.tip,
                          quantityOf(field.row, field.range), field.member);
    });
}

std::string extrasLayout(const Document& document) {
    const Profile& profile = document.profile();
    const int body = document.activeBody();
    std::string layout = activeStrand(document) != none             ? "strand"
                         : body > 0 && isProp(profile.bodies[body]) ? "prop"
                                                                    : "";
    for (const int index : body == none ? std::vector<int>() : extraJointsOf(profile, body)) {
        const ExtraJoint& joint = profile.extraJoints[index];
        layout += std::to_string(index) + extraJointTypeNames[size_t(joint.type)] + joint.first + '\n' + joint.second;
    }
    return layout;
}

} // namespace ragsmith
