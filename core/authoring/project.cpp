#include "core/authoring/project.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/drift.h"
#include "core/authoring/edits.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/authoring/fit_report.h"
#include "core/authoring/reading/reading_report.h"
#include "core/authoring/take_names.h"
#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/import/import_character.h"
#include "core/import/read_model.h"
#include "core/model/bones.h"
#include "core/model/profile_io.h"
#include "core/platform/disk/files.h"
#include "core/platform/disk/system.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace ragsmith {
namespace {

namespace fs = std::filesystem;

void changeFiles(Source& source, const auto& change) {
    source.file = change(source.file);
    for (std::string& file : source.clipFiles) {
        file = change(file);
    }
    for (PropFile& prop : source.propFiles) {
        prop.file = change(prop.file);
    }
}

void noteHowItWasBuilt(Project& project) {
    const Character& character = *project.character;
    const std::string& file = project.profile.source.file;
    if (character.cutout) {
        return;
    }
    noteStrayWeights(project.structure->flesh.strays, character.skeleton, file, project.notices);
    if (character.meshes.empty()) {
        project.notices.push_back(
            coded("no-skin", {file, "", "the file has a skeleton but no skin, so the shapes are of a usual build",
                              "Fit the model that has the mesh for true shapes."}));
    } else if (std::ranges::count(character.meshes, none, &Mesh::rigidBone) == 0) {
        project.notices.push_back(
            coded("rigid-parts", {file, "", "the character is made of rigid parts, each of which follows its node"}));
    }
}

void noteOddSize(Project& project) {
    const Profile& profile = project.profile;
    const auto plan = findPlan(profile.plan);
    const float mass = totalMass(*profile.automatic);
    if (plan && mass > (*plan)->heavyKg && !profile.source.placement.height && !profile.fit.mass) {
        const Vec3 size = project.structure->flesh.bounds.size();
        project.notices.push_back(coded(
            "odd-size",
            {profile.source.file, "",
             fmt::format("the file's units make it {:.1f} m high and {:.1f} m long, so it weighs {:.1f} t, which is a "
                         "lot for {}",
                         size.y, size.z, mass / 1000, (*plan)->words),
             "Set the height that it should have. If it is meant to be so large, set that height or its mass."}));
    }
}

/// If the fit has flaws and a reading that came close has none, that one.
Project withSoundReading(Project project, const Profile& blank, const std::stop_token& stop) {
    constexpr float close = 1; // The natural logarithm of odds.
    const std::vector<Doubt> flaws = blank.fit.confirmed ? std::vector<Doubt>() : findFlaws(project, planOf(project));
    if (flaws.empty()) {
        return project;
    }
    const std::vector<Rival> rivals = reportReading(project).value_or(ReadingReport()).rivals;
    for (const Rival& rival : rivals) {
        if (rival.margin > close) {
            break;
        }
        // Two odd limbs are better mended than counted as two pairs.
        const auto isOdd = [](const BranchPair& pair) { return pair.lacking != none; };
        if (std::ranges::any_of(rival.reading.limbs | std::views::join, isOdd)) {
            continue;
        }
        Profile next = blank;
        rival.applyTo(next);
        if (Result<Project> other = reimport(next, stop); other && findFlaws(*other, planOf(*other)).empty()) {
            other->notices.push_back(coded(
                "other-reading-taken",
                {blank.source.file, "",
                 fmt::format("it is taken for {}, since in the likeliest reading {}", rival.words, flaws[0].cause),
                 "Set the body plan if that is wrong."}));
            return std::move(*other);
        }
    }
    return project;
}

/// A later refit passes over a chosen root that has lost its body. At the first fit it is a slip.
Result<> checkRoot(const Project& project) {
    const Skeleton& skeleton = project.character->skeleton;
    const Profile& profile = project.profile;
    const std::string& key = profile.fit.rootBone;
    const int bone = key.empty() ? none : findBoneByKey(skeleton, key);
    if (key.empty() || (bone != none && findBodyOnBone(profile, skeleton, bone) == 0)) {
        return {};
    }
    return fail(inFile(
        bone == none
            ? noSuchBone(skeleton, key)
            : coded("not-a-root", {.cause = fmt::format("the bone \"{}\" has no jointed body to be the root", key),
                                   .remedy = "Add a body to it, or choose another."}),
        profile.source.file));
}

Profile relativeTo(const fs::path& path, Profile profile) {
    const auto relative = [&](const fs::path& file) { return referenceTo(file, realFolderOf(path)); };
    changeFiles(profile.source, relative);
    profile.takes = withStageFiles(profile.takes, relative);
    return profile;
}

} // namespace

Project makeProject(Character character, Profile profile, Diagnostics notices) {
    auto structure = std::make_shared<const Structure>(analyseStructure(character, profile.source.excludedMeshes));
    return {std::make_shared<const Character>(std::move(character)), std::move(profile), std::move(notices),
            std::move(structure)};
}

