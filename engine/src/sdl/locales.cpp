#include "sdl/locales.hpp"

#include <strata/translation.hpp>

#include <SDL_locale.h>

#include <memory>

namespace strata::detail {

void offer_system_languages(Engine& engine) {
    if (!preferred_languages(engine).empty()) return;
    const std::unique_ptr<SDL_Locale, decltype(&SDL_free)> list(SDL_GetPreferredLocales(), SDL_free);
    std::vector<std::string> codes;
    for (const SDL_Locale* each = list.get(); each != nullptr && each->language != nullptr; ++each) {
        std::string& code = codes.emplace_back(each->language);
        if (each->country != nullptr) code.append("_").append(each->country);
    }
    set_preferred_languages(engine, codes);
}

}  // namespace strata::detail
