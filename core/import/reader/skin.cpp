#include "core/import/reader/skin.h"

#include "core/base/rotation.h"

#include <algorithm>

namespace ragsmith::reader {
namespace {

bool isLoose(const Vertex& vertex) {
    return vertex.weights[0] <= 0;
}

/// The stretch of mesh space that a joint moves: from itself towards its children.
struct Reach {
    Vec3 start;
    Vec3 along;

    float distanceTo(const Vec3& point) const {
        const float share = glm::dot(point - start, along) / std::max(glm::dot(along, along), 1e-20F);
        return glm::distance(point, start + along * std::clamp(share, 0.0F, 1.0F));
    }
};

std::vector<Reach> jointReaches(const Scene& scene, int skin, const BindPose& bind) {
    std::vector<Vec4> childSums(scene.nodes.size(), Vec4(0));
    for (size_t node = 0; node < scene.nodes.size(); ++node) {
        if (scene.nodes[node].parent != none) {
            childSums[scene.nodes[node].parent] += bind.sceneFromNode[node][3];
        }
    }
    std::vector<Reach> reaches;
    for (const Joint& joint : scene.skins[skin]) {
        const Mat4 meshFromScene = glm::inverse(bind.skinning[skin][reaches.size()]);
        const Vec3 start = meshFromScene * bind.sceneFromNode[joint.node][3];
        const Vec4& sum = childSums[joint.node];
        reaches.push_back({start, sum.w > 0 ? Vec3(meshFromScene * (sum / sum.w)) - start : Vec3(0)});
    }
    return reaches;
}

/// Fills in the normals that are zero, from the triangles round each vertex.
void completeNormals(Mesh& mesh) {
    if (std::ranges::count(mesh.vertices, Vec3(0), &Vertex::normal) == 0) {
        return;
    }
    std::vector<Vec3> sums(mesh.vertices.size(), Vec3(0));
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](size_t k) { return mesh.vertices[mesh.indices[i + k]].position; };
        const Vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (size_t k = 0; k < 3; ++k) {
            sums[mesh.indices[i + k]] += area;
        }
    }
    for (size_t i = 0; i < sums.size(); ++i) {
        if (mesh.vertices[i].normal == Vec3(0)) {
            mesh.vertices[i].normal = directionOr(sums[i], axisY);
        }
    }
}

/// Returns whether the matrix mirrors.
bool moveVertex(Vertex& vertex, const Mat4& matrix) {
    const Mat3 axes(matrix);
    const Mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    const bool mirrors = glm::dot(axes[0], cofactors[0]) < 0;
    const Vec3 normal = cofactors * (mirrors ? -vertex.normal : vertex.normal);
    vertex.position = matrix * Vec4(vertex.position, 1);
    vertex.normal = std::isfinite(glm::dot(normal, normal)) ? directionOr(normal, Vec3(0)) : Vec3(0);
    if (!std::isfinite(vertex.uv.x + vertex.uv.y)) {
        vertex.uv = Vec2(0);
    }
    return mirrors;
}

} // namespace

size_t weighLooseVertices(Part& part, const Scene& scene, const BindPose& bind) {
    std::vector<Vertex>& vertices = part.mesh.vertices;
    const size_t loose = part.skin == none ? 0 : std::ranges::count_if(vertices, isLoose);
    if (loose == 0) {
        return 0;
    }
    const std::vector<uint32_t>& indices = part.mesh.indices;
    for (size_t i = 0; i < indices.size(); ++i) {
        Vertex& vertex = vertices[indices[i]];
        for (size_t k = 0; k < 3 && isLoose(vertex); ++k) {
            const Vertex& neighbour = vertices[indices[i - i % 3 + k]];
            vertex.bones = neighbour.bones;
            vertex.weights = neighbour.weights;
        }
    }
    const std::vector<Reach> reaches = jointReaches(scene, part.skin, bind);
    for (Vertex& vertex : vertices) {
        if (isLoose(vertex)) {
            const auto distance = [&](const Reach& reach) { return reach.distanceTo(vertex.position); };
            addInfluence(vertex, std::ranges::min_element(reaches, {}, distance) - reaches.begin(), 1);
        }
    }
    return loose;
}

void transformMesh(Mesh& mesh, const Mat4& matrix) {
    for (Vertex& vertex : mesh.vertices) {
        moveVertex(vertex, matrix);
    }
    if (glm::determinant(matrix) < 0) {
        std::ranges::reverse(mesh.indices);
    }
}

Mesh poseMesh(Part part, const Scene& scene, const BindPose& bind, std::span<const int> boneOfNode) {
    Mesh& mesh = part.mesh;
    const bool rigid = part.skin == none;
    mesh.rigidBone = rigid ? boneOfNode[part.node] : none;
    std::vector<bool> mirrored;
    mirrored.reserve(mesh.vertices.size());
    for (Vertex& vertex : mesh.vertices) {
        Mat4 blend(0);
        if (rigid) {
            blend = bind.sceneFromNode[part.node];
            vertex.bones.fill(uint16_t(mesh.rigidBone));
            vertex.weights = {1, 0, 0, 0};
        } else {
            const Vertex original = vertex;
            const float total = glm::dot(original.weights, Vec4(1));
            vertex.weights = Vec4(0);
            for (int i = 0; i < 4 && original.weights[i] > 0; ++i) {
                const float weight = original.weights[i] / total;
                blend += bind.skinning[part.skin][original.bones[i]] * weight;
                addInfluence(vertex, boneOfNode[scene.skins[part.skin][original.bones[i]].node], weight);
            }
            for (int i = 1; i < 4; ++i) {
                vertex.bones[i] = vertex.weights[i] > 0 ? vertex.bones[i] : vertex.bones[0];
            }
        }
        mirrored.push_back(moveVertex(vertex, blend));
    }
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto vote = [&](size_t k) { return int(mirrored[mesh.indices[i + k]]); };
        if (vote(0) + vote(1) + vote(2) >= 2) {
            std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
        }
    }
    completeNormals(mesh);
    return std::move(mesh);
}

} // namespace ragsmith::reader
