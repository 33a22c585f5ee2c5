#include "core/export/engines/colliders.h"
#include "core/export/engines/extras.h"
#include "core/export/engines/godot_scene.h"
#include "core/export/engines/joint_frames.h"
#include "core/export/engines/model_link.h"
#include "core/export/engines/text.h"
#include "core/export/file_pose.h"
#include "resources/resources.h"

#include <fmt/format.h>

#include <algorithm>

// The scene has a skeleton of its own: the profile's joint tree, with each origin on its pivot. Its script copies poses
// between that skeleton and the model's. Godot 3 joins a physical bone to the one above it, and takes the pose in which
// it enters the tree for angle zero, so it is saved in that pose. In Godot 4 each body's script makes its joint.
namespace ragsmith::engines {
namespace {

constexpr std::string_view notInNodeNames = ".:@/\"%";
constexpr std::string_view notInBoneNames = ":/";
constexpr int hingeJoint = 3;
constexpr int sixDofJoint = 5;
constexpr int replaceDamping = 1;

std::string without(std::string_view forbidden, std::string name) {
    std::ranges::replace_if(name, [&](char c) { return forbidden.find(c) != std::string_view::npos; }, '_');
    return name.empty() ? "_" : name;
}

/// Godot numbers the later of two bones that share a name. The node of a rigid mesh is no bone to it.
std::string importedName(const Character& character, int bone) {
    const std::string& name = character.skeleton[bone].name;
    const auto isMesh = [&](int node) { return std::ranges::count(character.meshes, node, &Mesh::rigidBone) > 0; };
    int number = 1;
    for (int other = 0; other < bone; ++other) {
        number += character.skeleton[other].name == name && isMesh(other) == isMesh(bone) ? 1 : 0;
    }
    return number == 1 ? name : fmt::format("{}_{}", name, number);
}

/// Degrees each way, the narrower first, as `toEuler` has them.
Vec2 sortedSwing(const Joint& joint) {
    const Vec2 swing = swingOf(joint.limit);
    return {std::min(swing.x, swing.y), std::max(swing.x, swing.y)};
}

struct PlacedShape {
    std::string resource;
    Transform frame; ///< In the body's.
    ShapeUse use;
};

/// A body with its bone in the ragdoll's skeleton.
struct Part {
    std::string boneName;
    int parent = none;
    Transform pivot; ///< That bone's frame in the body's.
    Transform rest;  ///< In model space, as is `saved`.
    Transform saved;
    std::vector<PlacedShape> shapes;
};

class RagdollScene {
public:
    RagdollScene(const Job& job, Godot version) : job_(job), def_(job.def), scene_(version) {
        const std::string script = addScript(scene_.isFour() ? "godot4" : "godot3");
        const std::string modelScript = scene_.isFour() ? addScript("godot4_model") : "";
        bodyScript_ = scene_.isFour() ? addScript("godot4_body") : "";
        addParts();
        addRoot(script);
        addSkeleton();
        std::string holder = scene_.spatial("Skeleton");
        if (scene_.isFour()) {
            scene_.addNode("Simulator", "PhysicalBoneSimulator3D", holder);
            holder += "/Simulator";
        }
        UniqueNames nodeNames;
        for (size_t body = 0; body < parts_.size(); ++body) {
            addBody(body, nodeNames.take(without(notInNodeNames, def_.assembly.bodies[body].name)), holder);
        }
        if (scene_.isFour()) {
            addModelLink(modelScript);
        }
    }

    std::string text() const { return scene_.text(); }

private:
    std::string addScript(const std::string& name) {
        std::string script = scene_.addResource("GDScript");
        scene_.set("script/source", GodotScene::quoted(embeddedResource("engines/" + name + ".gd")));
        return script;
    }

    void addParts() {
        const std::vector<Transform> zero = zeroPose(def_.assembly);
        UniqueNames boneNames;
        for (size_t index = 0; index < def_.bodies.size(); ++index) {
            const Body& body = def_.assembly.bodies[index];
            Part& part = parts_.emplace_back();
            part.boneName = boneNames.take(without(notInBoneNames, body.bone.name));
            if (const int joint = def_.bodies[index].joint; joint != none) {
                part.parent = def_.joints[joint].parent;
                part.pivot.position = def_.assembly.joints[joint].childFrame.position;
            }
            part.rest = body.bind * part.pivot;
            part.saved = scene_.isFour() ? part.rest : zero[index] * part.pivot;
            for (const Shape& shape : allShapes(def_, index)) {
                const Collider collider = toCollider(shape, scene_.isFour() ? axisY : axisZ);
                part.shapes.push_back({addShape(collider), collider.frame, useOf(shape)});
            }
        }
    }

