#include "core/export/gltf_rig.h"

#include "core/export/file_pose.h"
#include "core/model/bones.h"

#include <algorithm>

namespace ragsmith {
namespace {

bool onlyHoldsAMesh(const Character& character, int bone) {
    return std::ranges::count(character.meshes, bone, &Mesh::rigidBone) > 0 &&
           std::ranges::count(character.skeleton, bone, &Bone::parent) == 0;
}

void addSkin(GltfFile& file, const Character& character, const Source& source, int firstNode, int bodyBone) {
    const Skeleton& skeleton = character.skeleton;
    int top = bodyBone;
    while (skeleton[top].parent != none) {
        top = skeleton[top].parent;
    }
    // Importers take a skeleton's rest from these. A reference pose out of a clip is not the file's bind pose.
    const std::vector<Mat4> binds = nodeMatrices(
        skeleton, source.referencePose ? character.restNodes : toFileNodes(character, character.referencePose));
    std::vector<Mat4> boneFromFile;
    tinygltf::Skin skin;
    for (int bone = 0; bone < int(bonesOfFile(character, source)); ++bone) {
        if (bone == bodyBone || (isAtOrBelow(skeleton, bone, top) && !onlyHoldsAMesh(character, bone))) {
            skin.joints.push_back(firstNode + bone);
            Mat4& matrix = boneFromFile.emplace_back(hasInverse(binds[bone]) ? glm::inverse(glm::dmat4(binds[bone]))
                                                                             : glm::dmat4(1));
            matrix[3][3] = 1; // glTF allows no rounding here.
        }
    }
    skin.inverseBindMatrices = file.addAccessor(boneFromFile, TINYGLTF_TYPE_MAT4);
    file.model.skins.push_back(skin);
}

} // namespace

size_t bonesOfFile(const Character& character, const Source& source) {
    return character.skeleton.size() - source.propFiles.size();
}

int addRig(GltfFile& file, const Character& character, const Source& source, int bodyBone) {
    const int first = int(file.model.nodes.size());
    const size_t count = bonesOfFile(character, source);
    for (size_t bone = 0; bone < count; ++bone) {
        const auto& [name, parent] = character.skeleton[bone];
        const auto& [position, rotation, scale] = character.restNodes[bone];
        const int node = file.addNode(name, parent == none ? none : first + parent, {position, rotation});
        file.model.nodes[node].name = validUtf8(name); // Also where another node has it.
        if (scale != Vec3(1)) {
            file.model.nodes[node].scale = {scale.x, scale.y, scale.z};
        }
    }
    const auto isOwn = [&](const Mesh& mesh) { return mesh.rigidBone < int(count); };
    const bool inRigidParts = std::ranges::any_of(character.meshes, isOwn) &&
                              std::ranges::count(character.meshes, none, &Mesh::rigidBone) == 0;
    if (!inRigidParts) {
        addSkin(file, character, source, first, bodyBone);
    }
    return first;
}

} // namespace ragsmith
