#pragma once

#include "core/character/character.h"
#include "core/simulation/scenario.h"

#include <map>

namespace ragsmith {

/// Which behaviours a character has the limbs for.
class Aptitude {
public:
    /// A ragdoll that does not suit the character lacks nothing here: its run has the error.
    Aptitude(const Character& character, const Assembly& ragdoll);

    /// Why it cannot do that one. Null if it can.
    const Diagnostic* lackFor(Behaviour behaviour) const;

    /// What will not happen of the behaviours that the scenario lists. It plays all the same.
    Diagnostics noticesFor(const Scenario& scenario) const;

private:
    std::map<Behaviour, Diagnostic> lacks_;
    bool fourLegged_ = false;
};

} // namespace ragsmith
