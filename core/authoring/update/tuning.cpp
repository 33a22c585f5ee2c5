#include "core/anatomy/body_plan.h"
#include "core/authoring/automatic.h"
#include "core/authoring/body_edits.h"
#include "core/authoring/edits.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/authoring/fit/masses.h"
#include "core/authoring/joint_edits.h"
#include "core/authoring/merge.h"
#include "core/authoring/planar.h"
#include "core/authoring/reading/picks.h"
#include "core/authoring/update/bone_match.h"
#include "core/authoring/update/carry.h"
#include "core/authoring/update/differences.h"
#include "core/authoring/update/orphans.h"
#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/model/bones.h"
#include "core/model/validate.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

using enum Difference::Kind;

/// Its role. Props share theirs, so for one of those it is the name that the fitter gave it.
std::string jobOf(const Profile& profile, const Body& body) {
    const std::vector<Body>& fitted = profile.automatic ? profile.automatic->bodies : profile.bodies;
    const auto same = std::ranges::find(fitted, body.bone, &Body::bone);
    const Body& known = same == fitted.end() ? body : *same;
    return known.role == "prop" || known.role == "other" || known.role.empty() ? known.name : known.role;
}

const Body* bodyWithJob(const Profile& profile, const std::string& job) {
    const auto found = std::ranges::find(profile.bodies, job, [&](const Body& body) { return jobOf(profile, body); });
    return found == profile.bodies.end() ? nullptr : &*found;
}

/// A profile does not say what role a bone had that was given no body. So they are taken to be the roles that the
/// donor lacks, where it has removed at least as many, and otherwise those that the bones are named as.
std::vector<const Segment*> removedIn(const Profile& donor, const BodyPlan& plan) {
    std::vector<std::string> removed = donor.fit.removedBones;
    for (const Body& body : donor.automatic.value_or(Assembly()).bodies) {
        if (std::ranges::count(donor.bodies, body.bone, &Body::bone) == 0) {
            removed.push_back(body.bone.name);
        }
    }
    std::vector<const Segment*> lacking;
    for (const Segment& segment : plan.segments) {
        if (segment.wanted && segment.part != Part::Prop && bodyWithJob(donor, segment.role) == nullptr) {
            lacking.push_back(&segment);
        }
    }
    const auto named = [&](const Segment* segment) {
        const RoleTemplate* role = findRole(segment->role);
        return role != nullptr && std::ranges::any_of(removed, [&](const std::string& bone) {
                   return readName(bone).suggests(role->part) && readName(bone).side == role->side;
               });
    };
    if (lacking.size() > removed.size()) {
        std::erase_if(lacking, std::not_fn(named));
    }
    return lacking;
}

/// Which bodies there are, the root, and what the props do.
void carryChoices(FitChoices& fit, const Profile& donor, const BodyPlan& plan, const Skeleton& skeleton) {
    const auto choose = [&](std::vector<std::string>& keys, int bone) {
        const std::string key = boneKey(skeleton, bone);
        if (std::ranges::count(fit.addedBones, key) + std::ranges::count(fit.removedBones, key) == 0) {
            keys.push_back(key);
        }
    };
    for (const Body& body : donor.bodies) {
        const Segment* segment = plan.findSegment(jobOf(donor, body));
        const std::string& key = keyOf(body.bone);
        if (segment == nullptr) {
            continue;
        }
        if (!segment->wanted && (!donor.automatic || std::ranges::count(donor.fit.addedBones, key) > 0)) {
            choose(fit.addedBones, segment->bone);
        }
        if (donor.fit.props.contains(key)) {
            fit.props.emplace(boneKey(skeleton, segment->bone), donor.fit.props.at(key));
        }
        if (donor.fit.rootBone == key && fit.rootBone.empty()) {
            fit.rootBone = boneKey(skeleton, segment->bone);
        }
    }
    for (const Segment* segment : removedIn(donor, plan)) {
        choose(fit.removedBones, segment->bone);
    }
}

/// The donor's ragdoll or its fit, on the target's bones and with the target's root.
Assembly onBonesOf(const Profile& target, Assembly ragdoll, const Profile& donor) {
    std::vector<BoneRef> lost;
    std::map<std::string, BoneRef> bones;
    std::set<const Body*> taken;
    for (const Body& body : ragdoll.bodies) {
        const Body* heir = bodyWithJob(target, jobOf(donor, body));
        const bool fitted =
            heir != nullptr && std::ranges::count(target.automatic->bodies, heir->bone, &Body::bone) > 0;
        if (fitted && taken.insert(heir).second) {
            bones[body.name] = heir->bone;
        } else {
            lost.push_back(body.bone);
        }
    }
    Assembly unused;
    setAside(ragdoll, unused, lost);
    std::ranges::for_each(ragdoll.bodies, [&](Body& body) { body.bone = bones[body.name]; });
    const auto root = std::ranges::find(ragdoll.bodies, target.bodies[0].bone, &Body::bone);
    if (root != ragdoll.bodies.end()) {
        setRoot(ragdoll, int(root - ragdoll.bodies.begin()));
    }
    return ragdoll;
}

