#pragma once

#include <tl/expected.hpp>

#include <string>
#include <vector>

namespace ragsmith {

/// An error, warning or notice. Only `cause` is always filled.
struct Diagnostic {
    std::string file;
    std::string place;  ///< A line, a JSON pointer or a bone.
    std::string cause;  ///< Lower case, no full stop: "the file is empty".
    std::string remedy; ///< A sentence: "Export it again."

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

template <class T = void>
using Result = tl::expected<T, Diagnostic>;

inline tl::unexpected<Diagnostic> fail(Diagnostic error) {
    return tl::unexpected(std::move(error));
}

/// Names the file, unless the diagnostic has one already.
inline Diagnostic inFile(Diagnostic diagnostic, const std::string& file) {
    diagnostic.file = diagnostic.file.empty() ? file : diagnostic.file;
    return diagnostic;
}

/// One line: "hero.fbx: line 3: the cause. The remedy."
std::string describe(const Diagnostic& diagnostic);

/// A remedy for a name that is not among `known`, listing the nearest ones.
std::string suggestNames(const std::string& wanted, const std::vector<std::string>& known);

} // namespace ragsmith
