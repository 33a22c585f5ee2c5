#if __has_include(<Jolt/Jolt.h>) // Lint reads this file where there is no Jolt too.

#include "core/base/ellipse.h"
#include "core/base/overloaded.h"
#include "core/base/rotation.h"
#include "tests/bench/deaths.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace ragsmith::bench {
namespace {

constexpr int substeps = 8;
constexpr float edgeRadius = 0.002F;
constexpr JPH::ObjectLayer fixedLayer = 0;
constexpr JPH::ObjectLayer movingLayer = 1;

JPH::Vec3 toJolt(const Vec3& v) {
    return {v.x, v.y, v.z};
}

JPH::Quat toJolt(const Quat& q) {
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}

Vec3 fromJolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

/// What all of Jolt's worlds share.
struct Library {
    Library() {
        JPH::Factory::sInstance = &factory;
        JPH::RegisterTypes();
        pairs.EnableCollision(fixedLayer, movingLayer);
        pairs.EnableCollision(movingLayer, movingLayer);
        layers.MapObjectToBroadPhaseLayer(fixedLayer, JPH::BroadPhaseLayer(0));
        layers.MapObjectToBroadPhaseLayer(movingLayer, JPH::BroadPhaseLayer(1));
        filter.emplace(layers, 2, pairs, 2);
    }

    JPH::Factory factory;
    JPH::TempAllocatorImpl memory{4 << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::ObjectLayerPairFilterTable pairs{2};
    JPH::BroadPhaseLayerInterfaceTable layers{2, 2};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> filter;
};

Library& library() {
    JPH::RegisterDefaultAllocator();
    static Library shared;
    return shared;
}

JPH::ShapeRefC makeShape(const Body& body, const Transform& massFromBody) {
    JPH::StaticCompoundShapeSettings compound;
    const auto add = [&](const Transform& frame, const JPH::Shape* part) {
        compound.AddShape(toJolt(frame.position), toJolt(frame.rotation), part);
    };
    for (const Shape& shape : body.shapes) {
        std::visit(Overloaded{[&](const Sphere& s) { add({s.center}, new JPH::SphereShape(s.radius)); },
                              [&](const Capsule& c) {
                                  add({(c.a + c.b) / 2.0F, rotationBetween(axisY, directionOr(c.b - c.a, axisY))},
                                      new JPH::CapsuleShape(std::max(glm::distance(c.a, c.b) / 2, 1e-5F), c.radius));
                              },
                              [&](const Box& b) {
                                  add({b.center, b.rotation}, new JPH::BoxShape(toJolt(b.halfExtents), edgeRadius));
                              },
                              [&](const Hull& hull) {
                                  JPH::Array<JPH::Vec3> points;
                                  for (const Vec3& point : hull.points) {
                                      points.push_back(toJolt(point));
                                  }
                                  add({}, JPH::ConvexHullShapeSettings(points, edgeRadius).Create().Get());
                              }},
                   transformed(shape, massFromBody));
    }
    return compound.Create().Get();
}

/// Swing-twist constraints, 1 mm of slop, 20 velocity and 4 position steps, and our masses, inertias and friction.
class JoltRun final : public Run {
public:
    JoltRun(const RagdollDef& def, const Death& death) : def_(&def) {
        system_.Init(128, 0, 1024, 1024, shared_->layers, *shared_->filter, shared_->pairs);
        JPH::PhysicsSettings settings;
        settings.mPenetrationSlop = 0.001F;
        settings.mNumVelocitySteps = 20;
        settings.mNumPositionSteps = 4;
        settings.mAllowSleeping = false;
        system_.SetPhysicsSettings(settings);
        system_.SetCombineFriction([](const JPH::Body& a, const JPH::SubShapeID&, const JPH::Body& b,
                                      const JPH::SubShapeID&) { return a.GetFriction() * b.GetFriction(); });
        for (const Bounds& box : death.ground) {
            JPH::BodyCreationSettings ground(new JPH::BoxShape(toJolt(box.size() / 2.0F), edgeRadius),
                                             toJolt(box.center()), JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                             fixedLayer);
            ground.mFriction = 1;
            system_.GetBodyInterface().CreateAndAddBody(ground, JPH::EActivation::DontActivate);
        }
        const JPH::Ref<JPH::GroupFilterTable> table = new JPH::GroupFilterTable(JPH::uint(def.bodies.size()));
        for (const BodyPair& pair : def.assembly.noCollide) {
            table->DisableCollision(findBody(def.assembly, pair[0]), findBody(def.assembly, pair[1]));
        }
        for (int body = 0; body < std::ssize(def.bodies); ++body) {
            addBody(body, death.bodies[body], table);
        }
        for (size_t joint = 0; joint < def.joints.size(); ++joint) {
            addJoint(def.assembly.joints[joint], def.joints[joint]);
        }
        system_.OptimizeBroadPhase();
    }

    void step() override { system_.Update(frameSeconds, substeps, &shared_->memory, &shared_->jobs); }

