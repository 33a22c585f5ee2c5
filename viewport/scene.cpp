#include "viewport/scene.h"

#include "core/base/rotation.h"
#include "viewport/framing.h"
#include "viewport/limit_figure.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr Color shapeColor{0.2F, 0.6F, 0.98F, 1};
constexpr Color solidShapeColor{0.47F, 0.62F, 0.76F, 1};
constexpr Color hoverColor{0.72F, 0.89F, 1, 1};
constexpr Color selectionColor{1, 0.52F, 0.1F, 1};
constexpr Color boneColor{0.9F, 0.92F, 0.95F, 1};

template <class Item>
bool contains(const std::vector<Item>& items, const Item& item) {
    return std::ranges::find(items, item) != items.end();
}

float referenceSize(const Assembly& ragdoll) {
    Bounds bounds;
    for (const Body& body : ragdoll.bodies) {
        for (const Vec3& point : outlinePoints(body, body.bind)) {
            bounds.add(point);
        }
    }
    return bounds.empty() ? 1 : bounds.longestSide();
}

void addBody(DrawList& list, const Body& body, const Transform& frame, bool solid, bool selected, bool hovered) {
    const Color plain = solid ? solidShapeColor : shapeColor;
    const Color color = selected ? selectionColor : (hovered ? hoverColor : plain);
    for (const Shape& shape : body.shapes) {
        if (solid) {
            addShape(list.solid, shape, frame, color, Color(0, 0, 0, 0.2F));
        } else {
            addShape(list.glass, shape, frame, withOpacity(color, selected ? 1.0F : 0.6F),
                     withOpacity(color, selected || hovered ? 1.0F : 0.75F));
        }
    }
}

void addLimits(Scene& scene, const Assembly& ragdoll, const Frame& frame, bool all, const std::vector<int>& selected) {
    for (const Joint& joint : ragdoll.joints) {
        const int child = findBody(ragdoll, joint.child);
        const bool prominent = contains(selected, child);
        if (!all && !prominent) {
            continue;
        }
        const Quat& parentRotation = frame.bodies[findBody(ragdoll, joint.parent)].rotation;
        // A running ragdoll moves its pivots with the bones between two bodies, so the child's is the true one.
        const Transform joined{frame.bodies[child] * joint.childFrame.position,
                               parentRotation * joint.parentFrame.rotation};
        const float limb = boundsOf(outlinePoints(ragdoll.bodies[child], {})).longestSide();
        const float radius = std::clamp(limb * 0.35F, scene.size * 0.035F, scene.size * 0.07F);
        addLimit(scene.drawList.marks, joint.limit, joined,
                 jointRotation(joint, parentRotation, frame.bodies[child].rotation),
                 {prominent ? radius * 1.8F : radius, prominent});
    }
}

/// A slim double pyramid, thick near `from`.
void addBoneLink(Layer& layer, const Vec3& from, const Vec3& to, float thickest, const Color& color) {
    const Vec3 along = directionOr(to - from, axisY);
    const float radius = std::min(glm::distance(from, to) * 0.09F, thickest);
    const Vec3 u = anyPerpendicular(along) * radius;
    const Vec3 v = glm::cross(along, u);
    const Vec3 waist = glm::mix(from, to, 0.15F);
    const std::array ring{waist + u, waist + v, waist - u, waist - v, waist + u};
    for (const Vec3& tip : {from, to}) {
        addFan(layer, tip, ring, withOpacity(color, color.a * 0.2F));
        for (const Vec3& corner : std::span(ring).first(4)) {
            addLine(layer, tip, corner, color, 1);
        }
    }
}

void addBones(Scene& scene, const Skeleton& skeleton, const Pose& pose, bool all, const Highlights& highlights) {
    const float thickest = scene.size * 0.008F;
    // A selected body speaks for its own bone.
    const bool markSelected = all || highlights.selectedBodies.size() < highlights.selectedBones.size();
    for (size_t bone = 0; bone < skeleton.size(); ++bone) {
        const int parent = skeleton[bone].parent;
        const bool selected = markSelected && contains(highlights.selectedBones, parent);
        if (parent != none && (all || selected)) {
            addBoneLink(scene.drawList.marks, pose[parent].position, pose[bone].position, thickest,
                        selected ? selectionColor : withOpacity(boneColor, 0.55F));
        }
    }
    for (const int bone : markSelected ? highlights.selectedBones : std::vector<int>()) {
        addShape(scene.drawList.marks, Sphere{.radius = thickest}, pose[bone], selectionColor, selectionColor);
    }
}

} // namespace

Scene composeScene(const Character& character, const Profile& profile, const Frame& frame, const ViewOptions& options,
                   const Highlights& highlights) {
    Scene scene{
        .skinning = skinningMatrices(character, frame.pose), .size = referenceSize(profile), .ground = options.ground};
    for (const Mesh& mesh : character.meshes) {
        scene.meshShown.push_back(options.skin &&
                                  (options.leftOutMeshes || !contains(profile.source.excludedMeshes, mesh.name)));
    }
    const bool solid = !contains(scene.meshShown, true);
    for (int i = 0; i < int(profile.bodies.size()); ++i) {
        const bool selected = contains(highlights.selectedBodies, i);
        if (options.shapes || selected) {
            addBody(scene.drawList, profile.bodies[i], frame.bodies[i], solid, selected, i == highlights.hoveredBody);
        }
        for (const Vec3& point : outlinePoints(profile.bodies[i], frame.bodies[i])) {
            scene.bounds.add(point);
        }
    }
    addBones(scene, character.skeleton, frame.pose, options.bones, highlights);
    addLimits(scene, profile, frame, options.allLimits, highlights.selectedBodies);
    return scene;
}

} // namespace ragsmith
