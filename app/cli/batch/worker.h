#pragma once

#include "app/cli/batch/job.h"
#include "core/platform/process/child.h"

namespace ragsmith::cli {

/// Does `runJob` in a process of its own.
extern const Worker batchWorker;

/// The request for it, and what its reply holds.
std::string packJob(const CastMember& member, const Recipe& recipe, bool targetIsCopy);
Product unpackProduct(const std::string& reply);

} // namespace ragsmith::cli