bool isProfileFile(const fs::path& path) {
    return lowerCase(path.extension().string()) == ".json" && !isSpineFile(path);
}

std::vector<std::string> filesOf(Source source) {
    std::vector<std::string> files;
    changeFiles(source, [&](const std::string& file) { return files.emplace_back(file); });
    return files;
}

fs::path defaultProfilePath(const fs::path& model) {
    return fs::path(model).replace_extension(".ragdoll.json");
}

Result<Project> fitModel(const Source& source, const FitChoices& choices, const std::stop_token& stop) {
    Profile blank;
    blank.source = source;
    blank.fit = choices;
    changeFiles(blank.source, [](const fs::path& file) { return inRealFolder(file).string(); });
    return reimport(blank, stop).and_then([&](Project first) {
        Project project = withSoundReading(std::move(first), blank, stop);
        return checkRoot(project).and_then([&] { return withSpringBones(std::move(project)); });
    });
}

Result<Project> reimport(const Profile& profile, const std::stop_token& stop) {
    Project project{.profile = profile};
    auto character = importAndPlace(project.profile.source, profile.fit, project.notices, stop);
    if (!character) {
        return fail(character.error());
    }
    const float growth = glm::length(character->modelFromFile[0]) / glm::length(profile.source.modelFromFile[0]);
    if (std::abs(growth - 1) > 1e-6F) {
        for (Assembly* assembly :
             {static_cast<Assembly*>(&project.profile), profile.automatic ? &*project.profile.automatic : nullptr}) {
            if (assembly != nullptr) {
                scaleLengths(*assembly, growth);
                roundNumbers(*assembly);
            }
        }
    }
    const Quat turn = rigidPart(character->modelFromFile * glm::inverse(profile.source.modelFromFile)).rotation;
    project.profile.fit.confirmed = profile.fit.confirmed && (!profile.automatic || std::abs(turn.w) > 0.99F);
    project = makeProject(std::move(*character), std::move(project.profile), std::move(project.notices));
    noteHowItWasBuilt(project);
    return refit(project).map([](Project fitted) {
        noteOddSize(fitted);
        return fitted;
    });
}

Result<Profile> loadLinkedProfile(const fs::path& path, Diagnostics& notices, const fs::path& movedModel) {
    auto profile = loadProfile(path, &notices);
    if (!profile) {
        return fail(profile.error());
    }
    const auto absolute = [&](std::string file) {
        std::ranges::replace(file, '\\', '/');
        return pathFrom(realFolderOf(path), file).string();
    };
    changeFiles(profile->source, absolute);
    profile->takes = withStageFiles(profile->takes, absolute);
    std::error_code ignored;
    if (!movedModel.empty()) {
        const fs::path oldFolder = fs::path(profile->source.file).parent_path();
        changeFiles(profile->source, [&](const fs::path& file) {
            return (fs::exists(file, ignored) ? file : pathFrom(realFolderOf(movedModel), referenceTo(file, oldFolder)))
                .string();
        });
        profile->source.file = inRealFolder(movedModel).string();
    }
    if (!fs::exists(profile->source.file, ignored)) {
        return fail("model-missing",
                    {path.string(), "/source/file", fmt::format("its model {} does not exist", profile->source.file),
                     "Put the model back, or correct the path, which is relative to the profile."});
    }
    return profile;
}

Result<Project> openProfile(const fs::path& path, const std::stop_token& stop, const fs::path& movedModel) {
    Diagnostics notices;
    auto profile = loadLinkedProfile(path, notices, movedModel);
    auto character =
        profile.and_then([&](const Profile& linked) { return importAsRecorded(linked.source, notices, stop); });
    if (!character) {
        return fail(character.error());
    }
    for (size_t body = 0; body < profile->bodies.size(); ++body) {
        if (findBone(character->skeleton, profile->bodies[body].bone) == none) {
            Diagnostic error = noSuchBone(character->skeleton, profile->bodies[body].bone.name);
            error.remedy += " If the model has changed, update the profile.";
            error.place = fmt::format("/bodies/{}/bone", body);
            return fail(inFile(error, path.string()));
        }
    }
    if (const std::optional<Diagnostic> drift = describeDrift(*profile, *character)) {
        notices.push_back(inFile(*drift, path.string()));
    }
    return makeProject(std::move(*character), std::move(*profile), std::move(notices));
}

bool isTuned(const Profile& profile) {
    const Source& source = profile.source;
    const Source plain{source.file, source.excludedMeshes, source.modelFromFile};
    return !profile.automatic || static_cast<const Assembly&>(profile) != *profile.automatic || source != plain ||
           profile.fit != FitChoices() || profile.check != CheckChoices() || !profile.orphans.empty() ||
           !profile.takes.empty();
}

std::string formatProject(const Profile& profile, const fs::path& path) {
    return formatProfile(relativeTo(path, profile));
}

Result<> saveProject(const Profile& profile, const fs::path& path) {
    return saveProfile(relativeTo(path, profile), path);
}

} // namespace ragsmith
