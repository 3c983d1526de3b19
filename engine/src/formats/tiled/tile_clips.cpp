#include "formats/tiled/tile_clips.hpp"

#include "base/digest.hpp"

#include <strata/animation.hpp>
#include <strata/engine.hpp>

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <bit>

namespace strata::detail::tiled {

namespace {

// Tells apart animations that look different, whichever load made their images.
std::uint64_t art_digest(const TileDef& tile) {
    Digest digest;
    for (const TileFrame& frame : tile.frames) {
        digest.add(std::bit_cast<std::uint64_t>(frame.duration));
        const Image image = frame.image;
        if (!image) continue;  // which define_clips refuses
        const glm::ivec2 size = image.size();
        for (const int number : {size.x, size.y, static_cast<int>(image.filtering()), int{image.mipmaps()}})
            digest.add(static_cast<std::uint64_t>(number));
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const Color pixel = image.pixel({x, y});
                digest.add(std::uint64_t{pixel.r} << 24 | std::uint64_t{pixel.g} << 16 |
                           std::uint64_t{pixel.b} << 8 | pixel.a);
            }
        }
    }
    return digest.value();
}

ClipSet find_or_define(Engine& engine, const Object& object) {
    const auto entry =
        std::ranges::find(object.tileset->tiles, object.tile, [](const auto& each) { return &each.second; });
    const std::string name = fmt::format("level.tile.{}.{}@art:{:016x}", object.tileset->name, entry->first,
                                         art_digest(object.tile->def));
    if (const ClipSet defined = find_clip_set(engine, name)) return defined;
    Clip clip{"tile", {}};
    for (const TileFrame& frame : object.tile->def.frames)
        clip.frames.push_back({frame.image, frame.duration});
    return define_clips(engine, name, {clip});
}

}  // namespace

void TileClips::animate(Instance instance, const Object& object) {
    const TileDef& tile = object.tile->def;
    const bool shows_tile =
        !tile.frames.empty() && instance.image() && instance.image() == tile.frames[0].image;
    if (!shows_tile || instance.has<Animator>()) return;
    ClipSet& clips = sets_[&tile];
    if (!clips) clips = find_or_define(instance.layout().engine(), object);
    instance.add(Animator(clips));
}

}  // namespace strata::detail::tiled