    BodyState body(int index) override {
        const JPH::Body& body = *bodies_[index];
        const JPH::Quat q = body.GetRotation();
        const Transform frame{fromJolt(body.GetPosition()), Quat(q.GetW(), q.GetX(), q.GetY(), q.GetZ())};
        return {frame * massFromBody(index), fromJolt(body.GetLinearVelocity()), fromJolt(body.GetAngularVelocity())};
    }

    /// Jolt's ellipse is of the sines of half angles. It gets the kinder of the two verdicts.
    float pastLimit(const JointLimit& limit, const Quat& rotation) const override {
        const float ours = degreesPastLimit(limit, rotation);
        const auto* cone = std::get_if<SwingTwistLimit>(&limit);
        if (!cone || ours == 0) {
            return ours;
        }
        SwingTwist parts = toSwingTwist(rotation);
        const Quat swing = fromSwingTwist({parts.swing, 0});
        const Vec2 axes = glm::max(glm::sin(glm::radians(cone->swingDeg) / 2.0F), 1e-4F);
        const Vec2 point(swing.y, swing.z);
        const Vec2 legal = glm::length(point / axes) <= 1 ? point : nearestOnEllipse(axes, point);
        const Quat nearest(std::sqrt(1 - glm::dot(legal, legal)), 0, legal.x, legal.y);
        const float past = glm::degrees(glm::length(toRotationVector(swing * glm::conjugate(nearest))));
        return std::min(ours, std::max(past, degreesPastLimit(limit, fromSwingTwist({Vec2(0), parts.twist}))));
    }

private:
    Transform massFromBody(int body) const { return inverse(def_->bodies[body].mass.bodyFromMass); }

    void addBody(int index, const BodyState& start, const JPH::GroupFilter* filter) {
        const Body& body = def_->assembly.bodies[index];
        const MassProperties& mass = def_->bodies[index].mass;
        const Transform frame = start.frame * mass.bodyFromMass;
        JPH::BodyCreationSettings settings(makeShape(body, massFromBody(index)), toJolt(frame.position),
                                           toJolt(frame.rotation), JPH::EMotionType::Dynamic, movingLayer);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.mMass = body.mass;
        settings.mMassPropertiesOverride.mInertia = JPH::Mat44::sScale(toJolt(mass.inertia));
        settings.mFriction = body.friction;
        settings.mLinearDamping = body.linearDamping;
        settings.mAngularDamping = body.angularDamping;
        settings.mCollisionGroup = JPH::CollisionGroup(filter, 0, index);
        bodies_.push_back(system_.GetBodyInterface().CreateBody(settings));
        bodies_.back()->SetLinearVelocityClamped(toJolt(start.velocity));
        bodies_.back()->SetAngularVelocityClamped(toJolt(start.spin));
        system_.GetBodyInterface().AddBody(bodies_.back()->GetID(), JPH::EActivation::Activate);
    }

    void addJoint(const Joint& joint, const JointDef& ends) {
        SwingTwistLimit limit;
        if (const auto* hinge = std::get_if<HingeLimit>(&joint.limit)) {
            limit.twistDeg = hinge->angleDeg;
        } else if (const auto* cone = std::get_if<SwingTwistLimit>(&joint.limit)) {
            limit = *cone;
        }
        const Transform parent = massFromBody(ends.parent) * joint.parentFrame;
        const Transform child = massFromBody(ends.child) * joint.childFrame;
        JPH::SwingTwistConstraintSettings settings;
        settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
        settings.mPosition1 = toJolt(parent.position) - bodies_[ends.parent]->GetShape()->GetCenterOfMass();
        settings.mPosition2 = toJolt(child.position) - bodies_[ends.child]->GetShape()->GetCenterOfMass();
        settings.mTwistAxis1 = toJolt(parent.rotation * axisX);
        settings.mTwistAxis2 = toJolt(child.rotation * axisX);
        settings.mPlaneAxis1 = toJolt(parent.rotation * axisZ);
        settings.mPlaneAxis2 = toJolt(child.rotation * axisZ);
        settings.mPlaneHalfConeAngle = glm::radians(limit.swingDeg.x);
        settings.mNormalHalfConeAngle = glm::radians(limit.swingDeg.y);
        settings.mTwistMinAngle = glm::radians(limit.twistDeg.low);
        settings.mTwistMaxAngle = glm::radians(limit.twistDeg.high);
        settings.mMaxFrictionTorque = ends.frictionTorque;
        system_.AddConstraint(settings.Create(*bodies_[ends.parent], *bodies_[ends.child]));
    }

    Library* shared_ = &library();
    const RagdollDef* def_;
    JPH::PhysicsSystem system_;
    std::vector<JPH::Body*> bodies_; ///< The system owns them.
};

} // namespace

std::unique_ptr<Run> runInJolt(const SharedDef& def, const Death& death) {
    return std::make_unique<JoltRun>(*def, death);
}

} // namespace ragsmith::bench

#endif
