#include "core/platform/process/interruption.h"

#include <atomic>
#include <csignal>

namespace ragsmith {
namespace {

constinit std::atomic<int> caughtSignal = 0;

} // namespace

Interruption::Interruption() {
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int caught) { caughtSignal = caught; });
    }
}

Interruption::~Interruption() {
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, SIG_DFL);
    }
    if (happened()) {
        std::raise(caughtSignal);
    }
}

bool Interruption::happened() {
    return caughtSignal != 0;
}

} // namespace ragsmith
