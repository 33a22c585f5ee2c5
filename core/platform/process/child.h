#pragma once

#include "core/base/result.h"

#include <chrono>
#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace ragsmith {

struct ChildLimits {
    std::chrono::milliseconds time{10'000};
    size_t memory = size_t(1) << 30; ///< Bytes, beyond what the process holds as it starts.
};

enum class ChildFailure { NotStarted, Crashed, TimedOut, Stopped };

/// Work that is done in a process of its own. On Linux that is a copy of this one with the calling thread alone, so
/// `serve` must take no lock that the other threads use. On Windows it is this program, started again, so `serve` knows
/// nothing but the request, and `main` must give the worker to `startProgram`.
struct Worker {
    const char* name;
    std::string (*serve)(const std::string& request);
};

/// Gives back what the worker replies. It prints nothing. Any thread may call this, also several at once.
tl::expected<std::string, ChildFailure> ask(const Worker& worker, const std::string& request, const ChildLimits& limits,
                                            const std::stop_token& stop = {});

/// Comes first in `main`. In a process that was started to be one of the workers, it serves, and does not return.
void startProgram(int argc, char** argv, const std::vector<Worker>& workers);

/// For a program with windows, once it has no more to print. On Windows it would end with the console that started it,
/// where the prompt has long come back.
void leaveConsole();

/// The folder that holds `bin`, in which the running program is.
std::filesystem::path installFolder();

/// The program of that name on the PATH, or an empty path. On Windows, Blender is also found where its installer puts
/// it.
std::filesystem::path findProgram(const std::string& name);

/// Runs a program silently in a new folder, which also takes its temporary files, and gives back the file `product`
/// that it leaves there: empty if there is none. `command` starts with the program's absolute path. It is for a worker,
/// whose limits it shares. However that ends, the program ends and the folder goes: on Windows, after a kill, a day
/// later.
tl::expected<std::string, ChildFailure> runProgram(std::vector<std::string> command, const std::string& product);

/// Hands bytes to a program. False once that has stopped reading.
using Feed = std::function<bool(std::string_view)>;

/// Runs a program silently on what `supply` feeds to its standard input, and gives back the file that it writes. That
/// is a temporary one whose name ends in `extension`, and is added to `command`, which starts with an absolute path.
tl::expected<std::string, ChildFailure> filterThrough(std::vector<std::string> command, const std::string& extension,
                                                      const std::function<void(const Feed&)>& supply);

} // namespace ragsmith
