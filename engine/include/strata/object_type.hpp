/// @file
/// Kinds of instance, and families of kinds.
#pragma once

#include <strata/component.hpp>
#include <strata/detail/handle.hpp>
#include <strata/image.hpp>
#include <strata/shape.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace strata {

/// A handle to a named group of types, such as "enemies". See Engine::family.
class Family : public detail::Handle<Family, detail::EngineState> {
public:
    /// A null handle.
    Family() = default;
    /// Whether the handle names a family.
    explicit operator bool() const { return owner_ != nullptr; }

    /// The name that it was made with.
    std::string_view name() const;
};

/// What the instances of a type start as. See Engine::define.
struct TypeDef {
    std::string name;                ///< Not empty, and unique within the engine.
    Image image{};                   ///< Null: unseen, unless a drawable or a clip shows something.
    Vec2 size{};                     ///< In pixels. Zero: the image's.
    Vec2 origin{0.5, 0.5};           ///< The point at the instance's position, in fractions of its size.
    Shape shape = Shape::box();      ///< The part that collides.
    bool collides = true;            ///< False: no query finds it.
    std::vector<Family> families{};  ///< The families that the type belongs to.
    std::vector<AnyComponent> components{};  ///< Each instance starts with copies. At most one of a type.
};

/// A handle to a kind of instance, which lasts as long as its engine.
class ObjectType : public detail::Handle<ObjectType, detail::EngineState> {
public:
    /// A null handle.
    ObjectType() = default;
    /// Whether the handle names a type.
    explicit operator bool() const { return owner_ != nullptr; }

    /// The name that it was defined with.
    std::string_view name() const;
    /// What it was defined with, with the size filled in.
    TypeDef definition() const;
};

}  // namespace strata

template <> struct std::hash<strata::Family> : strata::detail::HandleHash {};
template <> struct std::hash<strata::ObjectType> : strata::detail::HandleHash {};
