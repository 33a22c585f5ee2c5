#pragma once

#include <cstdio>

namespace ragsmith {

/// Returns once the file's bytes would survive a power cut.
bool flushToDisk(std::FILE* file);

} // namespace ragsmith
