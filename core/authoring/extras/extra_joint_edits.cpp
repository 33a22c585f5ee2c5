#include "core/authoring/extras/extra_joint_edits.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/edits.h"
#include "core/authoring/geometry.h"
#include "core/geometry/mass_properties.h"
#include "core/model/zones.h"

namespace ragsmith {
namespace {

constexpr float foreGrip = 0.4F;       ///< Of the way from where a prop is held to its far end.
constexpr float shortestStrap = 0.05F; ///< Metres.

Vec3 usualPoint(const Body& body) {
    const Vec3 center = massProperties(body).bodyFromMass.position;
    if (!isProp(body)) {
        return center;
    }
    const Vec3 far =
        std::ranges::max(outlinePoints(body, {}), {}, [](const Vec3& point) { return glm::length(point); });
    const Vec3 along = glm::normalize(far - center);
    return center + along * (glm::dot(far, along) * foreGrip - glm::dot(center, along));
}

} // namespace

void addExtraJoint(Assembly& assembly, int first, int second, ExtraJointType type) {
    if (isProp(assembly.bodies[second])) {
        std::swap(first, second);
    }
    const Body& a = assembly.bodies[first];
    const Body& b = assembly.bodies[second];
    Assembly added{.extraJoints = {{unusedJointName(assembly, a.name + "_to_" + b.name), type, a.name, b.name,
                                    usualPoint(a), usualPoint(b)}}};
    roundNumbers(added);
    assembly.extraJoints.push_back(added.extraJoints[0]);
    setExtraJointType(assembly, int(assembly.extraJoints.size()) - 1, type);
}

void setExtraJointType(Assembly& assembly, int index, ExtraJointType type) {
    ExtraJoint& joint = assembly.extraJoints[index];
    const int first = findBody(assembly, joint.first);
    const int second = findBody(assembly, joint.second);
    const auto placed = [&](int body, const Vec3& point) {
        return assembly.bodies[body].bind * assembly.bodies[body].grip * point;
    };
    const float apart =
        std::ceil(glm::distance(placed(first, joint.firstPoint), placed(second, joint.secondPoint)) * 100) / 100;
    joint.type = type;
    joint.length = type != ExtraJointType::Strap ? 0 : joint.length > 0 ? joint.length : std::max(apart, shortestStrap);
    if (type != ExtraJointType::Strap) {
        setCollides(assembly, first, second, false);
    }
}

std::vector<int> extraJointsOf(const Assembly& assembly, int body) {
    std::vector<int> found;
    for (int index = 0; index < std::ssize(assembly.extraJoints); ++index) {
        const ExtraJoint& joint = assembly.extraJoints[index];
        if (joint.first == assembly.bodies[body].name || joint.second == assembly.bodies[body].name) {
            found.push_back(index);
        }
    }
    return found;
}

std::string unusedJointName(const Assembly& assembly, const std::string& name) {
    std::vector<Joint> all = assembly.joints;
    std::ranges::transform(assembly.extraJoints, std::back_inserter(all),
                           [](const ExtraJoint& joint) { return Joint{joint.name}; });
    return unusedName(all, name);
}

} // namespace ragsmith
