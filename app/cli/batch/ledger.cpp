#include "app/cli/batch/ledger.h"

#include "core/platform/disk/files.h"
#include "core/platform/disk/system.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <fstream>

namespace ragsmith::cli {
namespace {

namespace fs = std::filesystem;

std::string hashOf(std::string_view bytes) {
    return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

} // namespace

std::string digestOf(const fs::path& file) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) {
        return "";
    }
    std::ifstream stream(file, std::ios::binary);
    std::string block(1 << 16, '\0');
    std::string digest;
    while (stream) {
        stream.read(block.data(), std::ssize(block));
        digest = hashOf(digest.append(hashOf({block.data(), size_t(stream.gcount())})));
    }
    return digest;
}

Ledger::Ledger(const Recipe& recipe) : folders_(recipe.folders), exportOnly_(recipe.options.exportOnly) {
    const BatchOptions& options = recipe.options;
    Json parts{RAGSMITH_VERSION,
               options.formats,
               options.scenarios,
               options.saved.names,
               options.saved.ticked,
               options.saved.all,
               options.fbx,
               digestOf(options.donor),
               int(options.check.depth),
               options.check.choices.thresholds,
               options.check.choices.ignored};
    std::ranges::transform(options.scenarios, std::back_inserter(parts), digestOf);
    recipe_ = formatJson(parts);
}

fs::path Ledger::fileOf(const CastMember& member, const char* extension) const {
    // An export alone has records of its own, so that it does not wipe out which profiles are copies.
    return folders_.output / ".ragsmith" / (hashOf(member.name) + (exportOnly_ ? "-export" : "") + extension);
}

std::string Ledger::recipeFor(const CastMember& member) const {
    std::string recipe = recipe_;
    for (const fs::path& file : {member.model, member.origin, member.target}) {
        recipe += referenceTo(file, folders_.output) + '\n';
    }
    std::ranges::for_each(member.notices,
                          [&](const Diagnostic& notice) { recipe += shownPath(notice.file, folders_); });
    return hashOf(recipe);
}

/// The file is its own text's hash and then that text, so that a damaged one counts as none.
Json Ledger::load(const CastMember& member) const {
    const std::string bytes = readFile(fileOf(member, ".txt")).value_or("");
    const std::string_view text = std::string_view(bytes).substr(std::min(bytes.size(), bytes.find('\n') + 1));
    return bytes.starts_with(hashOf(text)) ? Json::parse(text) : Json::object();
}

std::optional<Json> Ledger::recall(const CastMember& member) const {
    Json record = load(member);
    if (record["recipe"] != recipeFor(member) || record["picture"] != digestOf(fileOf(member, ".jpg"))) {
        return std::nullopt;
    }
    for (const auto& [file, digest] : record["files"].items()) {
        if (digest != digestOf(pathFrom(folders_.output, file))) {
            return std::nullopt;
        }
    }
    return std::optional<Json>(std::in_place, std::move(record["entry"]));
}

bool Ledger::isCopy(const CastMember& member) const {
    Ledger full = *this;
    full.exportOnly_ = false;
    return full.load(member)["copy"] == digestOf(member.target);
}

Result<> Ledger::record(const CastMember& member, const Product& product) const {
    Json record{{"recipe", recipeFor(member)}, {"entry", product.entry}, {"files", Json::object()}};
    const auto add = [&](const fs::path& file, const std::string& digest) {
        record["files"][referenceTo(file, folders_.output)] = digest;
    };
    std::ranges::for_each(product.inputs, [&](const auto& input) { add(input.first, input.second); });
    std::ranges::for_each(product.outputs, [&](const auto& output) { add(output.first, digestOf(output.first)); });
    record["copy"] = product.copied ? Json(digestOf(member.target)) : Json();
    return writeFileAtomically(fileOf(member, ".jpg"), product.picture).and_then([&] {
        record["picture"] = digestOf(fileOf(member, ".jpg"));
        const std::string text = formatJson(record);
        return writeFileAtomically(fileOf(member, ".txt"), hashOf(text) + "\n" + text);
    });
}

std::string Ledger::pictureOf(const CastMember& member) const {
    return readFile(fileOf(member, ".jpg")).value_or("");
}

} // namespace ragsmith::cli
