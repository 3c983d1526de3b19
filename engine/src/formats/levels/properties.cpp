#include "base/check.hpp"

#include <strata/formats/properties.hpp>

#include <algorithm>
#include <array>

namespace strata {

using detail::fail;
using detail::in_quotes;

namespace {

[[noreturn]] void wrong_type(std::string_view name, const Property::Value& held,
                             const Property::Value& wanted) {
    constexpr std::array<const char*, std::variant_size_v<Property::Value>> types{
        "null",   "a bool",    "a whole number", "a number", "a string", "a colour",
        "a file", "an object", "a point",        "an array", "a class"};
    fail(ErrorCode::invalid_argument, (name.empty() ? "the property" : "property " + in_quotes(name)) +
                                          " is " + types.at(held.index()) + ", not " +
                                          types.at(wanted.index()));
}

template <class Entries> auto place_of(Entries& entries, std::string_view name) {
    return std::partition_point(entries.begin(), entries.end(),
                                [&](const Properties::Entry& entry) { return entry.first < name; });
}

}  // namespace

template <class T> T Property::as(std::string_view name) const {
    if constexpr (std::is_same_v<T, float>) {
        return static_cast<float>(as<double>(name));
    } else if constexpr (std::is_same_v<T, int>) {
        const auto whole = as<std::int64_t>(name);
        if (!std::in_range<int>(whole)) {
            detail::reject("property " + in_quotes(name), "in the range of an int",
                           static_cast<double>(whole));
        }
        return static_cast<int>(whole);
    } else {
        if constexpr (std::is_same_v<T, double>) {
            if (is<std::int64_t>()) return static_cast<double>(std::get<std::int64_t>(value_));
        }
        if (!is<T>()) wrong_type(name, value_, T{});
        return std::get<T>(value_);
    }
}

template bool Property::as(std::string_view) const;
template int Property::as(std::string_view) const;
template std::int64_t Property::as(std::string_view) const;
template float Property::as(std::string_view) const;
template double Property::as(std::string_view) const;
template std::string Property::as(std::string_view) const;
template Color Property::as(std::string_view) const;
template std::filesystem::path Property::as(std::string_view) const;
template ObjectRef Property::as(std::string_view) const;
template Vec2 Property::as(std::string_view) const;
template Property::Array Property::as(std::string_view) const;
template Properties Property::as(std::string_view) const;

bool Property::operator==(const Property& other) const = default;

Properties::Properties() = default;

Properties::Properties(std::vector<Entry> entries) {
    std::vector<Entry*> sorted;
    sorted.reserve(entries.size());
    for (Entry& entry : entries) sorted.push_back(&entry);
    std::stable_sort(sorted.begin(), sorted.end(), [](Entry* a, Entry* b) { return a->first < b->first; });
    for (Entry* entry : sorted) set(std::move(entry->first), std::move(entry->second));
}

std::string Properties::get(std::string_view name, const char* fallback) const {
    return get<std::string>(name, fallback);
}

const Property& Properties::at(std::string_view name) const {
    const Property* found = find(name);
    if (found == nullptr) fail(ErrorCode::not_found, "there is no property " + in_quotes(name));
    return *found;
}

const Property* Properties::find(std::string_view name) const {
    const auto place = place_of(entries_, name);
    return place != entries_.end() && place->first == name ? &place->second : nullptr;
}

bool Properties::has(std::string_view name) const {
    const Property* found = find(name);
    return found != nullptr && !found->is_null();
}

void Properties::set(std::string name, Property value) {
    const auto place = place_of(entries_, name);
    if (place != entries_.end() && place->first == name) {
        place->second = std::move(value);
    } else {
        entries_.emplace(place, std::move(name), std::move(value));
    }
}

bool Properties::operator==(const Properties& other) const = default;

}  // namespace strata
