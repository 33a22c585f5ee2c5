#include "core/export/engines/colliders.h"
#include "core/export/engines/extras.h"
#include "core/export/engines/joint_frames.h"
#include "core/export/engines/model_link.h"
#include "core/export/engines/text.h"
#include "core/export/file_pose.h"
#include "core/model/json/text.h"
#include "resources/resources.h"

#include <algorithm>

// resources/engines/unreal_script.py with its data. That is JSON with no true, false or null, and so also Python.
namespace ragsmith::engines {
namespace {

using json::Json;

constexpr std::string_view emptyData = "RAGDOLL: Data = {}";
constexpr float centimetres = 100;

/// Without the digits that a float gains as a double.
Json number(float value) {
    return Json::parse(numbers({value}, ""));
}

/// Where Unreal's glTF importer would put the model's own file: in centimetres, with Y and Z swapped. An importer
/// chooses each bone's axes, so all is given along the scene's, and the script takes it from there.
class Space {
public:
    explicit Space(const Character& character)
        : fileFromModel_(glm::inverse(Mat3(character.modelFromFile))),
          unitsPerMetre_(centimetres * character.hints.metresPerUnit * glm::length(fileFromModel_[0])) {}

    Json length(float metres) const { return number(metres * unitsPerMetre_); }
    Json offset(const Vec3& metres) const { return swapped(metres * unitsPerMetre_); }
    Json direction(const Vec3& unit) const { return swapped(unit); }

    /// From the body's bone. The swap is a mirror, so Z comes out reversed, which no shape or centred limit notices.
    Json frame(const Body& body, const Transform& inBody) const {
        const Quat rotation = glm::normalize(body.bind.rotation * inBody.rotation);
        return {{"offset", offset(body.bind.rotation * inBody.position)},
                {"x", direction(rotation * axisX)},
                {"y", direction(rotation * axisY)}};
    }

private:
    Json swapped(const Vec3& inModel) const {
        const Vec3 v = fileFromModel_ * inModel / glm::length(fileFromModel_[0]);
        return {number(v.x), number(v.z), number(v.y)};
    }

