#pragma once

#include "core/base/result.h"
#include "core/character/character.h"

#include <filesystem>
#include <set>

namespace ragsmith::reader::spine {

/// Where an image lies on a page of the atlas. In pixels, with y down.
struct Region {
    int texture = none; ///< None if the page cannot be read.
    Vec2 pageSize{0};
    Vec2 corner{0}; ///< On the page.
    int degrees = 0;
    Vec2 size{0};      ///< Of what is left after trimming, before it was turned.
    Vec2 trim{0};      ///< What was cut from the left and the top.
    Vec2 wholeSize{0}; ///< Before trimming.

    /// On the page, from 0 to 1, for a point of the whole image, likewise.
    Vec2 uvOf(const Vec2& share) const;
};

struct Atlas {
    std::map<std::string, Region> regions;
    std::vector<Texture> textures; ///< With plain alpha, not premultiplied.
    std::vector<Coverage> coverages;
};

/// The atlas that is named as the skeleton, or else the one beside it that has most of the images. Warns of an atlas,
/// page or image that is missing.
Atlas loadAtlas(const std::filesystem::path& skeleton, const std::set<std::string>& images, Diagnostics& warnings);

} // namespace ragsmith::reader::spine
