/// @file
/// What the engine knows of a component's C++ type. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/detail/visibility.hpp>
#include <strata/fwd.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <source_location>
#include <type_traits>
#include <utility>

namespace strata::detail {

/// True for what would do nothing on an instance: add `Tilemap(def)`, and not the `def`.
template <class T> inline constexpr bool only_describes_a_component = false;

/// The field of a component that goes on counting seconds while it rests; null if it has none.
template <class T> inline constexpr double T::* counts_at_rest = nullptr;

/// What a component does to the picture. One that has a role changes nothing else, so no hash takes it in.
enum class DrawingRole : std::uint8_t { none, effect, light, occluder };
template <class T> inline constexpr DrawingRole drawing_role = DrawingRole::none;

/// Whether a component goes on while its instance sleeps.
template <class T>
concept NeverSleeps = T::never_sleeps;

/// Whether a component of the engine's only follows from others, so that a stream takes it for no change.
template <class T>
concept Bookkeeping = T::is_bookkeeping;

std::uint32_t next_type_number();

/// A small number for each C++ type. It depends on the order of first use, so nothing is ordered by it.
template <class T> STRATA_ONE_PER_PROGRAM std::uint32_t type_number() {
    static const std::uint32_t number = next_type_number();
    return number;
}

/// A function's name that spells out the type, for messages.
template <class T> const char* type_signature() {
    return std::source_location::current().function_name();
}

/// A page holds `1 << page_shift` components: about 32 KiB of them, and at least 8.
constexpr unsigned page_shift(std::size_t size) {
    unsigned shift = 3;
    while (shift < 12 && size << (shift + 1) <= 32'768) ++shift;
    return shift;
}

/// Storage works through this, so that it is compiled once and not for every type.
struct ComponentType {
    std::uint32_t number = 0;
    std::size_t size = 0;
    std::size_t alignment = 0;
    const char* signature = nullptr;  ///< From `type_signature`.
    void (*move_construct)(void* to, void* from) = nullptr;
    void (*move_assign)(void* to, void* from) = nullptr;
    void (*destroy)(void* value) = nullptr;
    Drawable* (*as_drawable)(void* value) = nullptr;                         ///< Null unless it is one.
    void (*install)(Layout layout) = nullptr;                                ///< Null unless it has one.
    void (*validate_in)(const void* value, const Layout& layout) = nullptr;  ///< The same.
    double* (*counter)(void* value) = nullptr;                               ///< From `counts_at_rest`.
    bool never_sleeps = false;
    bool is_bookkeeping = false;
    bool is_empty = false;
    bool is_flat = false;  ///< Its bytes are all of it, and even its padding stays as it is when it moves.
    DrawingRole drawing_role = DrawingRole::none;
};

template <class T> ComponentType describe_component() {
    static_assert(std::is_class_v<T> && std::is_move_constructible_v<T>, "a component is a movable struct");
    ComponentType type{type_number<T>(), sizeof(T), alignof(T), type_signature<T>()};
    type.move_construct = [](void* to, void* from) {
        if constexpr (std::is_trivially_copyable_v<T> && !std::is_empty_v<T>) {
            std::memcpy(to, from, sizeof(T));
        } else {
            ::new (to) T(std::move(*static_cast<T*>(from)));
        }
    };
    type.never_sleeps = NeverSleeps<T>;
    type.is_bookkeeping = Bookkeeping<T>;
    type.is_empty = std::is_empty_v<T>;
    type.is_flat = std::is_trivially_copyable_v<T>;
    type.drawing_role = drawing_role<T>;
    type.destroy = [](void* value) { static_cast<T*>(value)->~T(); };
    type.move_assign = [](void* to, void* from) {
        if constexpr (std::is_move_assignable_v<T>) {
            *static_cast<T*>(to) = std::move(*static_cast<T*>(from));
        } else {
            static_cast<T*>(to)->~T();
            ::new (to) T(std::move(*static_cast<T*>(from)));
        }
    };
    if constexpr (std::is_convertible_v<T*, Drawable*>) {
        type.as_drawable = [](void* value) -> Drawable* { return static_cast<T*>(value); };
    }
    if constexpr (counts_at_rest<T> != nullptr)
        type.counter = [](void* value) { return &(static_cast<T*>(value)->*counts_at_rest<T>); };
    // By its address first, since a call that copies a Layout does not compile where that is only declared.
    if constexpr (requires { type.install = &T::install; }) {
        type.install = &T::install;
    } else if constexpr (requires(Layout& layout) { T::install(layout); }) {
        type.install = [](auto layout) { T::install(layout); };
    } else {
        static_assert(
            !requires(T& value, Layout& layout) { value.install(layout); }, "make `install` static");
    }
    if constexpr (requires { &T::validate_in; }) {
        type.validate_in = [](const void* value, const Layout& layout) {
            static_cast<const T*>(value)->validate_in(layout);
        };
    }
    return type;
}

template <class T> STRATA_ONE_PER_PROGRAM const ComponentType& component_type() {
    if constexpr (std::is_const_v<T>) {
        return component_type<std::remove_const_t<T>>();
    } else {
        static const ComponentType type = describe_component<T>();
        return type;
    }
}

/// Lets a component refuse its own values before anything has changed.
template <class T> void validate_component(const T& component) {
    if constexpr (requires {
                      { component.validate() } -> std::same_as<void>;
                  }) {
        component.validate();
    } else {
        static_assert(
            !requires(T& changeable) {
                { changeable.validate() } -> std::same_as<void>;
            }, "make `validate` const");
    }
}

}  // namespace strata::detail
