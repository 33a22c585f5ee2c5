#include "core/model/json/reader.h"
#include "core/model/profile_io.h"

namespace ragsmith {

Result<Profile> parseProfile(std::string_view text, Diagnostics* warnings) {
    Diagnostics found;
    Result<Profile> profile = json::parse<Profile>(text, found);
    for (Diagnostic& warning : found) {
        warning.remedy = "It is kept on save. " + warning.remedy;
    }
    if (warnings != nullptr) {
        warnings->insert(warnings->end(), found.begin(), found.end());
    }
    return profile.and_then(validateProfile).and_then([&] { return std::move(profile); });
}

Result<Profile> loadProfile(const std::filesystem::path& path, Diagnostics* warnings) {
    return json::load(path, warnings, parseProfile);
}

} // namespace ragsmith
