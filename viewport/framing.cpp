#include "viewport/framing.h"

#include "core/base/rotation.h"

#include "core/simulation/poser.h"
#include <algorithm>
#include <iterator>

namespace ragsmith {

std::vector<Vec3> outlinePoints(const Character& character, const Profile& profile, const Frame& frame) {
    std::vector<Vec3> points;
    std::vector<bool> dropped(character.skeleton.size());
    for (size_t i = 0; i < profile.bodies.size(); ++i) {
        const Body& body = profile.bodies[i];
        if (i == 0 || findJointOfChild(profile, body.name) != none) {
            std::ranges::copy(outlinePoints(body, frame.bodies[i]), std::back_inserter(points));
        } else if (const int prop = findBone(character.skeleton, body.bone); prop != none) {
            dropped[prop] = true;
        }
    }
    for (size_t bone = 0; bone < dropped.size(); ++bone) {
        const int parent = character.skeleton[bone].parent;
        dropped[bone] = dropped[bone] || (parent != none && dropped[parent]);
    }

    constexpr size_t samples = 2000;
    size_t vertices = 0;
    for (const Mesh& mesh : character.meshes) {
        vertices += mesh.vertices.size();
    }
    const std::vector<Mat4> skinning = skinningMatrices(character, frame.pose);
    for (const Mesh& mesh : character.meshes) {
        if (std::ranges::count(profile.source.excludedMeshes, mesh.name) > 0) {
            continue;
        }
        for (size_t i = 0; i < mesh.vertices.size(); i += 1 + vertices / samples) {
            if (!dropped[mesh.vertices[i].bones[0]]) {
                points.push_back(skinnedPosition(mesh.vertices[i], skinning));
            }
        }
    }
    return points;
}

void keepInView(Camera& camera, const Character& character, const Profile& profile, const Frame& frame) {
    const std::vector<Vec3> standing =
        outlinePoints(character, profile, frameOfPose(character.skeleton, profile, character.referencePose));
    std::vector<Vec3> points = outlinePoints(character, profile, frame);
    const Bounds start = boundsOf(standing);
    const Vec3 travel = (boundsOf(points).center() - start.center()) * Vec3(1, 0, 1);
    const Vec3 shift = directionOr(travel, axisZ) * std::max(0.0F, glm::length(travel) - start.longestSide() * 0.3F);
    for (const Vec3& point : standing) {
        points.push_back(point + shift);
    }
    framePoints(camera, points, 0.88F);
}

} // namespace ragsmith
