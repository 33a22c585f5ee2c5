#include "app/cli/report/report.h"
#include "resources/resources.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ragsmith::cli {
namespace {

/// The order of the page: what needs work comes first.
constexpr std::array statuses{"failed", "error", "passed", "skipped"};

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t at = 0; at < bytes.size(); at += 3) {
        const size_t count = std::min<size_t>(3, bytes.size() - at);
        uint32_t group = 0;
        for (size_t i = 0; i < count; ++i) {
            group |= uint32_t(uint8_t(bytes[at + i])) << (16 - 8 * i);
        }
        for (size_t i = 0; i < 4; ++i) {
            text += i <= count ? digits[group >> (18 - 6 * i) & 63] : '=';
        }
    }
    return text;
}

std::string textOf(const Json& object, const char* key) {
    return escaped(object.value(key, ""));
}

std::string listOf(const Json& items, const auto& itemOf) {
    std::string list = "<ul>";
    for (const Json& item : items) {
        list += itemOf(item);
    }
    return items.empty() ? "" : list + "</ul>";
}

std::string findingOf(const Json& finding) {
    const std::string fix = finding.contains("fix") ? fmt::format(" <i>Fix: {}.</i>", textOf(finding, "fix")) : "";
    return fmt::format(R"(<li><b class="{}">{}</b> {}{}</li>)", textOf(finding, "severity"), textOf(finding, "rule"),
                       textOf(finding, "message"), fix);
}

std::string folded(const Json& entry, const char* key, const char* noun, bool open, const auto& itemOf) {
    const Json items = entry.value(key, Json::array());
    return items.empty() ? ""
                         : fmt::format("<details{}><summary>{}</summary>{}</details>", open ? " open" : "",
                                       counted(items.size(), noun), listOf(items, itemOf));
}

std::string detailsOf(const Json& entry) {
    const Json differences = entry.value("differences", Json::array());
    const bool orphaned = !differences.empty() && differences[0]["kind"] == "orphaned";
    return folded(entry, "differences", "change", orphaned,
                  [](const Json& one) {
                      return fmt::format(R"(<li><b class="{0}">{0}</b> {1}</li>)", textOf(one, "kind"),
                                         textOf(one, "message"));
                  }) +
           folded(entry, "notices", "notice", false,
                  [](const Json& one) { return "<li>" + escaped(describeDiagnostic(one)) + "</li>"; }) +
           folded(entry, "outputs", "output", false, [](const Json& one) {
               const auto lossOf = [](const Json& loss) { return "<li>" + escaped(loss.get<std::string>()) + "</li>"; };
               return fmt::format("<li><code>{}</code>{}</li>", textOf(one, "file"), listOf(one["losses"], lossOf));
           });
}

std::string sectionOf(const Json& entry, const std::string& picture) {
    const std::string name = escaped(nameOf(entry));
    const std::string status = entry["status"];
    std::string about = escaped(describeStatus(entry));
    if (entry.contains("bodies")) {
        about += fmt::format(" · {} · {} {} · {:g} kg", textOf(entry, "action"), entry.value("bodies", 0),
                             entry["bodies"] == 1 ? "body" : "bodies",
                             rounded(entry.value("mass", 0.0F), entry.value("mass", 0.0) < 10 ? 2 : 1));
    }
    const std::string image =
        picture.empty() ? ""
                        : fmt::format(R"(<img alt="The ragdoll of {}, and its fall" src="data:image/jpeg;base64,{}">)",
                                      name, base64(picture));
    return fmt::format("<section class=\"{}\">{}<div><h2>{}</h2><p>{}</p>{}{}</div></section>\n", status, image, name,
                       about, listOf(entry.value("findings", Json::array()), findingOf), detailsOf(entry));
}

} // namespace

std::string formatHtml(const Json& report, const std::function<std::string(size_t)>& pictureOf) {
    const Json& files = report["files"];
    std::string page = fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                                   "<meta name=\"viewport\" content=\"width=device-width\">\n"
                                   "<title>Ragdolls: {0}</title>\n<style>\n{1}</style>\n"
                                   "<header><h1>Ragdolls</h1><p>{0}</p></header>\n",
                                   describeSummary(report), embeddedResource("report/page.css"));
    for (const char* status : statuses) {
        for (size_t index = 0; index < files.size(); ++index) {
            page += files[index]["status"] == status ? sectionOf(files[index], pictureOf(index)) : "";
        }
    }
    page += "<footer>Ragsmith " RAGSMITH_VERSION "</footer>\n</html>\n";
    return page;
}

} // namespace ragsmith::cli
