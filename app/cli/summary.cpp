#include "app/cli/summary.h"

#include "core/model/bones.h"
#include "core/model/words.h"

#include <fmt/format.h>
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
    std::vector<std::string> doubtful;
    result["roles"] = Json::object();
    for (const RoleReport& role : report.roles) {
        if (role.bone != none) {
            const std::string bone = boneKey(character.skeleton, role.bone);
            result["roles"][role.role] = {{"bone", bone}, {"confidence", rounded(role.confidence, 2)}};
            if (role.confidence < doubtfulConfidence) {
                doubtful.push_back(role.role + "=" + bone);
            }
        }
    }
    if (!doubtful.empty()) {
        project.notices.push_back({profile.source.file, "",
                                   fmt::format("these roles are in doubt: {}", fmt::join(doubtful, ", ")),
                                   report.humanoid ? "Correct any that is wrong with --role ROLE=BONE."
                                                   : "If the head is wrong, correct it with --role head=BONE."});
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
            fmt::format(columns, body.name, body.bone.name, fmt::format("{:.2f}", body.mass),
                        error ? fmt::format("{:.1f}", *error * 1000) : "-", fmt::format("{}", fmt::join(shapes, ", ")),
                        joint == none ? "-" : limitText(profile.joints[joint].limit));
        mass += body.mass;
    }
    result["mass"] = rounded(mass, 3);
    text += fmt::format("{} bodies, {:.1f} kg in all.\n", profile.bodies.size(), mass);
}

} // namespace ragsmith::cli
