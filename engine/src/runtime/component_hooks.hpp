#pragma once

#include "runtime/listener.hpp"

#include <functional>

namespace strata::detail {

enum class ComponentEvent { added, removed };
using ComponentCallback = std::function<void(InstanceKey, void* component)>;

// Adds and removes a layout's components, and tells those who asked.
class ComponentHooks {
public:
    explicit ComponentHooks(World& world) : world_(world) {}

    Listener& listen(ListenerDirectory& directory, const ComponentType& type, ComponentEvent event,
                     ComponentCallback fn) {
        return listeners_.add(directory, world_, type, event, std::move(fn));
    }

    // Moves from `value`. A replacement is announced as a removal and an addition. While hooks hear
    // of the removal of a component that is still in place, adding it again does nothing and
    // removing it is not announced again.
    void* add(InstanceKey key, const ComponentType& type, void* value);
    void remove(InstanceKey key, const ComponentType& type);
    void announce(InstanceKey key, const ComponentType& type, ComponentEvent event, void* component);

    // Announces the removal of the components of the first `end` dying instances, each only once.
    void announce_dying(std::size_t end);
    void forget_dying();

    void sweep() { listeners_.sweep(); }
    void clear() { listeners_.clear(); }

private:
    struct Hook : DyingListener {
        Hook(ListenerDirectory& directory, const World& world, const ComponentType& of, ComponentEvent when,
             ComponentCallback callback)
            : DyingListener(directory, world), type(of), event(when), fn(std::move(callback)) {}

        const ComponentType& type;
        ComponentEvent event;
        ComponentCallback fn;
    };

    class Leaving;

    World& world_;
    const Leaving* leaving_ = nullptr;
    Listeners<Hook> listeners_;
};

}  // namespace strata::detail
