// A layout's timers or tweens, found by serial number, by owner and by tag.
#pragma once

#include "saving/hashed_list.hpp"

#include <strata/instance.hpp>

#include <algorithm>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace strata::detail {

// A Record has a `serial`, an `owner` (null for the layout) and a `tag`. It stays where it is until erased.
template <class Record> class RecordTable {
public:
    Record& add(Record record) {
        record.serial = ++last_serial_;
        Record& added = records_.emplace(last_serial_, std::move(record)).first->second;
        index_.emplace(added.owner.id(), added.tag, added.serial);
        hashed.touch(added.serial);
        return added;
    }
    void erase(const Record& record) {
        const std::uint64_t serial = record.serial;
        index_.erase({record.owner.id(), record.tag, serial});
        records_.erase(serial);
        hashed.remove(serial);
    }

    // Null for one whose owner is destroyed, too.
    Record* find(std::uint64_t serial) {
        Record* const found = peek(serial);
        if (found != nullptr) hashed.touch(serial);
        return found;
    }
    // The same, for one who does not write to it.
    Record* peek(std::uint64_t serial) {
        const auto found = records_.find(serial);
        if (found == records_.end()) return nullptr;
        const Instance owner = found->second.owner;
        return owner == Instance() || owner.alive() ? &found->second : nullptr;
    }
    Record* find(Instance owner, std::string_view tag) {
        const auto found = index_.lower_bound({owner.id(), tag, 0});
        if (tag.empty() || found == index_.end()) return nullptr;
        const auto& [id, name, serial] = *found;
        return id == owner.id() && name == tag ? find(serial) : nullptr;
    }
    Record& at(std::uint64_t serial) {
        hashed.touch(serial);
        return records_.at(serial);
    }

    // Calls fn(record) for each of an owner's. It may erase that record.
    template <class Fn> void each_of(Instance owner, const Fn& fn) {
        auto next = index_.lower_bound({owner.id(), {}, 0});
        while (next != index_.end() && std::get<0>(*next) == owner.id()) fn(at(std::get<2>(*next++)));
    }

    // Loaded records count on from here, past any that was started while the layout was being filled.
    static constexpr std::uint64_t before_loaded = std::uint64_t{1} << 62;
    void begin_loading() { last_serial_ = before_loaded; }
    // The serials that `find` knows, oldest first.
    std::vector<std::uint64_t> living() {
        std::vector<std::uint64_t> serials;
        for (const auto& [serial, record] : records_) {
            if (peek(serial) != nullptr) serials.push_back(serial);
        }
        std::ranges::sort(serials);
        return serials;
    }

    HashedList hashed;

private:
    std::unordered_map<std::uint64_t, Record> records_;
    std::set<std::tuple<std::uint64_t, std::string_view, std::uint64_t>> index_;  // owner, tag, serial
    std::uint64_t last_serial_ = 0;
};

}  // namespace strata::detail
