// A fuzz target gives any bytes to a loader, and uses what loads. The loader may succeed or throw Error.
#pragma once

#include <strata/error.hpp>
#include <strata/random.hpp>

#include <array>
#include <map>
#include <string>
#include <string_view>

namespace strata::fuzz {

using Seeds = std::map<std::string, std::string>;  // inputs that load, by name

struct Target {
    std::string_view name;
    Seeds (*seeds)();
    // Returns whether the input loaded. Whatever it throws is a finding.
    bool (*run)(std::string_view input);
    // Changes a value and keeps the syntax, which a change of bytes seldom does.
    std::string (*mutate)(std::string_view input, Random& random);
};

extern const Target maps, worlds, sheets, settings, saves, games, replays, markup, catalogs, bmfonts, images,
    sounds;
inline constexpr std::array targets{&maps,    &worlds, &sheets,   &settings, &saves,  &games,
                                    &replays, &markup, &catalogs, &bmfonts,  &images, &sounds};

std::string mutate_text(std::string_view input, Random& random);
std::string mutate_tagged(std::string_view input, Random& random);
std::string mutate_binary(std::string_view input, Random& random);

inline void require(bool holds, const std::string& promise) {
    if (!holds) throw std::logic_error("a broken promise: " + promise);
}

// False if `fn()` throws Error.
template <class Fn> bool succeeds(const Fn& fn) {
    try {
        fn();
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace strata::fuzz