void dropMissingClips(Reactions& reactions, const Reactions& own, const Character& character,
                      std::vector<Difference>& differences) {
    for (const auto field : {&Reactions::faceUpClip, &Reactions::faceDownClip}) {
        if (std::string& clip = reactions.*field; !clip.empty() && !findClip(character, clip)) {
            differences.push_back({Orphaned, clip, fmt::format("This character has no clip {} to get up with.", clip)});
            clip = own.*field;
        }
    }
}

void describeCarry(std::vector<Difference>& differences, const Profile& donor, const Profile& before,
                   const Profile& after) {
    for (int index = 0; index < std::ssize(donor.bodies); ++index) {
        const Body& body = donor.bodies[index];
        const Body* heir = bodyWithJob(after, jobOf(donor, body));
        if (const std::string edits = handEditsOf(donor, index); !edits.empty()) {
            differences.push_back(
                heir != nullptr
                    ? Difference{Kept, heir->name, fmt::format("{} takes over the tuned {}.", heir->name, edits)}
                    : Difference{Orphaned, body.name,
                                 fmt::format("This character has no {} to take the tuned {}.", body.name, edits)});
        }
    }
    std::vector<Difference> bodies;
    addDifferences(bodies, before, after);
    std::ranges::copy_if(bodies, std::back_inserter(differences),
                         [](const Difference& one) { return one.kind == Added || one.kind == Removed; });
    if (after.fit.mass != before.fit.mass) {
        differences.push_back(
            {Kept, "",
             fmt::format("The mass is {:g} kg, in the same proportion to the automatic one.", *after.fit.mass)});
    }
    const auto settings = [](const Profile& of) {
        return std::tie(of.chains, of.drives, of.reactions, of.sleeping, of.continuousCollision, of.quality, of.check,
                        of.straightLegDeg, of.splitsDeg, of.extraJoints);
    };
    if (after != before && (settings(after) != settings(before) || differences.empty())) {
        differences.push_back({Kept, "", "The settings of chains, collisions and the whole ragdoll are taken over."});
    }
    std::ranges::stable_sort(differences, {}, &Difference::kind);
}

FitChoices choicesFrom(const Profile& donor, FitChoices own) {
    own.detail = own.detail == FitChoices().detail ? donor.fit.detail : own.detail;
    own.hulls = own.hulls || donor.fit.hulls;
    own.capsules = own.capsules || donor.fit.capsules;
    return own;
}

/// Corrections name bones, so they go to a character of the same rig only. Its own corrections come first.
Profile withCorrectionsOf(const Profile& donor, Profile own, const Skeleton& skeleton) {
    constexpr float sameRig = 0.8F;
    const auto shared =
        std::ranges::count_if(donor.bodies, [&](const Body& body) { return findBone(skeleton, body.bone) != none; });
    if (float(shared) < sameRig * float(donor.bodies.size()) || !own.fit.plan.empty()) {
        return own;
    }
    const auto exists = [&](const std::string& key) { return key.empty() || findBoneByKey(skeleton, key) != none; };
    std::ranges::copy_if(donor.fit.roles, std::inserter(own.fit.roles, own.fit.roles.end()),
                         [&](const auto& role) { return exists(role.second); });
    std::ranges::copy_if(donor.fit.chains, std::inserter(own.fit.chains, own.fit.chains.end()),
                         [&](const auto& chain) { return exists(chain.first); });
    own.fit.plan = donor.fit.plan;
    // Axes belong to a file, so they go only to a file of the same format.
    PlacementChoices& placement = own.source.placement;
    const auto extension = [](const Profile& profile) {
        return lowerCase(std::filesystem::path(profile.source.file).extension().string());
    };
    if (!placement.up && !placement.forward && extension(own) == extension(donor)) {
        placement.up = donor.source.placement.up;
        placement.forward = donor.source.placement.forward;
    }
    return own;
}

