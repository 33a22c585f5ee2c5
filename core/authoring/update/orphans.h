#pragma once

#include "core/model/profile.h"

#include <set>

namespace ragsmith {

/// Pieces of a ragdoll. They may name bodies that are still in it.
struct Parts : Assembly {
    bool operator==(const Parts&) const = default;
};

/// What lost its bone or mesh, as `Profile::orphans` holds it.
struct Orphans : Parts {
    FitChoices fit;
    std::vector<std::string> excludedMeshes;
    std::vector<PropFile> propFiles;
    Parts automatic; ///< What the fitter had made of the same pieces.

    bool operator==(const Orphans&) const = default;
};

/// Text of another form is kept, under the key "other".
Orphans parseOrphans(const std::string& text);

/// Empty if there are none.
std::string formatOrphans(Orphans orphans);

/// Moves the bodies on these bones out of the ragdoll, with all that names them. Their children are hung from the
/// nearest body above that stays.
void setAside(Assembly& ragdoll, Assembly& aside, const std::vector<BoneRef>& bones);

/// The way back, for the bodies on these bones and whatever else then names only bodies of the ragdoll.
void bringBack(Assembly& ragdoll, Assembly& aside, const std::vector<BoneRef>& bones, const Skeleton& skeleton);

/// Moves the items that `moves` holds for.
template <class Item>
void moveIf(std::vector<Item>& from, std::vector<Item>& to, const auto& moves) {
    std::vector<Item> staying;
    for (Item& item : from) {
        (moves(item) ? to : staying).push_back(std::move(item));
    }
    from = std::move(staying);
}

} // namespace ragsmith
