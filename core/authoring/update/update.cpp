#include "core/authoring/update.h"

#include "core/authoring/drift.h"
#include "core/authoring/edits.h"
#include "core/authoring/fit/strand_links.h"
#include "core/authoring/reading/picks.h"
#include "core/authoring/update/bone_match.h"
#include "core/authoring/update/carry.h"
#include "core/authoring/update/differences.h"
#include "core/authoring/update/orphans.h"
#include "core/base/failure.h"
#include "core/import/import_character.h"
#include "core/model/bones.h"
#include "core/model/validate.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

using enum Difference::Kind;

/// Offers every choice that was set aside again. What still has no bone or mesh goes back later.
void reclaimChoices(Profile& profile, Orphans& orphans) {
    const auto reclaim = [](auto& aside, auto& live) {
        std::erase_if(aside, [&](const auto& item) { return std::ranges::count(live, item) > 0; });
        moveIf(aside, live, [](const auto& /*any*/) { return true; });
    };
    reclaim(orphans.excludedMeshes, profile.source.excludedMeshes);
    reclaim(orphans.propFiles, profile.source.propFiles);
    reclaim(orphans.fit.addedBones, profile.fit.addedBones);
    reclaim(orphans.fit.removedBones, profile.fit.removedBones);
    profile.fit.roles.merge(orphans.fit.roles);
    profile.fit.chains.merge(orphans.fit.chains);
    profile.fit.props.merge(orphans.fit.props);
    if (profile.fit.rootBone.empty()) {
        std::swap(profile.fit.rootBone, orphans.fit.rootBone);
    }
}

/// Gives each choice the key that `renamed` finds for its bone, and sets it aside where that is empty.
void renameChoices(Profile& profile, Orphans& aside, const auto& renamed) {
    const auto lost = [&](std::string& key) {
        const std::string now = key.empty() ? "" : renamed(key);
        key = now.empty() ? key : now;
        return now != key;
    };
    FitChoices& fit = profile.fit;
    moveIf(fit.addedBones, aside.fit.addedBones, lost);
    moveIf(fit.removedBones, aside.fit.removedBones, lost);
    moveIf(profile.source.propFiles, aside.propFiles, [&](PropFile& prop) { return lost(prop.bone); });
    for (auto [role, key] : std::exchange(fit.roles, {})) {
        const bool gone = lost(key);
        (gone ? aside.fit : fit).roles[role] = key;
    }
    const auto renameKeys = [&](auto& live, auto& gone) {
        for (const auto& [old, value] : std::exchange(live, {})) {
            std::string key = old;
            const bool isGone = lost(key);
            (isGone ? gone : live)[key] = value;
        }
    };
    renameKeys(fit.props, aside.fit.props);
    renameKeys(fit.chains, aside.fit.chains);
    if (lost(fit.rootBone)) {
        aside.fit.rootBone = std::exchange(fit.rootBone, "");
    }
}

void setAsideMeshes(Source& source, Orphans& aside, const Character& character) {
    std::vector<std::string> meshes = meshNames(character);
    for (const PropFile& prop : source.propFiles) {
        meshes.push_back(std::filesystem::path(prop.file).stem().string());
    }
    const auto isGone = [&](const std::string& mesh) { return std::ranges::count(meshes, mesh) == 0; };
    std::erase_if(source.includedMeshes, isGone);
    moveIf(source.excludedMeshes, aside.excludedMeshes, isGone);
}

class Updater {
public:
    Updater(const Profile& saved, Character unplaced, Diagnostics notices, const std::stop_token& stop)
        : saved_(saved),
          unplaced_(std::move(unplaced)),
          readNotices_(std::move(notices)),
          stop_(stop),
          before_(parseOrphans(saved.orphans)),
          orphans_(before_),
          profile_(saved) {}

    Result<Update> run() {
        reclaimChoices(profile_, orphans_);
        Result<Project> placed = placeByNames();
        if (!placed) {
            return fail(placed.error());
        }
        restoreBodies(placed->character->skeleton);
        const Profile placedWith = placedWith_;
        if (const Result<> matched = followBones(*placed); !matched) {
            return fail(matched.error());
        }
        if (profile_.source != placedWith.source || readDifferently(profile_.fit, placedWith.fit)) {
            placed = place(profile_);
        }
        return placed.and_then([&](Project project) { return merge(std::move(project)); });
    }

private:
    Result<Project> place(Profile profile) {
        placedWith_ = profile;
        Diagnostics notices = readNotices_;
        return placeImported(unplaced_, profile.source, profile.fit, notices, stop_).map([&](Character character) {
            return makeProject(std::move(character), std::move(profile), std::move(notices));
        });
    }