/// A strand has no role, so it goes only to a bone of the same name.
Project withStrandsOf(const Profile& donor, Project project, std::vector<Difference>& differences) {
    for (const Strand& strand : donor.strands) {
        const int bone = findBone(project.character->skeleton, strand.links[0].bone);
        if (Result<Project> swung = bone == none ? fail(Diagnostic()) : withStrands(project, {bone}, strand)) {
            project = std::move(*swung);
            differences.push_back({Kept, strand.name, fmt::format("{} swings as it is tuned.", strand.name)});
        } else {
            differences.push_back({Orphaned, strand.name,
                                   fmt::format("This character has no bone {} to swing.", strand.links[0].bone.name)});
        }
    }
    return project;
}

Result<Update> carryEdits(const Project& project, const Profile& donor) {
    const Character& character = *project.character;
    Project chosen = project;
    FitChoices& fit = chosen.profile.fit;
    fit = choicesFrom(donor, fit);
    const auto plan = planBody(character, *project.structure, project.profile.source, fit);
    if (!plan) {
        return fail(inFile(plan.error(), project.profile.source.file));
    }
    carryChoices(fit, donor, *plan, character.skeleton);
    if (donor.fit.mass && donor.automatic && !fit.mass && project.profile.automatic) {
        float own = 0;
        for (const Body& body : project.profile.automatic->bodies) {
            own += body.role != "prop" ? body.mass : 0;
        }
        const float mass = own * *donor.fit.mass / usualMass(*donor.automatic);
        fit.mass = std::max(std::round(mass * 100) / 100, 0.01F);
    }
    Result<Project> result = fit == project.profile.fit && project.profile.automatic ? project : refit(chosen);
    std::vector<Difference> differences;
    result = result.map([&](Project fitted) { return withStrandsOf(donor, std::move(fitted), differences); });
    if (!result) {
        return fail(result.error());
    }
    Profile& profile = result->profile;
    Assembly base = onBonesOf(profile, donor.automatic.value_or(Assembly()), donor);
    Assembly edited = onBonesOf(profile, donor, donor);
    edited.strands.clear();
    if (!edited.bodies.empty()) {
        carryInProportion(base, edited, *profile.automatic);
    }
    for (const Follower& lost : carryFollowers(base, edited, profile, [](const BoneRef& /*any*/) { return true; })) {
        differences.push_back(
            {Orphaned, lost.bone.name,
             fmt::format("This character has no follower like {}, which was tuned.", lost.bone.name)});
    }
    edited.boundsPadding = base.boundsPadding;
    if (profile.plan != "humanoid") { // The limits across two joints are a humanoid's.
        std::tie(edited.straightLegDeg, edited.splitsDeg) = std::tie(base.straightLegDeg, base.splitsDeg);
    }
    dropMissingClips(edited.reactions, profile.reactions, character, differences);
    const std::vector<Drive> drives = profile.drives;
    static_cast<Assembly&>(profile) = keepEdits(base, edited, profile);
    std::ranges::copy_if(drives, std::back_inserter(profile.drives), [&](const Drive& own) {
        return std::ranges::count(profile.drives, own.name, &Drive::name) == 0;
    });
    for (const ExtraJoint& joint : donor.extraJoints) {
        if (std::ranges::count(profile.extraJoints, joint.name, &ExtraJoint::name) == 0) {
            differences.push_back(
                {Orphaned, joint.name, fmt::format("This character lacks a body that {} joins.", joint.name)});
        }
    }
    keepInPlane(profile);
    profile.check.thresholds.insert(donor.check.thresholds.begin(), donor.check.thresholds.end());
    describeCarry(differences, donor, project.profile, profile);
    return validateProfile(profile).map([&] { return Update{std::move(*result), std::move(differences)}; });
}

} // namespace

Result<Update> fitLike(const Profile& donor, const Source& source, const FitChoices& choices,
                       const std::stop_token& stop) {
    return fitModel(source, choicesFrom(donor, choices), stop).and_then([&](const Project& project) {
        return carryTuning(project, donor, stop);
    });
}

Result<Update> carryTuning(const Project& project, const Profile& donor, const std::stop_token& stop) {
    if (donor.planar != project.profile.planar) {
        return fail("mixed-2d-and-3d",
                    {project.profile.source.file, "", "tuning cannot go between a 2D and a 3D character",
                     "Choose a profile of the same kind."});
    }
    const Profile corrected = withCorrectionsOf(donor, project.profile, project.character->skeleton);
    if (corrected.source == project.profile.source && !readDifferently(corrected.fit, project.profile.fit)) {
        return carryEdits(project, donor);
    }
    return reimport(corrected, stop)
        .and_then([&](const Project& reread) { return carryEdits(reread, donor); })
        .map([](Update update) {
            update.differences.push_back({Refitted, "", "It has the same rig, and is read with the same corrections."});
            return update;
        });
}

} // namespace ragsmith
