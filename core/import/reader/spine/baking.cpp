#include "core/import/reader/spine/baking.h"

#include "core/base/rotation.h"

#include <algorithm>

namespace ragsmith::reader::spine {
namespace {

constexpr float samplesPerSecond = 120;
constexpr float mostSamples = 8000;
constexpr float instant = 1e-4F; ///< Seconds in which a value jumps.

/// Even steps, every key, and the last moment before each jump.
std::vector<float> sampleTimes(const Animation& animation) {
    std::vector<float> times{animation.duration};
    const int steps = int(std::min(std::ceil(animation.duration * samplesPerSecond), mostSamples));
    for (int step = 0; step < steps; ++step) {
        times.push_back(animation.duration * float(step) / float(steps));
    }
    for (const Channel& channel : animation.channels) {
        for (const Channel::Key* last = nullptr; const Channel::Key& key : channel.keys) {
            times.push_back(key.time);
            if (key.time > instant && (last == nullptr || (last->stepped && last->value != key.value))) {
                times.push_back(key.time - instant);
            }
            last = &key;
        }
    }
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    return times;
}

/// A value that holds needs only its first and last key, and one that never leaves its rest needs none.
template <class Value>
void thinOut(std::vector<Key<Value>>& keys, const Value& rest, float tolerance) {
    const auto same = [&](const Value& a, const Value& b) { return glm::length(a - b) <= tolerance; };
    std::vector<Key<Value>> kept;
    for (size_t i = 0; i < keys.size(); ++i) {
        if (kept.empty() || i + 1 == keys.size() || !same(kept.back().value, keys[i].value) ||
            !same(kept.back().value, keys[i + 1].value)) {
            kept.push_back(keys[i]);
        }
    }
    const bool rests = std::ranges::all_of(kept, [&](const Key<Value>& key) { return same(key.value, rest); });
    keys = rests ? std::vector<Key<Value>>() : std::move(kept);
}

bool isTurnedOver(std::span<const Frame> frames, std::span<const Frame> setup, const std::vector<bool>& drawn,
                  Omissions& omissions) {
    std::array<int, 2> counts{};
    for (size_t bone = 0; bone < frames.size(); ++bone) {
        counts[frames[bone].mirrored() == setup[bone].mirrored() ? 0 : 1] += drawn[bone] ? 1 : 0;
    }
    if (counts[0] > 0 && counts[1] > 0) {
        omissions.insert("flips of single parts");
    }
    return counts[1] > counts[0];
}

/// How these modes act under an uneven scale is not published.
void noteUnevenInheritance(const Rig& rig, const State& state, std::span<const Frame> frames,
                           const std::vector<bool>& drawn, Omissions& omissions) {
    for (size_t bone = 0; bone < frames.size(); ++bone) {
        const int parent = rig.skeleton[bone].parent;
        if (drawn[bone] && parent != none && state.bones[bone].inherit > Inherit::OnlyTranslation) {
            const auto [less, more] =
                std::minmax({glm::length(frames[parent].axes[0]), glm::length(frames[parent].axes[1])});
            if (more > 1.1F * less) {
                omissions.insert("uneven scales above bones that inherit only in part");
            }
        }
    }
}

} // namespace

Pose rigidPose(std::span<const Frame> frames) {
    Pose pose;
    for (const Frame& frame : frames) {
        pose.push_back({Vec3(frame.origin, 0), rotationAboutZ(std::atan2(frame.axes[0].y, frame.axes[0].x))});
    }
    return pose;
}

std::vector<NodeTransform> nodesOf(const Skeleton& skeleton, const Pose& pose) {
    Pose local(pose.size());
    toLocalPose(skeleton, pose, local);
    std::vector<NodeTransform> nodes;
    for (const Transform& bone : local) {
        nodes.push_back({bone.position, bone.rotation});
    }
    return nodes;
}

Clip bakeClip(const Rig& rig, const Animation& animation, std::span<const Frame> setup, const std::vector<bool>& drawn,
              Omissions& omissions) {
    std::vector<Track> tracks(setup.size());
    const auto addKeys = [&](float time, const std::vector<NodeTransform>& nodes) {
        for (size_t bone = 0; bone < nodes.size(); ++bone) {
            tracks[bone].positions.push_back({time, nodes[bone].position});
            tracks[bone].rotations.push_back({time, nodes[bone].rotation});
        }
    };
    std::vector<NodeTransform> nodes;
    bool wasOver = false;
    for (const float time : sampleTimes(animation)) {
        const State state = animation.stateAt(rig, time);
        const std::vector<Frame> frames = poseRig(rig, state);
        noteUnevenInheritance(rig, state, frames, drawn, omissions);
        const bool over = isTurnedOver(frames, setup, drawn, omissions);
        // Keys on both sides of a flip would otherwise blend through poses that leave the plane.
        if (std::exchange(wasOver, over) != over && !nodes.empty()) {
            addKeys(std::nextafter(time, 0.0F), nodes);
        }
        Pose pose = rigidPose(frames);
        for (Transform& bone : pose) {
            bone.rotation = over ? bone.rotation * Quat(0, 1, 0, 0) : bone.rotation;
        }
        nodes = nodesOf(rig.skeleton, pose);
        addKeys(time, nodes);
    }
    Clip clip{.duration = animation.duration};
    const std::vector<NodeTransform> rest = nodesOf(rig.skeleton, rigidPose(setup));
    for (int bone = 0; Track & track : tracks) {
        track.bone = bone++;
        thinOut(track.positions, rest[track.bone].position, 1e-3F);
        thinOut(track.rotations, rest[track.bone].rotation, 1e-6F);
        if (!track.positions.empty() || !track.rotations.empty()) {
            clip.tracks.push_back(std::move(track));
        }
    }
    return clip;
}

} // namespace ragsmith::reader::spine
