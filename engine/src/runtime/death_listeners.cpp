#include "runtime/death_listeners.hpp"

namespace strata::detail {

DeathListeners::DeathListener::DeathListener(ListenerDirectory& directory, DeathListeners& list,
                                             Selector wanted, Departures told_of, KeyCallback callback)
    : DyingListener(directory, list.world_), home(&list), selector(std::move(wanted)), departures(told_of),
      fn(std::move(callback)) {
    if (const std::vector<InstanceKey>* keys = picked_keys(selector)) {
        for (const InstanceKey key : *keys) home->by_key_.emplace(std::pair(key, id()), this);
    }
}

DeathListeners::DeathListener::~DeathListener() {
    if (const std::vector<InstanceKey>* keys = picked_keys(selector)) {
        for (const InstanceKey key : *keys) home->by_key_.erase({key, id()});
    }
}

Listener& DeathListeners::add(ListenerDirectory& directory, Selector selector, Departures departures,
                              KeyCallback fn) {
    if (picked_keys(selector) == nullptr)
        return general_.add(directory, *this, std::move(selector), departures, std::move(fn));
    Listener& added = picked_.add(directory, *this, std::move(selector), departures, std::move(fn));
    directory_ = &directory;
    to_rewind_.push_back(added.id());
    ++churn_;
    return added;
}

void DeathListeners::deliver(std::size_t end) {
    // A listener, and how far it is to get. A picked one has an entry for each death that concerns it.
    struct Due {
        DeathListener* listener;
        std::size_t first, end;
    };
    Scratch<Due> due;
    general_.each([&](DeathListener& listener) { due.push_back({&listener, 0, end}); });
    const std::size_t general_count = due.size();
    for (std::size_t at = told_; at < end && !by_key_.empty(); ++at) {
        const InstanceKey key = world_.identities.of(world_.dying()[at]);
        for (auto entry = by_key_.lower_bound({key, 0}); entry != by_key_.end() && entry->first.first == key;
             ++entry) {
            due.push_back({entry->second, at, at + 1});
            to_rewind_.push_back(entry->first.second);
        }
    }
    if (due.size() > general_count)
        std::ranges::sort(due, {}, [](const Due& one) { return std::pair(one.listener->rank(), one.end); });

    for (const Due& one : due) {
        DeathListener& listener = *one.listener;
        listener.skip_to(one.first);
        listener.catch_up(world_, one.end, [&](InstanceKey key) {
            if (world_.data(slot_of(key)).departs && listener.departures == Departures::unheard) return;
            if (matches(world_, listener.selector, slot_of(key))) listener.fn(world_.owner(), key);
        });
    }
    told_ = std::max(told_, end);
}

void DeathListeners::rewind() {
    churn_ += std::exchange(told_, 0);
    general_.each([](DeathListener& listener) { listener.rewind(); });
    for (const std::uint64_t id : to_rewind_) {
        if (Listener* listener = directory_->find(id)) static_cast<DeathListener*>(listener)->rewind();
    }
    to_rewind_.clear();
}

void DeathListeners::hand_over(InstanceKey identity, DeathListeners& to,
                               FunctionRef<void(const Listener&)> moved) {
    auto entry = by_key_.lower_bound({identity, 0});
    while (entry != by_key_.end() && entry->first.first == identity) {
        const auto here = entry++;
        DeathListener& listener = *here->second;
        if (picked_keys(listener.selector)->size() > 1) continue;
        to.by_key_.insert(by_key_.extract(here));
        picked_.move_to(to.picked_, listener);
        listener.home = &to;
        listener.rewind();
        to.directory_ = directory_;
        moved(listener);
    }
}

void DeathListeners::remove_finished() {
    general_.remove_finished();
    picked_.remove_some_finished(std::exchange(churn_, 0));
}

void DeathListeners::clear() {
    while (!general_.empty() || !picked_.empty()) {
        general_.clear();
        picked_.clear();
    }
}

}  // namespace strata::detail
