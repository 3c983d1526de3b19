// Changes to the tagged values of saves and replays. Those hold offsets, so that nearly any change of length
// breaks them unless they are taken apart and written again.
#include "base/tagged.hpp"
#include "fuzz/files.hpp"

#include <bit>
#include <limits>
#include <optional>

namespace strata::fuzz {

namespace {

using detail::Tag;

struct Value {
    Tag tag = Tag::null;
    std::size_t offset = 0;    // where it was
    std::string field{};       // its name in a record
    std::uint64_t number = 0;  // the bits of an integer or a real, or the offset that `again` names
    std::string text{};
    std::vector<Value> parts{};
};

// TaggedReader finds fields by name, and cannot list them. This throws Error for bytes that are broken.
class Parser {
public:
    explicit Parser(std::string_view bytes) : bytes_(bytes) {}

    std::vector<Value> all() {
        at_ = bytes_.size() - std::min<std::size_t>(bytes_.size(), 8);
        const std::size_t end = at_ = fixed();
        for (std::uint64_t left = count(); left > 0; --left) words_.push_back(take(count()));
        std::vector<Value> values;
        for (at_ = 0; at_ < end;) values.push_back(value(0));
        return values;
    }

private:
    static void expect(bool holds) {
        if (!holds) throw Error(ErrorCode::bad_file, "these are not tagged values");
    }
    std::string_view take(std::uint64_t size) {
        expect(at_ <= bytes_.size() && size <= bytes_.size() - at_);
        return bytes_.substr(std::exchange(at_, at_ + size), size);
    }
    std::uint64_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }
    std::uint64_t fixed() {
        std::uint64_t bits = 0;
        for (int shift = 0; shift < 64; shift += 8) bits |= byte() << shift;
        return bits;
    }
    std::uint64_t count() {
        std::uint64_t bits = 0, next = 0x80;
        for (int shift = 0; shift < 64 && next >= 0x80; shift += 7) {
            next = byte();
            bits |= (next & 0x7F) << shift;
        }
        return bits;
    }
    std::string_view word(std::uint64_t number) const {
        expect(number < words_.size() && words_[number].size() <= detail::max_word_bytes);
        return words_[number];
    }

    Value value(int depth) {
        Value made{.offset = at_};
        made.tag = static_cast<Tag>(byte());
        expect(made.tag <= Tag::again && depth < 200);
        if (made.tag == Tag::integer || made.tag == Tag::again) made.number = count();
        if (made.tag == Tag::integer) made.number = made.number >> 1 ^ (0 - (made.number & 1));
        if (made.tag == Tag::real) made.number = fixed();
        if (made.tag == Tag::text) made.text = take(count());
        if (made.tag == Tag::word) made.text = word(count());
        if (made.tag == Tag::list) {
            for (std::uint64_t left = count(); left > 0; --left) made.parts.push_back(value(depth + 1));
        } else if (made.tag == Tag::record) {
            while (const std::uint64_t name = count())
                made.parts.emplace_back(value(depth + 1)).field = word(name - 1);
        }
        return made;
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    std::vector<std::string_view> words_;
};

class Printer {
public:
    std::string all(const std::vector<Value>& values) {
        for (const Value& each : values) print(each);
        return as_text(out_.finish());
    }

private:
    void print(const Value& value) {
        moved_to_[value.offset] = out_.offset();
        switch (value.tag) {
        case Tag::integer: return out_.integer(static_cast<std::int64_t>(value.number));
        case Tag::real: return out_.real(std::bit_cast<double>(value.number));
        case Tag::text: return out_.text(value.text);
        case Tag::word: return out_.word(value.text);
        case Tag::again: return out_.again(moved_to_[value.number]);
        case Tag::list: out_.list(value.parts.size()); break;
        default: out_.tag(value.tag);
        }
        for (const Value& part : value.parts) {
            if (value.tag == Tag::record) out_.field(part.field);
            print(part);
        }
        if (value.tag == Tag::record) out_.end_record();
    }

