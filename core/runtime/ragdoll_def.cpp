#include "core/runtime/ragdoll_def.h"

#include "core/base/failure.h"
#include "core/model/physical.h"
#include "core/model/validate.h"
#include "core/runtime/bullet/body_shape.h"
#include "core/runtime/rig/pose_map.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float steepMassRatio = 50;

void normalizeRotations(std::vector<Shape>& shapes) {
    for (Shape& shape : shapes) {
        if (auto* box = std::get_if<Box>(&shape)) {
            box->rotation = glm::normalize(box->rotation);
        }
    }
}

void normalizeRotations(Assembly& assembly) {
    const auto normalize = [](Quat& rotation) { rotation = glm::normalize(rotation); };
    for (Body& body : assembly.bodies) {
        normalize(body.bind.rotation);
        normalizeRotations(body.shapes);
    }
    for (Joint& joint : assembly.joints) {
        normalize(joint.parentFrame.rotation);
        normalize(joint.childFrame.rotation);
    }
}

Result<> checkParents(const Skeleton& skeleton) {
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (const int parent = skeleton[bone].parent; parent < none || parent >= bone) {
            return fail("bad-skeleton",
                        {.place = fmt::format("bone \"{}\"", skeleton[bone].name),
                         .cause = fmt::format("it is bone {}, and its parent {} is no earlier bone", bone, parent),
                         .remedy = "List parents before their children, and give a root the parent -1."});
        }
    }
    return {};
}

/// The bone of each body, follower or link in the list called `field`. `claims` holds, per bone, the field that has it.
template <class Item>
Result<std::vector<int>> claimBones(const std::vector<Item>& items, const std::string& field, const Skeleton& skeleton,
                                    std::vector<std::string>& claims) {
    std::vector<int> bones;
    for (const Item& item : items) {
        const std::string place = fmt::format("/{}/{}/bone", field, bones.size());
        const int bone = findBone(skeleton, item.bone);
        if (bone == none) {
            std::vector<std::string> names(skeleton.size());
            std::ranges::transform(skeleton, names.begin(), &Bone::name);
            return fail("no-such-bone", {.place = place,
                                         .cause = fmt::format("the skeleton has no bone \"{}\"", item.bone.name),
                                         .remedy = suggestNames(item.bone.name, names)});
        }
        if (!claims[bone].empty()) {
            return fail("bone-used-twice",
                        {.place = place,
                         .cause = fmt::format("the bone \"{}\" is already moved by {}", item.bone.name, claims[bone]),
                         .remedy = "Give each bone one body, follower or strand."});
        }
        claims[bone] = fmt::format("/{}/{}", field, bones.size());
        bones.push_back(bone);
    }
    return bones;
}

void warnOfMasses(const RagdollDef& def, Diagnostics& warnings) {
    for (size_t joint = 0; joint < def.joints.size(); ++joint) {
        const std::vector<Body>& bodies = def.assembly.bodies;
        const auto [light, heavy] =
            std::ranges::minmax(bodies[def.joints[joint].parent], bodies[def.joints[joint].child], {}, &Body::mass);
        if (heavy.mass >= steepMassRatio * light.mass) {
            warnings.push_back(coded(
                "steep-mass-ratio",
                {.place = fmt::format("/joints/{}", joint),
                 .cause = fmt::format(R"("{}" is {:.0f} times as heavy as its neighbour "{}")", heavy.name,
                                      heavy.mass / light.mass, light.name),
                 .remedy = "Use the tuned world, or even out the masses: a stock world lets such a joint stretch."}));
        }
    }
}

} // namespace

Result<std::shared_ptr<const RagdollDef>> bindRagdoll(const Assembly& profile, const Skeleton& skeleton,
                                                      Diagnostics* warnings) {
    if (const Result<> valid = validate(profile).and_then([&] { return checkParents(skeleton); }); !valid) {
        return fail(valid.error());
    }
    std::vector<std::string> claims(skeleton.size());
    const auto bodyBones = claimBones(profile.bodies, "bodies", skeleton, claims);
    if (!bodyBones) {
        return fail(bodyBones.error());
    }
    const auto followerBones = claimBones(profile.followers, "followers", skeleton, claims);
    if (!followerBones) {
        return fail(followerBones.error());
    }

    auto def = std::make_shared<RagdollDef>();
    for (const Strand& strand : profile.strands) {
        const auto links =
            claimBones(strand.links, fmt::format("strands/{}/links", def->strands.size()), skeleton, claims);
        if (!links) {
            return fail(links.error());
        }
        def->strands.push_back(*links);
    }
    def->assembly = physicalOf(profile);
    normalizeRotations(def->assembly);
    def->skeleton = skeleton;
    def->scale = scaleOf(def->assembly);
    for (const Body& body : profile.bodies) {
        def->bodies.push_back({.bone = (*bodyBones)[def->bodies.size()],
                               .zone = zoneOf(body),
                               .damage = damageOf(body),
                               .gripped = body.grip != Transform()});
        std::ranges::copy_if(body.shapes, std::back_inserter(def->bodies.back().targets),
                             [](const Shape& shape) { return useOf(shape) != ShapeUse::Physics; });
        normalizeRotations(def->bodies.back().targets);
    }
    derivePhysics(*def);
    buildShapes(*def);
    def->bones = planBones(*def, skeleton, *followerBones);
    deriveReactions(*def);
    if (warnings) {
        warnOfMasses(*def, *warnings);
    }
    return def;
}

} // namespace ragsmith
