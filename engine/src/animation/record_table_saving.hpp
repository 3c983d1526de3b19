// What saving timers and tweens has in common. Serials are not saved, only their order, so a layout
// whose timers have all ended is like one that never had any.
#pragma once

#include "animation/carried_records.hpp"
#include "animation/completion_callbacks.hpp"
#include "animation/record_pausing.hpp"
#include "animation/record_table.hpp"
#include "base/check.hpp"
#include "base/event_field.hpp"
#include "saving/layout_saving.hpp"

#include <strata/archive.hpp>
#include <strata/layout.hpp>

#include <map>
#include <unordered_set>

namespace strata::detail {

// The numbers that stand for one kind of handle in one save.
template <class Record> struct RecordNumbers {
    std::map<Layout, std::vector<std::uint64_t>> living;
    std::map<std::pair<Layout, std::uint64_t>, std::size_t> ended;
    std::vector<std::uint64_t> packed;  // the serials of those in a parcel, in rising order
};

// A running one is hashed as its record is, since its place among the living changes when any other ends.
template <class Record>
void hash_handle(Archive& archive, Layout& layout, std::uint64_t serial, RecordTable<Record>* table,
                 std::string_view noun) {
    Record* const record = table != nullptr ? table->peek(serial) : nullptr;
    if (record == nullptr || !is_in_save(archive, layout, noun)) {
        bool ended = serial != 0;
        archive("ended", ended);
        return;
    }
    table->hashed.watch(archive, serial);
    archive("layout", layout);
    archive.include(*record);
}

// Only one that is in the parcel can follow its handle.
template <class Record> void packed_handle_fields(Archive& archive, Layout& layout, std::uint64_t& serial) {
    const std::vector<std::uint64_t>& packed = archive.state<RecordNumbers<Record>>().packed;
    const auto found = std::ranges::lower_bound(packed, serial);
    const bool is_packed = layout == archive.layout() && found != packed.end() && *found == serial;
    std::size_t place = is_packed ? static_cast<std::size_t>(found - packed.begin()) + 1 : 0;
    archive("packed", place, 0);
    if (!archive.loading()) return;
    if (place > packed.size()) archive.refuse("there is no such timer or tween");
    layout = place != 0 ? archive.layout() : Layout();
    serial = place != 0 ? packed[place - 1] : 0;
}

// A running one is saved as its place among the living. An ended one is loaded with no layout, so that it
// can never name another, and with a number that keeps it apart from other ended ones.
// `table` is that of the handle's layout, if there is one and this is not loading.
template <class Record>
void direct_handle_fields(Archive& archive, Layout& layout, std::uint64_t& serial, RecordTable<Record>* table,
                          std::string_view noun) {
    if (is_parcel(archive)) return packed_handle_fields<Record>(archive, layout, serial);
    if (archive.comparing()) {
        bool runs = table != nullptr && table->peek(serial) != nullptr;
        archive("runs", runs);
        return;
    }
    if (archive.hashing()) return hash_handle(archive, layout, serial, table, noun);
    Layout home = archive.layout();
    std::uint32_t running = 0;
    std::uint32_t ended = 0;
    if (!archive.loading() && serial != 0) {
        auto& numbers = archive.state<RecordNumbers<Record>>();
        const bool runs = table != nullptr && table->peek(serial) != nullptr;
        if (runs && is_in_save(archive, layout, noun)) {
            const auto [living, is_new] = numbers.living.try_emplace(layout);
            if (is_new) living->second = table->living();
            running = static_cast<std::uint32_t>(std::ranges::lower_bound(living->second, serial) -
                                                 living->second.begin() + 1);
            home = layout;
        } else {
            const auto entry = numbers.ended.try_emplace({layout, serial}, numbers.ended.size() + 1).first;
            ended = static_cast<std::uint32_t>(entry->second);
        }
    }
    archive("running", running, 0);
    archive("ended", ended, 0);
    archive("layout", home, archive.layout());
    if (!archive.loading()) return;
    layout = running != 0 ? home : Layout();
    serial = running != 0 ? RecordTable<Record>::before_loaded + running : ended;
}

template <class System> void handle_fields(Archive& archive, RecordName& handle, std::string_view noun) {
    if (keeps_handles(archive) || is_carried(archive)) return handle.fields(archive);
    RecordName now = archive.loading() ? RecordName() : CarriedRecords<System>::follow(handle);
    auto* const table = now.layout ? &System::of(now.layout).table() : nullptr;
    list_constants(archive, [&] { direct_handle_fields(archive, now.layout, now.serial, table, noun); });
    if (archive.loading()) handle = now;
}

// Lists the living, oldest first, and nothing if there are none. Calls loaded(record) for each that it adds.
template <class Record, class Fn>
void table_fields(Archive& archive, RecordTable<Record>& table, const Fn& loaded) {
    if (archive.hashing()) {
        const auto list = [&](std::uint64_t serial) {
            Record* const record = table.peek(serial);
            if (record != nullptr) archive.include(*record);
            return record != nullptr;
        };
        return table.hashed.hash(archive, "running", [&] { return table.living(); }, list);
    }
    const std::vector<std::uint64_t> living = table.living();
    if (living.empty() && !archive.loading()) return;
    archive.records("running", living.size(), [&](std::size_t index) {
        if (!archive.loading()) return archive.include(*table.peek(living[index]));
        auto record = Archive::blank<Record>();
        archive.include(record);
        if (record.owner != Instance() && !record.owner.alive()) archive.refuse("its owner does not exist");
        loaded(table.add(std::move(record)));
    });
}

// Those of some instances, for a parcel. They all stand still, and are stored as if they had since time 0, so
// that they can go on by any clock.
template <class System, class Record>
void packed_fields(Archive& archive, std::string_view name, std::span<const Instance> owners) {
    std::vector<std::uint64_t>& serials = archive.state<RecordNumbers<Record>>().packed;
    if (archive.loading()) {
        const std::unordered_set<Instance> members(owners.begin(), owners.end());
        archive.records(name, 0, [&](std::size_t) {
            auto record = Archive::blank<Record>();
            archive.include(record);
            if (!members.contains(record.owner) || !record.paused_at)
                archive.refuse("a timer or a tween does not belong here");
            if (is_carried(archive)) archive("first", record.first);
            const Record& added = System::of(archive.layout()).take_in(std::move(record));
            serials.push_back(added.serial);
            if (added.first)
                CarriedRecords<System>::of(archive.layout()).now[*added.first] = {archive.layout(),
                                                                                  added.serial};
        });
        return;
    }
    auto* const system = find_state<System>(archive.layout());
    if (system == nullptr) return;
    if (is_carried(archive)) CarriedRecords<System>::of(archive.layout()).forget_ended();
    for (const Instance owner : owners)
        system->table().each_of(owner, [&](const Record& record) { serials.push_back(record.serial); });
    std::ranges::sort(serials);
    archive.records(name, serials.size(), [&](std::size_t index) {
        Record record = system->table().at(serials[index]);
        record.pause_at_time_0();
        archive.include(record);
        record.first = record.first.value_or(RecordName{archive.layout(), record.serial});
        if (is_carried(archive)) archive("first", record.first);
    });
}

// Calls fn(system, record, place) for those that `packed_fields` has listed, and that still run.
template <class System, class Record, class Fn> void each_packed(Archive& archive, const Fn& fn) {
    const std::vector<std::uint64_t>& serials = archive.state<RecordNumbers<Record>>().packed;
    for (std::size_t place = 0; place < serials.size(); ++place) {
        System& system = System::of(archive.layout());
        if (Record* const record = system.table().find(serials[place])) fn(system, *record, place);
    }
}

// A moment in layout time, which may be infinitely far off.
inline void check_moment(const Archive& archive, double moment) {
    if (!(moment >= 0)) archive.refuse("a time is negative or not a number");
}

inline void check_pause(const Archive& archive, std::optional<double> paused_at, bool asleep, bool unscaled) {
    if (asleep && !paused_at) archive.refuse("a timer or a tween both sleeps and runs");
    if (paused_at && !(*paused_at >= 0 && *paused_at <= time_of(archive.layout(), unscaled)))
        archive.refuse("a pause began at a time that has not been");
}

void register_timer_saving(Engine& engine);
void register_tween_saving(Engine& engine);

}  // namespace strata::detail
