#include "formats/tiled/tile_clips.hpp"

#include "animation/sheet_clips.hpp"
#include "base/check.hpp"
#include "base/digest.hpp"
#include "base/files.hpp"
#include "formats/name_within.hpp"

#include <strata/animation.hpp>
#include <strata/engine.hpp>

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <bit>

namespace strata::detail::tiled {

namespace {

// Tells apart animations that look different, whichever load made their images.
std::uint64_t art_digest(std::span<const TileFrame> frames) {
    Digest digest;
    for (const TileFrame& frame : frames) {
        digest.add(std::bit_cast<std::uint64_t>(frame.duration));
        const Image& image = frame.image;
        if (!image) fail(ErrorCode::invalid_argument, "a frame of an animated tile has no image");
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

// `identity` is what saves know the tile by, and `stem` begins the set's name.
ClipSet define_tile_clips(Engine& engine, const std::filesystem::path& identity, const std::string& stem,
                          std::span<const TileFrame> frames) {
    const std::uint64_t art = art_digest(frames);
    Clip clip{"tile", {}};
    std::vector<Image> pictures;
    std::vector<std::pair<std::function<Image()>, double>> finders;
    for (const TileFrame& frame : frames) {
        clip.frames.push_back({frame.image, frame.duration});
        pictures.push_back(frame.image);
        finders.emplace_back(finder_of(frame.image), frame.duration);
    }
    const Reload reload = [&engine, identity, stem, finders = std::move(finders)] {
        std::vector<TileFrame> found;
        found.reserve(finders.size());
        for (const auto& [find, duration] : finders) found.push_back({find(), duration});
        define_tile_clips(engine, identity, stem, found);
    };
    const SheetRef sheet = add_sheet(identity, 0, art, pictures, reload);
    return define_sheet_clips(engine, {.sheet = sheet, .name = fmt::format("{}@art:{:016x}", stem, art)},
                              {clip}, reload);
}

ClipSet find_or_define(Engine& engine, const Object& object) {
    const auto entry =
        std::ranges::find(object.tileset->tiles, object.tile, [](const auto& each) { return &each.second; });
    return define_tile_clips(
        engine, full_path(name_within(object.tileset->identity, std::to_string(entry->first))),
        fmt::format("level.tile.{}.{}", object.tileset->name, entry->first), object.tile->def.frames);
}

}  // namespace

ClipSet TileClips::of(Engine& engine, const Object& object) {
    ClipSet& clips = sets_[&object.tile->def];
    if (!clips) clips = find_or_define(engine, object);
    return clips;
}

void TileClips::animate(Instance instance, const Object& object) {
    const TileDef& tile = object.tile->def;
    const bool shows_tile =
        !tile.frames.empty() && instance.image() && instance.image() == tile.frames[0].image;
    if (!shows_tile || instance.has<Animator>()) return;
    instance.add(Animator(of(instance.layout().engine(), object)));
}

}  // namespace strata::detail::tiled
