#pragma once

#include "core/base/result.h"
#include "core/character/character.h"

namespace ragsmith::reader {

/// What the reader's process sends back. It failed if `error` has a cause.
struct Reply {
    Diagnostic error;
    Diagnostics warnings;
    Character character;
};

std::string pack(Reply reply);

/// Trusts nothing: a character that comes out has every index in range and every number finite.
Reply unpack(std::string_view bytes);

} // namespace ragsmith::reader
