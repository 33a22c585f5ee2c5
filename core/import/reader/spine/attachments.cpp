#include "core/import/reader/spine/attachments.h"

#include "core/base/rotation.h"
#include "core/import/reader/refusal.h"

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <charconv>

namespace ragsmith::reader::spine {
namespace {

constexpr float lineShare = 0.003F; ///< Of the figure's size: the width of an outline that stands in for an image.

/// Linear, from "RRGGBBAA".
Vec4 readColor(Json color) {
    const std::string_view text = color.text();
    Vec4 srgb(1);
    for (size_t i = 0; i < 4 && 2 * i + 2 <= text.size(); ++i) {
        int byte = 255;
        std::from_chars(&text[2 * i], &text[2 * i] + 2, byte, 16);
        srgb[int(i)] = float(byte) / 255;
    }
    return glm::convertSRGBToLinear(srgb);
}

/// One attachment's geometry in the setup pose.
class Placer {
public:
    Placer(const Rig& rig, std::span<const Frame> setup, const Attachment& attachment)
        : setup_(setup), attachment_(attachment), bone_(rig.bone(attachment.slot["bone"].text())) {}

    Outline box() const { return {name(), vertices(attachment_.entry["vertexCount"].whole())}; }

    /// The first `hull` vertices of it are its outline.
    Mesh mesh(const Region* region, size_t& hull) const {
        Mesh mesh{.name = name()};
        if (const Json uvs = attachment_.geometry["uvs"]) {
            mesh.vertices = vertices(uvs.size() / 2);
            for (size_t i = 0; i < mesh.vertices.size(); ++i) {
                mesh.vertices[i].uv = {uvs.at(2 * i).number(0), uvs.at(2 * i + 1).number(0)};
            }
            for (const Json index : attachment_.geometry["triangles"].items()) {
                require(index.whole() < mesh.vertices.size(), "a triangle's corner is missing");
                mesh.indices.push_back(uint32_t(index.whole()));
            }
            require(mesh.indices.size() % 3 == 0, "a triangle's corner is missing");
            hull = std::min(attachment_.geometry["hull"].whole(), mesh.vertices.size());
        } else {
            mesh.vertices = rectangle(region);
            mesh.indices = {0, 1, 2, 0, 2, 3};
            hull = 4;
        }
        for (Vertex& vertex : mesh.vertices) {
            vertex.uv = region != nullptr ? region->uvOf(vertex.uv) : Vec2(0);
        }
        return mesh;
    }

private:
    std::string name() const { return std::string(attachment_.slot["name"].text()); }

    void require(bool holds, std::string_view fault) const {
        if (!holds) {
            refuseDamaged(fmt::format("in the slot \"{}\", {}", name(), fault));
        }
    }

    Vertex onBone(const Vec2& point) const {
        return {.position = Vec3(setup_[bone_] * point, 0), .normal = axisZ, .bones = {uint16_t(bone_)}};
    }

    /// As much of it as the atlas has kept.
    std::vector<Vertex> rectangle(const Region* region) const {
        const Json entry = attachment_.entry;
        const Frame frame = frameOf({{entry["x"].number(0), entry["y"].number(0)},
                                     entry["rotation"].number(0),
                                     {entry["scaleX"].number(1), entry["scaleY"].number(1)}});
        const Vec2 size(entry["width"].number(32), -entry["height"].number(32));
        std::vector<Vertex> corners;
        for (const Vec2 corner : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)}) {
            const Vec2 share = region != nullptr ? (region->trim + corner * region->size) / region->wholeSize : corner;
            corners.push_back(onBone(frame * ((share - 0.5F) * size)));
            corners.back().uv = share;
        }
        return corners;
    }

