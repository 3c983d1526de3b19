#include "streams/held_handles.hpp"

#include "saving/serializer.hpp"
#include "streams/stream_system.hpp"

#include <cstring>

namespace strata::detail {
namespace {

using FieldsOf = std::function<void(Archive&, void*)>;

// One of a game's components or states.
struct HandleHolder {
    LayoutState* layout;  // null for a state of the engine
    void* value;
    std::size_t size;
    const FieldsOf* fields;  // null if it lists none
    ComponentPool* pool = nullptr;
    Slot slot = none;
};

void each_holding_state(const SaveRegistry& registry, LayoutState* layout, const StateBag& bag,
                        FunctionRef<void(const HandleHolder&)> fn) {
    for (const StateBag::Entry& entry : bag.entries()) {
        if (entry.signature == nullptr) continue;
        const auto known =
            std::ranges::find(registry.states, entry.type, [](const auto& each) { return each.second.type; });
        if (known == registry.states.end()) {
            fn({layout, entry.value.get(), entry.size, nullptr});
        } else if (!is_builtin_name(known->first)) {
            fn({layout, entry.value.get(), entry.size, &known->second.list});
        }
    }
}

// Most components are flat and hold no handle, which their bytes tell much sooner than their fields.
bool may_hold_handle(const EngineState& engine, const ComponentType& type, void* value) {
    bool may = !type.is_flat;
    if (!may) each_embedded_handle(value, type.size, engine, [&](Instance&) { may = true; });
    return may;
}

void each_holder(EngineState& engine, FunctionRef<void(const HandleHolder&)> fn) {
    const auto& registry = engine.owner().state<SaveRegistry>();
    each_holding_state(registry, nullptr, engine.states(), fn);
    for (LayoutState* const layout : engine.layout_states()) {
        each_holding_state(registry, layout, layout->states, fn);
        for (const std::unique_ptr<ComponentPool>& pool : layout->world.components.pools()) {
            const SaveRegistry::Component* const known = registry.find(pool->type().number);
            const FieldsOf* const fields =
                known != nullptr && known->second.save ? &known->second.save : nullptr;
            const bool is_too_small = pool->type().is_flat && pool->type().size < sizeof(Instance);
            if ((known != nullptr && is_builtin_name(known->first)) || is_too_small) continue;
            for (const InstanceKey key : pool->array().keys) {
                if (ComponentArray::is_gap(key)) continue;
                void* const value = pool->find(slot_of(key));
                if (may_hold_handle(engine, pool->type(), value))
                    fn({layout, value, pool->type().size, fields, pool.get(), slot_of(key)});
            }
        }
    }
}

// Calls fn(holder, handle).
void each_handle_and_holder(LayoutState& layout, FunctionRef<void(const HandleHolder&, Instance)> fn) {
    Digest unused;
    Serializer serializer(layout.engine_state, unused, Serializer::Comparing{});
    for (LayoutState* const each : layout.engine_state.layout_states()) serializer.add_layout(*each);
    const HandleHolder* current = nullptr;
    serializer.meet_instance = [&](Instance& handle) { fn(*current, handle); };
    each_holder(layout.engine_state, [&](const HandleHolder& holder) {
        if (holder.fields == nullptr) {
            return each_embedded_handle(holder.value, holder.size, layout.engine_state,
                                        [&](Instance& handle) { fn(holder, handle); });
        }
        current = &holder;
        serializer.enter(serializer.index_of(holder.layout != nullptr ? *holder.layout : layout, "").value());
        try {
            (*holder.fields)(serializer.archive, holder.value);
        } catch (const std::exception&) {  // saving it will say why
            serializer.depth = 0;
        }
    });
}

void replace_handle(Instance& handle, const Replacements& replacements) {
    if (const auto found = replacements.find(handle); found != replacements.end()) handle = found->second;
}

// By writing the fields and reading them back, so that a set or a map of handles is sorted anew. False if
// it cannot be written just now, as when it is not valid.
bool try_replacing_in_fields(LayoutState& layout, const HandleHolder& holder,
                             const Replacements& replacements) {
    const auto list = [&](Serializer& serializer) {
        serializer.elsewhere = Elsewhere::verbatim;
        serializer.layout_state = holder.layout != nullptr ? holder.layout : &layout;
        (*holder.fields)(serializer.archive, holder.value);
    };
    TaggedWriter writer;
    Serializer out(layout.engine_state, writer);
    writer.tag(Tag::record);
    try {
        list(out);
    } catch (const std::exception&) {
        return false;
    }
    writer.end_record();

    const std::vector<std::byte> bytes = writer.finish();
    TaggedReader reader(bytes);
    Serializer in(layout.engine_state, reader);
    in.meet_instance = [&](Instance& handle) { replace_handle(handle, replacements); };
    reader.begin_record();
    list(in);
    return true;
}

}  // namespace

void each_embedded_handle(void* object, std::size_t size, const EngineState& engine,
                          FunctionRef<void(Instance&)> fn) {
    for (std::size_t offset = 0; offset + sizeof(Instance) <= size; offset += alignof(Instance)) {
        std::byte* const place = static_cast<std::byte*>(object) + offset;
        Instance handle;
        std::memcpy(static_cast<void*>(&handle), place, sizeof(handle));
        if (!engine.has_had(Access::identity(handle).layout)) continue;
        const Instance found = handle;
        fn(handle);
        if (handle != found) std::memcpy(place, &handle, sizeof(handle));
    }
}

void each_held_handle(LayoutState& layout, FunctionRef<void(Instance)> fn) {
    each_handle_and_holder(layout, [&](const HandleHolder&, Instance handle) { fn(handle); });
}

void replace_held_handles(LayoutState& layout, const Replacements& replacements) {
    if (replacements.empty()) return;
    std::vector<HandleHolder> due;
    each_handle_and_holder(layout, [&](const HandleHolder& holder, Instance handle) {
        if (replacements.contains(handle) && (due.empty() || due.back().value != holder.value))
            due.push_back(holder);
    });
    for (const HandleHolder& holder : due) {
        if (holder.pool != nullptr) holder.pool->lend(holder.slot);
        if (holder.fields != nullptr && try_replacing_in_fields(layout, holder, replacements)) continue;
        each_embedded_handle(holder.value, holder.size, layout.engine_state,
                             [&](Instance& handle) { replace_handle(handle, replacements); });
    }
}

// The engine's fields list their handles in place and key nothing by them, so a pass that writes can change
// them.
void let_go_of(LayoutState& layout, std::span<const Instance> instances) {
    Replacements stale;
    for (const Instance instance : instances)
        stale[instance] = Access::instance(layout, layout.world.stale_key());
    const auto has_let_go = [&](const FieldsOf& fields, void* value) {
        TaggedWriter unused;
        Serializer serializer(layout.engine_state, unused);
        serializer.elsewhere = Elsewhere::verbatim;
        serializer.add_layout(layout);
        serializer.enter(0);
        bool has = false;
        serializer.meet_instance = [&](Instance& handle) {
            has = has || stale.contains(handle);
            replace_handle(handle, stale);
        };
        unused.tag(Tag::record);
        PostponedError saving_will_tell;
        saving_will_tell.run([&] { fields(serializer.archive, value); });
        return has;
    };

    const auto& registry = layout.engine_state.owner().state<SaveRegistry>();
    for (const auto& [name, saver] : registry.components) {
        ComponentPool* const pool = layout.world.components.find(*saver.type);
        // A widget refers only to its own subtree.
        if (pool == nullptr || !is_builtin_name(name) || !saver.save || saver.type->as_drawable != nullptr)
            continue;
        for (const InstanceKey key : pool->array().keys) {
            if (!ComponentArray::is_gap(key) && has_let_go(saver.save, pool->find(slot_of(key))))
                pool->lend(slot_of(key));
        }
    }
    for (const auto& [name, saver] : registry.states) {
        void* const state = layout.states.find(saver.type);
        // A stream keeps track of where its instances have gone.
        if (state != nullptr && is_builtin_name(name) && saver.type != type_number<StreamSystem>())
            has_let_go(saver.list, state);
    }
    layout.hash_cache.reset();
}

}  // namespace strata::detail
