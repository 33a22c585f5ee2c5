#include "core/authoring/edits.h"

#include "core/authoring/extras/strand_edits.h"
#include "core/authoring/fit/assemble.h"
#include "core/authoring/fit/strand_links.h"
#include "core/authoring/fit_report.h"
#include "core/authoring/joint_edits.h"
#include "core/authoring/merge.h"
#include "core/authoring/planar.h"
#include "core/authoring/reading/reading_report.h"
#include "core/base/capacity.h"
#include "core/base/failure.h"
#include "core/model/bones.h"
#include "core/model/validate.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ragsmith {
namespace {

/// What the detail level wants, then what the user has done to the bodies by hand, then what they have asked for.
Result<std::set<int>> chooseBones(const Profile& profile, const Skeleton& skeleton, const BodyPlan& plan) {
    std::set<int> bones;
    const Assembly base = profile.automatic.value_or(Assembly());
    const bool handMade = !profile.automatic && !profile.bodies.empty();
    for (const Segment& segment : plan.segments) {
        const bool deleted = findBodyOnBone(base, skeleton, segment.bone) != none &&
                             findBodyOnBone(profile, skeleton, segment.bone) == none;
        if (segment.wanted && !deleted && !handMade) {
            bones.insert(segment.bone);
        }
    }
    for (int body = 0; body < std::ssize(profile.bodies); ++body) {
        if (isHandEdited(base, profile, body)) {
            const int bone = findBone(skeleton, profile.bodies[body].bone);
            if (bone == none) {
                return fail(noSuchBone(skeleton, profile.bodies[body].bone.name));
            }
            bones.insert(bone);
        }
    }
    for (const auto* keys : {&profile.fit.addedBones, &profile.fit.removedBones}) {
        for (const std::string& key : *keys) {
            const int bone = findBoneByKey(skeleton, key);
            if (bone == none) {
                return fail(noSuchBone(skeleton, key));
            }
            keys == &profile.fit.addedBones ? void(bones.insert(bone)) : void(bones.erase(bone));
        }
    }
    std::erase_if(bones, [&](int bone) { return strandOfBone(profile, skeleton, bone) != none; });
    if (bones.empty() || bones.size() > capacity::bodies) {
        return fail("body-count",
                    {.cause = fmt::format("a ragdoll has 1 to {} bodies, not {}", capacity::bodies, bones.size()),
                     .remedy = bones.empty() ? "Give another bone a body first." : "Choose a lower detail."});
    }
    return bones;
}

/// A mesh of the bone, if it carries rigid meshes that are left out of the fit, and no other skin.
const Mesh* excludedMeshOn(const Project& project, int bone) {
    const Character& character = *project.character;
    const auto carries = [&](int other) { return other != none && isAtOrBelow(character.skeleton, other, bone); };
    const auto mesh = std::ranges::find_if(character.meshes, [&](const Mesh& each) {
        return carries(each.rigidBone) && std::ranges::count(project.profile.source.excludedMeshes, each.name) > 0;
    });
    const bool bare = mesh != character.meshes.end() &&
                      std::ranges::none_of(project.structure->flesh.points, carries, &FleshPoint::bone);
    return bare ? &*mesh : nullptr;
}

/// Naming a bone in the choices' props makes it one, whatever it was taken for. The node of a prop's mesh stands for
/// that prop. `props` gets the choices by the props' own bones.
Result<> addChosenProps(BodyPlan& plan, const Project& project, std::map<std::string, PropMode>& props) {
    const Skeleton& skeleton = project.character->skeleton;
    props.clear();
    for (const auto& [key, mode] : project.profile.fit.props) {
        const int bone = findBoneByKey(skeleton, key);
        if (bone == none) {
            return fail(noSuchBone(skeleton, key));
        }
        const Segment* segment = plan.findSegment(bone);
        const Segment* holder = plan.segmentAtOrAbove(bone);
        const bool meshNode = std::ranges::count(project.character->meshes, bone, &Mesh::rigidBone) > 0;
        if (segment != nullptr && segment->part != Part::Prop) {
            return fail("not-a-prop",
                        {.cause = fmt::format("the bone \"{}\" is the {}, not a prop", key, segment->role),
                         .remedy = "Name the bone that the prop's mesh hangs from."});
        }
        if (const Mesh* excluded = segment == nullptr ? excludedMeshOn(project, bone) : nullptr) {
            // A prop that was fitted before its mesh was left out takes its choice with it.
            if (findBodyOnBone(project.profile, skeleton, bone) == none) {
                return fail(
                    "not-a-prop",
                    {.cause = fmt::format("the mesh \"{}\" is left out of the fit, so it is no prop", excluded->name),
                     .remedy = "Name a prop that is fitted, or leave out the one that was kept in its place."});
            }
        } else if (segment != nullptr || (meshNode && holder != nullptr && holder->part == Part::Prop)) {
            props[boneKey(skeleton, holder->bone)] = mode;
        } else {
            plan.segments.push_back({bone, "prop_" + key, "", Part::Prop});
            props[boneKey(skeleton, bone)] = mode;
        }
    }
    return {};
}

/// Measures the strands again, and keeps their skin from shaping any body.
void fitStrands(Assembly& assembly, BodyPlan& plan, const Character& character) {
    const Skeleton& skeleton = character.skeleton;
    for (Strand& strand : assembly.strands) {
        const int first = findBone(skeleton, strand.links[0].bone);
        strand.links = first == none ? std::vector<StrandLink>() : measureLinks(character, first);
    }
    std::erase_if(assembly.strands, [](const Strand& strand) { return strand.links.empty(); });
    loosenStrands(plan, assembly, skeleton);
}

Assembly rootedAt(Assembly assembly, const BoneRef& bone) {
    if (const auto body = std::ranges::find(assembly.bodies, bone, &Body::bone); body != assembly.bodies.end()) {
        setRoot(assembly, int(body - assembly.bodies.begin()));
    }
    return assembly;
}

} // namespace

