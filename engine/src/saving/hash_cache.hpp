// What a layout remembers of its last hash, so that the next one costs only what has changed.
//
// Instances, the components of a pool and the records of a system are each a table of entries. An entry has a
// digest of its own, and a table's is a sum, so one entry can be replaced without reading the others.
#pragma once

#include "saving/entry_watchers.hpp"
#include "saving/hashed_list.hpp"
#include "saving/serializer.hpp"

#include <set>

namespace strata::detail {

// By slot or by place.
struct DenseTable : EntryTable {
    void touch(std::uint64_t entry) override { stale.insert(static_cast<std::size_t>(entry)); }
    // 0 stands for no entry.
    void set(std::size_t entry, std::uint64_t digest) {
        sum += digest - std::exchange(digests[entry], digest);
    }

    PlaceSet stale;
    std::vector<std::uint64_t> digests;
    std::uint64_t sum = 0;
};

// Behind a HashedList. Its sum is over pairs of neighbours, so it depends on their order and not on their
// ids.
struct OrderedTable : EntryTable {
    void touch(std::uint64_t entry) override { stale.insert(entry); }
    void set(std::uint64_t entry, std::optional<std::uint64_t> digest);
    // What a handle to an entry watches.
    std::uint64_t topic(std::uint64_t entry) const;

    std::set<std::uint64_t> stale;
    std::map<std::uint64_t, std::uint64_t> digests;
    std::uint64_t sum = 0;
    const HashedList* list = nullptr;  // null once it is gone
};

class HashCache {
public:
    // That of the layout that has been entered, which is made or renewed if need be.
    static HashCache& open(Serializer& serializer);

    void hash_instances(Serializer& serializer, FunctionRef<void(Slot)> fields);
    // `fields` is called for a place that has an owner. The engine's own components are `trusted` to change
    // only when they are lent, whatever their `fields` read.
    void hash_pool(Serializer& serializer, ComponentPool& pool, bool trusted, FunctionRef<void(Slot)> fields);
    std::shared_ptr<OrderedTable> add_list();
    // The digest of what `fields` lists. The entry is touched again when something that it names changes.
    std::uint64_t hash_entry(Serializer& serializer, EntryTable* table, std::uint64_t entry,
                             FunctionRef<void()> fields);
    void forget(EntryTable& table, std::uint64_t entry) { watchers_.forget(table, entry); }
    // Call when a hash is complete.
    void close() { is_open_ = false; }

private:
    std::uint64_t registry_revision_ = 0;
    bool is_open_ = false;  // still so after an exception, which leaves it half done
    EntryWatchers watchers_;
    std::vector<std::pair<EntryTable*, std::uint64_t>> volatile_;  // to be hashed every time
    DenseTable instances_;
    std::vector<InstanceKey> keys_;  // by slot, as they were hashed
    std::vector<Layer> layers_;      // as they were hashed
    std::map<const ComponentPool*, DenseTable> pools_;
    std::vector<std::shared_ptr<OrderedTable>> lists_;
};

}  // namespace strata::detail
