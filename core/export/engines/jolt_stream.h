#pragma once

#include "core/base/transform.h"

#include <map>
#include <string>
#include <vector>

namespace ragsmith::engines {

/// Jolt's text object stream. It declares each class with the fields that are written, and Jolt gives the others their
/// defaults, so all objects of one class must have the same fields.
class JoltStream {
public:
    struct Value {
        std::string type;
        std::string text;
    };
    using Fields = std::vector<std::pair<std::string, Value>>;

    static Value of(bool value);
    static Value of(uint8_t value);
    static Value of(int value); ///< Not negative: a count, an index or an enumerator.
    static Value of(float value);
    static Value of(const Vec3& value);
    static Value of(const Quat& value);
    static Value of(const Mat3& value);
    static Value of(const std::string& printableText);
    static Value array(const std::string& itemType, const std::vector<Value>& items);
    static Value null(const std::string& base);

    /// One that lies inside another.
    Value member(const std::string& type, const Fields& fields);

    /// Adds an object, and returns a reference to it for a field that refers to a `base`.
    Value object(const std::string& type, const std::string& base, const Fields& fields);

    /// The file, whose main object is the last that was added.
    std::string text() const;

private:
    std::map<std::string, std::string> declarations_; ///< By class.
    std::vector<std::string> objects_;
};

} // namespace ragsmith::engines
