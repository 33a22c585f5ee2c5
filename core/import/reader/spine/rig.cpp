#include "core/import/reader/spine/rig.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ragsmith::reader::spine {
namespace {

/// Another version would parse, and pose wrongly.
bool isBefore4(std::string_view version) {
    for (const std::string_view known : {"3.8", "4.0", "4.1", "4.2"}) {
        const bool starts = version.starts_with(known);
        if (starts && (version == known || version[known.size()] == '.' || version[known.size()] == '-')) {
            return known == "3.8";
        }
    }
    refuse(version.empty() ? "the skeleton does not say which version of Spine exported it"
                           : fmt::format("the skeleton is of Spine {}, and only 3.8 to 4.2 can be read", version),
           "Export it from Spine as JSON with the version set to 4.2 or 3.8.");
}

Local readLocal(Json entry, float usualScale) {
    return {{entry["x"].number(0), entry["y"].number(0)},
            entry["rotation"].number(0),
            {entry["scaleX"].number(usualScale), entry["scaleY"].number(usualScale)},
            {entry["shearX"].number(0), entry["shearY"].number(0)}};
}

void readBones(Json bones, Rig& rig) {
    checkBoneCount(bones.size());
    if (bones.size() == 0) {
        refuseDamaged("it has no bones");
    }
    for (const Json entry : bones.items()) {
        const int parent = entry["parent"] ? rig.bone(entry["parent"].text()) : none;
        rig.skeleton.push_back({std::string(entry["name"].text()), parent});
        rig.lengths.push_back(entry["length"].number(0));
        rig.setup.bones.push_back(readLocal(entry, 1));
        rig.setup.bones.back().inherit = readInherit(entry["inherit"] ? entry["inherit"] : entry["transform"]);
    }
}

Constraint readConstraint(Json entry, const Rig& rig) {
    Constraint constraint{.name = std::string(entry["name"].text()),

                          .target = rig.bone(entry["target"].text()),
                          .isIk = entry.key() == "ik",
                          .uniform = entry["uniform"].isTrue(),
                          .offset = readLocal(entry, 0),
                          .local = entry["local"].isTrue(),
                          .relative = entry["relative"].isTrue()};
    for (const Json name : entry["bones"].items()) {
        constraint.bones.push_back(rig.bone(name.text()));
    }
    const std::vector<int>& bones = constraint.bones;
    const bool chain = bones.size() == 1 || (bones.size() == 2 && rig.skeleton[bones[1]].parent == bones[0]);
    if (constraint.isIk && !chain) {
        refuseDamaged(
            fmt::format("the IK constraint \"{}\" is not on a bone, or a bone and its child", constraint.name));
    }
    return constraint;
}

void readConstraints(Json file, std::span<const Json> skins, Rig& rig) {
    std::vector<Json> entries;
    for (const char* kind : {"ik", "transform"}) {
        for (const Json entry : file[kind].items()) {
            const auto lists = [&](Json skin) {
                return std::ranges::count(skin[kind].items(), entry["name"].text(), &Json::text) > 0;
            };
            if (!entry["skin"].isTrue() || std::ranges::any_of(skins, lists)) {
                entries.push_back(entry);
            }
        }
    }
    std::ranges::stable_sort(entries, {}, [](Json entry) { return entry["order"].whole(); });
    for (const Json entry : entries) {
        rig.constraints.push_back(readConstraint(entry, rig));
        rig.setup.iks.push_back(readIkSettings(entry));
        rig.setup.mixes.push_back(readMixes(entry, rig.before4));
    }
}

} // namespace

int Rig::bone(std::string_view name) const {
    const auto found = std::ranges::find(skeleton, name, &Bone::name);
    if (found == skeleton.end()) {
        refuseDamaged(fmt::format("the bone \"{}\" is used but not defined", name));
    }
    return int(found - skeleton.begin());
}

Rig readRig(Json file, std::span<const Json> skins) {
    Rig rig{.before4 = isBefore4(file["skeleton"]["spine"].text())};
    readBones(file["bones"], rig);
    readConstraints(file, skins, rig);
    return rig;
}

Inherit readInherit(Json mode) {
    constexpr std::array<std::string_view, 5> names{"normal", "onlyTranslation", "noRotationOrReflection", "noScale",
                                                    "noScaleOrReflection"};
    const auto* const found = std::ranges::find(names, mode ? mode.text() : names[0]);
    if (found == names.end()) {
        refuseDamaged(fmt::format("\"{}\" is no way to inherit", mode.text()));
    }
    return Inherit(found - names.begin());
}

IkSettings readIkSettings(Json entry) {
    return {entry["mix"].number(1), entry["softness"].number(0),
            !entry["bendPositive"] || entry["bendPositive"].isTrue(), entry["compress"].isTrue(),
            entry["stretch"].isTrue()};
}

Mixes readMixes(Json entry, bool before4) {
    if (before4) {
        return {entry["rotateMix"].number(1), Vec2(entry["translateMix"].number(1)), Vec2(entry["scaleMix"].number(1)),
                entry["shearMix"].number(1)};
    }
    const float x = entry["mixX"].number(1);
    const float scaleX = entry["mixScaleX"].number(1);
    return {entry["mixRotate"].number(1),
            {x, entry["mixY"].number(x)},
            {scaleX, entry["mixScaleY"].number(scaleX)},
            entry["mixShearY"].number(1)};
}

} // namespace ragsmith::reader::spine
