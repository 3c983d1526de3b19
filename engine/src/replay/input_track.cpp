#include "replay/input_track.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace strata::detail {

namespace {

// Calls `fn(number, a's part, b's part)`. Replay files hold these numbers, so new parts go at the end.
template <class Fn> void each_input_part(InputSnapshot& a, const InputSnapshot& b, const Fn& fn) {
    std::int64_t number = 0;
    const auto part = [&](auto& of_a, const auto& of_b) { fn(number++, of_a, of_b); };
    const auto buttons = [&](auto& of_a, const auto& of_b) {
        part(of_a.held.bits, of_b.held.bits);
        part(of_a.pressed.bits, of_b.pressed.bits);
        part(of_a.released.bits, of_b.released.bits);
    };
    buttons(a.keys, b.keys);
    part(a.repeated.bits, b.repeated.bits);
    part(a.text, b.text);
    buttons(a.mouse, b.mouse);
    part(a.pointer, b.pointer);
    part(a.wheel, b.wheel);
    part(a.touches, b.touches);
    part(a.driven, b.driven);
    for (std::size_t pad = 0; pad < a.pads.size(); ++pad) {
        part(a.pads[pad].connected, b.pads[pad].connected);
        buttons(a.pads[pad].buttons, b.pads[pad].buttons);
        for (std::size_t axis = 0; axis < a.pads[pad].axes.size(); ++axis)
            part(a.pads[pad].axes[axis], b.pads[pad].axes[axis]);
    }
    part(a.composition, b.composition);
    part(a.changes, b.changes);
    part(a.screen, b.screen);
    part(a.key_names, b.key_names);
}

// Bit for bit, since a state hash tells 0 from -0.
struct BitwiseEqual {
    template <class T> bool operator()(const T& a, const T& b) const { return a == b; }
    bool operator()(double a, double b) const {
        return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
    }
    bool operator()(Vec2 a, Vec2 b) const { return (*this)(a.x, b.x) && (*this)(a.y, b.y); }
    bool operator()(const Touch& a, const Touch& b) const {
        return a == b && (*this)(a.position, b.position);
    }
    bool operator()(const DrivenAction& a, const DrivenAction& b) const {
        return a == b && (*this)(a.value, b.value);
    }
    template <class T> bool operator()(const std::vector<T>& a, const std::vector<T>& b) const {
        return std::ranges::equal(a, b, *this);
    }
};

struct InputFieldWriter {
    TaggedWriter& out;

    void operator()(bool value) const { out.tag(value ? Tag::yes : Tag::no); }
    void operator()(std::int64_t value) const { out.integer(value); }
    void operator()(double value) const { out.real(value); }
    void operator()(const std::string& value) const { out.text(value); }
    void operator()(Vec2 value) const { list(value.x, value.y); }
    void operator()(const Touch& it) const { list(it.id, it.position, it.held, it.pressed, it.released); }
    void operator()(const DrivenAction& it) const {
        list(it.name, it.value, it.held, it.pressed, it.released);
    }
    void operator()(std::size_t value) const { out.integer(static_cast<std::int64_t>(value)); }
    void operator()(const Composition& it) const { list(it.text, it.cursor, it.selection); }
    void operator()(const KeyName& it) const { list(to_string(it.key), it.name); }
    void operator()(const ButtonChange& it) const {
        list(it.control ? to_string(*it.control) : std::string(), it.driven, it.down);
    }
    template <class T> void operator()(const std::vector<T>& values) const {
        out.list(values.size());
        for (const T& value : values) (*this)(value);
    }
    template <std::size_t count> void operator()(const std::bitset<count>& bits) const {
        out.list(bits.count());
        for (std::size_t bit = 0; bit < count; ++bit) {
            if (bits[bit]) out.integer(static_cast<std::int64_t>(bit));
        }
    }

    template <class... T> void list(const T&... values) const {
        out.list(sizeof...(T));
        ((*this)(values), ...);
    }
};

struct InputFieldReader {
    TaggedReader& in;

