// What every kind of subscription shares: an id, and the ways in which it ends.
#pragma once

#include "base/scratch.hpp"
#include "world/world.hpp"

#include <unordered_map>

namespace strata::detail {

class Listener;

// Which of a game's hooks are running. One that runs again for an instance that has travelled subscribes
// again, so its earlier subscriptions must not go along.
struct HookContext {
    enum class OfPart : std::uint8_t { none, making, placed };

    InstanceKey subject = 0;  // the identity of the instance that `on_added` or `on_enter` is given
    OfPart of_part = OfPart::none;
};

// Finds an engine's listeners for their handles.
struct ListenerDirectory {
    std::unordered_map<std::uint64_t, Listener*> by_id;
    std::uint64_t last_id = 0;
    HookContext hooks;

    Listener* find(std::uint64_t id) const {
        const auto entry = by_id.find(id);
        return entry == by_id.end() ? nullptr : entry->second;
    }
};

class Listener {
public:
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    // Rises with creation.
    std::uint64_t id() const { return id_; }

    ListenerDirectory& directory() const { return directory_; }

    // Listeners of one kind run by rank. It is the id, unless a loaded layout has put them in their saved
    // order.
    std::uint64_t rank() const { return rank_; }
    void set_rank(std::uint64_t rank) { rank_ = rank; }

    void cancel() { cancelled_ = true; }
    // The instance is given as its handle has it. The listener follows it wherever it goes.
    void end_with(const World& world, InstanceKey identity) { owners_.push_back({&world, identity}); }
    // Calls fn(identity) for each instance that it ends with.
    template <class Fn> void each_owner(const Fn& fn) const {
        for (const Owner& owner : owners_) fn(owner.identity);
    }

    bool active() const { return hears_about(0, 0); }
    // As `active`, but the destruction that ends the listener is still news to it.
    bool hears_about(InstanceKey a, InstanceKey b) const {
        return !cancelled_ && std::ranges::all_of(owners_, [&](const Owner& owner) {
            const auto [world, key] = owner.locate();
            return world->alive(key) || key == a || key == b;
        });
    }
    // Whether it is active, or will be again once the parts of a stream have brought its instances back.
    bool lasts() const {
        return !cancelled_ && std::ranges::all_of(owners_, [](const Owner& owner) {
            const auto [world, key] = owner.locate();
            return world->alive(key) || owner.is_awaited();
        });
    }
    // Whether there is anything left that it could hear about.
    bool finished() const {
        return cancelled_ || std::ranges::any_of(owners_, [](const Owner& owner) {
                   const auto [world, key] = owner.locate();
                   return !world->instances().exists(key) && !owner.is_awaited();
               });
    }
    bool is_cancelled() const { return cancelled_; }

    HookContext made_in;

protected:
    explicit Listener(ListenerDirectory& directory)
        : made_in(directory.hooks), directory_(directory), id_(++directory.last_id) {
        directory.by_id.emplace(id_, this);
    }
    ~Listener() { directory_.by_id.erase(id_); }

private:
    struct Owner {
        Whereabouts locate() const { return world->identities.locate(identity); }
        bool is_awaited() const { return world->identities.migrants().awaited.contains(identity); }

        const World* world;  // stays valid when its layout is removed: see LayoutState
        InstanceKey identity;
    };

    ListenerDirectory& directory_;
    std::uint64_t id_;
    std::uint64_t rank_ = id_;
    bool cancelled_ = false;
    std::vector<Owner> owners_;
};

// A listener that is told of each destroyed instance once, even if an exception interrupts the telling.
class DyingListener : public Listener {
public:
    // Calls fn(key) for those of the first `end` of World::dying that are news to it.
    template <class Fn> void catch_up(const World& world, std::size_t end, const Fn& fn) {
        while (heard_ < end) {
            const InstanceKey key = world.dying()[heard_++];
            if (hears_about(key, key)) fn(key);
        }
    }
    // Those before an index do not concern it.
    void skip_to(std::size_t index) { heard_ = std::max(heard_, index); }
    // For when that list is emptied.
    void rewind() { heard_ = 0; }

protected:
    DyingListener(ListenerDirectory& directory, const World& world)
        : Listener(directory), heard_(world.dying_before_now()) {}

private:
    std::size_t heard_;
};

// Listeners of one kind, oldest first. They stay where they are until `remove_finished`, so one can be added
// or cancelled from inside any other.
template <class Kind> class Listeners {
public:
    template <class... Args> Kind& add(Args&&... args) {
        return *all_.emplace_back(std::make_unique<Kind>(std::forward<Args>(args)...));
    }

    // Hands one over to another list, outside any loop over the two.
    void move_to(Listeners& other, const Kind& listener) {
        other.all_.push_back(
            std::move(*std::ranges::find(all_, &listener, [](const auto& each) { return each.get(); })));
        ++holes_;
    }

    void sort_by_rank() {
        close_holes();
        std::ranges::sort(all_, {}, [](const std::unique_ptr<Kind>& listener) { return listener->rank(); });
    }

    bool empty() const { return all_.size() == holes_; }

    // Calls fn(listener) for the unfinished ones, but not for those that `fn` adds.
    template <class Fn> void each(const Fn& fn) const {
        for (std::size_t at = 0, count = all_.size(); at < count; ++at) {
            if (all_[at] != nullptr && !all_[at]->finished()) fn(*all_[at]);
        }
    }
    template <class Fn> void each_even_finished(const Fn& fn) const {
        for (const std::unique_ptr<Kind>& listener : all_) {
            if (listener != nullptr) fn(*listener);
        }
    }

    // What a callback has captured may use the engine as it is destroyed, so these free a listener only
    // once it is out of the list.
    void remove_finished() { remove_finished_among(all_.size()); }
    // For a list that a tick does not otherwise go through. In a long one it looks at a few in turn, and at
    // more for each event that may have added or ended one.
    void remove_some_finished(std::size_t events) {
        constexpr std::size_t short_list = 256, least = 16;
        remove_finished_among(all_.size() <= short_list ? all_.size()
                                                        : std::min(all_.size(), least + 4 * events));
    }
    void clear() {
        while (!all_.empty()) {
            holes_ = 0;
            std::exchange(all_, {}).clear();
        }
    }

private:
    void remove_finished_among(std::size_t count) {
        Scratch<std::unique_ptr<Kind>> finished;
        if (count == all_.size()) next_ = 0;
        for (; count > 0; --count, ++next_) {
            if (next_ >= all_.size()) next_ = 0;
            if (all_[next_] != nullptr && all_[next_]->finished()) finished.push_back(std::move(all_[next_]));
        }
        holes_ += finished.size();
        if (holes_ * 2 > all_.size()) close_holes();
    }
    void close_holes() {
        std::erase(all_, nullptr);
        holes_ = 0;
    }

    std::vector<std::unique_ptr<Kind>> all_;  // with nulls where some have been removed
    std::size_t holes_ = 0;
    std::size_t next_ = 0;  // the next to be looked at
};

}  // namespace strata::detail
