#pragma once

#include <cmath>

namespace ragsmith {

inline constexpr float standardGravity = 9.81F; ///< m/s².
inline constexpr float humanSize = 1.8F;        ///< Metres.

/// Factors that carry a figure tuned on a human over to a character of another size, under the same gravity.
struct Scale {
    float length = 1;

    static Scale ofSize(float metres) { return {metres / humanSize}; }
    float time() const { return std::sqrt(length); }
    float speed() const { return length / time(); }
    float spin() const { return 1 / time(); }
};

} // namespace ragsmith
