#include "core/simulation/scenario_io.h"

#include "core/base/overloaded.h"
#include "core/model/json/reader.h"
#include "core/model/json/writer.h"
#include "core/model/place.h"
#include "core/platform/disk/system.h"
#include "resources/resources.h"

// The scenario format, in the terms of core/model/json/fields.h. schemas/scenario.schema.json says the same. Each
// function stands in the namespace of its type, where the reader and the writer look for it.
namespace ragsmith::event {

void fields(auto& io, Hit& hit) {
    const Hit usual;
    io.expected("body", hit.body);
    io.optional("point", hit.point);
    io.expected("direction", hit.direction);
    io.expected("impulse", hit.impulse);
    io.optional("pellets", hit.pellets, usual.pellets);
    io.optional("scatter", hit.scatter);
    io.optional("spread_deg", hit.spreadDeg);
    io.optional("scaled_by", hit.scaledBy);
    io.optional("severs", hit.severs);
}

void fields(auto& io, Blast& blast) {
    io.expected("offset", blast.offset);
    io.expected("speed", blast.speed);
    io.expected("radius", blast.radius);
    io.optional("scatter", blast.scatter);
    io.optional("scaled_by", blast.scaledBy);
}

void fields(auto& io, Die& die) {
    io.optional("clip", die.clip);
}

void fields(auto& io, SetChain& change) {
    const SetChain usual;
    io.optional("chain", change.chain);
    io.optional("control", change.control);
    io.optional("weight", change.weight, usual.weight);
    io.optional("fade_seconds", change.fadeSeconds, usual.fadeSeconds);
    io.optional("drive", change.drive);
}

void fields(auto& io, Reach& reach) {
    io.required("chain", reach.chain);
    io.optional("body", reach.body);
    io.optional("point", reach.point);
    io.expected("seconds", reach.seconds);
}

void fields(auto& io, Trip& trip) {
    io.expected("seconds", trip.seconds);
}

void fields(auto& /*io*/, GetUp& /*getUp*/) {}

void fields(auto& io, Grab& grab) {
    io.required("body", grab.body);
    io.expected("point", grab.point);
}

void fields(auto& io, Pull& pull) {
    io.required("target", pull.target);
}

void fields(auto& /*io*/, Release& /*release*/) {}

void fields(auto& io, Pin& pin) {
    io.required("bodies", pin.bodies);
}

void fields(auto& io, Gravity& gravity) {
    io.required("share", gravity.share);
}

void fields(auto& io, Push& push) {
    io.expected("direction", push.direction);
    io.expected("speed", push.speed);
    io.optional("spread_deg", push.spreadDeg);
}

void fields(auto& io, Sever& sever) {
    io.required("joint", sever.joint);
}

} // namespace ragsmith::event

