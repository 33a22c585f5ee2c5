#include "core/check/problems.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/fit_report.h"
#include "core/authoring/geometry.h"
#include "core/authoring/joint_edits.h"
#include "core/base/rotation.h"

#include <fmt/format.h>

namespace ragsmith {
namespace {

constexpr float steepMassRatio = 50;
constexpr float limitSlackDeg = 1;

} // namespace

std::vector<Problem> findProblems(const Project& project) {
    using enum Problem::Topic;
    const Profile& profile = project.profile;
    const Skeleton& skeleton = project.character->skeleton;
    const auto boneOf = [&](const Body& body) { return findBone(skeleton, body.bone); };
    std::vector<Problem> problems;
    for (const auto& [first, second] : findOverlaps(profile)) {
        const Body& a = profile.bodies[first];
        const Body& b = profile.bodies[second];
        if (collides(profile, first, second)) {
            problems.push_back({Collisions,
                                {boneOf(b), boneOf(a)},
                                fmt::format("{} and {} overlap and collide, so they push each other apart. Shrink one, "
                                            "or let them pass.",
                                            a.name, b.name)});
        }
    }
    for (const Joint& joint : profile.joints) {
        const Body& parent = profile.bodies[findBody(profile, joint.parent)];
        const Body& child = profile.bodies[findBody(profile, joint.child)];
        if (const float past = degreesPastLimit(joint.limit, restRotation(profile, joint)); past > limitSlackDeg) {
            problems.push_back({Limits,
                                {boneOf(child)},
                                fmt::format("{} stands {:.0f}° outside its limit in the reference pose. Grow the limit "
                                            "to the pose.",
                                            child.name, past)});
        }
        if (const float ratio = std::max(parent.mass / child.mass, child.mass / parent.mass); ratio >= steepMassRatio) {
            problems.push_back({Shapes,
                                {boneOf(child)},
                                fmt::format("{} and {} differ {:.0f} times in mass, which stretches their joint in a "
                                            "stock Bullet world. Even them out.",
                                            parent.name, child.name, ratio)});
        }
    }
    float total = 0;
    std::ranges::for_each(profile.bodies, [&](const Body& body) { total += body.role == "prop" ? 0 : body.mass; });
    if (profile.fit.mass && std::abs(total / *profile.fit.mass - 1) > 0.02F) {
        problems.push_back({Shapes,
                            {},
                            fmt::format("Masses set by hand make the figure weigh {:.1f} kg, not the total of {:g} kg. "
                                        "Reset them, or the total.",
                                        total, *profile.fit.mass)});
    }
    for (const RoleReport& role : reportRig(project).roles) {
        if (role.bone != none && role.confidence < doubtfulConfidence) {
            problems.push_back({Roles,
                                {role.bone},
                                fmt::format("The bone {} is taken for the {}, but that is only {:.0f}% sure.",
                                            skeleton[role.bone].name, role.role, role.confidence * 100)});
        }
    }
    return problems;
}

} // namespace ragsmith
