// glTF does not go through Assimp, whose importer misreads byte weights and quantised meshes, drops the interpolation
// of keys, tells nodes apart by name alone, and knows neither meshopt nor VRM.

#include "core/base/failure.h"
#include "core/import/reader/gltf/parts.h"
#include "core/import/reader/refusal.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace ragsmith::reader {
namespace {

void checkRequiredExtensions(const GltfFile& file) {
    // Those that are read, then those that change only the look or the metadata.
    constexpr std::string_view harmless[] = {"KHR_draco_mesh_compression",
                                             "KHR_mesh_quantization",
                                             "EXT_meshopt_compression",
                                             "KHR_meshopt_compression",
                                             "KHR_animation_pointer",
                                             "KHR_node_visibility",
                                             "VRM",
                                             "KHR_texture_",
                                             "EXT_texture_",
                                             "MSFT_texture_",
                                             "KHR_materials_",
                                             "KHR_lights_",
                                             "EXT_lights_",
                                             "KHR_xmp"};
    for (const Json required : file["extensionsRequired"].items()) {
        const std::string name(required.text());
        if (std::ranges::none_of(harmless, [&](std::string_view prefix) { return name.starts_with(prefix); })) {
            refuse("unsupported-format", "the file needs the glTF extension " + name + ", which is not supported",
                   "Export it again without that extension.");
        }
    }
}

size_t checkedIndex(Json list, Json index) {
    list.at(index.whole());
    return index.whole();
}

Node readNode(Json json, size_t index, int parent) {
    Node node;
    if (const Json numbers = json["matrix"]) {
        Mat4 matrix(1);
        for (int i = 0; i < 16; ++i) {
            matrix[i / 4][i % 4] = numbers.at(i).number(0);
        }
        node = nodeFromMatrix("", parent, matrix);
    } else {
        const Vec4 q = json["rotation"].numbers(Vec4(0, 0, 0, 1));
        node.parent = parent;
        node.rest = {json["translation"].numbers(Vec3(0)), glm::normalize(Quat(q.w, q.x, q.y, q.z)),
                     json["scale"].numbers(Vec3(1))};
        node.parentFromNode = glm::scale(toMatrix({node.rest.position, node.rest.rotation}), node.rest.scale);
    }
    node.name = json["name"].text().empty() ? "nodes[" + std::to_string(index) + "]" : std::string(json["name"].text());
    node.isGear = json["camera"] || json["extensions"]["KHR_lights_punctual"];
    const Json visible = json["extensions"]["KHR_node_visibility"]["visible"];
    node.hidden = visible && !visible.isTrue();
    return node;
}

/// Per node of the file, its parent there or `none`.
std::vector<int> findParents(Json nodes) {
    std::vector<int> parents(nodes.size(), none);
    for (size_t node = 0; node < parents.size(); ++node) {
        for (const Json child : nodes.at(node)["children"].items()) {
            int& parent = parents[checkedIndex(nodes, child)];
            if (parent != none) {
                refuseDamaged("a node has two parents");
            }
            parent = int(node);
        }
    }
    return parents;
}

/// Per node of the file, whether it is or leads to a mesh or a joint.
std::vector<bool> findContent(const GltfFile& file, const std::vector<int>& parents) {
    std::vector<bool> content(parents.size());
    const auto mark = [&](size_t start) {
        for (int node = int(start); node != none && !content[node]; node = parents[node]) {
            content[node] = true;
        }
    };
    for (size_t node = 0; node < parents.size(); ++node) {
        if (file["nodes"].at(node)["mesh"]) {
            mark(node);
        }
    }
    for (const Json skin : file["skins"].items()) {
        for (const Json joint : skin["joints"].items()) {
            mark(checkedIndex(file["nodes"], joint));
        }
    }
    return content;
}

/// The default scene's, unless another has a mesh or a joint and it has neither, or another has nodes and it has none.
Json chooseRoots(const GltfFile& file, const std::vector<int>& parents, Diagnostics& warnings) {
    if (file["scenes"].size() == 0) {
        return {};
    }
    const std::vector<bool> content = findContent(file, parents);
    const auto worth = [&](Json scene) {
        const auto leads = [&](Json root) { return content[checkedIndex(file["nodes"], root)]; };
        return std::pair(std::ranges::any_of(scene["nodes"].items(), leads), scene["nodes"].size() > 0);
    };
    const Json stated = file["scenes"].at(file["scene"].whole());
    const Json best = std::ranges::max(file["scenes"].items(), {}, worth);
    if (worth(best) == worth(stated)) {
        return stated["nodes"];
    }
    warnings.push_back(
        coded("other-scene-read", {.cause = "the file's default scene is empty, so the first that is not is read",
                                   .remedy = "If that is the wrong one, export the character's scene alone."}));
    return best["nodes"];
}

/// Reads the trees of one scene and any others that its skins use. Returns each node's place in `scene`.
std::vector<int> readNodes(const GltfFile& file, Scene& scene, Diagnostics& warnings) {
    const Json nodes = file["nodes"];
    const std::vector<int> parents = findParents(nodes);
    std::vector<size_t> wanted;
    if (const Json roots = chooseRoots(file, parents, warnings); roots.size() > 0) {
        for (const Json root : roots.items()) {
            wanted.push_back(checkedIndex(nodes, root));
        }
    } else {
        for (size_t node = 0; node < parents.size(); ++node) {
            wanted.push_back(node);
        }
    }
    std::vector<int> sceneNodes(parents.size(), none);
    for (size_t next = 0; next < wanted.size(); ++next) {
        size_t root = wanted[next];
        if (sceneNodes[root] != none) {
            continue;
        }
        for (size_t steps = 0; parents[root] != none; root = parents[root]) {
            if (++steps > parents.size()) {
                refuseDamaged("a node is its own ancestor");
            }
        }
        for (std::vector<size_t> pending{root}; !pending.empty();) {
            const size_t index = pending.back();
            pending.pop_back();
            const Json node = nodes.at(index);
            sceneNodes[index] = int(scene.nodes.size());
            scene.nodes.push_back(readNode(node, index, index == root ? none : sceneNodes[parents[index]]));
            for (size_t i = node["children"].size(); i-- > 0;) {
                pending.push_back(node["children"].at(i).whole());
            }
            for (const Json joint : file["skins"].at(node["skin"])["joints"].items()) {
                wanted.push_back(checkedIndex(nodes, joint));
            }
        }
    }
    return sceneNodes;
}

std::vector<Joint> readSkin(GltfFile& file, Json skin, const std::vector<int>& sceneNodes) {
    checkBoneCount(skin["joints"].size());
    const Json accessor = file["accessors"].at(skin["inverseBindMatrices"]);
    const std::vector<float> matrices = accessor ? file.floats(accessor, 16) : std::vector<float>();
    if (accessor && matrices.size() < 16 * skin["joints"].size()) {
        refuseDamaged("a skin has fewer inverse bind matrices than joints");
    }
    std::vector<Joint> joints;
    for (const Json joint : skin["joints"].items()) {
        joints.push_back(
            {sceneNodes[joint.whole()], accessor ? glm::make_mat4(&matrices[16 * joints.size()]) : Mat4(1)});
    }
    return joints;
}

void readMeshes(GltfFile& file, const std::vector<int>& sceneNodes, Scene& scene) {
    std::map<size_t, int> sceneSkins;
    size_t vertexCount = 0;
    for (size_t index = 0; index < sceneNodes.size(); ++index) {
        const Json node = sceneNodes[index] == none ? Json() : file["nodes"].at(index);
        const Json mesh = file["meshes"].at(node["mesh"]);
        for (const Json primitive : mesh["primitives"].items()) {
            checkVertexCount(file["accessors"].at(primitive["attributes"]["POSITION"])["count"].whole());
            const Json skin = file["skins"].at(node["skin"]);
            const size_t jointCount = primitive["attributes"]["JOINTS_0"] ? skin["joints"].size() : 0;
            Part part{.node = sceneNodes[index]};
            if (jointCount > 0) {
                const auto [entry, isNew] = sceneSkins.try_emplace(node["skin"].whole(), int(scene.skins.size()));
                if (isNew) {
                    scene.skins.push_back(readSkin(file, skin, sceneNodes));
                }
                part.skin = entry->second;
            }
            part.mesh = readGltfPrimitive(file, primitive, jointCount, (node["weights"] ? node : mesh)["weights"]);
            checkVertexCount(vertexCount += part.mesh.vertices.size());
            scene.parts.push_back(std::move(part));
        }
    }
}

/// VRM 0 gives the first bones of groups, and misspells stiffness. VRM 1 lists each chain, here known by its first
/// joint.
std::vector<SpringHint> readSprings(const GltfFile& file, const std::vector<int>& sceneNodes) {
    std::vector<SpringHint> springs;
    const auto add = [&](Json node, Json settings, const char* stiffness) {
        const float index = node.number(-1);
        const SpringHint usual;
        if (index >= 0 && index < float(sceneNodes.size()) && sceneNodes[size_t(index)] != none) {
            springs.push_back({sceneNodes[size_t(index)], settings[stiffness].number(usual.stiffness),
                               settings["dragForce"].number(usual.drag),
                               settings["gravityPower"].number(usual.gravity)});
        }
    };
    for (const Json group : file["extensions"]["VRM"]["secondaryAnimation"]["boneGroups"].items()) {
        std::ranges::for_each(group["bones"].items(), [&](Json node) { add(node, group, "stiffiness"); });
    }
    for (const Json spring : file["extensions"]["VRMC_springBone"]["springs"].items()) {
        if (const Json joints = spring["joints"]; joints.size() > 0) {
            add(joints.at(size_t(0))["node"], joints.at(size_t(0)), "stiffness");
        }
    }
    return springs;
}

/// VRM 0 lists its bones and faces -Z; VRM 1 keys them by name and faces +Z, as all glTF should.
FileHints readHints(const GltfFile& file, const std::vector<int>& sceneNodes) {
    const Json current = file["extensions"]["VRMC_vrm"];
    const Json old = current ? Json() : file["extensions"]["VRM"];
    FileHints hints{.up = axisY, .forward = old ? -axisZ : axisZ, .springs = readSprings(file, sceneNodes)};
    for (const Json bone : (old ? old : current)["humanoid"]["humanBones"].items()) {
        // Some exporters list the bones that a model lacks, with the node -1.
        const float node = bone["node"].number(-1);
        if (node >= 0 && node < float(sceneNodes.size()) && sceneNodes[size_t(node)] != none) {
            hints.humanoidBones.emplace(old ? bone["bone"].text() : bone.key(), sceneNodes[size_t(node)]);
        }
    }
    return hints;
}

} // namespace

Scene readGltf(ModelFile model, Diagnostics& warnings) {
    GltfFile file(std::move(model));
    checkRequiredExtensions(file);
    Scene scene;
    const std::vector<int> sceneNodes = readNodes(file, scene, warnings);
    readMeshes(file, sceneNodes, scene);
    readGltfMaterials(file, scene, warnings);
    scene.clips = readGltfClips(file, sceneNodes, warnings);
    scene.hints = readHints(file, sceneNodes);
    return scene;
}

} // namespace ragsmith::reader
