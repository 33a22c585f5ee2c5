#include "app/godot/variant.h"

#include <stdexcept>

namespace ragsmith::godot {

const void* findMethod(const MethodName& method) {
    return engine.classdbGetMethodBind(StringName(method.className).pointer(), StringName(method.name).pointer(),
                                       method.hash);
}

Variant::Variant(bool value) {
    engine.getVariantFromTypeConstructor(Type::Bool)(this, &value);
}

Variant::Variant(uint64_t value) {
    engine.getVariantFromTypeConstructor(Type::Int)(this, &value);
}

Variant::Variant(float value) {
    double wide = value;
    engine.getVariantFromTypeConstructor(Type::Float)(this, &wide);
}

Variant::Variant(const char* text) {
    uintptr_t string = 0;
    engine.stringNewWithUtf8Chars(&string, text);
    engine.getVariantFromTypeConstructor(Type::String)(this, &string);
    engine.variantGetPtrDestructor(Type::String)(&string);
}

Variant::Variant(Vec3 value) {
    engine.getVariantFromTypeConstructor(Type::Vector3)(this, &value);
}

Variant::Variant(const Mat4& value) {
    Transform3D laid = Transform3D::of(value);
    engine.getVariantFromTypeConstructor(Type::Transform3D)(this, &laid);
}

Variant& Variant::operator=(Variant other) noexcept {
    data_.swap(other.data_);
    return *this;
}

Variant Variant::empty(Type type) {
    Variant made;
    CallError error{};
    engine.variantConstruct(type, &made, nullptr, 0, &error);
    return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> entries) {
    Variant made = empty(Type::Dictionary);
    for (const auto& [name, value] : entries) {
        const Variant key(name);
        Flag valid = 0;
        engine.variantSetKeyed(&made, &key, &value, &valid);
    }
    return made;
}

void Variant::readInto(void* value, Type type) const {
    if (engine.variantGetType(this) == type) {
        engine.getVariantToTypeConstructor(type)(value, const_cast<Variant*>(this));
        return;
    }
    Variant converted;
    CallError error{};
    const void* const self = this;
    engine.variantConstruct(type, &converted, &self, 1, &error);
    if (error.error != 0 || engine.variantGetType(&converted) != type) {
        throw std::invalid_argument("an argument is of the wrong type");
    }
    converted.readInto(value, type);
}

Variant Variant::call(const char* method, std::initializer_list<Variant> argument) const {
    Variant result;
    CallError error{};
    const void* const only = argument.begin();
    engine.variantCall(const_cast<Variant*>(this), StringName(method).pointer(), &only, int64_t(argument.size()),
                       &result, &error);
    if (error.error != 0) {
        throw std::invalid_argument("an argument is of the wrong type");
    }
    return result;
}

std::string Variant::text() const {
    auto string = read<uintptr_t>(Type::String);
    std::string utf8(size_t(engine.stringToUtf8Chars(&string, nullptr, 0)), '\0');
    engine.stringToUtf8Chars(&string, utf8.data(), std::ssize(utf8));
    engine.variantGetPtrDestructor(Type::String)(&string);
    return utf8;
}

std::vector<Variant> Variant::items() const {
    std::vector<Variant> all(size_t(call("size").integer()));
    for (int64_t index = 0; index < std::ssize(all); ++index) {
        Flag valid = 0;
        Flag outside = 0;
        engine.variantGetIndexed(this, index, &all[index], &valid, &outside);
    }
    return all;
}

template <class Item>
std::vector<Item> Variant::packed(Type type, const auto& first) const {
    const int64_t count = call("size").integer();
    auto array = read<std::array<uint64_t, packedArrayBytes / 8>>(type);
    const auto* start = count == 0 ? nullptr : static_cast<const Item*>(first(&array, 0));
    std::vector<Item> all(start, start + count);
    engine.variantGetPtrDestructor(type)(&array);
    return all;
}

std::vector<float> Variant::numbers() const {
    return packed<float>(Type::PackedFloat32Array, engine.packedFloat32ArrayOperatorIndexConst);
}

std::vector<Vec3> Variant::vectors() const {
    return packed<Vec3>(Type::PackedVector3Array, engine.packedVector3ArrayOperatorIndexConst);
}

} // namespace ragsmith::godot
