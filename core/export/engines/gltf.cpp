#include "core/export/engines/colliders.h"
#include "core/export/engines/collision_systems.h"
#include "core/export/engines/extras.h"
#include "core/export/engines/joint_frames.h"
#include "core/export/engines/writers.h"
#include "core/export/gltf_character.h"
#include "core/export/gripped.h"

#include <algorithm>

namespace ragsmith::engines {
namespace {

using Value = tinygltf::Value;
using Object = Value::Object;
using Array = Value::Array;

constexpr const char* rigidBodies = "KHR_physics_rigid_bodies";
constexpr const char* implicitShapes = "KHR_implicit_shapes";

Value number(float value) {
    return Value(double(value));
}

template <class Item>
Value list(const std::vector<Item>& items) {
    return Value(Array(items.begin(), items.end()));
}

Value vector(const Vec3& v) {
    return list<double>({v.x, v.y, v.z});
}

Value object(Object members) {
    return Value(std::move(members));
}

/// Returns its index.
Value append(Array& array, Object members) {
    array.emplace_back(std::move(members));
    return Value(int(array.size()) - 1);
}

Value limit(const char* kind, const std::vector<int>& axes, const AngleRange& degrees) {
    return object(
        {{kind, list(axes)}, {"min", number(glm::radians(degrees.low))}, {"max", number(glm::radians(degrees.high))}});
}

Array limitsOf(const Joint& joint) {
    const Vec2 swing = swingOf(joint.limit);
    Array limits{limit("linearAxes", {0, 1, 2}, {}), limit("angularAxes", {0}, rangeAboutX(joint.limit))};
    if (isOval(joint)) {
        limits.push_back(limit("angularAxes", {1}, {-swing.x, swing.x}));
        limits.push_back(limit("angularAxes", {2}, {-swing.y, swing.y}));
    } else {
        // Babylon's loader gives each axis this range, so a cone from 0 would be one-sided.
        limits.push_back(limit("angularAxes", {1, 2}, {-swing.x, swing.x}));
    }
    return limits;
}

bool collide(const Assembly& assembly, const BodyPair& bodies) {
    return std::ranges::none_of(assembly.noCollide,
                                [&](const BodyPair& pair) { return std::ranges::is_permutation(pair, bodies); });
}

/// A bone's node is its body. Shapes and joint frames are nodes under it.
class PhysicsFile {
public:
    PhysicsFile(const Job& job, const std::vector<CollisionFilter>& filters)
        : def_(job.def),
          firstBone_(addCharacter(file_, withGrips(job.character, job.profile), job.source.excludedMeshes)) {
        for (int body = 0; body < std::ssize(def_.bodies); ++body) {
            addBody(body, filters[body]);
        }
        for (size_t joint = 0; joint < def_.joints.size(); ++joint) {
            addJoint(def_.assembly.joints[joint], def_.joints[joint]);
        }
        for (size_t joint = 0; joint < def_.extraJoints.size(); ++joint) {
            addJoint(def_.assembly.extraJoints[joint], def_.extraJoints[joint]);
        }
        Object physics{{"physicsMaterials", Value(materials_)}, {"collisionFilters", Value(filters_)}};
        if (!joints_.empty()) {
            physics["physicsJoints"] = Value(joints_);
        }
        extend(rigidBodies, physics);
        if (!shapes_.empty()) {
            extend(implicitShapes, {{"shapes", Value(shapes_)}});
        }
    }

    Result<std::string> toGlb() const { return file_.toGlb(); }

private:
    int nodeOf(int body) const { return firstBone_ + def_.bodies[body].bone; }

    /// Used and not required, so that a plain viewer still shows the character.
    void extend(const char* extension, const Object& members) {
        file_.model.extensionsUsed.emplace_back(extension);
        file_.model.extensions[extension] = Value(members);
    }

    void setPhysics(int node, const char* key, const Object& members) {
        file_.model.nodes[node].extensions[rigidBodies] = object({{key, Value(members)}});
    }

    void addBody(int index, const CollisionFilter& filter) {
        const Body& body = def_.assembly.bodies[index];
        const MassProperties& mass = def_.bodies[index].mass;
        const Quat axes = mass.bodyFromMass.rotation;
        setPhysics(nodeOf(index), "motion",
                   {{"mass", number(body.mass)},
                    {"centerOfMass", vector(mass.bodyFromMass.position)},
                    {"inertiaDiagonal", vector(mass.inertia)},
                    {"inertiaOrientation", list<double>({axes.x, axes.y, axes.z, axes.w})},
                    {"gravityFactor", number(body.gravityScale)}});
        const Value material = append(materials_, {{"staticFriction", number(body.friction)},
                                                   {"dynamicFriction", number(body.friction)},
                                                   {"restitution", number(body.restitution)}});
        Object members{{"physicsMaterial", material}};
        if (const auto& [system, refused] = filter; !refused.empty()) {
            members["collisionFilter"] =
                append(filters_, {{"collisionSystems", list<std::string>({system})},
                                  {"notCollideWithSystems", Value(Array(refused.begin(), refused.end()))}});
        }
        file_.model.nodes[nodeOf(index)].extras =
            object({{"zone", Value(def_.bodies[index].zone)}, {"damage", number(def_.bodies[index].damage)}});
        for (const Shape& shape : allShapes(def_, index)) {
            const Collider collider = toCollider(shape, axisY);
            members["geometry"] = addGeometry(collider);
            const int node = file_.addNode(body.name + "_shape", nodeOf(index), collider.frame);
            useOf(shape) == ShapeUse::Queries ? setPhysics(node, "trigger", {{"geometry", members["geometry"]}})
                                              : setPhysics(node, "collider", members);
            if (useOf(shape) != ShapeUse::Both) {
                file_.model.nodes[node].extras = object({{"use", Value(std::string(useName(shape)))}});
            }
        }
    }

