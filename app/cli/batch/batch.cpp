#include "app/cli/batch/batch.h"

#include "app/cli/batch/crew.h"
#include "app/cli/commands.h"
#include "app/cli/report/report.h"
#include "core/base/text.h"
#include "core/export/engines.h"
#include "core/model/profile_io.h"
#include "core/platform/disk/files.h"
#include "core/platform/process/interruption.h"
#include "core/simulation/scenario_io.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ragsmith::cli {
namespace {

namespace fs = std::filesystem;

/// Also brings the formats into one spelling and order.
Result<> checkUsage(BatchOptions& options) {
    std::vector<std::string> known;
    std::ranges::transform(engineFormats(), std::back_inserter(known), &EngineFormat::name);
    for (std::string& format : options.formats) {
        format = lowerCase(format);
        if (findEngineFormat(format) == nullptr) {
            return fail("no-such-format", {.cause = fmt::format("there is no format \"{}\"", format),
                                           .remedy = fmt::format("Choose one of {}.", fmt::join(known, ", "))});
        }
    }
    std::erase_if(known, [&](const std::string& format) { return std::ranges::count(options.formats, format) == 0; });
    options.formats = known;
    std::ranges::transform(options.scenarios, options.scenarios.begin(), spellScenario);
    const Result<CheckSettings> settings = checkSettings({options.check.choices});
    return settings ? Result<>() : fail(unplaced(settings.error()));
}

Result<Recipe> prepare(const BatchOptions& options, Diagnostics& notices) {
    Recipe recipe{options,
                  {realFolderOf(fs::path(options.folder) / "file"), realFolderOf(fs::path(options.output) / "file")}};
    if (std::error_code ignored; !fs::is_directory(options.folder, ignored)) {
        return fail("not-a-folder",
                    {options.folder, "", "this is not a folder", "Name the folder that holds the models."});
    }
    for (const std::string& name : options.scenarios) {
        if (const Result<Scenario> scenario = loadScenario(name, &notices); !scenario) {
            return fail(scenario.error());
        }
    }
    if (options.donor.empty()) {
        return recipe;
    }
    return loadProfile(options.donor, &notices).map([&](Profile donor) {
        recipe.donor = std::move(donor);
        return recipe;
    });
}

Result<> makeFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder / ".ragsmith", error);
    return error ? fail("cannot-write",
                        {folder.string(), "", fmt::format("the folder cannot be written in ({})", error.message()),
                         "Choose another place, or check permissions."})
                 : Result<>();
}

Result<Diagnostics> writeReports(const Json& report, const fs::path& folder, const std::vector<CastMember>& cast,
                                 const Ledger& ledger) {
    const auto pictureOf = [&](size_t index) {
        return report["files"][index].contains("bodies") && !report["files"][index].contains("error")
                   ? ledger.pictureOf(cast[index])
                   : "";
    };
    WriteGuard guard;
    std::ranges::for_each(cast, [&](const CastMember& member) { guard.spare(member.model.string()); });
    return guard.write(std::vector<Output>{{(folder / "report.json").string(), formatJson(report)},
                                           {(folder / "report.xml").string(), formatJUnit(report)},
                                           {(folder / "report.html").string(), formatHtml(report, pictureOf)}});
}

/// What needs work, what was left out, and the notices about profiles.
std::string describeBatch(const Json& report, const fs::path& folder) {
    std::string text;
    for (const Json& entry : report["files"]) {
        Json orphans = Json::array();
        std::ranges::copy_if(entry.value("differences", Json::array()), std::back_inserter(orphans),
                             [](const Json& difference) { return difference["kind"] == "orphaned"; });
        if (entry["status"] != "passed" || !orphans.empty()) {
            text += fmt::format("{}: {}\n{}{}", nameOf(entry), describeStatus(entry), describeDifferences(orphans),
                                entry["status"] == "failed" ? describeFindings(entry) : "");
        }
        for (const Json& notice : entry.value("notices", Json::array())) {
            text += notice.value("file", "").ends_with(".ragdoll.json") ? describeDiagnostic(notice) + "\n" : "";
        }
    }
    return text + fmt::format("{}\nWrote {}\n", describeSummary(report), (folder / "report.html").string());
}

} // namespace

ExitCode batch(const Console& console, BatchOptions options) {
    if (const Result<> usable = checkUsage(options); !usable) {
        return console.fail(ExitCode::WrongUsage, usable.error());
    }
    Diagnostics notices;
    const Result<Recipe> recipe = prepare(options, notices);
    if (!recipe) {
        return console.fail(ExitCode::BadInput, recipe.error());
    }
    if (const Result<> made = makeFolder(recipe->folders.output); !made) {
        return console.fail(ExitCode::CannotWrite, made.error());
    }
    const Result<std::vector<CastMember>> cast = findCast(recipe->folders, options);
    if (!cast) {
        return console.fail(ExitCode::BadInput, cast.error());
    }
    if (cast->empty()) {
        return console.fail(ExitCode::BadInput, coded("no-models", {options.folder, "", "no model was found",
                                                                    "Check the folder and the patterns."}));
    }
    const Ledger ledger(*recipe);
    const Interruption interruption;
    Json entries = workThrough(*cast, *recipe, ledger);
    if (Interruption::happened()) {
        say("Stopped. Run it again to carry on.");
        return ExitCode::Failed;
    }
    Json report = makeReport(std::move(entries));
    if (const auto written = writeReports(report, recipe->folders.output, *cast, ledger); !written) {
        return console.fail(ExitCode::CannotWrite, written.error());
    }
    const bool passed = report["summary"]["failed"] == 0 && report["summary"]["error"] == 0;
    const std::string text = describeBatch(report, options.output);
    console.succeed(std::move(report), text, notices);
    return passed ? ExitCode::Done : ExitCode::Failed;
}

} // namespace ragsmith::cli
