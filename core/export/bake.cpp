#include "core/export/bake.h"

#include "core/base/failure.h"
#include "core/export/file_pose.h"
#include "core/export/gltf_character.h"
#include "core/export/gltf_clip.h"
#include "core/export/gltf_rig.h"
#include "core/export/root_motion.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr double sameFrame = 0.01; ///< Of a frame: the rounding in a time that was typed.

Result<> checkTakes(const Character& character, std::span<const NamedTake> takes, const BakeOptions& options) {
    const auto fits = [&](const Frame& frame) { return frame.pose.size() == character.skeleton.size(); };
    const auto holdsPoses = [&](const Take& take) {
        return !take.frames.empty() && std::ranges::all_of(take.frames, fits);
    };
    if (character.skeleton.empty() || takes.empty() || !std::ranges::all_of(takes, holdsPoses, &NamedTake::take)) {
        return fail({.cause = "the take holds no poses of this character", .remedy = "Simulate it again."});
    }
    if (std::isnan(options.fps) || options.fps < 1 || options.fps > mostBakedFps) {
        return fail({.cause = fmt::format("a clip cannot have {:g} frames a second", options.fps),
                     .remedy = fmt::format("Choose from 1 to {:g}.", mostBakedFps)});
    }
    for (const auto& [name, take] : takes) {
        const float end = std::min(options.to, take.seconds());
        if (const bool within = options.from >= 0 && options.from <= end; !within) {
            return fail({.cause = fmt::format("the trim leaves nothing of the take \"{}\"", name),
                         .remedy = fmt::format("Start it from 0 to {:.2f} s.", end)});
        }
    }
    return {};
}

/// Between two frames each bone is blended in its parent's frame, which keeps its length.
Pose poseAt(const Skeleton& skeleton, const Take& take, double frame) {
    if (std::abs(frame - std::round(frame)) < sameFrame) {
        return take.frames[std::lround(frame)].pose;
    }
    const auto share = float(frame - std::floor(frame));
    Pose local(skeleton.size());
    Pose other(skeleton.size());
    toLocalPose(skeleton, take.frames[size_t(frame)].pose, local);
    toLocalPose(skeleton, take.frames[size_t(frame) + 1].pose, other);
    for (size_t bone = 0; bone < local.size(); ++bone) {
        local[bone] = {glm::mix(local[bone].position, other[bone].position, share),
                       glm::normalize(glm::slerp(local[bone].rotation, other[bone].rotation, share))};
    }
    toModelPose(skeleton, local, other);
    return other;
}

/// A whole number of frames, the last of which has the pose at the trim's end.
std::vector<Pose> resample(const Skeleton& skeleton, const Take& take, const BakeOptions& options) {
    const double last = std::min(double(options.to) * framesPerSecond, double(take.frames.size() - 1));
    const double first = std::min(double(options.from) * framesPerSecond, last);
    const double stride = double(framesPerSecond) / options.fps;
    std::vector<Pose> poses(size_t(std::ceil((last - first) / stride - sameFrame) + 1));
    for (size_t frame = 0; frame < poses.size(); ++frame) {
        poses[frame] = poseAt(skeleton, take, std::min(first + double(frame) * stride, last));
    }
    return poses;
}

std::vector<NodeKeys> keysInModelTerms(const Skeleton& skeleton, int firstNode, const std::vector<Pose>& poses) {
    std::vector<NodeKeys> keys(skeleton.size());
    Pose local(skeleton.size());
    for (const Pose& pose : poses) {
        toLocalPose(skeleton, pose, local);
        for (size_t bone = 0; bone < keys.size(); ++bone) {
            keys[bone].node = firstNode + int(bone);
            keys[bone].frames.push_back({local[bone].position, local[bone].rotation});
        }
    }
    return keys;
}

/// The held bones get no keys, since in a game they may be the character's own node and no part of its skeleton.
std::vector<NodeKeys> keysInFileTerms(const Character& character, const Source& source, const Rooting& rooting,
                                      int firstNode, const std::vector<Pose>& poses) {
    const std::vector<Mat4> rest = nodeMatrices(character.skeleton, character.restNodes, character.modelFromFile);
    std::vector<NodeKeys> keys(bonesOfFile(character, source));
    for (size_t bone = 0; bone < keys.size(); ++bone) {
        const int parent = character.skeleton[bone].parent;
        const Mat3 axes(parent == none ? character.modelFromFile : rest[parent]);
        keys[bone] = {firstNode + int(bone),
                      std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])})};
    }
    for (const Pose& pose : poses) {
        const std::vector<NodeTransform> nodes = toFileNodes(character, pose);
        for (size_t bone = 0; bone < keys.size(); ++bone) {
            keys[bone].frames.push_back(nodes[bone]);
        }
    }
    std::erase_if(keys, [&](const NodeKeys& each) {
        const int bone = each.node - firstNode;
        return bone != rooting.carrier && std::ranges::count(rooting.held, bone) > 0;
    });
    return keys;
}

} // namespace

Result<std::string> bakeGlb(const Character& character, const Profile& profile, std::span<const NamedTake> takes,
                            const BakeOptions& options) {
    if (const Result<> checked = checkTakes(character, takes, options); !checked) {
        return fail(checked.error());
    }
    std::optional<Rooting> rooting;
    if (options.animationOnly || options.rootMotion != RootMotion::Body) {
        const Pose rest = options.animationOnly ? samplePose(character, {}, 0) : character.referencePose;
        Result<Rooting> planned = planRooting(character, profile, options.rootMotion, rest);
        if (!planned) {
            return fail(planned.error());
        }
        rooting = std::move(*planned);
    }
    GltfFile file;
    const int firstNode = options.animationOnly ? addRig(file, character, profile.source, rooting->bodyBone)
                                                : addCharacter(file, character, profile.source.excludedMeshes);
    for (const NamedTake& each : takes) {
        std::vector<Pose> poses = resample(character.skeleton, each.take, options);
        if (rooting) {
            std::ranges::for_each(poses, [&](Pose& pose) { rooting->apply(pose, each.take.frames[0].pose); });
        }
        addClip(file, each.name, options.fps,
                options.animationOnly ? keysInFileTerms(character, profile.source, *rooting, firstNode, poses)
                                      : keysInModelTerms(character.skeleton, firstNode, poses));
    }
    return file.toGlb();
}

} // namespace ragsmith
