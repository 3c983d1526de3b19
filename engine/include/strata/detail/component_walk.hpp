/// @file
/// The loops behind Layout::each. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/activity.hpp>
#include <strata/detail/component_array.hpp>
#include <strata/detail/first_keys.hpp>
#include <strata/function_ref.hpp>
#include <strata/instance.hpp>

#include <array>

namespace strata::detail {

/// Whether a callback for `All` takes `T` only to read it. A generic one cannot be asked, and so may write.
template <class Fn, class T, class... All> constexpr bool only_reads() {
    if constexpr (std::is_const_v<T>) {
        return true;
    } else if constexpr (std::is_function_v<std::remove_pointer_t<Fn>> || requires { &Fn::operator(); }) {
        return std::is_invocable_v<Fn&, Instance,
                                   std::conditional_t<std::is_same_v<T, All>, const All, All>&...>;
    } else {
        return false;
    }
}

/// `T`, or `const T` if the callback only reads it.
template <class Fn, class T, class... All>
using AsTaken = std::conditional_t<only_reads<std::remove_reference_t<Fn>, T, All...>(), const T, T>;

/// Whether a loop visits the instances that are asleep.
enum class Sleepers { skipped, included, only };

/// Keeps a layout in place while its components are visited.
class ComponentWalk {
public:
    explicit ComponentWalk(const Layout& layout);
    ComponentWalk(const ComponentWalk&) = delete;
    ComponentWalk& operator=(const ComponentWalk&) = delete;
    ~ComponentWalk();

    template <class... Components, class Fn> void each(Fn& fn) const {
        if constexpr (sizeof...(Components) == 1) {
            each_of_one<Components...>(fn);
        } else {
            each_among<Sleepers::skipped, Components...>(fn);
        }
    }
    template <Sleepers Which, class... Components, class Fn> void each_among(Fn& fn) const {
        each_of_several<Which, Components...>(nullptr, fn, std::index_sequence_for<Components...>{});
    }

    template <class... Components, class Fn> void each(const Filter& filter, Fn& fn) const {
        each_of_several<Sleepers::skipped, Components...>(&filter, fn,
                                                          std::index_sequence_for<Components...>{});
    }

    template <class T, class Step, class MayRest> void each_busy(Step& step, MayRest& may_rest) const {
        const ComponentArray& all = tracked_array(component_type<T>());
        const std::size_t count = all.keys.size();
        [[maybe_unused]] const bool any_may_rest = allows_rest(all);
        std::size_t visits = 0;
        for (std::size_t at = all.next_busy(0); at < count; at = next_busy(all, at + 1)) {
            if (ComponentArray::is_gap(all.keys[at])) continue;
            if (all.is_asleep(at)) {
                rest(component_type<T>(), at);
                continue;
            }
            ++visits;
            end_wait<T>(all.keys[at]);
            const Instance it = instance(all.keys[at]);
            T& component = all.at<T>(at);
            if constexpr (!std::is_const_v<T>) all.changed.insert(at);
            if constexpr (std::is_void_v<decltype(step(it, component))>) {
                step(it, component);
            } else if (step(it, component) == Activity::idle && any_may_rest && !all.is_lent(at) &&
                       !ComponentArray::is_gap(all.keys[at]) && may_rest(it, std::as_const(component))) {
                rest(component_type<T>(), at);
            }
        }
        count_visits(visits);
    }

private:
    const ComponentArray& array(const ComponentType& type) const;
    const ComponentArray& tracked_array(const ComponentType& type) const;
    void settle() const;
    bool allows_rest(const ComponentArray& all) const;
    void rest(const ComponentType& type, std::size_t place) const;
    std::size_t next_busy(const ComponentArray& all, std::size_t from) const {
        if (all.busy.contains(from)) return from;
        settle();  // a child that the last step has moved wakes only then
        return all.next_busy(from);
    }
    void count_visits(std::size_t count) const;
    // Before a reference is handed out.
    template <class T> void end_wait([[maybe_unused]] std::uint64_t key) const {
        if constexpr (counts_at_rest<std::remove_const_t<T>> != nullptr) end_wait(component_type<T>(), key);
    }
    void end_wait(const ComponentType& type, std::uint64_t key) const;
    // If a filter is much narrower than an array, calls `stops_at(place)` in order for the places of those
    // awake that may pass it, and returns true.
    bool visit_narrowly(const Filter& filter, const ComponentArray& all,
                        FunctionRef<bool(std::size_t)> stops_at) const;

