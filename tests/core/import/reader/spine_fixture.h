#pragma once

#include "tests/core/import/reader/reading.h"

namespace ragsmith::test {

/// Each test runs in the syntax of 3.8 and of 4.2. Every expected point is worked out by hand.
class SpineReading : public Reading, public testing::WithParamInterface<std::string> {
protected:
    /// For a key or a value that differs between the two.
    static std::string either(const std::string& old, const std::string& recent) {
        return GetParam().starts_with("3.8") ? old : recent;
    }

    /// `members` are those of the file's object, but for "skeleton".
    std::filesystem::path write(const std::string& members) {
        return folder.write("figure.json", R"({"skeleton": {"spine": ")" + GetParam() + "\"}," + members + "}");
    }

    Character skeleton(const std::string& members) { return read(write(members)); }
};

MATCHER_P2(isAbout, x, y, "") {
    *result_listener << "(" << arg.x << ", " << arg.y << ", " << arg.z << ")";
    return glm::distance(arg, Vec3(x, y, 0)) < 0.02F;
}

} // namespace ragsmith::test
