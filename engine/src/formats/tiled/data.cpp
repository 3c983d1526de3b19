#include "formats/tiled/data.hpp"

#include <zlib.h>
#include <zstd.h>

#include <array>
#include <charconv>
#include <cstring>
#include <memory>

namespace strata::detail::tiled {

namespace {

using Bytes = std::vector<unsigned char>;

bool is_blank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

void read_csv(const Node& block, std::string_view text, std::size_t count, std::vector<std::uint32_t>& gids) {
    gids.reserve(std::min(count, text.size()));
    const char* end = text.data() + text.size();
    for (const char* at = text.data(); gids.size() <= count;) {
        while (at != end && (is_blank(*at) || *at == ',')) ++at;
        if (at == end) return;
        const auto [next, problem] = std::from_chars(at, end, gids.emplace_back());
        if (problem != std::errc{})
            block.fail("cell " + std::to_string(gids.size()) + " is no tile's number");
        at = next;
    }
}

Bytes from_base64(const Node& block, std::string_view text) {
    static constexpr auto values = [] {
        constexpr std::string_view digits =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        for (int value = 0; const char digit : digits) table[static_cast<unsigned char>(digit)] = value++;
        return table;
    }();
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    unsigned bits = 0;
    int held = 0;
    for (const char letter : text) {
        const int value = values[static_cast<unsigned char>(letter)];
        if (value < 0 && (is_blank(letter) || letter == '=')) continue;
        if (value < 0) block.fail("the tile data is not base64");
        bits = (bits << 6) | static_cast<unsigned>(value);
        held += 6;
        if (held >= 8) bytes.push_back(static_cast<unsigned char>(bits >> (held -= 8)));
    }
    return bytes;
}

// Memory is taken as the data comes, and not on the word of the file. There is room for one cell too many,
// which shows data that goes on.
std::span<std::uint32_t> more_room(std::vector<std::uint32_t>& gids, std::size_t count) {
    constexpr std::size_t piece = 1 << 16;
    const std::size_t used = gids.size();
    gids.resize(std::min(used + piece, count + 1));
    return std::span(gids).subspan(used);
}

// Both return whether the bytes unpack to exactly `count` cells.
bool unpack_zlib(Bytes& packed, std::size_t count, std::vector<std::uint32_t>& gids) {
    z_stream stream{};
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    int status = inflateInit2(&stream, zlib_or_gzip);
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
    while (status == Z_OK && stream.avail_out == 0 && gids.size() <= count) {
        const std::span<std::uint32_t> room = more_room(gids, count);
        stream.next_out = reinterpret_cast<Bytef*>(room.data());
        stream.avail_out = static_cast<uInt>(room.size_bytes());
        status = inflate(&stream, Z_NO_FLUSH);
    }
    return status == Z_STREAM_END && stream.total_out == count * 4;
}

bool unpack_zstd(const Bytes& packed, std::size_t count, std::vector<std::uint32_t>& gids) {
    const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                            ZSTD_freeDStream);
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    std::size_t written = 0;
    while (stream && written == gids.size() * 4 && gids.size() <= count) {
        const std::span<std::uint32_t> room = more_room(gids, count);
        ZSTD_outBuffer out{room.data(), room.size_bytes(), 0};
        const std::size_t status = ZSTD_decompressStream(stream.get(), &out, &in);
        written += out.pos;
        if (ZSTD_isError(status) != 0) return false;
        if (status == 0) return written == count * 4;
    }
    return false;
}

void read_binary(const Node& format, const Node& block, Bytes packed, std::size_t count,
                 std::vector<std::uint32_t>& gids) {
    enum : std::uint8_t { none, zlib, gzip, zstd };
    const int compression = format.choice("compression", {"", "zlib", "gzip", "zstd"});
    constexpr std::size_t most_cells_per_byte = 258;  // of deflate
    gids.reserve(std::min(count + 1, packed.size() * most_cells_per_byte));
    const bool whole = compression == none   ? packed.size() == count * 4
                       : compression == zstd ? unpack_zstd(packed, count, gids)
                                             : unpack_zlib(packed, count, gids);
    if (!whole) block.fail("the tile data is damaged, or does not hold " + std::to_string(count) + " cells");
    gids.resize(count);
    if (compression == none) std::memcpy(gids.data(), packed.data(), packed.size());

    for (std::uint32_t& gid : gids) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(&gid);  // the lowest first
        gid = bytes[0] + (bytes[1] * 0x100U) + (bytes[2] * 0x10000U) + (bytes[3] * 0x1000000U);
    }
}

}  // namespace

std::span<const std::uint32_t> read_gids(const Node& format, const Node& block, std::size_t count,
                                         std::vector<std::uint32_t>& storage) {
    enum : std::uint8_t { plain, csv, base64 };
    const int encoding = format.choice("encoding", {"", "csv", "base64"});
    storage.clear();
    if (count == 0) return {};
    if (encoding == base64) {
        const std::string_view text = block.is_xml() ? block.content() : block.json().at("data").string();
        read_binary(format, block, from_base64(block, text), count, storage);
    } else if (block.is_xml() && encoding == csv) {
        read_csv(block, block.content(), count, storage);
    } else if (block.is_xml()) {
        for (const Node& tile : block.list("", "tile")) storage.push_back(tile.gid());
    }
    const std::span<const std::uint32_t> gids =
        block.is_xml() || encoding == base64 ? storage : block.json().at("data").packed();
    if (gids.size() != count) {
        block.fail("the tile data should hold " + std::to_string(count) + " cells, but holds " +
                   (gids.size() > count ? "more" : std::to_string(gids.size())));
    }
    return gids;
}

}  // namespace strata::detail::tiled
