#include "text/translation/language_code.hpp"

#include "base/check.hpp"
#include "base/utf8.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace strata::detail {

namespace {

bool is_made_of(std::string_view part, char first, char last) {
    return std::ranges::all_of(part, [&](char letter) { return letter >= first && letter <= last; });
}

std::string with_capitals(std::string part, std::size_t count) {
    for (std::size_t at = 0; at < count; ++at) part[at] = static_cast<char>(part[at] - 'a' + 'A');
    return part;
}

// Systems still report some old codes.
std::string modern_language(const std::string& code) {
    constexpr auto renamed = std::to_array<std::pair<std::string_view, const char*>>(
        {{"in", "id"}, {"iw", "he"}, {"ji", "yi"}, {"no", "nb"}, {"tl", "fil"}});
    const auto found = std::ranges::find(renamed, code, [](const auto& each) { return each.first; });
    return found != renamed.end() ? found->second : code;
}

// Empty where a language has one script that goes without saying.
std::string script_of(const LanguageCode& code) {
    if (!code.script.empty()) return code.script;
    if (code.language == "zh")
        return code.region == "TW" || code.region == "HK" || code.region == "MO" ? "Hant" : "Hans";
    if (code.language == "sr" || code.language == "be") return "Cyrl";
    return code.language == "uz" || code.language == "az" || code.language == "bs" ? "Latn" : "";
}

// Sets the part that a subtag is, by its shape. False if that is set already, or it is none.
bool add_subtag(LanguageCode& code, const std::string& part) {
    const auto set = [](std::string& member, std::string value) {
        return std::exchange(member, std::move(value)).empty();
    };
    const bool is_letters = is_made_of(part, 'a', 'z');
    if (part == "euro") return true;  // a currency
    if (part == "latin" || part == "cyrillic") return set(code.script, part == "latin" ? "Latn" : "Cyrl");
    if (is_letters && part.size() == 2) return set(code.region, with_capitals(part, 2));
    if (is_made_of(part, '0', '9') && part.size() == 3) return set(code.region, part);
    if (is_letters && part.size() == 4) return set(code.script, with_capitals(part, 1));
    return is_letters && part.size() > 4 && part.size() <= 16 && set(code.variant, part);
}

}  // namespace

std::optional<LanguageCode> LanguageCode::parse(std::string_view text) {
    std::string rest = ascii_lower(text);
    if (const std::size_t dot = rest.find('.'); dot != std::string::npos)
        rest.erase(dot, rest.find('@', dot) - dot);  // a charset
    std::size_t end = rest.find_first_of("_-@");
    LanguageCode code{modern_language(rest.substr(0, end))};
    if (code.language.size() < 2 || code.language.size() > 3 || !is_made_of(code.language, 'a', 'z'))
        return std::nullopt;
    while (end != std::string::npos) {
        const std::size_t start = end + 1;
        end = rest.find_first_of("_-@", start);
        if (!add_subtag(code, rest.substr(start, end - start))) return std::nullopt;
    }
    return code;
}

LanguageCode LanguageCode::checked(std::string_view text) {
    std::optional<LanguageCode> code = parse(text);
    if (!code)
        fail(ErrorCode::invalid_argument,
             R"(a language must be a code such as "de" or "pt_BR", but is )" + in_quotes(text));
    return std::move(*code);
}

std::string LanguageCode::text() const {
    const auto part = [](char mark, const std::string& name) { return name.empty() ? name : mark + name; };
    return language + part('_', script) + part('_', region) + part('@', variant);
}

bool LanguageCode::is_at_home() const {
    constexpr std::string_view homes = " af_ZA ar_SA be_BY bn_BD bs_BA ca_ES cs_CZ cy_GB da_DK el_GR en_US "
                                       "et_EE eu_ES fa_IR fil_PH ga_IE gl_ES"
                                       " he_IL hi_IN hy_AM ja_JP ka_GE kk_KZ ko_KR ms_MY nb_NO nn_NO sl_SI "
                                       "sq_AL sr_RS sv_SE sw_KE ta_IN uk_UA"
                                       " ur_PK vi_VN zh_CN ";
    return ascii_lower(region) == language ||
           homes.find(" " + language + "_" + region + " ") != std::string_view::npos;
}

std::optional<int> LanguageCode::nearness(const LanguageCode& other) const {
    const std::string mine = script_of(*this), theirs = script_of(other);
    if (language != other.language || (mine != theirs && !theirs.empty())) return std::nullopt;
    const auto likeness = [](const std::string& wanted, const std::string& offered) {
        return wanted == offered ? 2 : offered.empty() ? 1 : 0;
    };
    return (other.covers(*this) ? 64 : 0) + likeness(variant, other.variant) * 18 +
           likeness(region, other.region) * 6 + likeness(script, other.script) * 2 +
           (other.is_at_home() ? 1 : 0);
}

bool LanguageCode::covers(const LanguageCode& other) const {
    const std::string mine = script_of(*this);
    return language == other.language && (mine.empty() || mine == script_of(other)) &&
           (region.empty() || region == other.region) && (variant.empty() || variant == other.variant);
}

}  // namespace strata::detail
