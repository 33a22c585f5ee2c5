#pragma once

#include "core/import/reader/bind_pose.h"

namespace ragsmith::reader {

/// Gives each vertex of a skinned part that has no weights those of a neighbour, or else the nearest bone.
/// Returns how many there were.
size_t weighLooseVertices(Part& part, const Scene& scene, const BindPose& bind);

/// Moves a mesh, keeping its faces outward if the matrix mirrors.
void transformMesh(Mesh& mesh, const Mat4& matrix);

/// The part's mesh in the bind pose, with clean weights, normals and winding.
Mesh poseMesh(Part part, const Scene& scene, const BindPose& bind, std::span<const int> boneOfNode);

} // namespace ragsmith::reader