    Instance instance(std::uint64_t key) const {
        InstanceRef held{layout_state_, key};
        if (first_keys_ != nullptr) [[unlikely]]
            held = first_keys_->of(held);
        Instance handle;
        handle.owner_ = held.layout;
        handle.key_ = held.key;
        return handle;
    }

    template <class T, class Fn> void each_of_one(Fn& fn) const {
        constexpr std::size_t per_page = std::size_t{1} << page_shift(sizeof(T));
        const ComponentArray& all = array(component_type<T>());
        const std::size_t count = all.keys.size();
        count_visits(count - all.sleepers);
        if (!std::is_const_v<T> && all.sleepers == 0) all.lend_all();
        const auto page_from = [&](std::size_t place) { return all.next_active(place) & ~(per_page - 1); };
        for (std::size_t start = page_from(0); start < count; start = page_from(start + per_page)) {
            T* const page = &all.at<T>(start);
            const std::size_t length = count - start < per_page ? count - start : per_page;
            const auto stops_at = [&](std::size_t at) {
                end_wait<T>(all.keys[start + at]);
                return call_visitor(fn, instance(all.keys[start + at]), page[at]) == Visit::stop;
            };
            // Where the compiler can see that `fn` opens no gap, the first loop is a plain loop over an
            // array.
            std::size_t at = 0;
            for (; at < length && !all.has_gaps; ++at) {
                if (stops_at(at)) return;
            }
            for (; (at = all.next_active(start + at) - start) < length; ++at) {
                if (ComponentArray::is_gap(all.keys[start + at])) continue;
                if constexpr (!std::is_const_v<T>) all.lend(start + at);
                if (stops_at(at)) return;
            }
        }
    }

    // The rarest component leads, and the others are looked up.
    template <Sleepers Which, class... Components, class FilterOrNull, class Fn, std::size_t... Nth>
    void each_of_several([[maybe_unused]] FilterOrNull filter, Fn& fn,
                         std::index_sequence<Nth...> /*numbering*/) const {
        const std::array<const ComponentArray*, sizeof...(Nth)> arrays{
            &array(component_type<Components>())...};
        const std::array<std::size_t, sizeof...(Nth)> counts{arrays[Nth]->keys.size()...};
        std::size_t leader = 0;
        ((leader = counts[Nth] < counts[leader] ? Nth : leader), ...);
        constexpr bool skips = Which == Sleepers::skipped;
        constexpr bool is_filtered = !std::is_null_pointer_v<FilterOrNull>;
        const auto stops_at = [&](std::size_t at) {
            const std::uint64_t key = arrays[leader]->keys[at];
            if (ComponentArray::is_gap(key)) return false;
            const std::array<std::size_t, sizeof...(Nth)> places{
                (Nth == leader ? at : arrays[Nth]->place_of(key))...};
            if (((places[Nth] >= counts[Nth]) || ...)) return false;  // absent, or added on the way
            if constexpr (Which == Sleepers::only) {
                if (!instance(key).asleep()) return false;
            } else if constexpr (skips && (NeverSleeps<Components> || ...)) {
                if ((arrays[Nth]->is_asleep(places[Nth]) || ...)) return false;
            }
            const Instance it = instance(key);
            if constexpr (is_filtered) {
                if (!it.is(*filter) || !it.alive()) return false;
            }
            (end_wait<Components>(key), ...);
            ((std::is_const_v<Components> ? void() : arrays[Nth]->lend(places[Nth])), ...);
            return call_visitor(fn, it, arrays[Nth]->template at<Components>(places[Nth])...) == Visit::stop;
        };
        if constexpr (is_filtered) {
            if (visit_narrowly(*filter, *arrays[leader], stops_at)) return;
        }
        count_visits(counts[leader] - (skips ? arrays[leader]->sleepers : 0));
        for (std::size_t at = 0; (at = skips ? arrays[leader]->next_active(at) : at) < counts[leader]; ++at) {
            if (stops_at(at)) return;
        }
    }

    LayoutState* layout_state_;
    const FirstKeys* first_keys_;
};

}  // namespace strata::detail
