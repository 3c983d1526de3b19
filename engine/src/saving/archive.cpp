// An archive's structure and plain values. Those that refer to something are in archive_handles.cpp.
#include "saving/serializer.hpp"

#include <bit>

namespace strata {

using namespace detail;

Layout Archive::layout() const {
    return Access::layout_or_null(serializer_.layout_state);
}

Engine& Archive::engine() const {
    return serializer_.engine().owner();
}

void Archive::refuse(std::string_view reason) const {
    if (loading()) serializer_.reader->fail(reason);
    fail(ErrorCode::bad_file, reason);
}

void Archive::record(std::string_view name, FunctionRef<void()> fn) {
    if (field(name)) nested(fn);
}

void Archive::records(std::string_view name, std::size_t count, FunctionRef<void(std::size_t)> fn) {
    strayed_ = true;  // the count may come from anywhere
    if (!field(name)) return;
    count = list(count);
    for (std::size_t index = 0; index < count; ++index) nested([&] { fn(index); });
}

bool Archive::field(std::string_view name) {
    if (loading()) return serializer_.reader->field(name);
    ++serializer_.fields_written;
    if (digesting()) {
        serializer_.digest->add(name);
    } else {
        serializer_.writer->field(name);
    }
    return true;
}

bool Archive::present(bool has_value) {
    if (loading()) return !serializer_.reader->null();
    if (digesting()) {
        serializer_.digest->add(has_value);
    } else if (!has_value) {
        serializer_.writer->tag(Tag::null);
    }
    return has_value;
}

std::size_t Archive::list(std::size_t count) {
    if (loading()) return serializer_.reader->list();
    if (digesting()) {
        serializer_.digest->add(count);
    } else {
        serializer_.writer->list(count);
    }
    return count;
}

void Archive::fixed_list(std::size_t count) {
    if (!digesting() && list(count) != count) refuse("expected a list of " + std::to_string(count));
}

void Archive::nested(FunctionRef<void()> fn) {
    if (loading()) {
        serializer_.reader->begin_record();
        fn();
        serializer_.reader->end_record();
        return;
    }
    // A reader takes more, since it may meet a shared value first in a deeper place.
    if (++serializer_.depth > max_tagged_depth / 2)
        fail(ErrorCode::limit_exceeded, "a save holds structs inside each other at most 32 deep");
    if (!digesting()) serializer_.writer->tag(Tag::record);
    fn();
    if (digesting()) {
        serializer_.digest->add(0);
    } else {
        serializer_.writer->end_record();
    }
    --serializer_.depth;
}

void Archive::integer(std::int64_t& value, std::int64_t least, std::int64_t most) {
    if (loading()) {
        value = serializer_.reader->integer();
        if (value < least || value > most) refuse(std::to_string(value) + " is out of range");
    } else if (digesting()) {
        serializer_.digest->add(static_cast<std::uint64_t>(value));
    } else {
        serializer_.writer->integer(value);
    }
}

Archive::Shared Archive::shared(Shared value, std::uint32_t type, FunctionRef<Shared()> contents) {
    if (loading()) return serializer_.read_shared(type, contents);
    const auto [entry, is_new] = serializer_.shared_written.try_emplace({std::move(value), type});
    std::optional<std::uint64_t>& stands_for = entry->second;
    if (is_new && digesting()) {
        // By value, so that it makes no difference which of two equal values are one.
        const Digest outer = std::exchange(*serializer_.digest, {});
        const std::size_t topics = serializer_.topics.size();
        const bool was_volatile = std::exchange(serializer_.is_volatile, false);
        serializer_.strays_from(nullptr, 0, [&] { contents(); });  // it is constant
        stands_for = std::exchange(*serializer_.digest, outer).value();
        if (serializer_.is_volatile || serializer_.topics.size() != topics)
            serializer_.shared_with_handles.insert(&stands_for);
        serializer_.is_volatile |= was_volatile;
    } else if (is_new) {
        const std::size_t offset = serializer_.writer->offset();
        contents();
        stands_for = offset;
        return nullptr;
    }
    if (!stands_for) fail(ErrorCode::invalid_argument, "a shared value holds itself");
    if (digesting()) {
        serializer_.digest->add(*stands_for);
        // Its handles have not been listed again, so nothing watches them.
        if (!is_new && serializer_.shared_with_handles.contains(&stands_for)) serializer_.is_volatile = true;
    } else {
        serializer_.writer->again(*stands_for);
    }
    return nullptr;
}

// The first mention may have been in a field that was skipped, so any of them can be the one to read it.
std::shared_ptr<const void> Serializer::read_shared(std::uint32_t type,
                                                    FunctionRef<std::shared_ptr<const void>()> contents) {
    const bool is_repeat = reader->peek() == Tag::again;
    const std::size_t start = is_repeat ? reader->again() : reader->offset();
    const std::size_t after_repeat = reader->offset();
    SharedRead& known = shared_read[{start, type}];
    if (!known.value) {
        reader->seek(start);
        known.value = contents();
        known.end = reader->offset();
        // Real ones share bytes only by lying inside each other.
        shared_bytes += known.end - start;
        if (shared_bytes / max_tagged_depth > reader->size()) reader->fail("its shared values overlap");
    }
    reader->seek(is_repeat ? after_repeat : known.end);
    return known.value;
}

void Archive::serialize(bool& value) {
    if (loading()) {
        value = serializer_.reader->boolean();
    } else if (digesting()) {
        serializer_.digest->add(value);
    } else {
        serializer_.writer->tag(value ? Tag::yes : Tag::no);
    }
}

void Archive::serialize(double& value) {
    if (loading()) {
        value = serializer_.reader->real();
    } else if (digesting()) {
        // Processors disagree about the bits of a NaN.
        serializer_.digest->add(std::isnan(value) ? ~std::uint64_t{0} : std::bit_cast<std::uint64_t>(value));
    } else {
        serializer_.writer->real(value);
    }
}

void Archive::serialize(float& value) {
    double wide = value;
    serialize(wide);
    if (!loading()) return;
    if (std::isfinite(wide) && std::abs(wide) > std::numeric_limits<float>::max())
        refuse("the number is too large for a float");
    value = static_cast<float>(wide);
}

void Archive::serialize(std::string& value) {
    if (loading()) {
        value = serializer_.reader->text();
    } else if (digesting()) {
        serializer_.digest->add(value);
    } else {
        serializer_.writer->text(value);
    }
}

void Archive::serialize(Rect& value) {
    both(value.min, value.max);
}

void Archive::serialize(Color& value) {
    fixed_list(4);
    for (std::uint8_t* channel : {&value.r, &value.g, &value.b, &value.a}) serialize(*channel);
}

void Archive::serialize(Random& value) {
    std::uint64_t state = value.state();
    serialize(state);
    if (loading()) value = Random(state);
}

void Archive::serialize(Shape& value) {
    if (!present(!value.is_whole_box())) {
        if (loading()) value = {};
        return;
    }
    const Shared loaded = shared(value.data_, type_number<Shape>(), [&]() -> Shared {
        Shape::Kind kind = value.kind();
        std::vector<Vec2> points(value.points().begin(), value.points().end());
        std::vector<Shape> parts(value.parts().begin(), value.parts().end());
        nested([&] {
            (*this)("kind", kind);
            (*this)("points", points);
            (*this)("parts", parts, {});
        });
        if (!loading()) return nullptr;
        if (known(kind, Shape::Kind::compound, "a shape's kind") == Shape::Kind::circle)
            return Shape::circle().data_;
        if (kind == Shape::Kind::polygon) return Shape::polygon(std::move(points)).data_;
        if (kind == Shape::Kind::polyline) return Shape::polyline(std::move(points)).data_;
        if (kind == Shape::Kind::compound) {
            if (std::ranges::count(parts, kind, &Shape::kind) > 0) refuse("a compound shape holds another");
            return Shape::compound(parts).data_;
        }
        if (points.size() != 4) refuse("a box has four corners");
        return Shape::box({points[0], points[2]}).data_;
    });
    if (loading()) value.data_ = std::static_pointer_cast<const ShapeData>(loaded);
}

}  // namespace strata