    detail::TaggedWriter out_;
    std::map<std::size_t, std::size_t> moved_to_;
};

// By the names of a value's field and of the one around that. A long list then counts as one thing to change.
using Places = std::map<std::pair<std::string_view, std::string_view>, std::vector<Value*>>;

void gather(std::vector<Value>& values, Places::key_type around, Places& places) {
    for (Value& value : values) {
        const Places::key_type place =
            value.field.empty() ? around : Places::key_type(around.second, value.field);
        places[place].push_back(&value);
        gather(value.parts, place, places);
    }
}

Value& any_value(const Places& places, Random& random) {
    const auto& values =
        std::next(places.begin(), random.integer(0, static_cast<int>(places.size()) - 1))->second;
    return *values[random.index(values.size())];
}

void change_number(Value& value, Random& random) {
    using Real = std::numeric_limits<double>;
    constexpr std::array reals{0.0,
                               5e-324,
                               1e-300,
                               1e-30,
                               1e-9,
                               1e-3,
                               0.5,
                               1.5,
                               1e9,
                               1e15,
                               1e30,
                               1e154,
                               1e300,
                               Real::max(),
                               Real::infinity(),
                               Real::quiet_NaN()};
    const int kind = random.integer(0, 3);
    if (kind == 0 || (value.tag == Tag::real && kind == 1)) {
        const double real = reals[random.index(reals.size())];
        value.tag = Tag::real;
        value.number = std::bit_cast<std::uint64_t>(random.chance(0.3) ? -real : real);
        return;
    }
    constexpr std::array powers{0, 1, 2, 4, 8, 12, 16, 20, 24, 30, 31, 32, 53, 63};
    const std::uint64_t power = std::uint64_t{1} << powers[random.index(powers.size())];
    const std::uint64_t base = kind == 1 ? value.number : random.chance(0.3) ? 0 - power : power;
    value.tag = Tag::integer;
    value.number = base + static_cast<std::uint64_t>(random.integer(-1, 1));
}

void change_parts(Value& value, const Value& other, Random& random) {
    std::vector<Value>& parts = value.parts;
    // An empty list or a record that leaves out a usual field can only grow by what is found elsewhere.
    if (parts.empty() || random.chance(0.2)) return parts.push_back(Value(other));
    const std::size_t at = random.index(parts.size());
    switch (random.integer(0, 2)) {
    case 0: parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(at)); break;
    case 1: parts.push_back(Value(parts[at])); break;
    default: std::swap(parts[at], parts[random.index(parts.size())]);
    }
}

void change(Value& value, const Value& other, Random& random) {
    if (random.chance(0.1)) {
        Value copy = random.chance(0.3) ? Value() : other;
        copy.field = value.field;
        value = std::move(copy);
        return;
    }
    switch (value.tag) {
    case Tag::no: value.tag = Tag::yes; break;
    case Tag::yes: value.tag = Tag::no; break;
    case Tag::integer:
    case Tag::real: change_number(value, random); break;
    case Tag::list:
    case Tag::record: change_parts(value, other, random); break;
    case Tag::text:
    case Tag::word: value.text = random.chance(0.2) ? other.text : mutate_tagged(value.text, random); break;
    default: value.tag = Tag::list, value.parts = {Value(other)};  // an optional that now has a value
    }
}

}  // namespace

// A text may hold tagged values too, as a recording's input does. In any other, one byte changes.
std::string mutate_tagged(std::string_view input, Random& random) {
    std::vector<Value> values;
    if (!succeeds([&] { values = Parser(input).all(); }) || values.empty()) {
        std::string bytes(input);
        if (!bytes.empty()) bytes[random.index(bytes.size())] = static_cast<char>(random.integer(0, 255));
        return bytes;
    }
    Places places;
    gather(values, {}, places);
    Value& chosen = any_value(places, random);
    change(chosen, any_value(places, random), random);
    return Printer().all(values);
}

}  // namespace strata::fuzz
