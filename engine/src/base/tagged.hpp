// The encoding of snapshots: values that each start with a tag, so that a reader can skip what it does not
// know. docs/reference/file-formats.md describes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace strata::detail {

// Saved games hold these numbers.
enum class Tag : std::uint8_t { null, no, yes, integer, real, text, word, list, record, again };

// Of records inside each other.
inline constexpr std::size_t max_tagged_depth = 64;
// Two bytes can name a word, so long ones would let a small file cost any amount of time and memory.
inline constexpr std::size_t max_word_bytes = 255;

class TaggedWriter {
public:
    // For `null`, `no`, `yes` and `record`, which is followed by its fields and `end_record`.
    void tag(Tag tag) { bytes_.push_back(static_cast<std::byte>(tag)); }
    void integer(std::int64_t value);
    void real(double value);
    void text(std::string_view value);
    // A text that is likely to come up again, and is stored once unless it is too long for that.
    void word(std::string_view value);
    // Followed by that many values.
    void list(std::size_t count);
    // Followed by its value. Throws `limit_exceeded` for a name that is too long for a word.
    void field(std::string_view name);
    void end_record() { count(0); }
    // Stands for the value that was written at an earlier offset.
    void again(std::size_t offset);

    std::size_t offset() const { return bytes_.size(); }
    std::vector<std::byte> finish();

private:
    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    void count(std::uint64_t value);
    void fixed(std::uint64_t value);
    void counted_text(std::string_view value);
    std::size_t word_number(std::string_view value);

    std::vector<std::byte> bytes_;
    std::unordered_map<std::string, std::size_t, TextHash, std::equal_to<>> word_numbers_;
    std::vector<std::string_view> words_;
};

// Trusts nothing: bytes that are not what was asked for throw `bad_file`.
class TaggedReader {
public:
    // Errors call the bytes by this name, which must outlast the reader.
    explicit TaggedReader(std::span<const std::byte> bytes, std::string_view name = "the save");

    bool at_end() const { return at_ >= bytes_.size(); }
    Tag peek() const;
    // Takes the next value if it is null.
    bool null();
    bool boolean();
    std::int64_t integer();
    double real();
    // Of a text or a word. It lasts as long as the bytes.
    std::string_view text();
    // Never more than there are bytes left.
    std::size_t list();
    std::size_t again();

    // Fields may be asked for in any order, each once. Asking in the order of writing is fastest.
    void begin_record();
    // If there is such a field, its value is next.
    bool field(std::string_view name);
    void end_record();

    std::size_t size() const { return bytes_.size(); }
    std::size_t offset() const { return at_; }
    void seek(std::size_t offset) { at_ = offset; }
    // The names of the fields that nobody asked for.
    const std::set<std::string_view>& ignored() const { return ignored_; }

    // Says which field it is in.
    [[noreturn]] void fail(std::string_view what) const;

private:
    struct Field {
        std::string_view name;
        std::size_t value;
    };
    struct Record {
        std::size_t next;          // the first field that has not been looked at, unless one is being read
        std::size_t first_passed;  // in `passed_`
        bool reading_next = false;
        std::string_view field{};
    };

    void expect(Tag tag, std::string_view kind);
    std::span<const std::byte> take(std::uint64_t size);
    std::uint64_t count();
    std::uint64_t fixed();
    std::string_view counted_text();
    std::string_view word(std::uint64_t number) const;
    void skip(std::size_t depth);
    bool pass_until(const std::string_view* name);

    std::span<const std::byte> bytes_;
    std::string_view name_;
    std::size_t at_ = 0;
    std::vector<std::string_view> words_;
    std::vector<Record> records_;
    std::vector<Field> passed_;  // skipped on the way to another, and not yet asked for
    std::set<std::string_view> ignored_;
};

}  // namespace strata::detail
