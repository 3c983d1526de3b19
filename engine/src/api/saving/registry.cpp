#include "api/saving/registry.hpp"

#include "base/check.hpp"

#include <strata/engine.hpp>

namespace strata::detail {

namespace {

template <class Entries, class Entry> void enter(Entries& entries, std::string_view name, Entry entry) {
    if (name.empty()) fail(ErrorCode::invalid_argument, "a type needs a name to be saved under");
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
    enter(engine.state<SaveRegistry>().components, name, std::move(component));
}

void add_saved(Engine& engine, std::string_view name, StateSaver state) {
    enter(engine.state<SaveRegistry>().states, name, std::move(state));
}

}  // namespace strata::detail
