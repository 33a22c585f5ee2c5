#include "core/authoring/chain_edits.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/edits.h"
#include "core/authoring/fit/solid.h"
#include "core/authoring/shape_edits.h"
#include "core/base/failure.h"
#include "core/base/rotation.h"
#include "core/model/bones.h"

#include <fmt/format.h>

#include <numeric>

namespace ragsmith {
namespace {

constexpr float tipShare = 0.45F; ///< Of the first link's radius, that the last one has.
constexpr SwingTwistLimit linkLimit{{25, 25}, {-10, 10}};

/// From the top down. Empty unless `last` is at or below `first`.
std::vector<int> bonesBetween(const Skeleton& skeleton, int first, int last) {
    std::vector<int> bones;
    for (int bone = last; bone != none && isAtOrBelow(skeleton, bone, first); bone = skeleton[bone].parent) {
        bones.insert(bones.begin(), bone);
    }
    return bones;
}

/// Of a body's first shape: a box counts by its thinnest side, so that a flat cape gets a slim chain.
float thickness(const Body& body) {
    const Solid solid = toSolid(body.shapes[0]);
    return solid.isBox() ? std::min({solid.half.x, solid.half.y, solid.half.z}) * 1.5F : solid.radius;
}

void taper(Assembly& assembly, const std::vector<int>& links) {
    const auto headOf = [&](size_t link) { return assembly.bodies[links[link]].bind.position; };
    const float spacing = glm::distance(headOf(0), headOf(links.size() - 1)) / float(links.size() - 1);
    const float firstRadius = std::max(thickness(assembly.bodies[links[0]]), 0.1F * spacing);
    float total = 0;
    std::vector<float> weights;
    for (size_t link = 0; link < links.size(); ++link) {
        Body& body = assembly.bodies[links[link]];
        const Vec3 span = link + 1 < links.size() ? headOf(link + 1) - headOf(link) : headOf(link) - headOf(link - 1);
        const float radius = firstRadius * glm::mix(1.0F, tipShare, float(link) / float(links.size() - 1));
        const Vec3 local = glm::conjugate(body.bind.rotation) * span;
        const float inset = std::min(0.4F, 0.5F * radius / std::max(glm::length(span), 1e-6F));
        body.shapes = {roundedShape(Capsule{local * inset, local * (1 - inset), radius})};
        total += body.mass;
        weights.push_back(radius * radius);
        if (const int index = findJointOfChild(assembly, body.name); index != none) {
            Joint& joint = assembly.joints[index];
            const Transform frame{body.bind.position, rotationFromAxes(directionOr(span, axisY), axisX)};
            joint.parentFrame = inverse(assembly.bodies[findBody(assembly, joint.parent)].bind) * frame;
            joint.childFrame = inverse(body.bind) * frame;
            joint.limit = linkLimit;
        }
    }
    for (size_t link = 0; link < links.size(); ++link) {
        setMass(assembly.bodies[links[link]], total * weights[link] / std::reduce(weights.begin(), weights.end()));
    }
    roundNumbers(assembly);
}

} // namespace

Result<Project> withTaperedChain(Project project, int firstBone, int lastBone) {
    const Skeleton& skeleton = project.character->skeleton;
    const std::vector<int> bones = bonesBetween(skeleton, std::min(firstBone, lastBone), std::max(firstBone, lastBone));
    if (bones.size() < 2) {
        return fail({.cause = fmt::format(R"(neither of "{}" and "{}" hangs from the other)", skeleton[firstBone].name,
                                          skeleton[lastBone].name),
                     .remedy = "Select the first and the last bone of one tail, braid or strip of cloth."});
    }
    for (const int bone : bones) {
        if (findBodyOnBone(project.profile, skeleton, bone) == none) {
            std::erase(project.profile.fit.removedBones, boneKey(skeleton, bone));
            project.profile.fit.addedBones.push_back(boneKey(skeleton, bone));
        }
    }
    return refit(project).map([&](Project fitted) {
        Profile& profile = fitted.profile;
        std::vector<int> links(bones.size());
        std::ranges::transform(bones, links.begin(), [&](int bone) { return findBodyOnBone(profile, skeleton, bone); });
        taper(profile, links);
        const auto holdsALink = [&](const Chain& chain) {
            return std::ranges::count(chain.bodies, profile.bodies[links[0]].name) > 0 &&
                   chain.bodies.size() <= links.size();
        };
        const auto old = std::ranges::find_if(profile.chains, holdsALink);
        const std::string name = old != profile.chains.end() ? old->name : skeleton[bones[0]].name;
        std::erase_if(profile.chains, holdsALink);
        addChain(profile, name, links);
        return fitted;
    });
}

void addChain(Assembly& assembly, const std::string& name, std::vector<int> bodies) {
    std::ranges::sort(bodies);
    Chain chain{unusedName(assembly.chains, name)};
    for (const int body : bodies) {
        chain.bodies.push_back(assembly.bodies[body].name);
    }
    assembly.chains.push_back(chain);
}

} // namespace ragsmith
