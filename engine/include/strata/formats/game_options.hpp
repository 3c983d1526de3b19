/// @file
/// A game's own options, which a player may have mistyped.
#pragma once

#include <strata/formats/properties.hpp>
#include <strata/function_ref.hpp>

#include <memory>

namespace strata {

namespace detail {
struct OptionsFile;
}

/// Properties whose `get` with a fallback never throws. See Settings::game.
class GameOptions : public Properties {
public:
    /// With these values.
    GameOptions(Properties values = {});

    /// As Properties::get.
    template <class T> T get(std::string_view name) const { return Properties::get<T>(name); }
    /// A value that is missing or null gives the fallback. One of another type gives what it plainly means,
    /// as "0.5" or "yes" does, or else the fallback, and logs one warning that names the file.
    template <class T> T get(std::string_view name, T fallback) const {
        offer(name, [&](const Property& value) { fallback = value.as<T>(name); });
        return fallback;
    }
    std::string get(std::string_view name, const char* fallback) const {
        return get<std::string>(name, fallback);
    }

private:
    friend struct detail::OptionsFile;

    void offer(std::string_view name, FunctionRef<void(const Property&)> take) const;

    std::shared_ptr<detail::OptionsFile> file_;
};

}  // namespace strata
