#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace strata::detail {

// An array whose pages are made one by one, so that the first use of a high index does not pay for all the
// indices below it.
template <class T, std::uint32_t PageSize = 128> class PagedArray {
public:
    PagedArray() = default;
    PagedArray(const PagedArray& other) {
        for (const auto& page : other.pages_)
            pages_.push_back(page ? std::make_unique<Page>(*page) : nullptr);
    }
    PagedArray(PagedArray&&) noexcept = default;
    PagedArray& operator=(const PagedArray& other) { return *this = PagedArray(other); }
    PagedArray& operator=(PagedArray&&) noexcept = default;
    ~PagedArray() = default;

    bool has_page(std::uint32_t index) const {
        return index / PageSize < pages_.size() && pages_[index / PageSize] != nullptr;
    }
    void make_page(std::uint32_t index) {
        if (has_page(index)) return;
        if (index / PageSize >= pages_.size()) pages_.resize(index / PageSize + 1);
        pages_[index / PageSize] = std::make_unique<Page>();
    }

    // For an index that has a page.
    void drop_page(std::uint32_t index) { pages_[index / PageSize].reset(); }
    T& operator[](std::uint32_t index) { return (*pages_[index / PageSize])[index % PageSize]; }
    const T& operator[](std::uint32_t index) const { return (*pages_[index / PageSize])[index % PageSize]; }

private:
    using Page = std::array<T, PageSize>;

    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace strata::detail
