/// @file
/// Words for the player, in whichever language is chosen. See translation.hpp.
#pragma once

#include <strata/fwd.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace strata {

namespace detail {
class PhraseWriter;
}

/// What to say, which `translate` puts into words. `tr` and `tr_n` make one that is looked up in the player's
/// language. One that is made from a string is shown just as it is, as a player's name should be.
class Phrase {
public:
    /// Says nothing.
    Phrase() = default;
    /// Text that is never translated.
    Phrase(const char* text);
    Phrase(std::string text);
    Phrase(std::string_view text);

    /// A copy in which `{name}` stands for a value, which replaces an earlier one. A value from `tr` is
    /// translated too, but braces in a value are never expanded. Throws `invalid_argument` for a name that is
    /// not made of ASCII letters, digits and '_', and `limit_exceeded` for phrases over 8 deep.
    [[nodiscard]] Phrase with(std::string_view name, Phrase value) const;
    /// The same for a whole number, or for one `char`.
    template <std::integral Whole> [[nodiscard]] Phrase with(std::string_view name, Whole value) const {
        if constexpr (std::same_as<Whole, char>) {
            return with(name, Phrase(std::string(1, value)));
        } else {
            return with(name, Phrase(std::to_string(value)));
        }
    }
    /// The same for a number with 0 to 17 decimals after a point. By default it has as many as it needs, up
    /// to 6.
    [[nodiscard]] Phrase with(std::string_view name, double value, std::optional<int> decimals = {}) const;

    /// The text that it was made from. That of a plural is the one for a count of 1.
    std::string_view source() const { return text_; }
    /// Whether that text is empty.
    bool empty() const { return text_.empty(); }

    /// Lists it for saving. It adds nothing to a state hash.
    void fields(Archive& archive);
    /// Whether they say the same in every language.
    bool operator==(const Phrase& other) const;

private:
    friend class detail::PhraseWriter;
    friend Phrase tr(std::string_view text, std::string_view context);
    friend Phrase tr_n(std::string_view one, std::string_view many, std::int64_t count,
                       std::string_view context);

    int depth() const;

    std::string text_, context_, plural_;
    std::optional<std::int64_t> count_;
    bool translatable_ = false;
    std::vector<std::string> names_;  // in order
    std::vector<Phrase> values_;      // one for each name
};

/// Text to translate. A context tells apart equal texts that mean different things.
Phrase tr(std::string_view text, std::string_view context = {});
/// Text whose form depends on a count, for which `{count}` stands. Untranslated, it is `one` for 1 and -1,
/// and otherwise `many`.
Phrase tr_n(std::string_view one, std::string_view many, std::int64_t count, std::string_view context = {});

}  // namespace strata
