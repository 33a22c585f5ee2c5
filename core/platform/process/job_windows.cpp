#include "core/platform/process/job_windows.h"

#include <fmt/format.h>

#include <array>
#include <mutex>
#include <random>

namespace ragsmith {
namespace {

namespace fs = std::filesystem;

/// As the C library takes it apart again: backslashes count double before a quotation mark.
std::wstring commandLineOf(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        line += line.empty() ? "\"" : " \"";
        size_t backslashes = 0;
        for (const char letter : word) {
            line.append(letter == '"' ? backslashes + 1 : 0, '\\').push_back(letter);
            backslashes = letter == '\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, '\\').push_back('"');
    }
    return fs::path(line).native();
}

Handle makeJob(size_t memory) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                              JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                              (memory > 0 ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0);
    limits.ProcessMemoryLimit = memory;
    Handle job = owned(CreateJobObjectW(nullptr, nullptr));
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

Handle inheritable(HANDLE handle) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return owned(copy);
}

constexpr std::wstring_view scratchPrefix = L"ragsmith-scratch-";

/// Those of a process that was killed. None is in use for a day.
void removeOldScratch(const fs::path& temporary) {
    const auto yesterday = fs::file_time_type::clock::now() - std::chrono::days(1);
    std::error_code error;
    for (fs::directory_iterator entry(temporary, error), end; !error && entry != end; entry.increment(error)) {
        if (std::error_code unknown; entry->path().filename().native().starts_with(scratchPrefix) &&
                                     entry->last_write_time(unknown) < yesterday && !unknown) {
            fs::remove_all(entry->path(), unknown);
        }
    }
}

bool hasProcesses(HANDLE job) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count{};
    QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &count, sizeof count, nullptr);
    return count.ActiveProcesses > 0;
}

} // namespace

ScratchFolder::ScratchFolder() {
    std::error_code error;
    const fs::path temporary = fs::temp_directory_path(error);
    static std::once_flag cleared;
    std::call_once(cleared, removeOldScratch, temporary);
    const fs::path folder = (temporary / scratchPrefix).concat(fmt::format("{:08x}", std::random_device()()));
    if (!error && fs::create_directory(folder, error)) {
        path_ = folder;
    }
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

ProcessJob::ProcessJob(const std::vector<std::string>& command, const JobSetting& setting)
    : job_(makeJob(setting.memory)) {
    const Handle nowhere = owned(CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                             nullptr, OPEN_EXISTING, 0, nullptr));
    const Handle input = inheritable(setting.input != nullptr ? setting.input : nowhere.get());
    const Handle output = inheritable(nowhere.get());

    // It gets these two alone, and none that another thread is handing on.
    std::array inherited{input.get(), output.get()};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> attributes(size);
    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start,
                                         .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                                         .hStdInput = input.get(),
                                         .hStdOutput = output.get(),
                                         .hStdError = output.get()},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(inherited.data()), sizeof inherited, nullptr, nullptr);

    // It waits until it is in the job, so that what it starts is in there too.
    std::wstring line = commandLineOf(command);
    PROCESS_INFORMATION made{};
    if (CreateProcessW(fs::path(command[0]).c_str(), line.data(), nullptr, nullptr, TRUE,
                       CREATE_SUSPENDED | CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                       setting.folder.empty() ? nullptr : setting.folder.c_str(), &start.StartupInfo, &made) != 0) {
        process_ = owned(made.hProcess);
        AssignProcessToJobObject(job_.get(), made.hProcess);
        ResumeThread(owned(made.hThread).get());
    }
    DeleteProcThreadAttributeList(start.lpAttributeList);
}

ProcessJob::~ProcessJob() {
    if (started()) {
        TerminateJobObject(job_.get(), 1);
        // Their files can be removed only once they have gone.
        constexpr DWORD patienceMilliseconds = 2000;
        WaitForSingleObject(process_.get(), patienceMilliseconds);
        for (DWORD waited = 0; waited < patienceMilliseconds && hasProcesses(job_.get()); waited += 10) {
            Sleep(10);
        }
    }
}

tl::expected<DWORD, ChildFailure> ProcessJob::wait(std::chrono::milliseconds limit, const std::stop_token& stop) const {
    if (!started()) {
        return tl::unexpected(ChildFailure::NotStarted);
    }
    constexpr DWORD stopCheckMilliseconds = 20;
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (!stop.stop_requested()) {
        if (WaitForSingleObject(process_.get(), stopCheckMilliseconds) != WAIT_TIMEOUT) {
            DWORD code = 1;
            GetExitCodeProcess(process_.get(), &code);
            return code;
        }
        if (std::chrono::steady_clock::now() > deadline) {
            return tl::unexpected(ChildFailure::TimedOut);
        }
    }
    return tl::unexpected(ChildFailure::Stopped);
}

} // namespace ragsmith
