#include "core/model/physical.h"

#include <utility>

namespace ragsmith {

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
        body.bind = held;
    }
    return assembly;
}

} // namespace ragsmith
