#include "core/export/engines/extras.h"

#include "core/model/words.h"

namespace ragsmith::engines {

std::vector<Shape> queryShapes(const BodyDef& body) {
    std::vector<Shape> shapes = body.targets;
    std::erase_if(shapes, [](const Shape& shape) { return useOf(shape) != ShapeUse::Queries; });
    return shapes;
}

std::vector<Shape> allShapes(const RagdollDef& def, size_t body) {
    std::vector<Shape> shapes = queryShapes(def.bodies[body]);
    const std::vector<Shape>& solid = def.assembly.bodies[body].shapes;
    shapes.insert(shapes.begin(), solid.begin(), solid.end());
    return shapes;
}

const char* useName(const Shape& shape) {
    return shapeUseNames[size_t(useOf(shape))];
}

float slackOf(const ExtraJoint& joint) {
    return joint.type == ExtraJointType::Strap ? joint.length : 0;
}

std::array<Vec3, 2> endsOf(const Assembly& assembly, const ExtraJoint& joint) {
    return {assembly.bodies[findBody(assembly, joint.first)].bind * joint.firstPoint,
            assembly.bodies[findBody(assembly, joint.second)].bind * joint.secondPoint};
}

void noteExtraJoints(const Assembly& assembly, Losses& losses, bool holdsStraps) {
    constexpr float closedGap = 0.02F; // Metres at a human's size.
    const auto isLeftOut = [&](const ExtraJoint& joint) { return !holdsStraps && slackOf(joint) > 0; };
    losses.forExtraJoints(isLeftOut, "The length of {} is left out, as the format has no strap.");
    losses.forExtraJoints([](const ExtraJoint& joint) { return joint.type == ExtraJointType::Fixed; },
                          "The bodies of {} are held together at its point, but may turn about it.");
    losses.forExtraJoints(
        [&](const ExtraJoint& joint) {
            const auto [first, second] = endsOf(assembly, joint);
            return !isLeftOut(joint) &&
                   glm::distance(first, second) > slackOf(joint) + closedGap * scaleOf(assembly).length;
        },
        "The ends of {} are apart in the reference pose: start from a pose that has them together, or they snap shut.");
}

} // namespace ragsmith::engines
