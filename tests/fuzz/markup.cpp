// Text with tags. Any bytes are a text, so one counts as loading if it has tags and closes a font.
#include "fuzz/exercise.hpp"
#include "fuzz/files.hpp"

#include <strata/strata.hpp>
#include <strata/ttf.hpp>

namespace strata::fuzz {

namespace {

Seeds markup_seeds() {
    return written_seeds("markup");
}

void check_carets(const Text& text) {
    const std::string_view words = text.text();
    for (std::size_t byte = 0, next = 0; byte < words.size(); byte = next) {
        next = next_character(words, byte);
        require(next > byte && previous_character(words, next) == byte, "a step back undoes a step on");
        const Rect caret = text.caret_at(byte);
        const std::size_t found = text.byte_at(caret.center());
        require(found <= words.size() && std::abs(text.caret_at(found).min.x - caret.min.x) < 1e-6,
                "a click on a caret finds a caret there");
    }
}

bool run_markup(std::string_view input) {
    Engine engine;
    load_font(engine, "display", PROJECT_FOLDER "/assets/ui/display.ttf",
              {.fallbacks = {&builtin_font(engine)}});
    add_icon(engine, "key", engine.make_image({2, 2}, std::array<Color, 4>{}), {9, 20});
    const Layout layout = engine.add_layout({});
    const Instance label =
        layout.add_layer({}).spawn(engine.define({.name = "label"}), {50, 50}, {.size = {90, 90}});

    const TextStyle style{.align = Align::start, .outline = Color{}, .markup = true};
    const Text& escaped = label.add(Text(escape_markup(input), style));
    require(escaped.character_count() == Text(input).character_count() &&
                escaped.measure().size == measure_text(engine, input, {}, 90).size,
            "escaped text shows as it does without markup");

    Text& text = label.add(Text(input, style));
    const std::size_t count = text.character_count();
    require(text.character_rect(count) == text.caret_at(input.size()), "the last character ends the text");
    text.set_visible_characters(count - count / 4);
    check_carets(text);
    exercise(layout);
    return count < Text(input).character_count() && input.find("[/font]") != std::string_view::npos;
}

}  // namespace

const Target markup{"markup", markup_seeds, run_markup, mutate_text};

}  // namespace strata::fuzz
