// References to assets that any thread may drop, at any time, as it may a Snapshot.
#pragma once

#include "base/pool.hpp"

#include <strata/detail/asset.hpp>

#include <memory>
#include <mutex>
#include <unordered_map>

namespace strata::detail {

using AssetLease = std::shared_ptr<const void>;

class AssetLeases {
public:
    // Keeps the assets until the last copy of the result is gone. Null if there are none.
    AssetLease lend(std::vector<AssetRef> assets) {
        if (assets.empty()) return nullptr;
        for (const AssetRef& asset : assets) ++counts_[asset.get()];
        const auto lease = std::make_shared<Lease>(returned_, lent_.add(std::move(assets)));
        const std::scoped_lock lock(returned_->mutex);
        // So that giving one back cannot fail.
        if (returned_->numbers.capacity() < lent_.size()) returned_->numbers.reserve(lent_.size() * 2);
        return lease;
    }

    // Drops the references of the leases that have ended.
    void settle() {
        if (lent_.size() == 0) return;
        const std::scoped_lock lock(returned_->mutex);
        for (const std::uint32_t number : returned_->numbers) {
            for (const AssetRef& asset : lent_[number]) {
                if (--counts_[asset.get()] == 0) counts_.erase(asset.get());
            }
            lent_[number].clear();
            lent_.release(number);
        }
        returned_->numbers.clear();
    }

    // How many of the asset's references are those of leases.
    std::size_t count(const Asset& asset) const {
        const auto found = counts_.find(&asset);
        return found != counts_.end() ? found->second : 0;
    }

private:
    struct Returned {
        std::mutex mutex;
        std::vector<std::uint32_t> numbers;
    };
    struct Lease {
        Lease(std::shared_ptr<Returned> to, std::uint32_t its_number)
            : returned(std::move(to)), number(its_number) {}
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease() {
            const std::scoped_lock lock(returned->mutex);
            returned->numbers.push_back(number);
        }

        std::shared_ptr<Returned> returned;
        std::uint32_t number;
    };

    Pool<std::vector<AssetRef>> lent_;
    std::unordered_map<const Asset*, std::size_t> counts_;
    std::shared_ptr<Returned> returned_ = std::make_shared<Returned>();
};

}  // namespace strata::detail
