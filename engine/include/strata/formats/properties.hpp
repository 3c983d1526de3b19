/// @file
/// The custom values that an editor attaches to maps, layers, tiles and objects.
#pragma once

#include <strata/color.hpp>
#include <strata/fwd.hpp>
#include <strata/math.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace strata {

class Property;

/// Names an object by its LevelObject::id. See Level::object.
struct ObjectRef {
    std::string id;  ///< As LevelObject::id.

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
    bool operator==(const ObjectRef&) const = default;
};

/// Values by name. Property lists the types that `get` takes.
class Properties {
public:
    /// A name and its value.
    using Entry = std::pair<std::string, Property>;

    Properties();
    /// Of entries with one name, the last counts.
    explicit Properties(std::vector<Entry> entries);

    /// Throws `not_found` if there is no such name, and `invalid_argument` for a value of another type.
    template <class T> T get(std::string_view name) const;
    /// The same, but a value that is missing or null gives the fallback.
    template <class T> T get(std::string_view name, T fallback) const;
    std::string get(std::string_view name, const char* fallback) const;

    /// Throws `not_found`.
    const Property& at(std::string_view name) const;
    /// Null if there is no such name.
    const Property* find(std::string_view name) const;
    /// Whether there is a value of that name, and it is not null.
    bool has(std::string_view name) const;
    /// Adds a value, or replaces the one of that name.
    void set(std::string name, Property value);

    /// Every value, in the order of the names.
    const std::vector<Entry>& entries() const { return entries_; }

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
    bool operator==(const Properties& other) const;

private:
    std::vector<Entry> entries_;
};

/// One typed value. An enum is its name, or its number if Tiled saves it as one. A file is a path that
/// can be opened as it is, and a class is nested Properties.
class Property {
public:
    /// A list of values.
    using Array = std::vector<Property>;
    /// What it can hold. Later releases may add to the end.
    using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, Color,
                               std::filesystem::path, ObjectRef, Vec2, Array, Properties>;

    /// Null: a value that was left unset in the editor.
    Property() = default;
    template <class T>
        requires(!std::is_same_v<T, Property> && std::is_constructible_v<Value, T>)
    Property(T value) : value_(std::move(value)) {}
    Property(const char* text) : value_(std::string(text)) {}

    /// Whether it was left unset.
    bool is_null() const { return is<std::monostate>(); }
    /// Whether it holds exactly this one of Value's types.
    template <class T> bool is() const { return std::holds_alternative<T>(value_); }
    /// The value as one of Value's types, or as any type of number. A whole number, 5.0 too, reads as any
    /// that can hold it. Throws `invalid_argument` otherwise, with `name` in the message.
    template <class T> T as(std::string_view name = {}) const;
    /// For `std::visit`.
    const Value& value() const { return value_; }

    /// Lists it for saving. See Archive.
    void fields(Archive& archive);
    bool operator==(const Property& other) const;

private:
    std::int64_t whole_number(std::string_view name) const;
    [[noreturn]] void fail_type(std::string_view name, const Value& wanted) const;
    [[noreturn]] void fail_range(std::string_view name) const;

    Value value_;
};

template <class T> T Property::as(std::string_view name) const {
    if constexpr (std::is_floating_point_v<T>) {
        if (is<std::int64_t>()) return static_cast<T>(std::get<std::int64_t>(value_));
        if (!is<double>()) fail_type(name, 0.0);
        return static_cast<T>(std::get<double>(value_));
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        const std::int64_t number = whole_number(name);
        if (!std::in_range<T>(number)) fail_range(name);
        return static_cast<T>(number);
    } else {
        if (!is<T>()) fail_type(name, T{});
        return std::get<T>(value_);
    }
}

template <class T> T Properties::get(std::string_view name) const {
    return at(name).as<T>(name);
}

template <class T> T Properties::get(std::string_view name, T fallback) const {
    if (has(name)) return get<T>(name);
    return fallback;
}

}  // namespace strata
