#include "core/base/result.h"

namespace ragsmith {

std::string describe(const Diagnostic& diagnostic) {
    std::string text;
    for (const std::string* part : {&diagnostic.file, &diagnostic.place}) {
        if (!part->empty()) {
            text += *part + ": ";
        }
    }
    text += diagnostic.cause + ".";
    return diagnostic.remedy.empty() ? text : text + " " + diagnostic.remedy;
}

} // namespace ragsmith
