#include "core/platform/process/child.h"

#include <gtest/gtest.h>

#include <csignal>
#include <future>
#include <thread>

namespace ragsmith {
namespace {

using namespace std::chrono_literals;

auto askFor(std::string (*serve)(const std::string&), const ChildLimits& limits = {},
            const std::stop_token& stop = {}) {
    return ask({"test", serve}, "", limits, stop);
}

std::string hang(const std::string& /*request*/) {
    std::this_thread::sleep_for(1h);
    return {};
}

TEST(ChildProcess, SeveralThreadsEachGetTheirOwnLargeReply) {
    const Worker repeater{"repeat", [](const std::string& letter) { return std::string(5'000'000, letter[0]); }};
    auto other = std::async(std::launch::async, [&] { return ask(repeater, "b", {}); });
    EXPECT_TRUE(ask(repeater, "a", {}).value() == std::string(5'000'000, 'a'));
    EXPECT_TRUE(other.get().value() == std::string(5'000'000, 'b'));
}

TEST(ChildProcess, ACrashOrAnExceptionIsAValue) {
    EXPECT_EQ(askFor([](const std::string&) { return std::to_string(std::raise(SIGSEGV)); }).error(),
              ChildFailure::Crashed);
    EXPECT_EQ(askFor([](const std::string&) { return std::string().substr(1); }).error(), ChildFailure::Crashed);
}

TEST(ChildProcess, AHangEndsAtTheTimeLimitOrWhenStopped) {
    EXPECT_EQ(askFor(hang, {.time = 30ms}).error(), ChildFailure::TimedOut);
    std::stop_source stop;
    const std::jthread stopper([&] {
        std::this_thread::sleep_for(30ms);
        stop.request_stop();
    });
    EXPECT_EQ(askFor(hang, {}, stop.get_token()).error(), ChildFailure::Stopped);
}

TEST(ChildProcess, MemoryIsCapped) {
    const auto grab = [](const std::string&) { return std::string(size_t(256) << 20, 'x').substr(0, 1); };
    EXPECT_EQ(askFor(grab, {.memory = size_t(16) << 20}).error(), ChildFailure::Crashed);
}

TEST(ChildProcess, PrintsNothing) {
    testing::internal::CaptureStdout();
    const auto reply =
        askFor([](const std::string&) { return std::to_string(std::puts("noise") + std::fflush(stdout)); });
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
    EXPECT_TRUE(reply);
}

} // namespace
} // namespace ragsmith
