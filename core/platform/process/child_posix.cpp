#include "core/platform/process/child.h"

#include "core/platform/disk/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <span>
#include <sstream>

namespace ragsmith {
namespace {

using Clock = std::chrono::steady_clock;

/// The child's end of the pipe, the first descriptor after the standard three.
constexpr int replyDescriptor = 3;

void limitMemory(size_t extra) {
    size_t pages = 0;
    rlimit limit{};
    if (std::ifstream("/proc/self/statm") >> pages && getrlimit(RLIMIT_AS, &limit) == 0) {
        limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, pages * sysconf(_SC_PAGESIZE) + extra);
        setrlimit(RLIMIT_AS, &limit);
    }
}

/// Cuts the child off from the parent's terminal, files and crash handlers, and ties its life to the parent's.
void isolate(pid_t parent, int pipe) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(1);
    }
    prctl(PR_SET_DUMPABLE, 0);
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPIPE, SIGINT, SIGTERM}) {
        std::signal(number, SIG_DFL);
    }
    dup2(pipe, replyDescriptor);
    closefrom(replyDescriptor + 1);
    const int nowhere = open("/dev/null", O_RDWR);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        dup2(nowhere, standard);
    }
}

void send(std::span<const char> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = write(replyDescriptor, bytes.data(), bytes.size());
        if (sent < 0 && errno != EINTR) {
            _exit(1);
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
}

/// Never unwinds into the parent's frames, and runs none of its exit handlers.
[[noreturn]] void serve(const std::function<std::string()>& work, size_t memory) {
    try {
        limitMemory(memory);
        const std::string reply = work();
        const size_t size = reply.size();
        send({reinterpret_cast<const char*>(&size), sizeof size});
        send(reply);
        _exit(0);
    } catch (...) {
        _exit(1);
    }
}

/// The parent's hold on a child, which ends with the object.
class Child {
public:
    Child(pid_t id, int pipe) : id_(id), pipe_(pipe) {}
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    ~Child() {
        close(pipe_);
        if (id_ > 0 && waitpid(id_, nullptr, WNOHANG) == 0) {
            kill(id_, SIGKILL);
            while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
            }
        }
    }

    tl::expected<void, ChildFailure> receive(std::span<char> bytes, Clock::time_point deadline,
                                             const std::stop_token& stop) const {
        constexpr int stopCheckMilliseconds = 20;
        while (!bytes.empty()) {
            if (stop.stop_requested()) {
                return tl::unexpected(ChildFailure::Stopped);
            }
            pollfd waiting{pipe_, POLLIN, 0};
            if (poll(&waiting, 1, stopCheckMilliseconds) > 0) {
                const ssize_t got = read(pipe_, bytes.data(), bytes.size());
                if (got == 0 || (got < 0 && errno != EINTR)) {
                    return tl::unexpected(ChildFailure::Crashed);
                }
                bytes = bytes.subspan(std::max<ssize_t>(got, 0));
            } else if (Clock::now() > deadline) {
                return tl::unexpected(ChildFailure::TimedOut);
            }
        }
        return {};
    }

private:
    pid_t id_;
    int pipe_;
};

[[noreturn]] void become(std::vector<std::string>& command, const std::string& folder, const sigset_t& blocked) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    closefrom(replyDescriptor);
    sigprocmask(SIG_UNBLOCK, &blocked, nullptr);
    for (const char* variable : {"TMPDIR", "TMP", "TEMP"}) {
        setenv(variable, folder.c_str(), 1);
    }
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    if (chdir(folder.c_str()) == 0) {
        execv(arguments[0], arguments.data());
    }
    _exit(1);
}

/// Runs in a process of its own, which outlives a killed parent for long enough to clean up.
std::string supervise(std::vector<std::string>& command, const std::string& product) {
    std::signal(SIGCHLD, SIG_DFL);
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGCHLD);
    sigaddset(&endings, SIGTERM);
    sigprocmask(SIG_BLOCK, &endings, nullptr);
    setsid(); // Out of the reach of the terminal's Ctrl+C.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    std::string folder = std::filesystem::absolute(std::filesystem::temp_directory_path() / "ragsmith-XXXXXX");
    if (mkdtemp(folder.data()) == nullptr) {
        _exit(1);
    }
    const pid_t id = fork();
    if (id == 0) {
        become(command, folder, endings);
    }
    if (id > 0) {
        setpgid(id, id); // Whichever of the two runs first.
        int signal = 0;
        sigwait(&endings, &signal);
        kill(-id, SIGKILL);
        waitpid(id, nullptr, 0);
    }
    std::string bytes = readFile(std::filesystem::path(folder) / product).value_or("");
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
    return bytes;
}

tl::expected<std::string, ChildFailure> runInChildProcess(const std::function<std::string()>& work,
                                                          const ChildLimits& limits, const std::stop_token& stop) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        return tl::unexpected(ChildFailure::NotStarted);
    }
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
    const pid_t parent = getpid();
    const pid_t id = fork();
    if (id == 0) {
        isolate(parent, ends[1]);
        serve(work, limits.memory);
    }
    close(ends[1]);
    const Child child(id, ends[0]);
    if (id < 0) {
        return tl::unexpected(ChildFailure::NotStarted);
    }
    const Clock::time_point deadline = Clock::now() + limits.time;
    size_t size = 0;
    if (const auto got = child.receive({reinterpret_cast<char*>(&size), sizeof size}, deadline, stop); !got) {
        return tl::unexpected(got.error());
    }
    if (size > limits.memory) {
        return tl::unexpected(ChildFailure::Crashed);
    }
    std::string reply(size, '\0');
    if (const auto got = child.receive(reply, deadline, stop); !got) {
        return tl::unexpected(got.error());
    }
    return reply;
}

} // namespace

tl::expected<std::string, ChildFailure> ask(const Worker& worker, const std::string& request, const ChildLimits& limits,
                                            const std::stop_token& stop) {
    return runInChildProcess([&] { return worker.serve(request); }, limits, stop);
}

// A copy of the process needs no finding of its worker.
void startProgram(int /*argc*/, char** /*argv*/, const std::vector<Worker>& /*workers*/) {}

void leaveConsole() {}

std::filesystem::path installFolder() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
}

std::filesystem::path findProgram(const std::string& name) {
    const char* variable = std::getenv("PATH");
    std::istringstream folders(variable != nullptr ? variable : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::error_code ignored;
        std::filesystem::path file = std::filesystem::path(folder) / name;
        // A relative entry would run what came along with a downloaded model.
        if (file.is_absolute() && is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) {
            return file;
        }
    }
    return {};
}

tl::expected<std::string, ChildFailure> runProgram(std::vector<std::string> command, const std::string& product) {
    // The caller's limits are the ones that count.
    constexpr ChildLimits wide{std::chrono::years(1), size_t(1) << 40};
    return runInChildProcess([&] { return supervise(command, product); }, wide, {});
}

} // namespace ragsmith
