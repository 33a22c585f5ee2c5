#pragma once

#include "core/export/engines.h"
#include "core/export/engines/losses.h"
#include "core/runtime/rig/definition.h"

namespace ragsmith::engines {

struct Job {
    const Character& character;
    const Assembly& profile; ///< As it was authored. Physics takes that of `def`.
    const Source& source;
    const RagdollDef& def; ///< Gives every export the masses, inertias and friction torques that the runtime uses.
    const ExportOptions& options;
};

// Each returns the bytes of its file, and adds what the format could not hold to `losses`.
Result<std::string> writeBullet(const Job& job, Losses& losses);
Result<std::string> writeMjcf(const Job& job, Losses& losses);
Result<std::string> writeGltf(const Job& job, Losses& losses);
Result<std::string> writeGodot3(const Job& job, Losses& losses);
Result<std::string> writeGodot4(const Job& job, Losses& losses);
Result<std::string> writeUnity(const Job& job, Losses& losses);
Result<std::string> writeJolt(const Job& job, Losses& losses);
Result<std::string> writeUnreal(const Job& job, Losses& losses);

} // namespace ragsmith::engines
