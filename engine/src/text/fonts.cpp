// An engine's fonts, by name.
#include "base/check.hpp"
#include "text/pixel_font.hpp"

#include <strata/engine.hpp>

namespace strata {

using namespace detail;

namespace {

constexpr std::string_view builtin_name = "builtin";

struct Fonts : TransientState {
    std::vector<std::unique_ptr<Font>> all;
    std::unique_ptr<Font> builtin;  // made on first use
};

}  // namespace

const Font& add_font(Engine& engine, std::string_view name, std::unique_ptr<Font> font) {
    const ApiCall call;
    if (font == nullptr) fail(ErrorCode::invalid_argument, "the font is null");
    if (name.empty()) fail(ErrorCode::invalid_argument, "a font's name must not be empty");
    positive(font->line_height(), "a font's line height");
    finite(font->ascent(), "a font's ascent");
    if (find_font(engine, name) != nullptr)
        fail(ErrorCode::invalid_argument, "there is already a font named " + in_quotes(name));
    font->name_ = name;
    return *engine.state<Fonts>().all.emplace_back(std::move(font));
}

const Font& builtin_font(Engine& engine) {
    std::unique_ptr<Font>& builtin = engine.state<Fonts>().builtin;
    if (builtin == nullptr) {
        builtin = make_pixel_font(engine);
        builtin->name_ = builtin_name;
    }
    return *builtin;
}

const Font* find_font(Engine& engine, std::string_view name) {
    if (name == builtin_name) return &builtin_font(engine);
    for (const std::unique_ptr<Font>& font : engine.state<Fonts>().all) {
        if (font->name() == name) return font.get();
    }
    return nullptr;
}

const Font& get_font(Engine& engine, std::string_view name) {
    const Font* const found = find_font(engine, name);
    if (found == nullptr) fail(ErrorCode::not_found, "there is no font named " + in_quotes(name));
    return *found;
}

}  // namespace strata
