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
        return listeners_.add(directory, type, event, std::move(fn), world_.dying_before_now());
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
    struct Hook : Listener {
        Hook(ListenerDirectory& directory, const ComponentType& of, ComponentEvent when,
             ComponentCallback callback, std::size_t already_dying)
            : Listener(directory), type(of), event(when), fn(std::move(callback)), heard(already_dying) {}

        const ComponentType& type;
        ComponentEvent event;
        ComponentCallback fn;
        std::size_t heard;  // how far into World::dying it has got
    };

    class Leaving;

    World& world_;
    const Leaving* leaving_ = nullptr;
    Listeners<Hook> listeners_;
};

}  // namespace strata::detail
