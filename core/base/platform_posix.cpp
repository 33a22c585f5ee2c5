#include "core/base/platform.h"

#include <unistd.h>

namespace ragsmith {

bool flushToDisk(std::FILE* file) {
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

} // namespace ragsmith
