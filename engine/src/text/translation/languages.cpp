#include "text/translation/languages.hpp"

#include "text/translation/language_hooks.hpp"
#include "text/translation/translate.hpp"

#include <strata/engine.hpp>
#include <strata/translation.hpp>

#include <algorithm>

namespace strata {

using namespace detail;

namespace {

std::vector<std::string> texts_of(const std::vector<LanguageCode>& codes) {
    std::vector<std::string> texts(codes.size());
    std::ranges::transform(codes, texts.begin(), &LanguageCode::text);
    return texts;
}

std::vector<LanguageCode> offered_languages(const Languages& state) {
    std::vector<LanguageCode> codes{state.source};
    for (const CatalogFile& file : state.files) {
        if (std::ranges::count(codes, file.language) == 0) codes.push_back(file.language);
    }
    std::ranges::sort(codes.begin() + 1, codes.end(), {}, &LanguageCode::text);
    return codes;
}

LanguageCode best_language(const Languages& state) {
    const std::vector<LanguageCode> offered = offered_languages(state);
    const bool has_chosen = state.chosen && !state.chosen->empty();
    for (const LanguageCode& wish :
         has_chosen ? std::vector{LanguageCode::checked(*state.chosen)} : state.preferred) {
        const auto nearness = [&](const LanguageCode& code) { return wish.nearness(code); };
        if (const auto best = std::ranges::max_element(offered, {}, nearness); nearness(*best)) return *best;
    }
    return state.source;
}

// The nearest first, and of equals the newest.
void search_next_in(const LanguageCode& code, Languages& state) {
    std::vector<const CatalogFile*> used;
    for (const CatalogFile& file : state.files) {
        if (file.language.covers(code)) used.insert(used.begin(), &file);
    }
    std::ranges::stable_sort(used, std::greater(),
                             [&](const CatalogFile* file) { return code.nearness(file->language); });
    for (const CatalogFile* file : used) state.search_order.push_back(&file->catalog);
}

void settle_language(Engine& engine, bool files_changed = false) {
    auto& state = engine.state<Languages>();
    LanguageCode best = best_language(state);
    if (best == state.current && !files_changed) return;
    state.current = std::move(best);

    state.search_order.clear();
    search_next_in(state.current, state);
    // A game whose source texts are keys has its first language in a file too.
    if (state.source != state.current) search_next_in(state.source, state);
    ++state.revision;
    refresh_translated(engine);
    if (state.changed != nullptr) state.changed(engine);
}

}  // namespace

void detail::hook_language(Engine& engine, void (*fn)(Engine&)) {
    engine.state<Languages>().changed = fn;
}

void detail::restore_chosen_language(Engine& engine, std::optional<std::string> chosen) {
    engine.state<Languages>().chosen = std::move(chosen);
    settle_language(engine);
}

void load_translations(Engine& engine, const std::filesystem::path& path, const TranslationOptions& options) {
    const ApiCall call;
    std::optional<LanguageCode> given;
    if (!options.language.empty()) given = LanguageCode::checked(options.language);
    std::vector<CatalogFile>& files = engine.state<Languages>().files;
    for (CatalogFile& file : read_catalogs(path, given)) {
        const auto old = std::ranges::find_if(files, [&](const CatalogFile& each) {
            return each.path == file.path && each.language == file.language;
        });
        if (old != files.end()) {
            *old = std::move(file);
        } else {
            files.push_back(std::move(file));
        }
    }
    settle_language(engine, true);
}

void set_language(Engine& engine, std::string_view code) {
    const ApiCall call;
    engine.state<Languages>().chosen = code.empty() ? "" : LanguageCode::checked(code).text();
    settle_language(engine);
}

std::optional<std::string> chosen_language(Engine& engine) {
    return engine.state<Languages>().chosen;
}

std::vector<std::string> preferred_languages(Engine& engine) {
    return texts_of(engine.state<Languages>().preferred);
}

void set_preferred_languages(Engine& engine, const std::vector<std::string>& codes) {
    std::vector<LanguageCode>& preferred = engine.state<Languages>().preferred;
    preferred.clear();
    for (const std::string& text : codes) {
        if (std::optional<LanguageCode> code = LanguageCode::parse(text))
            preferred.push_back(std::move(*code));
    }
    settle_language(engine);
}

void set_source_language(Engine& engine, std::string_view code) {
    const ApiCall call;
    engine.state<Languages>().source = LanguageCode::checked(code);
    settle_language(engine, true);
}

std::string language(Engine& engine) {
    return engine.state<Languages>().current.text();
}

std::vector<std::string> languages(Engine& engine) {
    return texts_of(offered_languages(engine.state<Languages>()));
}

std::uint64_t language_revision(Engine& engine) {
    return engine.state<Languages>().revision;
}

}  // namespace strata
