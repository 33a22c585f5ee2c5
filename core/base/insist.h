#pragma once

#include "core/base/result.h"

#include <stdexcept>

namespace ragsmith {

/// For a call that only a bug of ours can make fail. It throws, as `value()` does for a result that has one.
template <class Value>
void insist(const Result<Value>& result) {
    if (!result) {
        throw std::logic_error(describe(result.error()));
    }
}

} // namespace ragsmith
