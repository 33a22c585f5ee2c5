#include "app/cli/commands.h"
#include "app/cli/report/report.h"
#include "app/cli/summary.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/base/failure.h"
#include "core/export/outputs.h"
#include "core/model/bones.h"
#include "core/model/profile_io.h"

#include <fmt/format.h>
#include <future>
#include <nlohmann/json.hpp>

namespace ragsmith::cli {
namespace {

Result<Update> swing(Update update, const std::string& key, const Strand& preset) {
    const Skeleton& skeleton = update.project.character->skeleton;
    const int bone = findBoneByKey(skeleton, key);
    Result<Project> swung =
        bone == none ? fail(noSuchBone(skeleton, key)) : withStrands(update.project, {bone}, preset);
    if (!swung) {
        return fail(inFile(swung.error(), update.project.profile.source.file));
    }
    update.project = std::move(*swung);
    return update;
}

} // namespace

ExitCode fit(const Console& console, const ModelOptions& options, const std::string& output) {
    WriteGuard guard;
    guard.spare(options.donor);
    std::ranges::for_each(filesOf(options.source), [&](const std::string& file) { guard.spare(file); });
    if (const Result<> admitted = guard.admit(output, profileFormat); !admitted) {
        return console.fail(ExitCode::WrongUsage, admitted.error());
    }
    auto fitted =
        options.donor.empty()
            ? fitModel(options.source, options.choices).map([](Project plain) { return Update{std::move(plain)}; })
            : loadProfile(options.donor).and_then([&](const Profile& donor) {
                  return fitLike(donor, options.source, options.choices);
              });
    for (const auto& [key, preset] : options.strands) {
        fitted = fitted.and_then(
            [&, &bone = key, &kind = preset](Update update) { return swing(std::move(update), bone, *kind); });
    }
    if (!fitted) {
        return console.fail(ExitCode::BadInput, fitted.error());
    }
    Project& project = fitted->project;
    guard.spare(project);
    // The summary is made while the save waits for the disk.
    auto errors = std::async(std::launch::async, fitErrors, project);
    auto saving =
        std::async(std::launch::async, [&] { return guard.write({output, formatProject(project.profile, output)}); });
    Json result{{"model", options.source.file}, {"profile", output}};
    std::string text;
    summariseRig(project, result, text);
    summariseBodies(project.profile, errors.get(), result, text);
    const Result<Diagnostics> saved = saving.get();
    if (!saved) {
        return console.fail(ExitCode::CannotWrite, saved.error());
    }
    std::ranges::copy(*saved, std::back_inserter(project.notices));
    if (!options.donor.empty()) {
        result["differences"] = toJson(fitted->differences);
        text += describeDifferences(result["differences"]);
    }
    return console.succeed(result, text + fmt::format("Wrote {}\n", output), project.notices);
}

} // namespace ragsmith::cli
