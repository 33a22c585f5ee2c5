#include "core/authoring/extras/mirror_extras.h"

#include "core/authoring/edits.h"
#include "core/authoring/extras/extra_joint_edits.h"
#include "core/authoring/mirror.h"
#include "core/authoring/reflection.h"
#include "core/model/field_table.h"
#include "core/runtime/rig/definition.h"

#include <algorithm>

namespace ragsmith {
namespace {

/// It keeps the name. Empty where a body has no other side.
std::optional<ExtraJoint> imageOf(const Profile& profile, ExtraJoint joint) {
    for (const auto& [name, point] :
         {std::pair(&joint.first, &joint.firstPoint), {&joint.second, &joint.secondPoint}}) {
        const int body = findBody(profile, *name);
        const int other = body == none ? none : mirrorBody(profile, body);
        if (other == none) {
            return {};
        }
        *name = profile.bodies[other].name;
        *point = reflection(profile, body, other)(*point);
    }
    Assembly one{.extraJoints = {joint}};
    roundNumbers(one);
    return one.extraJoints[0];
}

} // namespace

void mirrorExtraJoints(const Assembly& before, Profile& profile) {
    std::vector<ExtraJoint>& joints = profile.extraJoints;
    // The one between the same bodies that this edit has left alone.
    const auto twinOf = [&](const ExtraJoint& image) {
        return std::ranges::find_if(joints, [&](const ExtraJoint& other) {
            return other.first == image.first && other.second == image.second &&
                   std::ranges::count(before.extraJoints, other) > 0;
        });
    };
    const std::vector<ExtraJoint> edited = joints;
    for (size_t index = 0; index < edited.size(); ++index) {
        const ExtraJoint& joint = edited[index];
        std::optional<ExtraJoint> image =
            std::ranges::count(before.extraJoints, joint) > 0 ? std::nullopt : imageOf(profile, joint);
        if (!image || (image->first == joint.first && image->second == joint.second)) {
            continue;
        }
        if (image->first == joint.second && image->second == joint.first) { // As cuffs: its own image.
            const bool first =
                index >= before.extraJoints.size() || before.extraJoints[index].firstPoint != joint.firstPoint;
            if (first) {
                joints[index].secondPoint = image->firstPoint;
            } else if (before.extraJoints[index].secondPoint != joint.secondPoint) {
                joints[index].firstPoint = image->secondPoint;
            }
        } else if (index >= before.extraJoints.size()) {
            image->name = unusedJointName(profile, image->first + "_to_" + image->second);
            joints.push_back(*image);
        } else if (const auto twin = twinOf(*image); twin != joints.end()) {
            image->name = twin->name;
            *twin = *image;
        }
    }
    for (const ExtraJoint& old :
         edited.size() < before.extraJoints.size() ? std::span(before.extraJoints) : std::span<const ExtraJoint>()) {
        const std::optional<ExtraJoint> image =
            std::ranges::count(edited, old) > 0 ? std::nullopt : imageOf(profile, old);
        if (image && (image->first != old.first || image->second != old.second)) {
            if (const auto twin = twinOf(*image); twin != joints.end()) {
                joints.erase(twin);
            }
        }
    }
}

void mirrorStrands(const Assembly& before, Profile& profile) {
    std::vector<Strand>& strands = profile.strands;
    if (before.strands == strands || before.strands.size() != strands.size() || profile.planar) {
        return;
    }
    // Several may start in one place.
    const auto placeOf = [&](int strand) { return strands[strand].links[0].bind * strands[strand].links[0].tip; };
    for (int index = 0; index < std::ssize(strands); ++index) {
        const int other = nearestReflection(placeOf(index), profile.bodies[0].bind.position.x,
                                            scaleOf(profile).length * humanSize, int(strands.size()), placeOf);
        if (other != none && strands[other] == before.strands[other]) {
            forEachField<Strand>([&](const auto& field) {
                if (strands[index].*field.member != before.strands[index].*field.member) {
                    strands[other].*field.member = strands[index].*field.member;
                }
            });
        }
    }
}

} // namespace ragsmith
