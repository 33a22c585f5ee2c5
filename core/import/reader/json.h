#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace ragsmith::reader {

/// A view of a JSON value that may be absent. A value of the wrong type refuses the file.
class Json {
public:
    Json() = default;
    explicit Json(const nlohmann::json* value, std::string_view key = {}) : value_(value), key_(key) {}

    explicit operator bool() const { return value_ != nullptr; }
    std::string_view key() const { return key_; }

    Json operator[](std::string_view key) const;

    /// The item of this list that `index` refers to; absent if `index` is.
    Json at(Json index) const;
    Json at(size_t index) const;

    /// Of a list or an object.
    std::vector<Json> items() const;
    size_t size() const;

    std::string_view text() const;
    bool isText() const;
    bool isStructured() const;
    bool isTrue() const;
    float number(float fallback) const;
    size_t whole(size_t fallback = 0) const;

    /// A list of numbers as a vector.
    template <class Vector>
    Vector numbers(Vector fallback) const {
        for (int i = 0; value_ != nullptr && i < Vector::length(); ++i) {
            fallback[i] = at(i).number(0);
        }
        return fallback;
    }

private:
    void require(bool holds, std::string_view what) const;

    const nlohmann::json* value_ = nullptr;
    std::string_view key_;
};

std::shared_ptr<const nlohmann::json> parseJson(std::string_view text);

} // namespace ragsmith::reader
