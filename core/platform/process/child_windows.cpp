#include "core/platform/process/child.h"

#include "core/platform/disk/files.h"
#include "core/platform/disk/system.h"
#include "core/platform/process/job_windows.h"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>

namespace ragsmith {
namespace {

namespace fs = std::filesystem;

/// Followed by the worker's name and a folder, which holds the request and takes the reply.
constexpr const char* workerFlag = "--worker";
/// The exit code of a worker whose reply is whole. A library that gives up may well exit with 0.
constexpr DWORD replied = 0x5253;

fs::path thisProgram() {
    std::wstring name(32768, 0);
    name.resize(GetModuleFileNameW(nullptr, name.data(), DWORD(name.size())));
    return name;
}

bool writeScratch(const fs::path& file, std::string_view bytes) {
    return bool(std::ofstream(file, std::ios::binary) << bytes << std::flush);
}

tl::expected<std::string, ChildFailure> productOf(bool succeeded, const fs::path& file) {
    Result<std::string> bytes = readFile(file);
    if (!succeeded || !bytes) {
        return tl::unexpected(ChildFailure::Crashed);
    }
    return std::move(*bytes);
}

[[noreturn]] void end(DWORD code) {
    TerminateProcess(GetCurrentProcess(), code);
    std::_Exit(int(code));
}

/// However it fails, it ends at once and with no dialog.
[[noreturn]] void serve(const Worker& worker, const fs::path& folder) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { end(1); });
    _set_error_mode(_OUT_TO_STDERR);
    std::signal(SIGABRT, [](int) { end(1); });
    // The parent removes this folder, also after it has had to end the worker.
    for (const wchar_t* variable : {L"TMP", L"TEMP"}) {
        _wputenv_s(variable, folder.c_str());
    }
    try {
        end(writeScratch(folder / "reply", worker.serve(readFile(folder / "request").value())) ? replied : 1);
    } catch (...) {
        end(1);
    }
}

/// The editor has no console of its own, so it prints in the one that it was started from.
void preparePrinting() {
    for (std::FILE* stream : {stdout, stderr}) {
        if (_get_osfhandle(_fileno(stream)) < 0 &&
            (AttachConsole(ATTACH_PARENT_PROCESS) != 0 || GetLastError() == ERROR_ACCESS_DENIED)) {
            std::freopen("CONOUT$", "w", stream);
        }
        // What goes to a file or a pipe is then the same bytes as on Linux.
        if (_isatty(_fileno(stream)) == 0) {
            _setmode(_fileno(stream), _O_BINARY);
        }
    }
    std::setvbuf(stderr, nullptr, _IONBF, 0); // Or progress would reach a build log only at the end.
}

fs::path variable(const wchar_t* name) {
    const wchar_t* value = _wgetenv(name);
    return value != nullptr ? value : L"";
}

/// Its installer makes a folder for each version, "Blender 4.2", and leaves the PATH alone.
fs::path installedBlender() {
    std::error_code ignored;
    fs::path newest;
    for (const auto& entry : fs::directory_iterator(variable(L"ProgramFiles") / "Blender Foundation", ignored)) {
        if (const fs::path file = entry.path() / "blender.exe"; file.is_absolute() && is_regular_file(file, ignored)) {
            newest = std::max(newest, file);
        }
    }
    return newest;
}

} // namespace

tl::expected<std::string, ChildFailure> ask(const Worker& worker, const std::string& request, const ChildLimits& limits,
                                            const std::stop_token& stop) {
    const ScratchFolder folder;
    if (folder.path().empty() || !writeScratch(folder.path() / "request", request)) {
        return tl::unexpected(ChildFailure::NotStarted);
    }
    const ProcessJob job({thisProgram().string(), workerFlag, worker.name, folder.path().string()},
                         {.memory = limits.memory});
    return job.wait(limits.time, stop).and_then([&](DWORD code) {
        return productOf(code == replied, folder.path() / "reply");
    });
}

void startProgram(int argc, char** argv, const std::vector<Worker>& workers) {
    for (const Worker& worker : workers) {
        if (argc == 4 && argv[1] == std::string_view(workerFlag) && argv[2] == std::string_view(worker.name)) {
            serve(worker, argv[3]);
        }
    }
    preparePrinting();
}

void leaveConsole() {
    FreeConsole();
}

fs::path installFolder() {
    return realPath(thisProgram()).parent_path().parent_path();
}

fs::path findProgram(const std::string& name) {
    std::istringstream folders(variable(L"PATH").string());
    for (std::string folder; std::getline(folders, folder, ';');) {
        std::erase(folder, '"');
        std::error_code ignored;
        fs::path file = fs::path(folder) / (name + ".exe");
        // A relative entry would run what came along with a downloaded model.
        if ((file.is_absolute() || folder.starts_with(R"(\\)")) && is_regular_file(file, ignored)) {
            return file;
        }
    }
    return name == "blender" ? installedBlender() : fs::path();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): Linux writes to it.
tl::expected<std::string, ChildFailure> runProgram(std::vector<std::string> command, const std::string& product) {
    const ScratchFolder folder;
    if (folder.path().empty()) {
        return tl::unexpected(ChildFailure::NotStarted);
    }
    const ProcessJob job(command, {.folder = folder.path()});
    return job.wait() ? readFile(folder.path() / product).value_or("") : "";
}

tl::expected<std::string, ChildFailure> filterThrough(std::vector<std::string> command, const std::string& extension,
                                                      const std::function<void(const Feed&)>& supply) {
    const ScratchFolder folder;
    HANDLE readEnd = nullptr;
    HANDLE writeEnd = nullptr;
    if (folder.path().empty() || CreatePipe(&readEnd, &writeEnd, nullptr, 1 << 20) == 0) {
        return tl::unexpected(ChildFailure::NotStarted);
    }
    Handle pipe = owned(writeEnd);
    command.push_back((folder.path() / ("product" + extension)).string());
    // Our copy of its end is closed at once, so that writing fails when the program has gone.
    const ProcessJob job(command, {.input = owned(readEnd).get()});
    if (job.started()) {
        supply([&](std::string_view bytes) {
            DWORD written = 0;
            return WriteFile(pipe.get(), bytes.data(), DWORD(bytes.size()), &written, nullptr) != 0;
        });
    }
    pipe.reset();
    return job.wait().and_then([&](DWORD code) { return productOf(code == 0, command.back()); });
}

} // namespace ragsmith
