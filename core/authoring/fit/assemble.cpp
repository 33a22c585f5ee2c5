#include "core/authoring/fit/assemble.h"

#include "core/authoring/edits.h"
#include "core/authoring/fit/flat_shapes.h"
#include "core/authoring/fit/followers.h"
#include "core/authoring/fit/limits.h"
#include "core/authoring/fit/masses.h"
#include "core/authoring/fit/shapes.h"
#include "core/authoring/geometry.h"
#include "core/model/bones.h"

#include <algorithm>

namespace ragsmith {
namespace {

// Degrees, of an adult who does not train for it. The limit gives a little under a blow.
constexpr float straightLegDeg = 85;
constexpr float splitsDeg = 100;

/// Per member. The shapes are in model space.
std::vector<Bulk> fitBulks(const Character& character, const Layout& layout, const FitChoices& choices) {
    std::vector<Bulk> bulks(layout.members.size());
    if (character.cutout) {
        for (int member = 0; member < std::ssize(bulks); ++member) {
            bulks[member] = fitFlatShapes(layout, member, choices.capsules);
        }
        return bulks;
    }
    const auto solids = fitSolids(layout);
    const std::vector<Hull> hulls = choices.hulls ? fitHulls(layout, solids) : std::vector<Hull>();
    for (size_t index = 0; index < bulks.size(); ++index) {
        for (const Solid& solid : solids[index]) {
            bulks[index].shapes.push_back(toShape(solid));
            bulks[index].volume += solid.volume() * (solids[index].size() > 1 ? overlappingShare : 1);
        }
        if (choices.hulls) {
            bulks[index].shapes = {hulls[index]};
        }
    }
    return bulks;
}

std::vector<Body> makeBodies(const Character& character, const BodyPlan& plan, const Layout& layout,
                             const FitChoices& choices) {
    std::vector<float> volumes;
    std::vector<Body> bodies;
    for (const Bulk& bulk : fitBulks(character, layout, choices)) {
        const Member& member = layout.members[bodies.size()];
        Body body{.name = member.segment.role,
                  .bone = boneRef(character.skeleton, member.bone),
                  .role = member.isProp()                            ? "prop"
                          : plan.findSegment(member.bone) != nullptr ? member.segment.role
                                                                     : "other",
                  .bind = character.referencePose[member.bone]};
        for (const Shape& shape : bulk.shapes) {
            body.shapes.push_back(transformed(shape, inverse(body.bind)));
        }
        volumes.push_back(bulk.volume);
        bodies.push_back(std::move(body));
    }
    const std::vector<float> masses = fitMasses(layout, plan, volumes, choices.mass);
    for (size_t index = 0; index < bodies.size(); ++index) {
        bodies[index].mass = masses[index];
    }
    return bodies;
}

PropMode modeOf(const Skeleton& skeleton, const Member& prop, const FitChoices& choices) {
    const auto chosen = choices.props.find(boneKey(skeleton, prop.bone));
    const bool inHand = prop.segment.role == "prop_l" || prop.segment.role == "prop_r";
    return chosen == choices.props.end() ? (inHand ? PropMode::Drop : PropMode::Fixed) : chosen->second;
}

Joint makeJoint(const Member& member, const Body& parent, const Body& child, const JointFit& fit) {
    const bool named = member.role != nullptr && !member.role->parent.empty();
    return {.name = named ? member.role->joint : child.name + "_joint",
            .parent = parent.name,
            .child = child.name,
            .parentFrame = inverse(parent.bind) * Transform{member.head, fit.parentFrame},
            .childFrame = inverse(child.bind) * Transform{member.head, fit.childFrame},
            .limit = fit.limit};
}

/// Joined pairs, hair with hair, and those that overlap in the reference pose or all through the clips. The parts of a
/// cut-out lie in layers, and all pass.
std::vector<BodyPair> findPairsThatPass(const Assembly& assembly, const Layout& layout, std::span<const Pose> poses) {
    const float gap = 0.002F * layout.size;
    const size_t stride = poses.size() / 40 + 1;
    std::vector<BodyPair> pairs;
    for (size_t first = 0; first < assembly.bodies.size(); ++first) {
        for (size_t second = first + 1; second < assembly.bodies.size(); ++second) {
            const Body& a = assembly.bodies[first];
            const Body& b = assembly.bodies[second];
            const auto overlapInClips = [&] {
                size_t apart = 0;
                const size_t allowed = poses.size() / stride / 10;
                for (size_t i = 0; i < poses.size() && apart <= allowed; i += stride) {
                    const Pose& pose = poses[i];
                    apart += comeWithin(a.shapes, pose[layout.members[first].bone], b.shapes,
                                        pose[layout.members[second].bone], 0)
                                 ? 0
                                 : 1;
                }
                return !poses.empty() && apart <= allowed;
            };
            const bool joined =
                layout.members[second].parent == int(first) && findJointOfChild(assembly, b.name) != none;
            const bool hair =
                layout.members[first].segment.part == Part::Hair && layout.members[second].segment.part == Part::Hair;
            if (joined || hair || assembly.planar || comeWithin(a.shapes, a.bind, b.shapes, b.bind, gap) ||
                overlapInClips()) {
                pairs.push_back({a.name, b.name});
            }
        }
    }
    return pairs;
}

/// Clips favour one side, which must not make the ragdoll lopsided.
void mirrorPairs(std::vector<BodyPair>& pairs, const Assembly& assembly, const Layout& layout) {
    for (const BodyPair& pair : std::vector(pairs)) {
        const auto [a, b] = std::minmax(
            {layout.members[findBody(assembly, pair[0])].mirror, layout.members[findBody(assembly, pair[1])].mirror});
        if (a != none && std::ranges::count(pairs, BodyPair{assembly.bodies[a].name, assembly.bodies[b].name}) == 0) {
            pairs.push_back({assembly.bodies[a].name, assembly.bodies[b].name});
        }
    }
}

std::vector<Chain> makeChains(const Layout& layout) {
    std::vector<Chain> chains;
    for (const Member& member : layout.members) {
        if (!member.segment.chain.empty()) {
            const auto chain = std::ranges::find(chains, member.segment.chain, &Chain::name);
            (chain != chains.end() ? *chain : chains.emplace_back(member.segment.chain))
                .bodies.push_back(member.segment.role);
        }
    }
    for (Chain& chain : chains) {
        if (chain.name.find("leg") != std::string::npos) {
            chain.letGo = {{0, 0.01F}, {0.25F, 0}}; // On legs that hold, a body topples like a plank.
        }
    }
    return chains;
}

/// Over every mesh, since a game also draws what the fit left out.
float findPadding(const Character& character, const Layout& layout, const std::vector<Body>& bodies) {
    std::vector<std::vector<Vec3>> points(bodies.size());
    for (const Mesh& mesh : character.meshes) {
        for (size_t i = 0; i < mesh.vertices.size(); i += mesh.vertices.size() / 2000 + 1) {
            const int body = layout.carrier[mesh.vertices[i].bones[0]];
            points[body].push_back(inverse(bodies[body].bind) * mesh.vertices[i].position);
        }
    }
    float farthest = 0;
    for (size_t body = 0; body < bodies.size(); ++body) {
        for (const float distance : signedDistances(bodies[body].shapes, points[body])) {
            farthest = std::max(farthest, distance);
        }
    }
    return std::min(farthest, layout.size) + 0.02F * layout.size; // Shared bends draw the skin a little off its bodies.
}

} // namespace

Assembly assemble(const Character& character, const FleshTree& tree, const BodyPlan& plan, const Layout& layout,
                  const FitChoices& choices) {
    Assembly assembly{
        .bodies = makeBodies(character, plan, layout, choices), .planar = plan.planar, .facesLeft = plan.facesLeft};
    assembly.plan = plan.reading ? plan.reading->plan->name : "";
    const std::vector<Pose> poses = sampleClips(character);
    const std::vector<JointMotion> motions = sampleMotions(layout, character.referencePose, poses);
    for (int index = 1; index < std::ssize(layout.members); ++index) {
        const Member& member = layout.members[index];
        const PropMode mode = member.isProp() ? modeOf(character.skeleton, member, choices) : PropMode::Swing;
        if (mode == PropMode::Drop) {
            continue;
        }
        JointFit fit = anatomicalJoint(layout, tree, plan, index, motions);
        if (mode == PropMode::Fixed) {
            fit.limit = FixedLimit();
        }
        widenToHold(fit, motions[index]);
        assembly.joints.push_back(makeJoint(member, assembly.bodies[member.parent], assembly.bodies[index], fit));
    }
    assembly.noCollide = findPairsThatPass(assembly, layout, poses);
    mirrorPairs(assembly.noCollide, assembly, layout);
    assembly.followers = findFollowers(character.skeleton, tree, plan, layout, assembly.bodies);
    assembly.chains = makeChains(layout);
    assembly.boundsPadding = findPadding(character, layout, assembly.bodies);
    if (!plan.planar && assembly.plan == "humanoid") {
        assembly.straightLegDeg = straightLegDeg;
        assembly.splitsDeg = splitsDeg;
    }
    roundNumbers(assembly);
    return assembly;
}

} // namespace ragsmith
