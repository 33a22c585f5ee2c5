#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace ragsmith {

/// Numbered jobs, of which each learns from earlier ones, on many threads. A job is shown the outcomes of all but the
/// last `depth` jobs before it, however many are in by then, so the outcomes do not depend on the threads.
template <class Outcome>
struct Pipeline {
    /// Once `stop` is set, what it returns is not used.
    using Job = std::function<Outcome(const std::atomic<bool>& stop)>;

    size_t depth = 1; ///< So many can run at once.

    // No two of these are called at the same time.
    std::function<Job(size_t index, std::span<const Outcome> known)> plan;
    std::function<bool(std::span<const Outcome> all)> enough; ///< Asked after each outcome, in their order.
    std::function<bool()> watch;                              ///< On the caller's thread. False stops the work.

    std::vector<Outcome> run(size_t threads) const {
        std::mutex mutex;
        std::condition_variable changed;
        std::atomic<bool> stop = false;
        std::vector<Outcome> outcomes;
        std::map<size_t, Outcome> early;
        size_t next = 0;
        const auto work = [&] {
            for (std::unique_lock lock(mutex); !stop;) {
                if (next == outcomes.size() + depth) {
                    changed.wait(lock);
                    continue;
                }
                const size_t index = next++;
                const Job job = plan(index, std::span(outcomes).first(std::max(index + 1, depth) - depth));
                lock.unlock();
                Outcome outcome = job(stop);
                lock.lock();
                early.emplace(index, std::move(outcome));
                while (!stop && early.contains(outcomes.size())) {
                    outcomes.push_back(std::move(early.extract(outcomes.size()).mapped()));
                    stop = enough(outcomes);
                }
                changed.notify_all();
            }
        };
        std::vector<std::jthread> workers(std::min(threads, depth));
        for (std::jthread& worker : workers) {
            worker = std::jthread(work);
        }
        for (std::unique_lock lock(mutex); !stop; changed.wait_for(lock, std::chrono::milliseconds(20))) {
            stop = !watch();
        }
        changed.notify_all();
        workers.clear();
        return outcomes;
    }
};

} // namespace ragsmith
