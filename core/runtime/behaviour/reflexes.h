#pragma once

#include "core/runtime/behaviour/gestures.h"

// What a figure does once it has lost its feet. Each is a function of the moment, and keeps nothing.
namespace ragsmith {

/// How a fall is going. Times are a human's seconds.
struct Fall {
    float time = 0;
    float downFor = 0; ///< For which it has been on the ground, and slow.
    float slowFor = 0;
    float sinking = 0;            ///< Its speed downward.
    bool stunned = false;         ///< It has landed too hard to hold itself up.
    float flying = 0;             ///< From 0 to 1, as it is in the air with nothing near ahead.
    float tumbling = 0;           ///< Likewise, as its trunk rolls fast over the ground.
    Vec3 way{0};                  ///< The level way that its chest is going, of a length up to 1.
    std::optional<Surface> ahead; ///< What its chest will meet within a moment.
    float phase = 0;              ///< Radians, picked by the seed.
};

/// Each returns whether it has more to do.
bool catchFall(const Bearing& bearing, const Fall& fall, Gestures& gestures);
bool protectHead(const Bearing& bearing, const Fall& fall, bool withArms, Gestures& gestures);
bool windmill(const Bearing& bearing, const Fall& fall, Gestures& gestures);
bool writhe(const Bearing& bearing, const Fall& fall, Gestures& gestures);

/// A creature on four legs holds its animated pose on them. In a fall, the forelegs go first.
void standOnFours(const Bearing& bearing, Gestures& gestures);
bool buckle(const Bearing& bearing, const Fall& fall, Gestures& gestures);

} // namespace ragsmith
