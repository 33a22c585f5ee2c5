#include "viewport/tools/extras_handles.h"

#include "core/authoring/edits.h"
#include "core/authoring/extras/extra_joint_edits.h"
#include "core/model/zones.h"
#include "viewport/scene/extras_figure.h"
#include "viewport/tools/gizmo.h"

namespace ragsmith {

std::vector<Handle> gripHandles(Studio& studio, const Camera& camera) {
    const int body = studio.document.activeBody();
    if (body <= 0 || !isProp(studio.document.profile().bodies[body])) {
        return {};
    }
    const Transform frame = studio.playback.frame().bodies[body];
    return placingHandles(studio, camera,
                          {frame, "the grip of " + studio.document.profile().bodies[body].name,
                           [=](Profile& profile, const GizmoMotion& motion) {
                               Transform& grip = profile.bodies[body].grip;
                               grip =
                                   roundedFrame(grip * inverse(frame) *
                                                Transform{frame.position + motion.shift, motion.turn * frame.rotation});
                           }});
}

std::vector<Handle> extraJointHandles(Studio& studio, const Camera& camera) {
    const Profile& profile = studio.document.profile();
    const int active = studio.document.activeBody();
    std::vector<Handle> handles;
    for (const int index : active == none ? std::vector<int>() : extraJointsOf(profile, active)) {
        const ExtraJoint& joint = profile.extraJoints[index];
        for (const auto& [body, point] :
             {std::pair(joint.first, &ExtraJoint::firstPoint), {joint.second, &ExtraJoint::secondPoint}}) {
            const Transform frame = studio.playback.frame().bodies[findBody(profile, body)];
            Handle& handle = handles.emplace_back(freeMoveHandle(
                studio, camera,
                {{frame * (joint.*point)},
                 "an end of " + joint.name,
                 [=, end = point](Profile& edited, const GizmoMotion& motion) {
                     Vec3& moved = edited.extraJoints[index].*end;
                     moved = roundedFrame({moved + glm::conjugate(frame.rotation) * motion.shift}).position;
                 }}));
            handle.id = "extra." + joint.name + "." + body;
            handle.hint = "Drag to move where " + joint.name + " holds " + body + ".";
            handle.look = Handle::Look::Dot;
            handle.color = extraJointColor;
        }
    }
    return handles;
}

} // namespace ragsmith