    /// With those choices whose bones have kept their names. The others may be what made sense of the rest.
    Result<Project> placeByNames() {
        Profile known = profile_;
        Orphans unused;
        const auto named = [&](const std::string& key) {
            return findBoneByKey(unplaced_.skeleton, key) == none ? std::string() : key;
        };
        renameChoices(known, unused, named);
        known.fit.props = profile_.fit.props;
        setAsideMeshes(known.source, unused, unplaced_);
        Result<Project> placed = place(known);
        if (!placed && !unused.fit.roles.empty()) {
            known.fit.roles.clear();
            placed = place(known);
        }
        return placed;
    }

    void restoreBodies(const Skeleton& skeleton) {
        const auto returned = [&](const Assembly& aside, const Assembly& ragdoll) {
            std::vector<BoneRef> bones;
            for (const Body& body : aside.bodies) {
                const int bone = isNumberedName(body.bone.name) ? none : findBone(skeleton, body.bone);
                if (bone != none && findBodyOnBone(ragdoll, skeleton, bone) == none) {
                    bones.push_back(body.bone);
                }
            }
            return bones;
        };
        Profile whole = profile_;
        Orphans rest = orphans_;
        const std::vector<BoneRef> bones = returned(rest, whole);
        if (whole.automatic) {
            bringBack(*whole.automatic, rest.automatic, returned(rest.automatic, whole), skeleton);
        }
        bringBack(whole, rest, bones, skeleton);
        if (!validateProfile(whole)) {
            return; // They were spoilt in a text editor, and stay where they are.
        }
        for (const Body& body : whole.bodies) {
            if (std::ranges::count(bones, body.bone) == 0) {
                continue;
            }
            note(Restored, body.name, fmt::format("The bone {} is back, and has its body again.", body.bone.name));
            // Its joint's parent is gone or renamed. That is no joint deleted by hand.
            if (whole.automatic && findJointOfChild(rest, body.name) != none) {
                std::erase_if(whole.automatic->joints, [&](const Joint& joint) { return joint.child == body.name; });
            }
        }
        for (const Strand& strand : std::span(whole.strands).subspan(profile_.strands.size())) {
            note(Restored, strand.name,
                 fmt::format("The bone {} is back, and swings again.", strand.links[0].bone.name));
        }
        profile_ = std::move(whole);
        orphans_ = std::move(rest);
    }

    Result<> followBones(const Project& placed) {
        const Skeleton& skeleton = placed.character->skeleton;
        const auto plan = planBody(*placed.character, *placed.structure, placed.profile.source, placed.profile.fit);
        if (!plan) {
            return fail(inFile(plan.error(), profile_.source.file));
        }
        const BoneMatches matches = matchBones(profile_, *placed.character, *plan);
        for (const auto& [key, bone] : matches) {
            if (const std::string& name = skeleton[bone].name; key != name && !key.ends_with("/" + name)) {
                note(Renamed, key, fmt::format("The bone {} is now {}.", key, name));
            }
        }
        for (int body = 0; body < std::ssize(profile_.bodies); ++body) {
            if (const Body& lost = profile_.bodies[body]; !matches.contains(keyOf(lost.bone))) {
                const std::string edits = handEditsOf(profile_, body);
                note(Orphaned, lost.name,
                     fmt::format("{} has lost its bone {}. It is kept among the orphans{}.", lost.name, lost.bone.name,
                                 edits.empty() ? "" : ", with its hand-set " + edits));
            }
        }
        followStrands(matches, *placed.character);
        followIn(profile_, orphans_, matches, skeleton);
        if (profile_.automatic) {
            followIn(*profile_.automatic, orphans_.automatic, matches, skeleton);
        }
        renameChoices(profile_, orphans_, [&](const std::string& key) {
            return matches.contains(key) ? boneKey(skeleton, matches.at(key)) : std::string();
        });
        setAsideMeshes(profile_.source, orphans_, unplaced_);
        return {};
    }

    /// The refit measures their other links again.
    void followStrands(const BoneMatches& matches, const Character& character) {
        moveIf(profile_.strands, orphans_.strands, [&](Strand& strand) {
            BoneRef& first = strand.links[0].bone;
            const auto found = matches.find(keyOf(first));
            const bool lost = found == matches.end() || measureLinks(character, found->second).empty();
            if (lost) {
                note(Orphaned, strand.name,
                     fmt::format("The strand {} has lost its bone {}. It is kept among the orphans.", strand.name,
                                 first.name));
            } else {
                first = boneRef(character.skeleton, found->second);
            }
            return lost;
        });
    }

    static void followIn(Assembly& ragdoll, Assembly& aside, const BoneMatches& matches, const Skeleton& skeleton) {
        std::vector<BoneRef> lost;
        for (const Body& body : ragdoll.bodies) {
            if (!matches.contains(keyOf(body.bone))) {
                lost.push_back(body.bone);
            }
        }
        if (!lost.empty()) {
            setAside(ragdoll, aside, lost);
        }
        const auto follow = [&](BoneRef& bone) {
            const auto found = matches.find(keyOf(bone));
            bone = found == matches.end() ? bone : boneRef(skeleton, found->second);
        };
        std::ranges::for_each(ragdoll.bodies, follow, &Body::bone);
        std::ranges::for_each(ragdoll.followers, follow, &Follower::bone);
    }

