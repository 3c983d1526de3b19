#include "settings.hpp"

#include <spdlog/fmt/fmt.h>
#include <spdlog/fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace sandbox {

Settings::Settings(const std::vector<SettingDef>& known, const std::vector<std::string>& assignments) {
    std::vector<std::string_view> keys;
    for (const SettingDef& setting : known) {
        values_[setting.key] = {std::string(setting.initial), setting.most};
        keys.push_back(setting.key);
    }
    for (const std::string_view assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string_view::npos) {
            throw std::invalid_argument(fmt::format("--set takes KEY=VALUE, but got \"{}\"", assignment));
        }
        const std::string_view key = assignment.substr(0, equals);
        if (!values_.contains(key)) {
            throw std::invalid_argument(
                fmt::format("unknown setting \"{}\"; this scene takes {}", key, fmt::join(keys, ", ")));
        }
        values_.at(key).text = assignment.substr(equals + 1);
    }
}

std::size_t Settings::count(std::string_view key) const {
    return static_cast<std::size_t>(whole_number(text(key), key, 0, values_.at(key).most));
}

std::string_view Settings::choice(std::string_view key,
                                  std::initializer_list<std::string_view> choices) const {
    const std::string& value = text(key);
    if (std::find(choices.begin(), choices.end(), value) == choices.end()) {
        throw std::invalid_argument(
            fmt::format("{} must be {}, but is \"{}\"", key, fmt::join(choices, " or "), value));
    }
    return value;
}

std::uint64_t whole_number(std::string_view text, std::string_view what, std::uint64_t least,
                           std::uint64_t most) {
    std::uint64_t number = 0;
    const char* const end = text.data() + text.size();
    const std::from_chars_result result = std::from_chars(text.data(), end, number);
    if (result.ec != std::errc() || result.ptr != end || number < least || number > most) {
        throw std::invalid_argument(
            fmt::format("{} must be a whole number from {} to {}, but is \"{}\"", what, least, most, text));
    }
    return number;
}

}  // namespace sandbox
