#include "core/export/gltf_character.h"

#include "core/base/rotation.h"

#include <stb_image.h>

#include <algorithm>
#include <utility>

namespace ragsmith {
namespace {

/// Empty for bytes that no reader could show.
std::string mimeType(const std::string& encoded) {
    const bool png = encoded.starts_with("\x89PNG");
    if (!png && !encoded.starts_with("\xFF\xD8\xFF")) {
        return "";
    }
    int width = 0;
    int height = 0;
    stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(encoded.data()), int(encoded.size()),
                                            &width, &height, nullptr, 1);
    const bool readable = pixels != nullptr;
    stbi_image_free(pixels);
    return !readable ? "" : png ? "image/png" : "image/jpeg";
}

int addTexture(GltfFile& file, const Texture& texture) {
    tinygltf::Image image;
    image.mimeType = mimeType(texture.encoded);
    if (image.mimeType.empty()) {
        return none;
    }
    image.name = validUtf8(texture.name);
    image.bufferView = file.addView(std::as_bytes(std::span(texture.encoded)));
    file.model.textures.emplace_back().source = int(file.model.images.size());
    file.model.images.push_back(image);
    return int(file.model.textures.size()) - 1;
}

void addMaterials(GltfFile& file, const Character& character) {
    std::vector<int> textures(character.textures.size());
    std::ranges::transform(character.textures, textures.begin(), [&](const auto& t) { return addTexture(file, t); });
    for (const Material& material : character.materials) {
        tinygltf::Material& added = file.model.materials.emplace_back();
        added.name = validUtf8(material.name);
        added.alphaMode = material.cutout ? "MASK" : "OPAQUE";
        added.doubleSided = true;
        const Vec4 color = glm::clamp(material.baseColor, 0.0F, 1.0F);
        added.pbrMetallicRoughness.baseColorFactor = {color.r, color.g, color.b, color.a};
        added.pbrMetallicRoughness.metallicFactor = 0;
        added.pbrMetallicRoughness.roughnessFactor = 0.7;
        added.pbrMetallicRoughness.baseColorTexture.index =
            material.texture == none ? none : textures[material.texture];
    }
}

/// glTF wants each bone once, weights that sum to 1, and bone 0 in unused places.
Vertex withTidyWeights(Vertex vertex) {
    for (int i = 3; i >= 0; --i) {
        const auto first = int(std::ranges::find(vertex.bones, vertex.bones[i]) - vertex.bones.begin());
        if (first < i) {
            vertex.weights[first] += std::exchange(vertex.weights[i], 0);
        }
        if (vertex.weights[i] == 0) {
            vertex.bones[i] = 0;
        }
    }
    vertex.weights /= glm::dot(vertex.weights, Vec4(1));
    return vertex;
}

/// Skinned in model space, or else rigid in the frame of `modelFromNode`.
tinygltf::Primitive makePrimitive(GltfFile& file, const Mesh& mesh, const std::optional<Transform>& modelFromNode,
                                  float layer) {
    const Transform nodeFromModel = inverse(modelFromNode.value_or(Transform()));
    std::vector<Vertex> vertices = mesh.vertices;
    Bounds bounds;
    for (Vertex& vertex : vertices) {
        vertex = withTidyWeights(vertex);
        vertex.position = nodeFromModel * (vertex.position + axisZ * layer);
        vertex.normal = directionOr(nodeFromModel.rotation * vertex.normal, axisY);
        bounds.add(vertex.position);
    }

    tinygltf::Primitive primitive;
    const auto add = [&]<class Value>(const char* name, Value Vertex::* field, int type,
                                      int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
        std::vector<Value> values(vertices.size());
        std::ranges::transform(vertices, values.begin(), field);
        primitive.attributes[name] = file.addAccessor(values, type, component, TINYGLTF_TARGET_ARRAY_BUFFER);
    };
    add("POSITION", &Vertex::position, TINYGLTF_TYPE_VEC3);
    file.model.accessors.back().minValues = {bounds.low.x, bounds.low.y, bounds.low.z};
    file.model.accessors.back().maxValues = {bounds.high.x, bounds.high.y, bounds.high.z};
    add("NORMAL", &Vertex::normal, TINYGLTF_TYPE_VEC3);
    add("TEXCOORD_0", &Vertex::uv, TINYGLTF_TYPE_VEC2);
    if (std::ranges::any_of(vertices, [](const Vertex& vertex) { return vertex.color != Vertex().color; })) {
        add("COLOR_0", &Vertex::color, TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE);
        file.model.accessors.back().normalized = true;
    }
    if (!modelFromNode) {
        add("JOINTS_0", &Vertex::bones, TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
        add("WEIGHTS_0", &Vertex::weights, TINYGLTF_TYPE_VEC4);
    }
    primitive.indices = file.addAccessor(mesh.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                                         TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = mesh.material;
    return primitive;
}

/// True for the scene's own nodes, which stay at its origin and lead to the figure but are no part of it.
bool isStem(const Character& character, int bone) {
    const int parent = character.skeleton[bone].parent;
    const Pose& pose = character.referencePose;
    return std::ranges::count(character.skeleton, bone, &Bone::parent) == 1 &&
           (parent == none || (pose[bone].position == pose[parent].position && isStem(character, parent)));
}

/// A thin pyramid from each bone to each of its children.
Mesh stickFigure(const Character& character) {
    Mesh mesh{.name = "skeleton", .material = none};
    for (size_t bone = 0; bone < character.skeleton.size(); ++bone) {
        const int owner = character.skeleton[bone].parent;
        if (owner == none || isStem(character, owner)) {
            continue;
        }
        const Vec3 base = character.referencePose[owner].position;
        const Vec3 tip = character.referencePose[bone].position;
        const Vec3 along = directionOr(tip - base, axisY);
        const auto first = uint32_t(mesh.vertices.size());
        mesh.vertices.push_back({.position = tip, .normal = along, .bones = {uint16_t(owner)}});
        for (const float degrees : {0.0F, 120.0F, 240.0F}) {
            const Vec3 out = glm::angleAxis(glm::radians(degrees), along) * anyPerpendicular(along);
            mesh.vertices.push_back(
                {.position = base + out * 0.08F * glm::distance(base, tip), .normal = out, .bones = {uint16_t(owner)}});
        }
        for (const uint32_t corner : {0, 1, 2, 0, 2, 3, 0, 3, 1, 3, 2, 1}) {
            mesh.indices.push_back(first + corner);
        }
    }
    return mesh;
}

/// Returns the node of the first bone.
int addSkeleton(GltfFile& file, const Character& character) {
    const Skeleton& skeleton = character.skeleton;
    // A skin's joints must have one root.
    const int root = std::ranges::count(skeleton, none, &Bone::parent) > 1 ? file.addNode("Armature", none) : none;
    const int first = int(file.model.nodes.size());
    Pose local(skeleton.size());
    toLocalPose(skeleton, character.referencePose, local);
    std::vector<Mat4> boneFromModel;
    tinygltf::Skin skin;
    for (size_t bone = 0; bone < skeleton.size(); ++bone) {
        const int parent = skeleton[bone].parent;
        skin.joints.push_back(file.addNode(skeleton[bone].name, parent == none ? root : first + parent, local[bone]));
        boneFromModel.push_back(toMatrix(inverse(character.referencePose[bone])));
    }
    skin.inverseBindMatrices = file.addAccessor(boneFromModel, TINYGLTF_TYPE_MAT4);
    file.model.skins.push_back(skin);
    return first;
}

} // namespace

int addCharacter(GltfFile& file, const Character& character, std::span<const std::string> excludedMeshes) {
    const int firstBone = addSkeleton(file, character);
    addMaterials(file, character);

    std::map<std::pair<std::string, int>, int> meshes; // By name and the bone that it hangs from.
    bool skinned = false;
    const auto add = [&](const Mesh& mesh, int bone) {
        if (mesh.indices.empty()) {
            return;
        }
        const auto [entry, isNew] = meshes.try_emplace({mesh.name, bone}, int(file.model.meshes.size()));
        if (isNew) {
            file.model.meshes.emplace_back().name = validUtf8(mesh.name);
            const int node = file.addNode(mesh.name, bone == none ? none : firstBone + bone);
            file.model.nodes[node].mesh = entry->second;
            file.model.nodes[node].skin = bone == none ? 0 : none;
        }
        // A 3D viewer has no draw order, so a cut-out's slots stand a millimetre apart.
        const float layer = character.cutout ? 0.001F * float(mesh.material) : 0;
        const auto frame = bone == none ? std::nullopt : std::optional(character.referencePose[bone]);
        file.model.meshes[entry->second].primitives.push_back(makePrimitive(file, mesh, frame, layer));
        skinned = skinned || bone == none;
    };
    for (const Mesh& mesh : character.meshes) {
        add(mesh, std::ranges::count(excludedMeshes, mesh.name) > 0 ? mesh.rigidBone : none);
    }
    if (!skinned) {
        add(stickFigure(character), none);
    }
    return firstBone;
}

} // namespace ragsmith
