#include "viewport/scene/extras_figure.h"

#include "core/authoring/extras/strand_edits.h"
#include "core/model/zones.h"

#include <algorithm>
#include <numeric>

namespace ragsmith {

Color zoneColor(std::string_view zone) {
    // In the order of `usualZones`.
    constexpr std::array<Vec3, usualZones.size()> usual{{{1, 0.25F, 0.25F},
                                                         {1, 0.82F, 0.25F},
                                                         {0.3F, 0.85F, 0.4F},
                                                         {0.3F, 0.55F, 1},
                                                         {0.3F, 0.9F, 0.9F},
                                                         {0.7F, 0.5F, 0.3F},
                                                         {0.6F, 0.62F, 0.66F},
                                                         {0.92F, 0.92F, 0.92F}}};
    constexpr std::array<Vec3, 5> others{
        {{1, 0.35F, 0.9F}, {0.62F, 0.4F, 1}, {0.75F, 1, 0.2F}, {1, 0.7F, 0.7F}, {0, 0.6F, 0.55F}}};
    const size_t index = std::ranges::find(usualZones, zone, &Zone::name) - usualZones.begin();
    return {index < usual.size() ? usual[index]
                                 : others[std::accumulate(zone.begin(), zone.end(), size_t(0)) % others.size()],
            1};
}

void addExtraJoints(Scene& scene, const Assembly& ragdoll, const Frame& frame) {
    for (const ExtraJoint& joint : ragdoll.extraJoints) {
        const std::array ends{frame.bodies[findBody(ragdoll, joint.first)] * joint.firstPoint,
                              frame.bodies[findBody(ragdoll, joint.second)] * joint.secondPoint};
        const bool taut = std::abs(glm::distance(ends[0], ends[1]) - joint.length) < 0.02F * scene.size;
        addLine(scene.drawList.marks, ends, withOpacity(extraJointColor, taut ? 0.9F : 0.25F), 2);
        for (const Vec3& end : ends) {
            addShape(scene.drawList.marks, Sphere{end, scene.size * 0.005F}, {}, extraJointColor, Color(0));
        }
    }
}

void addStrands(Scene& scene, const Skeleton& skeleton, const Assembly& ragdoll, const Pose& pose,
                const std::vector<int>& selectedBones) {
    for (int index = 0; index < std::ssize(ragdoll.strands); ++index) {
        const Strand& strand = ragdoll.strands[index];
        const bool selected = std::ranges::any_of(
            selectedBones, [&](int bone) { return strandOfBone(ragdoll, skeleton, bone) == index; });
        const Color color = selected ? selectionColor : strandColor;
        for (const StrandLink& link : strand.links) {
            if (const int bone = findBone(skeleton, link.bone); bone != none) {
                addLine(scene.drawList.marks, pose[bone].position, pose[bone] * link.tip, withOpacity(color, 0.8F), 2);
                addShape(scene.drawList.glass, Sphere{link.tip, link.radius * strand.thickness}, pose[bone],
                         withOpacity(color, 0.6F), Color(0));
            }
        }
    }
}

} // namespace ragsmith
