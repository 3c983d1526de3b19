#include "base/asset_cache.hpp"

#include "base/scope_guard.hpp"

#include <algorithm>

namespace strata::detail {

void CachedAsset::Disown::operator()(CachedAsset* asset) const noexcept {
    AssetCache& cache = *std::exchange(asset->cache_, nullptr);
    if (asset->is_used()) return;
    cache.unshelve(*asset);
    delete asset;
}

void CachedAsset::on_used() noexcept {
    cache_->unshelve(*this);
    if (whole_ != nullptr) whole_->retain();
}

void CachedAsset::on_unused() noexcept {
    if (whole_ != nullptr) whole_->release();
    if (is_orphan()) {
        delete this;
    } else {
        cache_->shelve(*this);
    }
}

void CachedAsset::reshelve(Shelf shelf, std::size_t bytes) {
    if (!is_used()) cache_->unshelve(*this);
    shelf_ = shelf;
    bytes_ = bytes;
    if (!is_used()) cache_->shelve(*this);
}

void AssetCache::collect() {
    const auto collecting = set_for_scope(collecting_, true);
    while (CachedAsset* const asset = next_to_free()) std::exchange(asset->free_, nullptr)();
    ++round_;
}

CachedAsset* AssetCache::next_to_free() const {
    for (const Queue& queue : queues_) {
        if (queue.load <= queue.budget || queue.oldest->round_ == round_) continue;
        if (queue.oldest != queue.newest || queue.oldest->shelf_ != Shelf::expected) return queue.oldest;
    }
    return nullptr;
}

void AssetCache::free_outdated() {
    while (CachedAsset* const asset = next_outdated()) std::exchange(asset->free_, nullptr)();
}

// Newest first, which is where those go that a freed one has kept.
CachedAsset* AssetCache::next_outdated() const {
    for (const Shelf shelf : {Shelf::usual, Shelf::expected}) {
        for (CachedAsset* asset = queues_[static_cast<std::size_t>(shelf)].newest; asset != nullptr;
             asset = asset->older_) {
            if (asset->is_outdated()) return asset;
        }
    }
    return nullptr;
}

void AssetCache::enter(CachedAsset& asset, Terms terms) {
    asset.cache_ = this;
    asset.shelf_ = terms.shelf;
    asset.bytes_ = terms.bytes;
    asset.whole_ = terms.whole;
    asset.free_ = std::move(terms.free);
    asset.is_outdated_ = std::move(terms.is_outdated);
    shelve(asset);
}

std::size_t AssetCache::load_of(const CachedAsset& asset) {
    constexpr std::size_t bookkeeping = 4096;  // or there would be no end to the smallest assets
    return asset.shelf_ == Shelf::regions ? 1 : std::max(asset.bytes_, bookkeeping);
}

void AssetCache::shelve(CachedAsset& asset) noexcept {
    if (asset.shelf_ == Shelf::none) return;
    Queue& queue = queues_[static_cast<std::size_t>(asset.shelf_)];
    queue.load += load_of(asset);
    // What only a freed asset had kept has done its waiting already.
    asset.round_ = collecting_ ? 0 : round_;
    asset.older_ = collecting_ ? nullptr : queue.newest;
    asset.newer_ = collecting_ ? queue.oldest : nullptr;
    (asset.older_ != nullptr ? asset.older_->newer_ : queue.oldest) = &asset;
    (asset.newer_ != nullptr ? asset.newer_->older_ : queue.newest) = &asset;
}

void AssetCache::unshelve(CachedAsset& asset) noexcept {
    if (asset.shelf_ == Shelf::none) return;
    Queue& queue = queues_[static_cast<std::size_t>(asset.shelf_)];
    queue.load -= load_of(asset);
    (asset.older_ != nullptr ? asset.older_->newer_ : queue.oldest) = asset.newer_;
    (asset.newer_ != nullptr ? asset.newer_->older_ : queue.newest) = asset.older_;
}

}  // namespace strata::detail