    Value addGeometry(const Collider& collider) {
        const auto addShape = [&](const std::string& type, const Object& sizes) {
            return object({{"shape", append(shapes_, {{"type", Value(type)}, {type, Value(sizes)}})}});
        };
        const Value radius = number(collider.radius);
        switch (collider.kind) {
        case Collider::Kind::Sphere:
            return addShape("sphere", {{"radius", radius}});
        case Collider::Kind::Capsule:
            return addShape("capsule",
                            {{"height", number(collider.length)}, {"radiusTop", radius}, {"radiusBottom", radius}});
        case Collider::Kind::Box:
            return addShape("box", {{"size", vector(2.0F * collider.halfExtents)}});
        case Collider::Kind::Hull:
            break;
        }
        return object({{"mesh", Value(addMesh(collider))}, {"convexHull", Value(true)}});
    }

    int addMesh(const Collider& hull) {
        Bounds bounds;
        std::ranges::for_each(hull.points, [&](const Vec3& point) { bounds.add(point); });
        tinygltf::Primitive& primitive = file_.model.meshes.emplace_back().primitives.emplace_back();
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.attributes["POSITION"] = file_.addAccessor(
            hull.points, TINYGLTF_TYPE_VEC3, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TARGET_ARRAY_BUFFER);
        file_.model.accessors.back().minValues = {bounds.low.x, bounds.low.y, bounds.low.z};
        file_.model.accessors.back().maxValues = {bounds.high.x, bounds.high.y, bounds.high.z};
        primitive.indices =
            file_.addAccessor(hull.triangles, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                              TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
        return int(file_.model.meshes.size()) - 1;
    }

    void addJoint(const Joint& joint, const JointDef& def) {
        const int parentFrame = file_.addNode(joint.name + "_parent_frame", nodeOf(def.parent), joint.parentFrame);
        const int childFrame = file_.addNode(joint.name + "_child_frame", nodeOf(def.child), joint.childFrame);
        join(parentFrame, childFrame, limitsOf(joint), {joint.parent, joint.child});
    }

    void addJoint(const ExtraJoint& joint, const ExtraJointDef& def) {
        const int first = file_.addNode(joint.name + "_first_point", nodeOf(def.bodies[0]), {joint.firstPoint});
        const int second = file_.addNode(joint.name + "_second_point", nodeOf(def.bodies[1]), {joint.secondPoint});
        // As with a cone, a range from 0 would be one-sided in Babylon.
        const float slack = slackOf(joint);
        const Value distance =
            object({{"linearAxes", list<int>({0, 1, 2})}, {"min", number(0 - slack)}, {"max", number(slack)}});
        join(first, second, {distance}, {joint.first, joint.second});
    }

    void join(int node, int other, const Array& limits, const BodyPair& bodies) {
        setPhysics(node, "joint",
                   {{"connectedNode", Value(other)},
                    {"joint", append(joints_, {{"limits", Value(limits)}})},
                    {"enableCollision", Value(collide(def_.assembly, bodies))}});
    }

    const RagdollDef& def_;
    GltfFile file_;
    int firstBone_;
    Array shapes_;
    Array materials_;
    Array filters_;
    Array joints_;
};

} // namespace

Result<std::string> writeGltf(const Job& job, Losses& losses) {
    const Skeleton& skeleton = job.character.skeleton;
    losses.forJoints(isOval, "The oval cone of {} becomes a range for each axis, which is wider between the axes.");
    losses.forBodies(
        [&](const Body& body) {
            return std::ranges::find(skeleton, body.bone.name, &Bone::name) - skeleton.begin() <
                   findBone(skeleton, body.bone);
        },
        "The bone of {} shares its name, and so gets a number.");
    losses.leaveOut({Setting::JointFriction, Setting::BreakForce, Setting::Damping, Setting::PhysicsOnly});
    noteExtraJoints(job.def.assembly, losses);
    if (!job.character.clips.empty()) {
        losses.add("The model's clips are left out.");
    }
    return PhysicsFile(job, collisionFilters(job.def.assembly, losses)).toGlb();
}

} // namespace ragsmith::engines
