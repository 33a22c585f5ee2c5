#include "tests/support/files.h"

#include <fstream>
#include <random>
#include <string>

namespace ragsmith::test {

namespace fs = std::filesystem;

fs::path sourceFile(std::string_view relative) {
    return fs::path(RAGSMITH_SOURCE_DIR) / relative;
}

fs::path sampleModel() {
    return sourceFile("resources/sample/mannequin.glb");
}

fs::path realRig(std::string_view relative) {
    const fs::path rigs = sourceFile("../shared/rigs").lexically_normal();
    return fs::exists(rigs) ? rigs / relative : fs::path();
}

ScratchFolder::ScratchFolder() {
    do {
        path_ = fs::temp_directory_path() / ("ragsmith tést " + std::to_string(std::random_device()()));
    } while (!fs::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
    fs::path file = path_ / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

} // namespace ragsmith::test
