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

struct ClipOrigin {
    std::filesystem::path identity;  // what saves know the tile by
    std::string stem;                // of the set's name
    std::shared_ptr<const AssetRecipe> recipe;
    Husk husk;
};

ClipSet define_tile_clips(Engine& engine, const ClipOrigin& origin, std::span<const TileFrame> frames) {
    const std::uint64_t art = art_digest(frames);
    Clip clip{"tile", {}};
    std::vector<Image> pictures;
    std::vector<std::pair<std::function<Image()>, double>> finders;
    for (const TileFrame& frame : frames) {
        clip.frames.push_back({frame.image, frame.duration});
        pictures.push_back(frame.image);
        finders.emplace_back(finder_of(frame.image), frame.duration);
    }
    const Reload reload = [&engine, origin, finders = std::move(finders)] {
        std::vector<TileFrame> found;
        found.reserve(finders.size());
        for (const auto& [find, duration] : finders) found.push_back({find(), duration});
        define_tile_clips(engine, origin, found);
    };
    const SheetRef sheet =
        add_sheet(origin.identity, 0, art, pictures, origin.husk == Husk::left ? reload : nullptr);
    set_recipe(engine, sheet, origin.recipe);
    return define_sheet_clips(
        engine, {.sheet = sheet, .name = fmt::format("{}@art:{:016x}", origin.stem, art)}, {clip}, reload);
}

}  // namespace

ClipSet TileClips::of(const TileUse& use) {
    ClipSet& clips = sets_[use.tile];
    if (clips) return clips;
    if (!recipe_) recipe_ = recipe_of(builder_.source());
    std::vector<TileFrame> frames = use.tile->def.frames;
    for (std::size_t at = 0; at < frames.size(); ++at)
        frames[at].image = builder_.image(use.tile->frames[at]);
    const ClipOrigin origin{full_path(name_within(use.tileset->identity, std::to_string(use.tile_id))),
                            fmt::format("level.tile.{}.{}", use.tileset->name, use.tile_id), recipe_,
                            builder_.data().options.is_part ? Husk::none : Husk::left};
    return clips = define_tile_clips(builder_.engine(), origin, frames);
}

void TileClips::animate(Instance instance, const TileUse& use) {
    const std::vector<PictureRef>& frames = use.tile->frames;
    const bool shows_tile =
        !frames.empty() && instance.image() && instance.image() == builder_.image(frames[0]);
    if (shows_tile && !instance.has<Animator>()) instance.add(Animator(of(use)));
}

}  // namespace strata::detail::tiled
