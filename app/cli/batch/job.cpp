#include "app/cli/batch/job.h"

#include "app/cli/batch/ledger.h"
#include "app/cli/commands.h"
#include "app/cli/report/report.h"
#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/export/engines.h"
#include "core/import/placement.h"
#include "core/model/profile_io.h"
#include "core/platform/disk/files.h"
#include "viewport/render/picture.h"

#include <fmt/format.h>

namespace ragsmith::cli {
namespace {

namespace fs = std::filesystem;

bool holdsOnlyClips(const Character& character) {
    return character.meshes.empty() && !character.cutout && !character.clips.empty();
}

class Job {
public:
    Job(const CastMember& member, const Recipe& recipe)
        : member_(member), recipe_(recipe), options_(recipe.options), notices_(member.notices) {
        product_.entry = {{"model", member.name}};
        for (const fs::path& file : {member.model, member.origin, member.target}) {
            noteInput(file);
        }
    }

    Product run(bool targetIsCopy) {
        const fs::path start = chooseStart(targetIsCopy);
        if (start.empty() && options_.exportOnly) {
            return skip(coded("no-profile", {.cause = "it has no profile"}));
        }
        Result<Update> made = start.empty() ? fitAfresh() : takeUp(start);
        if (start.empty() && !made && made.error().code == "not-rigged") {
            return skip(coded("not-rigged", {.cause = "it is a static prop, with no skeleton"}));
        }
        if (made && holdsOnlyClips(*made->project.character)) {
            if (start.empty()) {
                return skip(coded("no-mesh", {.cause = "it holds clips and no mesh"}));
            }
            if (!made->differences.empty()) {
                made = fail(
                    "no-mesh",
                    {.cause = "the model holds clips and no mesh, and its profile was fitted to something else",
                     .remedy =
                         "Export the character with its mesh again, or run \"ragsmith update\" if this is meant."});
            }
        }
        if (Result<> done = made.and_then([&](const Update& update) { return deliver(update, start); }); !done) {
            done.error().file = shownPath(inFile(done.error(), member_.model.string()).file, recipe_.folders);
            addError(product_.entry, done.error());
            product_.outputs.clear();
        }
        for (Diagnostic& notice : notices_) {
            notice.file = shownPath(notice.file, recipe_.folders);
        }
        addNotices(product_.entry, notices_);
        return std::move(product_);
    }

private:
    void noteInput(const fs::path& file) {
        if (!file.empty()) {
            product_.inputs.try_emplace(file.string(), digestOf(file));
        }
    }

    Product skip(const Diagnostic& why) {
        product_.entry["status"] = "skipped";
        product_.entry["reason"] = why.cause;
        product_.entry["code"] = why.code;
        return std::move(product_);
    }

    /// The origin, unless that would lose what was tuned in the target. Empty if there is neither.
    fs::path chooseStart(bool targetIsCopy) {
        Diagnostics unused;
        const Result<Profile> own = loadLinkedProfile(member_.target, unused);
        if (member_.origin.empty() || !own) {
            return member_.origin.empty() && own ? member_.target : member_.origin;
        }
        const Result<Profile> origin = loadLinkedProfile(member_.origin, unused);
        const bool originTuned = origin && isTuned(*origin);
        const auto leftOutByHand = [&](const std::string& mesh) {
            return origin && !targetIsCopy && std::ranges::count(origin->source.excludedMeshes, mesh) == 0;
        };
        const bool ownTuned = isTuned(*own) || std::ranges::any_of(own->source.excludedMeshes, leftOutByHand);
        if (!ownTuned || (originTuned && (targetIsCopy || *own == *origin))) {
            return member_.origin;
        }
        if (originTuned) {
            notices_.push_back(coded("profile-passed-over",
                                     {member_.origin.string(), "",
                                      "this profile is passed over, since the one in the output folder was tuned too",
                                      "Remove the one that should not count."}));
        }
        return member_.target;
    }

    Result<Update> fitAfresh() const {
        const Source source{.file = member_.model.string()};
        return recipe_.donor ? fitLike(*recipe_.donor, source)
                             : fitModel(source).map([](Project project) { return Update{std::move(project)}; });
    }

    Result<Update> takeUp(const fs::path& start) {
        if (options_.exportOnly) {
            return openForCheck(start).map([](Project project) { return Update{std::move(project)}; });
        }
        return loadLinkedProfile(start, notices_).and_then([](const Profile& profile) {
            return updateProject(profile);
        });
    }

