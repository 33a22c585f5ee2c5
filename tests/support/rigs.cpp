#include "tests/support/rigs.h"

#include "core/authoring/edits.h"
#include "core/base/rotation.h"
#include "core/import/placement.h"
#include "core/import/read_model.h"
#include "core/model/bones.h"
#include "tests/support/files.h"

#include <algorithm>
#include <stdexcept>

namespace ragsmith::test {
namespace {

template <class T>
T orThrow(Result<T> result) {
    if (!result) {
        throw std::runtime_error(describe(result.error()));
    }
    return std::move(*result);
}

/// Lists the bones depth first, with each one's children in the order that `arrange` leaves them.
std::vector<int> reorder(Character& character, const std::function<void(std::vector<int>&)>& arrange) {
    const Character old = character;
    std::vector<int> newIndex(old.skeleton.size());
    int next = 0;
    const std::function<void(int)> visitChildren = [&](int parent) {
        std::vector<int> children;
        for (int bone = 0; bone < std::ssize(old.skeleton); ++bone) {
            if (old.skeleton[bone].parent == parent) {
                children.push_back(bone);
            }
        }
        arrange(children);
        for (const int bone : children) {
            newIndex[bone] = next;
            character.skeleton[next] = {old.skeleton[bone].name, parent == none ? none : newIndex[parent]};
            character.referencePose[next] = old.referencePose[bone];
            character.restNodes[next++] = old.restNodes[bone];
            visitChildren(bone);
        }
    };
    visitChildren(none);
    for (Mesh& mesh : character.meshes) {
        mesh.rigidBone = mesh.rigidBone == none ? none : newIndex[mesh.rigidBone];
        for (Vertex& vertex : mesh.vertices) {
            std::ranges::transform(vertex.bones, vertex.bones.begin(), [&](int bone) { return newIndex[bone]; });
        }
    }
    for (Clip& clip : character.clips) {
        std::ranges::for_each(clip.tracks, [&](Track& track) { track.bone = newIndex[track.bone]; });
    }
    for (auto& [name, bone] : character.hints.humanoidBones) {
        bone = newIndex[bone];
    }
    return newIndex;
}

/// Makes a bone's local transform `outer × local × inner`, at rest and in every clip.
void wrapBone(Character& character, int bone, const Mat4& outer, const Quat& inner) {
    const Quat turn = rigidPart(outer).rotation;
    const auto move = [&](Vec3& position) { position = outer * Vec4(position, 1); };
    const auto rotate = [&](Quat& rotation) { rotation = turn * rotation * inner; };
    const auto grow = [&](Vec3& scale) { scale *= glm::length(outer[0]); };
    move(character.restNodes[bone].position);
    rotate(character.restNodes[bone].rotation);
    grow(character.restNodes[bone].scale);
    for (Clip& clip : character.clips) {
        for (Track& track : clip.tracks) {
            if (track.bone == bone) {
                std::ranges::for_each(track.positions, move, &Key<Vec3>::value);
                std::ranges::for_each(track.rotations, rotate, &Key<Quat>::value);
                std::ranges::for_each(track.scales, grow, &Key<Vec3>::value);
            }
        }
    }
}

} // namespace

Character readRig(const std::filesystem::path& file) {
    Diagnostics ignored;
    return orThrow(readModel(file, ignored));
}

const Character& sampleRig() {
    static const Character sample = readRig(sampleModel());
    return sample;
}

Project fitRig(Character character, const FitChoices& choices, const Source& source) {
    Profile profile;
    profile.source = source;
    profile.source.file = "rig";
    profile.fit = choices;
    Diagnostics notices;
    return orThrow(placeCharacter(character, profile.source, choices, notices).and_then([&] {
        return refit(makeProject(std::move(character), profile, notices));
    }));
}

int boneNamed(const Character& character, const std::string& name) {
    const int bone = findBone(character.skeleton, {name});
    return bone != none ? bone : throw std::runtime_error("no bone " + name);
}

const Body& bodyNamed(const Assembly& assembly, const std::string& name) {
    return assembly.bodies.at(findBody(assembly, name));
}

const Joint& jointOf(const Assembly& assembly, const std::string& child) {
    return assembly.joints.at(findJointOfChild(assembly, child));
}

bool passThrough(const Assembly& assembly, const std::string& first, const std::string& second) {
    return std::ranges::count(assembly.noCollide, BodyPair{first, second}) +
               std::ranges::count(assembly.noCollide, BodyPair{second, first}) >
           0;
}

std::vector<int> shuffleSiblings(Character& character, std::mt19937& random) {
    return reorder(character, [&](std::vector<int>& children) { std::ranges::shuffle(children, random); });
}

std::vector<int> reparent(Character& character, const std::string& bone, const std::string& parent) {
    const int moved = boneNamed(character, bone);
    const int holder = boneNamed(character, parent);
    const Transform local = inverse(character.referencePose[holder]) * character.referencePose[moved];
    character.skeleton[moved].parent = holder;
    character.restNodes[moved] = {local.position, local.rotation};
    character.clips.clear();
    return reorder(character, [](std::vector<int>& /*kept*/) {});
}

void renameToNumbers(Character& character) {
    for (size_t bone = 0; bone < character.skeleton.size(); ++bone) {
        character.skeleton[bone].name = "Joint" + std::to_string(bone);
    }
    for (Mesh& mesh : character.meshes) {
        mesh.name = mesh.rigidBone == none ? mesh.name : character.skeleton[mesh.rigidBone].name;
    }
    character.hints.humanoidBones.clear();
}

void rollBones(Character& character, const std::function<Quat(int bone)>& roll) {
    std::vector<Quat> rolls;
    for (int bone = 0; bone < std::ssize(character.skeleton); ++bone) {
        // An uneven scale cannot be turned.
        const Vec3 scale = character.restNodes[bone].scale;
        rolls.push_back(glm::distance(scale, Vec3(scale.x)) < 1e-3F * scale.x ? roll(bone) : noRotation);
        const int parent = character.skeleton[bone].parent;
        wrapBone(character, bone, glm::mat4_cast(parent == none ? noRotation : glm::conjugate(rolls[parent])),
                 rolls[bone]);
        character.referencePose[bone].rotation = character.referencePose[bone].rotation * rolls[bone];
    }
}

void moveScene(Character& character, const Mat4& newFromOld) {
    transformCharacter(character, newFromOld);
    character.modelFromFile = Mat4(1);
    for (int bone = 0; bone < std::ssize(character.skeleton); ++bone) {
        if (character.skeleton[bone].parent == none) {
            wrapBone(character, bone, newFromOld, noRotation);
        }
    }
}

Quat randomRotation(std::mt19937& random) {
    std::normal_distribution<float> normal;
    return glm::normalize(Quat{normal(random), normal(random), normal(random), normal(random)});
}

void addBone(Character& character, const std::string& name, const std::string& parent, const Vec3& head) {
    const int above = parent.empty() ? none : boneNamed(character, parent);
    character.skeleton.push_back({name, above});
    character.referencePose.push_back({head});
    const Transform local = inverse(above == none ? Transform() : character.referencePose[above]) * Transform{head};
    character.restNodes.push_back({local.position, local.rotation});
}

void addLimb(Character& character, const std::string& name, const std::string& parent, const std::vector<Vec3>& points,
             float radius) {
    constexpr uint32_t sides = 12;
    character.materials.resize(std::max<size_t>(character.materials.size(), 1));
    Mesh mesh{.name = name};
    for (size_t i = 1; i < points.size(); ++i) {
        addBone(character, name + std::to_string(i), i == 1 ? parent : name + std::to_string(i - 1), points[i - 1]);
        const Quat frame = rotationFromAxes(glm::normalize(points[i] - points[i - 1]), axisX);
        const auto first = uint32_t(mesh.vertices.size());
        for (uint32_t side = 0; side < sides; ++side) {
            const Vec3 normal = frame * glm::angleAxis(glm::radians(360.0F) * float(side) / sides, axisX) * axisY;
            for (const Vec3& end : {points[i - 1], points[i]}) {
                mesh.vertices.push_back({.position = end + normal * radius,
                                         .normal = normal,
                                         .bones = {uint16_t(character.skeleton.size() - 1)}});
            }
            const uint32_t here = first + 2 * side;
            const uint32_t next = first + 2 * ((side + 1) % sides);
            mesh.indices.insert(mesh.indices.end(), {here, next, here + 1, next, next + 1, here + 1});
        }
    }
    character.meshes.push_back(mesh);
}

Character sampleWithBraid() {
    Character character = sampleRig();
    std::vector<Vec3> points;
    for (int point = 0; point <= 10; ++point) {
        points.emplace_back(0, 1.7F - 0.06F * float(point), -0.1F - 0.02F * float(std::min(point, 4)));
    }
    addLimb(character, "braid", "head", points, 0.018F);
    return character;
}

void removeSkin(Character& character, const std::string& bone) {
    const int top = boneNamed(character, bone);
    for (Mesh& mesh : character.meshes) {
        const auto cut = [&](uint32_t index) {
            const Vertex& vertex = mesh.vertices[index];
            return isAtOrBelow(character.skeleton, vertex.bones[0], top) ||
                   (vertex.weights[1] > 0.2F && isAtOrBelow(character.skeleton, vertex.bones[1], top));
        };
        std::vector<uint32_t> kept;
        for (auto corner = mesh.indices.begin(); corner != mesh.indices.end(); corner += 3) {
            if (std::none_of(corner, corner + 3, cut)) {
                kept.insert(kept.end(), corner, corner + 3);
            }
        }
        mesh.indices = std::move(kept);
    }
    std::erase_if(character.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
}

Character withArmsLowered(float degrees) {
    Character character = sampleRig();
    Pose pose = character.referencePose;
    for (const auto& [name, sign] : {std::pair("upper_arm_l", -1.0F), std::pair("upper_arm_r", 1.0F)}) {
        const int shoulder = boneNamed(character, name);
        const Vec3 pivot = pose[shoulder].position;
        const Transform swing =
            Transform{pivot, glm::angleAxis(glm::radians(sign * degrees), axisZ)} * Transform{-pivot};
        for (int bone = 0; bone < std::ssize(pose); ++bone) {
            pose[bone] = isAtOrBelow(character.skeleton, bone, shoulder) ? swing * pose[bone] : pose[bone];
        }
    }
    rebind(character, pose);
    character.clips.clear();
    return character;
}

} // namespace ragsmith::test
