#include "app/cli/report/report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ragsmith::cli {
namespace {

std::string testCaseOf(const Json& entry) {
    const std::string status = escaped(describeStatus(entry));
    const std::string findings = escaped(describeFindings(entry));
    std::string inside;
    if (entry["status"] == "failed") {
        const Json& first = entry["findings"][0];
        inside = fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", first.value("rule", ""),
                             escaped(first.value("message", "")), findings);
    } else if (entry["status"] == "error") {
        inside = fmt::format(R"(<error type="unusable" message="{}"/>)", status);
    } else if (entry["status"] == "skipped") {
        inside = fmt::format(R"(<skipped message="{}"/>)", status);
    } else if (!findings.empty()) {
        inside = fmt::format("<system-out>{}</system-out>", findings);
    }
    return fmt::format("    <testcase classname=\"ragsmith\" name=\"{}\">{}</testcase>\n", escaped(nameOf(entry)),
                       inside);
}

} // namespace

std::string formatJUnit(const Json& report) {
    const Json& summary = report["summary"];
    const std::string counts =
        fmt::format(R"(name="ragsmith" tests="{}" failures="{}" errors="{}")", report["files"].size(),
                    summary.value("failed", 0), summary.value("error", 0));
    std::string xml =
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} skipped=\"{1}\">\n",
                    counts, summary.value("skipped", 0));
    for (const Json& entry : report["files"]) {
        xml += testCaseOf(entry);
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

} // namespace ragsmith::cli
