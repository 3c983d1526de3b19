#include "world/still_index.hpp"

#include "geometry/vector.hpp"

namespace strata::detail {
namespace {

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
    const auto at = place - bucket.slots.begin();
    const bool touches = at < std::ssize(bucket.touches), is_checked = at < bucket.checked;
    if (touches) bucket.touches.erase(bucket.touches.begin() + at);
    if (is_checked) --bucket.checked;
    if (touches || !is_checked) --touching_count_;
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
    bucket.slots.push_back(slot);
    bucket.types |= type_mask(instances_.data(slot).type);
    ++touching_count_;
    queue_check(index);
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
    buckets_[index] = {
        {.layer = layer, .proxy = layers_[layer].grid.insert(index, box), .serial = ++last_serial_},
        std::nullopt};
    if (key) buckets_[index].listing = directory_.emplace(*key, index);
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
        touching_count_ += bucket.checked - bucket.touches.size();
        bucket.slots.clear();
        bucket.touches.clear();
        bucket.checked = 0;
        bucket.types = bucket.met_by_alike = bucket.met_by_unlike = 0;
        Rect box = part[0].box;
        for (const Member& member : part) {
            bucket.slots.push_back(member.slot);
            bucket.types |= type_mask(instances_.data(member.slot).type);
            homes_[member.slot] = into;
            box = merged(box, member.box);
        }
        layers_[bucket.layer].grid.move(bucket.proxy, box);
        queue_check(into);
    };
    const LayerIndex layer = bucket(index).layer;
    fill(index, {members.begin(), middle});
    fill(open_bucket(layer, middle->box, Key{layer, class_of_size(middle->box), border}),
         {middle, members.end()});
}

}  // namespace strata::detail
