#include "world/still_index.hpp"

#include "base/scratch.hpp"
#include "cells/grid_search.hpp"
#include "geometry/vector.hpp"

namespace strata::detail {
namespace {

constexpr std::size_t largest_bucket = 64;

// The bits of the two coordinates in turns, in steps of four pixels.
std::uint64_t z_order_code(const Rect& box) {
    const auto spread = [](double coordinate) {
        auto bits = static_cast<std::uint64_t>(std::clamp(coordinate / 4 + 0x1p31, 0.0, 0x1p32 - 1));
        bits = (bits | bits << 16) & 0x0000'FFFF'0000'FFFF;
        bits = (bits | bits << 8) & 0x00FF'00FF'00FF'00FF;
        bits = (bits | bits << 4) & 0x0F0F'0F0F'0F0F'0F0F;
        bits = (bits | bits << 2) & 0x3333'3333'3333'3333;
        return (bits | bits << 1) & 0x5555'5555'5555'5555;
    };
    return spread(box.min.x) | spread(box.min.y) << 1;
}

// Large boxes keep to themselves, or they would stretch every bucket.
int class_of_size(const Rect& box) {
    const double side = longer_side(box.size());
    return side < 256 ? 0 : (std::ilogb(side) - 5) / 3;
}

}  // namespace

void StillIndex::make_loose(Slot slot) {
    if (slot >= homes_.size()) homes_.resize(slot + 1, none);
    const std::uint32_t home = std::exchange(homes_[slot], is_loose);
    if (home == is_loose) return;
    loose_.push_back(slot);
    if (home == none) return;
    Bucket& bucket = buckets_[home].bucket;
    const auto place = std::ranges::find(bucket.slots, slot);
    if (place < bucket.slots.begin() + bucket.touching) set_touching(bucket, bucket.touching - 1);
    bucket.slots.erase(place);
    if (bucket.slots.empty()) close_bucket(home);
}

void StillIndex::forget(std::size_t loose_index) {
    homes_[loose_[loose_index]] = none;
    loose_[loose_index] = loose_.back();
    loose_.pop_back();
    if (loose_.capacity() > 16 * (loose_.size() + few)) loose_.shrink_to_fit();
}

void StillIndex::make_still(std::size_t loose_index, LayerIndex layer, bool alone,
                            FunctionRef<Rect(Slot)> box_of) {
    const Slot slot = loose_[loose_index];
    forget(loose_index);
    const Rect box = box_of(slot);
    if (layer >= layers_.size()) layers_.resize(layer + 1);
    LayerBuckets& home = layers_[layer];
    home.extent = home.grid.size() == 0 ? box : merged(home.extent, box);

    std::uint32_t index = none;
    if (alone || !std::isfinite(box.size().x + box.size().y)) {
        index = open_bucket(layer, box, std::nullopt);
    } else {
        const int size_class = class_of_size(box);
        index = bucket_for({layer, size_class, z_order_code(box)});
        if (index == none) index = open_bucket(layer, box, Key{layer, size_class, 0});
    }
    Bucket& bucket = buckets_[index].bucket;
    const Rect both = merged(home.grid.box(bucket.proxy), box);
    if (both != home.grid.box(bucket.proxy)) home.grid.move(bucket.proxy, both);
    bucket.slots.insert(bucket.slots.begin(), slot);
    bucket.types |= mask_of(instances_.data(slot).type);
    set_touching(bucket, bucket.touching + 1);
    mark_unchecked(index);
    homes_[slot] = index;
    if (bucket.slots.size() >= std::min(largest_bucket, few + 4)) split(index, box_of);
}

std::uint32_t StillIndex::bucket_for(const Key& key) const {
    auto found = directory_.upper_bound(key);
    if (found == directory_.begin()) return none;
    const auto& [layer, size_class, code] = (--found)->first;
    return layer == std::get<0>(key) && size_class == std::get<1>(key) ? found->second : none;
}

std::uint32_t StillIndex::open_bucket(LayerIndex layer, const Rect& box, const std::optional<Key>& key) {
    const std::uint32_t index = buckets_.acquire();
    buckets_[index] = {{{}, 0, layer, layers_[layer].grid.insert(index, box), ++last_serial_}, std::nullopt};
    if (key) buckets_[index].listing = directory_.emplace(*key, index);
    buckets_[index].is_small = key && std::get<1>(*key) == 0;
    return index;
}

void StillIndex::close_bucket(std::uint32_t index) {
    Entry& entry = buckets_[index];
    Grid& grid = layers_[entry.bucket.layer].grid;
    buckets_[low_half(grid.key(grid.size() - 1))].bucket.proxy = entry.bucket.proxy;
    grid.remove(entry.bucket.proxy);
    if (entry.listing) directory_.erase(*entry.listing);
    entry = {};
    buckets_.release(index);
}

// At the highest bit in which the codes differ, which cuts a square in half and so keeps both parts compact.
void StillIndex::split(std::uint32_t index, FunctionRef<Rect(Slot)> box_of) {
    struct Member {
        Slot slot;
        Rect box;
        std::uint64_t code;
    };
    Scratch<Member> members;
    for (const Slot slot : bucket(index).slots) {
        const Rect box = box_of(slot);
        members.push_back({slot, box, z_order_code(box)});
    }
    const auto [lowest, highest] = std::ranges::minmax(members, {}, &Member::code);
    std::uint64_t border = highest.code;
    auto middle = members.end() - 1;  // of a heap on one spot, one starts another bucket
    if (lowest.code != highest.code) {
        border &= ~(std::bit_floor(lowest.code ^ highest.code) - 1);
        middle = std::partition(members.begin(), members.end(),
                                [&](const Member& member) { return member.code < border; });
    }

    const auto fill = [this](std::uint32_t into, std::span<const Member> part) {
        Bucket& bucket = buckets_[into].bucket;
        bucket.slots.clear();
        bucket.types = 0;
        Rect box = part[0].box;
        for (const Member& member : part) {
            bucket.slots.push_back(member.slot);
            bucket.types |= mask_of(instances_.data(member.slot).type);
            homes_[member.slot] = into;
            box = merged(box, member.box);
        }
        layers_[bucket.layer].grid.move(bucket.proxy, box);
        set_touching(bucket, part.size());
        mark_unchecked(into);
    };
    const LayerIndex layer = bucket(index).layer;
    fill(index, {members.begin(), middle});
    fill(open_bucket(layer, middle->box, Key{layer, class_of_size(middle->box), border}),
         {middle, members.end()});
}

void StillIndex::set_touching(Bucket& bucket, std::size_t count) {
    touching_count_ += count - bucket.touching;
    bucket.touching = static_cast<std::uint32_t>(count);
}

void StillIndex::mark_unchecked(std::uint32_t index) {
    if (buckets_[index].is_small && !std::exchange(buckets_[index].unchecked, true))
        unchecked_.push_back(index);
}

void StillIndex::check_buckets(std::size_t most, FunctionRef<Rect(Slot)> box_of) {
    for (; most > 0 && unchecked_.size() * largest_bucket > few; --most) {
        const std::uint32_t index = unchecked_.back();
        unchecked_.pop_back();
        if (std::exchange(buckets_[index].unchecked, false)) check(index, box_of);
    }
}

// It gives up where it is so crowded that most touch something anyway.
void StillIndex::check(std::uint32_t index, FunctionRef<Rect(Slot)> box_of) {
    constexpr std::size_t most_neighbours = 48;
    Bucket& own = buckets_[index].bucket;
    Scratch<Rect> boxes;
    for (const Slot slot : own.slots) boxes.push_back(box_of(slot));
    const auto met_by = [&](const Rect& box, std::size_t count) {
        std::uint64_t met = 0;
        for (std::size_t at = 0; at < count; ++at)
            met |= std::uint64_t{native::boxes_overlap(boxes[at], box)} << at;
        return met;
    };
    std::uint64_t touching = 0;  // a bit for each
    for (std::size_t at = 1; at < boxes.size(); ++at) {
        if (const std::uint64_t met = met_by(boxes[at], at)) touching |= met | std::uint64_t{1} << at;
    }
    if (static_cast<std::size_t>(std::popcount(touching)) * 2 > boxes.size()) return;

    const Rect whole = layers_[own.layer].grid.box(own.proxy);
    Scratch<std::uint32_t> neighbours;
    for (const LayerBuckets& layer : layers_) {
        search(layer.grid, whole, [&](Proxy proxy) {
            const std::uint32_t other = low_half(layer.grid.key(proxy));
            if (other != index && buckets_[other].is_small) neighbours.push_back(other);
        });
    }
    if (neighbours.size() > most_neighbours) return;
    for (const std::uint32_t other : neighbours) {
        for (const Slot slot : bucket(other).slots) {
            const Rect box = box_of(slot);
            if (native::boxes_overlap(box, whole)) touching |= met_by(box, boxes.size());
        }
    }

    std::size_t count = 0;
    for (; touching != 0; touching &= touching - 1)
        std::swap(own.slots[count++], own.slots[static_cast<unsigned>(std::countr_zero(touching))]);
    set_touching(own, count);
}

void StillIndex::list_touching(std::vector<Slot>& out) const {
    for (std::uint32_t index = 0; index < buckets_.extent(); ++index) {
        const Bucket& each = bucket(index);
        out.insert(out.end(), each.slots.begin(), each.slots.begin() + each.touching);
    }
}

bool StillIndex::list_touching(TypeMask a, TypeMask b, std::size_t most, std::vector<Slot>& out) const {
    const auto box_of = [this](const Bucket& each) { return layers_[each.layer].grid.box(each.proxy); };
    std::optional<Rect> around_b;
    for (std::uint32_t index = 0; index < buckets_.extent(); ++index) {
        const Bucket& each = bucket(index);
        if ((each.types & b) != 0) around_b = merged(around_b.value_or(box_of(each)), box_of(each));
    }

    std::vector<bool> listed(buckets_.extent());
    const auto list = [&](std::uint32_t index) {
        const Bucket& each = bucket(index);
        if (!listed[index]) out.insert(out.end(), each.slots.begin(), each.slots.begin() + each.touching);
        listed[index] = true;
    };
    for (std::uint32_t index = 0; around_b && index < buckets_.extent() && out.size() <= most; ++index) {
        const Bucket& own = bucket(index);
        if ((own.types & a) == 0 || !native::boxes_overlap(box_of(own), *around_b)) continue;
        for (const LayerBuckets& layer : layers_) {
            search(layer.grid, box_of(own), [&](Proxy proxy) {
                const std::uint32_t other = low_half(layer.grid.key(proxy));
                if ((bucket(other).types & b) == 0) return;
                list(index);
                list(other);
            });
        }
    }
    return out.size() <= most;
}

}  // namespace strata::detail
