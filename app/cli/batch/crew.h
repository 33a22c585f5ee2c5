#pragma once

#include "app/cli/batch/ledger.h"

namespace ragsmith::cli {

/// While one exists, Ctrl-C and a request to end are held back, so that the writes under way are finished. As it goes,
/// it ends the program by that signal.
struct Interruption {
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    static bool happened();
};

/// Takes each member through its job, a worker process each, and writes what comes back. Progress goes to standard
/// error. Gives the report's entries in the cast's order, of no use after an interruption.
Json workThrough(const std::vector<CastMember>& cast, const Recipe& recipe, const Ledger& ledger);

} // namespace ragsmith::cli
