#include "core/base/rotation.h"
#include "core/export/engines/colliders.h"
#include "core/export/engines/extras.h"
#include "core/export/engines/joint_frames.h"
#include "core/export/engines/text.h"
#include "core/export/engines/writers.h"
#include "core/export/gltf_file.h"
#include "core/model/printable.h"

#include <pugixml.hpp>

#include <sstream>

namespace ragsmith::engines {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

void set(pugi::xml_node element, Attributes attributes) {
    for (const auto& [name, value] : attributes) {
        element.append_attribute(name).set_value(value.c_str());
    }
}

pugi::xml_node add(pugi::xml_node parent, const char* tag, Attributes attributes = {}) {
    const pugi::xml_node element = parent.append_child(tag);
    set(element, attributes);
    return element;
}

std::string text(const std::vector<float>& values) {
    return numbers(values, " ");
}

std::string vectorText(const Vec3& v) {
    return text({v.x, v.y, v.z});
}

void place(pugi::xml_node element, const Transform& frame) {
    const Quat q = glm::normalize(frame.rotation);
    set(element, {{"pos", vectorText(frame.position)}, {"quat", text({q.w, q.x, q.y, q.z})}});
}

/// MuJoCo refuses such a body unless it may even the moments out.
bool hasImpossibleInertia(const Body& body) {
    const Vec3 moments = body.inertia.value_or(Vec3(1));
    return 2 * std::max({moments.x, moments.y, moments.z}) > moments.x + moments.y + moments.z;
}

class Model {
public:
    Model(const RagdollDef& def, const std::string& name)
        : def_(def), root_(add(document_, "mujoco", {{"model", printable(name)}})) {
        addSettings();
        assets_ = add(root_, "asset");
        world_ = add(root_, "worldbody");
        bodyNames_.take("world");
        add(world_, "light", {{"directional", "true"}, {"dir", "0 0.5 -1"}});
        // A contact takes the greater friction of its two sides, which leaves it to the body.
        add(world_, "geom", {{"name", "floor"}, {"type", "plane"}, {"size", "0 0 1"}, {"friction", "0"}});
        for (int body = 0; body < std::ssize(def.bodies); ++body) {
            addBody(body);
        }
        const pugi::xml_node contact = add(root_, "contact");
        for (const auto& [first, second] : def.assembly.noCollide) {
            add(contact, "exclude", {{"body1", nameOf(first)}, {"body2", nameOf(second)}});
        }
        addExtraJoints();
        addZones();
    }

    std::string xml() const {
        std::ostringstream stream;
        document_.save(stream, "  ", pugi::format_default | pugi::format_no_declaration);
        return std::move(stream).str();
    }

private:
    std::string nameOf(const std::string& body) const {
        return bodies_[findBody(def_.assembly, body)].attribute("name").value();
    }

    void addSettings() {
        add(root_, "compiler", {{"angle", "degree"}, {"balanceinertia", "true"}});
        // The profile lists the jointed pairs that do not collide along with the others.
        add(add(root_, "option", {{"timestep", "0.002"}}), "flag", {{"filterparent", "disable"}});
        // MuJoCo 2.2 has fixed room for contacts, of four rows each, and for the limit and friction of each hinge.
        size_t contacts = 100;
        for (const Body& body : def_.assembly.bodies) {
            contacts += 4 * body.shapes.size();
        }
        const size_t rows = 4 * contacts + 6 * def_.joints.size() + def_.extraJoints.size();
        add(root_, "size", {{"nconmax", std::to_string(contacts)}, {"njmax", std::to_string(rows)}});
        // At MuJoCo's own softness, a limit gives by degrees under the weight of a limb.
        add(add(root_, "default"), "joint", {{"solreflimit", "0.005 1"}, {"solimplimit", "0.95 0.99 0.001"}});
    }

    void addBody(int index) {
        const Body& body = def_.assembly.bodies[index];
        const BodyDef& def = def_.bodies[index];
        const pugi::xml_node parent = def.joint == none ? world_ : bodies_[def_.joints[def.joint].parent];
        const pugi::xml_node element =
            bodies_.emplace_back(add(parent, "body", {{"name", bodyNames_.take(body.name)}}));
        const pugi::xml_node inertial =
            add(element, "inertial", {{"mass", text({body.mass})}, {"diaginertia", vectorText(def.mass.inertia)}});
        place(inertial, def.mass.bodyFromMass);
        if (def.joint == none) {
            place(element, Transform{.rotation = rotationBetween(axisY, axisZ)} * body.bind);
            add(element, "freejoint");
        } else {
            addJoint(element, def.joint);
        }
        for (const Shape& shape : allShapes(def_, index)) {
            const pugi::xml_node geom = addGeom(element, toCollider(shape, axisZ), body.friction);
            // A ray in MuJoCo chooses the groups that it meets.
            if (useOf(shape) == ShapeUse::Physics) {
                set(geom, {{"group", "1"}});
            } else if (useOf(shape) == ShapeUse::Queries) {
                set(geom, {{"group", "2"}, {"contype", "0"}, {"conaffinity", "0"}});
            }
        }
    }

