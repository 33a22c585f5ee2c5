#include "core/platform/process/interruption.h"

#include <windows.h>

#include <atomic>

namespace ragsmith {
namespace {

constinit std::atomic<bool> caught = false;

/// Runs on a thread of its own.
BOOL WINAPI holdBack(DWORD event) {
    caught = true;
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE); // The console is closing, and Windows ends the program as this returns, or in a few seconds.
    }
    return TRUE;
}

} // namespace

Interruption::Interruption() {
    SetConsoleCtrlHandler(holdBack, TRUE);
}

Interruption::~Interruption() {
    if (happened()) {
        ExitProcess(CONTROL_C_EXIT);
    }
    SetConsoleCtrlHandler(holdBack, FALSE);
}

bool Interruption::happened() {
    return caught;
}

} // namespace ragsmith