Result<Project> refit(const Project& project) {
    return refitAdapting(project, [](Assembly& /*base*/, Assembly& /*edited*/, const Assembly& /*fresh*/) {});
}

Result<Project> refitAdapting(const Project& project, const Adaptation& adapt) {
    const Profile& profile = project.profile;
    const Character& character = *project.character;
    const Structure& structure = *project.structure;
    if (character.cutout ? profile.fit.hulls : profile.fit.capsules) {
        return fail("only-for-3d", {profile.source.file, "",
                                    character.cutout ? "hulls are a choice for 3D characters"
                                                     : "capsules are a choice for 2D characters",
                                    "Leave it out: this character gets them anyway."});
    }
    if (!profile.bodies.empty() && profile.planar != character.cutout.has_value()) {
        return fail("mixed-2d-and-3d", {profile.source.file, "",
                                        "a ragdoll cannot move between a 2D and a 3D character", "Fit a new one."});
    }

    Project result = project;
    Profile& fitted = result.profile;
    auto plan = planBody(character, structure, profile.source, profile.fit);
    const auto bones =
        plan.and_then([&](BodyPlan& found) { return addChosenProps(found, project, fitted.fit.props); }).and_then([&] {
            return chooseBones(profile, character.skeleton, *plan);
        });
    if (!bones) {
        return fail(inFile(bones.error(), profile.source.file));
    }
    fitStrands(fitted, *plan, character);
    const Layout layout = layOut(structure, *plan, character.skeleton, {bones->begin(), bones->end()});
    fitted.automatic = assemble(character, structure.tree, *plan, layout, fitted.fit);
    if (std::ranges::max(fitted.automatic->bodies, {}, &Body::mass).mass > largestNumber) {
        return fail("too-heavy", {profile.source.file, "",
                                  fmt::format("at {:.0f} m the character is too heavy for a ragdoll", layout.size),
                                  "Set a smaller height, or set the mass."});
    }
    // A fit from before there were limits across two joints does not gain them, so that it plays as it did.
    if (profile.automatic && !profile.automatic->splitsDeg && isReadAlike(*profile.automatic, *fitted.automatic)) {
        fitted.automatic->straightLegDeg.reset();
        fitted.automatic->splitsDeg.reset();
    }
    // A confirmation is of one reading. So is the trust that a profile from before body plans enjoys.
    if (profile.automatic && !isReadAlike(*profile.automatic, *fitted.automatic)) {
        fitted.fit.confirmed = false;
    } else if (predatesPlans(profile) && profile.fit.plan.empty()) {
        fitted.automatic->plan.clear();
    }
    // The three are merged with their usual root, since a joint is known by its child.
    const bool rerooted =
        profile.automatic && findBodyOnBone(*profile.automatic, character.skeleton, layout.members[0].bone) > 0;
    const BoneRef usualRoot = rerooted ? fitted.automatic->bodies[0].bone : BoneRef();
    Assembly base = rootedAt(profile.automatic.value_or(Assembly()), usualRoot);
    Assembly edited = rootedAt(profile, usualRoot);
    edited.strands = fitted.strands;
    adapt(base, edited, *fitted.automatic);
    const std::vector<ExtraJoint> joined = edited.extraJoints;
    static_cast<Assembly&>(fitted) = keepEdits(std::move(base), std::move(edited), *fitted.automatic);
    for (Assembly* each : {static_cast<Assembly*>(&fitted), &*fitted.automatic}) {
        std::erase_if(each->followers, [&](const Follower& follower) {
            return strandOfBone(fitted, character.skeleton, findBone(character.skeleton, follower.bone)) != none;
        });
    }
    keepInPlane(fitted);
    if (const int root = findBoneByKey(character.skeleton, profile.fit.rootBone);
        !profile.fit.rootBone.empty() && root != none) {
        static_cast<Assembly&>(fitted) = rootedAt(fitted, boneRef(character.skeleton, root));
        fitted.automatic = rootedAt(*fitted.automatic, boneRef(character.skeleton, root));
    }

    // A body that was deleted by hand leaves no other trace once the automatic fit lacks it too.
    for (const Body& body : profile.automatic.value_or(Assembly()).bodies) {
        const int bone = findBone(character.skeleton, body.bone);
        if (bone != none && !bones->contains(bone) && findBodyOnBone(profile, character.skeleton, bone) == none) {
            fitted.fit.removedBones.push_back(boneKey(character.skeleton, bone));
        }
    }
    std::erase_if(result.notices, [](const Diagnostic& notice) { return notice.code == "extra-joint-removed"; });
    for (const ExtraJoint& joint : joined) {
        if (std::ranges::count(fitted.extraJoints, joint.name, &ExtraJoint::name) == 0) {
            result.notices.push_back(
                coded("extra-joint-removed",
                      {profile.source.file, "", fmt::format("the extra joint \"{}\" has gone with a body", joint.name),
                       "Undo that, or join two of the bodies that are left."}));
        }
    }
    if (const auto valid = validateProfile(fitted); !valid) {
        return fail(inFile(valid.error(), profile.source.file));
    }
    return result;
}

Result<Project> withBodyOnBone(Project project, int bone, bool wanted) {
    const Skeleton& skeleton = project.character->skeleton;
    const std::string key = boneKey(skeleton, bone);
    if (wanted && strandOfBone(project.profile, skeleton, bone) != none) {
        return fail("bone-used-twice", {.cause = fmt::format("the bone \"{}\" swings, so it can have no body", key),
                                        .remedy = "Stop its strand from swinging first."});
    }
    FitChoices& choices = project.profile.fit;
    // Undoing an earlier choice may be enough, and then leaves no trace.
    if (std::erase(choices.addedBones, key) + std::erase(choices.removedBones, key) > 0) {
        auto plain = refit(project);
        if (plain && (findBodyOnBone(plain->profile, skeleton, bone) != none) == wanted) {
            return plain;
        }
    }
    (wanted ? choices.addedBones : choices.removedBones).push_back(key);
    return refit(project);
}

} // namespace ragsmith
