# Script mode: writes OUTPUT, a source file that holds FILES (relative to ROOT) for embeddedResource().
set(entries "")
foreach(name IN LISTS FILES)
    file(READ ${ROOT}/${name} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND entries "    if (name == \"${name}\") { return \"${bytes}\"sv; }\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"resources/resources.h\"
#include <cassert>
std::string_view ragsmith::embeddedResource([[maybe_unused]] std::string_view name) {
    using namespace std::literals;
${entries}    assert(!\"no such resource\");
    return {};
}
")
