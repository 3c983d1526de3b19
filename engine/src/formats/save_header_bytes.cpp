#include "formats/save_header_bytes.hpp"

#include "base/check.hpp"
#include "base/tagged.hpp"

#include <cstring>
#include <utility>

namespace strata::detail {

namespace {

bool fills_picture(std::size_t bytes, std::int64_t width, std::int64_t height) {
    if (width == 0 && height == 0) return bytes == 0;
    const auto is_side = [](std::int64_t side) { return side > 0 && side < std::int64_t{1} << 24; };
    return is_side(width) && is_side(height) && std::cmp_equal(bytes, width * height * 4);
}

}  // namespace

std::string save_header_bytes(const SaveHeader& header) {
    if (header == SaveHeader{}) return {};
    const Thumbnail& picture = header.thumbnail;
    const std::string_view pixels(reinterpret_cast<const char*>(picture.pixels.data()),
                                  picture.pixels.size() * sizeof(Color));
    if (!fills_picture(pixels.size(), picture.size.x, picture.size.y))
        fail(ErrorCode::invalid_argument,
             "the number of pixels in the header's thumbnail does not fit its size");

    TaggedWriter out;
    const auto field = [&](std::string_view name) -> TaggedWriter& {
        out.field(name);
        return out;
    };
    out.tag(Tag::record);
    field("level").text(header.level);
    field("play_time").real(finite(header.play_time, "the header's play time"));
    field("notes").list(header.notes.size());
    for (const auto& [key, value] : header.notes) {
        out.list(2);
        out.text(key);
        out.text(value);
    }
    field("width").integer(picture.size.x);
    field("height").integer(picture.size.y);
    field("pixels").text(pixels);
    out.end_record();

    const std::vector<std::byte> bytes = out.finish();
    if (bytes.size() > max_save_header_bytes) {
        fail(ErrorCode::limit_exceeded, "the save's header takes " + std::to_string(bytes.size()) +
                                            " bytes, and the limit is " +
                                            std::to_string(max_save_header_bytes));
    }
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

SaveHeader save_header_from(std::string_view bytes, std::string_view name) {
    if (bytes.empty()) return {};
    TaggedReader in(std::as_bytes(std::span(bytes)), name);
    const auto field = [&](std::string_view called) -> TaggedReader& {
        if (!in.field(called)) in.fail("it is missing");
        return in;
    };
    SaveHeader header;
    in.begin_record();
    header.level = field("level").text();
    header.play_time = field("play_time").real();
    if (!std::isfinite(header.play_time)) in.fail("it is not finite");
    for (std::size_t left = field("notes").list(); left > 0; --left) {
        if (in.list() != 2) in.fail("expected a list of 2");
        const std::string key(in.text());
        header.notes[key] = in.text();
    }
    const std::int64_t width = field("width").integer();
    const std::int64_t height = field("height").integer();
    const std::string_view pixels = field("pixels").text();
    if (!fills_picture(pixels.size(), width, height)) in.fail("they do not fit the picture's size");
    header.thumbnail = {glm::ivec2(width, height), std::vector<Color>(pixels.size() / sizeof(Color))};
    if (!pixels.empty())
        std::memcpy(static_cast<void*>(header.thumbnail.pixels.data()), pixels.data(), pixels.size());
    in.end_record();
    return header;
}

}  // namespace strata::detail
