#include "core/import/reader/scene.h"

#include "core/import/reader/refusal.h"

namespace ragsmith::reader {

Node nodeFromMatrix(std::string name, int parent, const Mat4& parentFromNode) {
    const Transform frame = rigidPart(parentFromNode);
    const Mat3 stretch = glm::mat3_cast(glm::conjugate(frame.rotation)) * Mat3(parentFromNode);
    const Vec3 scale(stretch[0].x, stretch[1].y, stretch[2].z);
    return {std::move(name), parent, parentFromNode, {frame.position, frame.rotation, scale}};
}

std::vector<Mat4> restMatrices(const Scene& scene) {
    std::vector<Mat4> matrices;
    matrices.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        matrices.push_back(node.parent == none ? node.parentFromNode : matrices[node.parent] * node.parentFromNode);
    }
    return matrices;
}

void addInfluence(Vertex& vertex, size_t joint, float weight) {
    if (!std::isfinite(weight) || weight <= 0) {
        return;
    }
    int slot = 0;
    while (slot < 4 && vertex.weights[slot] > 0 && vertex.bones[slot] != joint) {
        ++slot;
    }
    if (slot < 4) {
        weight += vertex.weights[slot];
    } else if (weight <= vertex.weights[--slot]) {
        return;
    }
    for (; slot > 0 && vertex.weights[slot - 1] < weight; --slot) {
        vertex.weights[slot] = vertex.weights[slot - 1];
        vertex.bones[slot] = vertex.bones[slot - 1];
    }
    vertex.weights[slot] = weight;
    vertex.bones[slot] = uint16_t(joint);
}

void dropLooseVertices(Mesh& mesh) {
    std::vector<bool> used(mesh.vertices.size());
    for (const uint32_t index : mesh.indices) {
        if (index >= used.size()) {
            refuseDamaged("a triangle uses a vertex that does not exist");
        }
        used[index] = true;
    }
    std::vector<uint32_t> newIndex(used.size());
    uint32_t kept = 0;
    for (size_t i = 0; i < used.size(); ++i) {
        if (used[i]) {
            newIndex[i] = kept;
            mesh.vertices[kept++] = mesh.vertices[i];
        }
    }
    mesh.vertices.resize(kept);
    mesh.vertices.shrink_to_fit();
    for (uint32_t& index : mesh.indices) {
        index = newIndex[index];
    }
}

std::array<uint8_t, 4> toColorBytes(const Vec4& color) {
    const auto byte = [](float value) { return uint8_t(value > 0 ? std::lround(std::min(value, 1.0F) * 255) : 0); };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

} // namespace ragsmith::reader
