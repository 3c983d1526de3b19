// The order of a parcel's bytes. parcel_unpacking.cpp reads them.
#include "animation/instance_records.hpp"
#include "api/sleep_system.hpp"
#include "saving/states.hpp"
#include "streams/held_handles.hpp"
#include "streams/parcel.hpp"
#include "streams/subtrees.hpp"

#include <numeric>

namespace strata::detail {
namespace {

class Packing {
public:
    Packing(LayoutState& layout, std::vector<InstanceKey> keys, Journey journey)
        : layout_(layout), world_(layout.world), registry_(layout.engine_state.owner().state<SaveRegistry>()),
          keys_(std::move(keys)), journey_(journey) {
        for (const InstanceKey key : keys_) members_.push_back(Access::instance(layout, key));
    }

    // A component whose fields throw goes as an object instead, so this starts again without it.
    void write(Parcel& parcel) {
        while (true) {
            try {
                return try_writing(parcel);
            } catch (const std::exception& error) {
                if (listing_ == nullptr) throw;
                parcel.obstacle = "the component " + in_quotes(registry_.find(listing_->number)->first) +
                                  " of an instance in a part that has left cannot be saved: " + error.what();
                unlisted_.insert(std::exchange(listing_, nullptr));
            }
        }
    }

    // Once the hooks have heard of their removal.
    void move_objects(Parcel& parcel) const {
        for (const std::unique_ptr<ComponentPool>& pool : world_.components.pools()) {
            const ComponentType& type = pool->type();
            if (!is_moved(type)) continue;
            for (std::size_t member = 0; member < keys_.size(); ++member) {
                void* const value = pool->find(slot_of(keys_[member]));
                if (value == nullptr) continue;
                const MovedComponent& moved = parcel.moved.emplace_back(member, type, value);
                if (fields_of(type) != nullptr) continue;
                each_embedded_handle(moved.value(), type.size, layout_.engine_state,
                                     [&](Instance& handle) { parcel.table.place_of(handle); });
            }
        }
    }

private:
    static bool stays_behind(const ComponentType& type) {
        return &type == &component_type<Sleeping>() || &type == &component_type<Streamed>();
    }
    const SaveRegistry::Component* fields_of(const ComponentType& type) const {
        const SaveRegistry::Component* const entry = registry_.find(type.number);
        const bool is_listed = entry != nullptr && entry->second.save && !unlisted_.contains(&type);
        return is_listed && !stays_behind(type) ? entry : nullptr;
    }
    // A game's component that is carried goes both ways, and so keeps the members that are no fields.
    bool is_moved(const ComponentType& type) const {
        const SaveRegistry::Component* const entry = fields_of(type);
        if (entry == nullptr) return !stays_behind(type);
        return journey_ == Journey::carried && !is_builtin_name(entry->first);
    }

    void try_writing(Parcel& parcel) {
        parcel.table = {};
        parcel.table.journey = journey_;
        parcel.member_count = members_.size();
        for (const Instance member : members_) parcel.table.place_of(member);

        TaggedWriter writer;
        Serializer serializer(layout_.engine_state, writer);
        serializer.table = &parcel.table;
        serializer.add_layout(layout_);
        serializer.enter(0);
        serializer.here().keys = keys_;
        serializer.here().numbers.resize(world_.instances().slot_count());
        for (std::uint32_t number = 0; number < keys_.size(); ++number)
            serializer.here().numbers[slot_of(keys_[number])] = number;

        writer.tag(Tag::record);
        write_instances(serializer);
        serialize_hierarchy(serializer);
        packed_timer_fields(serializer.archive, members_);
        packed_tween_fields(serializer.archive, members_);
        write_components(serializer);
        serialize_type_defaults(serializer);
        if (journey_ == Journey::kept) save_asset_sources(serializer);
        writer.end_record();
        pass_callbacks(serializer.archive, members_);
        const std::vector<std::byte> bytes = writer.finish();
        parcel.bytes.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }

    void write_instances(Serializer& serializer) const {
        Archive& archive = serializer.archive;
        archive.records("instances", members_.size(), [&](std::size_t number) {
            const Instance member = members_[number];
            std::string_view layer_name = member.layer().name();
            const auto* const sleeping = member.find<const Sleeping>();
            bool asleep = sleeping != nullptr && sleeping->by_hand;
            serializer.name("layer_name", layer_name);
            archive("asleep", asleep, false);
            serialize_instance(serializer, slot_of(keys_[number]), std::identity());
        });
        std::vector<std::size_t> z_order(keys_.size());
        std::iota(z_order.begin(), z_order.end(), 0);
        std::ranges::sort(z_order, {}, [&](std::size_t number) {
            const Slot slot = slot_of(keys_[number]);
            return std::pair(std::ranges::find(world_.layer_order(), world_.data(slot).layer),
                             world_.z_order().key(slot));
        });
        archive("z_order", z_order);
    }

    void write_components(Serializer& serializer) {
        std::vector<std::pair<ComponentPool*, std::vector<Slot>>> lists;
        for (const std::unique_ptr<ComponentPool>& pool : world_.components.pools()) {
            std::vector<Slot> owners;
            for (const InstanceKey key : keys_) {
                if (pool->show(slot_of(key)) != nullptr) owners.push_back(slot_of(key));
            }
            if (!owners.empty() && fields_of(pool->type()) != nullptr)
                lists.emplace_back(pool.get(), std::move(owners));
        }
        Archive& archive = serializer.archive;
        archive.records("components", lists.size(), [&](std::size_t index) {
            ComponentPool& pool = *lists[index].first;
            std::vector<Slot>& owners = lists[index].second;
            const SaveRegistry::Component& entry = *fields_of(pool.type());
            std::string_view name = entry.first;
            serializer.name("name", name);
            listing_ = &pool.type();
            archive.records("values", owners.size(), [&](std::size_t at) {
                serializer.member("instance", owners[at]);
                archive.record("value", [&] { entry.second.save(archive, pool.find(owners[at])); });
            });
            listing_ = nullptr;
        });
    }

    LayoutState& layout_;
    World& world_;
    const SaveRegistry& registry_;
    std::vector<InstanceKey> keys_;
    std::vector<Instance> members_;
    Journey journey_;
    const ComponentType* listing_ = nullptr;
    std::set<const ComponentType*> unlisted_;
};

}  // namespace

Parcel pack_subtrees(LayoutState& layout, std::span<const Slot> roots, Journey journey,
                     PostponedError& error) {
    World& world = layout.world;
    std::vector<InstanceKey> keys;
    for (const Slot root : roots) list_subtree(world, root, keys);
    std::ranges::sort(keys);
    for (const InstanceKey key : keys) {
        const Instance member = Access::instance(layout, key);
        for (const auto stop_time : layout.sleep_hooks) stop_time(member, true);
    }
    world.settle();

    Parcel parcel;
    Packing packing(layout, std::move(keys), journey);
    if (!roots.empty()) packing.write(parcel);
    for (const Slot root : roots) world.depart(root);
    error.run([&] { layout.events.free_dying_now([&] { packing.move_objects(parcel); }); });
    parcel.table.close();
    return parcel;
}

}  // namespace strata::detail
