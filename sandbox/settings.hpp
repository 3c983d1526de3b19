// The values that --set changes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sandbox {

struct SettingDef {
    std::string_view key;
    std::string_view initial;
    std::string_view help;
    std::size_t most = 0;  // for one that is a count
};

// The settings of one run. Each call throws std::invalid_argument, naming the setting, if the user's text
// does not fit.
class Settings {
public:
    // Each assignment is KEY=VALUE, and the last for a key wins.
    Settings(const std::vector<SettingDef>& known, const std::vector<std::string>& assignments);

    bool has(std::string_view key) const { return values_.contains(key); }
    const std::string& text(std::string_view key) const { return values_.at(key).text; }
    std::size_t count(std::string_view key) const;
    std::string_view choice(std::string_view key, std::initializer_list<std::string_view> choices) const;
    bool is_on(std::string_view key) const { return choice(key, {"on", "off"}) == "on"; }

private:
    struct Value {
        std::string text;
        std::size_t most = 0;
    };

    std::map<std::string_view, Value> values_;
};

// As a switch is written.
inline const char* on_or_off(bool on) {
    return on ? "on" : "off";
}

// Reads decimal digits. Throws std::invalid_argument, naming `what`, for anything else or out of range.
std::uint64_t whole_number(std::string_view text, std::string_view what, std::uint64_t least,
                           std::uint64_t most);

}  // namespace sandbox
