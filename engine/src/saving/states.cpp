#include "saving/states.hpp"

namespace strata::detail {
namespace {

// A state's fields with its handles as they are, or those of a new one if `value` is null.
std::vector<std::byte> copy_of(EngineState& engine, const StateSaver& state, void* value) {
    TaggedWriter writer;
    Serializer serializer(engine, writer);
    serializer.elsewhere = Elsewhere::verbatim;
    serializer.layout_state = engine.current();
    writer.tag(Tag::record);
    state.list(serializer.archive, value);
    writer.end_record();
    return writer.finish();
}

void assign_copy(EngineState& engine, const StateSaver& state, void* value, std::span<const std::byte> copy) {
    TaggedReader reader(copy);
    Serializer serializer(engine, reader);
    serializer.elsewhere = Elsewhere::verbatim;
    serializer.layout_state = engine.current();
    reader.begin_record();
    state.list(serializer.archive, value);
}

void reset_state(EngineState& engine, const StateSaver& state, void* value) {
    if (state.has_blank) assign_copy(engine, state, value, copy_of(engine, state, nullptr));
}

void require_registered(Serializer& serializer, const StateBag& bag, std::string_view kind) {
    const SaveRegistry& registry = serializer.registry();
    for (const StateBag::Entry& entry : bag.entries()) {
        const auto is_it = [&](const auto& known) { return known.second.type == entry.type; };
        if (entry.signature != nullptr && std::ranges::none_of(registry.states, is_it) &&
            std::ranges::none_of(registry.unsaved, is_it))
            report_unregistered(serializer, kind, entry.type, entry.signature);
    }
}

void save_states(Serializer& serializer, std::string_view field, const StateBag& bag) {
    Archive& archive = serializer.archive;
    const auto& states = serializer.registry().states;
    const auto save = [&](std::string_view name, const StateSaver& state) {
        naming_in_errors(
            archive, [&] { return "the state " + in_quotes(name); },
            [&] { state.list(archive, bag.find(state.type)); });
    };
    if (archive.hashing()) {
        // One that lists no fields leaves no trace, whether it has been made yet or not.
        for (const auto& [name, state] : states) {
            const std::size_t before = serializer.fields_written;
            save(name, state);
            if (serializer.fields_written != before) serializer.digest->add(name);
        }
        return;
    }
    std::vector<std::pair<std::string_view, const StateSaver*>> made;
    for (const auto& [name, state] : states) {
        if (bag.find(state.type) != nullptr) made.emplace_back(name, &state);
    }
    // The engine's come last, to replace any timers and tweens that making the game's has started anew.
    std::ranges::stable_partition(made, [](const auto& each) { return !is_builtin_name(each.first); });
    archive.records(field, made.size(), [&](std::size_t index) {
        serializer.name("name", made[index].first);
        archive.record("value", [&] { save(made[index].first, *made[index].second); });
    });
}

// `make(state)` gives the value to load into, or null if there can be none.
void load_states(Serializer& serializer, std::string_view field, FunctionRef<void*(const StateSaver&)> make) {
    Archive& archive = serializer.archive;
    const SaveRegistry& registry = serializer.registry();
    archive.records(field, 0, [&](std::size_t) {
        std::string_view name;
        serializer.name("name", name);
        const auto entry = registry.states.find(name);
        if (entry == registry.states.end() && registry.unsaved.contains(name)) return;
        if (entry == registry.states.end()) refuse_unregistered("state", name);
        archive.record("value", [&] {
            void* const value = make(entry->second);
            if (value == nullptr) archive.refuse("the state " + in_quotes(name) + " cannot be made there");
            entry->second.list(archive, value);
        });
    });
}

}  // namespace

void serialize_layout_states(Serializer& serializer) {
    if (serializer.archive.loading()) {
        const Layout layout = serializer.archive.layout();
        load_states(serializer, "states", [&](const StateSaver& state) {
            return state.in_layout != nullptr ? state.in_layout(layout) : nullptr;
        });
        return;
    }
    require_registered(serializer, serializer.layout_state->states, "state");
    save_states(serializer, "states", serializer.layout_state->states);
}

void serialize_engine_states(Serializer& serializer) {
    EngineState& engine = serializer.engine();
    if (serializer.archive.loading()) {
        // What the save lacks starts afresh, and does not linger from the game that is being replaced.
        for (const auto& [name, state] : serializer.registry().states) {
            if (void* const value = engine.states().find(state.type)) reset_state(engine, state, value);
        }
        load_states(serializer, "engine_states", [&](const StateSaver& state) {
            return state.in_engine != nullptr ? state.in_engine(engine.owner()) : nullptr;
        });
        return;
    }
    // One that only its engine can make has no blank to start afresh from, so every save must hold it.
    for (const auto& [name, state] : serializer.registry().states) {
        if (!state.has_blank && state.in_engine != nullptr) state.in_engine(engine.owner());
    }
    if (serializer.whole_game) require_registered(serializer, engine.states(), "engine state");
    save_states(serializer, "engine_states", engine.states());
}

EngineStatesBackup::EngineStatesBackup(EngineState& engine) : engine_(engine) {
    for (const auto& [name, state] : engine.owner().state<SaveRegistry>().states) {
        if (!state.has_blank && state.in_engine != nullptr) state.in_engine(engine.owner());
        if (void* const value = engine.states().find(state.type))
            by_type_[state.type] = copy_of(engine, state, value);
    }
}

void EngineStatesBackup::put_back() const {
    for (const auto& [name, state] : engine_.owner().state<SaveRegistry>().states) {
        void* const value = engine_.states().find(state.type);
        if (value == nullptr) continue;
        reset_state(engine_, state, value);
        if (const auto copy = by_type_.find(state.type); copy != by_type_.end())
            assign_copy(engine_, state, value, copy->second);
    }
}

}  // namespace strata::detail
