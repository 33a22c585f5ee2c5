#include "core/export/parted_skin.h"

#include "core/export/caps.h"
#include "core/export/engines/text.h"
#include "core/export/file_pose.h"

#include <algorithm>

namespace ragsmith {
namespace {

using Pieces = std::vector<SkinPiece>;

const SkinPiece& pieceOf(const Pieces& pieces, int bone) {
    return *std::ranges::find_if(pieces, [bone](const SkinPiece& piece) { return piece.owns(bone); });
}

/// Every way in which the takes have the character in pieces.
std::vector<const Pieces*> statesOf(std::span<const NamedTake> takes) {
    std::vector<const Pieces*> states;
    for (const NamedTake& each : takes) {
        for (const Frame& frame : each.take.frames) {
            if (frame.pieces && (states.empty() || states.back() != frame.pieces.get())) {
                states.push_back(frame.pieces.get());
            }
        }
    }
    return states;
}

/// Per bone, the first of those from which no cut parts it.
std::vector<int> findRegions(size_t bones, std::span<const Pieces* const> states) {
    std::map<std::vector<const SkinPiece*>, int> firsts;
    std::vector<int> regions(bones);
    for (int bone = 0; bone < int(bones); ++bone) {
        std::vector<const SkinPiece*> owners(states.size());
        std::ranges::transform(states, owners.begin(), [bone](const Pieces* each) { return &pieceOf(*each, bone); });
        regions[bone] = firsts.try_emplace(owners, bone).first->second;
    }
    return regions;
}

struct StandIn {
    int region = none; ///< Whose skin it moves.
    int bone = none;   ///< That it stands for.
    int parent = none; ///< The stump. Under any other, it would stray from that between two keys.
};

class Parter {
public:
    Parter(const Character& whole, const Source& source, std::vector<const Pieces*> states)
        : whole_(whole),
          states_(std::move(states)),
          regions_(findRegions(whole.skeleton.size(), states_)),
          first_(int(bonesOfFile(whole, source))),
          parted_(whole) {
        std::vector<SkinTriangle> triangles;
        for (Mesh& mesh : parted_.meshes) {
            if (mesh.rigidBone == none) {
                split(mesh, triangles);
            }
        }
        addBones();
        addCaps(parted_, triangles);
    }

    const Character& character() const { return parted_; }

    Frame extended(const Frame& frame) const {
        Frame added;
        const std::vector<Mat4> sized = scaledFrames(whole_.skeleton, frame.pose, frame.scales);
        for (const auto& [region, bone, parent] : standIns_) {
            const Transform place =
                frame.pieces ? pieceOf(*frame.pieces, region).frameOf(bone, frame.pose) : frame.pose[bone];
            added.pose.push_back(place);
            const Vec3 inherited = sizesOf(
                Mat3(sized[parent]) * glm::mat3_cast(glm::conjugate(frame.pose[parent].rotation) * place.rotation));
            added.scales.push_back(inherited == Vec3(0) ? Vec3(1) : sizesOf(Mat3(sized[bone])) / inherited);
        }
        return {.pose = joined(frame.pose, added.pose),
                .scales = frame.scales.empty() ? Scales() : joined(frame.scales, added.scales)};
    }

private:
    static Vec3 sizesOf(const Mat3& axes) { return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}; }

    /// The stand-ins come before the props from other files, which must be last.
    template <class Item>
    std::vector<Item> joined(std::vector<Item> perBone, const std::vector<Item>& perStandIn) const {
        perBone.insert(perBone.begin() + first_, perStandIn.begin(), perStandIn.end());
        return perBone;
    }

    int regionOf(const Mesh& mesh, std::span<const uint32_t> corners) const {
        std::map<int, float> weights;
        for (const uint32_t corner : corners) {
            for (int i = 0; i < 4; ++i) {
                weights[regions_[mesh.vertices[corner].bones[i]]] += mesh.vertices[corner].weights[i];
            }
        }
        return std::ranges::max_element(weights, {}, [](const auto& each) { return each.second; })->first;
    }

