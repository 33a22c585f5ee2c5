#pragma once

#include "core/runtime/ragdoll.h"
#include "core/simulation/stage.h"

class btCollisionShape;
class btTriangleMesh;

namespace ragsmith {

/// A tuned world with a stage in it.
class StageWorld {
public:
    /// `figureMass` is in kilograms, and sets that of the crates.
    StageWorld(const Stage& stage, float figureMass);
    ~StageWorld();
    StageWorld(const StageWorld&) = delete;
    StageWorld& operator=(const StageWorld&) = delete;

    btDiscreteDynamicsWorld& world() { return *world_; }

    /// Throws the crates.
    void blast(const Blast& blast);

    std::vector<Transform> crateFrames() const;

    /// The height of the first fixed surface under a point.
    float groundUnder(const Vec3& point) const;

    /// Metres of the deepest of a ragdoll's simulated shapes inside the stage, and its body or `none`.
    std::pair<float, int> depthOf(const Ragdoll& ragdoll) const;

private:
    btRigidBody& add(std::unique_ptr<btCollisionShape> shape, const Transform& frame, float mass = 0);

    float floor_;
    std::unique_ptr<btTriangleMesh> triangles_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;
    std::vector<btRigidBody*> crates_;
    std::unique_ptr<btDiscreteDynamicsWorld> world_; ///< Last, so that it goes before what is in it.
};

} // namespace ragsmith
