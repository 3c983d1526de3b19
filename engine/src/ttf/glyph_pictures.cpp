#include "ttf/glyph_pictures.hpp"

#include "api/drawing_aids.hpp"
#include "base/ids.hpp"
#include "saving/asset_names.hpp"

namespace strata::detail {
namespace {

// An em and a spread each take 11 bits.
std::uint64_t key_of(const GlyphRequest& request) {
    const int rest =
        request.em << 14 | request.spread << 3 | request.phase << 1 | (request.stretched ? 1 : 0);
    return join(static_cast<std::uint32_t>(rest), request.glyph);
}

}  // namespace

const std::optional<Glyph>& GlyphPictures::get(const GlyphRequest& request) {
    const std::uint64_t key = key_of(request);
    auto found = entries_.find(key);
    if (found == entries_.end()) {
        const std::optional<Glyph> glyph = make(request);
        const glm::ivec2 size = glyph && glyph->image ? glyph->image.size() : glm::ivec2{};
        OwnedAsset<> asset =
            asset_cache(engine_).add({.bytes = static_cast<std::size_t>(size.x * size.y) * sizeof(Color),
                                      .free = [this, key] { entries_.erase(key); }});
        found = entries_.emplace(key, Entry{glyph, std::move(asset)}).first;
    }
    const AssetRef used_now(*found->second.asset);
    return found->second.glyph;
}

std::optional<Glyph> GlyphPictures::make(const GlyphRequest& request) const {
    const std::optional<Coverage> drawn = face_.draw(request);
    if (!drawn) return std::nullopt;
    // A stretched picture's edge fades into a clear margin.
    Coverage ink = drawn->trimmed(request.spread + (request.stretched ? 1 : 0));
    if (ink.size().x == 0) return Glyph{};
    ink.spread(request.spread);
    const ImageDef def{.filtering = request.stretched ? Filtering::linear : filtering_};
    return Glyph{make_cache_image(engine_, ink.size(), ink.pixels(), def), ink.corner()};
}

}  // namespace strata::detail
