#pragma once

#include <filesystem>
#include <string_view>

namespace ragsmith::test {

/// A file of the checkout, such as "resources/sample/mannequin.glb".
std::filesystem::path sourceFile(std::string_view relative);

std::filesystem::path sampleModel();

/// A file of `../shared/rigs`, or an empty path where that folder is absent and the test should be skipped.
std::filesystem::path realRig(std::string_view relative);

/// A new empty folder that goes with the object. Its name has a space and an accent, as users' folders do.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

} // namespace ragsmith::test