    std::string addShape(const Collider& collider) {
        constexpr std::array types{"SphereShape", "CapsuleShape", "BoxShape", "ConvexPolygonShape"};
        std::string resource = scene_.addResource(scene_.spatial(types[size_t(collider.kind)]));
        const bool four = scene_.isFour();
        // Bullet's 4 cm is more than a hand is thick, and a hull grows by it.
        scene_.set("margin", 0.002F * def_.scale.length);
        switch (collider.kind) {
        case Collider::Kind::Sphere:
            scene_.set("radius", collider.radius);
            break;
        case Collider::Kind::Capsule:
            scene_.set("radius", collider.radius);
            scene_.set("height", collider.length + (four ? 2 * collider.radius : 0));
            break;
        case Collider::Kind::Box:
            scene_.set(four ? "size" : "extents", GodotScene::vector(collider.halfExtents * (four ? 2.0F : 1.0F)));
            break;
        case Collider::Kind::Hull:
            scene_.set("points", scene_.array(collider.points));
            break;
        }
        return resource;
    }

    void addRoot(const std::string& script) {
        std::vector<std::string> modelBones;
        std::vector<Vec3> pivots;
        for (size_t body = 0; body < parts_.size(); ++body) {
            modelBones.push_back(importedName(job_.character, def_.bodies[body].bone));
            pivots.push_back(parts_[body].pivot.position);
        }
        std::vector<int> pairs;
        for (const auto& [first, second] : def_.assembly.noCollide) {
            pairs.insert(pairs.end(), {findBody(def_.assembly, first), findBody(def_.assembly, second)});
        }
        scene_.addNode("Ragdoll", scene_.isFour() ? "Node3D" : "Spatial");
        scene_.set("script", script);
        if (const std::string& path = job_.options.skeletonPath; !path.empty()) {
            scene_.set("skeleton_path", fmt::format("NodePath({})", GodotScene::quoted("../" + path)));
        }
        scene_.set("model_bones", scene_.array(modelBones));
        scene_.set("pivots", scene_.array(pivots));
        scene_.set("posing_order", scene_.array(posingOrder(def_)));
        scene_.set("no_collide", scene_.array(pairs));
        if (scene_.isFour()) {
            scene_.set("size", def_.scale.length);
        }
    }

    void addModelLink(const std::string& script) {
        const Character& character = job_.character;
        const std::vector<Mat4> nodes =
            nodeMatrices(character.skeleton, character.restNodes, Mat4(Mat3(character.hints.metresPerUnit)));
        std::vector<Mat4> frames(def_.bodies.size());
        std::ranges::transform(def_.bodies, frames.begin(), [&](const BodyDef& body) { return nodes[body.bone]; });
        scene_.addNode("Model", "Node", ".");
        scene_.set("script", script);
        scene_.set("rest_frames", scene_.array(frames));
    }

    void addSkeleton() {
        scene_.addNode(scene_.spatial("Skeleton"), scene_.spatial("Skeleton"), ".");
        for (size_t bone = 0; const Part& part : parts_) {
            const std::string key = fmt::format("bones/{}/", bone++);
            const Transform rest = part.parent == none ? part.rest : inverse(parts_[part.parent].rest) * part.rest;
            const Transform pose = part.parent == none ? part.saved : inverse(parts_[part.parent].saved) * part.saved;
            scene_.set(key + "name", GodotScene::quoted(part.boneName));
            scene_.set(key + "parent", std::to_string(part.parent));
            scene_.set(key + "rest", scene_.transform(rest));
            if (scene_.isFour()) {
                scene_.set(key + "position", GodotScene::vector(pose.position));
                scene_.set(key + "rotation", GodotScene::quaternion(pose.rotation));
            } else {
                scene_.set(key + "pose", scene_.transform(inverse(rest) * pose));
            }
        }
    }

    /// The node's frame is that of the centre of mass and the principal axes.
    void addBody(size_t index, const std::string& name, const std::string& holder) {
        const Body& body = def_.assembly.bodies[index];
        const Part& part = parts_[index];
        const Transform& bodyFromMass = def_.bodies[index].mass.bodyFromMass;
        const Transform boneFromMass = inverse(part.pivot) * bodyFromMass;
        scene_.addNode(name, scene_.spatial("PhysicalBone"), holder);
        scene_.set("transform", scene_.transform(part.saved * boneFromMass));
        scene_.set("body_offset", scene_.transform(boneFromMass));
        scene_.set("mass", body.mass);
        scene_.set("friction", std::min(body.friction, 1.0F));
        scene_.set("bounce", body.restitution);
        scene_.set("gravity_scale", body.gravityScale);
        if (scene_.isFour()) {
            scene_.set("linear_damp_mode", replaceDamping);
            scene_.set("linear_damp", dampingRate(body.linearDamping));
            scene_.set("angular_damp_mode", replaceDamping);
            scene_.set("angular_damp", dampingRate(body.angularDamping));
            scene_.set("can_sleep", def_.assembly.sleeping ? "true" : "false");
            scene_.set("script", bodyScript_);
            scene_.set("inertia", GodotScene::vector(def_.bodies[index].mass.inertia));
        }
        scene_.set("bone_name", GodotScene::quoted(part.boneName));
        if (const int joint = def_.bodies[index].joint; joint != none && scene_.isFour()) {
            addScriptedJoint(joint);
        } else if (joint != none) {
            addJoint(def_.assembly.joints[joint], inverse(bodyFromMass));
        }
        setZone(def_.bodies[index]);
        addShapeNodes(part, def_.bodies[index], holder + "/" + name);
    }

