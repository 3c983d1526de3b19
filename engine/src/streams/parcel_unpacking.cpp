// Reads what parcel_packing.cpp writes.
#include "animation/instance_records.hpp"
#include "api/components.hpp"
#include "saving/states.hpp"
#include "streams/parcel.hpp"

#include <strata/timer.hpp>

#include <ranges>

namespace strata::detail {
namespace {

Layer layer_for_newcomer(Layout layout, std::string_view name) {
    if (const Layer namesake = layout.find_layer(name)) return namesake;
    const std::vector<Layer> layers = layout.layers();
    const auto front = std::ranges::find_if(layers | std::views::reverse, &Layer::has_world_coordinates);
    return front != layers.rend() ? *front : layout.add_layer({.name = std::string(name)});
}

}  // namespace

void give_identity(LayoutState& layout, InstanceKey key, Instance handle) {
    if (handle != Instance() && !Access::is_current(handle))
        layout.world.identities.give(key, Access::identity(handle));
}

Unpacking::Unpacking(Parcel& parcel, LayoutState& layout, Layer layer)
    : parcel_(parcel), layout_(layout), only_layer_(layer), table_(parcel.table),
      reader_(std::as_bytes(std::span(parcel.bytes)), "what was kept of it"),
      serializer_(layout.engine_state, reader_) {
    serializer_.table = &table_;
    serializer_.add_layout(layout);
    serializer_.enter(0);
    for (MovedComponent& moved : parcel.moved) moved_[{moved.member, &moved.type()}] = &moved;
    const auto keeps_assets = layout.engine_state.images().pause_freeing();
    try {
        read();
    } catch (...) {
        for (const InstanceKey key : serializer_.here().keys) {
            cancel_timers(Access::instance(layout, key));
            cancel_tweens(Access::instance(layout, key));
            layout.world.discard(slot_of(key));
        }
        throw;
    }
    add_moved_components();
}

void Unpacking::read() {
    Archive& archive = serializer_.archive;
    World& world = layout_.world;
    translate_table();
    reader_.begin_record();
    load_asset_sources(serializer_);
    archive.records("instances", 0, [&](std::size_t) { read_instance(); });
    if (instances_.size() != parcel_.member_count) archive.refuse("an instance is missing");
    std::vector<std::int64_t> z_order;
    archive("z_order", z_order);
    for (const std::int64_t number : z_order) {
        const Slot slot = serializer_.slot_of_number(number);
        world.restack(slot, world.data(slot).layer, world.z_order().top(world.data(slot).layer));
    }
    serialize_hierarchy(serializer_);
    packed_timer_fields(archive, instances_);
    packed_tween_fields(archive, instances_);
    archive.records("components", 0, [&](std::size_t) { read_components(); });
    for (const MovedComponent& moved : parcel_.moved) install_component(layout_, moved.type());
    if (parcel_.has_been_saved) serialize_type_defaults(serializer_);
}

// What named the layout that they were carried from, or a part of that, now names this one's.
void Unpacking::translate_table() {
    if (table_.journey != Journey::carried) return;
    const auto here = Access::part<Layout>(layout_);
    const LayoutState* const origin = Access::owner(table_.all<Layer>().front());  // the first member's
    for (Layout& layout : table_.all<Layout>()) {
        if (layout && Access::owner(layout) == origin) layout = here;
    }
    for (Layer& layer : table_.all<Layer>()) {
        const Layer namesake =
            layer && Access::owner(layer) == origin ? here.find_layer(layer.name()) : Layer();
        if (namesake) layer = namesake;
    }
    for (Camera& camera : table_.all<Camera>()) {
        if (!camera || Access::owner(camera) != origin) continue;
        const bool has_its_like = Access::index(camera) < layout_.world.camera_rig.camera_count();
        camera = has_its_like ? Access::part<Camera>(layout_, Access::index(camera)) : here.camera();
    }
}

void Unpacking::read_instance() {
    Archive& archive = serializer_.archive;
    if (instances_.size() == parcel_.member_count) archive.refuse("it has an instance too many");
    std::string_view layer_name;
    bool asleep = false, has_lost_layer = false;
    serializer_.name("layer_name", layer_name);
    archive("asleep", asleep);
    serialize_instance(serializer_, none, [&](Layer saved) {
        has_lost_layer = !saved;
        if (only_layer_) return only_layer_;
        return saved && Access::owner(saved) == &layout_ ? saved
                                                         : layer_for_newcomer(archive.layout(), layer_name);
    });
    const InstanceKey key = serializer_.here().keys.back();
    Instance& member = table_.all<Instance>()[instances_.size()];
    give_identity(layout_, key, member);
    instances_.push_back(member = Access::instance(layout_, key));
    if (has_lost_layer) without_layer_.push_back(member);
    if (asleep) asleep_by_hand_.push_back(member);
}

// Those of one type.
void Unpacking::read_components() {
    Archive& archive = serializer_.archive;
    std::string_view name;
    serializer_.name("name", name);
    const auto entry = serializer_.registry().components.find(name);
    if (entry == serializer_.registry().components.end()) refuse_unregistered("component", name);
    const ComponentSaver& saver = entry->second;
    if (!saver.load) return;
    const ComponentType& type = *saver.type;
    install_component(layout_, type);
    // A floor or a target of the engine's behaviours cannot be in another layout.
    serializer_.meet_instance = [this, is_builtin = is_builtin_name(name)](Instance& handle) {
        if (is_builtin && handle && Access::owner(handle) != &layout_) handle = {};
    };
    archive.records("values", 0, [&](std::size_t) {
        std::int64_t number = -1;
        archive("instance", number);
        const Slot slot = serializer_.slot_of_number(number);
        if (const auto moved = moved_.find({static_cast<std::size_t>(number), &type}); moved != moved_.end())
            return archive.record("value", [&] { saver.save(archive, moved->second->value()); });
        load_component(serializer_, *entry, slot);
    });
}

void Unpacking::add_moved_components() {
    for (const MovedComponent& moved : parcel_.moved) {
        layout_.world.add_component(
            slot_of(Access::key(instances_[moved.member])), moved.type(),
            [&](void* memory) { moved.type().move_construct(memory, moved.value()); });
    }
}

void Unpacking::finish(PostponedError& error) {
    pass_callbacks(serializer_.archive, instances_);
    announce_components(serializer_, error);
    for (const Instance instance : without_layer_) instance.destroy();
    for (const Instance sleeper : asleep_by_hand_) {
        if (sleeper.alive()) sleeper.set_asleep(true);
    }
    for (const Instance instance : instances_) {
        if (!instance.alive() || instance.asleep()) continue;
        for (const auto stop_time : layout_.sleep_hooks) stop_time(instance, false);
    }
}

}  // namespace strata::detail
