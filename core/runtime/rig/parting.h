#pragma once

#include "core/runtime/rig/definition.h"
#include "core/runtime/skin_piece.h"

namespace ragsmith {

/// The pieces of a character's skin. It has room for every joint with a break force, so those allocate nothing.
class Parting {
public:
    /// Keeps a reference to `def`.
    explicit Parting(const RagdollDef& def);

    /// Parts the piece that holds a joint, as it lay in a pose of `worldPerModel` times model space's size.
    void part(int joint, std::span<const Transform> pose, float worldPerModel);
    void mend() { count_ = 0; }

    /// None stand for a whole character.
    std::span<const SkinPiece> pieces() const { return std::span(pieces_).first(count_); }

private:
    void makeRoom(size_t count);

    const RagdollDef* def_;
    std::vector<SkinPiece> pieces_;
    size_t count_ = 0;
};

} // namespace ragsmith
