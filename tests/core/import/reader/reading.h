#pragma once

#include "core/base/result.h"
#include "core/import/read_model.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <stdexcept>

namespace ragsmith::test {

MATCHER_P(isNearPoint, expected, "") {
    *result_listener << "(" << arg.x << ", " << arg.y << ", " << arg.z << ")";
    return glm::distance(arg, expected) < 1e-3F;
}

inline auto isAt(float x, float y, float z) {
    return isNearPoint(Vec3(x, y, z));
}

template <class Number>
std::string bytesOf(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

inline int boneNamed(const Character& character, const std::string& name) {
    const int bone = findBone(character.skeleton, {name});
    if (bone == none) {
        throw std::runtime_error("no bone " + name);
    }
    return bone;
}

inline Vec3 bindPosition(const Character& character, const std::string& name) {
    return character.referencePose[boneNamed(character, name)].position;
}

inline Vec3 positionAt(const Character& character, const std::string& name, float time) {
    return samplePose(character, character.clips.at(0), time)[boneNamed(character, name)].position;
}

class Reading : public testing::Test {
protected:
    Character read(const std::filesystem::path& path) {
        warnings.clear();
        Result<Character> character = readModel(path, warnings);
        if (!character) {
            throw std::runtime_error(describe(character.error()));
        }
        return std::move(*character);
    }

    /// The error as the user sees it, which must name the file and a way out.
    std::string refusal(const std::filesystem::path& path) {
        const Result<Character> character = readModel(path, warnings);
        if (character) {
            ADD_FAILURE() << path << " was read";
            return "";
        }
        EXPECT_EQ(character.error().file, path.string());
        EXPECT_NE(character.error().remedy, "");
        return describe({"", character.error().place, character.error().cause, character.error().remedy});
    }

    ScratchFolder folder;
    Diagnostics warnings;
};

} // namespace ragsmith::test
