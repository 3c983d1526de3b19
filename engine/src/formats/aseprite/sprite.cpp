#include "formats/aseprite/sprite.hpp"

#include "assets/bitmap.hpp"
#include "base/check.hpp"
#include "formats/aseprite/bytes.hpp"

#include <algorithm>
#include <deque>

namespace strata::detail::aseprite {

namespace {

enum ChunkType : std::uint16_t {
    old_palette_chunk = 0x0004,
    six_bit_palette_chunk = 0x0011,
    layer_chunk = 0x2004,
    cel_chunk = 0x2005,
    tags_chunk = 0x2018,
    palette_chunk = 0x2019,
    user_data_chunk = 0x2020,
    slices_chunk = 0x2021,  // of the betas of 1.2
    slice_chunk = 0x2022,
    tileset_chunk = 0x2023,
};

enum LayerType : std::uint16_t { image_layer, group_layer, tilemap_layer };
enum CelType : std::uint16_t { raw_cel, linked_cel, deflated_cel, tilemap_cel };

glm::ivec2 read_size(Bytes& bytes, const std::string& what) {
    const glm::ivec2 size{bytes.word(), bytes.word()};
    check_image_limits(size.x, size.y, bytes.place() + ": " + what);
    return size;
}

class SpriteReader {
public:
    SpriteReader(const std::filesystem::path& path, Warnings& warnings) : path_(path), warnings_(warnings) {}

    Sprite read(std::string_view bytes, Frames wanted) {
        const std::string name = sprite_.name = path_text(path_);
        Bytes file(bytes, name, 0);
        const int frames = read_header(file.take(128));
        for (int left = wanted == Frames::all ? frames : 1; left > 0; --left) read_frame(file);
        drop_missing_tilesets();
        return std::move(sprite_);
    }

private:
    struct OpenGroup {
        std::optional<std::size_t> layer{};
        int children = 0;
    };

    void warn(const std::string& message) { warnings_.add(path_, message); }

    void count_record(const Bytes& where) {
        if (++records_ <= max_records) return;
        where.refuse("the limit on chunks, tags and slice keys is " + std::to_string(max_records),
                     ErrorCode::limit_exceeded);
    }

    int read_header(Bytes header) {
        header.take(6);  // the file's size, and the magic by which it was recognised
        const int frames = header.word();
        if (frames == 0) header.refuse("the sprite has no frames");
        sprite_.size = read_size(header, "the sprite");
        if (pixel_count(sprite_.size) == 0) header.refuse("the sprite has no pixels");
        const std::size_t bits = header.word();
        if (bits != 8 && bits != 16 && bits != 32) header.refuse("the colour depth must be 8, 16 or 32");
        sprite_.pixel_bytes = bits / 8;
        const std::uint32_t flags = header.dword();
        layers_have_opacity_ = (flags & 1) != 0;
        sprite_.composes_groups = (flags & 2) != 0;
        default_milliseconds_ = header.word();
        header.take(8);
        sprite_.clear_index = header.byte();
        sprite_.palettes.emplace_back().fill({0, 0, 0, 0});
        return frames;
    }

    void read_frame(Bytes& file) {
        const std::size_t start = file.offset(), end = start + file.dword();
        if (file.word() != 0xF1FA) file.refuse("this is not the start of a frame");
        const std::uint32_t few = file.word();
        const int milliseconds = file.word();
        file.take(2);
        const std::uint32_t many = file.dword();
        sprite_.frames.push_back(
            {milliseconds > 0 ? milliseconds : default_milliseconds_, sprite_.palettes.size() - 1});
        for (std::uint32_t left = many != 0 ? many : few; left > 0; --left) {
            count_record(file);
            const std::uint32_t size = file.dword();
            if (size < 6) file.refuse("a chunk is shorter than its header");
            read_chunk(file.take(size - 4));
        }
        if (end > file.offset()) file.take(end - file.offset());
    }

    void read_chunk(Bytes chunk) {
        const std::uint16_t type = chunk.word();
        if (type == user_data_chunk) return read_user_data(chunk);
        awaiting_data_.clear();
        switch (type) {
        case old_palette_chunk: return read_old_palette(chunk, false);
        case six_bit_palette_chunk: return read_old_palette(chunk, true);
        case palette_chunk: return read_palette(chunk);
        case layer_chunk: return read_layer(chunk);
        case cel_chunk: return read_cel(chunk);
        case tags_chunk: return read_tags(chunk);
        case slices_chunk: return read_slices(chunk);
        case slice_chunk: return read_slice(chunk);
        case tileset_chunk: return read_tileset(chunk);
        default: return;  // colour profiles, the bounds of reference layers, and links to other files
        }
    }

    // A frame has the palette of the one before, until it changes that.
    Palette& own_palette() {
        const std::size_t count = sprite_.frames.size();
        SpriteFrame& frame = sprite_.frames.back();
        if (count > 1 && frame.palette == sprite_.frames[count - 2].palette) {
            sprite_.palettes.push_back(sprite_.palettes.back());
            ++frame.palette;
        }
        return sprite_.palettes.back();
    }

