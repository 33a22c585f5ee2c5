#include "app/cli/commands.h"
#include "app/cli/report/report.h"
#include "core/authoring/reading/reading_report.h"
#include "core/export/outputs.h"
#include "core/model/printable.h"
#include "core/platform/disk/files.h"
#include "core/platform/disk/system.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace ragsmith::cli {
namespace {

Result<Repair> examine(Project project, const CheckCommand& command) {
    if (command.confirm && !findDoubts(project).empty()) {
        project.profile.fit.confirmed = true;
    }
    if (command.fix || command.fixHandSet) {
        return repairRagdoll(project, {command.options, command.fixHandSet});
    }
    return checkRagdoll(project, command.options).map([&](std::vector<Problem> problems) {
        return Repair{project, std::move(problems)};
    });
}

/// The report may replace nothing that the profiles' models are read from. Where a profile cannot tell what that is, it
/// may replace only an earlier report.
Result<> admitReport(const CheckCommand& command) {
    if (command.junit.empty()) {
        return {};
    }
    WriteGuard guard;
    for (const std::string& path : command.profiles) {
        guard.spare(path);
        Diagnostics ignored;
        if (const auto profile = loadLinkedProfile(path, ignored)) {
            std::ranges::for_each(filesOf(profile->source), [&](const std::string& file) { guard.spareModel(file); });
        } else if (const std::string old = readFile(command.junit).value_or("");
                   !old.empty() && old.find("<testsuite") == std::string::npos) {
            guard.spare(command.junit);
        }
    }
    return guard.admit(command.junit);
}

/// Fills in the profile's entry.
ExitCode checkOne(const std::string& path, const CheckCommand& command, Json& entry, Diagnostics& notices) {
    WriteGuard guard;
    guard.watch(path);
    const Result<Project> project = openForCheck(path);
    const Result<Repair> repair = project.and_then([&](const Project& opened) { return examine(opened, command); });
    if (!repair) {
        addError(entry, inFile(repair.error(), path));
        return ExitCode::BadInput;
    }
    for (const Diagnostics* some : {&project->notices, &repair->project.notices}) {
        std::ranges::copy_if(*some, std::back_inserter(notices), [known = notices](const Diagnostic& notice) {
            return std::ranges::count(known, notice) == 0;
        });
    }
    const Profile& profile = repair->project.profile;
    if (const auto saved =
            profile == project->profile ? Diagnostics() : guard.write({path, formatProject(profile, path)});
        !saved) {
        addError(entry, saved.error());
        return ExitCode::CannotWrite;
    }
    addVerdict(entry, profile, repair->problems);
    if (command.fix || command.fixHandSet) {
        entry["fixes"] = toJson(repair->attempts);
    }
    return entry["status"] == "passed" ? ExitCode::Done : ExitCode::Failed;
}

/// The shells of Windows leave wildcards to the program. A pattern that matches nothing stays, to be found missing.
std::vector<std::string> expandWildcards(const std::vector<std::string>& names) {
    std::vector<std::string> files;
    for (const std::filesystem::path name : names) {
        std::error_code ignored;
        std::set<std::string> matches;
        if (const std::string pattern = name.filename().string();
            pattern.find_first_of("*?") != std::string::npos && !exists(name, ignored)) {
            for (const auto& entry : std::filesystem::directory_iterator(realFolderOf(name), ignored)) {
                if (matchesPattern(pattern, entry.path().filename().string())) {
                    matches.insert((name.parent_path() / entry.path().filename()).string());
                }
            }
        }
        if (matches.empty()) {
            matches.insert(name.string());
        }
        files.insert(files.end(), matches.begin(), matches.end());
    }
    return files;
}

} // namespace

ExitCode check(const Console& console, CheckCommand command) {
    command.profiles = expandWildcards(command.profiles);
    if (const auto settings = checkSettings({command.options.choices}); !settings) {
        return console.fail(ExitCode::WrongUsage, unplaced(settings.error()));
    }
    if (const Result<> admitted = admitReport(command); !admitted) {
        return console.fail(ExitCode::WrongUsage, admitted.error());
    }
    Json entries = Json::array();
    Diagnostics notices;
    std::string text;
    ExitCode worst = ExitCode::Done;
    for (const std::string& path : command.profiles) {
        Json& entry = entries.emplace_back(Json{{"profile", path}});
        worst = std::max(worst, checkOne(path, command, entry, notices));
        if (entry.contains("error")) {
            say("error: " + describeDiagnostic(entry["error"]));
        } else {
            text += fmt::format("{}: {}\n{}", printable(path), describeStatus(entry), describeFindings(entry));
        }
    }
    // Through text, which mends names that are not UTF-8.
    Json report = Json::parse(formatJson(makeReport(entries)));
    if (const auto written =
            command.junit.empty() ? Diagnostics() : WriteGuard().write({command.junit, formatJUnit(report)});
        !written) {
        return console.fail(ExitCode::CannotWrite, written.error());
    }
    if (const auto unusable = std::ranges::find_if(entries, [](const Json& entry) { return entry.contains("error"); });
        unusable != entries.end()) {
        report["error"] = (*unusable)["error"]; // As every command that exits so gives it.
    }
    console.succeed(report, text + (entries.size() > 1 ? describeSummary(report) + "\n" : ""), notices);
    return worst;
}

} // namespace ragsmith::cli
