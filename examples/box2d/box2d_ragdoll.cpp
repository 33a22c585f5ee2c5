#include "box2d_ragdoll.h"

#include <algorithm>
#include <cmath>
#include <tuple>

using namespace ragsmith;

namespace {

constexpr float gravity = 9.81F;
constexpr float motorStrength = 500; ///< N·m for each kilogram of the figure: all that a clip can ask.

// Box2D solves one joint at a time, which fails where a body that turns easily carries a heavy one: a neck under a
// cartoon's head. So each has at least the inertia of the figure's mass at this radius, in metres.
constexpr float livingGyration = 0.3F;
constexpr float limpGyration = 0.03F;

/// The same angle, within half a turn of another. Box2D's angles never wrap, and a clip's do.
float nearTo(float reference, float angle) {
    return reference + std::remainder(angle - reference, 2 * b2_pi);
}

/// A hinge's zero is where the Y axes of its two frames meet.
float zeroOf(const Transform& frame) {
    const Vec3 y = frame.rotation * axisY;
    return std::atan2(y.y, y.x);
}

void setLeastInertia(b2Body& body, float inertia) {
    body.ResetMassData();
    b2MassData data{};
    body.GetMassData(&data);
    data.I = std::max(data.I, inertia + data.mass * data.center.LengthSquared()); // It is about the body's origin.
    body.SetMassData(&data);
}

float massOf(const Assembly& profile) {
    float mass = 0;
    std::ranges::for_each(profile.bodies, [&](const Body& body) { mass += body.mass; });
    return mass;
}

/// N·m that a body and all that hangs from it put on a point, held out level.
float weightTorque(const Assembly& profile, const std::vector<b2Body*>& bodies, int top, const b2Vec2& pivot) {
    float torque = profile.bodies[top].mass * gravity * b2Distance(bodies[top]->GetWorldCenter(), pivot);
    for (const Joint& joint : profile.joints) {
        if (joint.parent == profile.bodies[top].name) {
            torque += weightTorque(profile, bodies, findBody(profile, joint.child), pivot);
        }
    }
    return torque;
}

} // namespace

Box2dRagdoll::Box2dRagdoll(b2World& world, const Assembly& profile, const FlatPose& pose, bool flipped)
    : side_(flipped ? -1 : 1), mass_(massOf(profile)) {
    for (int index = 0; const Body& source : profile.bodies) {
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.userData.pointer = reinterpret_cast<uintptr_t>(this);
        def.position = mirrored(pose[index].p.x, pose[index].p.y);
        def.angle = angleIn(pose, index++);
        def.linearDamping = source.linearDamping;
        def.angularDamping = source.angularDamping;
        def.gravityScale = source.gravityScale;
        addShapes(*bodies_.emplace_back(world.CreateBody(&def)), source);
    }
    for (const Body& body : profile.bodies) {
        if (const int joint = findJointOfChild(profile, body.name); joint != none) {
            addHinge(world, profile, profile.joints[joint]);
        }
    }
    for (const auto& [first, second] : profile.noCollide) {
        passing_.insert(std::minmax({bodies_[findBody(profile, first)], bodies_[findBody(profile, second)]}));
    }
    for (size_t index = 0; index < bodies_.size(); ++index) {
        setLeastInertia(*bodies_[index], mass_ * livingGyration * livingGyration);
        if (findJointOfChild(profile, profile.bodies[index].name) == none) {
            bodies_[index]->SetType(b2_kinematicBody);
        }
    }
}

Box2dRagdoll::~Box2dRagdoll() {
    std::ranges::for_each(bodies_, [](b2Body* body) { body->GetWorld()->DestroyBody(body); });
}

void Box2dRagdoll::addShapes(b2Body& body, const Body& source) const {
    bool sensor = false; // Only rays meet it, and it has no mass.
    const auto add = [&](const b2Shape& shape) {
        b2Fixture* fixture = body.CreateFixture(&shape, sensor ? 0 : 1);
        fixture->SetSensor(sensor);
        fixture->SetFriction(source.friction);
        fixture->SetRestitution(source.restitution);
    };
    const auto addCircle = [&](const Vec3& center, float radius) {
        b2CircleShape circle;
        circle.m_p = mirrored(center.x, center.y);
        circle.m_radius = radius;
        add(circle);
    };
    const auto addBox = [&](const Vec3& center, const Vec3& along, float halfLength, float halfWidth) {
        b2PolygonShape box;
        box.SetAsBox(halfLength, halfWidth, mirrored(center.x, center.y), side_ * std::atan2(along.y, along.x));
        add(box);
    };
    for (const Shape& shape : source.shapes) {
        sensor = useOf(shape) == ShapeUse::Queries;
        if (const auto* hull = std::get_if<Hull>(&shape)) {
            std::vector<b2Vec2> corners; // A polygon is kept as a prism, with its corners on either side of the plane.
            for (const Vec3& point : hull->points) {
                if (point.z > 0) {
                    corners.push_back(mirrored(point.x, point.y));
                }
            }
            b2PolygonShape polygon;
            polygon.Set(corners.data(), int32(corners.size()));
            add(polygon);
        } else if (const auto* box = std::get_if<Box>(&shape)) {
            addBox(box->center, box->rotation * axisX, box->halfExtents.x, box->halfExtents.y);
        } else if (const auto* sphere = std::get_if<Sphere>(&shape)) {
            addCircle(sphere->center, sphere->radius);
        } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
            const float half = std::max(glm::distance(capsule->a, capsule->b) / 2, b2_linearSlop);
            addBox((capsule->a + capsule->b) / 2.0F, capsule->b - capsule->a, half, capsule->radius);
            addCircle(capsule->a, capsule->radius);
            addCircle(capsule->b, capsule->radius);
        }
    }
    const float density = source.mass / body.GetMass();
    for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        fixture->SetDensity(fixture->GetDensity() * density);
    }
    body.ResetMassData();
}