    void setZone(const BodyDef& body) {
        scene_.setMetadata({{"zone", GodotScene::quoted(body.zone)}, {"damage", GodotScene::real(body.damage)}});
    }

    /// Those for queries, which come last, are in an area.
    void addShapeNodes(const Part& part, const BodyDef& body, const std::string& path) {
        std::string parent = path;
        for (int number = 0; const PlacedShape& shape : part.shapes) {
            if (shape.use == ShapeUse::Queries && parent == path) {
                scene_.addNode("Queries", scene_.spatial("Area"), path);
                scene_.set("monitoring", "false");
                setZone(body);
                parent += "/Queries";
            }
            scene_.addNode(fmt::format("Shape{}", ++number), scene_.spatial("CollisionShape"), parent);
            scene_.set("transform", scene_.transform(inverse(body.mass.bodyFromMass) * shape.frame));
            scene_.set("shape", shape.resource);
            if (shape.use == ShapeUse::Physics) {
                scene_.setMetadata({{"use", GodotScene::quoted("physics")}});
            }
        }
    }

    /// For Godot 4. The range about X is the same both ways, so it does not matter which way an engine counts.
    void addScriptedJoint(int index) {
        const Joint joint = centred(def_.assembly.joints[index]);
        const JointDef& def = def_.joints[index];
        const auto massFromBody = [&](int body) { return inverse(def_.bodies[body].mass.bodyFromMass); };
        const EulerJoint euler = toEuler(joint);
        const Vec2 swing = sortedSwing(joint);
        scene_.set("joint_offset", scene_.transform(massFromBody(def.child) * euler.childFrame));
        scene_.set("parent_frame", GodotScene::quaternion((massFromBody(def.parent) * euler.parentFrame).rotation));
        scene_.set("twist_deg", euler.ranges[0].high);
        scene_.set("swing_deg", fmt::format("Vector2({})", numbers({swing.x, swing.y}, ", ")));
        scene_.set("joint_friction", def.frictionTorque);
    }

    /// For Godot 3.
    void addJoint(const Joint& joint, const Transform& massFromBody) {
        const bool isHinge = std::holds_alternative<HingeLimit>(joint.limit);
        const EulerJoint euler = isHinge ? hingeAboutZ(joint) : toEuler(joint);
        scene_.set("joint_type", isHinge ? hingeJoint : sixDofJoint); // Godot drops constraints that come before it.
        scene_.set("joint_offset", scene_.transform(massFromBody * euler.childFrame));
        for (int axis = isHinge ? 2 : 0; axis < 3; ++axis) {
            const std::string key = isHinge ? "joint_constraints/" : fmt::format("joint_constraints/{}/", "xyz"[axis]);
            // Its angles run clockwise.
            scene_.set(key + "angular_limit_enabled", "true");
            scene_.set(key + "angular_limit_lower", -euler.ranges[axis].high);
            scene_.set(key + "angular_limit_upper", -euler.ranges[axis].low);
        }
    }

    const Job& job_;
    const RagdollDef& def_;
    GodotScene scene_;
    std::string bodyScript_;
    std::vector<Part> parts_;
};

std::string writeGodot(const Job& job, Godot version, Losses& losses) {
    losses.forBodies([](const Body& body) { return body.friction > 1; }, "The friction of {} is cut to 1.");
    losses.forBodies([](const Body& body) { return body.name.find_first_of(notInNodeNames) != std::string::npos; },
                     fmt::format("The node of {{}} has _ for each of {}, which Godot forbids.", notInNodeNames));
    noteModelDifferences(job, "Model Bones on the scene's root", losses);
    losses.leaveOut({Setting::BreakForce, Setting::PhysicsOnly, Setting::Grip, Setting::ExtraJoints});
    return RagdollScene(job, version).text();
}

} // namespace

Result<std::string> writeGodot3(const Job& job, Losses& losses) {
    noteEulerLosses(job.def.assembly.joints, losses);
    losses.add("Godot works out each body's inertia again, from its shapes.");
    losses.leaveOut({Setting::JointFriction, Setting::Damping});
    return writeGodot(job, Godot::Three, losses);
}

Result<std::string> writeGodot4(const Job& job, Losses& losses) {
    losses.forJoints(
        [](const Joint& joint) { return sortedSwing(joint).x > 0; },
        "Without Jolt, the cone of {} becomes a range for each axis, which lets it swing further between them.");
    losses.forJoints([](const Joint& joint) { return sortedSwing(joint).x > widestMiddleDeg; },
                     fmt::format("Without Jolt, the narrower swing of {{}} stops at {:.0f}°, short of gimbal lock.",
                                 widestMiddleDeg));
    losses.forBodies([](const Body& body) { return body.inertia.has_value(); },
                     "Without Jolt, the inertia of {} may be raised, to keep it steady.");
    return writeGodot(job, Godot::Four, losses);
}

} // namespace ragsmith::engines
