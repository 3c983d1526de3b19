#pragma once

#include <strata/saving.hpp>

#include <map>
#include <set>
#include <string>

namespace strata::detail {

inline bool is_builtin_name(std::string_view name) {
    return name.starts_with("strata.");
}

// The components and states that an engine can save, by name. It is one of the engine's states.
struct SaveRegistry : TransientState {
    using Component = std::pair<const std::string, ComponentSaver>;

    // Null if it is not registered.
    const Component* find(std::uint32_t type_number) const;

    std::map<std::string, ComponentSaver, std::less<>> components;
    std::map<std::string, StateSaver, std::less<>> states;
    std::map<std::string, UnsavedType, std::less<>> unsaved;
    std::map<std::string, AssetSource, std::less<>> asset_sources;  // by the name of the state
    std::set<std::uint32_t> reported;  // the unregistered types that a hash has warned of
    std::uint64_t revision = 0;        // how often a component has been given other fields
    bool takes_builtin = false;
};

}  // namespace strata::detail
