#include "formats/tiled/data.hpp"

#include <zlib.h>
#include <zstd.h>

#include <array>
#include <charconv>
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

// Turns bytes into a block's cells.
class CellWriter {
public:
    CellWriter(std::size_t count, GidSink take) : left_(count), take_(take) {}

    // Of a piece. There is room for one cell too many, which shows data that goes on.
    std::size_t room() const { return 4 * std::min<std::size_t>(left_ + 1, 1 << 16); }
    bool is_full() const { return left_ == 0; }

    // False if they are not whole cells, or too many.
    bool write(std::span<const unsigned char> bytes) {
        if (bytes.size() % 4 != 0 || bytes.size() / 4 > left_) return false;
        gids_.resize(bytes.size() / 4);
        for (const unsigned char* next = bytes.data(); std::uint32_t& gid : gids_) {
            gid = next[0] + (next[1] * 0x100U) + (next[2] * 0x10000U) + (next[3] * 0x1000000U);
            next += 4;
        }
        left_ -= gids_.size();
        take_(gids_);
        return true;
    }

private:
    std::size_t left_;
    GidSink take_;
    std::vector<std::uint32_t> gids_;
};

// Both return whether the bytes unpack to their end.
bool unpack_zlib(Bytes& packed, CellWriter& cells) {
    z_stream stream{};
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    int status = inflateInit2(&stream, zlib_or_gzip);
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
    Bytes piece(cells.room());
    while (status == Z_OK && stream.avail_out == 0) {
        stream.next_out = piece.data();
        stream.avail_out = static_cast<uInt>(piece.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (!cells.write(std::span(piece).first(piece.size() - stream.avail_out))) return false;
    }
    return status == Z_STREAM_END;
}

bool unpack_zstd(const Bytes& packed, CellWriter& cells) {
    const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                            ZSTD_freeDStream);
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    Bytes piece(cells.room());
    for (bool more = stream != nullptr; more;) {
        ZSTD_outBuffer out{piece.data(), piece.size(), 0};
        const std::size_t status = ZSTD_decompressStream(stream.get(), &out, &in);
        if (ZSTD_isError(status) != 0 || !cells.write(std::span(piece).first(out.pos))) return false;
        if (status == 0) return true;
        more = out.pos == out.size;
    }
    return false;
}

void read_binary(const Node& format, const Node& block, Bytes packed, std::size_t count, GidSink take) {
    enum : std::uint8_t { none, zlib, gzip, zstd };
    const int compression = format.choice("compression", {"", "zlib", "gzip", "zstd"});
    CellWriter cells(count, take);
    const bool ended = compression == none   ? cells.write(packed)
                       : compression == zstd ? unpack_zstd(packed, cells)
                                             : unpack_zlib(packed, cells);
    if (!ended || !cells.is_full())
        block.fail("the tile data is damaged, or does not hold " + std::to_string(count) + " cells");
}

}  // namespace

void read_gids(const Node& format, const Node& block, std::size_t count, GidSink take) {
    enum : std::uint8_t { plain, csv, base64 };
    const int encoding = format.choice("encoding", {"", "csv", "base64"});
    if (count == 0) return;
    if (encoding == base64) {
        const std::string_view text = block.is_xml() ? block.content() : block.json().at("data").string();
        return read_binary(format, block, from_base64(block, text), count, take);
    }
    std::vector<std::uint32_t> written;
    if (block.is_xml() && encoding == csv) {
        read_csv(block, block.content(), count, written);
    } else if (block.is_xml()) {
        for (const Node& tile : block.list("", "tile")) written.push_back(tile.gid());
    }
    const std::span<const std::uint32_t> gids = block.is_xml() ? written : block.json().at("data").packed();
    if (gids.size() != count) {
        block.fail("the tile data should hold " + std::to_string(count) + " cells, but holds " +
                   (gids.size() > count ? "more" : std::to_string(gids.size())));
    }
    take(gids);
}

}  // namespace strata::detail::tiled