    int stumpFor(int region, int bone) const {
        int stump = none;
        for (const Pieces* pieces : states_) {
            const int carrier = pieceOf(*pieces, region).carriers[bone];
            stump = carrier != bone && (stump == none || regions_[carrier] == region) ? carrier : stump;
        }
        return stump;
    }

    Vertex reweighted(Vertex vertex, int region) {
        for (int i = 0; i < 4 && vertex.weights[i] > 0; ++i) {
            if (const int bone = vertex.bones[i]; regions_[bone] != region) {
                const auto [entry, isNew] = indices_.try_emplace({region, bone}, first_ + int(standIns_.size()));
                if (isNew) {
                    standIns_.push_back({region, bone, stumpFor(region, bone)});
                }
                vertex.bones[i] = uint16_t(entry->second);
            }
        }
        return vertex;
    }

    /// A vertex gets a copy for each region whose triangles use it.
    void split(Mesh& mesh, std::vector<SkinTriangle>& triangles) {
        std::vector<Vertex> vertices;
        std::map<std::pair<uint32_t, int>, uint32_t> copies;
        for (size_t first = 0; first < mesh.indices.size(); first += 3) {
            const std::span corners = std::span(mesh.indices).subspan(first, 3);
            const int region = regionOf(mesh, corners);
            for (uint32_t& corner : corners) {
                const auto [copy, isNew] = copies.try_emplace({corner, region}, uint32_t(vertices.size()));
                if (isNew) {
                    vertices.push_back(reweighted(mesh.vertices[corner], region));
                }
                corner = copy->second;
            }
            triangles.push_back({region, {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}});
        }
        mesh.vertices = std::move(vertices);
    }

    void addBones() {
        engines::UniqueNames names;
        std::ranges::for_each(whole_.skeleton, [&](const Bone& bone) { names.take(bone.name); });
        Skeleton bones;
        for (const auto& [region, bone, parent] : standIns_) {
            bones.push_back({names.take(whole_.skeleton[bone].name + "_on_" + whole_.skeleton[parent].name), parent});
        }
        const auto shift = [&](int& bone) { bone += bone < first_ ? 0 : int(bones.size()); };
        std::ranges::for_each(parted_.skeleton, shift, &Bone::parent);
        for (Mesh& mesh : parted_.meshes) {
            if (mesh.rigidBone >= first_) {
                shift(mesh.rigidBone);
                std::ranges::for_each(mesh.vertices, [&](Vertex& each) { each.bones = {uint16_t(mesh.rigidBone)}; });
            }
        }
        parted_.skeleton = joined(parted_.skeleton, bones);
        parted_.referencePose = extended({.pose = whole_.referencePose}).pose;
        parted_.referenceScales.resize(std::min(parted_.referenceScales.size(), size_t(first_)));
        parted_.restNodes = joined(whole_.restNodes, std::vector<NodeTransform>(bones.size()));
        const std::vector<NodeTransform> rest =
            toFileNodes(parted_, extended({.pose = samplePose(whole_, {}, 0)}).pose);
        std::copy_n(rest.begin() + first_, bones.size(), parted_.restNodes.begin() + first_);
    }

    const Character& whole_;
    std::vector<const Pieces*> states_;
    std::vector<int> regions_;
    int first_; ///< The first stand-in's bone.
    Character parted_;
    std::vector<StandIn> standIns_;
    std::map<std::pair<int, int>, int> indices_; ///< Of the stand-ins' bones, by region and real bone.
};

} // namespace

std::optional<PartedSkin> partAtCuts(const Character& character, const Source& source,
                                     std::span<const NamedTake> takes) {
    std::vector<const Pieces*> states = statesOf(takes);
    if (states.empty()) {
        return std::nullopt;
    }
    const Parter parter(character, source, std::move(states));
    PartedSkin parted{parter.character()};
    for (const auto& [name, take] : takes) {
        std::ranges::transform(take.frames, std::back_inserter(parted.takes.emplace_back(name).take.frames),
                               [&](const Frame& frame) { return parter.extended(frame); });
    }
    return parted;
}

} // namespace ragsmith
