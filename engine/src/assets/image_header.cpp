#include "assets/image_header.hpp"

#include "assets/bitmap.hpp"
#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "base/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string>

namespace strata::detail {
namespace {

// A file's bytes. Reading past their end is what shows that it is truncated.
class Bytes {
public:
    Bytes(std::string_view file, std::string_view what) : file_(file), what_(what) {}

    [[noreturn]] void refuse(std::string_view cause) const {
        fail(ErrorCode::bad_file, std::string{what_} + " " + std::string{cause});
    }

    std::int64_t byte(std::int64_t at) const {
        if (at >= std::ssize(file_)) refuse("is truncated");
        return static_cast<std::uint8_t>(file_[static_cast<std::size_t>(at)]);
    }
    std::int64_t big16(std::int64_t at) const { return byte(at) << 8 | byte(at + 1); }
    std::int64_t big32(std::int64_t at) const { return big16(at) << 16 | big16(at + 2); }
    std::int64_t little16(std::int64_t at) const { return byte(at) | byte(at + 1) << 8; }
    std::int64_t little32(std::int64_t at) const { return little16(at) | little16(at + 2) << 16; }

    bool reads(std::int64_t at, std::string_view text) const {
        return std::ranges::all_of(text, [&](char c) { return byte(at++) == static_cast<std::uint8_t>(c); });
    }

    glm::ivec2 checked_size(std::int64_t width, std::int64_t height) const {
        if (width <= 0 || height <= 0) refuse("is damaged: it claims to have no pixels");
        check_image_limits(width, height, what_);
        return {width, height};
    }

private:
    std::string_view file_;
    std::string_view what_;
};

std::optional<Color> png_color_key(const Bytes& file, std::int64_t chunk) {
    const bool grey = file.byte(25) == 0;
    if (!grey && file.byte(25) != 2) return std::nullopt;
    const std::int64_t depth = std::clamp<std::int64_t>(file.byte(24), 1, 16);
    const auto channel = [&](std::int64_t index) {
        const std::int64_t level = file.big16(chunk + 8 + (grey ? 0 : 2 * index));
        return static_cast<std::uint8_t>(depth == 16 ? level >> 8 : level * 255 / ((1 << depth) - 1));
    };
    return Color{channel(0), channel(1), channel(2)};
}

ImageHeader inspect_png(const Bytes& file) {
    if (!file.reads(12, "IHDR")) file.refuse("is damaged: it has no PNG header");
    ImageHeader header{"PNG", file.checked_size(file.big32(16), file.big32(20))};
    // Each chunk is a length, a name, the data and a checksum.
    for (std::int64_t chunk = 8; !file.reads(chunk + 4, "IEND"); chunk += 12 + file.big32(chunk)) {
        if (file.reads(chunk + 4, "tRNS")) header.key = png_color_key(file, chunk);
    }
    return header;
}

// From the TIFF data that lies between two places. What is damaged there does no harm to the pixels.
int exif_orientation(const Bytes& file, std::int64_t start, std::int64_t end) {
    constexpr std::int64_t orientation_tag = 0x112, entry_size = 12;
    const bool is_big = file.reads(start, "MM");
    const auto word = [&](std::int64_t at) { return is_big ? file.big16(at) : file.little16(at); };
    const std::int64_t list = start + (is_big ? file.big32(start + 4) : file.little32(start + 4));
    if (list + 2 > end) return 1;
    end = std::min(end, list + 2 + word(list) * entry_size);
    for (std::int64_t entry = list + 2; entry + entry_size <= end; entry += entry_size) {
        const std::int64_t value = word(entry + 8);
        if (word(entry) == orientation_tag && value >= 1 && value <= 8) return static_cast<int>(value);
    }
    return 1;
}

ImageHeader inspect_jpeg(const Bytes& file) {
    constexpr int end_of_image = 0xD9, exif_marker = 0xE1;
    glm::ivec2 size{};
    int orientation = 1;
    for (std::int64_t at = 2;;) {
        if (file.byte(at++) != 0xFF) continue;  // compressed data
        const std::int64_t marker = file.byte(at);
        if (marker == end_of_image) break;
        const bool has_segment = marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > 0xD8);
        if (!has_segment) continue;
        const bool starts_frame = marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
        if (starts_frame) {
            size = file.checked_size(file.big16(at + 6), file.big16(at + 4));
            if (file.byte(at + 8) == 4) file.refuse("is a CMYK JPEG; save it as RGB");
        }
        const std::int64_t end = at + 1 + file.big16(at + 1);
        if (marker == exif_marker && at + 17 <= end && file.reads(at + 3, "Exif"))
            orientation = exif_orientation(file, at + 9, end);
        at = end;
    }
    return {.format = "JPG", .size = file.checked_size(size.x, size.y), .orientation = orientation};
}

ImageHeader inspect_bmp(const Bytes& file) {
    const bool os2 = file.little32(14) == 12;
    const auto signed32 = [&](int at) { return std::int64_t{static_cast<std::int32_t>(file.little32(at))}; };
    const glm::ivec2 size = os2 ? file.checked_size(file.little16(18), file.little16(20))
                                : file.checked_size(signed32(18), std::abs(signed32(22)));
    const std::int64_t bits = file.little16(os2 ? 24 : 28);
    const bool run_length = !os2 && (file.little32(30) == 1 || file.little32(30) == 2);
    const std::int64_t data = run_length ? file.little32(34) : (size.x * bits + 31) / 32 * 4 * size.y;
    file.byte(std::max<std::int64_t>(file.little32(10) + data - 1, 0));
    return {"BMP", size};
}

ImageHeader inspect_gif(const Bytes& file) {
    const auto palette_bytes = [](std::int64_t flags) { return (flags & 0x80) != 0 ? 6 << (flags & 7) : 0; };
    const auto skip_blocks = [&](std::int64_t at) {
        while (file.byte(at) != 0) at += 1 + file.byte(at);
        return at + 1;
    };
    std::int64_t at = 13 + palette_bytes(file.byte(10));
    while (file.reads(at, "!")) at = skip_blocks(at + 2);
    if (!file.reads(at, ",")) file.refuse("is damaged: it has no frame");

    const glm::ivec2 corner{file.little16(at + 1), file.little16(at + 3)};
    const glm::ivec2 size = file.checked_size(std::max(file.little16(6), corner.x + file.little16(at + 5)),
                                              std::max(file.little16(8), corner.y + file.little16(at + 7)));
    skip_blocks(at + 11 + palette_bytes(file.byte(at + 9)));
    return {"GIF", size, corner};
}

// SDL_image does not notice where the pixels run out.
ImageHeader inspect_tga(const Bytes& file) {
    const glm::ivec2 size = file.checked_size(file.little16(12), file.little16(14));
    const std::int64_t palette = file.byte(1) != 0 ? file.little16(5) * ((file.byte(7) + 7) / 8) : 0;
    const std::int64_t pixel_bytes = (file.byte(16) + 7) / 8;
    std::int64_t at = 18 + file.byte(0) + palette, pixels = std::int64_t{size.x} * size.y;
    for (const bool run_length = (file.byte(2) & 8) != 0; run_length && pixels > 0;) {
        const std::int64_t packet = file.byte(at), count = (packet & 0x7F) + 1;
        at += 1 + pixel_bytes * ((packet & 0x80) != 0 ? 1 : count);
        pixels = std::max<std::int64_t>(pixels - count, 0);
    }
    file.byte(at + pixels * pixel_bytes - 1);
    return {"TGA", size};
}

}  // namespace

