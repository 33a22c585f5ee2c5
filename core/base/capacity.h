#pragma once

#include <cstddef>

/// Sizes well above real use. Input beyond them is refused.
namespace ragsmith::capacity {

inline constexpr size_t bones = 4096;
inline constexpr size_t vertices = 10'000'000;
inline constexpr size_t bodies = 512;
inline constexpr size_t shapesPerBody = 64;
inline constexpr size_t hullPoints = 256;
inline constexpr int jsonDepth = 64;

} // namespace ragsmith::capacity
