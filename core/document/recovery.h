#pragma once

#include "core/document/document.h"

namespace ragsmith {

/// Work that was never saved, as two files: the profile, and beside it the path that it was to be saved to.
class Autosave {
public:
    /// `file` ends in ".json".
    explicit Autosave(std::filesystem::path file) : file_(std::move(file)) {}

    const std::filesystem::path& file() const { return file_; }

    /// Writes a modified document, and discards the files of any other.
    Result<> keep(const Document& document) const;
    void discard() const;

    /// The profile's own file. Empty if it had never been saved.
    std::filesystem::path intendedPath() const;

private:
    std::filesystem::path noteFile() const;

    std::filesystem::path file_;
};

} // namespace ragsmith
