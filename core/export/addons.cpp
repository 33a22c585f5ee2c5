#include "core/export/addons.h"

#include "core/base/failure.h"
#include "core/platform/disk/files.h"
#include "core/platform/process/child.h"

#include <algorithm>

namespace ragsmith {

Result<std::vector<Output>> addonOutputs(const std::string& engine, const std::filesystem::path& folder) {
    const std::filesystem::path source = installFolder() / "lib" / "ragsmith" / "addons" / engine;
    std::error_code missing;
    std::vector<Output> outputs;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source, missing)) {
        if (entry.is_regular_file()) {
            // Only a script can hold the user's edits, and so need a backup.
            const bool library = entry.path().extension() == ".so" || entry.path().extension() == ".dll";
            outputs.push_back({(folder / entry.path().lexically_relative(source)).string(), readFile(entry), !library});
        }
    }
    if (outputs.empty()) {
        return fail("file-missing", {source.string(), "", "this part of Ragsmith is not there",
                                     "Install Ragsmith again, and keep its folders together."});
    }
    // Windows does not replace a library that an engine has loaded. It comes first, so that nothing is then half new.
    std::ranges::sort(outputs, {}, [](const Output& output) { return std::pair(output.unasked, output.file); });
    return outputs;
}

} // namespace ragsmith