namespace ragsmith {

const auto& namesOf(StageKind /*tag*/) {
    return stageNames;
}

const auto& namesOf(Gait /*tag*/) {
    return gaitNames;
}

void fields(auto& io, Event& event) {
    io.expected("time", event.time);
    io.kind("type", event.action, actionNames);
    std::visit([&](auto& held) { fields(io, held); }, event.action);
}

void contentFields(auto& io, Scenario& scenario) {
    const Scenario usual;
    io.optional("generic", scenario.generic);
    io.optional("real_forces", scenario.realForces);
    io.expected("stage", scenario.stage);
    io.optional("stage_file", scenario.stageFile);
    io.optional("drop", scenario.drop);
    io.optional("flipped", scenario.flipped);
    io.expected("start", scenario.start);
    io.optional("behaviours", scenario.behaviours);
    io.optional("gait", scenario.gait);
    io.optional("clip", scenario.clip);
    io.optional("clip_time", scenario.clipTime);
    io.optional("speed", scenario.speed);
    io.expected("seed", scenario.seed);
    io.optional("seconds", scenario.seconds);
    io.optional("collapse", scenario.collapse, usual.collapse);
    io.expected("events", scenario.events);
}

void fields(auto& io, Scenario& scenario) {
    const auto severs = [](const Event& event) {
        const auto* hit = std::get_if<event::Hit>(&event.action);
        return hit != nullptr && hit->severs;
    };
    io.header(
        {"scenario",
         "ragsmith-scenario",
         scenarioVersion,
         {{"behaviours", !scenario.behaviours.empty()}, {"severing", std::ranges::any_of(scenario.events, severs)}}});
    contentFields(io, scenario);
}

void fields(auto& io, SavedTake& take) {
    io.required("name", take.name);
    io.optional("ticked", take.ticked, true);
    contentFields(io, take.scenario);
}

Result<> validateTakes(std::span<const SavedTake> takes) {
    for (size_t index = 0; index < takes.size(); ++index) {
        const std::string& name = takes[index].name;
        Result<> verdict = validateScenario(takes[index].scenario);
        const Place place = Place(verdict) / "name";
        place.require(!name.empty(), "a take has no name", "Give it one.");
        place.require(std::ranges::count(takes.first(index), name, &SavedTake::name) == 0,
                      fmt::format("two takes are called \"{}\"", name), "Give each a name of its own.");
        if (!verdict) {
            verdict.error().place = fmt::format("/takes/{}{}", index, verdict.error().place);
            return verdict;
        }
    }
    return {};
}

Result<std::vector<SavedTake>> takesOf(const Profile& profile, Diagnostics* warnings) {
    Diagnostics found;
    auto takes = json::parse<std::vector<SavedTake>>(profile.takes.empty() ? "[]" : profile.takes, found);
    for (Diagnostic& warning : warnings != nullptr ? std::span(found) : std::span<Diagnostic>()) {
        warning.place.insert(0, "/takes");
        warnings->push_back(warning);
    }
    if (!takes) {
        takes.error().place.insert(0, "/takes");
    }
    return takes.and_then(validateTakes).and_then([&] { return std::move(takes); });
}

Result<std::string> formatTakes(std::vector<SavedTake> takes) {
    return validateTakes(takes).map([&] {
        // By way of the file's text, so that it is the same once it has been saved and opened.
        return takes.empty() ? "" : json::Json::parse(json::formatText(json::write(takes))).dump();
    });
}

void flipScenario(Scenario& scenario) {
    scenario.flipped = !scenario.flipped;
    for (Event& each : scenario.generic ? std::span<Event>() : scenario.events) {
        std::visit(
            Overloaded{
                [](event::Hit& hit) { hit.direction.x *= -1; }, [](event::Blast& blast) { blast.offset.x *= -1; },
                [](event::Push& push) { push.direction.x *= -1; }, [](event::Pull& pull) { pull.target.x *= -1; },
                [](event::Reach& reach) {
                    if (reach.point && reach.body.empty()) {
                        reach.point->x *= -1;
                    }
                },
                [](const OneOf<event::Die, event::SetChain, event::Trip, event::GetUp, event::Grab, event::Release,
                               event::Pin, event::Gravity, event::Sever> auto& /*sideless*/) {}},
            each.action);
    }
}

bool isBuiltInScenario(const std::string& name) {
    return name.starts_with(trialPrefix) ? std::ranges::count(trialNames, name.substr(trialPrefix.size())) > 0
                                         : std::ranges::count(scenarioNames, name) > 0;
}

Result<Scenario> parseScenario(std::string_view text, Diagnostics* warnings) {
    Diagnostics ignored;
    Result<Scenario> scenario = json::parse<Scenario>(text, warnings != nullptr ? *warnings : ignored);
    return scenario.and_then(validateScenario).and_then([&] {
        std::ranges::stable_sort(scenario->events, {}, &Event::time);
        return std::move(scenario);
    });
}

std::string formatScenario(const Scenario& scenario) {
    Scenario copy = scenario;
    return json::formatText(json::write(copy));
}

Result<Scenario> loadScenario(const std::string& nameOrFile, Diagnostics* warnings) {
    if (isBuiltInScenario(nameOrFile)) {
        return parseScenario(embeddedResource(nameOrFile.starts_with(trialPrefix)
                                                  ? "trials/" + nameOrFile.substr(trialPrefix.size()) + ".json"
                                                  : "scenarios/" + nameOrFile + ".json"));
    }
    const std::filesystem::path path(nameOrFile);
    if (std::error_code ignored; !path.has_extension() && !exists(path, ignored)) {
        return fail("no-such-scenario",
                    {.cause = fmt::format("there is no scenario \"{}\"", nameOrFile),
                     .remedy = suggestNames(nameOrFile, {scenarioNames.begin(), scenarioNames.end()})});
    }
    return json::load(path, warnings, parseScenario).map([&](Scenario scenario) {
        if (!scenario.stageFile.empty()) {
            scenario.stageFile = pathFrom(realFolderOf(path), scenario.stageFile).string();
        }
        return scenario;
    });
}

Result<std::string> formatScenarioFor(const Scenario& scenario, const std::filesystem::path& path) {
    if (const Result<> valid = validateScenario(scenario); !valid) {
        return fail(inFile(valid.error(), path.string()));
    }
    Scenario saved = scenario;
    if (const std::filesystem::path stage(scenario.stageFile); !stage.empty()) {
        saved.stageFile = referenceTo(inRealFolder(stage), realFolderOf(path));
    }
    return formatScenario(saved);
}

Scenario weaponNamed(std::string_view name) {
    return parseScenario(embeddedResource(fmt::format("weapons/{}.json", name))).value();
}

} // namespace ragsmith