    Mat3 fileFromModel_;
    float unitsPerMetre_;
};

Json shapeData(const Space& space, const Body& body, const Shape& shape) {
    constexpr std::array typeNames{"sphere", "capsule", "box", "hull"};
    const Collider collider = toCollider(shape, axisZ);
    const Vec3 size = 2.0F * collider.halfExtents;
    Json data{{"type", typeNames[size_t(collider.kind)]}, {"frame", space.frame(body, collider.frame)}};
    switch (collider.kind) {
    case Collider::Kind::Capsule:
        data["length"] = space.length(collider.length);
        [[fallthrough]];
    case Collider::Kind::Sphere:
        data["radius"] = space.length(collider.radius);
        break;
    case Collider::Kind::Box:
        data["size"] = {space.length(size.x), space.length(size.y), space.length(size.z)};
        break;
    case Collider::Kind::Hull:
        for (const Vec3& point : collider.points) {
            data["points"].push_back(space.offset(body.bind.rotation * point));
        }
        data["triangles"] = collider.triangles;
        break;
    }
    if (useOf(shape) != ShapeUse::Both) {
        data["use"] = useName(shape);
    }
    return data;
}

Json bodyData(const Space& space, const Body& body, const RagdollDef& def, size_t index) {
    Json data{{"bone", body.bone.name},
              {"namesakes", std::ranges::count(def.skeleton, body.bone.name, &Bone::name) - 1},
              {"position", space.offset(body.bind.position)},
              {"mass", number(body.mass)},
              {"center_offset", space.offset(body.bind.rotation * centerOffset(body))},
              {"linear_damping", number(dampingRate(body.linearDamping))},
              {"angular_damping", number(dampingRate(body.angularDamping))},
              {"gravity", int(body.gravityScale != 0)},
              {"zone", def.bodies[index].zone}};
    for (const Shape& shape : allShapes(def, index)) {
        data["shapes"].push_back(shapeData(space, body, shape));
    }
    return data;
}

/// Unreal's limits are the same both ways, so the joint is a centred one.
Json jointData(const Space& space, const Assembly& assembly, const Joint& joint, const JointDef& def) {
    const Vec2 swing = swingOf(joint.limit);
    return {{"parent", def.parent},
            {"child", def.child},
            {"parent_frame", space.frame(assembly.bodies[def.parent], joint.parentFrame)},
            {"child_frame", space.frame(assembly.bodies[def.child], joint.childFrame)},
            {"limits_deg", {number(rangeAboutX(joint.limit).high), number(swing.x), number(swing.y)}},
            {"break_force", number(joint.breakForce.value_or(0))}};
}

Json extraJointData(const Space& space, const Assembly& assembly, const ExtraJoint& joint, const ExtraJointDef& def) {
    return {{"bodies", def.bodies},
            {"offsets", Json::array({space.offset(assembly.bodies[def.bodies[0]].bind.rotation * joint.firstPoint),
                                     space.offset(assembly.bodies[def.bodies[1]].bind.rotation * joint.secondPoint)})},
            {"length", space.length(slackOf(joint))}};
}

void noteLosses(const Job& job, Losses& losses) {
    losses.add("The script is untested in Unreal.");
    losses.forJoints(
        [](const Joint& joint) { return std::min(swingOf(joint.limit).x, swingOf(joint.limit).y) > 0; },
        "Before Unreal 5.5, the cone of {} becomes a range for each axis, which is wider between the axes.");
    losses.add(
        "Unreal works out each body's inertia from its shapes, and takes its friction from a physical material.");
    losses.forBodies([](const Body& body) { return body.gravityScale != 0 && body.gravityScale != 1; },
                     "The gravity scale of {} is left out.");
    losses.forBodies(
        [&](const Body& body) {
            return findBone(job.character.skeleton, body.bone) >= int(bonesOfFile(job.character, job.source));
        },
        "The mesh of {} is in a file of its own, so its body is left out unless the skeleton has a bone of its name.");
    if (job.source.referencePose) {
        losses.add("The reference pose is a frame of a clip: the mesh in Unreal must have that pose as its own.");
    }
    losses.leaveOut({Setting::JointFriction, Setting::Restitution, Setting::Grip});
    losses.forBodies([](const Body& body) { return body.damage.has_value(); }, "The damage of {} is left out.");
    noteExtraJoints(job.def.assembly, losses);
}

} // namespace

Result<std::string> writeUnreal(const Job& job, Losses& losses) {
    // The script finds each body by its bone in the mesh, which no grip has moved.
    Assembly assembly = job.def.assembly;
    for (size_t body = 0; body < assembly.bodies.size(); ++body) {
        if (job.def.bodies[body].gripped) {
            assembly.bodies[body].bind = scaled(job.profile.bodies[body].bind, 1);
        }
    }
    const Space space(job.character);
    Json data{{"up", space.direction(axisY)}, {"continuous_collision", int(assembly.continuousCollision)}};
    for (const char* list : {"bodies", "joints", "no_collide"}) {
        data[list] = Json::array();
    }
    for (size_t body = 0; body < assembly.bodies.size(); ++body) {
        data["bodies"].push_back(bodyData(space, assembly.bodies[body], job.def, body));
    }
    for (size_t joint = 0; joint < assembly.joints.size(); ++joint) {
        data["joints"].push_back(jointData(space, assembly, centred(assembly.joints[joint]), job.def.joints[joint]));
    }
    for (size_t joint = 0; joint < assembly.extraJoints.size(); ++joint) {
        data["extra_joints"].push_back(
            extraJointData(space, assembly, assembly.extraJoints[joint], job.def.extraJoints[joint]));
    }
    for (const auto& [first, second] : assembly.noCollide) {
        data["no_collide"].push_back({findBody(assembly, first), findBody(assembly, second)});
    }
    noteLosses(job, losses);
    std::string script(embeddedResource("engines/unreal_script.py"));
    const size_t braces = script.find(emptyData) + emptyData.find('{');
    return script.replace(braces, std::string_view("{}\n").size(), json::formatText(data));
}

} // namespace ragsmith::engines
