#include "base/check.hpp"
#include "base/tagged.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace strata::detail {

TaggedReader::TaggedReader(std::span<const std::byte> bytes, std::string_view name)
    : bytes_(bytes), name_(name) {
    at_ = bytes.size() - std::min(bytes.size(), sizeof(std::uint64_t));
    const std::uint64_t words_offset = fixed();
    bytes_ = bytes.first(bytes.size() - sizeof(std::uint64_t));
    at_ = 0;
    const std::span<const std::byte> values = take(words_offset);
    for (std::uint64_t left = count(); left > 0; --left) {
        if (words_.emplace_back(counted_text()).size() > max_word_bytes) fail("a name is too long");
    }
    if (at_ != bytes_.size()) fail("there are bytes after its end");
    bytes_ = values;
    at_ = 0;
}

Tag TaggedReader::peek() const {
    if (at_end()) fail("it ends too soon");
    return static_cast<Tag>(bytes_[at_]);
}

bool TaggedReader::null() {
    const bool is_null = peek() == Tag::null;
    at_ += is_null;
    return is_null;
}

bool TaggedReader::boolean() {
    const bool value = peek() == Tag::yes;
    expect(value ? Tag::yes : Tag::no, "true or false");
    return value;
}

std::int64_t TaggedReader::integer() {
    expect(Tag::integer, "a whole number");
    const std::uint64_t folded = count();
    return static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
}

double TaggedReader::real() {
    if (peek() == Tag::integer) return static_cast<double>(integer());
    expect(Tag::real, "a number");
    return std::bit_cast<double>(fixed());
}

std::string_view TaggedReader::text() {
    const bool is_word = peek() == Tag::word;
    expect(is_word ? Tag::word : Tag::text, "text");
    return is_word ? word(count()) : counted_text();
}

std::size_t TaggedReader::list() {
    expect(Tag::list, "a list");
    const std::uint64_t length = count();
    if (length > bytes_.size() - at_) fail("a list is longer than all that is left");
    return static_cast<std::size_t>(length);
}

std::size_t TaggedReader::again() {
    const std::size_t own = at_;
    expect(Tag::again, "a reference");
    const std::uint64_t offset = count();
    if (offset >= own) fail("a reference points forwards");
    return static_cast<std::size_t>(offset);
}

void TaggedReader::begin_record() {
    expect(Tag::record, "a record");
    if (records_.size() == max_tagged_depth) fail("records nest too deeply");
    records_.push_back({at_, passed_.size()});
}

bool TaggedReader::field(std::string_view name) {
    Record& record = records_.back();
    if (std::exchange(record.reading_next, false)) record.next = at_;
    record.field = name;
    const auto first = passed_.begin() + static_cast<std::ptrdiff_t>(record.first_passed);
    const auto found = std::ranges::find(first, passed_.end(), name, &Field::name);
    if (found == passed_.end()) return record.reading_next = pass_until(&name);
    at_ = found->value;
    *found = passed_.back();
    passed_.pop_back();
    return true;
}

void TaggedReader::end_record() {
    Record& record = records_.back();
    if (record.reading_next) record.next = at_;
    record.field = {};
    pass_until(nullptr);
    for (; passed_.size() > record.first_passed; passed_.pop_back()) ignored_.insert(passed_.back().name);
    records_.pop_back();
}

// Stops at the value of the field of that name, or else just after the record.
bool TaggedReader::pass_until(const std::string_view* name) {
    Record& record = records_.back();
    for (at_ = record.next; const std::uint64_t number = count(); record.next = at_) {
        const std::string_view found = word(number - 1);
        if (name != nullptr && found == *name) return true;
        passed_.push_back({found, at_});
        const std::string_view wanted = std::exchange(record.field, found);  // for an error to name
        skip(records_.size());
        record.field = wanted;
    }
    return false;
}

void TaggedReader::skip(std::size_t depth) {
    // Lists count here, and many may lie between one record and the next.
    if (depth > 16 * max_tagged_depth) fail("values nest too deeply");
    switch (peek()) {
    case Tag::null: null(); return;
    case Tag::no:
    case Tag::yes: boolean(); return;
    case Tag::integer:
    case Tag::real: real(); return;
    case Tag::text:
    case Tag::word: text(); return;
    case Tag::again: again(); return;
    case Tag::list:
        for (std::size_t left = list(); left > 0; --left) skip(depth + 1);
        return;
    case Tag::record:
        for (++at_; count() != 0;) skip(depth + 1);
        return;
    }
    fail("a value is of no known kind");
}

void TaggedReader::fail(std::string_view what) const {
    std::string place;
    for (const Record& record : records_) {
        if (!record.field.empty()) place.append(place.empty() ? " in " : ".").append(record.field);
    }
    detail::fail(ErrorCode::bad_file, std::string(name_) + " is corrupt" + place + ": " + std::string(what));
}

void TaggedReader::expect(Tag tag, std::string_view kind) {
    if (peek() != tag) fail("expected " + std::string(kind));
    ++at_;
}

std::span<const std::byte> TaggedReader::take(std::uint64_t size) {
    if (size > bytes_.size() - at_) fail("it ends too soon");
    const auto length = static_cast<std::size_t>(size);
    return bytes_.subspan(std::exchange(at_, at_ + length), length);
}

std::uint64_t TaggedReader::count() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = static_cast<std::uint64_t>(take(1)[0]);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80) return value;
    }
    fail("a number is too long");
}

std::uint64_t TaggedReader::fixed() {
    std::uint64_t value = 0;
    for (const std::byte byte : take(sizeof value))
        value = value >> 8 | static_cast<std::uint64_t>(byte) << 56;
    return value;
}

std::string_view TaggedReader::counted_text() {
    const std::span<const std::byte> raw = take(count());
    return {reinterpret_cast<const char*>(raw.data()), raw.size()};
}

std::string_view TaggedReader::word(std::uint64_t number) const {
    if (number >= words_.size()) fail("a name is not in its list of names");
    return words_[static_cast<std::size_t>(number)];
}

}  // namespace strata::detail
