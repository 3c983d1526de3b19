#include "audio/ogg_pages.hpp"

#include "base/little_endian.hpp"

#include <SDL_endian.h>

#include <algorithm>
#include <cstring>
#include <optional>

namespace strata::detail {
namespace {

// A page is a header, a table of its segments' sizes, and the segments. See RFC 3533.
struct OggPage {
    static constexpr std::size_t flags_at = 5, granule_at = 6, serial_at = 14, checksum_at = 22,
                                 count_at = 26;
    static constexpr std::size_t table_at = 27, full_segment = 255;
    static constexpr char first_of_stream = 2, last_of_stream = 4;

    std::size_t byte(std::size_t at) const { return static_cast<unsigned char>(start[at]); }
    std::size_t body_at() const { return table_at + byte(count_at); }
    bool has_header() const {
        return start.size() > count_at && start.starts_with("OggS") && start.size() >= body_at();
    }
    bool begins_stream() const { return (start[flags_at] & first_of_stream) != 0; }
    std::string serial() const { return start.substr(serial_at, 4); }

    // How many frames the stream has had by the end of this page. Negative if no packet ends here.
    std::int64_t granule() const {
        std::uint64_t value = 0;
        std::memcpy(&value, start.data() + granule_at, sizeof value);
        return static_cast<std::int64_t>(SDL_SwapLE64(value));
    }

    std::int64_t size() const {
        std::size_t bytes = body_at();
        for (std::size_t at = table_at; at < body_at(); ++at) bytes += byte(at);
        return static_cast<std::int64_t>(bytes);
    }

    // How many packets end in it.
    std::size_t packets() const {
        std::size_t count = 0;
        for (std::size_t at = table_at; at < body_at(); ++at) count += byte(at) < full_segment ? 1U : 0U;
        return count;
    }

    // Of a page that begins a stream.
    std::optional<OggCodec> codec() const {
        const std::string_view body = std::string_view(start).substr(body_at());
        if (body.starts_with("\1vorbis")) return OggCodec::vorbis;
        if (body.starts_with("OpusHead")) return OggCodec::opus;
        if (body.starts_with("\177FLAC")) return OggCodec::flac;
        return std::nullopt;
    }

    std::string start;  // as many of its bytes as have been read
};

std::uint32_t ogg_checksum(std::string_view page) {
    std::uint32_t sum = 0;
    for (const char byte : page) {
        sum ^= std::uint32_t{static_cast<unsigned char>(byte)} << 24;
        for (int bit = 0; bit < 8; ++bit) sum = (sum << 1) ^ ((sum >> 31) * 0x04C11DB7);
    }
    return sum;
}

// A last page made of the packets that are whole in one that is cut short. Empty if there are none.
std::string whole_packets_of(const OggPage& cut, std::uint64_t granule_before) {
    std::size_t segments = 0, body = 0, packets = 0;
    for (std::size_t i = 0, bytes = 0; i < cut.byte(OggPage::count_at); ++i) {
        const std::size_t segment = cut.byte(OggPage::table_at + i);
        bytes += segment;
        if (cut.body_at() + bytes > cut.start.size()) break;
        if (segment == OggPage::full_segment) continue;
        segments = i + 1;
        body = bytes;
        ++packets;
    }
    if (packets == 0) return {};

    std::string page =
        cut.start.substr(0, OggPage::table_at + segments) + cut.start.substr(cut.body_at(), body);
    page[OggPage::flags_at] |= OggPage::last_of_stream;
    write_little_endian(page, OggPage::count_at, 1, segments);
    // Only decoding tells how long the packets are. Too low a count would trim them, but a high one is
    // harmless.
    constexpr std::size_t most_frames_in_a_packet = 5760;
    write_little_endian(page, OggPage::granule_at, 8, granule_before + packets * most_frames_in_a_packet);
    write_little_endian(page, OggPage::checksum_at, 4, 0);
    write_little_endian(page, OggPage::checksum_at, 4, ogg_checksum(page));
    return page;
}

}  // namespace

OggCodec keep_ogg_sound(SoundFile& file) {
    constexpr std::size_t enough_for_the_codec = OggPage::table_at + 255 + 8;
    std::optional<OggCodec> codec;
    std::string serial;  // of the stream that is kept in this link
    bool link_has_begun = false;
    std::size_t packets = 0, ranges_before_link = 0;
    std::int64_t granule = 0;
    std::vector<ByteRange> kept;
    std::string last_page;

    for (std::int64_t offset = 0; offset < file.size();) {
        const OggPage page{file.peek(offset, enough_for_the_codec)};
        if (!page.has_header()) {
            if (page.start.size() < enough_for_the_codec) break;
            // The libraries find the next page after damage.
            kept.push_back({offset, file.size()});
            ranges_before_link = 0;
            break;
        }
        // The first pages of all the streams of a link come before any other.
        if (page.begins_stream() && link_has_begun) serial.clear();
        link_has_begun = !page.begins_stream();
        if (page.begins_stream() && serial.empty() && page.codec()) {
            serial = page.serial();
            packets = 0;
            ranges_before_link = kept.size();
            if (!codec) codec = page.codec();
        }

        const ByteRange range{offset, offset + page.size()};
        offset = range.end;
        if (page.serial() != serial) continue;
        if (range.end > file.size()) {
            const OggPage cut{file.peek(range.start, static_cast<std::size_t>(page.size()))};
            last_page = whole_packets_of(cut, static_cast<std::uint64_t>(granule));
            if (!last_page.empty()) packets += OggPage{last_page}.packets();
            break;
        }
        if (page.begins_stream() || kept.back().end != range.start) kept.push_back(range);
        kept.back().end = range.end;
        packets += page.packets();
        if (page.granule() >= 0) granule = page.granule();
    }
    if (!codec) file.refuse("it is an Ogg file that is damaged, or holds no Vorbis, Opus or FLAC");
    // A link that is cut short in its headers would have the whole chain refused.
    const std::size_t headers = codec == OggCodec::vorbis ? 3 : 2;
    if (ranges_before_link > 0 && packets <= headers) {
        kept.resize(ranges_before_link);
        last_page.clear();
    }
    file.keep_only(kept, std::move(last_page));
    return *codec;
}

}  // namespace strata::detail
