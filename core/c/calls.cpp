#include "core/c/calls.h"

#include "core/runtime/rig/arguments.h"

#include <fmt/format.h>

#include <mutex>
#include <unordered_map>

namespace ragsmith::c {
namespace {

struct Registry {
    std::mutex lock;
    std::unordered_map<RagsmithHandle, std::shared_ptr<Object>> objects;
    RagsmithHandle last = 0;
};

/// Never destroyed, since a host may still call while the process ends.
Registry& registry() {
    static auto* const one = new Registry;
    return *one;
}

/// Of a fixed size, so that an error can be kept with no memory left, and a thread has nothing to destroy.
struct LastError {
    char message[1024];
    char code[64];
};
thread_local LastError lastError{};

RagsmithStatus keep(RagsmithStatus status, std::string_view code, std::string_view message) {
    lastError.code[code.copy(lastError.code, sizeof lastError.code - 1)] = 0;
    lastError.message[message.copy(lastError.message, sizeof lastError.message - 1)] = 0;
    return status;
}

} // namespace

RagsmithStatus noteFailure() noexcept {
    try {
        try {
            throw;
        } catch (const Refusal& refusal) {
            return keep(refusal.status, refusal.error.code, describe(refusal.error));
        }
    } catch (const std::exception& failure) {
        return keep(RagsmithFailed, "failed", failure.what());
    } catch (...) {
        return keep(RagsmithFailed, "failed", "the call has failed");
    }
}

RagsmithHandle enrol(std::shared_ptr<Object> object) {
    const std::scoped_lock held(registry().lock);
    const RagsmithHandle handle = object->handle = ++registry().last;
    registry().objects.emplace(handle, std::move(object));
    return handle;
}

std::shared_ptr<Object> lookUp(RagsmithHandle handle) {
    const std::scoped_lock held(registry().lock);
    const auto found = registry().objects.find(handle);
    return found == registry().objects.end() ? nullptr : found->second;
}

void refuseHandle(RagsmithHandle handle, const char* kind) {
    refuse("bad-handle",
           {.cause = fmt::format("{} is the handle of no {}", handle, kind),
            .remedy = "Use one that was created and has not been destroyed."},
           RagsmithBadHandle);
}

void refuseValue(const char* field, std::string cause) {
    refuse("bad-value", {.place = field, .cause = std::move(cause), .remedy = "Correct the value."});
}

size_t checkedSize(uint32_t size, const char* field) {
    constexpr uint32_t largest = 4096;
    if (size < sizeof size || size > largest || size % sizeof size != 0) {
        refuse("bad-value", {.place = field,
                             .cause = fmt::format("its size is {}", size),
                             .remedy = "Zero the struct, and set its size to its sizeof."});
    }
    return size;
}

void checkTail(const void* sized, size_t known, size_t size, const char* field) {
    const auto tail = std::span(static_cast<const char*>(sized), size).subspan(std::min(known, size));
    if (std::ranges::any_of(tail, std::identity())) {
        refuse("newer-release", {.place = field,
                                 .cause = "it sets a field that this release does not have",
                                 .remedy = "Use the library that came with the header."});
    }
}

Vec3 readPoint(const RagsmithVec3* point, const char* field) {
    const Vec3 read = fromC(need(point, field));
    must(checkPoint(field, read));
    return read;
}

Transform readFrame(const RagsmithFrame* frame, const char* field) {
    const Transform read = fromC(need(frame, field));
    must(checkFrame(field, read));
    return read;
}

} // namespace ragsmith::c

using namespace ragsmith::c;

const char* ragsmithError() {
    return lastError.message;
}

const char* ragsmithErrorCode() {
    return lastError.code;
}

RagsmithStatus ragsmithDestroy(RagsmithHandle handle) {
    return guarded([&] {
        // It goes once the lock is free again.
        const std::shared_ptr<Object> object = lookUp(handle);
        if (!object && handle != 0) {
            refuseHandle(handle, "object");
        }
        const std::scoped_lock held(registry().lock);
        registry().objects.erase(handle);
    });
}

int32_t ragsmithHandleCount() {
    const std::scoped_lock held(registry().lock);
    return int32_t(registry().objects.size());
}
