// Components, through what was registered for them.
#include "api/components.hpp"

#include "base/scope_guard.hpp"
#include "saving/hash_cache.hpp"

namespace strata::detail {

namespace {

struct NamedPool {
    const SaveRegistry::Component* entry;
    ComponentPool* pool;
};

// Oldest first, which is the order in which their systems were installed. That plays no part in a hash.
std::vector<NamedPool> pools_to_save(Serializer& serializer) {
    std::vector<NamedPool> pools;
    for (const std::unique_ptr<ComponentPool>& pool : serializer.world().components.pools()) {
        if (serializer.archive.hashing() && pool->type().drawing_role != DrawingRole::none) continue;
        const SaveRegistry::Component* entry = serializer.registry().find(pool->type().number);
        const bool is_empty = pool->value_count() == 0;
        // Loading must not run an `install` that failed.
        if (is_empty && !serializer.layout_state->component_hooks.is_installed(pool->type())) continue;
        if (entry != nullptr) {
            if (!serializer.archive.hashing() || (entry->second.save && !is_empty))
                pools.push_back({entry, pool.get()});
        } else if (!is_empty) {
            report_unregistered(serializer, "component", pool->type().number, pool->type().signature);
        }
    }
    if (serializer.archive.hashing())
        std::ranges::sort(pools, {}, [](const NamedPool& each) { return each.entry->first; });
    return pools;
}

// In the order of storage, which is that of iteration. A place whose component has been removed is kept as
// an empty record, since the end of the next tick fills it from the end.
void save_pool(Serializer& serializer, const NamedPool& named) {
    std::string_view name = named.entry->first;
    serializer.name("name", name);
    if (!named.entry->second.save) return;
    named.pool->update_waits();
    const auto list_value = [&](Slot slot) {
        const auto owner = [&] {
            const auto type =
                Access::make<ObjectType>(serializer.engine(), serializer.world().data(slot).type);
            return "the component " + in_quotes(name) + " of an instance of " + in_quotes(type.name());
        };
        naming_in_errors(serializer.archive, owner, [&] {
            serializer.archive.record(
                "value", [&] { named.entry->second.save(serializer.archive, named.pool->find(slot)); });
        });
    };
    if (serializer.archive.hashing())
        return serializer.here().cache->hash_pool(serializer, *named.pool, is_builtin_name(name), list_value);
    serializer.archive.records("values", named.pool->array().keys.size(), [&](std::size_t place) {
        Slot slot = named.pool->owner(static_cast<std::uint32_t>(place));
        if (slot == none) return;
        serializer.member("instance", slot);
        list_value(slot);
    });
}

void load_pool(Serializer& serializer) {
    Archive& archive = serializer.archive;
    World& world = serializer.world();
    std::string_view name;
    serializer.name("name", name);
    const auto entry = serializer.registry().components.find(name);
    const bool is_known = entry != serializer.registry().components.end();
    if (is_known) install_component(*serializer.layout_state, *entry->second.type);
    archive.records("values", 0, [&](std::size_t) {
        std::int64_t number = -1;
        if (!archive("instance", number)) {
            if (is_known) world.components.open(*entry->second.type).add_hole();
            return;
        }
        if (!is_known) refuse_unregistered("component", name);
        if (entry->second.load) load_component(serializer, *entry, serializer.slot_of_number(number));
    });
}

// These were not in the save, so they start as they do on a new instance.
void add_fresh_components(Serializer& serializer) {
    LayoutState& layout_state = *serializer.layout_state;
    World& world = layout_state.world;
    for (const auto& [key, component] : serializer.here().fresh) {
        if (!world.instances().exists(key)) continue;
        const ComponentType& type = *component->type;
        install_component(layout_state, type);
        const bool displaces = type.as_drawable != nullptr && world.drawable_type(slot_of(key)) != nullptr;
        if (displaces || world.components.find(slot_of(key), type) != nullptr) continue;
        void* const added = world.add_component(slot_of(key), type, [&](void* memory) {
            component->copy_construct(memory, component->value.get());
        });
        layout_state.component_hooks.announce(key, type, ComponentEvent::added, added);
    }
}

}  // namespace

void load_component(Serializer& serializer, const SaveRegistry::Component& entry, Slot slot) {
    Archive& archive = serializer.archive;
    World& world = serializer.world();
    const ComponentSaver& saved = entry.second;
    if (world.components.find(slot, *saved.type) != nullptr ||
        (saved.type->as_drawable != nullptr && world.drawable_type(slot) != nullptr))
        archive.refuse("an instance has two of " + in_quotes(entry.first) + ", or two drawables");
    archive.record("value", [&] {
        world.add_component(slot, *saved.type, [&](void* memory) { saved.load(archive, memory); });
    });
}

// With the components that each type started with, loading can tell one that the game has since added to the
// type from one that was taken off an instance.
void serialize_type_defaults(Serializer& serializer) {
    World& world = serializer.world();
    std::map<TypeId, std::vector<std::string>> defaults;
    std::vector<TypeId> used;  // as they come up, since their ids depend on the order of defining them
    for (const InstanceKey key : serializer.here().keys) {
        const TypeId type = world.data(slot_of(key)).type;
        if (defaults.try_emplace(type).second) used.push_back(type);
    }
    const auto name_of = [&](const DefaultComponent& component) -> const std::string* {
        const SaveRegistry::Component* entry = serializer.registry().find(component.type->number);
        return entry != nullptr && entry->second.save ? &entry->first : nullptr;
    };

    serializer.archive.records("type_components", used.size(), [&](std::size_t index) {
        ObjectType type;
        std::vector<std::string> names;
        if (!serializer.archive.loading()) {
            type = Access::make<ObjectType>(serializer.engine(), used[index]);
            for (const DefaultComponent& component : world.types().type(Access::index(type)).components) {
                if (const std::string* name = name_of(component)) names.push_back(*name);
            }
        }
        serializer.archive("type", type);
        serializer.archive("components", names);
        if (serializer.archive.loading())
            defaults[Access::index_in(serializer.engine(), type)] = std::move(names);
    });
    if (!serializer.archive.loading()) return;

    std::map<TypeId, std::vector<const DefaultComponent*>> missing;
    for (const auto& [type, names] : defaults) {
        for (const DefaultComponent& component : world.types().type(type).components) {
            const std::string* name = name_of(component);
            if (name == nullptr || std::ranges::count(names, *name) == 0) missing[type].push_back(&component);
        }
    }
    for (const InstanceKey key : serializer.here().keys) {
        const auto due = missing.find(world.data(slot_of(key)).type);
        if (due == missing.end()) continue;
        for (const DefaultComponent* component : due->second)
            serializer.here().fresh.emplace_back(key, component);
    }
}

void serialize_components(Serializer& serializer) {
    if (serializer.archive.loading()) {
        serializer.archive.records("components", 0, [&](std::size_t) { load_pool(serializer); });
    } else {
        const std::vector<NamedPool> pools = pools_to_save(serializer);
        serializer.archive.records("components", pools.size(),
                                   [&](std::size_t index) { save_pool(serializer, pools[index]); });
    }
    if (!serializer.archive.hashing()) serialize_type_defaults(serializer);
}

void announce_components(Serializer& serializer, PostponedError& error) {
    LayoutState& layout_state = *serializer.layout_state;
    World& world = layout_state.world;
    // Listed first: what a hook adds announces itself.
    std::vector<std::pair<InstanceKey, const ComponentType*>> loaded;
    for (const std::unique_ptr<ComponentPool>& pool : world.components.pools()) {
        const auto first = std::ssize(loaded);
        for (const InstanceKey key : serializer.here().keys) {
            if (pool->find(slot_of(key)) != nullptr) loaded.emplace_back(key, &pool->type());
        }
        std::ranges::sort(loaded.begin() + first, loaded.end(), {},
                          [&](const auto& each) { return pool->array().place_of(each.first); });
    }
    {
        const auto restoring = set_for_scope(layout_state.restoring, true);
        for (const auto& each : loaded) {
            void* const component = world.components.find(slot_of(each.first), *each.second);
            if (component == nullptr) continue;
            error.run([&] {
                layout_state.component_hooks.announce(each.first, *each.second, ComponentEvent::added,
                                                      component);
            });
        }
    }
    error.run([&] { add_fresh_components(serializer); });
}

}  // namespace strata::detail
