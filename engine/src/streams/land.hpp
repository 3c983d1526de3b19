// The state of one layout's stream, which the steps of placing and leaving share.
#pragma once

#include "streams/kept_parts.hpp"
#include "streams/part_source.hpp"

namespace strata::detail {

struct StreamDefinition {
    std::string name;
    std::shared_ptr<PartSource> source;
    StreamOptions options;
};

// An instance that a part has made, and how that left it.
struct Native {
    void fields(Archive& archive);

    Instance instance{};  // null once it is no longer the part's own
    Origin origin{};
    std::optional<std::uint64_t> digest{};  // unset if it counts as changed, whatever it is like
    std::optional<ChunkDigests> chunks{};   // of a tilemap
    bool was_resident = false;
    bool is_touched_up = false;  // PartPlacing::touch_up has changed it
};

// The name of what PartPlacing::touch_up spawns.
std::uint64_t touch_up_name();

struct PlacedPart {
    enum class Stage : std::uint8_t { making, entering, whole, failed, withdrawn };

    void fields(Archive& archive);

    Part part{};
    std::optional<PartId> id{};  // unset if a save names a part that the source no longer has
    Stage stage = Stage::making;
    std::size_t step = 0;  // of its plan, and then the next instance to enter
    std::vector<Native> natives{};
    std::vector<Instance> guests{};                        // what has come out of its parcel, or its barrier
    std::vector<std::pair<Instance, Origin>> stand_ins{};  // while it is being made

    // These are found again after a load.
    std::unique_ptr<PartPlan> plan{};
    std::unordered_multimap<std::uint64_t, std::size_t> by_name{};  // its natives, while it is being made
    bool is_near = true;
};

struct Land {
    // Null unless it is placed, if only in part, or has failed.
    PlacedPart* find(PartId id) const {
        const auto found = by_id.find(id);
        return found != by_id.end() ? found->second : nullptr;
    }
    PlacedPart* find_named(std::string_view name) const;

    // For instances that have been packed. They no longer belong to the placed parts that brought them.
    void disown(std::span<const Instance> instances);

    LayoutState& layout;
    std::shared_ptr<const StreamDefinition> definition{};
    std::uint64_t seed = 0;
    std::vector<std::unique_ptr<PlacedPart>> placed{};  // oldest first
    std::unordered_map<PartId, PlacedPart*> by_id{};
    KeptParts kept{layout.world.identities.migrants()};
};

// Rect::contains has none of the edges, and a point on a seam must be in one part.
inline bool lies_in(Vec2 point, const Rect& bounds) {
    return point.x >= bounds.min.x && point.x < bounds.max.x && point.y >= bounds.min.y &&
           point.y < bounds.max.y;
}

// part_making.cpp. Takes steps until they have cost `budget`, or the part stands whole. Returns their cost.
// If it throws, what is kept of the part is whole. A hook's exception goes to `error`.
std::size_t advance_part(Land& land, PlacedPart& part, std::size_t budget, PostponedError& error);
// Removes what has been made of one that has thrown.
void give_up_part(PlacedPart& part);
// The same for one that is half placed, and whose changes are to be forgotten. It is begun anew in a later
// tick.
void withdraw_part(Land& land, PlacedPart& part);

// part_leaving.cpp. Keeps what has changed, and frees all that belongs to a part that stands whole.
void remove_part(Land& land, PlacedPart& part, PostponedError& error);

// stacking.cpp. New instances are in front, but a part's belong behind the hero, and its ground behind all.
void stack_newcomers(const Land& land, const PlacedPart& part, std::span<const Instance> newcomers);

}  // namespace strata::detail
