// Lets a layout's state with many records, such as its timers, be hashed at the cost of those that have
// changed.
#pragma once

#include <strata/function_ref.hpp>
#include <strata/fwd.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace strata::detail {

struct OrderedTable;

// Records have ids, of which only the order is hashed. It does nothing until the first hash.
class HashedList {
public:
    HashedList() = default;
    HashedList(const HashedList&) = delete;
    HashedList& operator=(const HashedList&) = delete;
    ~HashedList();

    // Call when a record is added or may be written to, and when it is removed.
    void touch(std::uint64_t id) {
        if (!table_.expired()) note(id, true);
    }
    void remove(std::uint64_t id) {
        if (!table_.expired()) note(id, false);
    }

    // Hashes one field, or nothing if there are no records. `all` gives their ids, and `fields` lists one's
    // fields, or returns false if it is not to count.
    void hash(Archive& archive, std::string_view name, FunctionRef<std::vector<std::uint64_t>()> all,
              FunctionRef<bool(std::uint64_t)> fields);
    // For a handle, whose hash is then renewed with the record's.
    void watch(Archive& archive, std::uint64_t id) const;

private:
    void note(std::uint64_t id, bool exists);

    std::weak_ptr<OrderedTable> table_;
};

// For the `fields` of a handle, which lists copies of values that only a write to the handle can change.
void list_constants(Archive& archive, FunctionRef<void()> fields);

}  // namespace strata::detail
