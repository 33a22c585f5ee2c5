#include "core/geometry/bullet_math.h"
#include "tests/engines/engine.h"

#include <BulletWorldImporter/btBulletWorldImporter.h>
#include <btBulletDynamicsCommon.h>

#include <stdexcept>

namespace ragsmith::test {
namespace {

/// A stock world.
class BulletEngine final : public Engine {
public:
    explicit BulletEngine(const Setup& setup) {
        const auto& [file, bodies, falling, floor] = setup;
        world_.setGravity({0, falling ? -9.81F : 0, 0});
        if (!importer_.loadFile(file.c_str())) {
            throw std::runtime_error("Bullet cannot load " + file);
        }
        for (const auto& [name, bind] : bodies) {
            btRigidBody* body = bodies_.emplace_back(importer_.getRigidBodyByName(name.c_str()));
            if (body == nullptr) {
                throw std::runtime_error("Bullet has no body " + name);
            }
            massFromBody_.push_back(inverse(fromBullet(body->getWorldTransform())) * bind);
            body->setActivationState(DISABLE_DEACTIVATION);
            if (!falling) {
                body->setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
            }
        }
        if (falling) {
            floor_.getWorldTransform().setOrigin({0, floor, 0});
            world_.addRigidBody(&floor_);
        }
    }

    ~BulletEngine() override {
        world_.removeRigidBody(&floor_);
        importer_.deleteAllData();
    }

    Transform frame(int body) const override {
        return fromBullet(bodies_[body]->getWorldTransform()) * massFromBody_[body];
    }
    Vec3 center(int body) const override { return fromBullet(bodies_[body]->getCenterOfMassPosition()); }
    float mass(int body) const override { return bodies_[body]->getMass(); }
    bool collide(int first, int second) const override { return bodies_[first]->checkCollideWith(bodies_[second]); }

    void step(float seconds, std::span<const Vec3> torques, float kept) override {
        for (size_t index = 0; btRigidBody * body : bodies_) {
            body->setLinearVelocity(body->getLinearVelocity() * kept);
            body->setAngularVelocity(body->getAngularVelocity() * kept);
            body->applyTorque(toBullet(torques[index++]));
        }
        world_.stepSimulation(seconds, 0);
    }

private:
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    btBulletWorldImporter importer_{&world_};
    btStaticPlaneShape plane_{{0, 1, 0}, 0};
    btRigidBody floor_{0, nullptr, &plane_};
    std::vector<btRigidBody*> bodies_;
    std::vector<Transform> massFromBody_;
};

} // namespace

std::unique_ptr<Engine> loadBullet(const Setup& setup) {
    return std::make_unique<BulletEngine>(setup);
}

} // namespace ragsmith::test
