#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace strata::detail {

// An array whose pages are made one by one, so that the first use of a high index does not pay for all the
// indices below it.
template <class T> class PagedArray {
public:
    bool has_page(std::uint32_t index) const {
        return index / page_size < pages_.size() && pages_[index / page_size] != nullptr;
    }
    void make_page(std::uint32_t index) {
        if (has_page(index)) return;
        if (index / page_size >= pages_.size()) pages_.resize(index / page_size + 1);
        pages_[index / page_size] = std::make_unique<Page>();
    }

    // For an index that has a page.
    T& operator[](std::uint32_t index) { return (*pages_[index / page_size])[index % page_size]; }
    const T& operator[](std::uint32_t index) const { return (*pages_[index / page_size])[index % page_size]; }

private:
    static constexpr std::uint32_t page_size = 128;
    using Page = std::array<T, page_size>;

    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace strata::detail
