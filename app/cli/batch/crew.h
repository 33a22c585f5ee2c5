#pragma once

#include "app/cli/batch/ledger.h"

namespace ragsmith::cli {

/// Takes each member through its job, a worker process each, and writes what comes back. Progress goes to standard
/// error. Gives the report's entries in the cast's order, of no use after an interruption.
Json workThrough(const std::vector<CastMember>& cast, const Recipe& recipe, const Ledger& ledger);

} // namespace ragsmith::cli
