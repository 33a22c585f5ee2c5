#pragma once

#include "core/import/reader/spine/atlas.h"
#include "core/import/reader/spine/posing.h"
#include "core/import/reader/spine/skins.h"

namespace ragsmith::reader::spine {

/// Adds a mesh and a material for each image, and the bounding boxes. `character.cutout` must be there.
void addAttachments(Character& character, const Rig& rig, std::span<const Frame> setup,
                    std::span<const Attachment> attachments, const Atlas& atlas);

} // namespace ragsmith::reader::spine
