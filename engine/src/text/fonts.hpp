// What text needs of an engine's fonts and icons beyond the public API.
#pragma once

#include <strata/font.hpp>

namespace strata::detail {

struct FontAccess {
    static void adopt(Font& font, Engine& engine, std::string_view name, std::vector<const Font*> fallbacks) {
        font.name_ = name;
        font.owner_ = &engine;
        font.fallbacks_ = std::move(fallbacks);
    }
    // Null until it is added.
    static Engine* engine(const Font& font) { return font.owner_; }
    static AssetRef hold(const Font& font) { return font.hold(); }
    // Null for a font that has one glyph for each code point.
    static const Shaper*& shaper(Font& font) { return font.shaper_; }
    static const Shaper* shaper(const Font& font) { return font.shaper_; }
};

struct TextIcon {
    Image image{};
    Vec2 size{};
};

// Null if there is none. It lasts as long as the engine.
const TextIcon* find_icon(Engine& engine, std::string_view name);
std::size_t count_fonts_and_icons(Engine& engine);

}  // namespace strata::detail