    /// As tendons. MuJoCo's ball joint between two bodies has one point, which both share in the reference pose.
    void addExtraJoints() {
        constexpr float shortest = 0.001F; // Metres. A tendon of no length has no direction.
        const pugi::xml_node tendons = def_.extraJoints.empty() ? pugi::xml_node() : add(root_, "tendon");
        UniqueNames names;
        for (const ExtraJoint& joint : def_.assembly.extraJoints) {
            const std::string name = names.take(joint.name);
            const pugi::xml_node tendon = add(tendons, "spatial",
                                              {{"name", name},
                                               {"limited", "true"},
                                               {"range", text({-1, std::max(slackOf(joint), shortest)})},
                                               {"solreflimit", "0.005 1"}});
            for (const auto& [site, body, point] : {std::tuple(name + "_first", joint.first, joint.firstPoint),
                                                    {name + "_second", joint.second, joint.secondPoint}}) {
                add(bodies_[findBody(def_.assembly, body)], "site", {{"name", site}, {"pos", vectorText(point)}});
                add(tendon, "site", {{"site", site}});
            }
        }
    }

    void addZones() {
        const pugi::xml_node custom = add(root_, "custom");
        for (size_t body = 0; body < bodies_.size(); ++body) {
            const std::string name = bodies_[body].attribute("name").value();
            add(custom, "text", {{"name", "zone:" + name}, {"data", printable(def_.bodies[body].zone)}});
            add(custom, "numeric", {{"name", "damage:" + name}, {"data", text({def_.bodies[body].damage})}});
        }
    }

    /// A hinge for each Euler angle that has a range. The body is written in the reference pose, so each hinge has the
    /// axis and the angle that it has there.
    void addJoint(pugi::xml_node body, int index) {
        const Joint& joint = def_.assembly.joints[index];
        const JointDef& def = def_.joints[index];
        const auto [parentFrame, childFrame, ranges] = toEuler(joint);
        const Transform parentBind = def_.assembly.bodies[def.parent].bind * parentFrame;
        const Transform childBind = def_.assembly.bodies[def.child].bind * childFrame;
        Vec3 angles = eulerAngles(glm::conjugate(parentBind.rotation) * childBind.rotation);
        for (int axis = 0; axis < 3; ++axis) {
            const auto [low, high] = ranges[axis];
            const float middle = (low + high) / 2;
            angles[axis] = low == high ? low : middle + std::remainder(angles[axis] - middle, 360.0F);
        }
        place(body, parentFrame * Transform{.rotation = fromEuler(angles)} * inverse(childFrame));

        const bool isHinge = std::holds_alternative<HingeLimit>(joint.limit);
        const std::array endings{isHinge ? "" : "_twist", "_swing_minor", "_swing_major"};
        const std::array axes{axisX, glm::conjugate(fromEuler({angles.x, 0, 0})) * axisY,
                              glm::conjugate(fromEuler(angles)) * axisZ};
        for (const int axis : {2, 1, 0}) {
            if (const auto [low, high] = ranges[axis]; low < high) {
                add(body, "joint",
                    {{"name", jointNames_.take(joint.name + endings[axis])},
                     {"pos", vectorText(childFrame.position)},
                     {"axis", vectorText(childFrame.rotation * axes[axis])},
                     {"limited", "true"},
                     {"range", text({low, high})},
                     {"ref", text({angles[axis]})},
                     {"frictionloss", text({def.frictionTorque})}});
            }
        }
    }

    pugi::xml_node addGeom(pugi::xml_node body, const Collider& collider, float friction) {
        const pugi::xml_node geom = add(body, "geom");
        switch (collider.kind) {
        case Collider::Kind::Sphere:
            set(geom, {{"type", "sphere"}, {"size", text({collider.radius})}});
            break;
        case Collider::Kind::Capsule:
            set(geom, {{"type", "capsule"}, {"size", text({collider.radius, collider.length / 2})}});
            break;
        case Collider::Kind::Box:
            set(geom, {{"type", "box"}, {"size", vectorText(collider.halfExtents)}});
            break;
        case Collider::Kind::Hull:
            const std::string mesh = meshNames_.take(body.attribute("name").value());
            add(assets_, "mesh", {{"name", mesh}, {"vertex", text(coordinates(collider.points))}});
            set(geom, {{"type", "mesh"}, {"mesh", mesh}});
            break;
        }
        place(geom, collider.frame);
        set(geom, {{"friction", text({friction})}});
        return geom;
    }

    const RagdollDef& def_;
    pugi::xml_document document_;
    pugi::xml_node root_;
    pugi::xml_node assets_;
    pugi::xml_node world_;
    std::vector<pugi::xml_node> bodies_;
    UniqueNames bodyNames_;
    UniqueNames jointNames_;
    UniqueNames meshNames_;
};

} // namespace

Result<std::string> writeMjcf(const Job& job, Losses& losses) {
    noteEulerLosses(job.def.assembly.joints, losses);
    losses.forBodies(hasImpossibleInertia, "The inertia of {} is that of no solid, so MuJoCo evens it out.");
    losses.forBodies([](const Body& body) { return body.name == "world"; },
                     "The body {} gets a number, as MuJoCo keeps that name for itself.");
    losses.leaveOut({Setting::BreakForce, Setting::Damping, Setting::GravityScale, Setting::Restitution});
    noteExtraJoints(job.def.assembly, losses);
    return Model(job.def, validUtf8(std::filesystem::path(job.source.file).stem().string())).xml();
}

} // namespace ragsmith::engines
