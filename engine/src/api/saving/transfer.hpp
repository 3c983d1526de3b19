#pragma once

#include "api/access.hpp"
#include "api/saving/registry.hpp"
#include "base/check.hpp"
#include "base/digest.hpp"
#include "base/tagged.hpp"

#include <map>
#include <unordered_map>

namespace strata::detail {

// One pass over a layout: what an Archive writes to or reads from, and the numbers that stand for instances.
//
// The functions below each handle one part of a layout in both directions, so that the two cannot drift
// apart.
class Transfer {
public:
    // Exactly one of the three is set.
    TaggedWriter* writer = nullptr;
    TaggedReader* reader = nullptr;
    Digest* digest = nullptr;

    explicit Transfer(TaggedWriter& to) : writer(&to), archive(*this, Archive::Purpose::saving) {}
    explicit Transfer(TaggedReader& from) : reader(&from), archive(*this, Archive::Purpose::loading) {}
    explicit Transfer(Digest& into) : digest(&into), archive(*this, Archive::Purpose::hashing) {}

    World& world() const { return stage->world; }
    Simulation& engine() const { return stage->simulation; }
    SaveRegistry& registry() const { return engine().owner().state<SaveRegistry>(); }

    // A name that is likely to come up again. A loaded one lasts as long as the bytes.
    void word(std::string_view& value) const;
    // A field that holds such a name, and must be there.
    void name(std::string_view field, std::string_view& value);
    // A field that holds an instance, which must be one of the layout's.
    void member(std::string_view field, Slot& slot);
    // An instance's number in a save is its place in id order. This checks it.
    Slot slot_of_number(std::int64_t number) const;

    Archive archive;
    Stage* stage = nullptr;
    std::vector<InstanceKey> keys;       // by number
    std::vector<std::uint32_t> numbers;  // by slot; not when loading

    // Handles that have gone stale are numbered as they come up, so that those which differ still do.
    std::unordered_map<std::uint64_t, std::uint64_t> stale;
    // Shared values by their address or their offset, and by type.
    struct Shared {
        std::uint64_t offset_or_digest = 0;
        std::shared_ptr<const void> loaded{};
        std::size_t end = 0;
    };
    std::map<std::pair<std::uintptr_t, std::uint32_t>, Shared> shared;
    // The components that a type starts with and a loaded instance still lacks.
    std::vector<std::pair<InstanceKey, const DefaultComponent*>> fresh;
    std::size_t depth = 0;
    std::size_t fields_written = 0;
};

// settings.cpp: time, layers, cameras and views.
void transfer_definition(Archive& archive, LayoutDef& def);
LayoutDef definition_of(const Stage& stage);
void transfer_settings(Transfer& transfer);

// instances.cpp: poses, looks, Z order and hierarchy, and then which are destroyed.
void transfer_instances(Transfer& transfer);
void transfer_dying(Transfer& transfer);

// game_data.cpp: components and states, and for a loaded layout the `on_added` hooks.
void transfer_components(Transfer& transfer);
void transfer_states(Transfer& transfer);
void announce_components(Transfer& transfer);

// overlaps.cpp: what collision events have reported.
void transfer_overlaps(Transfer& transfer);

}  // namespace strata::detail
