#pragma once

namespace ragsmith {

/// While one exists, Ctrl-C and a request to end are held back, so that the writes under way are finished. As it goes,
/// it ends the program as they would have.
struct Interruption {
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    static bool happened();
};

} // namespace ragsmith
