/// @file
/// One value of each C++ type. Nothing in `strata::detail` is for games.
#pragma once

#include <strata/detail/component_type.hpp>

#include <memory>
#include <vector>

namespace strata::detail {

class StateBag {
public:
    /// Made on first use, from `owner` if `T` takes it.
    template <class T, class Owner> T& get(Owner& owner) {
        if (void* const known = find(type_number<T>())) return *static_cast<T*>(known);
        if constexpr (std::is_constructible_v<T, Owner&> && !std::is_aggregate_v<T>) {
            return *static_cast<T*>(add(type_number<T>(), std::make_shared<T>(owner)));
        } else {
            return *static_cast<T*>(add(type_number<T>(), std::make_shared<T>()));
        }
    }

    /// Newest first, since a value may use those made before it.
    void clear();

    /// Null if it has not been made.
    void* find(std::uint32_t number) const {
        return number < by_number_.size() ? by_number_[number] : nullptr;
    }

private:
    void* add(std::uint32_t number, std::shared_ptr<void> value);

    std::vector<void*> by_number_;
    std::vector<std::shared_ptr<void>> values_;
};

}  // namespace strata::detail
