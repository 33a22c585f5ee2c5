#include "core/authoring/body_edits.h"

#include "core/authoring/drive_edits.h"
#include "core/authoring/edits.h"
#include "core/authoring/joint_edits.h"
#include "core/authoring/shape_edits.h"
#include "core/base/rotation.h"
#include "core/model/field_table.h"

namespace ragsmith {
namespace {

auto isPair(const Assembly& assembly, int first, int second) {
    return [&a = assembly.bodies[first].name, &b = assembly.bodies[second].name](const BodyPair& pair) {
        return (pair[0] == a && pair[1] == b) || (pair[0] == b && pair[1] == a);
    };
}

} // namespace

void renameBody(Assembly& assembly, int body, const std::string& name) {
    const auto rename = [old = assembly.bodies[body].name, &name](std::string& each) {
        each = each == old ? name : each;
    };
    rename(assembly.bodies[body].name);
    for (Joint& joint : assembly.joints) {
        rename(joint.parent);
        rename(joint.child);
    }
    std::ranges::for_each(assembly.extraJoints, rename, &ExtraJoint::first);
    std::ranges::for_each(assembly.extraJoints, rename, &ExtraJoint::second);
    for (BodyPair& pair : assembly.noCollide) {
        std::ranges::for_each(pair, rename);
    }
    std::ranges::for_each(assembly.followers, rename, &Follower::body);
    for (Chain& chain : assembly.chains) {
        std::ranges::for_each(chain.bodies, rename);
    }
}

bool collides(const Assembly& assembly, int first, int second) {
    return std::ranges::none_of(assembly.noCollide, isPair(assembly, first, second));
}

void setCollides(Assembly& assembly, int first, int second, bool collide) {
    if (collide) {
        std::erase_if(assembly.noCollide, isPair(assembly, first, second));
    } else if (first != second && collides(assembly, first, second)) {
        assembly.noCollide.push_back(
            {assembly.bodies[std::min(first, second)].name, assembly.bodies[std::max(first, second)].name});
    }
}

Vec3 limbDirection(const Assembly& assembly, int body) {
    const Body& own = assembly.bodies[body];
    std::vector<Vec3> ends;
    for (const Joint& joint : assembly.joints) {
        if (joint.parent == own.name && assembly.bodies[findBody(assembly, joint.child)].role != "prop") {
            ends.push_back(joint.parentFrame.position);
        }
    }
    Vec3 middle(0);
    for (const Shape& shape : own.shapes) {
        middle += shapeFrame(shape).position;
    }
    return own.bind.rotation * directionOr(ends.size() == 1 ? ends[0] : middle, directionOr(middle, axisY));
}

float totalMass(const Assembly& assembly) {
    float mass = 0;
    std::ranges::for_each(assembly.bodies, [&](const Body& body) { mass += body.mass; });
    return mass;
}

void setMass(Body& body, float kilograms) {
    if (body.inertia) {
        *body.inertia *= kilograms / body.mass;
    }
    body.mass = kilograms;
}

void pasteShapes(Assembly& assembly, int body, const Assembly& from, int source) {
    const Quat turn = rotationBetween(limbDirection(from, source), limbDirection(assembly, body));
    Body& target = assembly.bodies[body];
    const Transform targetFromSource{Vec3(0),
                                     glm::conjugate(target.bind.rotation) * turn * from.bodies[source].bind.rotation};
    target.shapes.clear();
    for (const Shape& shape : from.bodies[source].shapes) {
        target.shapes.push_back(roundedShape(transformed(shape, targetFromSource)));
    }
}

void pasteMaterial(Assembly& assembly, int body, const Assembly& from, int source) {
    Body& target = assembly.bodies[body];
    setMass(target, from.bodies[source].mass);
    copyFields(FieldGroup::Material, from.bodies[source], target);
}

void pasteJoint(Assembly& assembly, int body, const Assembly& from, int source) {
    const int copied = findJointOfChild(from, from.bodies[source].name);
    const int own = findJointOfChild(assembly, assembly.bodies[body].name);
    if (copied == none || own == none) {
        return;
    }
    const Joint& model = from.joints[copied];
    setJointType(assembly, own, model.limit);
    Joint& joint = assembly.joints[own];
    joint.limit = model.limit;
    copyFields(FieldGroup::JointSettings, model, joint);
    joint.drive = adoptDrive(assembly, from, model.drive);
    roundNumbers(joint);
}

} // namespace ragsmith
