#pragma once

#include "core/model/assembly.h"

// Drive presets, and the chain settings that name them.
namespace ragsmith {

/// As Ragsmith has it, whatever a profile replaces it with. Null for any other name.
const Drive* builtInDrive(std::string_view name);

/// Adds the preset, or replaces that of its name. One that is just as the built-in one is not stored.
void setDrive(Assembly& assembly, const Drive& drive);

/// Of one of the assembly's own presets, everywhere that it is named.
void renameDrive(Assembly& assembly, const std::string& old, const std::string& name);

/// Likewise. What named it goes back to naming none.
void removeDrive(Assembly& assembly, const std::string& name);

/// Copies the named preset from another assembly, if this one has none of that name. Returns the name.
std::string adoptDrive(Assembly& assembly, const Assembly& from, const std::string& name);

/// The chain that is made of just these bodies; otherwise each body's last chain. Each is listed once, that of the last
/// body last.
std::vector<int> chainsOf(const Assembly& assembly, const std::vector<int>& bodies);

/// Copies the joint's drive and the chain's settings from a body of any assembly.
void pasteMuscles(Assembly& assembly, int body, const Assembly& from, int source);

} // namespace ragsmith
