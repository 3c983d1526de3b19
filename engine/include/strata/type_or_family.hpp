/// @file
/// What a behaviour aims at.
#pragma once

#include <strata/filter.hpp>

namespace strata {

/// A type, a family or nothing. Either converts to it. Unlike a Filter it is plain data, fit for a component.
struct TypeOrFamily {
    /// Nothing.
    TypeOrFamily() = default;
    TypeOrFamily(ObjectType one) : type(one) {}
    TypeOrFamily(Family several) : family(several) {}

    /// Whether it names anything.
    explicit operator bool() const { return type || family; }
    /// The instances that it names. Throws `invalid_argument` if it names nothing.
    Filter filter() const { return type ? Filter(type) : Filter(family); }

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
    bool operator==(const TypeOrFamily&) const = default;

    ObjectType type;  ///< Counts if it is not null.
    Family family;    ///< Counts otherwise.
};

}  // namespace strata
