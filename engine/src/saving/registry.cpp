#include "saving/registry.hpp"

#include "base/check.hpp"
#include "base/scope_guard.hpp"

#include <strata/engine.hpp>

namespace strata::detail {

namespace {

template <class Entries, class Entry>
void enter(Entries& entries, std::string_view name, Entry entry, bool is_builtin) {
    if (name.empty()) fail(ErrorCode::invalid_argument, "a type needs a name to be saved under");
    if (is_builtin_name(name) && !is_builtin)
        fail(ErrorCode::invalid_argument,
             in_quotes(name) + " starts with \"strata.\", as only the engine's own names may");
    for (const auto& [known_name, known] : entries) {
        if ((known_name == name) == (known.type == entry.type)) continue;
        fail(ErrorCode::invalid_argument, known_name == name
                                              ? "another type is already saved as " + in_quotes(name)
                                              : "the type that is saved as " + in_quotes(known_name) +
                                                    " cannot be " + in_quotes(name) + " too");
    }
    entries.insert_or_assign(std::string(name), std::move(entry));
}

}  // namespace

const SaveRegistry::Component* SaveRegistry::find(std::uint32_t type_number) const {
    for (const Component& component : components) {
        if (component.second.type->number == type_number) return &component;
    }
    return nullptr;
}

void add_saved(Engine& engine, std::string_view name, ComponentSaver component) {
    auto& registry = engine.state<SaveRegistry>();
    const bool replaces = registry.components.contains(name);
    enter(registry.components, name, std::move(component), registry.takes_builtin);
    registry.revision += replaces ? 1 : 0;
}

void add_saved(Engine& engine, std::string_view name, StateSaver state) {
    auto& registry = engine.state<SaveRegistry>();
    enter(registry.states, name, std::move(state), registry.takes_builtin);
}

void add_saved(Engine& engine, std::string_view name, UnsavedType unsaved) {
    auto& registry = engine.state<SaveRegistry>();
    enter(registry.unsaved, name, unsaved, registry.takes_builtin);
}

void add_saved(Engine& engine, std::string_view name, AssetSource source) {
    auto& registry = engine.state<SaveRegistry>();
    enter(registry.asset_sources, name, std::move(source), registry.takes_builtin);
}

void register_builtin(Engine& engine, FunctionRef<void()> fn) {
    const auto builtin = set_for_scope(engine.state<SaveRegistry>().takes_builtin, true);
    fn();
}

}  // namespace strata::detail
