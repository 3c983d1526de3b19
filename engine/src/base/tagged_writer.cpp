#include "base/check.hpp"
#include "base/tagged.hpp"

#include <bit>
#include <cmath>

namespace strata::detail {

void TaggedWriter::integer(std::int64_t value) {
    tag(Tag::integer);
    // The sign goes in the lowest bit, so that small negative numbers are short too.
    count(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
}

void TaggedWriter::real(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const std::int64_t whole = std::abs(value) < 0x1p48 ? static_cast<std::int64_t>(value) : 0;
    if (std::bit_cast<std::uint64_t>(static_cast<double>(whole)) == bits) {
        integer(whole);
    } else {
        tag(Tag::real);
        fixed(bits);
    }
}

void TaggedWriter::text(std::string_view value) {
    tag(Tag::text);
    counted_text(value);
}

void TaggedWriter::word(std::string_view value) {
    if (value.size() > max_word_bytes) return text(value);
    tag(Tag::word);
    count(word_number(value));
}

void TaggedWriter::list(std::size_t count) {
    tag(Tag::list);
    this->count(count);
}

void TaggedWriter::field(std::string_view name) {
    if (name.size() > max_word_bytes)
        fail(ErrorCode::limit_exceeded,
             "a field's name takes at most " + std::to_string(max_word_bytes) + " bytes");
    count(word_number(name) + 1);
}

void TaggedWriter::again(std::size_t offset) {
    tag(Tag::again);
    count(offset);
}

std::vector<std::byte> TaggedWriter::finish() {
    const std::size_t words_offset = offset();
    count(words_.size());
    for (const std::string_view each : words_) counted_text(each);
    fixed(words_offset);
    bytes_.shrink_to_fit();  // a game that rewinds keeps hundreds
    return std::move(bytes_);
}

void TaggedWriter::count(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<std::byte>(value | 0x80));
    bytes_.push_back(static_cast<std::byte>(value));
}

void TaggedWriter::fixed(std::uint64_t value) {
    for (int shift = 0; shift < 64; shift += 8) bytes_.push_back(static_cast<std::byte>(value >> shift));
}

void TaggedWriter::counted_text(std::string_view value) {
    count(value.size());
    const std::span<const std::byte> raw = std::as_bytes(std::span(value));
    bytes_.insert(bytes_.end(), raw.begin(), raw.end());
}

std::size_t TaggedWriter::word_number(std::string_view value) {
    if (const auto known = word_numbers_.find(value); known != word_numbers_.end()) return known->second;
    words_.emplace_back(word_numbers_.emplace(value, words_.size()).first->first);
    return words_.size() - 1;
}

}  // namespace strata::detail
