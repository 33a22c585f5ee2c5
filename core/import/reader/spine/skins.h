#pragma once

#include "core/import/reader/spine/rig.h"

namespace ragsmith::reader::spine {

/// What a slot shows in the setup pose, or one of its bounding boxes.
struct Attachment {
    Json slot;
    Json entry;
    Json geometry; ///< The entry, or for a linked mesh its parent.
    std::string image;

    bool isBox() const { return entry["type"].text() == "boundingbox"; }
};

std::vector<std::string> skinNames(Json file);

/// The default skin, and over it those named. With none named, the one that fills the most slots, and then each that
/// fills more with no part of another. Refuses an unknown name.
std::vector<Json> chooseSkins(Json file, const std::vector<std::string>& names);

/// Those that the setup pose gives an attachment which none of the skins has.
std::vector<std::string> emptySlots(Json file, std::span<const Json> skins);

/// In the draw order.
std::vector<Attachment> findAttachments(Json file, std::span<const Json> skins, Omissions& omissions);

} // namespace ragsmith::reader::spine
