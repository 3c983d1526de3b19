// Loading gives instances new ids, in the order of the old ones: across layouts, and with stale handles in
// their places among them. So a sorted container of handles keeps its order.
#pragma once

#include "saving/serializer.hpp"

namespace strata::detail {

// Once every handle has been written.
void save_id_order(Serializer& serializer);

class LoadedIds {
public:
    explicit LoadedIds(Serializer& serializer);

    // Has the next spawn take the id of an instance of the save.
    void prepare(std::size_t layout, std::size_t number);
    // After the last of them, and before any handle is read.
    void finish();

private:
    Serializer& serializer_;
    std::uint64_t before_;                         // the last id that was in use
    std::vector<std::vector<std::size_t>> ranks_;  // by layout and number; empty for a single layout
    std::size_t count_ = 0;
    // Each stale handle's number, and how many of the instances are older than it.
    std::vector<std::pair<std::int64_t, std::size_t>> stale_;
};

}  // namespace strata::detail
