#include "formats/ldtk/aseprite.hpp"

#include "base/check.hpp"

#include <spdlog/fmt/fmt.h>
#include <zlib.h>

#include <algorithm>
#include <array>

namespace strata::detail::ldtk {
namespace {

constexpr int max_side = 16384;
constexpr std::size_t max_pixels = std::size_t{8192} * 8192;
constexpr std::size_t max_painted_pixels = 16 * max_pixels;  // over all layers

enum Chunk : std::uint16_t {
    old_palette_chunk = 0x0004,
    layer_chunk = 0x2004,
    cel_chunk = 0x2005,
    palette_chunk = 0x2019,
};

// Little-endian numbers from a run of the file.
class Bytes {
public:
    Bytes(std::string_view bytes, std::string_view name, std::size_t at)
        : rest_(bytes), name_(name), at_(at) {}

    [[noreturn]] void broken(std::string_view cause) const {
        fail(ErrorCode::bad_file, fmt::format("{}: byte {}: {}", name_, at_, cause));
    }
    Bytes take(std::size_t count) {
        if (count > rest_.size()) broken("the data ends too soon");
        const Bytes part(rest_.substr(0, count), name_, at_);
        rest_.remove_prefix(count);
        at_ += count;
        return part;
    }
    template <class T> T read() {
        const std::string_view digits = take(sizeof(T)).rest_;
        std::uint32_t value = 0;
        for (std::size_t i = sizeof(T); i-- > 0;) value = value << 8 | static_cast<std::uint8_t>(digits[i]);
        return static_cast<T>(value);
    }
    std::uint8_t byte() { return read<std::uint8_t>(); }
    std::uint16_t word() { return read<std::uint16_t>(); }
    std::uint32_t dword() { return read<std::uint32_t>(); }
    std::string_view rest() const { return rest_; }
    std::string_view name() const { return name_; }

private:
    std::string_view rest_;
    std::string_view name_;
    std::size_t at_;
};

std::size_t pixel_count(glm::ivec2 size) {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

glm::ivec2 read_size(Bytes& bytes) {
    const glm::ivec2 size{bytes.word(), bytes.word()};
    if (std::max(size.x, size.y) > max_side || pixel_count(size) > max_pixels) {
        fail(ErrorCode::limit_exceeded,
             fmt::format("{}: {}x{} is past the limit of {} pixels, and {} each way", bytes.name(), size.x,
                         size.y, max_pixels, max_side));
    }
    return size;
}

void paint_over(Color& back, Color front, double opacity) {
    const double added = front.a * opacity, kept = back.a * (1 - added / 255), alpha = added + kept;
    if (added == 0) return;
    const auto mix = [&](std::uint8_t b, std::uint8_t f) {
        return static_cast<std::uint8_t>(std::lround((b * kept + f * added) / alpha));
    };
    back = {mix(back.r, front.r), mix(back.g, front.g), mix(back.b, front.b),
            static_cast<std::uint8_t>(std::lround(alpha))};
}

class Reader {
public:
    AsepritePicture read(Bytes file) {
        read_header(file.take(128));
        Bytes header = file.take(16);
        header.take(6);
        const std::uint32_t few = header.word();
        header.take(4);
        const std::uint32_t many = header.dword();
        for (std::uint32_t left = many != 0 ? many : few; left > 0; --left) {
            const std::uint32_t size = file.dword();
            if (size < 6) file.broken("a chunk is shorter than its header");
            Bytes chunk = file.take(size - 4);
            switch (chunk.word()) {
            case old_palette_chunk: read_old_palette(chunk); break;
            case palette_chunk: read_palette(chunk); break;
            case layer_chunk: read_layer(chunk); break;
            case cel_chunk: cels_.push_back(chunk); break;
            default: break;
            }
        }
        std::ranges::stable_sort(cels_, {}, [](Bytes cel) { return cel.word(); });
        for (const Bytes& cel : cels_) paint(cel);
        return std::move(picture_);
    }

private:
    struct LayerInfo {
        bool visible;
        bool background;
        bool normal;
        double opacity;
    };

    void read_header(Bytes header) {
        header.take(4);
        if (header.word() != 0xA5E0) header.broken("this is not an Aseprite file");
        header.take(2);
        const glm::ivec2 size = read_size(header);
        if (size.x == 0 || size.y == 0) header.broken("the picture has no pixels");
        const int bits = header.word();
        if (bits != 8 && bits != 16 && bits != 32) header.broken("the colour depth must be 8, 16 or 32");
        pixel_bytes_ = static_cast<std::size_t>(bits / 8);
        const std::uint32_t flags = header.dword();
        layers_have_opacity_ = (flags & 1) != 0;
        groups_have_opacity_ = (flags & 2) != 0;
        header.take(10);
        clear_index_ = header.byte();
        picture_.size = size;
        picture_.pixels.assign(pixel_count(size), Color{0, 0, 0, 0});
    }

    void read_old_palette(Bytes chunk) {
        if (has_new_palette_) return;
        std::size_t index = 0;
        for (int packets = chunk.word(); packets > 0; --packets) {
            index += chunk.byte();
            const int count = chunk.byte();
            for (int left = count == 0 ? 256 : count; left > 0; --left, ++index) {
                const Color color{chunk.byte(), chunk.byte(), chunk.byte()};
                if (index < palette_.size()) palette_[index] = color;
            }
        }
    }

    void read_palette(Bytes chunk) {
        has_new_palette_ = true;
        chunk.take(4);
        const std::uint32_t first = chunk.dword(), last = chunk.dword();
        chunk.take(8);
        for (std::uint32_t index = first; index <= last && index < palette_.size(); ++index) {
            const bool named = (chunk.word() & 1) != 0;
            palette_[index] = {chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()};
            if (named) chunk.take(chunk.word());
        }
    }

    void read_layer(Bytes chunk) {
        const int flags = chunk.word();
        const bool group = chunk.word() == 1;
        const std::size_t level = chunk.word();
        chunk.take(4);
        const bool normal = chunk.word() == 0;
        const double opacity = chunk.byte() / 255.0;
        const bool reference = (flags & 64) != 0;
        groups_visible_.resize(level, true);
        const bool visible = (flags & 1) != 0 && !reference && (level == 0 || groups_visible_.back());
        groups_visible_.push_back(visible);
        if (group && visible && groups_have_opacity_ && (opacity < 1 || !normal))
            picture_.unsupported.insert("a group's opacity or blend mode");
        layers_.push_back({visible, (flags & 8) != 0, normal, layers_have_opacity_ ? opacity : 1});
    }

    void paint(Bytes cel) {
        const std::size_t index = cel.word();
        if (index >= layers_.size()) cel.broken("a cel names a layer that does not exist");
        const LayerInfo& layer = layers_[index];
        if (!layer.visible) return;
        const glm::ivec2 corner{cel.read<std::int16_t>(), cel.read<std::int16_t>()};
        const double opacity = layer.opacity * cel.byte() / 255;
        const int type = cel.word();
        if (cel.word() != 0) picture_.unsupported.insert("a cel's z-index");
        if (!layer.normal) picture_.unsupported.insert("a blend mode other than normal");
        if (type != 0 && type != 2) {
            picture_.unsupported.insert(type == 3 ? "a tilemap layer" : "a linked cel in the first frame");
            return;
        }
        cel.take(5);
        const glm::ivec2 size = read_size(cel);
        painted_ += pixel_count(size);
        if (painted_ > max_painted_pixels) {
            fail(ErrorCode::limit_exceeded,
                 fmt::format("{}: its layers hold more than {} pixels", cel.name(), max_painted_pixels));
        }

        const std::size_t length = pixel_count(size) * pixel_bytes_;
        const std::string data = type == 0 ? std::string(cel.take(length).rest()) : inflate(cel, length);
        const auto* pixel = reinterpret_cast<const std::uint8_t*>(data.data());
        for (int y = corner.y; y < corner.y + size.y; ++y) {
            for (int x = corner.x; x < corner.x + size.x; ++x, pixel += pixel_bytes_) {
                if (x < 0 || y < 0 || x >= picture_.size.x || y >= picture_.size.y) continue;
                paint_over(picture_.pixels[pixel_count({picture_.size.x, y}) + static_cast<std::size_t>(x)],
                           color_of(pixel, layer), opacity);
            }
        }
    }

    static std::string inflate(const Bytes& cel, std::size_t length) {
        std::string data(length, '\0');
        auto got = static_cast<uLongf>(length);
        const int status = uncompress(reinterpret_cast<Bytef*>(data.data()), &got,
                                      reinterpret_cast<const Bytef*>(cel.rest().data()),
                                      static_cast<uLong>(cel.rest().size()));
        if (status != Z_OK || got != length) cel.broken("a cel's compressed pixels are damaged");
        return data;
    }

    Color color_of(const std::uint8_t* pixel, const LayerInfo& layer) const {
        if (pixel_bytes_ == 4) return {pixel[0], pixel[1], pixel[2], pixel[3]};
        if (pixel_bytes_ == 2) return {pixel[0], pixel[0], pixel[0], pixel[1]};
        return *pixel == clear_index_ && !layer.background ? Color{0, 0, 0, 0} : palette_[*pixel];
    }

    AsepritePicture picture_;
    std::array<Color, 256> palette_{};
    std::vector<LayerInfo> layers_;
    std::vector<bool> groups_visible_;  // around the latest layer, outermost first
    std::vector<Bytes> cels_;
    std::size_t pixel_bytes_ = 4;
    std::size_t painted_ = 0;
    std::uint8_t clear_index_ = 0;
    bool layers_have_opacity_ = false;
    bool groups_have_opacity_ = false;
    bool has_new_palette_ = false;
};

}  // namespace

AsepritePicture read_aseprite(std::string_view bytes, std::string_view name) {
    return Reader().read({bytes, name, 0});
}

}  // namespace strata::detail::ldtk