    void operator()(bool& value) const { value = in.boolean(); }
    void operator()(std::int64_t& value) const { value = in.integer(); }
    void operator()(double& value) const { value = in.real(); }
    void operator()(std::string& value) const { value = in.text(); }
    void operator()(Vec2& value) const { list(value.x, value.y); }
    void operator()(Touch& it) const { list(it.id, it.position, it.held, it.pressed, it.released); }
    void operator()(DrivenAction& it) const { list(it.name, it.value, it.held, it.pressed, it.released); }
    void operator()(std::size_t& value) const { value = static_cast<std::size_t>(in.integer()); }
    void operator()(Composition& it) const { list(it.text, it.cursor, it.selection); }
    void operator()(KeyName& it) const {
        std::string key;
        list(key, it.name);
        const std::optional<Control> control = parse_control(key);
        if (!control || control->device != Device::keyboard) in.fail("there is no such key");
        it.key = static_cast<Key>(control->code);
    }
    void operator()(ButtonChange& it) const {
        std::string name;
        list(name, it.driven, it.down);
        it.control = parse_control(name);
        if (!it.control && !name.empty()) in.fail("there is no such button");
    }
    template <class T> void operator()(std::vector<T>& values) const {
        values.clear();
        for (std::size_t left = in.list(); left > 0; --left) (*this)(values.emplace_back());
    }
    template <std::size_t count> void operator()(std::bitset<count>& bits) const {
        bits.reset();
        for (std::size_t left = in.list(); left > 0; --left) {
            const std::int64_t bit = in.integer();
            if (bit < 0 || std::cmp_greater_equal(bit, count)) in.fail("there is no such button");
            bits.set(static_cast<std::size_t>(bit));
        }
    }

    template <class... T> void list(T&... values) const {
        if (in.list() != sizeof...(T)) in.fail("expected a list of " + std::to_string(sizeof...(T)));
        ((*this)(values), ...);
    }
};

}  // namespace

void InputTrackWriter::add(const InputSnapshot& snapshot) {
    ++ticks_since_change_;
    each_input_part(last_, snapshot, [&](std::int64_t number, auto& last, const auto& now) {
        if (BitwiseEqual()(last, now)) return;
        if (ticks_since_change_ > 0) writer_.integer(std::exchange(ticks_since_change_, 0));
        writer_.integer(number);
        InputFieldWriter{writer_}(now);
        last = now;
    });
    if (ticks_since_change_ == 0) writer_.tag(Tag::null);
}

InputTrackReader::InputTrackReader(std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    reader_.emplace(bytes, "the recording's input");
    read_gap();
}

const InputSnapshot& InputTrackReader::next_tick() {
    if (ticks_to_change_ == 1) {
        read_change();
    } else if (ticks_to_change_ > 1) {
        --ticks_to_change_;
    }
    return current_;
}

const InputSnapshot* InputTrackReader::next_change() {
    if (!reader_ || ticks_to_change_ == 0) return nullptr;
    current_.text.clear();
    current_.touches.clear();
    current_.driven.clear();
    current_.composition = {};
    current_.changes.clear();
    current_.key_names.clear();
    read_change();
    return &current_;
}

void InputTrackReader::read_change() {
    if (!reader_) return;
    TaggedReader& in = *reader_;
    std::optional<std::int64_t> wanted = in.integer();
    each_input_part(current_, current_, [&](std::int64_t number, auto& part, const auto&) {
        if (wanted != number) return;
        InputFieldReader{in}(part);
        wanted = in.null() ? std::nullopt : std::optional(in.integer());
    });
    if (wanted) in.fail("a part is unknown or out of order");
    read_gap();
}

void InputTrackReader::read_gap() {
    ticks_to_change_ = 0;
    if (!reader_ || reader_->at_end()) return;
    ticks_to_change_ = reader_->integer();
    if (ticks_to_change_ < 1) reader_->fail("its ticks are out of order");
}

}  // namespace strata::detail
