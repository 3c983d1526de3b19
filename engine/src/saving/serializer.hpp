#pragma once

#include "api/access.hpp"
#include "base/check.hpp"
#include "base/digest.hpp"
#include "base/tagged.hpp"
#include "saving/registry.hpp"

#include <map>
#include <unordered_map>

namespace strata::detail {

// One pass over a layout: what an Archive writes to or reads from, and the numbers that stand for instances.
//
// The functions below each handle one part of a layout in both directions, so that the two cannot drift
// apart.
class Serializer {
public:
    // Exactly one of the three is set.
    TaggedWriter* writer = nullptr;
    TaggedReader* reader = nullptr;
    Digest* digest = nullptr;

    explicit Serializer(TaggedWriter& to) : writer(&to), archive(*this, Archive::Purpose::saving) {}
    explicit Serializer(TaggedReader& from) : reader(&from), archive(*this, Archive::Purpose::loading) {}
    explicit Serializer(Digest& into) : digest(&into), archive(*this, Archive::Purpose::hashing) {}

    World& world() const { return layout_state->world; }
    EngineState& engine() const { return layout_state->engine_state; }
    SaveRegistry& registry() const { return engine().owner().state<SaveRegistry>(); }

    // A name that is likely to come up again. A loaded one lasts as long as the bytes.
    void word(std::string_view& value) const;
    // A field that holds such a name, and must be there.
    void name(std::string_view field, std::string_view& value);
    // A field that holds an instance, which must be one of the layout's.
    void member(std::string_view field, Slot& slot);
    // An instance's number in a save is its place in id order. This checks it.
    Slot slot_of_number(std::int64_t number) const;
    // The shared value that is next, which `contents` reads unless it has before.
    std::shared_ptr<const void> read_shared(std::uint32_t type,
                                            FunctionRef<std::shared_ptr<const void>()> contents);

    Archive archive;
    LayoutState* layout_state = nullptr;
    std::vector<InstanceKey> keys;       // by number
    std::vector<std::uint32_t> numbers;  // by slot; not when loading

    // Handles that have gone stale get negative numbers as they come up, so that those which differ still do.
    std::unordered_map<InstanceKey, std::int64_t> stale_numbers;  // not when loading
    std::unordered_map<std::int64_t, InstanceKey> stale_keys;     // when loading
    // The offset or digest of each shared value, by address and type; none while it is being written. They
    // are kept alive, so that no address is used twice.
    std::map<std::pair<std::shared_ptr<const void>, std::uint32_t>, std::optional<std::uint64_t>>
        shared_written;
    struct SharedRead {
        std::shared_ptr<const void> value{};
        std::size_t end = 0;
    };
    std::map<std::pair<std::size_t, std::uint32_t>, SharedRead> shared_read;  // by offset and type
    std::uint64_t shared_bytes = 0;                                           // of all of those
    // The components that a type starts with and a loaded instance still lacks.
    std::vector<std::pair<InstanceKey, const DefaultComponent*>> fresh;
    std::size_t depth = 0;
    std::size_t fields_written = 0;
};

// layout_properties.cpp: time, layers, cameras and views.
void serialize_definition(Archive& archive, LayoutDef& def);
LayoutDef definition_of(const LayoutState& layout_state);
void serialize_layout_properties(Serializer& serializer);

// instances.cpp: poses, looks, Z order and hierarchy, and then which are destroyed.
void serialize_instances(Serializer& serializer);
void serialize_dying(Serializer& serializer);
// Once every field has been written: where the ids of the stale handles lie among the others.
void save_stale_places(Serializer& serializer);

// components_and_states.cpp: components and states, and for a loaded layout the `on_added` hooks.
void serialize_components(Serializer& serializer);
void serialize_states(Serializer& serializer);
void announce_components(Serializer& serializer);

// overlaps.cpp: what collision events have reported.
void serialize_overlaps(Serializer& serializer);

}  // namespace strata::detail
