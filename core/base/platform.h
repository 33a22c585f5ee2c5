#pragma once

#include <tl/expected.hpp>

#include <chrono>
#include <cstdio>
#include <functional>
#include <stop_token>
#include <string>

namespace ragsmith {

/// Returns once the file's bytes would survive a power cut.
bool flushToDisk(std::FILE* file);

/// As a shell matches, in any letter case, but `*` also matches a slash. A folder's pattern matches all in it.
bool matchesPattern(const std::string& pattern, const std::string& path);

struct ChildLimits {
    std::chrono::milliseconds time{10'000};
    size_t memory = size_t(1) << 30; ///< Bytes, beyond what the caller's process holds already.
};

enum class ChildFailure { NotStarted, Crashed, TimedOut, Stopped };

/// Runs `work` in a silent copy of this process and gives back its bytes. Any thread may call this, also several at
/// once. The copy has that thread alone, so `work` must take no lock that the other threads use.
tl::expected<std::string, ChildFailure> runInChildProcess(const std::function<std::string()>& work,
                                                          const ChildLimits& limits, const std::stop_token& stop = {});

} // namespace ragsmith
