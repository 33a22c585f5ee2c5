#include "app/cli/batch/cast.h"

#include "core/authoring/project.h"
#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/export/engines.h"
#include "core/export/outputs.h"
#include "core/import/read_model.h"
#include "core/model/profile_io.h"
#include "core/platform/disk/files.h"
#include "core/platform/disk/system.h"

#include <fmt/format.h>

#include <set>

namespace ragsmith::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view profileExtension = ".ragdoll.json";

bool endsWith(const fs::path& file, std::string_view ending) {
    return lowerCase(file.filename().string()).ends_with(ending);
}

bool holds(const fs::path& file, std::string_view text) {
    return readFile(file).value_or("").find(text) != std::string::npos;
}

/// Links to folders are not followed, since they may loop.
Result<> walk(const fs::path& folder, const fs::path& passedOver, std::set<fs::path>& files) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code ignored;
        if (isHidden(entry->path()) || entry->path() == passedOver) {
            continue;
        }
        if (!entry->is_directory(ignored)) {
            files.insert(entry->path());
        } else if (Result<> walked = isLink(entry->path()) ? Result<>() : walk(entry->path(), passedOver, files);
                   !walked) {
            return walked;
        }
    }
    if (error) {
        return fail("cannot-read", {folder.string(), "", fmt::format("the folder cannot be read ({})", error.message()),
                                    "Check the path and its permissions."});
    }
    return {};
}

bool isModel(const fs::path& file) {
    return isSpineFile(file) ||
           (std::ranges::any_of(modelExtensions(), [&](const std::string& ending) { return endsWith(file, ending); }) &&
            !isOwnOutput(file));
}

/// A pattern may start at any folder of the path.
bool matchesAny(const std::vector<std::string>& patterns, const std::string& name) {
    return std::ranges::any_of(patterns, [&](std::string pattern) {
        pattern.erase(0, pattern.starts_with("./") ? 2 : 0);
        pattern.erase(pattern.find_last_not_of('/') + 1);
        return matchesPattern("*/" + pattern, "/" + name) || matchesPattern(pattern, "/" + name);
    });
}

/// The profiles of both folders.
struct Shelf {
    struct Entry {
        fs::path file;
        bool tuned = false;
    };

    std::multimap<fs::path, Entry> byModel;
    std::map<fs::path, Diagnostic> unreadable;

    void add(const fs::path& file) {
        if (!isProfileFile(file) || !(endsWith(file, profileExtension) || holds(file, "\"ragsmith-profile\""))) {
            return;
        }
        Result<Profile> profile = loadProfile(file);
        if (!profile) {
            unreadable[file] = profile.error();
            return;
        }
        std::ranges::replace(profile->source.file, '\\', '/');
        const fs::path model = pathFrom(realFolderOf(file), profile->source.file);
        byModel.insert({inRealFolder(model), {file, isTuned(*profile)}});
    }

    std::vector<Entry> of(const fs::path& model) const {
        std::vector<Entry> found;
        for (auto [entry, end] = byModel.equal_range(model); entry != end; ++entry) {
            found.push_back(entry->second);
        }
        return found;
    }
};

/// Without the model's extension, and with it.
std::array<fs::path, 2> namesFor(const fs::path& folder, const std::string& name) {
    return {defaultProfilePath(folder / name), folder / (name + std::string(profileExtension))};
}

void chooseTargets(std::vector<CastMember>& cast, const Folders& folders, const Shelf& shelf) {
    std::set<fs::path> taken;
    for (CastMember& member : cast) {
        for (const Shelf::Entry& entry : shelf.of(member.model)) {
            const auto names = namesFor(folders.output, member.name);
            if (std::ranges::count(names, entry.file) > 0 && member.target != names[0]) {
                member.target = entry.file;
            }
        }
        taken.insert(keyOf(member.target));
    }
    // An export gets the plain name before its .blend does, as on a machine with no Blender.
    std::vector<std::reference_wrapper<CastMember>> queue(cast.begin(), cast.end());
    std::ranges::stable_partition(queue, [](const CastMember& member) { return !isBlendFile(member.model); });
    for (CastMember& member : queue) {
        const auto names = namesFor(folders.output, member.name);
        for (const fs::path& name : names) {
            std::error_code ignored;
            const bool free = shelf.unreadable.contains(name) || !fs::exists(name, ignored);
            if (member.target.empty() && free && taken.insert(keyOf(name)).second) {
                member.target = name;
            }
        }
        if (member.target.empty()) {
            member.obstacle = {names[1].string(), "", "both names for its profile are taken by those of other models",
                               "Rename the model, or remove one of them."};
        } else if (isInside(member.target, folders.input) && !isInside(folders.output, folders.input)) {
            member.obstacle =
                coded("would-overwrite", {member.target.string(), "", "its profile would be written among the models",
                                          "Choose another output folder."});
        }
    }
}