    /// Reads on from `at`: a count, then for each bone its index, a point and a weight.
    Vertex weighted(Json numbers, size_t& at) const {
        Vertex vertex{.normal = axisZ, .weights = Vec4(0)};
        std::vector<std::pair<float, size_t>> pulls;
        for (size_t left = numbers.at(at++).whole(); left > 0; --left, at += 4) {
            const size_t bone = numbers.at(at).whole();
            const float weight = numbers.at(at + 3).number(0);
            require(bone < setup_.size(), "a vertex is weighted to a bone that does not exist");
            vertex.position +=
                Vec3(setup_[bone] * Vec2(numbers.at(at + 1).number(0), numbers.at(at + 2).number(0)), 0) * weight;
            pulls.emplace_back(weight, bone);
        }
        std::ranges::sort(pulls, std::greater());
        require(!pulls.empty() && pulls[0].first > 0, "a vertex has no weight");
        for (int i = 0; i < 4 && i < std::ssize(pulls) && pulls[i].first > 0; ++i) {
            vertex.weights[i] = pulls[i].first;
            vertex.bones[i] = uint16_t(pulls[i].second);
        }
        vertex.weights /= glm::dot(vertex.weights, Vec4(1));
        return vertex;
    }

    std::vector<Vertex> vertices(size_t count) const {
        checkVertexCount(count);
        const Json numbers = attachment_.geometry["vertices"];
        require(numbers.size() >= 2 * count, "vertices are missing");
        std::vector<Vertex> all;
        for (size_t i = 0, at = 0; i < count; ++i) {
            all.push_back(numbers.size() == 2 * count
                              ? onBone({numbers.at(2 * i).number(0), numbers.at(2 * i + 1).number(0)})
                              : weighted(numbers, at));
        }
        return all;
    }

    std::span<const Frame> setup_;
    const Attachment& attachment_;
    int bone_;
};

/// Makes a mesh that has no image pale, with a line along its hull.
void drawOutline(Mesh& mesh, size_t hull, float width) {
    for (Vertex& vertex : mesh.vertices) {
        vertex.color[3] = 60;
    }
    for (size_t i = 0; i < hull; ++i) {
        const std::array ends{mesh.vertices[i], mesh.vertices[(i + 1) % hull]};
        const Vec3 aside = glm::cross(axisZ, directionOr(ends[1].position - ends[0].position, axisX)) * width / 2.0F;
        for (const uint32_t corner : {0, 1, 3, 0, 3, 2}) {
            mesh.indices.push_back(uint32_t(mesh.vertices.size()) + corner);
        }
        for (Vertex end : ends) {
            end.color[3] = 255;
            mesh.vertices.emplace_back(end).position += aside;
            mesh.vertices.emplace_back(end).position -= aside;
        }
    }
}

/// A mirrored bone or image turns triangles round.
void faceTheViewer(Mesh& mesh) {
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto at = [&](size_t corner) { return mesh.vertices[mesh.indices[first + corner]].position; };
        if (glm::cross(at(1) - at(0), at(2) - at(0)).z < 0) {
            std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
        }
    }
}

} // namespace

void addAttachments(Character& character, const Rig& rig, std::span<const Frame> setup,
                    std::span<const Attachment> attachments, const Atlas& atlas) {
    std::vector<size_t> hulls;
    for (const Attachment& attachment : attachments) {
        const Placer placer(rig, setup, attachment);
        const Vec4 color = readColor(attachment.slot["color"]) * readColor(attachment.entry["color"]);
        if (attachment.isBox()) {
            character.cutout->boxes.push_back(placer.box());
        } else if (color.a > 0) {
            const auto found = atlas.regions.find(attachment.image);
            const Region* region =
                found != atlas.regions.end() && found->second.texture != none ? &found->second : nullptr;
            character.meshes.push_back(placer.mesh(region, hulls.emplace_back()));
            if (const std::string_view blend = attachment.slot["blend"].text();
                blend == "additive" || blend == "screen") {
                character.cutout->glowing.push_back(character.meshes.back().name);
            }
            character.meshes.back().material = int(character.materials.size());
            character.materials.push_back(
                {attachment.image, color, region != nullptr ? region->texture : none, region != nullptr});
        }
    }
    const float size = referenceBounds(character).longestSide();
    for (size_t index = 0; index < hulls.size(); ++index) {
        if (character.materials[index].texture == none) {
            drawOutline(character.meshes[index], hulls[index], lineShare * size);
        }
        faceTheViewer(character.meshes[index]);
    }
}

} // namespace ragsmith::reader::spine
