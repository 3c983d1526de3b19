/// @file
/// Data on instances, and the behaviours made from it.
///
/// Any movable struct is a component; see Instance::add and Layout::each. It may have any of these:
///
/// - `static void install(Layout)` runs once in each layout, just before the first such component is added
///   there. A behaviour subscribes its system in it, so adding the component is all that a game has to do.
///   If it throws, nothing is added, what it has made is taken back, and it runs again for the next. It also
///   runs while a save is loaded.
/// - `void validate() const` runs before each is added, and refuses it by throwing.
/// - `void validate_in(const Layout&) const` does the same for what depends on where it goes. For one that a
///   type starts with, it runs before each spawn. It does not run on loading.
/// - `static constexpr bool never_sleeps = true` has Layout::each visit it even while its instance is asleep.
///
/// The engine calls these; a game does not. A built-in behaviour with a bad field throws `invalid_argument`
/// when it is added, or from the next tick.
#pragma once

#include <strata/detail/component_type.hpp>

#include <memory>

namespace strata {

namespace detail {
struct Access;
}

class AnyComponent;
template <> inline constexpr bool detail::only_describes_a_component<AnyComponent> = true;

/// A copyable component of any type, for TypeDef::components.
class AnyComponent {
public:
    /// Keeps the value that each instance gets a copy of.
    template <class T>
        requires(!detail::only_describes_a_component<T>)
    AnyComponent(T component)
        : type_(&detail::component_type<T>()), value_(std::make_shared<const T>(std::move(component))),
          copy_construct_([](void* to, const void* from) { ::new (to) T(*static_cast<const T*>(from)); }) {
        detail::validate_component(*find<T>());
    }

    /// The value if it is a `T`; otherwise null.
    template <class T> const T* find() const {
        return type_ == &detail::component_type<T>() ? static_cast<const T*>(value_.get()) : nullptr;
    }

private:
    friend struct detail::Access;

    using Copier = void (*)(void* to, const void* from);

    AnyComponent(const detail::ComponentType& type, std::shared_ptr<const void> value, Copier copy_construct)
        : type_(&type), value_(std::move(value)), copy_construct_(copy_construct) {}

    const detail::ComponentType* type_;
    std::shared_ptr<const void> value_;
    Copier copy_construct_;
};

}  // namespace strata
