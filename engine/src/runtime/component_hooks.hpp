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

    // Runs `fn()`, the type's `install`, unless the type is installed or being so. The hooks that it
    // subscribes come before all others, so that a game's find the component as its system leaves it.
    void install(const ComponentType& type, FunctionRef<void()> fn);
    void uninstall(const ComponentType& type) { installed_[type.number] = false; }
    bool is_installed(const ComponentType& type) const {
        return type.number < installed_.size() && installed_[type.number];
    }

    Listener& listen(ListenerDirectory& directory, const ComponentType& type, ComponentEvent event,
                     ComponentCallback fn);

    // Moves from `value`. A replacement is announced as a removal and an addition. While hooks hear
    // of the removal of a component that is still in place, adding it again does nothing and
    // removing it is not announced again.
    void* add(InstanceKey key, const ComponentType& type, void* value);
    void remove(InstanceKey key, const ComponentType& type);
    // The same, whether or not the instance has been destroyed.
    void take_off(InstanceKey key, const ComponentType& type);
    // Every hook hears, whatever one of them throws; but none hears of an addition that another has undone.
    void announce(InstanceKey key, const ComponentType& type, ComponentEvent event, void* component);

    // Announces the removal of the components of the first `end` dying instances, each only once.
    void announce_dying(std::size_t end);
    void forget_dying();

    void sort_by_rank() { listeners_.sort_by_rank(); }
    void remove_finished() { listeners_.remove_finished(); }
    void clear() { listeners_.clear(); }

private:
    struct Hook : DyingListener {
        Hook(ListenerDirectory& directory, const World& world, const ComponentType& of, ComponentEvent when,
             ComponentCallback callback)
            : DyingListener(directory, world), type(of), event(when), fn(std::move(callback)) {}

        const ComponentType& type;
        ComponentEvent event;
        ComponentCallback fn;
        bool is_systems = false;
    };

    class Leaving;

    template <class Fn> void each_hook(const Fn& fn);

    World& world_;
    const Leaving* leaving_ = nullptr;
    Listeners<Hook> listeners_;
    std::uint64_t newest_id_ = 0;
    std::vector<bool> installed_;                // by type number
    const ComponentType* installing_ = nullptr;  // the innermost
};

}  // namespace strata::detail
