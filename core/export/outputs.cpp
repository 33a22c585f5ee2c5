#include "core/export/outputs.h"

#include "core/base/failure.h"
#include "core/base/files.h"

namespace ragsmith {

Result<> checkNotAmong(const std::string& output, const std::vector<std::string>& files) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const auto real = [&](const std::string& file) {
        return fs::weakly_canonical(fs::absolute(file, ignored), ignored);
    };
    for (const std::string& file : files) {
        if (!output.empty() && !file.empty() && real(output) == real(file) && !real(file).empty()) {
            return fail({output, "", "this output would overwrite a file that is in use", "Choose another name."});
        }
    }
    return {};
}

Result<> writeOutputs(std::span<const Output> outputs) {
    for (const Output& output : outputs) {
        if (!output.bytes) {
            return fail(inFile(output.bytes.error(), output.file));
        }
    }
    for (const Output& output : outputs) {
        if (const Result<> written = writeFileAtomically(output.file, *output.bytes); !written) {
            return fail(inFile(written.error(), output.file));
        }
    }
    return {};
}

} // namespace ragsmith
