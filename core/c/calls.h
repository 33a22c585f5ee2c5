#pragma once

#include "core/base/failure.h"
#include "core/c/values.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>

// What every function of the C interface shares: errors, handles, and the way in and out for its structs.
namespace ragsmith::c {

/// Thrown inside a call, and turned into its status by `guarded`.
struct Refusal {
    Diagnostic error;
    RagsmithStatus status;
};

[[noreturn]] inline void refuse(const char* code, Diagnostic error, RagsmithStatus status = RagsmithBadArgument) {
    throw Refusal{coded(code, std::move(error)), status};
}

template <class Value>
Value must(Result<Value> result, RagsmithStatus status = RagsmithBadArgument) {
    if (!result) {
        throw Refusal{std::move(result.error()), status};
    }
    if constexpr (!std::is_void_v<Value>) {
        return std::move(*result);
    }
}

/// Keeps the exception that is being handled as this thread's last error.
RagsmithStatus noteFailure() noexcept;

RagsmithStatus guarded(const auto& call) noexcept {
    try {
        call();
        return RagsmithOk;
    } catch (...) {
        return noteFailure();
    }
}

/// What a handle stands for.
struct Object {
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    RagsmithHandle handle = 0;
};

RagsmithHandle enrol(std::shared_ptr<Object> object);

/// Null for a handle that is not in use.
std::shared_ptr<Object> lookUp(RagsmithHandle handle);

[[noreturn]] void refuseHandle(RagsmithHandle handle, const char* kind);

template <class Kind>
std::shared_ptr<Kind> find(RagsmithHandle handle) {
    std::shared_ptr<Kind> object = std::dynamic_pointer_cast<Kind>(lookUp(handle));
    if (!object) {
        refuseHandle(handle, Kind::kind);
    }
    return object;
}

[[noreturn]] void refuseValue(const char* field, std::string cause);

template <class Value>
Value& need(Value* pointer, const char* field) {
    if (!pointer) {
        refuseValue(field, "it is null");
    }
    return *pointer;
}

template <class Value>
std::span<Value> listOf(Value* first, int64_t count, const char* field) {
    if (count < 0) {
        refuseValue(field, "its count is negative");
    }
    return {count == 0 ? nullptr : &need(first, field), size_t(count)};
}

/// The `size` of a struct, once it is known to be possible.
size_t checkedSize(uint32_t size, const char* field);

/// Refuses a struct of a later release, unless its new fields are at their defaults.
void checkTail(const void* sized, size_t known, size_t size, const char* field);

/// A struct of any release, as one of this release. Null gives the defaults.
template <class Sized>
Sized readSized(const Sized* given, const char* field) {
    Sized whole{};
    if (given) {
        const size_t size = checkedSize(given->size, field);
        checkTail(given, sizeof whole, size, field);
        std::memcpy(&whole, given, std::min(size, sizeof whole));
    }
    return whole;
}

/// Fills in what the caller's struct has room for. `make` runs only if there is a struct.
template <class Sized>
void writeSized(Sized* out, const char* field, const auto& make) {
    const size_t size = checkedSize(need(out, field).size, field);
    Sized whole = make();
    whole.size = uint32_t(size);
    std::memcpy(out, &whole, std::min(size, sizeof whole));
}

/// Each refuses what is null or not finite.
Vec3 readPoint(const RagsmithVec3* point, const char* field);
Transform readFrame(const RagsmithFrame* frame, const char* field);

} // namespace ragsmith::c
