#pragma once

#include <windows.h>

#include <memory>

namespace ragsmith {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Windows has two values for no handle. This gives null for both.
inline Handle owned(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

} // namespace ragsmith
