#pragma once

#include "base/fail.hpp"
#include "base/little_endian.hpp"
#include "base/utf8.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace strata::detail::aseprite {

// Takes little-endian values from the front of a run of the file.
class Bytes {
public:
    Bytes(std::string_view bytes, std::string_view name, std::size_t offset)
        : rest_(bytes), name_(name), offset_(offset) {}

    std::string_view rest() const { return rest_; }
    std::size_t offset() const { return offset_; }
    std::string place() const { return std::string(name_) + ": byte " + std::to_string(offset_); }

    [[noreturn]] void refuse(const std::string& cause, ErrorCode code = ErrorCode::bad_file) const {
        fail(code, place() + ": " + cause);
    }

    Bytes take(std::size_t count) {
        if (count > rest_.size()) refuse("the data ends too soon");
        const Bytes part(rest_.substr(0, count), name_, offset_);
        rest_.remove_prefix(count);
        offset_ += count;
        return part;
    }
    std::uint32_t number(std::size_t size) {
        return static_cast<std::uint32_t>(read_little_endian(take(size).rest_));
    }
    std::uint8_t byte() { return static_cast<std::uint8_t>(number(1)); }
    std::uint16_t word() { return static_cast<std::uint16_t>(number(2)); }
    std::uint32_t dword() { return number(4); }
    int signed_word() { return static_cast<std::int16_t>(number(2)); }
    int signed_dword() { return static_cast<std::int32_t>(number(4)); }
    std::string text() {
        std::string valid;
        append_valid_utf8(valid, take(word()).rest_);
        return valid;
    }

private:
    std::string_view rest_;
    std::string_view name_;
    std::size_t offset_;
};

}  // namespace strata::detail::aseprite