/// A profile that cannot be read may be this model's tuned one, so the model is not fitted afresh.
void chooseOrigin(CastMember& member, const Folders& folders, const Shelf& shelf) {
    const auto usual = namesFor(folders.input, member.name);
    std::vector<Shelf::Entry> others = shelf.of(member.model);
    for (const fs::path& file : {member.target, usual[0], usual[1]}) {
        if (shelf.unreadable.contains(file) &&
            (file == member.target || others.empty() || others[0].file == member.target)) {
            member.obstacle = shelf.unreadable.at(file);
        }
    }
    std::erase_if(others, [&](const Shelf::Entry& entry) { return entry.file == member.target; });
    std::ranges::stable_sort(others, {}, [&](const Shelf::Entry& entry) {
        return std::pair(!entry.tuned, std::ranges::count(usual, entry.file) == 0);
    });
    for (const Shelf::Entry& entry : others) {
        if (member.origin.empty()) {
            member.origin = entry.file;
        } else {
            member.notices.push_back(coded(
                "second-profile", {entry.file.string(), "", "this profile names the same model, and is left alone"}));
        }
    }
}

/// A model that was moved or renamed would otherwise get an automatic ragdoll, with its tuned one left behind unseen.
std::vector<CastMember> findMissingModels(const Folders& folders, const Shelf& shelf) {
    std::vector<CastMember> missing;
    for (const auto& [model, entry] : shelf.byModel) {
        const bool listed = !missing.empty() && missing.back().model == model;
        if (std::error_code ignored;
            entry.tuned && !listed && isInside(model, folders.input) && !fs::exists(model, ignored)) {
            missing.push_back({model.lexically_relative(folders.input).generic_string(), model, entry.file});
            missing.back().obstacle =
                coded("model-missing", {entry.file.string(), "", "the model of this tuned profile is gone",
                                        "Give it the new one with \"ragsmith update --model\", or remove it."});
        }
    }
    return missing;
}

} // namespace

fs::path CastMember::beside(const std::string& extension) const {
    const std::string path = target.string();
    return path.substr(0, path.size() - profileExtension.size()) + extension;
}

Result<std::vector<CastMember>> findCast(const Folders& folders, const BatchOptions& options) {
    std::set<fs::path> files;
    if (const Result<> walked = walk(folders.input, folders.output, files); !walked) {
        return fail(walked.error());
    }
    std::vector<CastMember> cast;
    for (const fs::path& file : files) {
        if (isModel(file)) {
            cast.push_back({file.lexically_relative(folders.input).generic_string(), file});
        }
    }
    std::error_code ignored;
    if (const Result<> walked =
            fs::exists(folders.output, ignored) ? walk(folders.output, folders.input, files) : Result<>();
        !walked) {
        return fail(walked.error());
    }
    Shelf shelf;
    std::ranges::for_each(files, [&](const fs::path& file) { shelf.add(file); });
    const auto leftOut = [&](const CastMember& member) {
        return (!options.included.empty() && !matchesAny(options.included, member.name)) ||
               matchesAny(options.excluded, member.name);
    };
    std::erase_if(cast, leftOut);
    chooseTargets(cast, folders, shelf);
    std::ranges::for_each(cast, [&](CastMember& member) { chooseOrigin(member, folders, shelf); });
    std::ranges::remove_copy_if(findMissingModels(folders, shelf), std::back_inserter(cast), leftOut);
    return cast;
}

bool isOwnOutput(const fs::path& file) {
    return (endsWith(file, bakeSuffix + ".glb") || endsWith(file, bakeSuffix + ".fbx") ||
            endsWith(file, findEngineFormat("gltf")->extension)) &&
           isOwnModel(readFile(file).value_or(""));
}

bool isInside(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

} // namespace ragsmith::cli
