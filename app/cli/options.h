#pragma once

#include "core/base/text.h"
#include "core/model/profile.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <filesystem>

// Kinds of option. Only main.cpp includes this, since CLI11 is slow to compile.
namespace ragsmith::cli {

/// Keeps two spaces between an option and its help, by which the man page tells them apart.
struct HelpFormatter : CLI::Formatter {
    std::string make_option_opts(const CLI::Option* option) const override {
        return Formatter::make_option_opts(option) + " ";
    }
};

template <class Enum, size_t Count>
Enum toEnum(const std::string& option, const std::string& word, const std::array<const char*, Count>& names) {
    const bool bareAxis = std::is_same_v<Enum, Axis> && word.size() == 1;
    const auto found = std::ranges::find(names, CLI::detail::to_lower(bareAxis ? "+" + word : word));
    if (found == names.end()) {
        throw CLI::ValidationError(option, "\"" + word + "\" is not one of " + CLI::detail::join(names, ", "));
    }
    return Enum(found - names.begin());
}

CLI::Option* addChoice(CLI::App& command, const std::string& option, auto& value, auto example, const auto& names,
                       const std::string& help) {
    const auto set = [option, &value, &names](const std::string& word) {
        value = toEnum<decltype(example)>(option, word, names);
    };
    return command.add_option_function<std::string>(option, set, help)->type_name(CLI::detail::join(names, "|"));
}

/// CLI11's own range check lets NaN through.
inline CLI::Option* addNumber(CLI::App& command, const std::string& option, const std::string& unit, float least,
                              float most, const std::function<void(float)>& set, const std::string& help) {
    const auto checked = [=](float number) {
        if (std::isnan(number) || number < least || number > most) {
            throw CLI::ValidationError(option, "give a number from " + CLI::detail::to_string(least) + " to " +
                                                   CLI::detail::to_string(most));
        }
        set(number);
    };
    return command.add_option_function<float>(option, checked, help)->type_name(unit);
}

/// Two numbers with a comma between them.
inline CLI::Option* addPlace(CLI::App& command, const std::string& option, float farthest, Vec2& place,
                             const std::string& help) {
    const auto split = [=, &place](const std::string& text) {
        const auto read = [&](const std::string& part, float& number) {
            return !part.empty() && CLI::detail::lexical_cast(part, number) && std::abs(number) <= farthest;
        };
        const size_t comma = text.find(',');
        if (comma == std::string::npos || !read(text.substr(0, comma), place.x) ||
            !read(text.substr(comma + 1), place.y)) {
            throw CLI::ValidationError(option,
                                       fmt::format("give two numbers from -{0} to {0}, as in 1,-0.5", farthest));
        }
    };
    return command.add_option_function<std::string>(option, split, help)->type_name("X,Z");
}

/// An option that may be repeated, each time with one KEY=VALUE.
inline void addPairs(CLI::App& command, const std::string& option, const std::string& form,
                     const std::function<void(const std::string&, const std::string&)>& add, const std::string& help) {
    const auto split = [=](const std::vector<std::string>& pairs) {
        for (const std::string& pair : pairs) {
            const size_t sign = pair.find('=');
            if (sign == std::string::npos) {
                throw CLI::ValidationError(option, fmt::format("\"{}\" is not of the form {}", pair, form));
            }
            add(pair.substr(0, sign), pair.substr(sign + 1));
        }
    };
    command.add_option_function<std::vector<std::string>>(option, split, help)
        ->type_name(form)
        ->allow_extra_args(false);
}

inline void addList(CLI::App& command, const std::string& option, const std::string& item,
                    std::vector<std::string>& list, const std::string& help) {
    command.add_option(option, list, help)->type_name(item)->allow_extra_args(false);
}

/// The extension must name the format that is written, so that a slip of the hand cannot replace a model.
inline CLI::Option* addOutput(CLI::App& command, const std::string& option, std::string& file,
                              std::vector<std::string> extensions, const std::string& help) {
    return command.add_option(option, file, help)->check([extensions = std::move(extensions)](const std::string& name) {
        const bool fits =
            std::ranges::count(extensions, lowerCase(std::filesystem::path(name).extension().string())) > 0;
        return fits ? std::string()
                    : fmt::format("\"{}\" does not end in {}", name, CLI::detail::join(extensions, " or "));
    });
}

} // namespace ragsmith::cli
