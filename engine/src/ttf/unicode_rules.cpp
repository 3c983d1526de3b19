#include "ttf/unicode_rules.hpp"

#include "base/fail.hpp"

#include <hb.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <array>

namespace strata::detail {
namespace {

constexpr char32_t soft_hyphen = 0xAD, last_single_unit_code = 0xFFFF;
constexpr std::array cursive_scripts{HB_SCRIPT_ARABIC,    HB_SCRIPT_SYRIAC,  HB_SCRIPT_NKO,
                                     HB_SCRIPT_MONGOLIAN, HB_SCRIPT_MANDAIC, HB_SCRIPT_ADLAM};

// Nothing for digits, punctuation and accents, which many scripts share.
std::optional<hb_script_t> own_script(char32_t code) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    const bool is_shared =
        script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return is_shared ? std::nullopt : std::optional{script};
}

// What is shared goes with the script before it, or at the start with the first.
void find_scripts(std::u32string_view paragraph, std::span<CodeTraits> traits) {
    std::optional<hb_script_t> first;
    for (std::size_t at = 0; at < paragraph.size() && !first; ++at) first = own_script(paragraph[at]);
    hb_script_t script = first.value_or(HB_SCRIPT_COMMON);
    for (std::size_t at = 0; at < paragraph.size(); ++at) {
        script = own_script(paragraph[at]).value_or(script);
        traits[at].script = script;
        traits[at].is_cursive = std::ranges::find(cursive_scripts, script) != cursive_scripts.end();
    }
}

void check_icu(UErrorCode error) {
    if (U_FAILURE(error))
        fail(ErrorCode::platform, std::string{"ICU cannot lay text out: "} + u_errorName(error));
}

}  // namespace

UnicodeRules::UnicodeRules() {
    UErrorCode error = U_ZERO_ERROR;
    // No language's own rules, so that a text wraps alike on every player's machine.
    breaks_.reset(ubrk_open(UBRK_LINE, "root", nullptr, 0, &error));
    check_icu(error);
}

std::uint8_t UnicodeRules::analyze(std::u32string_view paragraph, std::span<CodeTraits> traits) {
    if (paragraph.empty()) return 0;
    find_scripts(paragraph, traits);
    units_.clear();
    for (const char32_t code : paragraph) {
        if (code > last_single_unit_code) units_.push_back(U16_LEAD(code));
        units_.push_back(code > last_single_unit_code ? U16_TRAIL(code) : static_cast<UChar>(code));
    }
    const auto length = static_cast<std::int32_t>(units_.size());
    UErrorCode error = U_ZERO_ERROR;
    ubidi_setPara(directions_.get(), units_.data(), length, UBIDI_DEFAULT_LTR, nullptr, &error);
    const UBiDiLevel* const levels = ubidi_getLevels(directions_.get(), &error);
    ubrk_setText(breaks_.get(), units_.data(), length, &error);
    check_icu(error);

    std::int32_t unit = 0, next_break = ubrk_next(breaks_.get());
    for (std::size_t at = 0; at < paragraph.size(); ++at) {
        traits[at].level = levels[unit];
        if (unit == next_break) {
            // A break at a soft hyphen would need a hyphen drawn there.
            traits[at].may_break = paragraph[at - 1] != soft_hyphen;
            next_break = ubrk_next(breaks_.get());
        }
        unit += paragraph[at] > last_single_unit_code ? 2 : 1;
    }
    return ubidi_getParaLevel(directions_.get());
}

}  // namespace strata::detail
