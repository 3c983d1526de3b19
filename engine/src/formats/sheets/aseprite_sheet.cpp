// Aseprite's own file, as the sheet that its default export would be.
#include "formats/sheets/sheet_builder.hpp"

namespace strata::detail {

namespace {

SliceKey key_of(const aseprite::SpriteSliceKey& written) {
    SliceKey key{written.corner, written.size};
    if (written.center_size.x > 0 && written.center_size.y > 0)
        key.borders = borders_around(written.center_corner, written.center_size, written.size);
    if (written.pivot) key.pivot = Vec2(*written.pivot);
    return key;
}

}  // namespace

SheetFile read_aseprite_sheet(const aseprite::Sprite& sprite, const SheetReading& reading) {
    SheetBuilder builder(reading);
    const SheetPlace place = [&reading] { return path_text(reading.path); };
    SpriteFrames in_order;
    for (std::size_t at = 0; at < sprite.frames.size(); ++at) {
        PackedFrame packed{.place = place, .size = sprite.size};
        packed.frame.name = path_text(reading.path.stem()) +
                            (sprite.frames.size() > 1 ? " " + std::to_string(at) : "") +
                            path_text(reading.path.extension());
        packed.frame.source_size = sprite.size;
        builder.start_page({place});
        builder.add_frame(std::move(packed), sprite.frames[at].milliseconds);
        in_order.shown.push_back(at);
    }
    builder.number_frames(in_order);

    for (const aseprite::SpriteSlice& slice : sprite.slices) {
        std::map<std::size_t, SliceKey> keys;
        for (const aseprite::SpriteSliceKey& key : slice.keys) keys[key.frame] = key_of(key);
        builder.add_slice(slice.name, slice.data, keys, place);
    }
    for (const aseprite::SpriteTag& tag : sprite.tags) {
        // The file numbers the directions as ClipDirection does.
        const bool is_known = tag.direction <= static_cast<int>(ClipDirection::ping_pong_reverse);
        if (!is_known)
            builder.warn("the direction " + std::to_string(tag.direction) +
                         " is not supported, and plays forward");
        builder.add_clip({tag.name, builder.frames_of({tag.name, tag.first, tag.last}),
                          static_cast<ClipDirection>(is_known ? tag.direction : 0),
                          tag.repeat > 0 ? tag.repeat : forever, tag.data},
                         place);
    }
    return builder.finish();
}

}  // namespace strata::detail
