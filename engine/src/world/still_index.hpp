#pragma once

#include "base/pool.hpp"
#include "cells/grid.hpp"
#include "world/instance_table.hpp"

#include <strata/function_ref.hpp>

#include <map>
#include <tuple>

namespace strata::detail {

// Roughly where a layout's colliders are, whatever their groups, so that a group's collision cells can be
// filled a region at a time. Those that stand still are in buckets of neighbours, and a grid on each layer
// has the buckets' boxes. The others are merely listed as loose, so a move costs nothing here.
class StillIndex {
public:
    // A set of types, in which some share a bit.
    using TypeMask = std::uint64_t;
    static TypeMask mask_of(TypeId type) { return TypeMask{1} << type % 64; }

    explicit StillIndex(const InstanceTable& instances) : instances_(instances) {}

    struct Bucket {
        std::vector<Slot> slots;     // empty while its index is free
        std::uint32_t touching = 0;  // how many of them, from the front: see `list_touching`
        LayerIndex layer = none;
        Proxy proxy = none;
        std::uint64_t serial = 0;  // rises with creation
        TypeMask types = 0;        // at least its members'
    };

    // So many instances are filed in a moment, and need no index. Tests lower it.
    std::size_t few = 2048;

    // Among them are slots whose instances have gone, or no longer collide.
    std::span<const Slot> loose() const { return loose_; }
    // Takes it out of its bucket, if it is in one.
    void make_loose(Slot slot);
    // Both take a loose one off that list, whose last takes its place. `box_of` gives the box of any that is
    // still. One that stays `alone` has a bucket to itself.
    void forget(std::size_t loose_index);
    void make_still(std::size_t loose_index, LayerIndex layer, bool alone, FunctionRef<Rect(Slot)> box_of);

    // Appends at least one of any two still instances whose boxes overlap, as if all layers were aligned. So
    // the pairs among a million can be found without looking at those that touch nothing.
    void list_touching(std::vector<Slot>& out) const;
    // The same where one of the two is of each of two sets of types. It takes a look at every bucket, and
    // gives up, with false, rather than make the list longer than `most`.
    bool list_touching(TypeMask a, TypeMask b, std::size_t most, std::vector<Slot>& out) const;
    std::size_t touching_count() const { return touching_count_; }
    // Newcomers count as touching until their bucket has been checked. This checks up to so many.
    void check_buckets(std::size_t most, FunctionRef<Rect(Slot)> box_of);

    // Null if nothing on the layer is still. The keys are the buckets' indices.
    const Grid* grid(LayerIndex layer) const {
        return layer < layers_.size() && layers_[layer].grid.size() > 0 ? &layers_[layer].grid : nullptr;
    }
    // Around all that is still on a layer that has a grid.
    const Rect& extent(LayerIndex layer) const { return layers_[layer].extent; }
    std::uint32_t bucket_extent() const { return buckets_.extent(); }
    const Bucket& bucket(std::uint32_t index) const { return buckets_[index].bucket; }
    std::uint64_t last_serial() const { return last_serial_; }
    const Rect& box_of_bucket_with(Slot slot) const {
        const Bucket& home = bucket(homes_[slot]);
        return layers_[home.layer].grid.box(home.proxy);
    }

private:
    static constexpr std::uint32_t is_loose = none - 1;

    // A layer, a class of sizes and a point on a Z-order curve. A bucket takes those from its own key to the
    // next bucket's. That only keeps boxes small: no answer depends on it.
    using Key = std::tuple<LayerIndex, int, std::uint64_t>;
    using Directory = std::multimap<Key, std::uint32_t>;

    struct Entry {
        Bucket bucket;
        std::optional<Directory::iterator> listing;
        bool is_small = false;  // its boxes are. The others always count as touching.
        bool unchecked = false;
    };
    struct LayerBuckets {
        Grid grid{Vec2(256)};
        Rect extent{};
    };

    std::uint32_t open_bucket(LayerIndex layer, const Rect& box, const std::optional<Key>& key);
    void close_bucket(std::uint32_t index);
    std::uint32_t bucket_for(const Key& key) const;
    void set_touching(Bucket& bucket, std::size_t count);
    void mark_unchecked(std::uint32_t index);
    void check(std::uint32_t index, FunctionRef<Rect(Slot)> box_of);
    void split(std::uint32_t index, FunctionRef<Rect(Slot)> box_of);

    const InstanceTable& instances_;
    std::vector<Slot> loose_;
    std::vector<std::uint32_t> homes_;  // by slot: a bucket, `is_loose` or `none`
    Pool<Entry> buckets_;
    Directory directory_;
    std::vector<LayerBuckets> layers_;
    std::uint64_t last_serial_ = 0;
    std::vector<std::uint32_t> unchecked_;
    std::size_t touching_count_ = 0;
};

}  // namespace strata::detail
