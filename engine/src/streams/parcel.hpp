// Some instances apart from any layout, with their children, components, timers and tweens. That is how they
// are carried to another layout, and how a stream keeps them.
#pragma once

#include "base/postponed_error.hpp"
#include "saving/serializer.hpp"
#include "streams/held_handles.hpp"

namespace strata::detail {

// The component of each instance that a stream has brought. It stays behind when they are packed.
struct Streamed {
    static constexpr bool is_bookkeeping = true;
    static void install(Layout layout);
    void fields(Archive& archive);

    bool has_entered = false;       // StreamOptions::on_enter has had its turn
    std::uint64_t restackings = 0;  // by the game, whose changes of Z order show in nothing else of its own
};

// A component that goes along as the object that it is, since no fields say all of it.
class MovedComponent {
public:
    // Moves from `value`.
    MovedComponent(std::size_t owner, const ComponentType& type, void* value);

    std::size_t member;

    const ComponentType& type() const { return *value_.get_deleter().type; }
    void* value() const { return value_.get(); }

private:
    struct Deleter {
        void operator()(void* value) const;
        const ComponentType* type;
    };
    std::unique_ptr<void, Deleter> value_;
};

struct Parcel {
    // They come out under the same handles, and in this order.
    std::span<const Instance> members() { return std::span(table.all<Instance>()).first(member_count); }
    // The other instances that they refer to.
    std::span<Instance> strangers() { return std::span(table.all<Instance>()).subspan(member_count); }
    void fields(Archive& archive);

    std::string bytes;
    HandleTable table;
    std::size_t member_count = 0;
    std::vector<MovedComponent> moved;
    std::string obstacle;         // why no save can hold it, if a registered component could not be listed
    bool has_been_saved = false;  // and loaded, so it lacks what saves leave out
};

// Packs whole subtrees, and removes them from their layout. The dying are freed with them, unheard of by
// `on_destroyed` if they depart. An exception from a game's hook goes to `error`, and stops nothing.
Parcel pack_subtrees(LayoutState& layout, std::span<const Slot> roots, Journey journey,
                     PostponedError& error);

// Has a new instance go by a handle, unless another has that, as in a damaged save.
void give_identity(LayoutState& layout, InstanceKey key, Instance handle);

// Brings a parcel's instances into a layout, in two steps of which only the second runs the game's hooks.
class Unpacking {
public:
    // If it throws, neither the layout nor the parcel has changed. A layer that is not null takes them all.
    Unpacking(Parcel& parcel, LayoutState& layout, Layer layer = {});

    // In the order of the parcel's members.
    const std::vector<Instance>& instances() const { return instances_; }
    // Runs the `on_added` hooks as a load does, and lets time go on for them.
    void finish(PostponedError& error);

private:
    void read();
    void translate_table();
    void read_instance();
    void read_components();
    void add_moved_components();

    Parcel& parcel_;
    LayoutState& layout_;
    Layer only_layer_;
    HandleTable table_;
    TaggedReader reader_;
    Serializer serializer_;
    std::vector<Instance> instances_;
    std::vector<Instance> asleep_by_hand_;
    std::vector<Instance>
        without_layer_;  // it was removed while they were away, so they die as the others did
    std::map<std::pair<std::size_t, const ComponentType*>, MovedComponent*> moved_;  // by member and type
};

}  // namespace strata::detail
