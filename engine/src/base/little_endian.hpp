// Numbers of up to eight bytes, as files hold them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace strata::detail {

inline std::uint64_t read_little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t at = bytes.size(); at-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[at]);
    return value;
}

inline void write_little_endian(std::span<char> bytes, std::size_t offset, std::size_t size,
                                std::uint64_t value) {
    for (std::size_t at = 0; at < size; ++at) bytes[offset + at] = static_cast<char>(value >> 8 * at);
}

}  // namespace strata::detail
