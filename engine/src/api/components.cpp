// Components, as instances, layouts and drawables reach them.
#include "api/components.hpp"

#include "api/checked_instance.hpp"
#include "api/prepared_spawn.hpp"
#include "base/check.hpp"
#include "base/postponed_error.hpp"
#include "base/scope_guard.hpp"

#include <strata/drawable.hpp>

namespace strata {

using namespace detail;

namespace {

// Those who heard of its addition hear of its removal.
void take_back_component(LayoutState& layout_state, InstanceKey key, const ComponentType& type) {
    if (!layout_state.world.instances().exists(key)) return;
    layout_state.states.keep_undone();
    layout_state.component_hooks.take_off(key, type);
}

void take_back_instance(LayoutState& layout_state, InstanceKey key) {
    const EngineState::Busy busy(layout_state.engine_state);
    World& world = layout_state.world;
    PostponedError error;
    // By index, since a hook may open a pool.
    for (std::size_t at = 0; at != world.components.pools().size(); at += 1)
        error.run([&] { take_back_component(layout_state, key, world.components.pools()[at]->type()); });
    if (world.instances().exists(key)) world.discard(slot_of(key));
    error.rethrow();
}

// A layout that is being loaded is not yet whole enough for its drawables to be asked anything.
void keep_up_drawing(LayoutState& layout_state) {
    if (!layout_state.restoring) layout_state.world.draw_index.keep_up();
}

InstanceKey spawn_bare(LayoutState& layout_state, TypeId type, LayerIndex layer, Vec2 position,
                       const Spawn& options) {
    keep_up_drawing(layout_state);
    World& world = layout_state.world;
    if (!world.layers.takes_instances(layer)) {
        fail(ErrorCode::stale_handle, "the layer " + in_quotes(world.layer(layer).name) +
                                          " was removed, but callbacks go on replacing its instances");
    }
    const InstanceKey key = world.spawn(type, layer, position, options);
    if (layout_state.spawned != nullptr) (*layout_state.spawned)(key);
    if (world.layers.is_removed(layer)) world.destroy(slot_of(key));
    log_undo(layout_state, [key](LayoutState& home) { take_back_instance(home, key); });
    return key;
}

void install_all_or_none(LayoutState& layout_state, const std::vector<DefaultComponent>& components) {
    UndoLog::Transaction transaction(layout_state.engine_state.undo_log());
    for (const DefaultComponent& component : components) install_component(layout_state, *component.type);
    transaction.commit();
}

InstanceKey spawn_unannounced(LayoutState& layout_state, TypeId type, LayerIndex layer, Vec2 position,
                              const Spawn& options) {
    World& world = layout_state.world;
    const std::vector<DefaultComponent>& defaults = world.types().type(type).components;
    for (const DefaultComponent& component : defaults) {
        if (component.type->validate_in != nullptr)
            component.type->validate_in(component.value.get(), Access::part<Layout>(layout_state));
    }
    install_all_or_none(layout_state, defaults);

    const InstanceKey key = spawn_bare(layout_state, type, layer, position, options);
    for (const DefaultComponent& component : defaults) {
        world.add_component(slot_of(key), *component.type,
                            [&](void* memory) { component.copy_construct(memory, component.value.get()); });
    }
    return key;
}

template <class Test>
void announce_defaults(LayoutState& layout_state, InstanceKey key,
                       const std::vector<DefaultComponent>& defaults, Test is_due) {
    PostponedError error;
    for (const DefaultComponent& component : defaults) {
        void* const added = layout_state.world.components.find(slot_of(key), *component.type);
        if (added != nullptr && is_due(component.type))
            error.run([&] {
                layout_state.component_hooks.announce(key, *component.type, ComponentEvent::added, added);
            });
    }
    error.rethrow();
}

}  // namespace

void detail::install_component(LayoutState& layout_state, const ComponentType& type) {
    if (layout_state.component_hooks.is_installed(type)) return;
    UndoLog::Transaction transaction(layout_state.engine_state.undo_log());
    log_undo(layout_state, [&type](LayoutState& home) { home.component_hooks.uninstall(type); });
    const auto making = set_for_scope(layout_state.states.maker, type.number);
    layout_state.component_hooks.install(type, [&] {
        if (type.install != nullptr) type.install(Access::part<Layout>(layout_state));
    });
    transaction.commit();
}

InstanceKey detail::spawn_with_components(LayoutState& layout_state, TypeId type, LayerIndex layer,
                                          Vec2 position, const Spawn& options) {
    const std::vector<DefaultComponent>& defaults = layout_state.world.types().type(type).components;
    if (defaults.empty()) return spawn_bare(layout_state, type, layer, position, options);
    const EngineState::Busy busy(layout_state.engine_state);
    const InstanceKey key = spawn_unannounced(layout_state, type, layer, position, options);
    announce_defaults(layout_state, key, defaults, [](const ComponentType*) { return true; });
    return key;
}

std::vector<Instance> detail::instances_since(Layout layout, Instance first) {
    LayoutState& layout_state = Access::layout_state(layout);
    const std::span<const InstanceKey> all = layout_state.world.instances().members(every_type);
    std::vector<Instance> found;
    for (const InstanceKey key : std::span(std::ranges::lower_bound(all, Access::key(first)), all.end())) {
        if (const Instance instance = Access::instance(layout_state, key)) found.push_back(instance);
    }
    return found;
}

std::size_t detail::type_count(Engine& engine) {
    return Access::engine_state(engine).types().type_count();
}

ObjectType detail::type_at(Engine& engine, std::size_t number) {
    return Access::make<ObjectType>(Access::engine_state(engine), static_cast<TypeId>(number));
}

Instance detail::spawn_prepared(Layer layer, ObjectType type, Vec2 position, const ComponentType& early,
                                FunctionRef<void(Instance)> prepare,
                                FunctionRef<void(Instance)> before_hook) {
    LayoutState& layout_state = Access::layout_state(layer);
    const TypeId id = Access::index_in(layout_state.engine_state, type);
    const std::vector<DefaultComponent>& defaults = layout_state.world.types().type(id).components;
    const EngineState::Busy busy(layout_state.engine_state);
    const InstanceKey key =
        spawn_unannounced(layout_state, id, Access::index(layer), finite(position, "the position"), {});
    announce_defaults(layout_state, key, defaults, [&](const ComponentType* each) { return each == &early; });
    prepare(Access::instance(layout_state, key));
    announce_defaults(layout_state, key, defaults, [&](const ComponentType* each) {
        if (each != &early) before_hook(Access::instance(layout_state, key));
        return each != &early;
    });
    return Access::instance(layout_state, key);
}

void* Instance::add_component(const ComponentType& type, void* value) const {
    const CheckedInstance self(*this);
    const InstanceKey key = self.data().key;
    const EngineState::Busy busy(self.layout_state.engine_state);
    if (type.validate_in != nullptr) type.validate_in(value, Access::part<Layout>(self.layout_state));
    install_component(self.layout_state, type);
    if (type.as_drawable != nullptr) keep_up_drawing(self.layout_state);
    if (self.layout_state.engine_state.undo_log().is_open() && find_component(type, false) == nullptr) {
        log_undo(self.layout_state, [key, &type](LayoutState& home) {
            const EngineState::Busy in_hooks(home.engine_state);
            take_back_component(home, key, type);
        });
    }
    return self.layout_state.component_hooks.add(key, type, value);
}

void* Instance::find_component(const ComponentType& type, bool for_writing) const {
    const CheckedInstance self(*this);
    return for_writing ? self.world.components.lend(self.slot, type)
                       : self.world.components.show(self.slot, type);
}

void Instance::wake_components() const {
    const CheckedInstance self(*this);
    self.world.rest.wake(self.slot);
}

void* Instance::get_component(const ComponentType& type, bool for_writing) const {
    const CheckedInstance self(*this);
    void* const component = for_writing ? self.world.components.lend(self.slot, type)
                                        : self.world.components.show(self.slot, type);
    if (component == nullptr) {
        fail(ErrorCode::not_found, "instance " + std::to_string(id()) + " of type " +
                                       in_quotes(this->type().name()) + " has no component " +
                                       type_name(type.signature));
    }
    return component;
}

void Instance::remove_component(const ComponentType& type) const {
    const CheckedInstance self(*this);
    const EngineState::Busy busy(self.layout_state.engine_state);
    self.layout_state.component_hooks.remove(self.data().key, type);
}

const Drawable* Instance::drawable() const {
    const CheckedInstance self(*this);
    return self.appearance().has_drawable ? &self.world.drawable(self.slot) : nullptr;
}

std::size_t Layout::count_components(const ComponentType& type) const {
    const ComponentPool* pool = Access::layout_state(*this).world.components.find(type);
    return pool == nullptr ? 0 : pool->count();
}

std::size_t Layout::count_sleepers(const ComponentType& type) const {
    const ComponentPool* pool = Access::layout_state(*this).world.components.find(type);
    return pool == nullptr ? 0 : pool->array().sleepers;
}

bool Layout::rest() const {
    return Access::layout_state(*this).world.rest.is_allowed();
}

void Layout::set_rest(bool allowed) const {
    Access::layout_state(*this).world.rest.set_allowed(allowed);
}

void Layout::wake_components(const ComponentType& type) const {
    if (ComponentPool* const pool = Access::layout_state(*this).world.components.find(type)) pool->wake_all();
}

Subscription Layout::on_component(const ComponentType& type, bool added,
                                  std::function<void(Instance, void*)> fn) const {
    LayoutState& layout_state = Access::layout_state(*this);
    require_callback(fn);
    auto on_key = [&layout_state, fn = std::move(fn)](InstanceKey key, void* component) {
        fn(Access::instance(layout_state, key), component);
    };
    const ComponentEvent event = added ? ComponentEvent::added : ComponentEvent::removed;
    return Access::subscription(layout_state,
                                layout_state.component_hooks.listen(layout_state.engine_state.listeners(),
                                                                    type, event, std::move(on_key)),
                                topic_of("component"));
}

ComponentWalk::ComponentWalk(const Layout& layout)
    : layout_state_(&Access::layout_state(layout)),
      first_keys_(layout_state_->world.identities.first_keys().if_any()) {
    layout_state_->engine_state.hold();
}

ComponentWalk::~ComponentWalk() {
    layout_state_->engine_state.release();
}

const ComponentArray& ComponentWalk::array(const ComponentType& type) const {
    static const ComponentArray empty;
    const ComponentPool* pool = layout_state_->world.components.find(type);
    return pool == nullptr ? empty : pool->array();
}

const ComponentArray& ComponentWalk::tracked_array(const ComponentType& type) const {
    if (ComponentPool* const pool = layout_state_->world.components.find(type)) pool->track();
    settle();
    return array(type);
}

void ComponentWalk::settle() const {
    layout_state_->world.settle();
}

bool ComponentWalk::allows_rest(const ComponentArray& all) const {
    // Watching over a few that rest would cost as much as stepping them.
    constexpr std::size_t too_few = 32;
    return layout_state_->world.rest.is_allowed() && all.keys.size() > too_few;
}

void ComponentWalk::rest(const ComponentType& type, std::size_t place) const {
    layout_state_->world.rest.begin(*layout_state_->world.components.find(type), place);
}

bool ComponentWalk::visit_narrowly(const Filter& filter, const ComponentArray& all,
                                   FunctionRef<bool(std::size_t)> stops_at) const {
    constexpr std::size_t cost_of_sorting = 4;
    const World& world = layout_state_->world;
    const Selector selector = Access::selector(*layout_state_, filter);
    const std::size_t count = all.keys.size();
    if (count_candidates(world, selector) * cost_of_sorting >= count - all.sleepers) return false;
    Scratch<InstanceKey> candidates;
    list_candidates(world, selector, candidates);
    Scratch<std::size_t> places;
    for (const InstanceKey key : candidates) {
        if (world.alive(key) && all.place_of(key) < count) places.push_back(all.place_of(key));
    }
    std::ranges::sort(places);

    const std::uint64_t arrivals = count_arrivals(world, selector, true);
    for (std::size_t place : places) {
        count_visits(1);
        if (!all.is_asleep(place) && stops_at(place)) break;
        if (count_arrivals(world, selector, true) == arrivals) continue;
        // A callback has made another pass the filter, whose turn may be yet to come.
        while ((place = all.next_active(place + 1)) < count && !stops_at(place)) count_visits(1);
        break;
    }
    return true;
}

void ComponentWalk::end_wait(const ComponentType& type, std::uint64_t key) const {
    layout_state_->world.components.find(type)->end_wait(slot_of(key));
}

void ComponentWalk::count_visits(std::size_t count) const {
    layout_state_->world.count_visits(count);
}

Instance Drawable::instance() const {
    return layout_state_ == nullptr ? Instance() : Access::instance(*layout_state_, key_);
}

void Drawable::shape_changed(const Rect& region) const noexcept {
    if (layout_state_ == nullptr || !layout_state_->world.alive(key_)) return;
    layout_state_->world.reshape(slot_of(key_), region);
    layout_state_->world.sleep.stir(slot_of(key_));
    layout_state_->world.redraw(slot_of(key_));  // the overlay finds shapes through the render cells
}

void Drawable::shape_changed() const noexcept {
    if (layout_state_ != nullptr && layout_state_->world.alive(key_))
        layout_state_->world.reshape(slot_of(key_));
}

void Drawable::bounds_changed() const noexcept {
    if (layout_state_ == nullptr || !layout_state_->world.alive(key_)) return;
    layout_state_->world.redraw_stack(slot_of(key_));
    layout_state_->world.sleep.stir(slot_of(key_));
}

}  // namespace strata
