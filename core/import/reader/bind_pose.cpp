#include "core/import/reader/bind_pose.h"

#include "core/base/rotation.h"

#include <algorithm>
#include <numeric>

namespace ragsmith::reader {
namespace {

/// Two poses are the same if their joints are this near, as a share of the skin's size.
constexpr float samePose = 1e-3F;

float signedScale(const Mat4& matrix) {
    return float(std::cbrt(glm::determinant(glm::dmat3(matrix))));
}

bool isInvertible(const Mat4& matrix) {
    const float scale = std::abs(signedScale(matrix));
    return scale > 1e-9F && scale < 1e9F;
}

/// Of the difference between two matrices, the part that is not a shift.
float turnOf(const Mat4& gap) {
    return glm::length(gap[0]) + glm::length(gap[1]) + glm::length(gap[2]);
}

/// What a skin says of its bind pose. Offsets fix the joints relative to the mesh, but not the mesh in the scene.
struct SkinFacts {
    int skin = 0;
    int meshNode = 0;
    std::vector<Joint> joints;    ///< Those whose offset means something, parents first.
    std::vector<Joint> witnesses; ///< Those that move a vertex; all, where too few do to show the pose.
    Bounds bounds;                ///< In mesh space.
};

/// The skins that are in use, those with the most joints first.
std::vector<SkinFacts> gatherFacts(const Scene& scene) {
    std::vector<SkinFacts> skins(scene.skins.size());
    std::vector<std::vector<bool>> hasWeight(skins.size());
    for (const Part& part : scene.parts) {
        if (part.skin == none) {
            continue;
        }
        skins[part.skin].skin = part.skin;
        skins[part.skin].meshNode = part.node;
        hasWeight[part.skin].resize(scene.skins[part.skin].size());
        for (const Vertex& vertex : part.mesh.vertices) {
            skins[part.skin].bounds.add(vertex.position);
            for (int i = 0; i < 4 && vertex.weights[i] > 0; ++i) {
                hasWeight[part.skin][vertex.bones[i]] = true;
            }
        }
    }
    for (size_t skin = 0; skin < skins.size(); ++skin) {
        SkinFacts& facts = skins[skin];
        for (size_t i = 0; i < hasWeight[skin].size(); ++i) {
            // Exporters fill the offset of a joint that nothing follows with an identity or with zeros.
            const Joint& joint = scene.skins[skin][i];
            if (isInvertible(joint.boneFromMesh) && (hasWeight[skin][i] || joint.boneFromMesh != Mat4(1))) {
                facts.joints.push_back(joint);
                if (hasWeight[skin][i]) {
                    facts.witnesses.push_back(joint);
                }
            }
        }
        if (2 * facts.witnesses.size() <= facts.joints.size()) {
            facts.witnesses = facts.joints;
        }
        std::ranges::stable_sort(facts.joints, {}, &Joint::node);
        std::ranges::stable_sort(facts.witnesses, {}, &Joint::node);
    }
    std::erase_if(skins, [](const SkinFacts& facts) { return facts.joints.empty(); });
    std::ranges::stable_sort(skins, std::greater(), [](const SkinFacts& facts) { return facts.witnesses.size(); });
    return skins;
}

/// Per witness, how far a placement of the mesh leaves it from `pose`, as a share of the skin's size.
std::vector<float> gaps(const SkinFacts& skin, const Mat4& sceneFromMesh, const std::vector<Mat4>& pose) {
    const float size = std::max(skin.bounds.longestSide(), 1e-9F);
    const float sceneSize = std::max(size * std::abs(signedScale(sceneFromMesh)), 1e-9F);
    std::vector<float> result;
    for (const Joint& joint : skin.witnesses) {
        const Mat4 gap = pose[joint.node] * joint.boneFromMesh - sceneFromMesh;
        const float turn = turnOf(gap);
        result.push_back((glm::length(gap * glm::inverse(joint.boneFromMesh)[3]) + 0.05F * size * turn) / sceneSize);
    }
    return result;
}

/// Lower is better. One joint that is exactly in place says as much as all the others being near.
float misfit(const SkinFacts& skin, const Mat4& sceneFromMesh, const std::vector<Mat4>& pose) {
    const std::vector<float> all = gaps(skin, sceneFromMesh, pose);
    return std::ranges::min(all) + std::accumulate(all.begin(), all.end(), 0.0F) / float(all.size());
}

float medianScale(const SkinFacts& skin, const std::vector<Mat4>& pose) {
    std::vector<float> scales;
    scales.reserve(skin.witnesses.size());
    for (const Joint& joint : skin.witnesses) {
        scales.push_back(signedScale(pose[joint.node] * joint.boneFromMesh));
    }
    std::ranges::sort(scales);
    return scales[scales.size() / 2];
}

/// The spaces in which exporters write offsets: the mesh node's, the scene's, or that of the armature.
std::vector<Mat4> customarySpaces(const Scene& scene, const SkinFacts& skin, const std::vector<Mat4>& rest) {
    if (scene.bindsInMeshNodeSpace) {
        return {rest[skin.meshNode]};
    }
    std::vector<Mat4> spaces{rest[skin.meshNode], Mat4(1)};
    for (int above = scene.nodes[skin.joints.front().node].parent; above != none; above = scene.nodes[above].parent) {
        spaces.push_back(rest[above]);
    }
    return spaces;
}

/// Places a skin whose joints are posed. Following any one of them would tilt the whole character with it, so the
/// customary space that lies nearest wins. Where none has the right scale, as in a quantised mesh, it gives the turn.
Mat4 placePosedSkin(const SkinFacts& skin, const std::vector<Mat4>& spaces, const std::vector<Mat4>& pose) {
    const float scale = medianScale(skin, pose);
    const Joint& top = skin.joints.front();
    const Mat4 followingTop = pose[top.node] * top.boneFromMesh;
    std::vector<Mat4> fitting;
    std::vector<Mat4> rescaled;
    for (const Mat4& space : spaces) {
        const float ratio = scale / signedScale(space);
        if (std::abs(ratio - 1) < 0.02F) {
            fitting.push_back(space);
        } else if (ratio > 0 && std::isfinite(ratio)) {
            Mat4 matrix(Mat3(space) * ratio);
            matrix[3] += pose[top.node][3] - matrix * glm::inverse(top.boneFromMesh)[3];
            rescaled.push_back(matrix);
        }
    }
    const std::vector<Mat4>& choices = fitting.empty() ? rescaled : fitting;
    if (choices.empty()) {
        return followingTop;
    }
    const Mat4 best = std::ranges::min(choices, {}, [&](const Mat4& choice) { return misfit(skin, choice, pose); });

    // A top joint that is far away and yet not turned shows that the rig was moved after binding, not posed.
    const Mat4 gap = (followingTop - best) / std::abs(scale);
    return turnOf(gap) < samePose && glm::length(gap[3]) > 0.2F * skin.bounds.longestSide() ? followingTop : best;
}

/// How unlike the root of a rig a frame is: roots stand at the origin, square with the axes.
float oddness(const Mat4& frame, float size) {
    float odd = glm::length(Vec3(frame[3])) / size;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 direction = glm::abs(directionOr(frame[axis], axisX));
        odd += direction.x + direction.y + direction.z - 1;
    }
    return odd;
}

/// A weightless node above the skin stays at rest, unless it looks posed itself; then it goes with its child.
void placeRoots(const Scene& scene, float size, std::vector<Mat4>& pose, std::vector<bool>& placed) {
    std::vector<bool> underSkin = placed;
    for (size_t node = 0; node < pose.size(); ++node) {
        const int parent = scene.nodes[node].parent;
        underSkin[node] = underSkin[node] || (parent != none && underSkin[parent]);
    }
    for (int node = int(pose.size()) - 1; node >= 0; --node) {
        const Node& child = scene.nodes[node];
        if (placed[node] && child.parent != none && !underSkin[child.parent] && isInvertible(child.parentFromNode)) {
            const Mat4 carried = pose[node] * glm::inverse(child.parentFromNode);
            if (oddness(carried, size) < oddness(pose[child.parent], size) - samePose) {
                pose[child.parent] = carried;
            }
            placed[child.parent] = true;
        }
    }
}

void carryOthers(const Scene& scene, const std::vector<bool>& placed, std::vector<Mat4>& pose) {
    for (size_t i = 0; i < pose.size(); ++i) {
        if (const Node& node = scene.nodes[i]; !placed[i] && node.parent != none) {
            pose[i] = pose[node.parent] * node.parentFromNode;
        }
    }
}

} // namespace

