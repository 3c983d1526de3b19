#include "text/bmfont/pages.hpp"

#include "assets/image_file.hpp"
#include "base/check.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/utf8.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <optional>

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t max_bmfont_pixels = std::size_t{1} << 27;

bool is_blank(const BmChar& entry) {
    return entry.size.x == 0 || entry.size.y == 0;
}

[[noreturn]] void refuse_char(const fs::path& file, char32_t id, const BmChar& entry,
                              const std::string& cause) {
    const std::string line = entry.line > 0 ? ": line " + std::to_string(entry.line) : "";
    fail(ErrorCode::bad_file,
         path_text(file) + line + ": the character " + std::to_string(std::uint32_t{id}) + cause);
}

// Files move between machines and get renamed, so a page that is not where it is said to be is looked for
// beside the font: by its name in any letter case, and then by the font's name.
fs::path find_page(const BmDescription& font, int id, const fs::path& file) {
    const std::string& name = font.pages.at(id);
    fs::path written = name.empty() ? fs::path(file).replace_extension(".png") : resolve_path(file, name);
    std::error_code error;
    if (fs::exists(written, error)) return written;

    std::map<std::string, fs::path> beside;
    for (fs::directory_iterator at(full_path(file).parent_path(), error), end; !error && at != end;
         at.increment(error))
        beside[ascii_lower(path_text(at->path().filename()))] = at->path();
    if (const auto found = beside.find(ascii_lower(path_text(written.filename()))); found != beside.end())
        return found->second;
    const std::string stem = ascii_lower(path_text(file.stem())), extension = lower_extension(written);
    for (const std::string& suffix :
         {"_" + std::to_string(id) + extension, font.pages.size() == 1 ? extension : "/"}) {
        if (const auto found = beside.find(stem + suffix); found != beside.end()) {
            log_warning(path_text(file) + ": its page " + in_quotes(name) + " does not exist, so " +
                        in_quotes(path_text(found->second.filename())) + " is used");
            return found->second;
        }
    }
    fail(ErrorCode::not_found,
         path_text(file) + ": its page " + in_quotes(path_text(written)) + " does not exist");
}

bool is_grey(Color pixel) {
    return pixel.r == pixel.g && pixel.g == pixel.b;
}

// One channel that holds all of a glyph.
struct InkChannel {
    std::uint8_t Color::* channel;
    BmChannel holds;
};

// Nothing for a picture whose colours are meant as they are.
std::optional<InkChannel> ink_channel(const BmDescription& font, const BmChar& entry, const Bitmap& glyph,
                                      bool is_opaque_grey) {
    constexpr std::array channels{&Color::a, &Color::r, &Color::g, &Color::b};
    const BmChannel alpha = font.channels[0];
    for (std::size_t at = 0; font.packed && at < channels.size(); ++at) {
        if (entry.channels == 8 >> at) return InkChannel{channels[at], alpha};
    }
    if (font.packed && !is_opaque_grey) return std::nullopt;  // an icon among the letters
    for (std::size_t at = 1; alpha >= BmChannel::zero && at < channels.size(); ++at) {
        if (font.channels[at] < BmChannel::zero) return InkChannel{channels[at], font.channels[at]};
    }
    if (is_opaque_grey) return InkChannel{&Color::r, alpha};  // a page of 8 bits
    // BMFont's default writes the coverage into all four, which would darken the edges if it were a colour.
    const auto is_coverage = [](Color pixel) { return is_grey(pixel) && pixel.r == pixel.a; };
    if (alpha == BmChannel::glyph_and_outline || std::ranges::all_of(glyph.pixels, is_coverage))
        return InkChannel{&Color::a, alpha};
    return std::nullopt;
}

// With an outline, the lower half of the values is that, in black, and the upper half is the glyph.
Color ink_color(std::uint8_t value, BmChannel holds) {
    if (holds != BmChannel::glyph_and_outline) return {255, 255, 255, value};
    const auto light = static_cast<std::uint8_t>(std::max(2 * value - 255, 0));
    return {light, light, light, static_cast<std::uint8_t>(std::min(2 * value, 255))};
}

}  // namespace

BmPages::BmPages(const BmDescription& font, const fs::path& file) {
    // All the sizes come first, since a small file can name many large pictures.
    std::map<int, fs::path> paths;
    for (const auto& [id, entry] : font.chars) {
        if (is_blank(entry)) continue;
        if (!font.pages.contains(entry.page))
            refuse_char(file, id, entry,
                        " is on page " + std::to_string(entry.page) + ", which is not listed");
        const auto [page, is_new] = pages_.try_emplace(entry.page);
        glm::ivec2& size = page->second.bitmap.size;
        if (is_new) {
            size = read_image_size(paths[entry.page] = find_page(font, entry.page, file));
            pixel_count_ += pixel_count(size);
            if (pixel_count_ > max_bmfont_pixels)
                fail(ErrorCode::limit_exceeded, path_text(file) + ": its pages have over 134,217,728 pixels");
        }
        if (entry.corner.x >= size.x || entry.corner.y >= size.y)
            refuse_char(file, id, entry, " lies outside its page " + in_quotes(path_text(paths[entry.page])));
    }
    for (auto& [id, page] : pages_) {
        page.bitmap = read_image(paths[id]);
        page.is_opaque_grey = std::ranges::all_of(
            page.bitmap.pixels, [](Color pixel) { return pixel.a == 255 && is_grey(pixel); });
    }
}

Bitmap BmPages::pixels_of(const BmDescription& font, const BmChar& entry) const {
    Bitmap glyph;
    if (is_blank(entry)) return glyph;
    const Page& page = pages_.at(entry.page);
    // Some tools let the padding of the last glyph hang over the edge.
    const glm::ivec2 size = glm::min(entry.size, page.bitmap.size - entry.corner);
    if (size.x <= 0 || size.y <= 0) return glyph;
    glyph.resize(size);
    for (int y = 0; y < size.y; ++y)
        std::copy_n(page.bitmap.row(entry.corner.y + y) + entry.corner.x, size.x, glyph.row(y));
    if (const std::optional<InkChannel> ink = ink_channel(font, entry, glyph, page.is_opaque_grey)) {
        for (Color& pixel : glyph.pixels) pixel = ink_color(pixel.*ink->channel, ink->holds);
    }
    return std::ranges::all_of(glyph.pixels, [](Color pixel) { return pixel.a == 0; }) ? Bitmap{} : glyph;
}

}  // namespace strata::detail
