#include "editor/body_rows.h"

#include "core/authoring/edits.h"
#include "editor/qt_text.h"

#include "core/authoring/joint_edits.h"
#include <numeric>

namespace ragsmith {
namespace {

constexpr Quantity angle{"°", -180, 180, 1, 1};
constexpr Quantity halfCone{"°", 0, 179, 1, 1};
constexpr Quantity share{"%", 0, 100, 1, 1, 100};
constexpr Quantity signedShare{"%", -100, 100, 1, 1, 100};
constexpr float firstBreakForce = 200; ///< Newtons a kilogram of the ragdoll: more than a plain fall gives.

/// The two ends of a range, neither of which can pass the other.
template <class Access>
std::vector<Property> rangeAt(Access range) {
    return {{[range](const Profile& p) { return range(p).low; },
             [range](Profile& p, float low) { range(p).low = std::min(low, range(p).high); }},
            {[range](const Profile& p) { return range(p).high; },
             [range](Profile& p, float high) { range(p).high = std::max(high, range(p).low); }}};
}

void addLimitRows(const BodyRows& rows, int joint) {
    const JointLimit& limit = rows.profile().joints[joint].limit;
    if (std::holds_alternative<HingeLimit>(limit)) {
        rows.addNumbers(
            "joint.angle", "Angle", "The least and the most that the hinge bends: the green fan.", angle,
            rangeAt([joint](auto& p) -> auto& { return std::get<HingeLimit>(p.joints[joint].limit).angleDeg; }));
    } else if (std::holds_alternative<SwingTwistLimit>(limit)) {
        const auto cone = [joint](auto& p) -> auto& { return std::get<SwingTwistLimit>(p.joints[joint].limit); };
        rows.addNumbers("joint.swing", "Swing",
                        "How far the limb leans from the middle of the yellow cone, about the joint's Y and its Z.",
                        halfCone,
                        {propertyAt([cone](auto& p) -> auto& { return cone(p).swingDeg.x; }),
                         propertyAt([cone](auto& p) -> auto& { return cone(p).swingDeg.y; })});
        rows.addNumbers("joint.twist", "Twist",
                        "The least and the most that the limb turns about itself: the violet arc.", angle,
                        rangeAt([cone](auto& p) -> auto& { return cone(p).twistDeg; }));
    }
}

void addBreakRows(const BodyRows& rows, int joint) {
    const auto setBreaks = [rows, joint](bool breaks) {
        rows.edit("Change the breaking of", [&](Profile& p) {
            const float mass =
                std::transform_reduce(p.bodies.begin(), p.bodies.end(), 0.0F, std::plus(), std::mem_fn(&Body::mass));
            p.joints[joint].breakForce = breaks ? std::optional(std::ceil(mass * firstBreakForce)) : std::nullopt;
        });
    };
    rows.form.addRow("Strength", "Whether a hard enough blow parts the limb from the body.",
                     {rows.form.tick(
                         "joint.breaks", "Can break",
                         [rows, joint] { return rows.profile().joints[joint].breakForce.has_value(); }, setBreaks)});
    if (rows.profile().joints[joint].breakForce) {
        rows.addNumbers("joint.break_force", "Break force", "The force on the pivot that parts the joint.",
                        {"N", 0.1, 1e9, 1, 20},
                        {propertyAt([joint](auto& p) -> auto& { return *p.joints[joint].breakForce; })});
    }
}

} // namespace

void BodyRows::addNumbers(const QString& id, const QString& label, const QString& tip, const Quantity& quantity,
                          const std::vector<Property>& properties, const std::string& what) const {
    const std::string name = stepName("Change the " + (what.empty() ? label.toLower().toStdString() + " of" : what));
    Workspace* space = &workspace;
    std::vector<QWidget*> fields;
    for (const Property& property : properties) {
        const NumberGesture gesture{
            .begin = [space, name] { space->document.begin(name); },
            .set = [space, set = property.set](
                       float value) { space->report(space->document.update([&](Profile& p) { set(p, value); })); },
            .end = [space](bool keep) { keep ? space->document.commit() : space->document.cancel(); }};
        fields.push_back(form.number(
            properties.size() == 1 ? id : id + "." + QString::number(fields.size()), quantity,
            [space, get = property.get] { return get(space->document.profile()); }, gesture));
    }
    form.addRow(label, tip, fields, quantity.unit);
}

void addJointRows(const BodyRows& rows) {
    rows.form.addHeading("Joint");
    const int joint = findJointOfChild(rows.profile(), rows.profile().bodies[rows.body].name);
    if (joint == none) {
        rows.form.addNote(rows.body == 0 ? "This is the root body: all the others hang from it."
                                         : "This body has no joint, so it drops free.");
        return;
    }
    rows.form.addRow("Hangs from", "The parent body.",
                     {rows.form.text([rows, joint] { return toQt(rows.profile().joints[joint].parent); })});
    const auto setType = [rows, joint](int type) {
        const std::array<JointLimit, 3> examples{HingeLimit{}, SwingTwistLimit{}, FixedLimit{}};
        rows.edit("Change the joint type of", [&](Profile& p) { setJointType(p, joint, examples[type]); });
    };
    rows.form.addRow("Type", "A hinge bends one way, like a knee. Swing and twist moves like a shoulder.",
                     {rows.form.choice(
                         "joint.type", {"Hinge", "Swing and twist", "Fixed"},
                         [rows, joint] { return int(rows.profile().joints[joint].limit.index()); }, setType)});
    addLimitRows(rows, joint);
    if (!std::holds_alternative<FixedLimit>(rows.profile().joints[joint].limit)) {
        rows.addNumbers("joint.friction", "Joint friction",
                        "How much of the limb's own weight the joint holds. At 100% the limb stays where it is put.",
                        share, {propertyAt([joint](auto& p) -> auto& { return p.joints[joint].friction; })});
    }
    addBreakRows(rows, joint);
}

void addFollowerRows(const BodyRows& rows) {
    const std::vector<int> followers = sharingFollowers(rows.profile(), rows.body);
    if (!followers.empty()) {
        rows.form.addHeading("Bones that share the joint");
    }
    for (const int index : followers) {
        const Follower& follower = rows.profile().followers[index];
        const QString bone = toQt(follower.bone.name);
        rows.addNumbers("follower." + bone, bone,
                        follower.mode == FollowMode::Bend ? "How much of the joint's bend " + bone + " takes."
                                                          : "How much of the joint's twist " + bone +
                                                                " takes. Below 0 it undoes its own limb's twist.",
                        signedShare, {propertyAt([index](auto& p) -> auto& { return p.followers[index].share; })},
                        "share of " + follower.bone.name + " in");
    }
}

std::vector<int> sharingFollowers(const Profile& profile, int body) {
    std::vector<int> found;
    for (int index = 0; index < std::ssize(profile.followers); ++index) {
        const Follower& follower = profile.followers[index];
        if (follower.body == profile.bodies[body].name && follower.mode != FollowMode::Attach) {
            found.push_back(index);
        }
    }
    return found;
}

void addMaterialRows(const BodyRows& rows) {
    const int body = rows.body;
    const auto member = [body](float Body::* field) {
        return propertyAt([body, field](auto& p) -> auto& { return p.bodies[body].*field; });
    };
    const auto setMass = [body](Profile& p, float mass) {
        if (auto& inertia = p.bodies[body].inertia) {
            *inertia *= mass / p.bodies[body].mass;
        }
        p.bodies[body].mass = mass;
    };
    rows.form.addHeading("Mass and material");
    rows.addNumbers("body.mass", "Mass", "The mass of this body alone.", {"kg", 0.001, 1e6, 3, 0.05},
                    {{member(&Body::mass).get, setMass}});
    rows.addNumbers("body.friction", "Friction", "How well it grips: 0 is ice, 1 is rubber.", {"", 0, 10},
                    {member(&Body::friction)});
    rows.addNumbers("body.restitution", "Bounce", "The share of its speed that it keeps in a bounce.", share,
                    {member(&Body::restitution)});
    rows.addNumbers("body.damping", "Damping", "The share of its speed, and of its spin, that it loses in a second.",
                    share, {member(&Body::linearDamping), member(&Body::angularDamping)});
    rows.addNumbers("body.gravity", "Gravity", "How strongly gravity pulls on it.", {"×", -10, 10},
                    {member(&Body::gravityScale)});
}

} // namespace ragsmith
