#pragma once

#include "core/import/reader/scene.h"

namespace ragsmith::reader {

/// Refuses an FBX file that is too old or truncated. Assimp would merge the keys and weights of nodes that share a
/// name, so all but the first of them get a stand-in name. Returns the true name for each stand-in.
std::map<std::string, std::string> prepareFbx(std::string& bytes);

} // namespace ragsmith::reader
