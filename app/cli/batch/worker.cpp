// Requests and replies are CBOR, which takes any bytes for a string.
#include "app/cli/batch/worker.h"

#include "core/model/profile_io.h"

namespace ragsmith {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, file, place, cause, remedy, code)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckChoices, thresholds, ignored)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckOptions, depth, choices)

namespace cli {

// What a job reads of each. The rest is for the parent.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TakeChoice, names, ticked, all)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BatchOptions, formats, scenarios, saved, fbx, donor, exportOnly, check)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Folders, input, output)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CastMember, name, model, target, origin, notices)

namespace {

using Parts = nlohmann::json;

std::string packed(const Parts& parts) {
    std::string bytes;
    Parts::to_cbor(parts, bytes);
    return bytes;
}

std::string serveJob(const std::string& request) {
    const Parts parts = Parts::from_cbor(request);
    const auto options = parts[1].get<BatchOptions>();
    Recipe recipe{options, parts[2].get<Folders>()};
    if (const auto donor = parts[3].get<std::string>(); !donor.empty()) {
        recipe.donor = parseProfile(donor).value();
    }
    const Product product = runJob(parts[0].get<CastMember>(), recipe, parts[4].get<bool>());
    // The entry goes as text, which mends names that are not UTF-8.
    return packed(
        Parts::array({formatJson(product.entry), product.outputs, product.inputs, product.picture, product.copied}));
}

} // namespace

const Worker batchWorker{"batch", serveJob};

std::string packJob(const CastMember& member, const Recipe& recipe, bool targetIsCopy) {
    return packed(Parts::array(
        {member, recipe.options, recipe.folders, recipe.donor ? formatProfile(*recipe.donor) : "", targetIsCopy}));
}

Product unpackProduct(const std::string& reply) {
    const Parts parts = Parts::from_cbor(reply);
    return {Json::parse(parts[0].get<std::string>()), parts[1], parts[2], parts[3], parts[4]};
}

} // namespace cli
} // namespace ragsmith
