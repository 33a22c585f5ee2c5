#pragma once

#include "core/runtime/rig/definition.h"
#include "core/runtime/skin_piece.h"

namespace ragsmith {

/// Parts the piece that holds a joint, as it lay in a pose of `worldPerModel` times model space's size. No pieces
/// stand for a whole character.
void partSkin(std::vector<SkinPiece>& pieces, const RagdollDef& def, int joint, std::span<const Transform> pose,
              float worldPerModel);

} // namespace ragsmith
