#include "formats/source_file.hpp"

#include "base/check.hpp"
#include "base/files.hpp"

#include <algorithm>
#include <charconv>

namespace strata::detail {

namespace fs = std::filesystem;

std::string read_source_file(const fs::path& path, std::uintmax_t max_bytes) {
    return read_bytes(path, path_text(path) + ": the file", max_bytes);
}

bool is_limit_of(const fs::path& file, const Error& error) {
    return error.code() == ErrorCode::limit_exceeded && cause_of(error).starts_with(path_text(file) + ": ");
}

std::string line_and_column(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;  // 0 on the first line
    return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
           std::to_string(before.size() - line_start + 1);
}

std::optional<Version> parse_version(std::string_view text) {
    Version version{};
    std::size_t parts = 0;
    for (const char *at = text.data(), *end = at + text.size(); parts < version.size();) {
        const auto [next, problem] = std::from_chars(at, end, version[parts]);
        if (problem != std::errc{}) break;
        ++parts;
        if (next == end || *next != '.') break;
        at = next + 1;
    }
    return parts >= 2 ? std::optional(version) : std::nullopt;
}

std::optional<Color> parse_hex_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && text.size() != 8) return std::nullopt;
    std::uint32_t bits = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), bits, 16).ptr != text.data() + text.size()) {
        return std::nullopt;
    }
    if (text.size() == 6) bits |= 0xff000000;
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return Color{byte(16), byte(8), byte(0), byte(24)};
}

}  // namespace strata::detail