    void read_old_palette(Bytes chunk, bool has_six_bits) {
        if (has_new_palette_) return;
        Palette& palette = own_palette();
        const auto channel = [&] {
            const std::uint8_t level = chunk.byte();
            return has_six_bits ? static_cast<std::uint8_t>(level << 2 | level >> 4) : level;
        };
        std::size_t index = 0;
        for (int packets = chunk.word(); packets > 0; --packets) {
            index += chunk.byte();
            const int count = chunk.byte();
            for (int left = count == 0 ? 256 : count; left > 0; --left, ++index) {
                const Color color{channel(), channel(), channel()};
                if (index < palette.size()) palette[index] = color;
            }
        }
    }

    void read_palette(Bytes chunk) {
        has_new_palette_ = true;
        Palette& palette = own_palette();
        chunk.take(4);
        const std::uint32_t first = chunk.dword(), last = chunk.dword();
        chunk.take(8);
        for (std::uint32_t index = first; index <= last && index < palette.size(); ++index) {
            const bool named = (chunk.word() & 1) != 0;
            palette[index] = {chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()};
            if (named) chunk.text();
        }
    }

    void read_layer(Bytes chunk) {
        const int flags = chunk.word();
        const std::uint16_t type = chunk.word();
        const std::size_t level = chunk.word();
        chunk.take(4);
        const std::uint16_t blend = chunk.word();
        const std::uint8_t opacity = chunk.byte();
        chunk.take(3);
        SpriteLayer layer{.name = chunk.text(), .is_background = (flags & 8) != 0};
        if (type == tilemap_layer) layer.tileset = chunk.dword();
        if (level >= groups_.size()) chunk.refuse("layer " + in_quotes(layer.name) + " lies in no group");
        if (level > max_group_nesting) {
            chunk.refuse("groups are nested more than " + std::to_string(max_group_nesting) + " deep",
                         ErrorCode::limit_exceeded);
        }

        groups_.resize(level + 1);
        layer.group = groups_.back().layer;
        layer.place =
            sprite_.composes_groups ? groups_.back().children++ : static_cast<int>(sprite_.layers.size());
        const bool is_reference = (flags & 64) != 0;
        layer.visible =
            (flags & 1) != 0 && !is_reference && (!layer.group || sprite_.layers[*layer.group].visible);
        if (layer.visible && type > tilemap_layer) {
            warn("layer " + in_quotes(layer.name) + " is of an unknown kind, and is left out");
            layer.visible = false;
        }
        if (layer.visible && !layer.is_background && (type != group_layer || sprite_.composes_groups)) {
            if (layers_have_opacity_) layer.opacity = opacity;
            if (blend <= static_cast<int>(BlendMode::divide)) {
                layer.blend = static_cast<BlendMode>(blend);
            } else {
                warn("layer " + in_quotes(layer.name) + " has an unknown blend mode, and is drawn normally");
            }
        }
        groups_.push_back({sprite_.layers.size()});
        sprite_.layers.push_back(std::move(layer));
    }

    void read_cel(Bytes chunk) {
        const std::size_t index = chunk.word();
        if (index >= sprite_.layers.size()) chunk.refuse("a cel names a layer that does not exist");
        const SpriteLayer& layer = sprite_.layers[index];
        if (!layer.visible) return;
        Cel cel{.corner = {chunk.signed_word(), chunk.signed_word()}, .opacity = chunk.byte()};
        const std::uint16_t type = chunk.word();
        cel.z_index = chunk.signed_word();
        chunk.take(5);
        if (type == linked_cel) {
            const std::size_t frame = chunk.word();
            // As in Aseprite, a link to nothing is an empty cel.
            if (frame >= sprite_.frames.size() || !sprite_.frames[frame].cels.contains(index)) return;
            const Cel& linked = sprite_.frames[frame].cels.at(index);
            cel.grid = linked.grid;
            cel.tiles = linked.tiles;
        } else if (type > tilemap_cel) {
            return warn("cels of an unknown kind are left out");
        } else {
            const glm::ivec2 size = read_size(chunk, "a cel");
            if (type == tilemap_cel) cel.tiles = read_tile_bits(chunk);
            if (cel.tiles && !layer.tileset) chunk.refuse("a tilemap lies in a layer that has no tileset");
            cel.grid = {size, chunk.rest(), type != raw_cel, chunk.offset()};
        }
        if (pixel_count(cel.grid.size) > 0) sprite_.frames.back().cels[index] = cel;
    }

    static TileBits read_tile_bits(Bytes& chunk) {
        const std::size_t bits = chunk.word();
        if (bits != 8 && bits != 16 && bits != 32) chunk.refuse("a tile must have 8, 16 or 32 bits");
        const TileBits tiles{bits / 8, chunk.dword(), chunk.dword(), chunk.dword(), chunk.dword()};
        if (tiles.index == 0) chunk.refuse("a tile has no bits for its number");
        chunk.take(10);
        return tiles;
    }

