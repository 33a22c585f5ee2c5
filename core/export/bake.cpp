#include "core/export/bake.h"

#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/export/fbx/scene.h"
#include "core/export/file_pose.h"
#include "core/export/gltf_character.h"
#include "core/export/gltf_clip.h"
#include "core/export/gltf_rig.h"
#include "core/export/gripped.h"
#include "core/export/parted_skin.h"
#include "core/export/root_motion.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr double sameFrame = 0.01; ///< Of a frame: the rounding in a time that was typed.
constexpr float sameScale = 1e-4F;

Result<> checkTakes(const Character& character, std::span<const NamedTake> takes, const BakeOptions& options) {
    const auto fits = [&](const Frame& frame) {
        return frame.pose.size() == character.skeleton.size() &&
               (frame.scales.empty() || frame.scales.size() == frame.pose.size());
    };
    const auto holdsPoses = [&](const Take& take) {
        return !take.frames.empty() && std::ranges::all_of(take.frames, fits);
    };
    if (character.skeleton.empty() || takes.empty() || !std::ranges::all_of(takes, holdsPoses, &NamedTake::take)) {
        return fail("empty-take",
                    {.cause = "the take holds no poses of this character", .remedy = "Simulate it again."});
    }
    if (std::isnan(options.fps) || options.fps < 1 || options.fps > mostBakedFps) {
        return fail("bad-value", {.cause = fmt::format("a clip cannot have {:g} frames a second", options.fps),
                                  .remedy = fmt::format("Choose from 1 to {:g}.", mostBakedFps)});
    }
    for (const auto& [name, take] : takes) {
        const float end = std::min(options.to, take.seconds());
        if (const bool within = options.from >= 0 && options.from <= end; !within) {
            return fail("empty-take", {.cause = fmt::format("the trim leaves nothing of the take \"{}\"", name),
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
std::vector<Frame> resample(const Skeleton& skeleton, const Take& take, const BakeOptions& options) {
    const double last = std::min(double(options.to) * framesPerSecond, double(take.frames.size() - 1));
    const double first = std::min(double(options.from) * framesPerSecond, last);
    const double stride = double(framesPerSecond) / options.fps;
    std::vector<Frame> frames(size_t(std::ceil((last - first) / stride - sameFrame) + 1));
    for (size_t frame = 0; frame < frames.size(); ++frame) {
        const double at = std::min(first + double(frame) * stride, last);
        frames[frame] = {.pose = poseAt(skeleton, take, at), .scales = take.frames[std::lround(at)].scales};
    }
    return frames;
}

/// Slides the frames over the ground, so that the root body starts above its place in the reference pose.
void startOverOrigin(std::vector<Frame>& frames, const Character& character, const Assembly& ragdoll) {
    const int bone = ragdoll.bodies.empty() ? none : findBone(character.skeleton, ragdoll.bodies[0].bone);
    if (bone == none) {
        return;
    }
    const Vec3 away = (frames[0].pose[bone].position - character.referencePose[bone].position) * Vec3(1, 0, 1);
    for (Frame& frame : frames) {
        std::ranges::for_each(frame.pose, [&](Transform& each) { each.position -= away; });
    }
}

/// Per bone, whether any take has it at another scale than the baked node's own. All clips then key that scale, so that
/// none inherits it from another.
std::vector<bool> findScaledBones(std::span<const NamedTake> takes, const Scales& own) {
    std::vector<bool> scaled(own.size());
    for (const NamedTake& each : takes) {
        for (const Frame& frame : each.take.frames) {
            for (size_t bone = 0; bone < frame.scales.size(); ++bone) {
                scaled[bone] = scaled[bone] || glm::distance(frame.scales[bone], own[bone]) > sameScale;
            }
        }
    }
    return scaled;
}

std::vector<NodeKeys> keysInModelTerms(const Skeleton& skeleton, const std::vector<Frame>& frames,
                                       const std::vector<bool>& scaled) {
    std::vector<NodeKeys> keys(skeleton.size());
    Pose local(skeleton.size());
    for (const Frame& frame : frames) {
        toLocalPose(skeleton, frame.pose, local);
        const std::vector<Mat4> modelFromNode = scaledFrames(skeleton, frame.pose, frame.scales);
        for (size_t bone = 0; bone < keys.size(); ++bone) {
            NodeTransform node{local[bone].position, local[bone].rotation};
            if (const int parent = skeleton[bone].parent; !frame.scales.empty()) {
                node.scale = frame.scales[bone];
                if (parent != none && hasInverse(modelFromNode[parent])) {
                    node.position = glm::inverse(modelFromNode[parent]) * modelFromNode[bone][3];
                }
            }
            keys[bone].bone = int(bone);
            keys[bone].scaled = scaled[bone];
            keys[bone].frames.push_back(node);
        }
    }
    return keys;
}

/// The held bones get no keys, since in a game they may be the character's own node and no part of its skeleton.
std::vector<NodeKeys> keysInFileTerms(const Character& character, const Source& source, const Rooting& rooting,
                                      const std::vector<Frame>& frames, const std::vector<bool>& scaled) {
    const std::vector<Mat4> rest = nodeMatrices(character.skeleton, character.restNodes, character.modelFromFile);
    std::vector<NodeKeys> keys(bonesOfFile(character, source));
    for (size_t bone = 0; bone < keys.size(); ++bone) {
        const int parent = character.skeleton[bone].parent;
        const Mat3 axes(parent == none ? character.modelFromFile : rest[parent]);
        keys[bone] = {.bone = int(bone),
                      .metresPerUnit = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}),
                      .scaled = scaled[bone]};
    }
    for (const Frame& frame : frames) {
        const std::vector<NodeTransform> nodes = toFileNodes(character, frame.pose, frame.scales);
        for (size_t bone = 0; bone < keys.size(); ++bone) {
            keys[bone].frames.push_back(nodes[bone]);
        }
    }
    std::erase_if(keys, [&](const NodeKeys& each) {
        const int bone = each.bone;
        const bool held = bone != rooting.carrier && std::ranges::count(rooting.held, bone) > 0;
        return !each.scaled && (held || std::ranges::count(rooting.aboveCopies, bone) > 0);
    });
    return keys;
}

/// A clip for each take.
Result<std::vector<BakedClip>> clipsOf(const Character& character, const Profile& profile,
                                       std::span<const NamedTake> takes, const BakeOptions& options, bool inFileTerms) {
    std::optional<Rooting> rooting;
    if (inFileTerms || options.rootMotion != RootMotion::Body) {
        const Pose rest = inFileTerms ? samplePose(character, {}, 0) : character.referencePose;
        Result<Rooting> planned = planRooting(character, profile, options.rootMotion, rest);
        if (!planned) {
            return fail(planned.error());
        }
        rooting = std::move(*planned);
    }
    Scales own = inFileTerms ? sampleScales(character, {}, 0) : Scales();
    own.resize(character.skeleton.size(), Vec3(1));
    const std::vector<bool> scaled = findScaledBones(takes, own);
    std::vector<BakedClip> clips;
    for (const NamedTake& each : takes) {
        std::vector<Frame> frames = resample(character.skeleton, each.take, options);
        const bool moved = options.from > 0 && !options.keepPlace;
        if (moved) {
            startOverOrigin(frames, character, profile);
        }
        if (rooting) {
            const Pose start = (moved ? frames : each.take.frames)[0].pose;
            for (Frame& frame : frames) {
                rooting->apply(frame.pose, start);
                followOriginals(character, frame.pose);
            }
        }
        clips.push_back({each.name, options.fps,
                         inFileTerms ? keysInFileTerms(character, profile.source, *rooting, frames, scaled)
                                     : keysInModelTerms(character.skeleton, frames, scaled)});
    }
    return clips;
}

Result<std::string> writeGlb(const Character& character, const Profile& profile, std::span<const NamedTake> takes,
                             const BakeOptions& options) {
    return clipsOf(character, profile, takes, options, options.animationOnly).and_then([&](const auto& clips) {
        GltfFile file;
        const int firstNode = options.animationOnly ? addRig(file, character, profile.source,
                                                             findBone(character.skeleton, profile.bodies[0].bone))
                                                    : addCharacter(file, character, profile.source.excludedMeshes);
        for (const BakedClip& clip : clips) {
            addClip(file, clip, firstNode);
        }
        return Result<std::string>(file.toGlb());
    });
}

Result<std::string> writeFbx(const Character& character, const Profile& profile, std::span<const NamedTake> takes,
                             const BakeOptions& options) {
    return clipsOf(character, profile, takes, options, true).and_then([&](const auto& clips) {
        // A prop from another file has no node to show its grip.
        return formatFbx(withGrips(character, profile, bonesOfFile(character, profile.source)), profile, clips,
                         !options.animationOnly);
    });
}

Result<std::string> bake(decltype(writeGlb)* write, const Character& character, const Profile& profile,
                         std::span<const NamedTake> takes, const BakeOptions& options) {
    return checkTakes(character, takes, options).and_then([&] {
        const auto parted = options.animationOnly ? std::nullopt : partAtCuts(character, profile.source, takes);
        return parted ? write(parted->character, profile, parted->takes, options)
                      : write(character, profile, takes, options);
    });
}

} // namespace

Result<std::string> bakeGlb(const Character& character, const Profile& profile, std::span<const NamedTake> takes,
                            const BakeOptions& options) {
    return bake(writeGlb, character, profile, takes, options);
}

Result<std::string> bakeFbx(const Character& character, const Profile& profile, std::span<const NamedTake> takes,
                            const BakeOptions& options) {
    return bake(writeFbx, character, profile, takes, options);
}

Result<std::string> bakeFor(const std::string& file, const Character& character, const Profile& profile,
                            std::span<const NamedTake> takes, const BakeOptions& options) {
    return (lowerCase(file).ends_with(".fbx") ? bakeFbx : bakeGlb)(character, profile, takes, options);
}

} // namespace ragsmith
