#ifdef JPH_OBJECT_STREAM // Defined where the build has found Jolt.

#include "tests/engines/engine.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/ObjectStream/ObjectStreamIn.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Ragdoll/Ragdoll.h>
#include <Jolt/RegisterTypes.h>

#include <optional>
#include <stdexcept>

namespace ragsmith::test {
namespace {

constexpr JPH::ObjectLayer fixedLayer = 0;
constexpr JPH::ObjectLayer movingLayer = 1;

Vec3 fromJolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

void removeFriction(JPH::TwoBodyConstraint& constraint) {
    if (constraint.GetSubType() == JPH::EConstraintSubType::Hinge) {
        static_cast<JPH::HingeConstraint&>(constraint).SetMaxFrictionTorque(0);
    } else if (constraint.GetSubType() == JPH::EConstraintSubType::SwingTwist) {
        static_cast<JPH::SwingTwistConstraint&>(constraint).SetMaxFrictionTorque(0);
    }
}

/// Jolt's default settings, with sleeping off. The parts are in the profile's order.
class JoltEngine final : public Engine {
public:
    explicit JoltEngine(const Setup& setup) {
        JPH::Ref<JPH::RagdollSettings> settings;
        if (!JPH::ObjectStreamIn::sReadObject(setup.file.c_str(), settings)) {
            throw std::runtime_error("Jolt cannot load " + setup.file);
        }
        settings->GetSkeleton()->CalculateParentJointIndices();
        makeWorld(setup);
        ragdoll_ = settings->CreateRagdoll(0, 0, &system_);
        ragdoll_->AddToPhysicsSystem(JPH::EActivation::Activate);
        for (int index = 0; !setup.falling && index < int(ragdoll_->GetConstraintCount()); ++index) {
            removeFriction(*ragdoll_->GetConstraint(index));
        }
    }

    ~JoltEngine() override { ragdoll_->RemoveFromPhysicsSystem(); }

    Transform frame(int body) const override {
        const JPH::Quat q = part(body).GetRotation();
        return {fromJolt(part(body).GetPosition()), Quat(q.GetW(), q.GetX(), q.GetY(), q.GetZ())};
    }
    Vec3 center(int body) const override { return fromJolt(part(body).GetCenterOfMassPosition()); }
    float mass(int body) const override { return 1 / part(body).GetMotionProperties()->GetInverseMass(); }
    bool collide(int first, int second) const override {
        return first == second || part(first).GetCollisionGroup().CanCollide(part(second).GetCollisionGroup());
    }

    void step(float seconds, std::span<const Vec3> torques, float kept) override {
        for (int index = 0; const Vec3& torque : torques) {
            JPH::Body& body = part(index++);
            body.SetLinearVelocity(body.GetLinearVelocity() * kept);
            body.SetAngularVelocity(body.GetAngularVelocity() * kept);
            body.AddTorque({torque.x, torque.y, torque.z});
        }
        if (system_.Update(seconds, 1, &memory_, &jobs_) != JPH::EPhysicsUpdateError::None) {
            throw std::runtime_error("Jolt ran out of room");
        }
    }

private:
    JPH::Body& part(int body) const {
        return *system_.GetBodyLockInterfaceNoLock().TryGetBody(ragdoll_->GetBodyID(body));
    }

    void makeWorld(const Setup& setup) {
        if (setup.falling) {
            pairs_.EnableCollision(fixedLayer, movingLayer);
            pairs_.EnableCollision(movingLayer, movingLayer);
        }
        layers_.MapObjectToBroadPhaseLayer(fixedLayer, JPH::BroadPhaseLayer(0));
        layers_.MapObjectToBroadPhaseLayer(movingLayer, JPH::BroadPhaseLayer(1));
        system_.Init(1024, 0, 4096, 4096, layers_, filter_.emplace(layers_, 2, pairs_, 2), pairs_);
        JPH::PhysicsSettings physics;
        physics.mAllowSleeping = false;
        system_.SetPhysicsSettings(physics);
        system_.SetGravity({0, setup.falling ? -9.81F : 0, 0});
        JPH::BodyCreationSettings floor(new JPH::BoxShape({50, 1, 50}), {0, setup.floor - 1, 0}, JPH::Quat::sIdentity(),
                                        JPH::EMotionType::Static, fixedLayer);
        floor.mFriction = 0.5F; // As Bullet's.
        system_.GetBodyInterface().CreateAndAddBody(floor, JPH::EActivation::DontActivate);
    }

    JPH::TempAllocatorImpl memory_{16 << 20};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    JPH::ObjectLayerPairFilterTable pairs_{2};
    JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> filter_;
    JPH::PhysicsSystem system_;
    JPH::Ref<JPH::Ragdoll> ragdoll_;
};

} // namespace

std::unique_ptr<Engine> loadJolt(const Setup& setup) {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return std::make_unique<JoltEngine>(setup);
}

} // namespace ragsmith::test

#endif
