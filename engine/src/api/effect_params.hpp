// Finding a parameter by name among the effects of an instance, a layer or a layout's views.
#pragma once

#include <strata/effect.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>

#include <span>

namespace strata::detail {

// Throws `invalid_argument` for a material of another engine.
void check_chain(const EngineState& engine, std::span<const Effect> effects);

// Throws what Effect::set would.
void check_param(Material material, std::string_view param, const ParamValue& value);

// A stale handle, for where a null one has another meaning.
Layer removed_layer(Layout layout);

// Whose effects: the layer's if there is one, else the instance's, else those of the layout's views.
struct EffectHolder {
    Layout layout{};
    Layer layer{};
    Instance instance{};

    // A name may start with a material's and a dot.
    std::optional<ParamValue> find(std::string_view name) const;
    // These throw as Effect's do. Every effect that has the parameter is set, or none is.
    ParamValue get(std::string_view name) const;
    void set(std::string_view name, const ParamValue& value) const;
    // Throws what `set` would.
    void check(std::string_view name, const ParamValue& value) const;
    // Passes over the effects that have no such parameter of that kind.
    void offer(std::string_view name, const ParamValue& value) const;
};

}  // namespace strata::detail
