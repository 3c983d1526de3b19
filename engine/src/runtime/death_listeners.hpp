#pragma once

#include "runtime/listener.hpp"
#include "world/selection.hpp"

#include <map>

namespace strata::detail {

using KeyCallback = std::function<void(LayoutState&, InstanceKey)>;

// Whether a listener is told of instances that only go elsewhere.
enum class Departures : std::uint8_t { unheard, heard };

// A layout's `on_destroyed` subscriptions. Those for picked instances are found by key, so a death costs
// only those that could hear of it.
class DeathListeners {
public:
    explicit DeathListeners(World& world) : world_(world) {}

    Listener& add(ListenerDirectory& directory, Selector selector, Departures departures, KeyCallback fn);
    // Tells each in turn of those among the first `end` of World::dying that are news to it.
    void deliver(std::size_t end);
    // For just before that list is emptied.
    void rewind();

    // Gives another layout those that are for one instance alone, and calls moved(listener) for each.
    void hand_over(InstanceKey identity, DeathListeners& to, FunctionRef<void(const Listener&)> moved);

    void sort_by_rank() { general_.sort_by_rank(); }
    void remove_finished();
    void clear();

private:
    struct DeathListener : DyingListener {
        DeathListener(ListenerDirectory& directory, DeathListeners& list, Selector wanted, Departures told_of,
                      KeyCallback callback);
        ~DeathListener();

        DeathListeners* home;
        Selector selector;
        Departures departures;
        KeyCallback fn;
    };

    World& world_;
    std::map<std::pair<InstanceKey, std::uint64_t>, DeathListener*> by_key_;  // by identity and by id
    std::vector<std::uint64_t> to_rewind_;  // the ids of picked ones that are new or have heard something
    const ListenerDirectory* directory_ = nullptr;
    std::size_t told_ = 0;   // how many of the dying every listener has heard of
    std::size_t churn_ = 0;  // subscriptions and deaths since `remove_finished`
    Listeners<DeathListener> general_;
    Listeners<DeathListener> picked_;
};

}  // namespace strata::detail
