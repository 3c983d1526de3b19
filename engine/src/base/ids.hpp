// The plain numbers by which the lower floors name things.
#pragma once

#include <strata/detail/instance_key.hpp>

#include <cstdint>

namespace strata::detail {

// "No index", for each of the 32-bit indices below.
inline constexpr std::uint32_t none = 0xFFFF'FFFF;

using ImageId = std::uint32_t;
using TypeId = std::uint32_t;
using LayerIndex = std::uint32_t;
using CameraIndex = std::uint32_t;

// How many layers its layout had made before it. Unlike its index, it goes to no later layer.
enum class LayerId : std::uint32_t {};
inline constexpr LayerId no_layer_id{none};

// A set of instances that has collision cells of its own: one type, one family, all types, or those that
// have a component. The last kind is this bit with the number of the component's type.
using GroupId = std::uint32_t;
inline constexpr GroupId every_type = 0;
inline constexpr GroupId component_group_bit = 0x8000'0000;

constexpr bool is_component_group(GroupId group) {
    return (group & component_group_bit) != 0;
}

// An instance's place in its layout's arrays. Slots are reused.
using Slot = std::uint32_t;

// An instance's id above its slot. A key is never reused, sorts by id and finds its slot without a
// lookup; it is current while the slot holds the same key. No instance has key 0.
using InstanceKey = std::uint64_t;

inline constexpr Slot max_slots = Slot{1} << slot_bits;
inline constexpr std::uint64_t max_id = ~InstanceKey{0} >> slot_bits;

constexpr InstanceKey make_key(std::uint64_t id, Slot slot) {
    return id << slot_bits | slot;
}
constexpr Slot slot_of(InstanceKey key) {
    return static_cast<Slot>(key) & (max_slots - 1);
}
constexpr std::uint64_t id_of(InstanceKey key) {
    return key >> slot_bits;
}

// Two 32-bit numbers as one, such as a layout's serial number and the id of one of its layers.
constexpr std::uint64_t join(std::uint32_t high, std::uint32_t low) {
    return std::uint64_t{high} << 32 | low;
}
// The same for a cell, a size or another pair of `x` and `y`.
template <class Pair> constexpr std::uint64_t join_xy(Pair pair) {
    return join(static_cast<std::uint32_t>(pair.x), static_cast<std::uint32_t>(pair.y));
}
constexpr std::uint32_t high_half(std::uint64_t joined) {
    return static_cast<std::uint32_t>(joined >> 32);
}
constexpr std::uint32_t low_half(std::uint64_t joined) {
    return static_cast<std::uint32_t>(joined);
}

// A container's size as an index. Limits on instances, layers and images keep every size in range.
template <class Container> constexpr std::uint32_t size32(const Container& container) {
    return static_cast<std::uint32_t>(container.size());
}

}  // namespace strata::detail
