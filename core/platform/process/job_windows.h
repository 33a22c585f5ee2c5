#pragma once

#include "core/platform/disk/handle_windows.h"
#include "core/platform/process/child.h"

namespace ragsmith {

/// A new folder among the temporary files, which goes with the object.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    /// Empty if none could be made.
    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

struct JobSetting {
    std::filesystem::path folder; ///< To run in. Empty: this process's.
    HANDLE input = nullptr;       ///< Null: nothing to read.
    size_t memory = 0;            ///< Bytes for each process. 0: no limit.
};

/// A silent program, out of the reach of Ctrl-C, and all that it starts. They end with the object or with this process.
class ProcessJob {
public:
    ProcessJob(const std::vector<std::string>& command, const JobSetting& setting);
    ~ProcessJob();
    ProcessJob(const ProcessJob&) = delete;
    ProcessJob& operator=(const ProcessJob&) = delete;

    bool started() const { return process_ != nullptr; }

    /// The program's exit code.
    tl::expected<DWORD, ChildFailure> wait(std::chrono::milliseconds limit = std::chrono::years(1),
                                           const std::stop_token& stop = {}) const;

private:
    Handle job_;
    Handle process_;
};

} // namespace ragsmith
