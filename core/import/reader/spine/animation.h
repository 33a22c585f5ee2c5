#pragma once

#include "core/import/reader/spine/rig.h"

#include <functional>

namespace ragsmith::reader::spine {

/// One number over time.
struct Channel {
    struct Key {
        float time = 0;
        float value = 0;
        bool stepped = false;
        std::optional<Vec4> handles; ///< Of the Bézier curve to the next key: time, value, time, value.
    };

    std::vector<Key> keys;
    std::function<void(State&, float)> apply;
};

struct Animation {
    float duration = 0;
    std::vector<Channel> channels;

    /// Before its first key, a channel leaves the setup pose as it is.
    State stateAt(const Rig& rig, float time) const;
};

Animation readAnimation(Json entry, const Rig& rig, Omissions& omissions);

} // namespace ragsmith::reader::spine