BindPose findBindPose(const Scene& scene) {
    const std::vector<Mat4> rest = restMatrices(scene);
    BindPose bind{rest};
    std::vector<Mat4>& pose = bind.sceneFromNode;
    std::vector<bool> placed(pose.size());
    std::vector<Mat4> placements(scene.skins.size(), Mat4(1));
    float size = 1e-9F;
    for (const SkinFacts& skin : gatherFacts(scene)) {
        const auto shared =
            std::ranges::find_if(skin.witnesses, [&](const Joint& joint) { return placed[joint.node]; });
        const Joint& anchor = shared == skin.witnesses.end() ? skin.witnesses.front() : *shared;
        Mat4& sceneFromMesh = placements[skin.skin];
        sceneFromMesh = pose[anchor.node] * anchor.boneFromMesh;
        bind.differsFromRest = bind.differsFromRest || std::ranges::max(gaps(skin, sceneFromMesh, pose)) > samePose;
        if (bind.differsFromRest && shared == skin.witnesses.end()) {
            sceneFromMesh = placePosedSkin(skin, customarySpaces(scene, skin, rest), pose);
        }
        size = std::max(size, skin.bounds.longestSide() * std::abs(signedScale(sceneFromMesh)));
        for (const Joint& joint : skin.joints) {
            // A limb that was mirrored after binding stays mirrored: no rigid pose could turn one into the other.
            const Mat4 frame = sceneFromMesh * glm::inverse(joint.boneFromMesh);
            if (!placed[joint.node] && signedScale(frame) * signedScale(rest[joint.node]) >= 0) {
                pose[joint.node] = frame;
                placed[joint.node] = true;
            }
        }
        carryOthers(scene, placed, pose);
    }
    if (bind.differsFromRest) {
        placeRoots(scene, size, pose, placed);
        carryOthers(scene, placed, pose);
    }
    for (size_t skin = 0; skin < scene.skins.size(); ++skin) {
        std::vector<Mat4>& matrices = bind.skinning.emplace_back();
        for (const Joint& joint : scene.skins[skin]) {
            matrices.push_back(isInvertible(joint.boneFromMesh) ? pose[joint.node] * joint.boneFromMesh
                                                                : placements[skin]);
        }
    }
    return bind;
}

} // namespace ragsmith::reader