    Result<> deliver(const Update& update, const fs::path& start) {
        const Project& project = update.project;
        notices_.insert(notices_.end(), project.notices.begin(), project.notices.end());
        std::ranges::for_each(filesOf(project.profile.source), [&](const std::string& file) { noteInput(file); });
        std::ranges::for_each(project.character->hints.sideFiles, [&](const std::string& file) { noteInput(file); });
        guard_.spare(project);
        if (Result<> admitted = guard_.admit(member_.target.string(), profileFormat);
            !admitted && !options_.exportOnly) {
            return admitted;
        }
        const Result<std::vector<Problem>> problems = checkRagdoll(project, options_.check);
        if (!problems) {
            return fail(inFile(problems.error(), start.string()));
        }
        Json& entry = product_.entry;
        entry["profile"] = shownPath(options_.exportOnly ? start : member_.target, recipe_.folders);
        entry["action"] = start.empty() ? "fitted" : update.differences.empty() ? "kept" : "updated";
        addVerdict(entry, project.profile, *problems);
        entry["differences"] = toJson(update.differences);
        entry["outputs"] = Json::array();
        if (!options_.exportOnly && (start != member_.target || !update.differences.empty())) {
            product_.outputs[member_.target.string()] = formatProject(project.profile, member_.target);
            product_.copied = !start.empty() && start == member_.origin;
        }
        if (std::ranges::count(*problems, Rule::MissingBone, &Problem::rule) > 0) {
            return {};
        }
        drawPicture(project);
        return exportAll(project).and_then([&] { return bake(project); });
    }

    void drawPicture(const Project& project) {
        const Result<std::string> picture =
            playScenarios(project, {}).and_then([&](const std::vector<NamedTake>& takes) {
                return renderCard(*project.character, project.profile, takes[0].take);
            });
        product_.picture = picture.value_or("");
        if (!picture) {
            notices_.push_back(coded("no-picture", {"", "", "the report has no picture, since " + picture.error().cause,
                                                    picture.error().remedy}));
        }
    }

    Result<> add(const fs::path& file, const Result<std::string>& bytes, const std::vector<std::string>& losses) {
        if (Result<> admitted = guard_.admit({file.string(), bytes}); !admitted) {
            return admitted;
        }
        product_.outputs[file.string()] = *bytes;
        product_.entry["outputs"].push_back({{"file", shownPath(file, recipe_.folders)}, {"losses", losses}});
        return {};
    }

    Result<> exportAll(const Project& project) {
        Result<> done;
        for (const std::string& name : options_.formats) {
            const EngineFormat& format = *findEngineFormat(name);
            const fs::path file = member_.beside(format.extension);
            done = done.and_then([&] { return exportProfile(*project.character, project.profile, format, file); })
                       .and_then([&](const Exported& exported) {
                           // A script that goes with every export is wanted once in a game's project.
                           for (const Output& script : std::span(exported.outputs).subspan(1)) {
                               product_.outputs[(recipe_.folders.output / fs::path(script.file).filename()).string()] =
                                   *script.bytes;
                           }
                           return add(file, exported.outputs[0].bytes, exported.losses);
                       });
        }
        return done;
    }

    Result<> bake(const Project& project) {
        if (options_.scenarios.empty() && !options_.saved.any()) {
            return {};
        }
        return playScenarios(project, {.scenarios = options_.scenarios, .saved = options_.saved})
            .and_then([&](const std::vector<NamedTake>& takes) {
                std::ranges::for_each(takes, [&](const NamedTake& one) { noteInput(one.take.scenario.stageFile); });
                addBehaviourNotices(notices_, project, takes, member_.model.string());
                const fs::path file = member_.beside(bakeSuffix + (options_.fbx ? ".fbx" : ".glb"));
                return takes.empty()
                           ? Result<>()
                           : add(file, bakeFor(file.string(), *project.character, project.profile, takes), {});
            });
    }

    const CastMember& member_;
    const Recipe& recipe_;
    const BatchOptions& options_;
    Diagnostics notices_;
    WriteGuard guard_;
    Product product_;
};

} // namespace

Product runJob(const CastMember& member, const Recipe& recipe, bool targetIsCopy) {
    return Job(member, recipe).run(targetIsCopy);
}

std::string shownPath(const fs::path& file, const Folders& folders) {
    const auto [outer, inner] = std::minmax(folders.input, folders.output);
    const fs::path& folder = isInside(file, inner) ? inner : outer;
    return (isInside(file, folder) ? file.lexically_relative(folder) : file).generic_string();
}

} // namespace ragsmith::cli
