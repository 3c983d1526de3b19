// The handle of a timer or a tween names a layout and a serial. It goes on naming those once that has been
// carried.
#pragma once

#include "api/departure.hpp"

#include <strata/archive.hpp>
#include <strata/owner.hpp>

#include <bit>
#include <map>

namespace strata::detail {

struct RecordName {
    // As it is, so only for bytes that never leave the engine.
    void fields(Archive& archive) {
        auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Layout)>>(layout);
        archive("layout", bytes);
        archive("serial", serial);
        layout = std::bit_cast<Layout>(bytes);
    }
    auto operator<=>(const RecordName&) const = default;

    Layout layout{};
    std::uint64_t serial = 0;
};

// The layout that a record is in, given that of its handle.
template <class Record> Layout home_of(const Record& record, Layout of_handle) {
    return record.first ? record.owner.layout() : of_handle;
}

// An Owner may have been kept while its instance was carried.
inline Layout home_of(const Owner& owner) {
    return owner.instance ? owner.instance.layout() : owner.layout;
}

// One of the engine's states.
template <class System> struct CarriedRecords : TransientState {
    static CarriedRecords& of(Layout layout) { return engine_states_of(layout).get<CarriedRecords>(layout); }

    // The name by which a handle's record goes now, or else the same.
    static RecordName follow(RecordName name) {
        if (name.layout == Layout()) return name;
        const auto* const self = static_cast<const CarriedRecords*>(
            engine_states_of(name.layout).find(type_number<CarriedRecords>()));
        if (self == nullptr) return name;
        const auto found = self->now.find(name);
        return found != self->now.end() ? found->second : name;
    }

    void forget_ended() {
        std::erase_if(now, [](const auto& entry) {
            const auto& [layout, serial] = entry.second;
            return !layout || System::of(layout).table().peek(serial) == nullptr;
        });
    }

    std::map<RecordName, RecordName> now;
};

}  // namespace strata::detail
