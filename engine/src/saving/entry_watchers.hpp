// A handle's hash changes when what it names ends, although nobody writes to the handle. So each entry of a
// hash watches the topics that it has named: an instance's or a layer's key, or OrderedTable::topic.
#pragma once

#include "base/index_map.hpp"
#include "base/pool.hpp"

namespace strata::detail {

class EntryTable {
public:
    EntryTable() = default;
    EntryTable(const EntryTable&) = delete;
    EntryTable& operator=(const EntryTable&) = delete;
    virtual ~EntryTable() = default;

    // Has an entry hashed again.
    virtual void touch(std::uint64_t entry) = 0;

private:
    friend class EntryWatchers;

    IndexMap first_watch_;  // by entry
};

class EntryWatchers {
public:
    void watch(EntryTable& table, std::uint64_t entry, std::uint64_t topic);
    // Ends all of an entry's watches.
    void forget(EntryTable& table, std::uint64_t entry);
    void notify(std::uint64_t topic) const;

private:
    // In two lists: its topic's and its entry's.
    struct Watch {
        EntryTable* table = nullptr;
        std::uint64_t entry = 0;
        std::uint64_t topic = 0;
        std::uint32_t previous = none;
        std::uint32_t next = none;
        std::uint32_t next_of_entry = none;
    };

    Pool<Watch> watches_;
    IndexMap first_;  // by topic
};

}  // namespace strata::detail
