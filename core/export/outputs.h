#pragma once

#include "core/base/result.h"

#include <span>

namespace ragsmith {

/// Refuses an output that is one of `files`: the inputs, and the other outputs.
Result<> checkNotAmong(const std::string& output, const std::vector<std::string>& files);

struct Output {
    std::string file;
    Result<std::string> bytes;
};

/// Each is atomic. If one could not be made, as a picture on a machine with no OpenGL, no file changes.
Result<> writeOutputs(std::span<const Output> outputs);

} // namespace ragsmith
