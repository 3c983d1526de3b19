#include "streams/held_handles.hpp"

#include "saving/serializer.hpp"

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

// The engine's own take an instance that has left for destroyed, and find another floor or target.
void each_holder(EngineState& engine, FunctionRef<void(const HandleHolder&)> fn) {
    const auto& registry = engine.owner().state<SaveRegistry>();
    each_holding_state(registry, nullptr, engine.states(), fn);
    for (LayoutState* const layout : engine.layout_states()) {
        each_holding_state(registry, layout, layout->states, fn);
        for (const std::unique_ptr<ComponentPool>& pool : layout->world.components.pools()) {
            const SaveRegistry::Component* const known = registry.find(pool->type().number);
            const FieldsOf* const fields =
                known != nullptr && known->second.save ? &known->second.save : nullptr;
            if ((known != nullptr && is_builtin_name(known->first)) || pool->type().is_empty) continue;
            for (const InstanceKey key : pool->array().keys) {
                if (ComponentArray::is_gap(key)) continue;
                fn({layout, pool->find(slot_of(key)), pool->type().size, fields, pool.get(), slot_of(key)});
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
            return each_embedded_handle(holder.value, holder.size, layout,
                                        [&](std::size_t, Instance handle) { fn(holder, handle); });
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

// By writing the fields and reading them back, so that a set or a map of handles is sorted anew. False if
// it cannot be written just now, as when it is not valid.
bool try_redirecting_fields(LayoutState& layout, const HandleHolder& holder, const Successors& successors) {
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
    in.meet_instance = [&](Instance& handle) { redirect(handle, successors); };
    reader.begin_record();
    list(in);
    return true;
}

}  // namespace

void each_embedded_handle(const void* object, std::size_t size, const LayoutState& layout,
                          FunctionRef<void(std::size_t, Instance)> fn) {
    for (std::size_t offset = 0; offset + sizeof(Instance) <= size; offset += alignof(Instance)) {
        Instance handle;
        std::memcpy(static_cast<void*>(&handle), static_cast<const std::byte*>(object) + offset,
                    sizeof(handle));
        if (Access::owner(handle) == &layout) fn(offset, handle);
    }
}

void write_embedded_handle(void* object, std::size_t offset, Instance handle) {
    std::memcpy(static_cast<std::byte*>(object) + offset, &handle, sizeof(handle));
}

void each_held_handle(LayoutState& layout, FunctionRef<void(Instance)> fn) {
    each_handle_and_holder(layout, [&](const HandleHolder&, Instance handle) { fn(handle); });
}

void redirect_held_handles(LayoutState& layout, const Successors& successors) {
    if (successors.empty()) return;
    std::vector<HandleHolder> due;
    each_handle_and_holder(layout, [&](const HandleHolder& holder, Instance handle) {
        if (successors.contains(handle) && (due.empty() || due.back().value != holder.value))
            due.push_back(holder);
    });
    for (const HandleHolder& holder : due) {
        if (holder.pool != nullptr) holder.pool->lend(holder.slot);
        if (holder.fields != nullptr && try_redirecting_fields(layout, holder, successors)) continue;
        each_embedded_handle(holder.value, holder.size, layout, [&](std::size_t offset, Instance handle) {
            redirect(handle, successors);
            write_embedded_handle(holder.value, offset, handle);
        });
    }
}

}  // namespace strata::detail
