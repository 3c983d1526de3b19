// An archive's structure and plain values. Those that refer to something are in archive_handles.cpp.
#include "saving/serializer.hpp"

#include <bit>

namespace strata {

using namespace detail;

Layout Archive::layout() const {
    return Access::part<Layout>(*transfer_.stage);
}

void Archive::refuse(std::string_view reason) const {
    if (loading()) transfer_.reader->fail(reason);
    fail(ErrorCode::bad_file, reason);
}

void Archive::record(std::string_view name, FunctionRef<void()> fn) {
    if (field(name)) nested(fn);
}

void Archive::records(std::string_view name, std::size_t count, FunctionRef<void(std::size_t)> fn) {
    if (!field(name)) return;
    count = list(count);
    for (std::size_t index = 0; index < count; ++index) nested([&] { fn(index); });
}

bool Archive::field(std::string_view name) {
    if (loading()) return transfer_.reader->field(name);
    ++transfer_.fields_written;
    if (hashing()) {
        transfer_.digest->add(name);
    } else {
        transfer_.writer->field(name);
    }
    return true;
}

bool Archive::present(bool has_value) {
    if (loading()) return !transfer_.reader->null();
    if (hashing()) {
        transfer_.digest->add(has_value);
    } else if (!has_value) {
        transfer_.writer->tag(Tag::null);
    }
    return has_value;
}

std::size_t Archive::list(std::size_t count) {
    if (loading()) return transfer_.reader->list();
    if (hashing()) {
        transfer_.digest->add(count);
    } else {
        transfer_.writer->list(count);
    }
    return count;
}

void Archive::fixed_list(std::size_t count) {
    if (!hashing() && list(count) != count) refuse("expected a list of " + std::to_string(count));
}

void Archive::nested(FunctionRef<void()> fn) {
    if (loading()) {
        transfer_.reader->begin_record();
        fn();
        transfer_.reader->end_record();
        return;
    }
    // A reader takes more, since it may meet a shared value first in a deeper place.
    if (++transfer_.depth > max_tagged_depth / 2)
        fail(ErrorCode::limit_exceeded, "a save holds structs inside each other at most 32 deep");
    if (!hashing()) transfer_.writer->tag(Tag::record);
    fn();
    if (hashing()) {
        transfer_.digest->add(0);
    } else {
        transfer_.writer->end_record();
    }
    --transfer_.depth;
}

void Archive::integer(std::int64_t& value, std::int64_t least, std::int64_t most) {
    if (loading()) {
        value = transfer_.reader->integer();
        if (value < least || value > most) refuse(std::to_string(value) + " is out of range");
    } else if (hashing()) {
        transfer_.digest->add(static_cast<std::uint64_t>(value));
    } else {
        transfer_.writer->integer(value);
    }
}

Archive::Shared Archive::shared(Shared value, std::uint32_t type, FunctionRef<Shared()> contents) {
    if (loading()) return transfer_.read_shared(type, contents);
    const auto [entry, is_new] = transfer_.shared_written.try_emplace({std::move(value), type});
    std::optional<std::uint64_t>& stands_for = entry->second;
    if (is_new && hashing()) {
        // By value, so that it makes no difference which of two equal values are one.
        const Digest outer = std::exchange(*transfer_.digest, {});
        contents();
        stands_for = std::exchange(*transfer_.digest, outer).value();
    } else if (is_new) {
        const std::size_t offset = transfer_.writer->offset();
        contents();
        stands_for = offset;
        return nullptr;
    }
    if (!stands_for) fail(ErrorCode::invalid_argument, "a shared value holds itself");
    if (hashing()) {
        transfer_.digest->add(*stands_for);
    } else {
        transfer_.writer->again(*stands_for);
    }
    return nullptr;
}

// The first mention may have been in a field that was skipped, so any of them can be the one to read it.
std::shared_ptr<const void> Transfer::read_shared(std::uint32_t type,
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

void Archive::transfer(bool& value) {
    if (loading()) {
        value = transfer_.reader->boolean();
    } else if (hashing()) {
        transfer_.digest->add(value);
    } else {
        transfer_.writer->tag(value ? Tag::yes : Tag::no);
    }
}

void Archive::transfer(double& value) {
    if (loading()) {
        value = transfer_.reader->real();
    } else if (hashing()) {
        transfer_.digest->add(std::bit_cast<std::uint64_t>(value));
    } else {
        transfer_.writer->real(value);
    }
}

void Archive::transfer(float& value) {
    double wide = value;
    transfer(wide);
    if (!loading()) return;
    if (std::isfinite(wide) && std::abs(wide) > std::numeric_limits<float>::max())
        refuse("the number is too large for a float");
    value = static_cast<float>(wide);
}

void Archive::transfer(std::string& value) {
    if (loading()) {
        value = transfer_.reader->text();
    } else if (hashing()) {
        transfer_.digest->add(value);
    } else {
        transfer_.writer->text(value);
    }
}

void Archive::transfer(Rect& value) {
    both(value.min, value.max);
}

void Archive::transfer(Color& value) {
    fixed_list(4);
    for (std::uint8_t* channel : {&value.r, &value.g, &value.b, &value.a}) transfer(*channel);
}

void Archive::transfer(Random& value) {
    std::uint64_t state = value.state();
    transfer(state);
    if (loading()) value = Random(state);
}

void Archive::transfer(Shape& value) {
    if (!present(!value.is_whole_box())) {
        if (loading()) value = {};
        return;
    }
    const Shared loaded = shared(value.data_, type_number<Shape>(), [&]() -> Shared {
        Shape::Kind kind = value.kind();
        std::vector<Vec2> points(value.points().begin(), value.points().end());
        nested([&] {
            (*this)("kind", kind);
            (*this)("points", points);
        });
        if (!loading()) return nullptr;
        if (known(kind, Shape::Kind::polygon, "a shape's kind") == Shape::Kind::circle)
            return Shape::circle().data_;
        if (kind == Shape::Kind::polygon) return Shape::polygon(std::move(points)).data_;
        if (points.size() != 4) refuse("a box has four corners");
        return Shape::box({points[0], points[2]}).data_;
    });
    if (loading()) value.data_ = std::static_pointer_cast<const ShapeData>(loaded);
}

}  // namespace strata
