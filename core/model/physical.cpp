#include "core/model/physical.h"

#include <utility>

namespace ragsmith {
namespace {

/// With all that is jointed below it.
void carry(Assembly& assembly, Body& body, const Transform& move) {
    body.bind = move * body.bind;
    for (const Joint& joint : assembly.joints) {
        if (joint.parent == body.name) {
            carry(assembly, assembly.bodies[findBody(assembly, joint.child)], move);
        }
    }
}

} // namespace

Assembly physicalOf(Assembly assembly) {
    for (Body& body : assembly.bodies) {
        std::erase_if(body.shapes, [](const Shape& shape) { return useOf(shape) == ShapeUse::Queries; });
        if (body.grip == Transform()) {
            continue;
        }
        const Transform grip = std::exchange(body.grip, {});
        const Transform held = body.bind * Transform{grip.position, glm::normalize(grip.rotation)};
        if (const int index = findJointOfChild(assembly, body.name); index != none) {
            Joint& joint = assembly.joints[index];
            const Transform& parent = assembly.bodies[findBody(assembly, joint.parent)].bind;
            joint.parentFrame = inverse(parent) * held * inverse(body.bind) * parent * joint.parentFrame;
        }
        carry(assembly, body, held * inverse(body.bind));
    }
    return assembly;
}

} // namespace ragsmith