ImageHeader inspect_image(std::string_view file, const std::filesystem::path& path, std::string_view what) {
    const Bytes bytes{file, what};
    if (bytes.reads(0, "\x89PNG")) return inspect_png(bytes);
    if (bytes.reads(0, "\xFF\xD8")) return inspect_jpeg(bytes);
    if (bytes.reads(0, "GIF8")) return inspect_gif(bytes);
    if (bytes.reads(0, "BM")) return inspect_bmp(bytes);
    // It has no magic, but its second byte says whether it has a palette.
    if (lower_extension(path) == ".tga" && bytes.byte(1) <= 1) return inspect_tga(bytes);
    bytes.refuse("is not a PNG, JPEG, BMP or GIF file" + file_kind(path, file).remark());
}

void drop_harmful_chunks(std::string& file, const ImageHeader& header) {
    if (header.format != std::string_view("PNG")) return;
    const Bytes bytes{file, {}};
    std::int64_t chunk = 8, kept = 8;
    while (!bytes.reads(chunk + 4, "IEND")) {
        const std::int64_t length = 12 + bytes.big32(chunk);
        const bool is_comment = bytes.reads(chunk + 4, "zTXt") || bytes.reads(chunk + 4, "iTXt");
        if (!is_comment && !(header.key && bytes.reads(chunk + 4, "tRNS"))) {
            std::memmove(file.data() + kept, file.data() + chunk, static_cast<std::size_t>(length));
            kept += length;
        }
        chunk += length;
    }
    file.erase(static_cast<std::size_t>(kept), static_cast<std::size_t>(chunk - kept));
}

}  // namespace strata::detail
