#pragma once

#include "saving/asset_names.hpp"

#include <strata/font.hpp>

namespace strata::detail {

// A font whose contents come from a file. They are freed while no text shows it, and read again on demand.
// The font itself stays, since games hold plain pointers to it.
template <class Contents> class FileFont : public Font {
protected:
    explicit FileFont(Engine& engine) : engine_(engine) {}

    // Fills `contents`, and says what they weigh.
    virtual AssetCache::Terms read(std::optional<Contents>& contents) const = 0;

    // The contents last while the result does.
    AssetRef hold() const final {
        if (!asset_) {
            AssetCache::Terms terms = read(contents_);
            terms.free = [this] {
                contents_.reset();
                asset_.reset();
            };
            asset_ = asset_cache(engine_).add(std::move(terms));
        }
        return AssetRef(*asset_);
    }
    // For one who holds it.
    Contents& contents() const { return contents_.value(); }

    Engine& engine() const { return engine_; }

private:
    Engine& engine_;
    mutable std::optional<Contents> contents_;
    mutable OwnedAsset<> asset_;
};

}  // namespace strata::detail