void Box2dRagdoll::addHinge(b2World& world, const Assembly& profile, const Joint& joint) {
    const int parent = findBody(profile, joint.parent);
    const int child = findBody(profile, joint.child);
    b2RevoluteJointDef def;
    def.bodyA = bodies_[parent];
    def.bodyB = bodies_[child];
    def.localAnchorB = mirrored(joint.childFrame.position.x, joint.childFrame.position.y);
    // Bones between the two bodies may have moved the pivot, so it is taken from the pose.
    const b2Vec2 pivot = def.bodyB->GetWorldPoint(def.localAnchorB);
    def.localAnchorA = def.bodyA->GetLocalPoint(pivot);
    const float gripTurn = zeroOf(profile.bodies[child].grip) - zeroOf({});
    def.referenceAngle = side_ * (zeroOf(joint.parentFrame) + gripTurn - zeroOf(joint.childFrame));

    const auto* hinge = std::get_if<HingeLimit>(&joint.limit);
    const AngleRange range = hinge != nullptr ? hinge->angleDeg : AngleRange();
    const float sign = (joint.parentFrame.rotation * axisX).z * side_ > 0 ? 1 : -1;
    std::tie(def.lowerAngle, def.upperAngle) =
        std::minmax({sign * glm::radians(range.low), sign * glm::radians(range.high)});
    def.enableLimit = def.enableMotor = true;
    def.maxMotorTorque = motorStrength * mass_;

    // A child that is a whole turn from its parent would be wound back through the limit.
    const float middle = def.bodyA->GetAngle() + def.referenceAngle + (def.lowerAngle + def.upperAngle) / 2;
    def.bodyB->SetTransform(def.bodyB->GetPosition(), nearTo(middle, def.bodyB->GetAngle()));
    hinges_.push_back({static_cast<b2RevoluteJoint*>(world.CreateJoint(&def)), parent, child,
                       joint.friction * weightTorque(profile, bodies_, child, pivot)});
}

void Box2dRagdoll::follow(const FlatPose& pose, float seconds) {
    for (int index = 0; index < std::ssize(bodies_); ++index) {
        if (b2Body& body = *bodies_[index]; body.GetType() == b2_kinematicBody) {
            body.SetLinearVelocity(1 / seconds * (mirrored(pose[index].p.x, pose[index].p.y) - body.GetPosition()));
            body.SetAngularVelocity((nearTo(body.GetAngle(), angleIn(pose, index)) - body.GetAngle()) / seconds);
        }
    }
    for (const auto& [joint, parent, child, friction] : hinges_) {
        const float wanted = nearTo((joint->GetLowerLimit() + joint->GetUpperLimit()) / 2,
                                    angleIn(pose, child) - angleIn(pose, parent) - joint->GetReferenceAngle());
        joint->SetMotorSpeed(
            (std::clamp(wanted, joint->GetLowerLimit(), joint->GetUpperLimit()) - joint->GetJointAngle()) / seconds);
    }
}

void Box2dRagdoll::letGo() {
    alive_ = false;

    for (const Hinge& hinge : hinges_) {
        hinge.joint->SetMotorSpeed(0);
        hinge.joint->SetMaxMotorTorque(hinge.friction);
    }
    for (b2Body* body : bodies_) {
        body->SetType(b2_dynamicBody);
        setLeastInertia(*body, mass_ * limpGyration * limpGyration);
        for (b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
            fixture->Refilter();
        }
    }
}

/// In life the animation puts the feet on the ground, and motors must not fight it.
bool Box2dRagdoll::collides(const b2Body* own, const b2Body* other) const {
    return !alive_ && !passing_.contains(std::minmax(own, other));
}

bool RagdollFilter::ShouldCollide(b2Fixture* first, b2Fixture* second) {
    const auto allows = [](b2Body* own, const b2Body* other) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D keeps user data as an integer.
        const auto* ragdoll = reinterpret_cast<const Box2dRagdoll*>(own->GetUserData().pointer);
        return ragdoll == nullptr || ragdoll->collides(own, other);
    };
    return allows(first->GetBody(), second->GetBody()) && allows(second->GetBody(), first->GetBody()) &&
           b2ContactFilter::ShouldCollide(first, second);
}
