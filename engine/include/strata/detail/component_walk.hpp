/// @file
/// The loops behind Layout::each. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/detail/component_array.hpp>
#include <strata/instance.hpp>

#include <array>

namespace strata::detail {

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
            each_of_several<Components...>(fn, std::index_sequence_for<Components...>{});
        }
    }

private:
    const ComponentArray& array(const ComponentType& type) const;
    void count_visits(std::size_t count) const;

    Instance instance(std::uint64_t key) const {
        Instance handle;
        handle.owner_ = layout_state_;
        handle.key_ = key;
        return handle;
    }

    template <class T, class Fn> void each_of_one(Fn& fn) const {
        constexpr std::size_t per_page = std::size_t{1} << page_shift(sizeof(T));
        const ComponentArray& all = array(component_type<T>());
        const std::size_t count = all.keys.size();
        count_visits(count);
        for (std::size_t start = 0; start < count; start += per_page) {
            T* const page = &all.at<T>(start);
            const std::size_t length = count - start < per_page ? count - start : per_page;
            const auto stops_at = [&](std::size_t at) {
                return call_visitor(fn, instance(all.keys[start + at]), page[at]) == Visit::stop;
            };
            // Where the compiler can see that `fn` opens no gap, the first loop is a plain loop over an
            // array.
            std::size_t at = 0;
            for (; at < length && !all.has_gaps; ++at) {
                if (stops_at(at)) return;
            }
            for (; at < length; ++at) {
                if (!ComponentArray::is_gap(all.keys[start + at]) && stops_at(at)) return;
            }
        }
    }

    // The rarest component leads, and the others are looked up.
    template <class... Components, class Fn, std::size_t... Nth>
    void each_of_several(Fn& fn, std::index_sequence<Nth...> /*numbering*/) const {
        const std::array<const ComponentArray*, sizeof...(Nth)> arrays{
            &array(component_type<Components>())...};
        const std::array<std::size_t, sizeof...(Nth)> counts{arrays[Nth]->keys.size()...};
        std::size_t leader = 0;
        ((leader = counts[Nth] < counts[leader] ? Nth : leader), ...);
        count_visits(counts[leader]);
        for (std::size_t at = 0; at < counts[leader]; ++at) {
            const std::uint64_t key = arrays[leader]->keys[at];
            if (ComponentArray::is_gap(key)) continue;
            const std::array<std::size_t, sizeof...(Nth)> places{
                (Nth == leader ? at : arrays[Nth]->place_of(key))...};
            if (((places[Nth] >= counts[Nth]) || ...)) continue;  // absent, or added on the way
            if (call_visitor(fn, instance(key), arrays[Nth]->template at<Components>(places[Nth])...) ==
                Visit::stop)
                return;
        }
    }

    LayoutState* layout_state_;
};

}  // namespace strata::detail
