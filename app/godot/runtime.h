#pragma once

#include "app/godot/bones.h"

#include <map>
#include <set>

namespace ragsmith::godot {

/// An instance of the class `RagsmithRuntime`: one world of the C interface, and all that the scripts have made in it.
struct Runtime {
    Runtime();
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime();

    RagsmithWorld world = 0;
    std::set<RagsmithHandle> owned;
    std::map<RagsmithRagdoll, Bones> bones;
};

/// The arguments of one call.
struct Arguments {
    std::span<const void* const> all;

    const Variant& operator[](size_t index) const;
};

/// It throws where the C interface refuses.
struct Method {
    const char* name;
    Variant (*call)(Runtime& runtime, Arguments arguments);
};

std::span<const Method> methods();

} // namespace ragsmith::godot
