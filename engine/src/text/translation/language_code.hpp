// The names of languages, as BCP 47 and POSIX spell them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace strata::detail {

struct LanguageCode {
    std::string language{}, script{}, region{}, variant{};

    // Takes "pt-br", "pt_BR.UTF-8", "zh-Hant-TW" and "sr@latin".
    static std::optional<LanguageCode> parse(std::string_view text);
    // Throws `invalid_argument`.
    static LanguageCode checked(std::string_view text);

    // As in "sr_Latn_RS@ijekavian".
    std::string text() const;
    // Whether `language_name` has a name for it.
    bool is_known() const;
    // Whether its region goes without saying, as in "de_DE" and "ja_JP".
    bool is_at_home() const;

    // How well a translation into `other` serves one who asks for this; more is better. Nothing if it is in
    // another language or script.
    std::optional<int> nearness(const LanguageCode& other) const;
    // Whether it is `other` with nothing changed, but perhaps with parts left out.
    bool covers(const LanguageCode& other) const;

    bool operator==(const LanguageCode&) const = default;
};

}  // namespace strata::detail
