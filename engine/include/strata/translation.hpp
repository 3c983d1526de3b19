/// @file
/// Translations in gettext's files, and the choice of language.
///
/// A language's code is like "de", "pt_BR" or "zh_Hant". Other spellings of one, such as "pt-br" and
/// "pt_BR.UTF-8", do as well. The language is no part of a save or a state hash. A replay runs in the
/// language of its recording.
#pragma once

#include <strata/detail/visibility.hpp>
#include <strata/fwd.hpp>
#include <strata/phrase.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Options for `load_translations`.
struct TranslationOptions {
    std::string language{};  ///< What the files are in. By default their names or their headers tell.
};

/// Reads a .po or .mo file, or all those in a folder and the folders in it. A file adds to the earlier ones
/// of its language and comes before them, and one that is read again replaces itself. Throws `not_found`,
/// also for a folder without any, `bad_file` or `limit_exceeded`.
void load_translations(Engine& engine, const std::filesystem::path& path,
                       const TranslationOptions& options = {});

/// A phrase in the current language, with its arguments filled in. With `as_markup`, all that did not come
/// from `tr` or `tr_n` is escaped, so that it stays text.
std::string translate(Engine& engine, const Phrase& phrase, bool as_markup = false);

/// Chooses a language, at once for every Translated. What "pt_BR" lacks comes from "pt", and then from the
/// source text. An empty code goes back to the preferred languages. Throws `invalid_argument` for what is no
/// code, but not for a language that is not loaded.
void set_language(Engine& engine, std::string_view code);
/// What `set_language` was last given, in the usual spelling.
std::optional<std::string> chosen_language(Engine& engine);
/// While none is chosen, the first of these that is loaded is used. If there are none, an App that is not
/// headless sets the system's. What is no code is skipped.
std::vector<std::string> preferred_languages(Engine& engine);
void set_preferred_languages(Engine& engine, const std::vector<std::string>& codes);
/// Says what the texts in the game's code are written in, if not "en". Throws `invalid_argument` for what is
/// no code.
void set_source_language(Engine& engine, std::string_view code);

/// The one of `languages` that is in use.
std::string language(Engine& engine);
/// The source language, and then the others that are loaded in the order of their codes.
std::vector<std::string> languages(Engine& engine);
/// A language's name in that language, such as "Deutsch". One that is not known gives the code.
std::string language_name(std::string_view code);
/// Rises whenever `translate` may give another answer.
std::uint64_t language_revision(Engine& engine);

/// A component that keeps its instance's Text in the current language. It does no work in a tick. Add another
/// to change what it says.
class Translated {
public:
    /// Says this.
    explicit Translated(Phrase phrase = {}) : phrase_(std::move(phrase)) {}

    /// What it says.
    const Phrase& phrase() const { return phrase_; }

    /// The engine's hook: see component.hpp.
    static void install(Layout layout);

private:
    friend class Archive;

    void fields(Archive& archive);

    Phrase phrase_;
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
