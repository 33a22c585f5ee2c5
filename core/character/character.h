#pragma once

#include "core/base/bounds.h"
#include "core/base/result.h"
#include "core/character/clip.h"
#include "core/character/mesh.h"
#include "core/model/skeleton_copies.h"

#include <map>
#include <optional>
#include <span>

namespace ragsmith {

/// A chain that a VRM lets swing, in that format's own terms.
struct SpringHint {
    int bone = none; ///< The first.
    float stiffness = 1;
    float drag = 0.4F;
    float gravity = 0;
};

/// What the file says of itself. Often wrong, so only evidence. Directions are in the file's scene space.
struct FileHints {
    std::optional<Vec3> up;
    std::optional<Vec3> forward;
    float metresPerUnit = 1;
    std::map<std::string, int> humanoidBones; ///< A VRM's bone map: its name, such as "leftUpperArm", to a bone.
    std::vector<std::string> sideFiles;       ///< Read along with it: buffers, skeletons, textures.
    std::vector<int> joints;                  ///< The bones that a skin lists, also with no weight.
    std::vector<SpringHint> springs;
};

/// A closed line that moves with the skin.
struct Outline {
    std::string name; ///< Its slot's.
    std::vector<Vertex> corners;
};

/// Which texels of a texture are opaque, row by row from the top.
struct Coverage {
    int width = 0;
    int height = 0;
    std::vector<uint8_t> opaque; ///< 0 or 1.
};

/// What a 2D character has besides. Its meshes lie in the plane z = 0: one for each slot, from back to front.
struct Cutout {
    std::vector<Outline> boxes;       ///< The rig's own bounding boxes.
    std::vector<Coverage> coverages;  ///< Per texture.
    std::vector<std::string> skins;   ///< All that the file has.
    std::vector<std::string> worn;    ///< Those that were read.
    std::vector<std::string> glowing; ///< The slots that add light.
};

/// Per bone, how many times larger it is in its parent than in the reference pose, along each of its axes. A bone
/// that is hidden, with all below it, has 0. Empty where all are 1.
using Scales = std::vector<Vec3>;

/// An imported model. Immutable once it is in model space.
struct Character {
    Skeleton skeleton;  ///< Every node of the file but cameras, lights and nodes that only hold a skinned mesh.
    Pose referencePose; ///< The pose that the vertices are in.
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Texture> textures;

    /// Clips stay in the file's own terms, so that scaled and mirrored nodes play exactly as they were authored.
    std::vector<Clip> clips;
    std::vector<NodeTransform> restNodes; ///< Per bone: what holds where a clip has no keys.
    Mat4 modelFromFile{1};                ///< Turns, moves and scales evenly; never mirrors.
    FileHints hints;
    std::optional<Cutout> cutout;
    std::vector<Vec3> referenceScales; ///< Each node's in the reference pose, unsigned. Past its end, as at rest.
    std::vector<SkeletonCopy> copies;  ///< Their bones carry no skin, and follow their originals in every clip.
};

/// Moves the whole character by a rotation, a shift and an even scale.
void transformCharacter(Character& character, const Mat4& newFromOld);

/// Makes `pose` the reference pose, skinning the vertices into it. What is hidden keeps its size.
void rebind(Character& character, const Pose& pose, Scales scales = {});

/// The error lists the near matches.
Result<const Clip*> findClip(const Character& character, const std::string& name);

/// The pose at a time in seconds, which is clamped to the clip. A hidden bone stands as if it were shown.
Pose samplePose(const Character& character, const Clip& clip, float time);
Scales sampleScales(const Character& character, const Clip& clip, float time);

Vec3 referenceScale(const Character& character, size_t bone);

/// What `Scales` holds for a node of that scale, and back.
Vec3 relativeScale(const Character& character, size_t bone, const Vec3& scale);
Vec3 nodeScale(const Character& character, size_t bone, const Vec3& relative);

/// Puts each copied bone where its original has gone, along with what hangs from it.
void followOriginals(const Character& character, Pose& pose);

/// The bone itself, unless it is a copy.
int originalOf(const Character& character, int bone);

/// Per bone, whether it is the strongest influence on a vertex.
std::vector<bool> bonesWithSkin(const Character& character);

/// Per bone, its frame with the scales that it has and inherits.
std::vector<Mat4> scaledFrames(const Skeleton& skeleton, std::span<const Transform> pose, const Scales& scales);

/// Per bone, the matrix that takes a vertex from the reference pose to `pose`.
std::vector<Mat4> skinningMatrices(const Character& character, std::span<const Transform> pose,
                                   const Scales& scales = {});

Vec3 skinnedPosition(const Vertex& vertex, std::span<const Mat4> skinning);

/// Of the skin in the reference pose, less the named meshes; of the bones where no skin is left.
Bounds referenceBounds(const Character& character, std::span<const std::string> excludedMeshes = {});

/// The names of the mesh nodes, each once, in the file's order. Then those of a cut-out's bounding boxes.
std::vector<std::string> meshNames(const Character& character);

} // namespace ragsmith
