#pragma once

#include "core/runtime/world/contact_patch.h"

#include <memory>

class btTriangleMesh;

namespace ragsmith {

/// Keeps a reference to the triangles.
std::unique_ptr<btCollisionShape> makeMeshShape(btTriangleMesh& triangles);

/// A patch for each slope of a mesh that the solid is within `reach` of, the nearest first; the rest are empty.
/// Triangles have two sides, and the edges inside a flat or hollow surface catch nothing.
std::array<ContactPatch, 3> findMeshPatches(const Convex& solid, const PlacedShape& mesh, float reach);

} // namespace ragsmith
