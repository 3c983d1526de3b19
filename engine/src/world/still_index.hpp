#pragma once

#include "base/pool.hpp"
#include "base/scratch.hpp"
#include "cells/grid.hpp"
#include "world/instance_table.hpp"
#include "world/type_mask.hpp"

#include <strata/function_ref.hpp>

#include <map>
#include <queue>
#include <tuple>

namespace strata::detail {

// Roughly where a layout's colliders are, whatever their groups, so that a group's collision cells can be
// filled a region at a time. Those that stand still are in buckets of neighbours, and a grid on each layer
// has the buckets' boxes. The others are merely listed as loose, so a move costs nothing here.
class StillIndex {
public:
    static constexpr std::size_t largest_bucket = 64;

    explicit StillIndex(const InstanceTable& instances) : instances_(instances) {}

    // An instance's type, and at least those of the checked instances whose boxes overlap its own.
    class Touch {
    public:
        explicit Touch(TypeId type) : bits_(TypeMask{type_bit(type)} << type_mask_bits) {}

        TypeMask own() const { return TypeMask{1} << (bits_ >> type_mask_bits); }
        TypeMask met() const { return bits_ & ((TypeMask{1} << type_mask_bits) - 1); }
        void add(TypeMask met) { bits_ |= met; }

    private:
        std::uint64_t bits_;
    };

    struct Bucket {
        // Those that touch something, the others that have been checked, and the rest. It is empty while the
        // bucket's index is free.
        std::vector<Slot> slots{};
        std::vector<Touch> touches{};  // one for each of the first
        std::uint32_t checked = 0;
        LayerIndex layer = none;
        Proxy proxy = none;
        std::uint64_t serial = 0;  // rises with creation
        TypeMask types = 0;        // at least its members'
        // What its members touch, of their own types and of others.
        TypeMask met_by_alike = 0, met_by_unlike = 0;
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

    // Take any two still instances, one of each of two sets of types, whose boxes would overlap if all layers
    // were aligned. Either one of them is `unchecked`, or they are in `of_a` and `of_b`. So the pairs among a
    // million can be found without a look at the others (still_index_touches.cpp).
    struct Touching {
        Scratch<Slot> unchecked, of_a, of_b;
    };
    void list_touching(TypeMask a, TypeMask b, Touching& out) const;
    // How many are unchecked, or touch something of any type.
    std::size_t touching_count() const { return touching_count_; }
    // Finds out what the newcomers of up to so many buckets touch.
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
        std::optional<Directory::iterator> listing;  // one that has none is never checked
        bool is_queued = false;                      // in `to_check_`
    };
    struct LayerBuckets {
        Grid grid{Vec2(256)};
        Rect extent{};
    };

    std::uint32_t open_bucket(LayerIndex layer, const Rect& box, const std::optional<Key>& key);
    void close_bucket(std::uint32_t index);
    std::uint32_t bucket_for(const Key& key) const;
    void queue_check(std::uint32_t index);
    void check(std::uint32_t index, FunctionRef<Rect(Slot)> box_of);
    void mark(Bucket& bucket, std::size_t place, TypeMask met);
    void split(std::uint32_t index, FunctionRef<Rect(Slot)> box_of);

    const InstanceTable& instances_;
    std::vector<Slot> loose_;
    std::vector<std::uint32_t> homes_;  // by slot: a bucket, `is_loose` or `none`
    Pool<Entry> buckets_;
    Directory directory_;
    std::vector<LayerBuckets> layers_;
    std::uint64_t last_serial_ = 0;
    // Buckets, by their keys but for the layer. So neighbours come one after another, and large boxes go
    // first, while few of their many neighbours count.
    std::priority_queue<std::tuple<int, std::uint64_t, std::uint32_t>> to_check_;
    std::size_t touching_count_ = 0;
};

}  // namespace strata::detail
