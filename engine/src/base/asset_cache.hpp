// Decides when assets that nothing refers to are freed.
//
// Dropping the last reference frees nothing. The asset waits on a shelf, since a game that asks for it by
// name in every frame must not have it read in every frame, and `collect` frees those that have waited
// longest once a shelf is over its budget.
#pragma once

#include <strata/detail/asset.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>

namespace strata::detail {

class AssetCache;

// Reads a freed asset's file again.
using Reload = std::function<void()>;

// Whether a freed asset leaves its name and its Reload behind. Those of a stream's parts would pile up.
enum class Husk : std::uint8_t { left, none };

// What a save notes in order to load an asset in another process. See saving/asset_names.hpp.
struct AssetRecipe;

// Each has its own budget, so that a stream of one kind does not flush out the others.
enum class Shelf : std::uint8_t {
    usual,
    expected,  // likely to be asked for again; the latest stays, however large
    regions,   // these are all bookkeeping, and their budget is a count
    none,      // it goes only with its whole
};

class CachedAsset : public Asset {
public:
    // The deleter of its owner. One that is still in use lives on as an orphan, until it no longer is.
    struct Disown {
        void operator()(CachedAsset* asset) const noexcept;
    };

    CachedAsset() = default;
    ~CachedAsset() override = default;

    bool is_orphan() const { return cache_ == nullptr; }
    std::size_t bytes() const { return bytes_; }
    // What freeing it would give back.
    void set_bytes(std::size_t bytes) { reshelve(shelf_, bytes); }
    // Whether its file has been read again since and had changed, or it keeps an asset of which that is true.
    bool is_outdated() const { return is_outdated_ && is_outdated_(); }
    void expect_again() { reshelve(Shelf::expected, bytes_); }

private:
    friend class AssetCache;

    void on_used() noexcept override;
    void on_unused() noexcept override;
    void reshelve(Shelf shelf, std::size_t bytes);

    AssetCache* cache_ = nullptr;
    Asset* whole_ = nullptr;
    CachedAsset* older_ = nullptr;
    CachedAsset* newer_ = nullptr;
    std::size_t bytes_ = 0;
    std::uint64_t round_ = 0;  // in which it was last used
    Shelf shelf_ = Shelf::usual;
    std::function<void()> free_;
    std::function<bool()> is_outdated_;
};

template <class T = CachedAsset> using OwnedAsset = std::unique_ptr<T, CachedAsset::Disown>;

// It must outlive the owners of its assets.
class AssetCache {
public:
    static constexpr std::size_t usual_bytes = std::size_t{8} << 20;
    static constexpr std::size_t expected_bytes = std::size_t{32} << 20;
    static constexpr std::size_t region_count = 4096;

    struct Terms {
        Shelf shelf = Shelf::usual;
        std::size_t bytes = 0;
        // Is kept while this is in use, and must free this before it goes itself.
        Asset* whole = nullptr;
        // Must end the ownership.
        std::function<void()> free{};
        std::function<bool()> is_outdated{};
    };

    AssetCache() = default;
    AssetCache(const AssetCache&) = delete;
    AssetCache& operator=(const AssetCache&) = delete;
    ~AssetCache() = default;

    // It starts out unused.
    template <class T> OwnedAsset<T> add(std::unique_ptr<T> asset, Terms terms) {
        enter(*asset, std::move(terms));
        return OwnedAsset<T>(asset.release());
    }
    OwnedAsset<> add(Terms terms) { return add(std::make_unique<CachedAsset>(), std::move(terms)); }

    // Spares whatever has been in use since the last call, so no budget is too small for what a frame needs.
    void collect();
    // Frees the unused assets that are outdated, whatever the budgets. What a search for a file's contents
    // finds afterwards does not depend on what the shelves had room for.
    void free_outdated();

private:
    friend class CachedAsset;

    struct Queue {
        std::size_t budget;
        std::size_t load = 0;
        CachedAsset* oldest = nullptr;
        CachedAsset* newest = nullptr;
    };

    void enter(CachedAsset& asset, Terms terms);
    void shelve(CachedAsset& asset) noexcept;
    void unshelve(CachedAsset& asset) noexcept;
    static std::size_t load_of(const CachedAsset& asset);
    CachedAsset* next_to_free() const;
    bool free_outdated(const Queue& queue);

    std::array<Queue, 3> queues_{{{usual_bytes}, {expected_bytes}, {region_count}}};  // by Shelf
    CachedAsset* next_to_ask_ = nullptr;  // in `free_outdated`, where freeing one may free others
    std::uint64_t round_ = 1;
    bool collecting_ = false;
};

}  // namespace strata::detail
