#include "core/authoring/project.h"

#include "core/authoring/edits.h"
#include "core/base/failure.h"
#include "core/base/rotation.h"
#include "core/base/text.h"
#include "core/import/import_character.h"
#include "core/model/bones.h"
#include "core/model/profile_io.h"

#include <fmt/format.h>

#include "core/anatomy/structure.h"
#include "core/base/files.h"
#include <algorithm>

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
    if (character.meshes.empty()) {
        project.notices.push_back({file, "", "the file has a skeleton but no skin, so the shapes are of a usual build",
                                   "Fit the model that has the mesh for true shapes."});
    } else if (std::ranges::count(character.meshes, none, &Mesh::rigidBone) == 0) {
        project.notices.push_back({file, "", "the character is made of rigid parts, each of which follows its node"});
    }
}

/// A profile holds where each body's bone stood when it was fitted. A model that was exported again may differ.
void noteMovedBones(const Profile& profile, const Character& character, const fs::path& path, Diagnostics& notices) {
    constexpr float leastShift = 0.005F; // As a share of the ragdoll's size.
    constexpr float leastTurnDeg = 2;
    Bounds bounds;
    std::ranges::for_each(profile.bodies, [&](const Body& body) { bounds.add(body.bind.position); });
    int moved = 0;
    float farthest = 0;
    float mostDeg = 0;
    for (const Body& body : profile.bodies) {
        const Transform& now = character.referencePose[findBone(character.skeleton, body.bone)];
        const float shift = glm::distance(now.position, body.bind.position);
        const float turnDeg = glm::degrees(
            glm::length(toRotationVector(now.rotation * glm::conjugate(glm::normalize(body.bind.rotation)))));
        moved += shift > std::max(leastShift * bounds.longestSide(), 1e-3F) || turnDeg > leastTurnDeg ? 1 : 0;
        farthest = std::max(farthest, shift);
        mostDeg = std::max(mostDeg, turnDeg);
    }
    if (moved > 0) {
        notices.push_back({path.string(), "",
                           fmt::format("the model has changed size or pose since the fit: {} of {} bodies are off "
                                       "their bones, by up to {:.0f} mm and {:.0f}°",
                                       moved, profile.bodies.size(), farthest * 1000, mostDeg),
                           "Fit it again, or check that the profile names the right model."});
    }
}

} // namespace

Project makeProject(Character character, Profile profile, Diagnostics notices) {
    auto structure = std::make_shared<const Structure>(analyseStructure(character, profile.source.excludedMeshes));
    return {std::make_shared<const Character>(std::move(character)), std::move(profile), std::move(notices),
            std::move(structure)};
}

bool isProfileFile(const fs::path& path) {
    return lowerCase(path.extension().string()) == ".json";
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
    changeFiles(blank.source, [](const fs::path& file) { return (realFolderOf(file) / file.filename()).string(); });
    return reimport(blank, stop);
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
    project = makeProject(std::move(*character), std::move(project.profile), std::move(project.notices));
    noteHowItWasBuilt(project);
    return refit(project);
}

Result<Project> openProfile(const fs::path& path, const std::stop_token& stop, const fs::path& movedModel) {
    Diagnostics notices;
    auto profile = loadProfile(path, &notices);
    if (!profile) {
        return fail(profile.error());
    }
    changeFiles(profile->source, [&](std::string file) {
        std::ranges::replace(file, '\\', '/');
        return (realFolderOf(path) / file).lexically_normal().string();
    });
    std::error_code ignored;
    if (!movedModel.empty()) {
        const fs::path oldFolder = fs::path(profile->source.file).parent_path();
        changeFiles(profile->source, [&](const fs::path& file) {
            return (fs::exists(file, ignored)
                        ? file
                        : (realFolderOf(movedModel) / file.lexically_relative(oldFolder)).lexically_normal())
                .string();
        });
        profile->source.file = (realFolderOf(movedModel) / movedModel.filename()).string();
    }
    if (!fs::exists(profile->source.file, ignored)) {
        return fail({path.string(), "/source/file", fmt::format("its model {} does not exist", profile->source.file),
                     "Put the model back, or correct the path, which is relative to the profile."});
    }
    auto character = importAsRecorded(profile->source, notices, stop);
    if (!character) {
        return fail(character.error());
    }
    for (size_t body = 0; body < profile->bodies.size(); ++body) {
        if (findBone(character->skeleton, profile->bodies[body].bone) == none) {
            Diagnostic error = noSuchBone(character->skeleton, profile->bodies[body].bone.name);
            error.place = fmt::format("/bodies/{}/bone", body);
            return fail(inFile(error, path.string()));
        }
    }
    noteMovedBones(*profile, *character, path, notices);
    return makeProject(std::move(*character), std::move(*profile), std::move(notices));
}

Result<> saveProject(const Profile& profile, const fs::path& path) {
    Profile saved = profile;
    changeFiles(saved.source,
                [&](const fs::path& file) { return file.lexically_proximate(realFolderOf(path)).generic_string(); });
    return saveProfile(saved, path);
}

} // namespace ragsmith
