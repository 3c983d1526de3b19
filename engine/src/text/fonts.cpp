// An engine's fonts and icons, by name.
#include "text/fonts.hpp"

#include "base/check.hpp"
#include "text/pixel_font.hpp"

#include <strata/engine.hpp>

#include <algorithm>
#include <map>

namespace strata {

using namespace detail;

namespace {

constexpr std::string_view builtin_name = "builtin";

struct Fonts : TransientState {
    std::vector<std::unique_ptr<Font>> all;
    std::unique_ptr<Font> builtin;  // made on first use
    std::map<std::string, TextIcon, std::less<>> icons;
};

// A font can fall back only on those that were added before it, so there are no circles.
std::vector<const Font*> with_their_fallbacks(const Engine& engine, const std::vector<const Font*>& fonts) {
    std::vector<const Font*> all;
    const auto add = [&all](const Font* font) {
        if (std::ranges::find(all, font) == all.end()) all.push_back(font);
    };
    for (const Font* const font : fonts) {
        if (font == nullptr || FontAccess::engine(*font) != &engine)
            fail(ErrorCode::invalid_argument, "a fallback font is null, or was not added to this engine");
        add(font);
        std::ranges::for_each(font->fallbacks(), add);
    }
    return all;
}

}  // namespace

const Font& add_font(Engine& engine, std::string_view name, std::unique_ptr<Font> font,
                     const std::vector<const Font*>& fallbacks) {
    const ApiCall call;
    if (font == nullptr) fail(ErrorCode::invalid_argument, "the font is null");
    if (name.empty()) fail(ErrorCode::invalid_argument, "a font's name must not be empty");
    positive(font->line_height(), "a font's line height");
    finite(font->ascent(), "a font's ascent");
    if (find_font(engine, name) != nullptr)
        fail(ErrorCode::invalid_argument, "there is already a font named " + in_quotes(name));
    FontAccess::adopt(*font, engine, name, with_their_fallbacks(engine, fallbacks));
    return *engine.state<Fonts>().all.emplace_back(std::move(font));
}

const Font& builtin_font(Engine& engine) {
    std::unique_ptr<Font>& builtin = engine.state<Fonts>().builtin;
    if (builtin == nullptr) {
        builtin = make_pixel_font(engine);
        FontAccess::adopt(*builtin, engine, builtin_name, {});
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

void add_icon(Engine& engine, std::string_view name, const Image& image, Vec2 size) {
    const ApiCall call;
    if (!image || &image.engine() != &engine)
        fail(ErrorCode::invalid_argument, "an icon's image is null, or belongs to another engine");
    if (name.empty() || name.find_first_of("[]") != std::string_view::npos)
        fail(ErrorCode::invalid_argument, "an icon's name must not be empty or have a square bracket");
    const TextIcon icon{image, size == Vec2{} ? Vec2(image.size()) : positive(size, "an icon's size")};
    if (!engine.state<Fonts>().icons.emplace(name, icon).second)
        fail(ErrorCode::invalid_argument, "there is already an icon named " + in_quotes(name));
}

const TextIcon* detail::find_icon(Engine& engine, std::string_view name) {
    const auto& icons = engine.state<Fonts>().icons;
    const auto found = icons.find(name);
    return found == icons.end() ? nullptr : &found->second;
}

std::size_t detail::count_fonts_and_icons(Engine& engine) {
    const Fonts& fonts = engine.state<Fonts>();
    return fonts.all.size() + fonts.icons.size();
}

}  // namespace strata
