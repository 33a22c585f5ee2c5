#include "core/export/engines/colliders.h"
#include "core/export/engines/extras.h"
#include "core/export/engines/joint_frames.h"
#include "core/export/engines/model_link.h"
#include "core/export/engines/text.h"
#include "core/model/json/text.h"

#include <fmt/format.h>

#include <algorithm>

// The data that resources/engines/RagsmithRagdoll.cs reads. Unity's importers mirror a model's X, and so does this.
namespace ragsmith::engines {
namespace {

using json::Json;

constexpr float widestLimitDeg = 177;
constexpr float leastSwingDeg = 5; // As in the script.
constexpr size_t mostHullTriangles = 255;

/// Without the digits that a float gains as a double.
Json number(float value) {
    return Json::parse(numbers({value}, ""));
}

Json size(const Vec3& v) {
    return {{"x", number(v.x)}, {"y", number(v.y)}, {"z", number(v.z)}};
}

Json point(const Vec3& v) {
    return size({-v.x, v.y, v.z});
}

Json frame(const Transform& transform) {
    const Quat q = glm::normalize(transform.rotation);
    return {{"position", point(transform.position)},
            {"rotation", {{"x", number(q.x)}, {"y", number(-q.y)}, {"z", number(-q.z)}, {"w", number(q.w)}}}};
}

Json shapeData(const Shape& shape) {
    constexpr std::array typeNames{"sphere", "capsule", "box", "hull"};
    const Collider collider = toCollider(shape, axisY);
    Json data{{"type", typeNames[size_t(collider.kind)]}, {"frame", frame(collider.frame)}};
    switch (collider.kind) {
    case Collider::Kind::Capsule:
        data["height"] = number(collider.length + 2 * collider.radius);
        [[fallthrough]];
    case Collider::Kind::Sphere:
        data["radius"] = number(collider.radius);
        break;
    case Collider::Kind::Box:
        data["size"] = size(2.0F * collider.halfExtents);
        break;
    case Collider::Kind::Hull:
        std::ranges::transform(collider.points, std::back_inserter(data["points"]), point);
        // A mirror turns each triangle inside out.
        data["triangles"] = std::vector(collider.triangles.rbegin(), collider.triangles.rend());
        break;
    }
    if (useOf(shape) != ShapeUse::Both) {
        data["use"] = useName(shape);
    }
    return data;
}

auto namesakesBefore(const Skeleton& skeleton, int bone) {
    return std::ranges::count(std::span(skeleton).first(bone), skeleton[bone].name, &Bone::name);
}

Json bodyData(const Body& body, const BodyDef& def, const Skeleton& skeleton, const Transform& zero) {
    Json data{{"name", body.name},
              {"bone", body.bone.name},
              {"namesakesBefore", namesakesBefore(skeleton, def.bone)},
              {"zero", frame(zero)},
              {"mass", number(body.mass)},
              {"massFrame", frame(def.mass.bodyFromMass)},
              {"inertia", size(def.mass.inertia)},
              {"friction", number(body.friction)},
              {"bounciness", number(body.restitution)},
              {"linearDamping", number(dampingRate(body.linearDamping))},
              {"angularDamping", number(dampingRate(body.angularDamping))},
              {"zone", def.zone},
              {"damage", number(def.damage)}};
    std::ranges::transform(body.shapes, std::back_inserter(data["shapes"]), shapeData);
    // Apart from the others, since an older script would make solid ones of them.
    for (const Shape& shape : queryShapes(def)) {
        data["queryShapes"].push_back(shapeData(shape));
    }
    return data;
}

/// Of a centred joint: degrees each way about X, Y and Z.
Vec3 halfRanges(const Joint& joint) {
    return {rangeAboutX(joint.limit).high, swingOf(joint.limit)};
}

Json jointData(const Joint& joint, const JointDef& def) {
    return {{"name", joint.name},
            {"parent", def.parent},
            {"child", def.child},
            {"frame", frame(joint.childFrame)},
            {"limits", size(glm::min(halfRanges(joint), widestLimitDeg))},
            {"breakForce", number(joint.breakForce.value_or(0))},
            {"frictionTorque", number(def.frictionTorque)}};
}

Json extraJointData(const ExtraJoint& joint, const ExtraJointDef& def) {
    return {{"name", joint.name},
            {"first", def.bodies[0]},
            {"second", def.bodies[1]},
            {"firstPoint", point(joint.firstPoint)},
            {"secondPoint", point(joint.secondPoint)},
            {"length", number(slackOf(joint))}};
}

Json followerData(const Follower& follower, const RagdollDef& def) {
    const BoneDef& bone = *std::ranges::find(def.bones, findBone(def.skeleton, follower.bone), &BoneDef::bone);
    return {{"bone", follower.bone.name},
            {"namesakesBefore", namesakesBefore(def.skeleton, bone.bone)},
            {"rides", bone.rides},
            {"bendJoint", bone.bendJoint},
            {"twistJoint", bone.twistJoint},
            {"share", number(bone.share)},
            {"twistAxis", point(-bone.twistAxis)}}; // A mirror also reverses a turn.
}

void noteLosses(const Job& job, Losses& losses) {
    losses.forJoints(
        [](const Joint& joint) { return glm::any(glm::greaterThan(halfRanges(centred(joint)), Vec3(widestLimitDeg))); },
        fmt::format("The range of {{}} stops at {:.0f}° each way.", widestLimitDeg));
    losses.forJoints(
        [](const Joint& joint) {
            const Vec2 swing = swingOf(joint.limit);
            return (swing.x > 0 && swing.x < leastSwingDeg) || (swing.y > 0 && swing.y < leastSwingDeg);
        },
        fmt::format("A swing of {{}} is locked: under {:.0f}° it would tremble.", leastSwingDeg));
    const auto isIntricate = [](const Shape& shape) {
        return toCollider(shape, axisY).triangles.size() > 3 * mostHullTriangles;
    };
    losses.forBodies([&](const Body& body) { return std::ranges::any_of(body.shapes, isIntricate); },
                     fmt::format("Unity simplifies the hull of {{}} to {} faces.", mostHullTriangles));
    losses.forBodies([](const Body& body) { return body.inertia.has_value(); },
                     "The inertia of {} may be raised to that of the script's Least Gyration.");
    noteModelDifferences(job, "\"bone\" in the exported file", losses);
    losses.leaveOut({Setting::GravityScale, Setting::PhysicsOnly, Setting::Grip});
    noteExtraJoints(job.def.assembly, losses);
    losses.holdFollowers();
}

} // namespace

Result<std::string> writeUnity(const Job& job, Losses& losses) {
    const RagdollDef& def = job.def;
    // With ranges that are the same both ways, it does not matter which way Unity counts an angle.
    Assembly assembly = def.assembly;
    std::ranges::transform(assembly.joints, assembly.joints.begin(), centred);
    const std::vector<Transform> zero = zeroPose(assembly);

    Json data{{"format", "ragsmith-unity"}, {"version", 1}, {"size", number(def.scale.length)}};
    for (const char* list : {"bodies", "joints", "noCollide", "followers"}) {
        data[list] = Json::array();
    }
    for (size_t body = 0; body < def.bodies.size(); ++body) {
        data["bodies"].push_back(bodyData(assembly.bodies[body], def.bodies[body], def.skeleton, zero[body]));
    }
    for (size_t joint = 0; joint < def.joints.size(); ++joint) {
        data["joints"].push_back(jointData(assembly.joints[joint], def.joints[joint]));
    }
    for (const auto& [first, second] : assembly.noCollide) {
        data["noCollide"].push_back({{"a", findBody(assembly, first)}, {"b", findBody(assembly, second)}});
    }
    for (const Follower& follower : assembly.followers) {
        data["followers"].push_back(followerData(follower, def));
    }
    for (size_t joint = 0; joint < def.extraJoints.size(); ++joint) {
        data["extraJoints"].push_back(extraJointData(assembly.extraJoints[joint], def.extraJoints[joint]));
    }
    data["posingOrder"] = posingOrder(def);
    noteLosses(job, losses);
    return json::formatText(data);
}

} // namespace ragsmith::engines
