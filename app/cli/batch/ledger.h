#pragma once

#include "app/cli/batch/job.h"

namespace ragsmith::cli {

/// Changes with a file's bytes, and not with its date, which a checkout resets. Empty if it cannot be read.
std::string digestOf(const std::filesystem::path& file);

/// What earlier batches made of each model, and from which bytes. It lives in a hidden folder of the output folder.
/// Losing it costs time, and which profiles are copies. Any thread may use it.
class Ledger {
public:
    explicit Ledger(const Recipe& recipe);

    /// The report's entry, if nothing that went into it or came out of it has changed.
    std::optional<Json> recall(const CastMember& member) const;

    /// Whether the member's target is just as a batch made it from its origin.
    bool isCopy(const CastMember& member) const;

    /// After its outputs have been written.
    Result<> record(const CastMember& member, const Product& product) const;

    std::string pictureOf(const CastMember& member) const;

private:
    std::filesystem::path fileOf(const CastMember& member, const char* extension) const;
    std::string recipeFor(const CastMember& member) const;
    Json load(const CastMember& member) const;

    Folders folders_;
    bool exportOnly_;
    std::string recipe_;
};

} // namespace ragsmith::cli
