#pragma once

#include "core/base/result.h"

#include <memory>

namespace ragsmith {

/// An OpenGL 3.3 core context that shows no window. It is current on its thread while it lives.
class HiddenContext {
public:
    /// The error says why there is none, for `noOpenGl`.
    static tl::expected<std::unique_ptr<HiddenContext>, std::string> create();

    HiddenContext() = default;
    virtual ~HiddenContext() = default;
    HiddenContext(const HiddenContext&) = delete;
    HiddenContext& operator=(const HiddenContext&) = delete;
};

/// What a user of this system can do to get OpenGL 3.3, as a sentence.
std::string openGlRemedy();

} // namespace ragsmith
