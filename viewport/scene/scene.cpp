#include "viewport/scene/scene.h"

#include "core/base/rotation.h"
#include "viewport/scene/extras_figure.h"
#include "viewport/scene/framing.h"
#include "viewport/scene/limit_figure.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/fit/solid.h"
#include "core/geometry/hull.h"
#include "core/geometry/mass_properties.h"
#include <algorithm>

namespace ragsmith {
namespace {

constexpr Color shapeColor{0.2F, 0.6F, 0.98F, 1};
constexpr Color solidShapeColor{0.47F, 0.62F, 0.76F, 1};
constexpr Color queryColor{0.85F, 0.5F, 0.95F, 1};
constexpr Color unhitColor{0.3F, 0.32F, 0.35F, 1};
constexpr Color hoverColor{0.72F, 0.89F, 1, 1};
constexpr Color selectedEdgeColor{1, 0.95F, 0.82F, 1}; // Pale, so that it shows on an orange skin.
constexpr Color massColor{1, 0.9F, 0.3F, 1};
constexpr Color boneColor{0.9F, 0.92F, 0.95F, 1};

template <class Item>
bool contains(const std::vector<Item>& items, const Item& item) {
    return std::ranges::find(items, item) != items.end();
}

enum class ShapeLook { Solid, Glass, Wire };

void addBody(DrawList& list, const Body& body, const Transform& frame, int index, ShapeLook look, bool byZone,
             const Highlights& highlights) {
    const bool selected = contains(highlights.selectedBodies, index);
    const bool hovered = index == highlights.hoveredBody;
    const bool solid = look == ShapeLook::Solid;
    const float fill = look == ShapeLook::Wire ? 0 : highlights.faintShapes ? 0.6F : 1;
    const auto tint = highlights.tints.find(index);
    const bool tinted = tint != highlights.tints.end() || byZone;
    for (int shape = 0; shape < std::ssize(body.shapes); ++shape) {
        const ShapeUse use = useOf(body.shapes[shape]);
        const Color plain = tint != highlights.tints.end() ? tint->second
                            : byZone ? (use == ShapeUse::Physics ? unhitColor : zoneColor(zoneOf(body)))
                            : use == ShapeUse::Queries ? queryColor
                            : solid                    ? solidShapeColor
                                                       : shapeColor;
        const bool passive =
            highlights.selectedBodies.size() == 1 && highlights.activeShape != none && shape != highlights.activeShape;
        const Color color = glm::mix(selected ? selectionColor : plain, hoverColor,
                                     (hovered && !selected) || (selected && passive) ? 0.55F : 0.0F);
        const float strength = selected || hovered || tinted ? 1.0F : highlights.faintShapes ? 0.28F : 0.65F;
        if (solid && use != ShapeUse::Queries) {
            addShape(list.solid, body.shapes[shape], frame, color, Color(0, 0, 0, 0.2F));
        } else {
            addShape(list.glass, body.shapes[shape], frame, withOpacity(color, strength * fill),
                     withOpacity(color, strength));
        }
        // A selected shape shows even where it lies inside another.
        if (selected && !passive) {
            addShape(list.marks, body.shapes[shape], frame, withOpacity(color, 0.06F * fill),
                     withOpacity(selectedEdgeColor, highlights.faintShapes ? 0.22F : 0.55F));
        }
    }
}

void addLimits(Scene& scene, const Assembly& ragdoll, const Frame& frame, const std::vector<bool>& shown) {
    for (const Joint& joint : ragdoll.joints) {
        if (const int child = findBody(ragdoll, joint.child); shown[child]) {
            const float limb = boundsOf(outlinePoints(ragdoll.bodies[child], {})).longestSide();
            const auto [place, rotation] = placeJoint(ragdoll, frame, joint);
            addLimit(scene.drawList.marks, joint.limit, place, rotation,
                     {std::clamp(limb * 0.35F, scene.size * 0.035F, scene.size * 0.07F)});
        }
    }
}

/// A ball for each body, by its mass, and a cross with a plumb line for the whole figure.
void addMassCenters(Scene& scene, const Assembly& ragdoll, const Frame& frame, const std::vector<bool>& shown) {
    const float total = totalMass(ragdoll);
    Vec3 whole(0);
    for (size_t index = 0; index < shown.size(); ++index) {
        const Body& body = ragdoll.bodies[index];
        const Vec3 center = frame.bodies[index] * massProperties(body).bodyFromMass.position;
        whole += center * body.mass / total;
        if (shown[index]) {
            addShape(scene.drawList.marks, Sphere{center, 0.02F * scene.size * std::cbrt(body.mass / total)}, {},
                     massColor, Color(0, 0, 0, 0.4F));
        }
    }
    for (const Vec3& axis : {axisX, axisY, axisZ}) {
        addLine(scene.drawList.marks, whole - axis * 0.03F * scene.size, whole + axis * 0.03F * scene.size, Color(1),
                2);
    }
    addLine(scene.drawList.marks, whole, whole * Vec3(1, 0, 1), withOpacity(massColor, 0.6F), 1);
}

/// A rounded box is its centre and radius, then each axis with its half size. A hull is its count of planes, marked by
/// a negative radius, then the planes.
void addHeatShape(std::vector<Vec4>& list, const Shape& shape) {
    if (const auto* hull = std::get_if<Hull>(&shape)) {
        const std::vector<Vec4> planes = facePlanes(*hull);
        list.emplace_back(planes.size(), 0, 0, -1);
        list.insert(list.end(), planes.begin(), planes.end());
        return;
    }
    const Solid solid = toSolid(shape);
    list.emplace_back(solid.center, solid.radius);
    for (const int axis : {0, 1, 2}) {
        list.emplace_back(solid.axes[axis], solid.half[axis]);
    }
}

/// A bone with no body goes with the nearest body above it.
void hideSkin(Scene& scene, const Skeleton& skeleton, const Assembly& ragdoll, const std::vector<bool>& shown) {
    std::vector<int> bodies(skeleton.size(), none);
    for (int body = 0; body < std::ssize(shown); ++body) {
        bodies[findBone(skeleton, ragdoll.bodies[body].bone)] = body;
    }
    for (size_t bone = 0; bone < skeleton.size(); ++bone) {
        if (const int parent = skeleton[bone].parent; bodies[bone] == none) {
            bodies[bone] = parent == none ? 0 : bodies[parent];
        }
        for (std::vector<Mat4>& skinning : scene.skinnings) {
            skinning[bone][0].w = shown[bodies[bone]] ? skinning[bone][0].w : 1;
        }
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
        const bool helper = bone < highlights.helperBones.size() && highlights.helperBones[bone];
        if (parent != none && (all || selected)) {
            addBoneLink(scene.drawList.marks, pose[parent].position, pose[bone].position, thickest,
                        helper     ? withOpacity(boneColor, 0.08F)
                        : selected ? selectionColor
                                   : withOpacity(boneColor, 0.55F));
        }
    }
    for (const int bone : markSelected ? highlights.selectedBones : std::vector<int>()) {
        addShape(scene.drawList.marks, Sphere{.radius = thickest}, pose[bone], selectionColor, selectionColor);
    }
}

} // namespace

std::vector<std::vector<Mat4>> skinningsOf(const Character& character, const Frame& frame) {
    if (!frame.pieces) {
        return {skinningMatrices(character, frame.pose, frame.scales)};
    }
    std::vector<std::vector<Mat4>> skinnings;
    Pose pose(frame.pose.size());
    for (const SkinPiece& piece : *frame.pieces) {
        for (int bone = 0; bone < std::ssize(pose); ++bone) {
            pose[bone] = piece.frameOf(bone, frame.pose);
        }
        for (int bone = 0; Mat4 & matrix : skinnings.emplace_back(skinningMatrices(character, pose, frame.scales))) {
            matrix[0].w = piece.owns(bone++) ? 0 : 1;
        }
    }
    return skinnings;
}

float referenceSize(const Assembly& ragdoll) {
    Bounds bounds;
    for (const Body& body : ragdoll.bodies) {
        std::ranges::for_each(outlinePoints(body, body.bind), [&](const Vec3& point) { bounds.add(point); });
    }
    return bounds.empty() ? 1 : bounds.longestSide();
}

Scene composeScene(const Character& character, const Profile& profile, const Frame& frame, const ViewOptions& options,
                   const Highlights& highlights) {
    Scene scene{.skinnings = skinningsOf(character, frame),
                .xRay = options.skin == SkinLook::XRay && !options.heatMap,
                .size = referenceSize(profile),
                .ground = options.ground};
    for (const Mesh& mesh : character.meshes) {
        scene.meshShown.push_back(
            (options.skin != SkinLook::Hidden || options.heatMap) &&
            (options.leftOutMeshes || profile.planar || !contains(profile.source.excludedMeshes, mesh.name)));
    }
    const bool solid = scene.xRay || !contains(scene.meshShown, true);
    // Tinted glass would falsify the heat map's colours.
    const ShapeLook look = solid ? ShapeLook::Solid : options.heatMap ? ShapeLook::Wire : ShapeLook::Glass;
    // Room for a capsule a body, so that the lists do not grow by copying.
    Layer& shapes = solid ? scene.drawList.solid : scene.drawList.glass;
    shapes.vertices.reserve(profile.bodies.size() * 400);
    shapes.indices.reserve(profile.bodies.size() * 2400);
    shapes.lines.reserve(profile.bodies.size() * 260);
    const bool isolated = options.isolate && !highlights.selectedBodies.empty();
    std::vector<bool> shown;
    for (int index = 0; index < std::ssize(profile.bodies); ++index) {
        const Body& body = profile.bodies[index];
        const bool selected = contains(highlights.selectedBodies, index);
        shown.push_back(selected || !isolated);
        const bool plain = (options.shapes || options.zones) && look != ShapeLook::Wire;
        if (shown.back() && (plain || selected || index == highlights.hoveredBody)) {
            addBody(scene.drawList, body, frame.bodies[index], index, look, options.zones, highlights);
        }
        for (const Shape& shape : options.heatMap ? std::span(body.shapes) : std::span<const Shape>()) {
            addHeatShape(scene.heatShapes, transformed(shape, frame.bodies[index]));
        }
        std::ranges::for_each(outlinePoints(body, frame.bodies[index]),
                              [&](const Vec3& point) { scene.bounds.add(point); });
    }
    if (isolated) {
        hideSkin(scene, character.skeleton, profile, shown);
    }
    addBones(scene, character.skeleton, frame.pose, options.bones, highlights);
    if (options.shapes && !isolated) {
        addExtraJoints(scene, profile, frame);
        addStrands(scene, character.skeleton, profile, frame.pose, highlights.selectedBones);
    }
    if (options.allLimits) {
        addLimits(scene, profile, frame, shown);
    }
    if (options.massCenters) {
        addMassCenters(scene, profile, frame, shown);
    }
    return scene;
}

} // namespace ragsmith
