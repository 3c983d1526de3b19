// BMFont's binary kind: blocks of little-endian numbers, each after its type and its size.
#include "base/check.hpp"
#include "base/little_endian.hpp"
#include "text/bmfont/description.hpp"

#include <algorithm>

namespace strata::detail {

namespace {

class BmBytes {
public:
    BmBytes(std::string_view bytes, const std::string& file) : rest_(bytes), file_(file) {}

    bool empty() const { return rest_.empty(); }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) fail(ErrorCode::bad_file, file_ + ": it is cut short or damaged");
        const std::string_view part = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return part;
    }

    template <class Number> Number number() {
        return static_cast<Number>(read_little_endian(take(sizeof(Number))));
    }

    template <class Number> glm::ivec2 pair() { return {number<Number>(), number<Number>()}; }

    std::string name() {
        std::string text(take(rest_.find('\0')));
        take(1);
        return text;
    }

private:
    std::string_view rest_;
    const std::string& file_;
};

void read_info_block(BmBytes& block, BmDescription& font) {
    constexpr unsigned unicode_bits =
        0x42;  // BMFont counts bits from the highest, and others from the lowest
    block.take(2);
    const bool is_unicode = (block.number<std::uint8_t>() & unicode_bits) != 0;
    if (!is_unicode) font.charset = code_page_of(std::to_string(block.number<std::uint8_t>()));
}

void read_common_block(BmBytes& block, BmDescription& font) {
    font.line_height = block.number<std::uint16_t>();
    font.base = block.number<std::int16_t>();
    block.take(6);
    font.packed = block.number<std::uint8_t>() != 0;
    for (BmChannel& channel : font.channels)
        channel = static_cast<BmChannel>(std::min(block.number<std::uint8_t>(), std::uint8_t{4}));
}

void read_binary_char(BmBytes& block, BmDescription& font) {
    const auto id = block.number<char32_t>();
    font.chars[id] = {.corner = block.pair<std::uint16_t>(),
                      .size = block.pair<std::uint16_t>(),
                      .offset = block.pair<std::int16_t>(),
                      .advance = static_cast<double>(block.number<std::int16_t>()),
                      .page = block.number<std::uint8_t>(),
                      .channels = block.number<std::uint8_t>()};
}

}  // namespace

BmDescription read_binary_bmfont(std::string_view bytes, const std::string& file) {
    enum class Block : std::uint8_t { info = 1, common, pages, chars, kerning };
    BmBytes whole(bytes, file);
    whole.take(3);
    if (const int version = whole.number<std::uint8_t>(); version != 3)
        fail(ErrorCode::bad_file, file + ": it has version " + std::to_string(version) +
                                      " of the binary format, and only 3 is read; export it again");
    BmDescription font;
    while (!whole.empty()) {
        const auto type = whole.number<Block>();
        BmBytes block(whole.take(whole.number<std::uint32_t>()), file);
        if (type == Block::info) read_info_block(block, font);
        if (type == Block::common) read_common_block(block, font);
        for (int page = 0; type == Block::pages && page < max_bmfont_pages && !block.empty(); ++page)
            font.pages[page] = block.name();
        while ((type == Block::chars || type == Block::kerning) && !block.empty()) {
            if (type == Block::chars) {
                read_binary_char(block, font);
            } else {
                const std::pair pair{block.number<char32_t>(), block.number<char32_t>()};
                font.kerning[pair] = block.number<std::int16_t>();
            }
            check_entry_count(font, file);
        }
    }
    return font;
}

}  // namespace strata::detail
