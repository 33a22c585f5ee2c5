#include "core/import/reader/transfer.h"

#include "core/base/failure.h"
#include "core/import/reader/refusal.h"

#include <algorithm>

namespace ragsmith::reader {
namespace {

/// Takes a value apart into runs of bytes. One walk serves both directions, so the two cannot drift apart.
template <class Stream>
struct Walk {
    Stream& stream;

    void all(auto&... values) { (one(values), ...); }

    template <class Plain>
        requires std::is_trivially_copyable_v<Plain>
    void one(Plain& value) {
        stream.bytes(&value, sizeof value);
    }

    template <class List>
        requires requires(List list) { list.resize(0); }
    void one(List& list) {
        using Item = typename List::value_type;
        constexpr bool plain = std::is_trivially_copyable_v<Item>;
        list.resize(stream.count(list.size(), plain ? sizeof(Item) : 1));
        if constexpr (plain) {
            stream.bytes(list.data(), list.size() * sizeof(Item));
        } else {
            for (Item& item : list) {
                one(item);
            }
        }
    }

    void one(std::pair<std::string, int>& v) { all(v.first, v.second); }
    void one(Diagnostic& v) { all(v.place, v.cause, v.remedy, v.code); }
    void one(Bone& v) { all(v.name, v.parent); }
    void one(Mesh& v) { all(v.name, v.material, v.rigidBone, v.vertices, v.indices); }
    void one(Material& v) { all(v.name, v.baseColor, v.texture, v.cutout); }
    void one(Texture& v) { all(v.name, v.encoded); }
    void one(Track& v) { all(v.bone, v.positions, v.rotations, v.scales); }
    void one(Clip& v) { all(v.name, v.duration, v.tracks); }

    void one(Outline& v) { all(v.name, v.corners); }
    void one(Coverage& v) { all(v.width, v.height, v.opaque); }

    void one(std::optional<Cutout>& v) {
        if (stream.count(v ? 1 : 0, 1) > 0) {
            Cutout& cutout = v ? *v : v.emplace();
            all(cutout.boxes, cutout.coverages, cutout.skins, cutout.worn, cutout.glowing);
        }
    }

    void one(SpringHint& v) { all(v.bone, v.stiffness, v.drag, v.gravity); }

    void one(FileHints& v) {
        std::vector<std::pair<std::string, int>> bones(v.humanoidBones.begin(), v.humanoidBones.end());
        all(v.up, v.forward, v.metresPerUnit, bones, v.sideFiles);
        all(v.joints, v.springs);
        v.humanoidBones = {bones.begin(), bones.end()};
    }

    void one(Reply& v) {
        Character& c = v.character;
        all(v.error, v.warnings);
        all(c.skeleton, c.referencePose, c.meshes, c.materials, c.textures, c.clips, c.restNodes, c.hints, c.cutout);
        all(c.referenceScales);
    }
};

/// Only measures while it has no `output`.
struct Writer {
    std::string* output = nullptr;
    size_t size = 0;

    void bytes(const void* data, size_t length) {
        size += length;
        if (output != nullptr) {
            output->append(static_cast<const char*>(data), length);
        }
    }
    size_t count(size_t items, size_t /*leastItemSize*/) {
        bytes(&items, sizeof items);
        return items;
    }
};

struct Reader {
    std::string_view input;
    bool sound = true;