    Character asRecorded(Character character) const {
        transformCharacter(character, saved_.source.modelFromFile * glm::inverse(character.modelFromFile));
        return character;
    }

    /// Whether the fitter would make of this model what it made before. With no record of that, whether no bone moved.
    bool fitsAsBefore(Project project) const {
        if (profile_ != saved_ || orphans_ != before_) {
            return false;
        }
        if (!saved_.automatic) {
            return !describeDrift(saved_, asRecorded(*project.character));
        }
        if (!alikeButForRounding(project.profile, saved_) || describeDrift(*saved_.automatic, *project.character)) {
            return false;
        }
        static_cast<Assembly&>(project.profile) = *saved_.automatic;
        project.profile.strands = saved_.strands;
        const Result<Project> untouched = refit(project);
        if (!untouched) {
            return false;
        }
        Profile again = saved_;
        again.automatic = untouched->profile.automatic;
        again.strands = untouched->profile.strands;
        return alikeButForRounding(again, saved_);
    }

    Result<Update> merge(Project project) {
        const Source placedSource = project.profile.source;
        project.profile = profile_;
        project.profile.source = placedSource;
        if (fitsAsBefore(project)) {
            return unchanged(std::move(project));
        }
        const Character& character = *project.character;
        Result<Project> merged = refitAdapting(project, [&](Assembly& base, Assembly& edited, const Assembly& fresh) {
            carryWithBones(base, edited, fresh, character);
            const auto isGone = [&](const BoneRef& bone) {
                return isNumberedName(bone.name) || findBone(character.skeleton, bone) == none;
            };
            for (const Follower& lost : carryFollowers(base, edited, fresh, isGone)) {
                orphans_.followers.push_back(lost);
                note(Orphaned, lost.bone.name,
                     fmt::format("The follower {} has lost its bone. It is kept among the orphans.", lost.bone.name));
            }
        });
        if (!merged) {
            return fail(merged.error());
        }
        merged->profile.orphans = orphans_ == before_ ? saved_.orphans : formatOrphans(orphans_);
        if (merged->profile == saved_) {
            return Update{std::move(*merged)};
        }
        noteLostChoices();
        addDifferences(differences_, profile_, merged->profile);
        if (std::ranges::all_of(differences_, [](const Difference& one) { return one.kind == Kept; })) {
            note(Refitted, "",
                 "The model's placement, the collision pairs, the followers, the strands or the padding are refitted.");
        }
        return Update{std::move(*merged), std::move(differences_)};
    }

    Result<Update> unchanged(Project project) const {
        if (project.profile.source.modelFromFile != saved_.source.modelFromFile) {
            return Update{makeProject(asRecorded(*project.character), saved_, readNotices_)};
        }
        project.profile = saved_;
        return Update{std::move(project)};
    }

    void noteLostChoices() {
        const std::vector<std::string> known = chosenKeys(before_.fit, before_.propFiles);
        for (const std::string& key : chosenKeys(orphans_.fit, orphans_.propFiles)) {
            if (std::ranges::count(known, key) == 0) {
                note(Orphaned, key,
                     fmt::format("The bone {} is gone. What was chosen for it is kept among the orphans.", key));
            }
        }
        for (const std::string& mesh : orphans_.excludedMeshes) {
            if (std::ranges::count(before_.excludedMeshes, mesh) == 0) {
                note(Orphaned, mesh, fmt::format("The mesh {}, which was left out of the fit, is gone.", mesh));
            }
        }
    }

    void note(Difference::Kind kind, const std::string& subject, std::string text) {
        differences_.push_back({kind, subject, std::move(text)});
    }

    const Profile& saved_;
    Character unplaced_;
    Diagnostics readNotices_;
    const std::stop_token& stop_;
    Orphans before_;
    Orphans orphans_;
    Profile profile_;    ///< The saved one, as it is taken over to the new bones.
    Profile placedWith_; ///< That of the latest placement.
    std::vector<Difference> differences_;
};

} // namespace

Result<Update> updateProject(const Profile& profile, const std::stop_token& stop) {
    Diagnostics notices;
    return importUnplaced(profile.source, notices, stop).and_then([&](Character character) {
        return updateTo(profile, std::move(character), std::move(notices), stop);
    });
}

Result<Update> updateTo(const Profile& profile, Character model, Diagnostics notices, const std::stop_token& stop) {
    return Updater(profile, std::move(model), std::move(notices), stop).run();
}

} // namespace ragsmith
