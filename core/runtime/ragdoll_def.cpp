#include "core/runtime/ragdoll_def.h"

#include "core/base/bounds.h"
#include "core/model/validate.h"
#include "core/runtime/body_shape.h"
#include "core/runtime/pose_map.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

/// The least radius of gyration, in metres. A thinner body spins faster than its joints can hold it.
constexpr float leastGyration = 0.08F;

void normalizeRotations(Assembly& assembly) {
    const auto normalize = [](Quat& rotation) { rotation = glm::normalize(rotation); };
    for (Body& body : assembly.bodies) {
        normalize(body.bind.rotation);
        for (Shape& shape : body.shapes) {
            if (auto* box = std::get_if<Box>(&shape)) {
                normalize(box->rotation);
            }
        }
    }
    for (Joint& joint : assembly.joints) {
        normalize(joint.parentFrame.rotation);
        normalize(joint.childFrame.rotation);
    }
}

/// The bone of each body or follower in the list called `field`. `claims` holds, per bone, the field that has it.
template <class Item>
Result<std::vector<int>> claimBones(const std::vector<Item>& items, const char* field, const Skeleton& skeleton,
                                    std::vector<std::string>& claims) {
    std::vector<int> bones;
    for (const Item& item : items) {
        const std::string place = fmt::format("/{}/{}/bone", field, bones.size());
        const int bone = findBone(skeleton, item.bone);
        if (bone == none) {
            std::vector<std::string> names(skeleton.size());
            std::ranges::transform(skeleton, names.begin(), &Bone::name);
            return fail({.place = place,
                         .cause = fmt::format("the skeleton has no bone \"{}\"", item.bone.name),
                         .remedy = suggestNames(item.bone.name, names)});
        }
        if (!claims[bone].empty()) {
            return fail({.place = place,
                         .cause = fmt::format("the bone \"{}\" is already moved by {}", item.bone.name, claims[bone]),
                         .remedy = "Give each bone one body or one follower."});
        }
        claims[bone] = fmt::format("/{}/{}", field, bones.size());
        bones.push_back(bone);
    }
    return bones;
}

float jointedSize(const Assembly& assembly) {
    Bounds bounds;
    for (const Body& body : assembly.bodies) {
        if (!bounds.empty() && findJointOfChild(assembly, body.name) == none) {
            continue;
        }
        for (const Shape& shape : body.shapes) {
            const Shape placed = transformed(shape, body.bind);
            for (const Vec3& axis : {axisX, axisY, axisZ}) {
                bounds.add(supportPoint(placed, axis));
                bounds.add(supportPoint(placed, -axis));
            }
        }
    }
    return bounds.longestSide();
}

BodyDef makeBody(const Body& body, int bone, int joint, Scale scale) {
    MassProperties mass = massProperties(body);
    if (!body.inertia) {
        const float radius = leastGyration * scale.length;
        mass.inertia = glm::max(mass.inertia, body.mass * radius * radius);
    }
    return {bone, joint, mass, std::make_shared<BodyShape>(body.shapes, inverse(mass.bodyFromMass), scale)};
}

/// Adds each body's weight, held out level, to every joint between it and the root.
void addFrictionTorques(RagdollDef& def) {
    for (size_t index = 0; index < def.bodies.size(); ++index) {
        const Body& body = def.assembly.bodies[index];
        const Vec3 center = body.bind * def.bodies[index].mass.bodyFromMass.position;
        for (int above = def.bodies[index].joint; above != none; above = def.bodies[def.joints[above].parent].joint) {
            const Joint& joint = def.assembly.joints[above];
            const Vec3 pivot = def.assembly.bodies[def.joints[above].child].bind * joint.childFrame.position;
            const float lever = std::max(glm::distance(center, pivot), leastGyration * def.scale.length);
            def.joints[above].frictionTorque += joint.friction * body.mass * standardGravity * lever;
        }
    }
}

} // namespace

Result<std::shared_ptr<const RagdollDef>> bindRagdoll(const Assembly& assembly, const Skeleton& skeleton) {
    if (const Result<> valid = validate(assembly); !valid) {
        return fail(valid.error());
    }
    if (assembly.bodies.empty()) {
        return fail({.place = "/bodies", .cause = "the ragdoll has no bodies", .remedy = "Give a bone a body."});
    }
    std::vector<std::string> claims(skeleton.size());
    const auto bodyBones = claimBones(assembly.bodies, "bodies", skeleton, claims);
    if (!bodyBones) {
        return fail(bodyBones.error());
    }
    const auto followerBones = claimBones(assembly.followers, "followers", skeleton, claims);
    if (!followerBones) {
        return fail(followerBones.error());
    }

    auto def = std::make_shared<RagdollDef>();
    def->assembly = assembly;
    normalizeRotations(def->assembly);
    def->scale = Scale::ofSize(jointedSize(def->assembly));
    for (const Body& body : def->assembly.bodies) {
        const int bone = (*bodyBones)[def->bodies.size()];
        def->bodies.push_back(makeBody(body, bone, findJointOfChild(assembly, body.name), def->scale));
    }
    for (const Joint& joint : assembly.joints) {
        def->joints.push_back({findBody(assembly, joint.parent), findBody(assembly, joint.child)});
    }
    addFrictionTorques(*def);
    def->bones = planBones(*def, skeleton, *followerBones);
    return def;
}

} // namespace ragsmith
