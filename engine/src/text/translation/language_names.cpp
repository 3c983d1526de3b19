// What languages call themselves.
#include "text/translation/language_code.hpp"

#include <strata/translation.hpp>

#include <algorithm>
#include <array>

namespace strata {

namespace {

struct LanguageName {
    std::string_view code, name;
};

// clang-format off
constexpr auto language_names = std::to_array<LanguageName>({
    {"af", "Afrikaans"}, {"am", "አማርኛ"}, {"ar", "العربية"}, {"ast", "Asturianu"},
    {"az", "Azərbaycanca"}, {"be", "Беларуская"}, {"bg", "Български"}, {"bn", "বাংলা"},
    {"br", "Brezhoneg"}, {"bs", "Bosanski"}, {"ca", "Català"}, {"co", "Corsu"}, {"cs", "Čeština"},
    {"cy", "Cymraeg"}, {"da", "Dansk"}, {"de", "Deutsch"}, {"el", "Ελληνικά"}, {"en", "English"},
    {"eo", "Esperanto"}, {"es", "Español"}, {"et", "Eesti"}, {"eu", "Euskara"}, {"fa", "فارسی"},
    {"fi", "Suomi"}, {"fil", "Filipino"}, {"fo", "Føroyskt"}, {"fr", "Français"}, {"fy", "Frysk"},
    {"ga", "Gaeilge"}, {"gd", "Gàidhlig"}, {"gl", "Galego"}, {"gu", "ગુજરાતી"}, {"he", "עברית"},
    {"hi", "हिन्दी"}, {"hr", "Hrvatski"}, {"hu", "Magyar"}, {"hy", "Հայերեն"},
    {"id", "Bahasa Indonesia"}, {"is", "Íslenska"}, {"it", "Italiano"}, {"ja", "日本語"},
    {"ka", "ქართული"}, {"kk", "Қазақша"}, {"km", "ខ្មែរ"}, {"kn", "ಕನ್ನಡ"}, {"ko", "한국어"},
    {"ku", "Kurdî"}, {"ky", "Кыргызча"}, {"la", "Latina"}, {"lb", "Lëtzebuergesch"}, {"lo", "ລາວ"},
    {"lt", "Lietuvių"}, {"lv", "Latviešu"}, {"mi", "Māori"}, {"mk", "Македонски"}, {"ml", "മലയാളം"},
    {"mn", "Монгол"}, {"mr", "मराठी"}, {"ms", "Bahasa Melayu"}, {"mt", "Malti"}, {"my", "မြန်မာ"},
    {"nb", "Norsk bokmål"}, {"ne", "नेपाली"}, {"nl", "Nederlands"}, {"nn", "Norsk nynorsk"},
    {"oc", "Occitan"}, {"pa", "ਪੰਜਾਬੀ"}, {"pl", "Polski"}, {"pt", "Português"}, {"ro", "Română"},
    {"ru", "Русский"}, {"se", "Davvisámegiella"}, {"si", "සිංහල"}, {"sk", "Slovenčina"},
    {"sl", "Slovenščina"}, {"sq", "Shqip"}, {"sr", "Српски"}, {"sv", "Svenska"}, {"sw", "Kiswahili"},
    {"ta", "தமிழ்"}, {"te", "తెలుగు"}, {"th", "ไทย"}, {"tr", "Türkçe"}, {"tt", "Татарча"},
    {"uk", "Українська"}, {"ur", "اردو"}, {"uz", "O‘zbekcha"}, {"vi", "Tiếng Việt"},
    {"yi", "ייִדיש"}, {"zh", "简体中文"}, {"zu", "isiZulu"}, {"be_Latn", "Biełaruskaja"},
    {"sr_Latn", "Srpski"}, {"uz_Cyrl", "Ўзбекча"}, {"zh_Hant", "繁體中文"}, {"ca@valencia", "Valencià"},
    {"de_AT", "Deutsch (Österreich)"}, {"de_CH", "Deutsch (Schweiz)"},
    {"en_AU", "English (Australia)"}, {"en_CA", "English (Canada)"}, {"en_GB", "English (UK)"},
    {"en_US", "English (US)"}, {"es_419", "Español (Latinoamérica)"},
    {"es_AR", "Español (Argentina)"}, {"es_ES", "Español (España)"}, {"es_MX", "Español (México)"},
    {"fr_BE", "Français (Belgique)"}, {"fr_CA", "Français (Canada)"},
    {"nl_BE", "Nederlands (België)"}, {"pt_BR", "Português (Brasil)"},
    {"pt_PT", "Português (Portugal)"}, {"zh_HK", "繁體中文 (香港)"}, {"zh_TW", "繁體中文"},
});
// clang-format on

// Empty if there is none.
std::string listed_name(const detail::LanguageCode& code) {
    const auto found = std::ranges::find(language_names, code.text(), &LanguageName::code);
    return std::string(found != language_names.end() ? found->name : "");
}

}  // namespace

bool detail::LanguageCode::is_known() const {
    return !listed_name({language}).empty();
}

std::string language_name(std::string_view code) {
    const std::optional<detail::LanguageCode> whole = detail::LanguageCode::parse(code);
    if (!whole || !whole->is_known()) return std::string(code);
    if (std::string name = listed_name(*whole); !name.empty()) return name;

    // The parts that the name does not tell follow it, so that no two entries of a menu look alike.
    const std::string in_script = listed_name({whole->language, whole->script});
    const std::string region = whole->is_at_home() ? "" : whole->region;
    std::string rest;
    for (const std::string& part : {in_script.empty() ? whole->script : "", region, whole->variant}) {
        if (!part.empty()) rest.append(rest.empty() ? " (" : ", ").append(part);
    }
    return (in_script.empty() ? listed_name({whole->language}) : in_script) + rest +
           (rest.empty() ? "" : ")");
}

}  // namespace strata
