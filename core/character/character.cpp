#include "core/character/character.h"

#include "core/base/rotation.h"

#include <algorithm>

namespace ragsmith {
namespace {

Mat4 blendedMatrix(const Vertex& vertex, std::span<const Mat4> skinning) {
    Mat4 blend = skinning[vertex.bones[0]] * vertex.weights[0];
    for (int i = 1; i < 4 && vertex.weights[i] > 0; ++i) {
        blend += skinning[vertex.bones[i]] * vertex.weights[i];
    }
    return blend;
}

void moveVertex(Vertex& vertex, const Mat4& matrix) {
    vertex.position = matrix * Vec4(vertex.position, 1);
    vertex.normal = directionOr(Mat3(matrix) * vertex.normal, axisY);
}

void forEachVertex(Character& character, const auto& change) {
    for (Mesh& mesh : character.meshes) {
        std::ranges::for_each(mesh.vertices, change);
    }
    for (Outline& box : character.cutout ? std::span(character.cutout->boxes) : std::span<Outline>()) {
        std::ranges::for_each(box.corners, change);
    }
}

} // namespace

void transformCharacter(Character& character, const Mat4& newFromOld) {
    const Quat turn = rigidPart(newFromOld).rotation;
    for (Transform& bone : character.referencePose) {
        bone = {newFromOld * Vec4(bone.position, 1), glm::normalize(turn * bone.rotation)};
    }
    forEachVertex(character, [&](Vertex& vertex) { moveVertex(vertex, newFromOld); });
    character.modelFromFile = newFromOld * character.modelFromFile;
}

void rebind(Character& character, const Pose& pose) {
    const std::vector<Mat4> skinning = skinningMatrices(character, pose);
    forEachVertex(character, [&](Vertex& vertex) { moveVertex(vertex, blendedMatrix(vertex, skinning)); });
    character.referencePose = pose;
}

std::vector<Mat4> skinningMatrices(const Character& character, std::span<const Transform> pose) {
    std::vector<Mat4> matrices(pose.size());
    for (size_t bone = 0; bone < pose.size(); ++bone) {
        matrices[bone] = toMatrix(pose[bone] * inverse(character.referencePose[bone]));
    }
    return matrices;
}

Vec3 skinnedPosition(const Vertex& vertex, std::span<const Mat4> skinning) {
    return blendedMatrix(vertex, skinning) * Vec4(vertex.position, 1);
}

Bounds referenceBounds(const Character& character, std::span<const std::string> excludedMeshes) {
    Bounds bounds;
    for (const Mesh& mesh : character.meshes) {
        if (std::ranges::count(excludedMeshes, mesh.name) == 0) {
            for (const Vertex& vertex : mesh.vertices) {
                bounds.add(vertex.position);
            }
        }
    }
    if (bounds.empty()) {
        for (const Transform& bone : character.referencePose) {
            bounds.add(bone.position);
        }
    }
    return bounds;
}

std::vector<std::string> meshNames(const Character& character) {
    std::vector<std::string> names;
    for (const Mesh& mesh : character.meshes) {
        if (std::ranges::count(names, mesh.name) == 0) {
            names.push_back(mesh.name);
        }
    }
    for (const Outline& box : character.cutout ? character.cutout->boxes : std::span<const Outline>()) {
        names.push_back(box.name);
    }
    return names;
}

} // namespace ragsmith
