#include <strata/detail/state_bag.hpp>

#include <algorithm>
#include <atomic>

namespace strata::detail {

std::uint32_t next_type_number() {
    static std::atomic<std::uint32_t> count;
    return count++;
}

void* StateBag::add(std::uint32_t number, std::shared_ptr<void> value) {
    if (number >= by_number_.size()) by_number_.resize(number + 1);
    return by_number_[number] = values_.emplace_back(std::move(value)).get();
}

void StateBag::clear() {
    while (!values_.empty()) {
        const std::shared_ptr<void> newest = std::move(values_.back());
        values_.pop_back();
        *std::ranges::find(by_number_, newest.get()) = nullptr;
    }
}

}  // namespace strata::detail
