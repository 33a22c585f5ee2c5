#include "core/runtime/internal/definition.h"

#include "core/base/overloaded.h"
#include "core/runtime/internal/body_shape.h"

#include <algorithm>

namespace ragsmith {
namespace {

/// The least radius of gyration, in metres. A thinner body spins faster than its joints can hold it.
constexpr float leastGyration = 0.08F;

BodyDef makeBody(const Body& body, int bone, int joint, Scale scale) {
    MassProperties mass = massProperties(body);
    if (!body.inertia) {
        const float radius = leastGyration * scale.length;
        mass.inertia = glm::max(mass.inertia, body.mass * radius * radius);
    }
    return {bone, joint, mass, std::make_shared<BodyShape>(body.shapes, inverse(mass.bodyFromMass), scale)};
}

/// Adds each body's weight, held out level, to every joint between it and the root.
void addFrictionTorques(RagdollDef& def) {
    for (size_t index = 0; index < def.bodies.size(); ++index) {
        const Body& body = def.assembly.bodies[index];
        const Vec3 center = body.bind * def.bodies[index].mass.bodyFromMass.position;
        for (int above = def.bodies[index].joint; above != none; above = def.bodies[def.joints[above].parent].joint) {
            const Joint& joint = def.assembly.joints[above];
            const Vec3 pivot = def.assembly.bodies[def.joints[above].child].bind * joint.childFrame.position;
            const float lever = std::max(glm::distance(center, pivot), leastGyration * def.scale.length);
            def.joints[above].frictionTorque += joint.friction * body.mass * def.scale.gravity() * lever;
        }
    }
}

void resize(Body& body, float factor) {
    body.bind.position *= factor;
    body.centerOfMass = body.centerOfMass ? std::optional(*body.centerOfMass * factor) : std::nullopt;
    body.inertia = body.inertia ? std::optional(*body.inertia * factor * factor) : std::nullopt;
    for (Shape& shape : body.shapes) {
        std::visit(Overloaded{[&](Capsule& c) { c = {c.a * factor, c.b * factor, c.radius * factor}; },
                              [&](Sphere& s) { s = {s.center * factor, s.radius * factor}; },
                              [&](Box& b) { b = {b.center * factor, b.rotation, b.halfExtents * factor}; },
                              [&](Hull& hull) {
                                  for (Vec3& point : hull.points) {
                                      point *= factor;
                                  }
                              }},
                   shape);
    }
}

} // namespace

void derivePhysics(RagdollDef& def) {
    const Assembly& assembly = def.assembly;
    for (size_t index = 0; index < def.bodies.size(); ++index) {
        const Body& body = assembly.bodies[index];
        def.bodies[index] = makeBody(body, def.bodies[index].bone, findJointOfChild(assembly, body.name), def.scale);
    }
    def.joints.clear();
    for (const Joint& joint : assembly.joints) {
        def.joints.push_back({findBody(assembly, joint.parent), findBody(assembly, joint.child)});
    }
    addFrictionTorques(def);
}

std::shared_ptr<const RagdollDef> resized(std::shared_ptr<const RagdollDef> def, float size, float unitsPerMetre) {
    if (size == 1 && unitsPerMetre == 1) {
        return def;
    }
    const float factor = size * unitsPerMetre;
    auto copy = std::make_shared<RagdollDef>(*def);
    copy->scale = {def->scale.length * factor, unitsPerMetre};
    copy->assembly.boundsPadding *= factor;
    for (Body& body : copy->assembly.bodies) {
        resize(body, factor);
    }
    for (Joint& joint : copy->assembly.joints) {
        joint.parentFrame.position *= factor;
        joint.childFrame.position *= factor;
    }
    for (BoneDef& bone : copy->bones) {
        bone.mostStray *= factor;
    }
    derivePhysics(*copy);
    return copy;
}

int findRole(const RagdollDef& def, std::string_view role) {
    const auto found = std::ranges::find(def.assembly.bodies, role, &Body::role);
    return found == def.assembly.bodies.end() ? none : int(found - def.assembly.bodies.begin());
}

float reach(const Body& body, const Transform& frame, const Vec3& direction) {
    const Vec3 local = glm::conjugate(frame.rotation) * direction;
    float farthest = std::numeric_limits<float>::lowest();
    for (const Shape& shape : body.shapes) {
        farthest = std::max(farthest, glm::dot(supportPoint(shape, local), local));
    }
    return farthest + glm::dot(frame.position, direction);
}

void addShapes(Bounds& bounds, const Body& body, const Transform& frame) {
    for (const float way : {-1.0F, 1.0F}) {
        bounds.add(way * Vec3(reach(body, frame, way * axisX), reach(body, frame, way * axisY),
                              reach(body, frame, way * axisZ)));
    }
}

} // namespace ragsmith
