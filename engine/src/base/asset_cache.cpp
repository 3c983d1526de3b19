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

// What a freed asset has kept goes onto a shelf, for the next pass to find.
void AssetCache::free_outdated() {
    for (bool freed = true; freed;) {
        freed = false;
        for (const Shelf shelf : {Shelf::usual, Shelf::expected})
            freed |= free_outdated(queues_[static_cast<std::size_t>(shelf)]);
    }
}

// Returns whether it freed any.
bool AssetCache::free_outdated(const Queue& queue) {
    bool freed = false;
    for (next_to_ask_ = queue.newest; next_to_ask_ != nullptr;) {
        CachedAsset* const asset = std::exchange(next_to_ask_, next_to_ask_->older_);
        if (!asset->is_outdated()) continue;
        std::exchange(asset->free_, nullptr)();
        freed = true;
    }
    return freed;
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
    if (next_to_ask_ == &asset) next_to_ask_ = asset.older_;
    (asset.older_ != nullptr ? asset.older_->newer_ : queue.oldest) = asset.newer_;
    (asset.newer_ != nullptr ? asset.newer_->older_ : queue.newest) = asset.older_;
}

}  // namespace strata::detail
