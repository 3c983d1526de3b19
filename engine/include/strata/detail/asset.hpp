/// @file
/// How handles keep assets. Nothing in `strata::detail` is for games.
#pragma once

#include <cstddef>

namespace strata::detail {

/// Counts what refers to an image, a clip set or a sound. Only the game's thread may touch the count.
class Asset {
public:
    Asset(const Asset&) = delete;
    Asset& operator=(const Asset&) = delete;

    void retain() noexcept {
        if (references_++ == 0) on_used();
    }
    void release() noexcept {
        if (--references_ == 0) on_unused();
    }
    std::size_t references() const { return references_; }
    bool is_used() const { return references_ > 0; }

protected:
    Asset() = default;
    virtual ~Asset() = default;

private:
    virtual void on_used() noexcept = 0;
    virtual void on_unused() noexcept = 0;

    std::size_t references_ = 0;
};

/// One reference. Moving copies it, so that a handle which was moved from stays whole.
class AssetRef {
public:
    AssetRef() = default;
    explicit AssetRef(Asset& asset) noexcept : asset_(&asset) { asset.retain(); }
    constexpr AssetRef(const AssetRef& other) noexcept : asset_(other.asset_) {
        if (asset_ != nullptr) asset_->retain();
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it retains before it releases
    constexpr AssetRef& operator=(const AssetRef& other) noexcept {
        Asset* const old = asset_;
        asset_ = other.asset_;
        if (asset_ != nullptr) asset_->retain();
        if (old != nullptr) old->release();
        return *this;
    }
    constexpr ~AssetRef() {
        if (asset_ != nullptr) asset_->release();
    }

    constexpr Asset* get() const { return asset_; }
    bool operator==(const AssetRef&) const = default;

private:
    Asset* asset_ = nullptr;
};

}  // namespace strata::detail
