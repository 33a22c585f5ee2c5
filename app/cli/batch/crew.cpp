#include "app/cli/batch/crew.h"

#include "app/cli/batch/worker.h"
#include "app/cli/report/report.h"
#include "core/base/failure.h"
#include "core/platform/disk/files.h"
#include "core/platform/process/child.h"
#include "core/platform/process/interruption.h"

#include <fmt/format.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace ragsmith::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Bytes of address space. A software OpenGL driver maps far more than it uses.
constexpr size_t workerMemory = size_t(32) << 30;

Diagnostic explain(ChildFailure failure, float timeout) {
    if (failure == ChildFailure::TimedOut) {
        return coded("timed-out", {.cause = fmt::format("the work on it took longer than {:g} s", timeout),
                                   .remedy = "Raise --timeout, or leave it out."});
    }
    if (failure == ChildFailure::NotStarted) {
        return coded("no-process", {.cause = "the system would not start a process for it",
                                    .remedy = "Try again with fewer --jobs."});
    }
    return coded("worker-crashed", {.cause = "its worker crashed or was killed",
                                    .remedy = "Run it again; if memory is short, with fewer --jobs."});
}

std::string describeWait(double seconds) {
    const auto whole = long(std::ceil(seconds));
    return whole < 90 ? fmt::format("{} s", whole) : fmt::format("{} min", (whole + 30) / 60);
}

class Crew {
public:
    Crew(const std::vector<CastMember>& cast, const Recipe& recipe, const Ledger& ledger)
        : cast_(cast), recipe_(recipe), ledger_(ledger), entries_(cast.size(), Json()) {}

    Json run() {
        for (size_t index = 0; index < cast_.size() && !Interruption::happened(); ++index) {
            const CastMember& member = cast_[index];
            if (auto known = recipe_.options.force || member.obstacle ? std::nullopt : ledger_.recall(member)) {
                entries_[index] = std::move(*known);
                entries_[index]["unchanged"] = true;
            } else {
                due_.push_back(index);
            }
        }
        fmt::print(stderr, "{}: {} unchanged, {} to do\n", counted(cast_.size(), "model file"),
                   cast_.size() - due_.size(), due_.size());
        const size_t jobs =
            recipe_.options.jobs > 0 ? recipe_.options.jobs : std::max(1U, std::thread::hardware_concurrency());
        started_ = Clock::now();
        std::vector<std::jthread> threads;
        while (threads.size() < std::min(jobs, due_.size())) {
            threads.emplace_back([this](const std::stop_token& stop) { serve(stop); });
        }
        // A signal handler can do no more than set a flag.
        std::unique_lock lock(mutex_);
        while (done_ < due_.size() && !Interruption::happened()) {
            progressed_.wait_for(lock, std::chrono::milliseconds(20));
        }
        lock.unlock();
        std::ranges::for_each(threads, &std::jthread::request_stop);
        threads.clear();
        return std::move(entries_);
    }

private:
    void serve(const std::stop_token& stop) {
        for (size_t turn = next_++; turn < due_.size() && !stop.stop_requested(); turn = next_++) {
            const CastMember& member = cast_[due_[turn]];
            Result<Json> entry = member.obstacle ? fail(*member.obstacle) : process(member, stop);
            if (!entry && Interruption::happened()) {
                return;
            }
            const std::scoped_lock lock(mutex_);
            entries_[due_[turn]] = entry ? std::move(*entry) : failure(member, entry.error());
            ++done_;
            showProgress(entries_[due_[turn]]);
            progressed_.notify_one();
        }
    }

    Json failure(const CastMember& member, Diagnostic error) const {
        Json entry{{"model", member.name}};
        error.file = shownPath(inFile(error, member.model.string()).file, recipe_.folders);
        addError(entry, error);
        return Json::parse(formatJson(entry));
    }

    Result<Json> process(const CastMember& member, const std::stop_token& stop) const {
        const float timeout = recipe_.options.timeout;
        const ChildLimits limits{std::chrono::milliseconds(int64_t(timeout * 1000)), workerMemory};
        const auto bytes = ask(batchWorker, packJob(member, recipe_, ledger_.isCopy(member)), limits, stop);
        if (!bytes) {
            return fail(explain(bytes.error(), timeout));
        }
        Product product = unpackProduct(*bytes);
        // An error may pass, so it is not recorded.
        return (product.entry.contains("error") ? Result<>() : write(member, product)).map([&] {
            return std::move(product.entry);
        });
    }

    Result<> write(const CastMember& member, const Product& product) const {
        if (product.inputs.at(member.target.string()) != digestOf(member.target)) {
            return fail("changed-meanwhile",
                        {member.target.string(), "", "the profile was changed while the batch worked on it",
                         "Run the batch again."});
        }
        Result<> written;
        for (const auto& output : product.outputs) {
            // A file that would stay the same keeps its date, so that a build system and an engine leave it be.
            if (written && readFile(output.first) != output.second) {
                written = writeFileAtomically(output.first, output.second);
            }
        }
        return written.and_then([&] { return ledger_.record(member, product); });
    }

    void showProgress(const Json& entry) const {
        const double seconds = std::chrono::duration<double>(Clock::now() - started_).count();
        const size_t left = due_.size() - done_;
        const std::string wait =
            left == 0 ? "" : fmt::format(", {} left", describeWait(seconds / double(done_) * double(left)));
        say(fmt::format("[{}/{}{}] {}: {}", done_, due_.size(), wait, nameOf(entry), describeStatus(entry)));
    }

    const std::vector<CastMember>& cast_;
    const Recipe& recipe_;
    const Ledger& ledger_;
    std::vector<size_t> due_; ///< Indices of the cast.
    std::atomic<size_t> next_ = 0;
    Clock::time_point started_;

    std::mutex mutex_; ///< For what follows.
    std::condition_variable progressed_;
    Json entries_;
    size_t done_ = 0;
};

} // namespace

Json workThrough(const std::vector<CastMember>& cast, const Recipe& recipe, const Ledger& ledger) {
    return Crew(cast, recipe, ledger).run();
}

} // namespace ragsmith::cli
