#include "api/effect_params.hpp"

#include "api/access.hpp"
#include "base/check.hpp"

namespace strata {

using namespace detail;

namespace {

// Calls fn(effect, parameter's own name) for each effect that has it.
void each_with_param(const EffectHolder& holder, std::string_view name,
                     FunctionRef<void(Effect&, std::string_view)> fn) {
    const std::size_t dot = name.rfind('.');
    const std::string_view param = dot == std::string_view::npos ? name : name.substr(dot + 1);
    const auto visit = [&](std::span<Effect> effects) {
        for (Effect& effect : effects) {
            const MaterialData& material = EffectAccess::data(effect);
            const bool is_meant = dot == std::string_view::npos || name.substr(0, dot) == material.name;
            if (is_meant && material.find(param) != none) fn(effect, param);
        }
    };
    if (holder.layer != Layer()) {
        if (!Access::is_current(holder.layer)) return;  // a tween outlasts it
        visit(Access::owner(holder.layer)->world.layer(Access::index(holder.layer)).effects);
    } else if (holder.instance != Instance()) {
        if (auto* const effect = holder.instance.find<Effect>()) visit({effect, 1});
    } else {
        for (ViewSpec& view : Access::layout_state(holder.layout).views) visit(view.effects);
    }
}

std::string holder_name(const EffectHolder& holder) {
    if (holder.layer != Layer()) return "the layer " + in_quotes(holder.layer.name());
    if (holder.instance != Instance()) return "instance " + std::to_string(holder.instance.id());
    return "the views of the layout " + in_quotes(holder.layout.name());
}

}  // namespace

void detail::check_chain(const EngineState& engine, std::span<const Effect> effects) {
    for (const Effect& effect : effects) {
        if (EffectAccess::data(effect).engine != &engine) Access::fail_foreign("material", "engine");
    }
}

Layer detail::removed_layer(Layout layout) {
    return Access::layer(Access::layout_state(layout), no_layer_id);
}

std::optional<ParamValue> EffectHolder::find(std::string_view name) const {
    std::optional<ParamValue> found;
    each_with_param(*this, name, [&](const Effect& effect, std::string_view param) {
        if (!found) found = effect.get(param);
    });
    return found;
}

ParamValue EffectHolder::get(std::string_view name) const {
    const std::optional<ParamValue> found = find(name);
    if (!found)
        fail(ErrorCode::not_found,
             "no effect of " + holder_name(*this) + " has a parameter " + in_quotes(name));
    return *found;
}

void EffectHolder::check(std::string_view name, const ParamValue& value) const {
    get(name);
    each_with_param(*this, name, [&](const Effect& effect, std::string_view param) {
        check_param(effect.material(), param, value);
    });
}

void EffectHolder::set(std::string_view name, const ParamValue& value) const {
    check(name, value);
    offer(name, value);
}

void EffectHolder::offer(std::string_view name, const ParamValue& value) const {
    each_with_param(*this, name, [&](Effect& effect, std::string_view param) {
        if (effect.get(param).kind() == value.kind()) effect.set(param, value);
    });
}

ParamValue Layer::param(std::string_view name) const {
    const ApiCall call;
    return EffectHolder{layout(), *this}.get(name);
}

void Layer::set_param(std::string_view name, const ParamValue& value) const {
    const ApiCall call;
    EffectHolder{layout(), *this}.set(name, value);
}

ParamValue Layout::view_param(std::string_view name) const {
    const ApiCall call;
    return EffectHolder{*this}.get(name);
}

void Layout::set_view_param(std::string_view name, const ParamValue& value) const {
    const ApiCall call;
    EffectHolder{*this}.set(name, value);
}

}  // namespace strata
