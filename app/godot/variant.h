#pragma once

#include "app/godot/engine.h"
#include "core/base/transform.h"

#include <array>
#include <initializer_list>
#include <string>
#include <vector>

namespace ragsmith::godot {

/// As Godot lays it out.
struct Transform3D {
    Mat3 rows{1};
    Vec3 origin{0};

    static Transform3D of(const Mat4& matrix) { return {glm::transpose(Mat3(matrix)), matrix[3]}; }
    Mat4 matrix() const {
        return {Vec4(glm::transpose(rows)[0], 0), Vec4(glm::transpose(rows)[1], 0), Vec4(glm::transpose(rows)[2], 0),
                Vec4(origin, 1)};
    }
};

class StringName {
public:
    explicit StringName(const char* text) { engine.stringNameNewWithUtf8Chars(pointer(), text); }
    StringName(const StringName&) = delete;
    StringName& operator=(const StringName&) = delete;
    ~StringName() { engine.variantGetPtrDestructor(Type::StringName)(pointer()); }

    void* pointer() { return static_cast<void*>(&data_); }

private:
    void* data_ = nullptr;
};

const void* findMethod(const MethodName& method);

/// Any of Godot's values. Reading it as what it cannot become throws `std::invalid_argument`.
class Variant {
public:
    Variant() = default;
    Variant(bool value);
    Variant(int value) : Variant(uint64_t(int64_t(value))) {}
    Variant(uint64_t value);
    Variant(float value);
    Variant(const char* text);
    Variant(Vec3 value);
    Variant(const Mat4& value);
    Variant(const Variant& other) { engine.variantNewCopy(this, &other); }
    Variant& operator=(Variant other) noexcept;
    ~Variant() { engine.variantDestroy(this); }

    /// An empty array or dictionary.
    static Variant empty(Type type);
    static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);

    bool isNil() const { return engine.variantGetType(this) == Type::Nil; }
    int64_t integer() const { return read<int64_t>(Type::Int); }
    float number() const { return float(read<double>(Type::Float)); }
    Vec3 vector() const { return read<Vec3>(Type::Vector3); }
    Mat4 matrix() const { return read<Transform3D>(Type::Transform3D).matrix(); }
    void* object() const { return read<void*>(Type::Object); }
    std::string text() const;
    std::vector<Variant> items() const;
    std::vector<float> numbers() const;
    std::vector<Vec3> vectors() const;

    /// Of a dictionary: nil where there is no such key.
    Variant operator[](const char* key) const { return call("get", {key}); }
    void append(const Variant& item) { call("append", {item}); }

private:
    template <class Value>
    Value read(Type type) const {
        Value value{};
        readInto(static_cast<void*>(&value), type);
        return value;
    }
    void readInto(void* value, Type type) const;
    Variant call(const char* method, std::initializer_list<Variant> argument = {}) const;

    template <class Item>
    std::vector<Item> packed(Type type, const auto& first) const;

    alignas(8) std::array<std::byte, variantBytes> data_{}; ///< All zero is nil.
};

} // namespace ragsmith::godot