    void read_tileset(Bytes chunk) {
        const std::uint32_t id = chunk.dword(), flags = chunk.dword(), count = chunk.dword();
        const glm::ivec2 size = read_size(chunk, "a tile");
        if (pixel_count(size) == 0) chunk.refuse("a tile has no pixels");
        chunk.take(16);
        chunk.text();
        if ((flags & 1) != 0) chunk.take(8);
        if ((flags & 2) == 0 || count == 0) return;
        tileset_pixels_ += static_cast<std::int64_t>(pixel_count(size)) * count;
        if (tileset_pixels_ > max_image_pixels) {
            chunk.refuse("the limit on the pixels of all tilesets is " + std::to_string(max_image_pixels),
                         ErrorCode::limit_exceeded);
        }
        const Bytes data = chunk.take(chunk.dword());
        const glm::ivec2 column{size.x, size.y * static_cast<int>(count)};
        sprite_.tilesets[id] = {size, count, {column, data.rest(), true, data.offset()}};
    }

    // Aseprite itself follows no link to the tileset of another file.
    void drop_missing_tilesets() {
        for (SpriteFrame& frame : sprite_.frames) {
            std::erase_if(frame.cels, [&](const auto& entry) {
                const SpriteLayer& layer = sprite_.layers[entry.first];
                if (!entry.second.tiles || sprite_.tilesets.contains(layer.tileset.value_or(0))) return false;
                warn("the tileset of layer " + in_quotes(layer.name.substr(0, 256)) +
                     " is not in the file, so the layer is left out");
                return true;
            });
        }
    }

    void read_tags(Bytes chunk) {
        const std::size_t count = chunk.word(), before = sprite_.tags.size();
        chunk.take(8);
        for (std::size_t left = count; left > 0; --left) {
            count_record(chunk);
            SpriteTag tag{.first = chunk.word(),
                          .last = chunk.word(),
                          .direction = chunk.byte(),
                          .repeat = chunk.word()};
            chunk.take(10);
            tag.name = chunk.text();
            if (tag.last < tag.first) chunk.refuse("tag " + in_quotes(tag.name) + " ends before it starts");
            sprite_.tags.push_back(std::move(tag));
        }
        for (std::size_t at = before; at < before + count; ++at)
            awaiting_data_.push_back(&sprite_.tags[at].data);
    }

    void read_slices(Bytes chunk) {
        const std::uint32_t count = chunk.dword();
        chunk.take(8);
        for (std::uint32_t left = count; left > 0; --left) {
            count_record(chunk);
            read_slice(chunk);
        }
        awaiting_data_.clear();
    }

    void read_slice(Bytes& chunk) {
        const auto pair = [&](int least) {
            const glm::ivec2 value{chunk.signed_dword(), chunk.signed_dword()};
            if (std::min(value.x, value.y) < least || std::max(value.x, value.y) > max_image_side) {
                chunk.refuse("the limit on a slice's place and size is " + std::to_string(max_image_side),
                             ErrorCode::limit_exceeded);
            }
            return value;
        };
        constexpr int leftmost = -static_cast<int>(max_image_side);
        const std::uint32_t keys = chunk.dword(), flags = chunk.dword();
        chunk.take(4);
        SpriteSlice& slice = sprite_.slices.emplace_back(SpriteSlice{chunk.text()});
        for (std::uint32_t left = keys; left > 0; --left) {
            count_record(chunk);
            SpriteSliceKey key{chunk.dword(), pair(leftmost), pair(0)};
            if ((flags & 1) != 0) {
                key.center_corner = pair(leftmost);
                key.center_size = pair(0);
            }
            if ((flags & 2) != 0) key.pivot = pair(leftmost);
            slice.keys.push_back(key);
        }
        awaiting_data_ = {&slice.data};
    }

    void read_user_data(Bytes chunk) {
        if (awaiting_data_.empty()) return;
        if ((chunk.dword() & 1) != 0) *awaiting_data_.front() = chunk.text();
        awaiting_data_.pop_front();
    }

    const std::filesystem::path& path_;
    Warnings& warnings_;
    Sprite sprite_;
    std::vector<OpenGroup> groups_{1};        // the sprite itself, and what may hold the next layer
    std::deque<std::string*> awaiting_data_;  // of the last chunk's tags or slice, which their data follows
    std::size_t records_ = 0;
    std::int64_t tileset_pixels_ = 0;
    int default_milliseconds_ = 0;
    bool layers_have_opacity_ = false;
    bool has_new_palette_ = false;
};

}  // namespace

Sprite read_sprite(std::string_view bytes, const std::filesystem::path& path, Frames frames,
                   Warnings& warnings) {
    return SpriteReader(path, warnings).read(bytes, frames);
}

}  // namespace strata::detail::aseprite
