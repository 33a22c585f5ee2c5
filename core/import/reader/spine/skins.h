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

/// With no name, the one that fills the most slots. Refuses an unknown name.
Json chooseSkin(Json file, const std::string& name);

/// In the draw order. What the skin lacks comes from the default one.
std::vector<Attachment> findAttachments(Json file, Json skin, Omissions& omissions);

} // namespace ragsmith::reader::spine
