// What the parts of a world read once between them: listings, pictures and tilesets.
#pragma once

#include <strata/function_ref.hpp>

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace strata::detail {

using Kept = std::shared_ptr<const void>;

// For any thread. It keeps nothing alive, and so knows a thing for as long as some read or part holds that.
class ReadCache {
public:
    // What is known under a key, or else what `make` returns. No lock is held meanwhile.
    Kept get(const std::string& key, FunctionRef<Kept()> make);

private:
    std::mutex mutex_;
    std::map<std::string, std::weak_ptr<const void>> known_;
    std::size_t next_sweep_ = 0;
};

// One read's way to a cache. Without one, nothing is shared.
struct SharedReads {
    explicit operator bool() const { return cache != nullptr; }
    // A key starts with a word for its type.
    template <class T, class Make> std::shared_ptr<const T> get(const std::string& key, const Make& make) {
        const auto made = [&]() -> Kept { return std::make_shared<const T>(make()); };
        return std::static_pointer_cast<const T>(cache ? kept.emplace_back(cache->get(key, made)) : made());
    }

    std::shared_ptr<ReadCache> cache{};
    std::vector<Kept> kept{};  // all that it has been given
};

}  // namespace strata::detail
