#include "core/authoring/fit_report.h"

#include "core/authoring/extras/strand_edits.h"
#include "core/authoring/fit/layout.h"
#include "core/authoring/fit/outline.h"
#include "core/authoring/geometry.h"
#include "core/import/placement.h"

#include <algorithm>

namespace ragsmith {

BodyPlan planOf(const Project& project) {
    const auto plan = [&](const FitChoices& choices) {
        return planBody(*project.character, *project.structure, project.profile.source, choices);
    };
    return *plan(project.profile.fit).or_else([&](const Diagnostic& /*stale*/) {
        return plan({.detail = project.profile.fit.detail});
    });
}

void loosenStrands(BodyPlan& plan, const Assembly& assembly, const Skeleton& skeleton) {
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        plan.loose[bone] = plan.loose[bone] || strandOfBone(assembly, skeleton, bone) != none;
    }
}

RigReport reportRig(const Project& project) {
    const Character& character = *project.character;
    const Structure& structure = *project.structure;
    const BodyPlan plan = planOf(project);
    const Mat3 fileFromModel = glm::transpose(Mat3(character.modelFromFile));
    RigReport report{.humanoid = plan.humanoid,
                     .up = nearestAxis(fileFromModel[1]),
                     .forward =
                         plan.planar ? (plan.facesLeft ? Axis::MinusX : Axis::PlusX) : nearestAxis(fileFromModel[2]),
                     .scale = glm::length(fileFromModel[0]),
                     .height = bodyBounds(character, structure, plan).size().y,
                     .plan = plan.reading ? plan.reading->plan : nullptr};
    for (const RoleTemplate& role : plan.humanoid ? humanoidTable().roles : std::vector<RoleTemplate>()) {
        const Segment* segment = plan.findSegment(role.role);
        report.roles.push_back(segment != nullptr ? RoleReport{role.role, segment->bone, segment->confidence}
                                                  : RoleReport{role.role});
    }
    for (const Segment& segment : plan.segments) {
        if (segment.part == Part::Prop) {
            report.props.push_back(segment.bone);
        } else if (!plan.humanoid) {
            report.roles.push_back({segment.role, segment.bone, segment.confidence});
        }
    }
    return report;
}

std::vector<std::optional<float>> fitErrors(const Project& project) {
    const Profile& profile = project.profile;
    const Character& character = *project.character;
    const Structure& structure = *project.structure;
    std::vector<int> bones(profile.bodies.size());
    std::ranges::transform(profile.bodies, bones.begin(),
                           [&](const Body& body) { return findBone(character.skeleton, body.bone); });
    std::vector<std::optional<float>> errors(bones.size());
    if (structure.flesh.points.empty() || bones.empty() || std::ranges::count(bones, none) > 0) {
        return errors;
    }
    BodyPlan plan = planOf(project);
    loosenStrands(plan, profile, character.skeleton);
    for (Member& member : layOut(structure, plan, character.skeleton, bones).members) {
        const size_t body = std::ranges::find(bones, member.bone) - bones.begin();
        if (profile.planar) {
            member.skin = rimOf(member.skin, std::sqrt(structure.flesh.areaPerPoint));
        }
        for (Vec3& point : member.skin) {
            point = inverse(profile.bodies[body].bind) * point;
        }
        for (const float distance : signedDistances(profile.bodies[body].shapes, member.skin)) {
            errors[body] = errors[body].value_or(0) + std::abs(distance) / float(member.skin.size());
        }
    }
    return errors;
}

} // namespace ragsmith
