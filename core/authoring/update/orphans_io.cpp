#include "core/authoring/update/orphans.h"
#include "core/model/json/reader.h"
#include "core/model/json/writer.h"

namespace ragsmith {

void fields(auto& io, Parts& parts) {
    io.optional("bodies", parts.bodies);
    io.optional("joints", parts.joints);
    io.optional("no_collide", parts.noCollide);
    io.optional("followers", parts.followers);
    io.optional("chains", parts.chains);
    io.optional("extra_joints", parts.extraJoints);
    io.optional("strands", parts.strands);
}

void fields(auto& io, Orphans& orphans) {
    fields(io, static_cast<Parts&>(orphans));
    io.optional("fit", orphans.fit);
    io.optional("excluded_meshes", orphans.excludedMeshes);
    io.optional("prop_files", orphans.propFiles);
    io.optional("auto", orphans.automatic);
}

Orphans parseOrphans(const std::string& text) {
    Diagnostics ignored;
    Orphans foreign;
    foreign.unknown.push_back({"/other", text});
    return text.empty() ? Orphans() : json::parse<Orphans>(text, ignored).value_or(foreign);
}

std::string formatOrphans(Orphans orphans) {
    return orphans == Orphans() ? "" : json::write(orphans).dump();
}

} // namespace ragsmith