    void bytes(void* data, size_t length) {
        sound = sound && length <= input.size();
        if (sound) {
            input.remove_prefix(input.copy(static_cast<char*>(data), length));
        }
    }
    size_t count(size_t items, size_t leastItemSize) {
        bytes(&items, sizeof items);
        sound = sound && items <= input.size() / leastItemSize;
        return sound ? items : 0;
    }
};

/// Also false for a number so large that its square would overflow.
template <class Vector>
bool usable(const Vector& vector) {
    constexpr float largest = 1e12F;
    for (int i = 0; i < Vector::length(); ++i) {
        if (!(std::abs(vector[i]) < largest)) {
            return false;
        }
    }
    return true;
}

bool within(int64_t index, size_t count) {
    return index >= 0 && size_t(index) < count;
}

bool isSound(std::span<const Vertex> vertices, const Character& character) {
    return std::ranges::all_of(vertices, [&](const Vertex& v) {
        return usable(v.position) && usable(v.normal) && usable(v.uv) && usable(v.weights) &&
               std::ranges::max(v.bones) < character.skeleton.size();
    });
}

bool isSound(const Cutout& cutout, const Character& character) {
    const auto whole = [](const Coverage& of) { return std::ssize(of.opaque) == int64_t(of.width) * of.height; };
    return cutout.coverages.size() == character.textures.size() && std::ranges::all_of(cutout.coverages, whole) &&
           std::ranges::all_of(cutout.boxes, [&](const Outline& box) { return isSound(box.corners, character); });
}

bool isSound(const Mesh& mesh, const Character& character) {
    const size_t bones = character.skeleton.size();
    return within(mesh.material, character.materials.size()) && within(mesh.rigidBone + 1, bones + 1) &&
           mesh.indices.size() % 3 == 0 && isSound(mesh.vertices, character) &&
           std::ranges::all_of(mesh.indices, [&](uint32_t index) { return index < mesh.vertices.size(); });
}

bool isSound(const Clip& clip, const Character& character) {
    const auto soundKeys = [](const auto& keys) {
        return std::ranges::all_of(keys, [](const auto& key) { return std::isfinite(key.time) && usable(key.value); });
    };
    return std::isfinite(clip.duration) && clip.duration >= 0 && std::ranges::all_of(clip.tracks, [&](const Track& t) {
               return within(t.bone, character.skeleton.size()) && soundKeys(t.positions) && soundKeys(t.rotations) &&
                      soundKeys(t.scales);
           });
}

/// Names the first part with an index out of range or a number that cannot be used. Empty if there is none.
std::string unsoundPart(const Character& character) {
    const size_t bones = character.skeleton.size();
    if (character.referencePose.size() != bones || character.restNodes.size() != bones ||
        !std::ranges::all_of(character.referenceScales, usable<Vec3>)) {
        return "the skeleton";
    }
    for (size_t i = 0; i < bones; ++i) {
        const NodeTransform& rest = character.restNodes[i];
        const Transform& bind = character.referencePose[i];
        if (!within(character.skeleton[i].parent + 1, i + 1) || !usable(rest.position) || !usable(rest.rotation) ||
            !usable(rest.scale) || !usable(bind.position) || !usable(bind.rotation)) {
            return "the bone \"" + character.skeleton[i].name + "\"";
        }
    }
    for (const Mesh& mesh : character.meshes) {
        if (!isSound(mesh, character)) {
            return "the mesh \"" + mesh.name + "\"";
        }
    }
    for (const Clip& clip : character.clips) {
        if (!isSound(clip, character)) {
            return "the clip \"" + clip.name + "\"";
        }
    }
    for (const Material& material : character.materials) {
        if (!within(material.texture + 1, character.textures.size() + 1) || !usable(material.baseColor)) {
            return "the material \"" + material.name + "\"";
        }
    }
    if (character.cutout && !isSound(*character.cutout, character)) {
        return "a bounding box";
    }
    const FileHints& hints = character.hints;
    const bool soundHints =
        usable(hints.up.value_or(axisY)) && usable(hints.forward.value_or(axisZ)) &&
        std::isfinite(hints.metresPerUnit) && hints.metresPerUnit > 0 &&
        std::ranges::all_of(hints.joints, [&](int bone) { return within(bone, bones); }) &&
        std::ranges::all_of(hints.springs,
                            [&](const SpringHint& spring) {
                                return within(spring.bone, bones) &&
                                       std::isfinite(spring.stiffness + spring.drag + spring.gravity);
                            }) &&
        std::ranges::all_of(hints.humanoidBones, [&](const auto& entry) { return within(entry.second, bones); });
    return soundHints ? "" : "the header";
}

} // namespace

std::string pack(Reply reply) {
    Writer writer;
    Walk<Writer>{writer}.one(reply);
    std::string bytes;
    bytes.reserve(writer.size);
    writer.output = &bytes;
    Walk<Writer>{writer}.one(reply);
    return bytes;
}

Reply unpack(std::string_view bytes) {
    Reply reply;
    Reader reader{bytes};
    Walk<Reader>{reader}.one(reply);
    const std::string part = reader.sound && reader.input.empty() ? unsoundPart(reply.character) : "the model";
    if (!part.empty()) {
        return {.error = coded("damaged-model",
                               {.cause = "the file is damaged (" + part + " holds numbers that cannot be used)",
                                .remedy = exportAgain})};
    }
    return reply;
}

} // namespace ragsmith::reader
