#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <array>

namespace ragsmith {

struct Contact {
    btVector3 point{0, 0, 0};  ///< On the surface of the second shape.
    btVector3 normal{0, 1, 0}; ///< From the second shape toward the first.
    float distance = 0;        ///< Negative where they overlap.
};

/// The few contacts on which two shapes rest against each other, the deepest first.
struct ContactPatch {
    std::array<Contact, 4> contacts;
    int count = 0;
};

struct PlacedShape {
    const btCollisionShape* shape = nullptr;
    btTransform frame;
};

/// True for a sphere, capsule, box, plane, or hull whose faces are known.
bool makesPatches(const btCollisionShape& shape);

/// Found afresh, with all that lies within `reach`. Only the second shape may be a plane.
ContactPatch findPatch(const PlacedShape& first, const PlacedShape& second, float reach);

} // namespace ragsmith
