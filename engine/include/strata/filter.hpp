/// @file
/// Which instances a query, an iteration or an event considers.
#pragma once

#include <strata/detail/component_type.hpp>
#include <strata/detail/selector.hpp>
#include <strata/fwd.hpp>
#include <strata/object_type.hpp>

#include <functional>
#include <span>
#include <vector>

namespace strata {

/// A condition on instances. No filter makes a query leave the collision cells.
///
/// A type or a family converts to a filter, so `layout.count(coin)` works as it is. Null handles, and
/// handles of different engines, throw `invalid_argument`.
class Filter {
public:
    /// The instances of a type. Others cost the query nothing.
    Filter(ObjectType type);
    /// The instances of a family's types. Others cost the query nothing.
    Filter(Family family);

    /// Every instance.
    static Filter all();
    /// The instances that have a component. Others cost the query nothing.
    template <class T> static Filter with() { return with_component(detail::component_type<T>()); }
    /// The instances that pass at least one of the filters.
    static Filter any_of(const std::vector<Filter>& filters);
    /// The instances in a list, which is copied. Null and stale handles in it are left out.
    static Filter picked(std::span<const Instance> instances);

    /// This filter without one instance. A null or stale handle excludes nothing.
    [[nodiscard]] Filter except(Instance instance) const;
    /// This filter on one layer. In another layout it matches nothing.
    [[nodiscard]] Filter on(Layer layer) const;
    /// This filter where a predicate holds. Queries ask it last, about instances that they have found.
    [[nodiscard]] Filter where(std::function<bool(Instance)> predicate) const;

private:
    friend struct detail::Access;

    Filter() = default;
    static Filter with_component(const detail::ComponentType& type);
    void adopt(const detail::EngineState* engine);

    const detail::EngineState* engine_ = nullptr;  // null while the filter suits any engine
    detail::Selector selector_;
};

}  // namespace strata
