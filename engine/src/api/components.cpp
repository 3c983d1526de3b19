// Components, as instances, layouts and drawables reach them.
#include "api/components.hpp"

#include "api/checked_instance.hpp"
#include "base/check.hpp"
#include "base/postponed_error.hpp"

#include <strata/detail/prepared_spawn.hpp>
#include <strata/drawable.hpp>

namespace strata {

using namespace detail;

namespace {

InstanceKey spawn_unannounced(Stage& stage, TypeId type, LayerIndex layer, Vec2 position,
                              const Spawn& options) {
    World& world = stage.world;
    const std::vector<DefaultComponent>& defaults = world.catalog().type(type).components;
    for (const DefaultComponent& component : defaults) {
        if (component.type->validate_in != nullptr)
            component.type->validate_in(component.value.get(), Access::part<Layout>(stage));
    }
    for (const DefaultComponent& component : defaults) install_component(stage, *component.type);

    const InstanceKey key = world.spawn(type, layer, position, options);
    for (const DefaultComponent& component : defaults) {
        world.add_component(slot_of(key), *component.type,
                            [&](void* memory) { component.copy_construct(memory, component.value.get()); });
    }
    return key;
}

template <class Test>
void announce_defaults(Stage& stage, InstanceKey key, const std::vector<DefaultComponent>& defaults,
                       Test is_due) {
    PostponedError error;
    for (const DefaultComponent& component : defaults) {
        void* const added = stage.world.components.find(slot_of(key), *component.type);
        if (added != nullptr && is_due(component.type))
            error.run(
                [&] { stage.component_hooks.announce(key, *component.type, ComponentEvent::added, added); });
    }
    error.rethrow();
}

}  // namespace

void detail::install_component(Stage& stage, const ComponentType& type) {
    if (stage.component_hooks.is_installed(type)) return;
    stage.component_hooks.install(type, [&] {
        if (type.install != nullptr) type.install(Access::part<Layout>(stage));
    });
}

InstanceKey detail::spawn_with_components(Stage& stage, TypeId type, LayerIndex layer, Vec2 position,
                                          const Spawn& options) {
    const std::vector<DefaultComponent>& defaults = stage.world.catalog().type(type).components;
    if (defaults.empty()) return stage.world.spawn(type, layer, position, options);
    const Simulation::Busy busy(stage.simulation);
    const InstanceKey key = spawn_unannounced(stage, type, layer, position, options);
    announce_defaults(stage, key, defaults, [](const ComponentType*) { return true; });
    return key;
}

Instance detail::spawn_prepared(Layer layer, ObjectType type, Vec2 position, const ComponentType& early,
                                FunctionRef<void(Instance)> prepare) {
    Stage& stage = Access::stage(layer);
    const TypeId id = Access::index_in(stage.simulation, type);
    const std::vector<DefaultComponent>& defaults = stage.world.catalog().type(id).components;
    const Simulation::Busy busy(stage.simulation);
    const InstanceKey key =
        spawn_unannounced(stage, id, Access::index(layer), finite(position, "the position"), {});
    announce_defaults(stage, key, defaults, [&](const ComponentType* each) { return each == &early; });
    prepare(Access::instance(stage, key));
    announce_defaults(stage, key, defaults, [&](const ComponentType* each) { return each != &early; });
    return Access::instance(stage, key);
}

void* Instance::add_component(const ComponentType& type, void* value) const {
    const Self self(*this);
    const InstanceKey key = key_;
    const Simulation::Busy busy(self.stage.simulation);
    if (type.validate_in != nullptr) type.validate_in(value, Access::part<Layout>(self.stage));
    install_component(self.stage, type);
    return self.stage.component_hooks.add(key, type, value);
}

void* Instance::find_component(const ComponentType& type) const {
    const Self self(*this);
    return self.world.components.find(self.slot, type);
}

void* Instance::get_component(const ComponentType& type) const {
    void* const component = find_component(type);
    if (component == nullptr) {
        fail(ErrorCode::not_found, "instance " + std::to_string(id()) + " of type " +
                                       in_quotes(this->type().name()) + " has no component " +
                                       component_name(type));
    }
    return component;
}

void Instance::remove_component(const ComponentType& type) const {
    const Self self(*this);
    const Simulation::Busy busy(self.stage.simulation);
    self.stage.component_hooks.remove(key_, type);
}

const Drawable* Instance::drawable() const {
    const Self self(*this);
    return self.look().has_drawable ? &self.world.drawable(self.slot) : nullptr;
}

std::size_t Layout::count_components(const ComponentType& type) const {
    const ComponentPool* pool = Access::stage(*this).world.components.find(type);
    return pool == nullptr ? 0 : pool->count();
}

Subscription Layout::on_component(const ComponentType& type, bool added,
                                  std::function<void(Instance, void*)> fn) const {
    Stage& stage = Access::stage(*this);
    require_callback(fn);
    auto on_key = [&stage, fn = std::move(fn)](InstanceKey key, void* component) {
        fn(Access::instance(stage, key), component);
    };
    const ComponentEvent event = added ? ComponentEvent::added : ComponentEvent::removed;
    return Access::subscription(
        stage.simulation,
        stage.component_hooks.listen(stage.simulation.listeners(), type, event, std::move(on_key)));
}

ComponentWalk::ComponentWalk(const Layout& layout) : stage_(&Access::stage(layout)) {
    stage_->simulation.hold();
}

ComponentWalk::~ComponentWalk() {
    stage_->simulation.release();
}

const ComponentArray& ComponentWalk::array(const ComponentType& type) const {
    static const ComponentArray empty;
    const ComponentPool* pool = stage_->world.components.find(type);
    return pool == nullptr ? empty : pool->array();
}

void ComponentWalk::count_visits(std::size_t count) const {
    stage_->world.count_visits(count);
}

Instance Drawable::instance() const {
    return stage_ == nullptr ? Instance() : Access::instance(*stage_, key_);
}

void Drawable::shape_changed(const Rect& region) const noexcept {
    if (stage_ != nullptr && stage_->world.alive(key_)) stage_->world.reshape(slot_of(key_), region);
}

void Drawable::shape_changed() const noexcept {
    if (stage_ != nullptr && stage_->world.alive(key_)) stage_->world.reshape(slot_of(key_));
}

void Drawable::bounds_changed() const noexcept {
    if (stage_ != nullptr && stage_->world.alive(key_)) stage_->world.redraw(slot_of(key_));
}

}  // namespace strata
