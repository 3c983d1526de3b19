// Making the best of a value whose type a player got wrong.
#include "base/fail.hpp"
#include "base/log.hpp"
#include "base/utf8.hpp"
#include "formats/settings_file.hpp"
#include "formats/source_file.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

namespace strata {

using namespace detail;

namespace {

std::string option_spelling(const Property& value) {
    if (value.is<bool>()) return value.as<bool>() ? "true" : "false";
    if (value.is<std::int64_t>()) return std::to_string(value.as<std::int64_t>());
    if (value.is<double>()) return fmt::format("{}", value.as<double>());
    return value.is<std::string>() ? value.as<std::string>() : std::string();
}

}  // namespace

std::vector<Property> detail::other_meanings(const Property& value) {
    std::vector<Property> meanings;
    std::string word = option_spelling(value);
    if (word.empty()) return meanings;
    if (!value.is<std::string>()) meanings.emplace_back(word);
    word = ascii_lower(trimmed(word, " "));
    if (word == "true" || word == "yes" || word == "on" || word == "1") meanings.emplace_back(true);
    if (word == "false" || word == "no" || word == "off" || word == "0") meanings.emplace_back(false);
    if (const std::optional<double> number = parse_number(word)) meanings.emplace_back(*number);
    return meanings;
}

GameOptions::GameOptions(Properties values)
    : Properties(std::move(values)), file_(std::make_shared<OptionsFile>()) {}

void GameOptions::offer(std::string_view name, FunctionRef<void(const Property&)> take) const {
    if (!has(name)) return;
    std::string fault;
    const auto is_taken = [&](const Property& value) {
        try {
            take(value);
            return true;
        } catch (const Error& error) {
            if (fault.empty()) fault = cause_of(error);
            return false;
        }
    };
    if (is_taken(at(name))) return;
    const bool understood = std::ranges::any_of(other_meanings(at(name)), is_taken);
    if (!file_) return;
    const std::scoped_lock lock(file_->mutex);
    if (file_->mistyped.has(name)) return;
    file_->mistyped.set(std::string(name), at(name));
    log_warning(fmt::format("{}: game.{}: {}; {}",
                            file_->path.empty() ? "the settings" : path_text(file_->path), name, fault,
                            understood ? "it is converted" : "the game's default is used"));
}

}  // namespace strata
