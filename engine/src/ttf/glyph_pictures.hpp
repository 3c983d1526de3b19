#pragma once

#include "base/asset_cache.hpp"
#include "ttf/typeface.hpp"

namespace strata::detail {

// The pictures of a typeface's glyphs, at any sizes. Each is an asset that nothing holds, so the engine's
// budget for those bounds them, and spares the ones that a frame has drawn.
class GlyphPictures {
public:
    GlyphPictures(Engine& engine, Typeface& face, Filtering filtering)
        : engine_(engine), face_(face), filtering_(filtering) {}
    GlyphPictures(const GlyphPictures&) = delete;
    GlyphPictures& operator=(const GlyphPictures&) = delete;
    ~GlyphPictures() = default;

    // As Shaper::picture.
    const std::optional<Glyph>& get(const GlyphRequest& request);

private:
    struct Entry {
        std::optional<Glyph> glyph;
        OwnedAsset<> asset;
    };

    std::optional<Glyph> make(const GlyphRequest& request) const;

    Engine& engine_;
    Typeface& face_;
    Filtering filtering_;
    std::unordered_map<std::uint64_t, Entry> entries_;
};

}  // namespace strata::detail
