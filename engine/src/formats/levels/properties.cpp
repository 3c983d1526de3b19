#include "base/check.hpp"

#include <strata/formats/properties.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace strata {

using detail::fail;
using detail::in_quotes;

namespace {

std::string property_called(std::string_view name) {
    return name.empty() ? "the property" : "property " + in_quotes(name);
}

template <class Entries> auto place_of(Entries& entries, std::string_view name) {
    return std::partition_point(entries.begin(), entries.end(),
                                [&](const Properties::Entry& entry) { return entry.first < name; });
}

}  // namespace

std::int64_t Property::whole_number(std::string_view name) const {
    const double* real = std::get_if<double>(&value_);
    if (real != nullptr && *real == std::floor(*real) && std::abs(*real) < 0x1p63)
        return static_cast<std::int64_t>(*real);
    if (!is<std::int64_t>()) fail_type(name, std::int64_t{});
    return std::get<std::int64_t>(value_);
}

void Property::fail_type(std::string_view name, const Value& wanted) const {
    constexpr std::array<const char*, std::variant_size_v<Value>> types{
        "null",   "a bool",    "a whole number", "a number", "a string", "a colour",
        "a file", "an object", "a point",        "an array", "a class"};
    fail(ErrorCode::invalid_argument,
         property_called(name) + " is " + types.at(value_.index()) + ", not " + types.at(wanted.index()));
}

void Property::fail_range(std::string_view name) const {
    fail(ErrorCode::invalid_argument, property_called(name) + " is " + std::to_string(whole_number(name)) +
                                          ", which is out of the range of the type asked for");
}

// Clang 16 crashes on `= default` here, since a list of properties compares through this same function.
bool Property::operator==(const Property& other) const {
    return value_ == other.value_;
}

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
