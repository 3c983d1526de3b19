#include "formats/packed_file.hpp"

#include "base/check.hpp"
#include "formats/replace_file.hpp"
#include "formats/source_file.hpp"

#include <strata/formats/saves.hpp>

#include <spdlog/fmt/fmt.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

struct PackedFormat {
    std::string_view magic;
    std::string_view noun;
    std::uint64_t version;
    std::uint64_t max_bytes;  // packed or not
};

// By PackedKind.
constexpr std::array packed_formats{
    PackedFormat{"STRATASV", "save", Snapshot::version, max_snapshot_bytes},
    PackedFormat{"STRATARP", "replay", Recording::version, max_recording_bytes}};

// The numbers that follow the magic, each with its lowest byte first.
struct HeaderField {
    std::size_t offset;
    std::size_t size;

    std::uint64_t read(std::string_view file) const {
        std::uint64_t value = 0;
        for (std::size_t at = size; at-- > 0;)
            value = value << 8 | static_cast<unsigned char>(file[offset + at]);
        return value;
    }
    void write(std::string& file, std::uint64_t value) const {
        for (std::size_t at = 0; at < size; ++at) file[offset + at] = static_cast<char>(value >> 8 * at);
    }
};
constexpr HeaderField version_field{8, 4}, size_field{12, 8}, packed_size_field{20, 8}, checksum_field{28, 4};
constexpr std::size_t packed_header_size = 32;

// Of all but the checksum itself.
std::uint64_t packed_checksum(std::string_view file) {
    const auto* bytes = reinterpret_cast<const Bytef*>(file.data());
    return crc32_z(crc32_z(0, bytes, checksum_field.offset), bytes + packed_header_size,
                   file.size() - packed_header_size);
}

void require_within_limit(const fs::path& path, const PackedFormat& format, std::uint64_t size) {
    if (size <= format.max_bytes) return;
    fail(ErrorCode::limit_exceeded, fmt::format("{}: the {} takes {} bytes, and the limit is {}",
                                                path_text(path), format.noun, size, format.max_bytes));
}

// Empty if the file is whole.
std::string packed_file_fault(const fs::path& path, const PackedFormat& format, std::string_view file) {
    if (file.empty()) return "the file is empty";
    if (!format.magic.starts_with(file.substr(0, format.magic.size()))) {
        for (const PackedFormat& other : packed_formats) {
            if (file.starts_with(other.magic))
                return fmt::format("this is a {} file, and not a {} file", other.noun, format.noun);
        }
        return fmt::format("this is not a Strata {} file", format.noun);
    }
    if (file.size() < packed_header_size) return "the file is truncated: it ends inside its header";
    if (const std::uint64_t version = version_field.read(file); version > format.version) {
        return fmt::format("the {} is of version {}, which is newer than this program reads: {}", format.noun,
                           version, format.version);
    }
    require_within_limit(path, format, std::max(size_field.read(file), packed_size_field.read(file)));
    const std::uint64_t whole = packed_header_size + packed_size_field.read(file);
    if (file.size() < whole)
        return fmt::format("the file is truncated: it has {} of its {} bytes", file.size(), whole);
    if (file.size() > whole)
        return fmt::format("the file is corrupt: it has {} bytes, and should have {}", file.size(), whole);
    if (packed_checksum(file) != checksum_field.read(file))
        return "the file is corrupt: its checksum is wrong";
    return {};
}

// Memory grows with what comes out, and not with what the header claims.
bool unpack_exactly(std::string_view packed, std::size_t size, std::vector<std::byte>& contents) {
    const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                            ZSTD_freeDStream);
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    for (std::size_t filled = 0; filled == contents.size() && filled <= size;) {
        contents.resize(std::min(size + 1, std::max(4 * filled, 16 * packed.size())));
        ZSTD_outBuffer out{contents.data(), contents.size(), filled};
        const std::size_t status = ZSTD_decompressStream(stream.get(), &out, &in);
        if (ZSTD_isError(status) != 0 || (status != 0 && out.pos == filled)) return false;
        filled = out.pos;
        if (status == 0) {
            contents.resize(filled);
            return filled == size && in.pos == in.size;
        }
    }
    return false;
}

}  // namespace

void write_packed_file(const fs::path& path, PackedKind kind, std::span<const std::byte> contents) {
    const PackedFormat& format = packed_formats.at(static_cast<std::size_t>(kind));
    require_within_limit(path, format, contents.size());
    std::string file(format.magic);
    file.resize(packed_header_size + ZSTD_compressBound(contents.size()));
    const std::size_t packed_size = ZSTD_compress(&file[packed_header_size], file.size() - packed_header_size,
                                                  contents.data(), contents.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(packed_size) != 0)
        fail(ErrorCode::platform,
             path_text(path) + ": compression failed: " + ZSTD_getErrorName(packed_size));
    require_within_limit(path, format, packed_size);
    file.resize(packed_header_size + packed_size);
    version_field.write(file, format.version);
    size_field.write(file, contents.size());
    packed_size_field.write(file, packed_size);
    checksum_field.write(file, packed_checksum(file));
    replace_file(path, file, "the " + std::string(format.noun));
}

std::vector<std::byte> read_packed_file(const fs::path& path, PackedKind kind) {
    const PackedFormat& format = packed_formats.at(static_cast<std::size_t>(kind));
    const std::string file = read_source_file(path, packed_header_size + format.max_bytes);
    if (const std::string fault = packed_file_fault(path, format, file); !fault.empty())
        fail(ErrorCode::bad_file, path_text(path) + ": " + fault);
    std::vector<std::byte> contents;
    const auto size = static_cast<std::size_t>(size_field.read(file));
    if (!unpack_exactly(std::string_view(file).substr(packed_header_size), size, contents))
        fail(ErrorCode::bad_file,
             path_text(path) + ": the file is corrupt: it does not unpack to its stated size");
    return contents;
}

}  // namespace strata::detail
