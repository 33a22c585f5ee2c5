#include "core/export/outputs.h"

#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/export/fbx/record.h"
#include "core/import/read_model.h"
#include "core/model/profile_io.h"
#include "core/platform/disk/files.h"
#include "core/platform/disk/system.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace ragsmith {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const std::string& one, const std::string& other) {
    std::error_code ignored;
    return !other.empty() && (fs::equivalent(one, other, ignored) || realPath(one) == realPath(other));
}

/// "ragsmith-profile" and so on, also of a document that is too damaged to parse. Empty for any other file.
std::string formatOf(std::string_view bytes) {
    static const std::regex format(R"re("format"\s{0,8}:\s{0,8}"(ragsmith-\w{1,20})")re");
    const bool binary = bytes.substr(0, 64).find('\0') != std::string_view::npos;
    for (size_t at = bytes.find("\"format\""); !binary && at != std::string_view::npos;
         at = bytes.find("\"format\"", at + 1)) {
        const std::string near(bytes.substr(at, 64));
        if (std::smatch found; std::regex_search(near, found, format, std::regex_constants::match_continuous)) {
            return found[1];
        }
    }
    return {};
}

/// Whether writing `fresh` would lose something that a user made. What cannot be read may hold anything.
bool losesWork(const std::string& old, const std::string& fresh) {
    if (old == fresh) {
        return false;
    }
    const Result<Profile> before = parseProfile(old);
    const Result<Profile> after = parseProfile(fresh);
    if (!before || !after || *before == *after) {
        return !before || !after;
    }
    Profile same = *before;
    same.source.file = after->source.file;
    same.source.modelFromFile = after->source.modelFromFile;
    // The same options as last time lose nothing.
    if (same.source == after->source && same.fit == after->fit) {
        same.source = {};
        same.fit = {};
    }
    const auto isDropped = [&](const std::string& mesh) {
        return std::ranges::count(after->source.excludedMeshes, mesh) == 0;
    };
    return isTuned(same) || std::ranges::any_of(same.source.excludedMeshes, isDropped);
}

Result<> backUp(const std::string& file, const std::string& bytes, bool profile, Diagnostics& notices) {
    std::string backup = file + ".bak";
    std::error_code ignored;
    for (int number = 2; fs::exists(fs::symlink_status(backup, ignored)); ++number) {
        backup = fmt::format("{}.bak.{}", file, number);
    }
    return writeFileAtomically(backup, bytes).map([&] {
        notices.push_back(coded(
            "backup-kept",
            {file, "",
             fmt::format("the {}, and is kept as {}",
                         profile ? "profile that was there had hand edits" : "file that was there differed", backup),
             profile ? "To refit a profile and keep its edits, use \"ragsmith update\"." : ""}));
    });
}

} // namespace

bool isOwnModel(std::string_view bytes) {
    constexpr size_t fbxHeader = 1024;
    return bytes.find(R"("generator":"Ragsmith")") != std::string_view::npos ||
           bytes.substr(0, fbxHeader).find(fbx::creator) != std::string_view::npos;
}

void WriteGuard::spare(const std::string& file) {
    spared_.push_back(file);
}

void WriteGuard::spare(const Project& project) {
    std::ranges::copy(filesOf(project.profile.source), std::back_inserter(spared_));
    std::ranges::copy(project.character->hints.sideFiles, std::back_inserter(spared_));
}

void WriteGuard::spareModel(const std::string& file) {
    if (!file.empty() && std::ranges::count(models_, file) == 0) {
        spare(file);
        models_.push_back(file);
    }
}

void WriteGuard::watch(const std::string& file) {
    watched_[file] = readFile(file).value_or("");
}

Result<> WriteGuard::admit(const std::string& file, std::string_view format) const {
    const auto refuse = [&](const std::string& what) {
        return fail("would-overwrite", {file, "", "this output would overwrite " + what, "Choose another name."});
    };
    const auto isThis = [&](const std::string& other) { return isSameFile(file, other); };
    if (file.empty()) {
        return {};
    }
    if (std::ranges::any_of(spared_, isThis)) {
        return refuse("a file that is in use");
    }
    const Result<std::string> old = readFile(file);
    if (!old) {
        return {};
    }
    for (const std::string& model : models_) {
        Diagnostics ignored;
        if (const auto read = readModel(model, ignored); read && std::ranges::any_of(read->hints.sideFiles, isThis)) {
            return refuse("a file that is in use");
        }
    }
    if (const std::string held = formatOf(*old); !held.empty() && held != format) {
        return refuse(held == "ragsmith-unity" ? "an export for Unity" : "a " + held.substr(held.find('-') + 1));
    }
    if ((old->starts_with("glTF") || (lowerCase(file).ends_with(".fbx") && !old->empty())) && !isOwnModel(*old)) {
        return refuse("a model");
    }
    return isSpineFile(file) ? refuse("a Spine skeleton") : Result<>();
}

Result<> WriteGuard::admit(const Output& output) const {
    return output.bytes ? admit(output.file, formatOf(*output.bytes)) : fail(inFile(output.bytes.error(), output.file));
}

Result<Diagnostics> WriteGuard::write(std::span<const Output> outputs) const {
    for (const Output& output : outputs) {
        if (const Result<> admitted = admit(output); !admitted) {
            return fail(admitted.error());
        }
    }
    Diagnostics notices;
    for (const auto& [file, bytes, unasked] : outputs) {
        Result<> written;
        if (const auto watched = watched_.find(file); watched != watched_.end()) {
            if (readFile(file).value_or(watched->second) != watched->second) {
                return fail("changed-meanwhile",
                            {file, "",
                             "the file was changed by something else after it was read, so it is left as it is",
                             "Run the command again; in the editor, use Save as."});
            }
        } else if (unasked || formatOf(*bytes) == profileFormat) {
            const std::string old = readFile(file).value_or("");
            const bool loses = !old.empty() && losesWork(old, *bytes);
            written = loses ? backUp(file, old, formatOf(old) == profileFormat, notices) : Result<>();
        }
        written = written.and_then([&] { return writeFileAtomically(file, *bytes); });
        if (!written) {
            return fail(written.error());
        }
    }
    return notices;
}

} // namespace ragsmith
