#pragma once

#include "core/base/result.h"

namespace ragsmith {

inline tl::unexpected<Diagnostic> fail(Diagnostic error) {
    return tl::unexpected(std::move(error));
}

/// Names the file, unless the diagnostic has one already.
inline Diagnostic inFile(Diagnostic diagnostic, const std::string& file) {
    diagnostic.file = diagnostic.file.empty() ? file : diagnostic.file;
    return diagnostic;
}

/// A remedy for a name that is not among `known`, listing the nearest ones.
std::string suggestNames(const std::string& wanted, const std::vector<std::string>& known);

} // namespace ragsmith
