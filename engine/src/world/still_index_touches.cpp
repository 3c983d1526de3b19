// Which types each still instance touches, so that a search for pairs can pass over nearly all of them.
//
// Of two that overlap, the one that is checked later marks both. A mark stays until its instance leaves or
// its bucket is split, so it may outlast its cause.
#include "base/prefetch.hpp"
#include "base/scratch.hpp"
#include "cells/grid_search.hpp"
#include "world/still_index.hpp"

namespace strata::detail {
namespace {

// The members of a bucket that are being checked. A set of them is a bit for each.
class Newcomers {
public:
    void add(const Rect& box, unsigned type_bit) {
        const std::size_t at = boxes_.size();
        around_ = at == 0 ? box : merged(around_, box);
        met_[at] = meet(box, type_bit);
        boxes_.push_back(box);
        type_bits_[at] = type_bit;
        of_type_[type_bit] |= std::uint64_t{1} << at;
    }
    const Rect& around() const { return around_; }

    // Notes which of them a box overlaps, and returns their types.
    TypeMask meet(const Rect& box, unsigned type_bit) {
        std::uint64_t overlapped = 0;
        for (std::size_t at = 0; at < boxes_.size(); ++at)
            overlapped |= std::uint64_t{native::boxes_overlap(boxes_[at], box)} << at;
        for (std::uint64_t news = overlapped & ~met_by_[type_bit]; news != 0; news &= news - 1)
            met_[lowest(news)] |= TypeMask{1} << type_bit;
        met_by_[type_bit] |= overlapped;
        TypeMask types = 0;
        for (; overlapped != 0; overlapped &= ~of_type_[type_bits_[lowest(overlapped)]])
            types |= TypeMask{1} << type_bits_[lowest(overlapped)];
        return types;
    }
    TypeMask met(std::size_t at) const { return met_[at]; }

private:
    static unsigned lowest(std::uint64_t set) { return static_cast<unsigned>(std::countr_zero(set)); }

    Scratch<Rect> boxes_;
    Rect around_{};
    std::array<unsigned, StillIndex::largest_bucket> type_bits_{};
    std::array<TypeMask, StillIndex::largest_bucket> met_{};
    std::array<std::uint64_t, type_mask_bits> of_type_{}, met_by_{};  // sets, by type
};

}  // namespace

void StillIndex::queue_check(std::uint32_t index) {
    Entry& entry = buckets_[index];
    if (!entry.listing || std::exchange(entry.is_queued, true)) return;
    const auto& [layer, size_class, code] = (*entry.listing)->first;
    to_check_.emplace(size_class, code, index);
}

void StillIndex::check_buckets(std::size_t most, FunctionRef<Rect(Slot)> box_of) {
    const auto has_many = [this] { return to_check_.size() * largest_bucket > few; };
    if (!has_many()) return;
    // Each neighbour of a bucket asks for its boxes again, and a turned shape's takes long to work out.
    Scratch<std::pair<Slot, Rect>> recent;
    recent.resize(std::bit_ceil(std::min<std::size_t>(most, 128) * largest_bucket), std::pair(none, Rect{}));
    const auto recent_box_of = [&](Slot slot) {
        constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
        auto& [owner, box] = recent[high_half(slot * golden_ratio) & (recent.size() - 1)];
        if (std::exchange(owner, slot) != slot) box = box_of(slot);
        return box;
    };
    for (; most > 0 && has_many(); --most) {
        const std::uint32_t index = std::get<2>(to_check_.top());
        to_check_.pop();
        if (std::exchange(buckets_[index].is_queued, false)) check(index, recent_box_of);
    }
}

// It gives up in a heap, whose members then stay unchecked.
void StillIndex::check(std::uint32_t index, FunctionRef<Rect(Slot)> box_of) {
    constexpr std::size_t most_neighbours = 64;
    Bucket& own = buckets_[index].bucket;
    if (own.checked == own.slots.size()) return;
    Newcomers newcomers;
    for (const Slot slot : std::span(own.slots).subspan(own.checked)) prefetch(instances_.data(slot));
    for (const Slot slot : std::span(own.slots).subspan(own.checked))
        newcomers.add(box_of(slot), type_bit(instances_.data(slot).type));

    Scratch<std::uint32_t> neighbours;
    for (const LayerBuckets& layer : layers_) {
        search(layer.grid, newcomers.around(), [&](Proxy proxy) {
            const std::uint32_t other = low_half(layer.grid.key(proxy));
            if (bucket(other).checked > 0) neighbours.push_back(other);
        });
    }
    if (neighbours.size() > most_neighbours) return;
    for (const std::uint32_t neighbour : neighbours) {
        Bucket& other = buckets_[neighbour].bucket;
        for (std::size_t place = 0; place < other.checked; ++place) {
            const Slot slot = other.slots[place];
            const Rect box = box_of(slot);
            if (native::boxes_overlap(box, newcomers.around()))
                mark(other, place, newcomers.meet(box, type_bit(instances_.data(slot).type)));
        }
    }
    for (std::size_t at = 0; own.checked < own.slots.size(); ++at) {
        --touching_count_;
        mark(own, own.checked++, newcomers.met(at));
    }
}

// It moves none of the members behind `place`.
void StillIndex::mark(Bucket& bucket, std::size_t place, TypeMask met) {
    if (met == 0) return;
    if (place >= bucket.touches.size()) {
        const Touch touch(instances_.data(bucket.slots[place]).type);
        // Usually only a few of its members touch anything, or nearly all.
        if (bucket.touches.size() == 4) bucket.touches.reserve(bucket.slots.size());
        bucket.touches.push_back(touch);
        std::swap(bucket.slots[place], bucket.slots[bucket.touches.size() - 1]);
        place = bucket.touches.size() - 1;
        ++touching_count_;
    }
    Touch& touch = bucket.touches[place];
    touch.add(met);
    bucket.met_by_alike |= met & touch.own();
    bucket.met_by_unlike |= met & ~touch.own();
}

void StillIndex::list_touching(TypeMask a, TypeMask b, Touching& out) const {
    for (std::uint32_t index = 0; index < buckets_.extent(); ++index) {
        const Bucket& each = bucket(index);
        if ((each.types & (a | b)) == 0) continue;
        out.unchecked.insert(out.unchecked.end(), each.slots.begin() + each.checked, each.slots.end());
        const auto list = [&](TypeMask own, TypeMask other, std::vector<Slot>& into) {
            if ((each.types & own) == 0 || ((each.met_by_unlike | (each.met_by_alike & own)) & other) == 0)
                return;
            for (std::size_t place = 0; place < each.touches.size(); ++place) {
                const Touch touch = each.touches[place];
                if ((touch.met() & other) != 0 && (touch.own() & own) != 0) into.push_back(each.slots[place]);
            }
        };
        list(a, b, out.of_a);
        list(b, a, out.of_b);
    }
}

}  // namespace strata::detail
