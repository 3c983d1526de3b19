#include "formats/packed_file.hpp"

#include "base/check.hpp"
#include "base/little_endian.hpp"
#include "formats/save_header_bytes.hpp"
#include "replay/game_files.hpp"

#include <strata/formats/saves.hpp>

#include <spdlog/fmt/fmt.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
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

constexpr int first_version_with_header = 2;
constexpr PackedFormat save_format{"STRATASV", "save", Snapshot::version, max_snapshot_bytes};
constexpr PackedFormat replay_format{"STRATARP", "replay", Recording::version, max_recording_bytes};

// The numbers that follow the magic, each with its lowest byte first.
struct HeaderField {
    std::size_t offset;
    std::size_t size;

    std::uint64_t read(std::string_view file) const { return read_little_endian(file.substr(offset, size)); }
    void write(std::string& file, std::uint64_t value) const {
        write_little_endian(file, offset, size, value);
    }
};
constexpr HeaderField version_field{8, 4}, size_field{12, 8}, packed_size_field{20, 8}, checksum_field{28, 4};
constexpr std::size_t packed_header_size = 32;
// In a save, the game's own header comes next.
constexpr HeaderField own_size_field{32, 4}, own_checksum_field{36, 4};
constexpr std::size_t own_header_offset = 40;

bool has_own_header(std::string_view file) {
    return file.size() >= packed_header_size && file.starts_with(save_format.magic) &&
           version_field.read(file) >= first_version_with_header;
}

// How many bytes come before the packed contents, as far as the first ones tell.
std::size_t headers_size(std::string_view file) {
    if (!has_own_header(file)) return packed_header_size;
    if (file.size() < own_header_offset || own_size_field.read(file) > max_save_header_bytes)
        return own_header_offset;
    return own_header_offset + static_cast<std::size_t>(own_size_field.read(file));
}

// Of the game's own header and its size.
std::uint64_t own_checksum(std::string_view file) {
    const auto* bytes = reinterpret_cast<const Bytef*>(file.data());
    return crc32_z(crc32_z(0, bytes + own_size_field.offset, own_size_field.size), bytes + own_header_offset,
                   headers_size(file) - own_header_offset);
}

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

// Empty if the headers are there, and are ones that this program reads.
std::string headers_fault(const PackedFormat& format, std::string_view file) {
    if (file.empty()) return "the file is empty";
    if (!format.magic.starts_with(file.substr(0, format.magic.size()))) {
        for (const PackedFormat& other : {save_format, replay_format}) {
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
    if (file.size() < headers_size(file)) return "the file is truncated: it ends inside its header";
    if (has_own_header(file) && own_size_field.read(file) > max_save_header_bytes)
        return fmt::format("the file is corrupt: its header is over the limit of {} bytes",
                           max_save_header_bytes);
    return {};
}

// Empty if the file is whole.
std::string packed_file_fault(const fs::path& path, const PackedFormat& format, std::string_view file) {
    if (std::string fault = headers_fault(format, file); !fault.empty()) return fault;
    require_within_limit(path, format, std::max(size_field.read(file), packed_size_field.read(file)));
    const std::uint64_t whole = headers_size(file) + packed_size_field.read(file);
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

void write_packed_file(Engine* engine, const fs::path& path, const PackedFormat& format,
                       std::span<const std::byte> contents, std::string_view own_header) {
    require_within_limit(path, format, contents.size());
    std::string file(format.magic);
    file.resize(packed_header_size);
    version_field.write(file, format.version);
    if (has_own_header(file)) {
        file.resize(own_header_offset);
        own_size_field.write(file, own_header.size());
        file += own_header;
        own_checksum_field.write(file, own_checksum(file));
    }
    const std::size_t start = file.size();
    file.resize(start + ZSTD_compressBound(contents.size()));
    const std::size_t packed_size = ZSTD_compress(&file[start], file.size() - start, contents.data(),
                                                  contents.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(packed_size) != 0)
        fail(ErrorCode::platform,
             path_text(path) + ": compression failed: " + ZSTD_getErrorName(packed_size));
    require_within_limit(path, format, packed_size);
    file.resize(start + packed_size);
    size_field.write(file, contents.size());
    packed_size_field.write(file, packed_size);
    checksum_field.write(file, packed_checksum(file));
    write_game_file(engine, path, file, "the " + std::string(format.noun));
}

std::vector<std::byte> read_packed_file(Engine* engine, const fs::path& path, const PackedFormat& format) {
    const std::string file =
        read_game_file(engine, path, own_header_offset + max_save_header_bytes + format.max_bytes);
    if (const std::string fault = packed_file_fault(path, format, file); !fault.empty())
        fail(ErrorCode::bad_file, path_text(path) + ": " + fault);
    std::vector<std::byte> contents;
    const auto size = static_cast<std::size_t>(size_field.read(file));
    if (!unpack_exactly(std::string_view(file).substr(headers_size(file)), size, contents))
        fail(ErrorCode::bad_file,
             path_text(path) + ": the file is corrupt: it does not unpack to its stated size");
    return contents;
}

}  // namespace

void write_save_file(Engine* engine, const fs::path& path, std::span<const std::byte> snapshot,
                     const SaveHeader& header) {
    write_packed_file(engine, path, save_format, snapshot, save_header_bytes(header));
}

std::vector<std::byte> read_save_file(Engine* engine, const fs::path& path) {
    return read_packed_file(engine, path, save_format);
}

void write_replay_file(const fs::path& path, std::span<const std::byte> recording) {
    write_packed_file(nullptr, path, replay_format, recording, {});
}

std::vector<std::byte> read_replay_file(const fs::path& path) {
    return read_packed_file(nullptr, path, replay_format);
}

}  // namespace strata::detail

strata::SaveHeader strata::read_save_header(Engine& engine, const std::filesystem::path& path) {
    using namespace detail;
    const ApiCall call;
    const std::string start = read_game_file_start(engine, path, headers_size);
    if (const std::string fault = headers_fault(save_format, start); !fault.empty())
        fail(ErrorCode::bad_file, path_text(path) + ": " + fault);
    if (!has_own_header(start)) return {};
    if (own_checksum(start) != own_checksum_field.read(start))
        fail(ErrorCode::bad_file, path_text(path) + ": the file is corrupt: its header's checksum is wrong");
    return save_header_from(std::string_view(start).substr(own_header_offset),
                            path_text(path) + ": the header");
}
