#include "core/authoring/fit/strand_links.h"

#include "core/authoring/edits.h"
#include "core/base/rotation.h"
#include "core/model/bones.h"

#include <algorithm>

namespace ragsmith {
namespace {

// Shares of the character's size.
constexpr float shortestLink = 0.002F;
constexpr float thinnestLink = 0.003F;

Vec3 meanOf(const std::vector<Vec3>& points) {
    Vec3 mean(0);
    std::ranges::for_each(points, [&](const Vec3& point) { mean += point / float(points.size()); });
    return mean;
}

/// Of a last link: toward the middle of its skin, and as far as that goes.
Vec3 farEndOf(const std::vector<Vec3>& skin) {
    const Vec3 along = directionOr(meanOf(skin), Vec3(0));
    float length = 0;
    std::ranges::for_each(skin, [&](const Vec3& point) { length = std::max(length, glm::dot(point, along)); });
    return along * length;
}

/// Across the link's thinnest way, so that a cape lies flat. It is exact for a tube.
float radiusOf(const std::vector<Vec3>& skin, const Vec3& along) {
    const Vec3 u = anyPerpendicular(along);
    const Vec3 v = glm::cross(along, u);
    const Vec3 mean = meanOf(skin);
    Vec3 spread(0); // uu, vv, uv.
    for (const Vec3& point : skin) {
        const Vec2 across(glm::dot(point - mean, u), glm::dot(point - mean, v));
        spread += Vec3(across * across, across.x * across.y) / float(skin.size());
    }
    return std::sqrt(std::max(0.0F, spread.x + spread.y - std::hypot(spread.x - spread.y, 2 * spread.z)));
}

} // namespace

std::vector<StrandLink> measureLinks(const Character& character, int firstBone) {
    const Skeleton& skeleton = character.skeleton;
    const Pose& pose = character.referencePose;
    std::vector<std::vector<Vec3>> skins(skeleton.size());
    for (const Mesh& mesh : character.meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            skins[vertex.bones[0]].push_back(inverse(pose[vertex.bones[0]]) * vertex.position);
        }
    }
    const float size = referenceBounds(character).longestSide();
    std::vector<std::vector<Vec3>> ends(skeleton.size()); // The heads of its children that lead to skin.
    Assembly measured{.strands = {{}}};
    std::vector<StrandLink>& links = measured.strands[0].links;
    for (int bone = int(skeleton.size()) - 1; bone >= firstBone; --bone) {
        const bool leadsToSkin = character.meshes.empty() || !skins[bone].empty() || !ends[bone].empty();
        if (!leadsToSkin || !isAtOrBelow(skeleton, bone, firstBone)) {
            continue;
        }
        if (const int parent = skeleton[bone].parent; parent != none) {
            ends[parent].push_back(inverse(pose[parent]) * pose[bone].position);
        }
        const Vec3 tip = ends[bone].empty() ? farEndOf(skins[bone]) : meanOf(ends[bone]);
        if (glm::length(tip) > shortestLink * size) {
            links.insert(links.begin(), {boneRef(skeleton, bone), pose[bone], tip,
                                         std::max(radiusOf(skins[bone], glm::normalize(tip)), thinnestLink * size)});
        }
    }
    roundNumbers(measured);
    return links;
}

} // namespace ragsmith
