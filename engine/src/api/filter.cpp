#include "api/access.hpp"

namespace strata {

using namespace detail;

Filter::Filter(ObjectType type) : engine_(Access::owner(type)) {
    if (!type) Access::fail_null("filter's type");
    selector_.group = Access::owner(type)->types().type(Access::index(type)).own_group;
}

Filter::Filter(Family family) : engine_(Access::owner(family)) {
    if (!family) Access::fail_null("filter's family");
    selector_.group = Access::index(family);
}

Filter Filter::all() {
    return {};
}

Filter Filter::with_component(const ComponentType& type) {
    Filter result;
    result.selector_.group = component_group(type);
    return result;
}

Filter Filter::any_of(const std::vector<Filter>& filters) {
    const ApiCall call;
    Filter result;
    std::vector<Selector> alternatives;
    for (const Filter& filter : filters) {
        result.adopt(filter.engine_);
        alternatives.push_back(filter.selector_);
    }
    result.selector_ = select_any_of(std::move(alternatives));
    return result;
}

Filter Filter::picked(std::span<const Instance> instances) {
    const ApiCall call;
    Filter result;
    std::vector<InstanceKey> keys;
    std::vector<GroupId> groups;
    bool are_types_known = true;
    for (const Instance& instance : instances) {
        const bool is_away = !Access::is_current(instance);
        if (is_away && !Access::is_awaited(instance)) continue;
        const LayoutState& layout_state = *Access::owner(instance);
        result.adopt(&layout_state.engine_state);
        keys.push_back(Access::identity(instance).key);
        if (is_away) {
            are_types_known = false;
            continue;
        }
        const GroupId group = layout_state.world.types()
                                  .type(layout_state.world.data(slot_of(Access::key(instance))).type)
                                  .own_group;
        if (groups.empty() || groups.back() != group) groups.push_back(group);
    }
    if (!are_types_known) groups = {all().selector_.group};
    result.selector_ = select_picked(std::move(keys), std::move(groups));
    return result;
}

Filter Filter::except(Instance instance) const {
    const ApiCall call;
    Filter result = *this;
    if (!Access::is_current(instance) && !Access::is_awaited(instance)) return result;
    result.adopt(&Access::owner(instance)->engine_state);
    result.selector_ = excluding(selector_, Access::identity(instance).key);
    return result;
}

Filter Filter::on(Layer layer) const {
    const ApiCall call;
    if (layer == Layer()) Access::fail_null("filter's layer");
    Filter result = *this;
    result.adopt(&Access::layout_state(layer).engine_state);
    result.selector_ = on_layer(selector_, Access::key(layer));
    return result;
}

Filter Filter::where(std::function<bool(Instance)> predicate) const {
    const ApiCall call;
    require_callback(predicate);
    Filter result = *this;
    result.selector_ =
        restricted(selector_, [holds = std::move(predicate)](LayoutState& layout_state, InstanceKey key) {
            return holds(Access::instance(layout_state, key));
        });
    return result;
}

void Filter::adopt(const EngineState* engine) {
    if (engine_ == nullptr) engine_ = engine;
    if (engine != nullptr && engine != engine_) Access::fail_foreign("part added to the filter", "engine");
}

}  // namespace strata
