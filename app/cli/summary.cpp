#include "app/cli/summary.h"

#include "core/authoring/reading/reading_report.h"
#include "core/base/failure.h"
#include "core/model/bones.h"
#include "core/model/printable.h"
#include "core/model/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace ragsmith::cli {
namespace {

std::string limitText(const JointLimit& limit) {
    if (const auto* hinge = std::get_if<HingeLimit>(&limit)) {
        return fmt::format("hinge {:g} to {:g}", hinge->angleDeg.low, hinge->angleDeg.high);
    }
    if (const auto* cone = std::get_if<SwingTwistLimit>(&limit)) {
        return fmt::format("swing {:g} by {:g}, twist {:g} to {:g}", cone->swingDeg.x, cone->swingDeg.y,
                           cone->twistDeg.low, cone->twistDeg.high);
    }
    return typeName(limit);
}

void summariseReading(Project& project, const ReadingReport& report, Json& result, std::string& text) {
    Json& reading = result["reading"] = {
        {"plan", report.reading.plan->name}, {"confidence", rounded(report.confidence, 2)}, {"why", report.why}};
    text += fmt::format("It is read as {} ({})", report.reading.plan->words, report.reading.plan->name);
    if (!report.rivals.empty()) {
        const Rival& rival = report.rivals[0];
        std::string options = "--plan " + rival.reading.plan->name;
        options += rival.up ? fmt::format(" --up {} --forward {}", axisNames[size_t(*rival.up)],
                                          axisNames[size_t(*rival.forward)])
                            : "";
        for (const auto& [bone, kind] : rival.chains) {
            options += fmt::format(" --chain \"{}={}\"", bone, chainKindNames[size_t(kind)]);
        }
        reading["runner_up"] = {{"plan", rival.reading.plan->name}, {"text", rival.words}, {"options", options}};
        text += fmt::format(", {:.0f}% sure.\n  The runner-up is {}: {}\n  Against that: {}",
                            std::min(99.0F, 100 * report.confidence), rival.words, options,
                            report.why.empty() ? "nothing" : fmt::format("{}", fmt::join(report.why, "; ")));
    }
    text += ".\n";
    reading["doubts"] = Json::array();
    for (const Doubt& doubt : report.doubts) {
        reading["doubts"].push_back(doubt.cause);
        project.notices.push_back(
            coded("doubtful-reading",
                  {project.profile.source.file, "", "the rig may be misread: " + doubt.cause,
                   "Correct it with --plan, --up, --forward, --role or --chain, or look at it and fit with "
                   "--confirm. Until then check fails."}));
    }
}

} // namespace

void summariseRig(Project& project, Json& result, std::string& text) {
    const Profile& profile = project.profile;
    const Character& character = *project.character;
    const RigReport report = reportRig(project);
    const char* plan = report.humanoid ? "humanoid" : "creature";
    result["body_plan"] = plan;
    result["up"] = axisNames[size_t(report.up)];
    result["forward"] = axisNames[size_t(report.forward)];
    result["scale"] = rounded(report.scale, 9);
    result["height"] = rounded(report.height, 3);
    result["excluded_meshes"] = profile.source.excludedMeshes;
    text += fmt::format("A {}, {:.2f} m high. In the file, up is {}, forward is {} and one unit is {:.4g} m.\n", plan,
                        report.height, axisNames[size_t(report.up)], axisNames[size_t(report.forward)], report.scale);
    const std::optional<ReadingReport> reading = reportReading(project);
    if (reading) {
        summariseReading(project, *reading, result, text);
    }
    std::vector<std::string> doubtful;
    result["roles"] = Json::object();
    for (const RoleReport& role : report.roles) {
        if (role.bone != none) {
            const std::string bone = boneKey(character.skeleton, role.bone);
            result["roles"][role.role] = {
                {"bone", bone}, {"confidence", rounded(role.confidenceIn(reading ? reading->confidence : 1), 2)}};
            if (role.confidence < doubtfulConfidence) {
                doubtful.push_back(role.role + "=" + bone);
            }
        }
    }
    if (!doubtful.empty()) {
        project.notices.push_back(
            coded("doubtful-role",
                  {profile.source.file, "", fmt::format("these roles are in doubt: {}", fmt::join(doubtful, ", ")),
                   report.humanoid ? "Correct any that is wrong with --role ROLE=BONE."
                                   : "Correct any that is wrong with --role head=BONE or --chain BONE=KIND."}));
    }
}

void summariseBodies(const Profile& profile, std::span<const std::optional<float>> errors, Json& result,
                     std::string& text) {
    constexpr auto columns = "  {:<16} {:<26} {:>8} {:>8}  {:<16} {}\n";
    text += fmt::format(columns, "body", "bone", "kg", "off, mm", "shapes", "joint, degrees");
    float mass = 0;
    for (size_t index = 0; index < profile.bodies.size(); ++index) {
        const Body& body = profile.bodies[index];
        const int joint = findJointOfChild(profile, body.name);
        const std::optional<float>& error = errors[index];
        std::vector<std::string> shapes;
        std::ranges::transform(body.shapes, std::back_inserter(shapes),
                               [](const Shape& shape) { return typeName(shape); });
        result["bodies"].push_back({{"name", body.name},
                                    {"bone", body.bone.name},
                                    {"role", body.role},
                                    {"mass", rounded(body.mass, 3)},
                                    {"shapes", shapes},
                                    {"joint", joint == none ? Json() : Json(typeName(profile.joints[joint].limit))},
                                    {"fit_error", error ? Json(rounded(*error, 5)) : Json()}});
        text +=
            fmt::format(columns, printable(body.name), printable(body.bone.name), fmt::format("{:.2f}", body.mass),
                        error ? fmt::format("{:.1f}", *error * 1000) : "-", fmt::format("{}", fmt::join(shapes, ", ")),
                        joint == none ? "-" : limitText(profile.joints[joint].limit));
        mass += body.mass;
    }
    result["mass"] = rounded(mass, 3);
    text += fmt::format("{} bodies, {:.1f} kg in all.\n", profile.bodies.size(), mass);
    for (const Strand& strand : profile.strands) {
        result["strands"].push_back({{"name", strand.name}, {"links", strand.links.size()}});
        text += fmt::format("{} swings, in {} link{}.\n", printable(strand.name), strand.links.size(),
                            strand.links.size() == 1 ? "" : "s");
    }
}

} // namespace ragsmith::cli
