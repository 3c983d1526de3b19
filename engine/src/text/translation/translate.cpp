// Putting a phrase into words, and those into a Text.
#include "text/translation/translate.hpp"

#include "text/code_classes.hpp"
#include "text/translation/languages.hpp"
#include "text/translation/placeholders.hpp"

#include <strata/archive.hpp>
#include <strata/engine.hpp>
#include <strata/layout.hpp>
#include <strata/text.hpp>
#include <strata/translation.hpp>

namespace strata {

namespace detail {

class PhraseWriter {
public:
    PhraseWriter(const Languages& languages, bool as_markup) : languages_(languages), as_markup_(as_markup) {}

    void write(const Phrase& phrase, std::string& out) const { write(phrase, message_for(phrase), out); }

private:
    void write(const Phrase& phrase, std::string_view message, std::string& out) const {
        const auto put = [&](std::string_view text) {
            if (!as_markup_ || phrase.translatable_) return void(out += text);
            escape_open_bracket(out);
            out += escape_markup(text);
        };
        if (!phrase.translatable_ && phrase.names_.empty()) return put(phrase.text_);
        split_placeholders(message, put, [&](std::string_view name) {
            const auto found = std::ranges::lower_bound(phrase.names_, name);
            if (found == phrase.names_.end() || *found != name)
                return void(out.append("{").append(name).append("}"));
            const Phrase& value = *(phrase.values_.begin() + (found - phrase.names_.begin()));
            const std::string_view words = message_for(value);
            // A Latin name at the start of an Arabic sentence would turn all of it round.
            const bool isolates = has_letters(words) && !is_in_tag(out) &&
                                  has_right_to_left(words) != has_right_to_left(message);
            if (isolates) out += "\u2068";
            write(value, words, out);
            if (isolates) out += "\u2069";
        });
    }

    static bool has_letters(std::string_view text) {
        return std::ranges::any_of(text, [](unsigned char byte) { return byte >= 'A'; });
    }

    static bool is_in_tag(std::string_view markup) {
        const std::size_t last = markup.find_last_of("[]");
        return last != std::string_view::npos && markup[last] == '[' &&
               markup.find('=', last) != std::string_view::npos;
    }

    // In "[{name}]", a player who is called "wave" would make a tag. "[icon={key}]" is meant as one.
    static void escape_open_bracket(std::string& markup) {
        const std::size_t last = markup.find_last_of("[]=");
        if (last != std::string::npos && markup[last] == '[') markup.replace(last, 1, escape_markup("["));
    }

    std::string_view message_for(const Phrase& phrase) const {
        std::optional<std::uint64_t> count;
        if (phrase.count_) {
            const auto bits = static_cast<std::uint64_t>(*phrase.count_);
            count = *phrase.count_ < 0 ? 0 - bits : bits;
        }
        if (phrase.translatable_ && !languages_.search_order.empty()) {
            const std::string key = message_key(phrase.context_, phrase.text_);
            for (const Catalog* catalog : languages_.search_order) {
                if (const std::string* found = catalog->find(key, count)) return *found;
            }
        }
        return count.value_or(1) == 1 ? phrase.text_ : phrase.plural_;
    }

    const Languages& languages_;
    bool as_markup_;
};

void show_translated(Instance instance) {
    const auto* translated = instance.find<const Translated>();
    if (Text* text = translated != nullptr ? instance.find<Text>() : nullptr)
        text->set_text(translate(instance.layout().engine(), translated->phrase(), text->style().markup));
}

void refresh_translated(Engine& engine) {
    for (const Layout& layout : engine.layouts()) {
        layout.each_including_asleep<const Translated>(
            [](Instance instance, const Translated&) { show_translated(instance); });
    }
}

}  // namespace detail

std::string translate(Engine& engine, const Phrase& phrase, bool as_markup) {
    std::string words;
    detail::PhraseWriter(engine.state<detail::Languages>(), as_markup).write(phrase, words);
    return words;
}

// Either may come first. A save announces both, so it shows the language of the day.
void Translated::install(Layout layout) {
    layout.on_added<Translated>([](Instance instance, Translated&) { detail::show_translated(instance); });
    layout.on_added<Text>([](Instance instance, Text&) { detail::show_translated(instance); });
}

void Translated::fields(Archive& archive) {
    archive.include(phrase_);
}

}  // namespace strata
