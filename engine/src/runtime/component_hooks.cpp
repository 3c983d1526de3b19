#include "runtime/component_hooks.hpp"

#include "base/postponed_error.hpp"
#include "base/scope_guard.hpp"

namespace strata::detail {

// Marks a component that is still in place while hooks hear of its removal.
class ComponentHooks::Leaving {
public:
    Leaving(ComponentHooks& hooks, InstanceKey key, const ComponentType& type, void* component)
        : innermost_(hooks.leaving_), outer_(hooks.leaving_), key_(key), type_(type), component_(component) {
        innermost_ = this;
    }
    Leaving(const Leaving&) = delete;
    Leaving& operator=(const Leaving&) = delete;
    ~Leaving() { innermost_ = outer_; }

    static void* find(const Leaving* mark, InstanceKey key, const ComponentType& type) {
        while (mark != nullptr && (mark->key_ != key || &mark->type_ != &type)) mark = mark->outer_;
        return mark == nullptr ? nullptr : mark->component_;
    }

private:
    const Leaving*& innermost_;
    const Leaving* outer_;
    InstanceKey key_;
    const ComponentType& type_;
    void* component_;
};

void ComponentHooks::install(const ComponentType& type, FunctionRef<void()> fn) {
    if (is_installed(type)) return;
    if (type.number >= installed_.size()) installed_.resize(type.number + 1);
    world_.components.open(type);
    const auto installing = set_for_scope(installing_, &type);
    installed_[type.number] = true;
    fn();
}

Listener& ComponentHooks::listen(ListenerDirectory& directory, const ComponentType& type,
                                 ComponentEvent event, ComponentCallback fn) {
    Hook& hook = listeners_.add(directory, world_, type, event, std::move(fn));
    hook.is_systems = installing_ == &type;
    newest_id_ = hook.id();
    return hook;
}

// The systems' own come first, and those that `fn` adds are left out.
template <class Fn> void ComponentHooks::each_hook(const Fn& fn) {
    const std::uint64_t newest = newest_id_;
    for (const bool systems : {true, false}) {
        listeners_.each([&](Hook& hook) {
            if (hook.is_systems == systems && hook.id() <= newest) fn(hook);
        });
    }
}

void* ComponentHooks::add(InstanceKey key, const ComponentType& type, void* value) {
    if (void* const leaving = Leaving::find(leaving_, key, type)) return leaving;
    const Slot slot = slot_of(key);
    PostponedError error;
    const ComponentType* const shown = world_.drawable_type(slot);
    if (type.as_drawable != nullptr && shown != nullptr && shown != &type)
        error.run([&] { take_off(key, *shown); });
    if (void* const old = world_.components.show(slot, type); old != nullptr) {
        const Leaving leaving(*this, key, type, old);
        error.run([&] { announce(key, type, ComponentEvent::removed, old); });
    }

    // Looked up again, since a hook may have removed it.
    void* component = world_.components.find(slot, type);
    if (component != nullptr) {
        world_.replace_component(slot, type, value);
    } else {
        component =
            world_.add_component(slot, type, [&](void* memory) { type.move_construct(memory, value); });
    }
    error.run([&] { announce(key, type, ComponentEvent::added, component); });
    error.rethrow();
    return component;
}

void ComponentHooks::remove(InstanceKey key, const ComponentType& type) {
    // A destroyed instance's components go with it, and are announced then.
    if (world_.alive(key)) take_off(key, type);
}

void ComponentHooks::take_off(InstanceKey key, const ComponentType& type) {
    void* const component = world_.components.find(slot_of(key), type);
    if (component == nullptr) return;
    world_.remove_component(slot_of(key), type);
    if (Leaving::find(leaving_, key, type) == nullptr)
        announce(key, type, ComponentEvent::removed, component);
}

void ComponentHooks::announce(InstanceKey key, const ComponentType& type, ComponentEvent event,
                              void* component) {
    PostponedError error;
    each_hook([&](Hook& hook) {
        if (&hook.type != &type || hook.event != event || !hook.active()) return;
        if (event == ComponentEvent::added && world_.components.find(slot_of(key), type) != component) return;
        const auto running = set_for_scope(hook.directory().hooks.subject,
                                           event == ComponentEvent::added ? world_.identities.of(key) : 0);
        error.run([&] { hook.fn(key, component); });
    });
    error.rethrow();
}

void ComponentHooks::announce_dying(std::size_t end) {
    each_hook([&](Hook& hook) {
        if (hook.event != ComponentEvent::removed) return;
        hook.catch_up(world_, end, [&](InstanceKey key) {
            void* const component = world_.components.lend(slot_of(key), hook.type);
            if (component == nullptr) return;
            const Leaving leaving(*this, key, hook.type, component);
            hook.fn(key, component);
        });
    });
}

void ComponentHooks::forget_dying() {
    listeners_.each([](Hook& hook) { hook.rewind(); });
}

}  // namespace strata::detail
