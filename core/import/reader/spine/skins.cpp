#include "core/import/reader/spine/skins.h"

#include "core/base/failure.h"
#include "core/import/reader/refusal.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith::reader::spine {
namespace {

Json skinNamed(Json file, std::string_view name) {
    const std::vector<Json> skins = file["skins"].items();
    const auto found = std::ranges::find(skins, name, [](Json skin) { return skin["name"].text(); });
    return found == skins.end() ? Json() : *found;
}

/// Absent if the slot is empty.
Json shownIn(Json slot, Json skin, Json usual) {
    const auto from = [&](Json source) {
        return source["attachments"][slot["name"].text()][slot["attachment"].text()];
    };
    return from(skin) ? from(skin) : from(usual);
}

/// A game often shows a bounding box only while it tests for hits, so the setup pose need not.
Json firstBoxIn(Json slot, Json skin, Json usual) {
    for (const Json source : {skin, usual}) {
        for (const Json entry : source["attachments"][slot["name"].text()].items()) {
            if (entry["type"].text() == "boundingbox") {
                return entry;
            }
        }
    }
    return {};
}

/// A bone that belongs to skins is there only with one of those.
bool isActive(Json file, Json skin, std::string_view bone) {
    const auto ofSkins = [&](Json entry) { return entry["skin"].isTrue() && entry["name"].text() == bone; };
    return std::ranges::none_of(file["bones"].items(), ofSkins) ||
           std::ranges::count(skin["bones"].items(), bone, &Json::text) > 0;
}

Json parentMesh(Json file, Json slot, Json entry) {
    const Json skin = skinNamed(file, entry["skin"] ? entry["skin"].text() : "default");
    const Json parent = skin["attachments"][slot["name"].text()][entry["parent"].text()];
    if (!parent) {
        refuseDamaged(fmt::format("a linked mesh in the slot \"{}\" has no parent", slot["name"].text()));
    }
    return parent;
}

} // namespace

std::vector<std::string> skinNames(Json file) {
    std::vector<std::string> names;
    for (const Json skin : file["skins"].items()) {
        names.emplace_back(skin["name"].text());
    }
    return names;
}

Json chooseSkin(Json file, const std::string& name) {
    if (!name.empty()) {
        if (!skinNamed(file, name)) {
            refuse(fmt::format("the skeleton has no skin \"{}\"", name), suggestNames(name, skinNames(file)));
        }
        return skinNamed(file, name);
    }
    const std::vector<Json> skins = file["skins"].items();
    const std::vector<Json> slots = file["slots"].items();
    const auto filled = [&, usual = skinNamed(file, "default")](Json skin) {
        return std::ranges::count_if(slots, [&](Json slot) { return bool(shownIn(slot, skin, usual)); });
    };
    return skins.empty() ? Json() : std::ranges::max(skins, {}, filled);
}

std::vector<Attachment> findAttachments(Json file, Json skin, Omissions& omissions) {
    const Json usual = skinNamed(file, "default");
    std::vector<Attachment> found;
    for (const Json slot : file["slots"].items()) {
        const Json entry = shownIn(slot, skin, usual) ? shownIn(slot, skin, usual) : firstBoxIn(slot, skin, usual);
        const std::string_view type = entry["type"] ? entry["type"].text() : "region";
        if (!entry || !isActive(file, skin, slot["bone"].text()) || type == "point" || type == "path") {
            continue;
        }
        if (type != "region" && type != "mesh" && type != "linkedmesh" && type != "boundingbox") {
            omissions.insert(fmt::format("{} attachments", type));
            continue;
        }
        if (entry["sequence"]) {
            omissions.insert("image sequences");
        }
        if (slot["dark"] || (slot["blend"] && slot["blend"].text() != "normal")) {
            omissions.insert("blend modes and dark tints");
        }
        const Json named = entry["path"] ? entry["path"] : entry["name"];
        found.push_back({slot, entry, type == "linkedmesh" ? parentMesh(file, slot, entry) : entry,
                         std::string(named ? named.text() : entry.key())});
    }
    return found;
}

} // namespace ragsmith::reader::spine
