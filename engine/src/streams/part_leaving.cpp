// A part leaves: what is as it was made is dropped, and the rest of what is in it is packed.
#include "animation/instance_records.hpp"
#include "sequences/actors.hpp"
#include "streams/change_digest.hpp"
#include "streams/land.hpp"
#include "streams/subtrees.hpp"
#include "streams/travelling_listeners.hpp"

#include <ranges>

namespace strata::detail {
namespace {

class PartRemover {
public:
    PartRemover(Land& land, PlacedPart& part)
        : land_(land), world_(land.layout.world), part_(part), digest_(land.layout),
          homes_(world_.instances().slot_count()) {}

    void remove(PostponedError& error) {
        world_.settle();
        find_homes();
        find_spent_names();
        for (const Layout layout : land_.layout.engine_state.owner().layouts())
            each_actor(layout, [this](Instance actor) { actors_.insert(Access::key(actor)); });
        for (const InstanceKey key : world_.instances().members(every_type)) {
            if (world_.alive(key) && world_.parent_of(slot_of(key)) == none) sort_subtree(slot_of(key));
        }
        record_changes();
        std::vector<Instance> covers = find_covers();

        for (const Native* const native : unchanged_) world_.depart(slot_of(Access::key(native->instance)));
        Parcel parcel = pack_subtrees(land_.layout, packed_roots_, Journey::kept, error);
        land_.disown(parcel.members());
        const Party packed = party_of(parcel.members());
        land_.kept.edit(part_.part.name, [&](KeptPart& kept) {
            kept.parcel = std::move(parcel);
            kept.covers = std::move(covers);
        });
        record_wanted(packed);
    }

private:
    // The part that an instance has come with, and that part's record if it has made it.
    struct Home {
        PlacedPart* part = nullptr;
        Native* native = nullptr;
    };

    Home& home_of(Instance instance) { return homes_[slot_of(Access::key(instance))]; }

    void find_homes() {
        for (const std::unique_ptr<PlacedPart>& each : land_.placed) {
            for (const Instance guest : each->guests) {
                if (guest) home_of(guest) = {each.get()};
            }
            for (Native& native : each->natives) {
                if (native.instance) home_of(native.instance) = {each.get(), &native};
            }
        }
    }

    // Making a hero again would have effects, such as on the camera, even if it were only a stand-in. So
    // nothing is made under that name any more, and all else of the name counts as changed.
    void find_spent_names() {
        for (const Native& native : part_.natives) {
            if (native.was_resident ||
                (native.instance && has_resident_mark(world_, slot_of(Access::key(native.instance)))))
                spent_names_.insert(native.origin.name);
        }
    }

    bool is_spent(const Native& native) const {
        return spent_names_.contains(native.origin.name) ||
               (native.is_touched_up && spent_names_.contains(touch_up_name()));
    }

    bool is_unchanged(InstanceKey key, const PlacedPart* part) {
        const auto [home, native] = homes_[slot_of(key)];
        return home == part && native != nullptr && native->digest &&
               !(home == &part_ && is_spent(*native)) && native->digest == digest_.of(native->instance);
    }

    // Whether its position says which part it is in, as that of a map or a backdrop does not.
    bool is_movable(Slot slot) const {
        const Vec2 size = world_.pose(slot).bounds().size(), room = part_.part.bounds.size();
        return world_.camera_rig.aligned(world_.data(slot).layer, world_space) && !is_terrain(world_, slot) &&
               (size.x < room.x || size.y < room.y);
    }

    bool belongs_here(Slot root) const {
        const PlacedPart* const home = homes_[root].part;
        const Vec2 position = world_.data(root).position;
        if (!is_movable(root)) return home == &part_;
        if (home != nullptr && lies_in(position, home->part.bounds)) return home == &part_;
        if (lies_in(position, part_.part.bounds)) return true;
        bool is_in_another = false;
        land_.definition->source->each_part({position, position}, [&](PartId, const Rect& bounds) {
            is_in_another = is_in_another || lies_in(position, bounds);
        });
        return !is_in_another;
    }

    void sort_subtree(Slot root) {
        const PlacedPart* const home = homes_[root].part;
        if (home != &part_ && !lies_in(world_.data(root).position, part_.part.bounds)) return;
        const bool is_here = belongs_here(root);
        if (home != &part_ && !is_here) return;
        subtree_.clear();
        list_subtree(world_, root, subtree_);
        const auto stays = [&](InstanceKey key) {
            return actors_.contains(key) || has_resident_mark(world_, slot_of(key));
        };
        if (std::ranges::any_of(subtree_, stays)) return;

        if (std::ranges::all_of(subtree_, [&](InstanceKey key) { return is_unchanged(key, home); })) {
            for (const InstanceKey key : subtree_) {
                if (home == &part_) unchanged_.push_back(homes_[slot_of(key)].native);
            }
        } else if (is_here) {
            packed_roots_.push_back(root);
            packed_.insert(packed_.end(), subtree_.begin(), subtree_.end());
        }
    }

    void record_changes() {
        const std::set<const Native*> unchanged(unchanged_.begin(), unchanged_.end());
        land_.kept.edit(part_.part.name, [&](KeptPart& kept) {
            for (Native& native : part_.natives) {
                if (native.instance == Instance() || unchanged.contains(&native)) continue;
                kept.gone[native.origin] = native.instance ? native.instance : Instance();
                native.instance = {};
            }
            kept.is_touch_up_spent |= spent_names_.contains(touch_up_name());
            for (const auto& [origin, now] : kept.gone) kept.gone_names.insert(origin.name);
            for (const Native* const native : unchanged_) {
                kept.gone_names.erase(native->origin.name);
                record_edited_tiles(kept, *native);
            }
        });
    }

    static void record_edited_tiles(KeptPart& kept, const Native& native) {
        const auto* const map = native.instance.find<const Tilemap>();
        if (map == nullptr || !native.chunks) return;
        for (const ChunkPlace& place : ChunkEdits::differences(*native.chunks, ChunkEdits::digests(*map)))
            kept.patches.push_back({native.origin, place, ChunkEdits::runs(*map, place)});
    }

    // In the order of the parcel's members.
    std::vector<Instance> find_covers() {
        if (packed_.empty()) return {};
        std::map<std::pair<LayerIndex, std::int64_t>, Instance> in_z_order;
        const auto place_of = [&](Slot slot) {
            return std::pair(world_.data(slot).layer, world_.z_order().key(slot));
        };
        for (const Native* const native : unchanged_)
            in_z_order[place_of(slot_of(Access::key(native->instance)))] = native->instance;
        std::ranges::sort(packed_);
        std::vector<Instance> covers;
        for (const InstanceKey key : packed_) {
            const auto next = in_z_order.upper_bound(place_of(slot_of(key)));
            const bool is_covered =
                next != in_z_order.end() && next->first.first == world_.data(slot_of(key)).layer;
            covers.push_back(is_covered ? next->second : Instance());
        }
        return covers;
    }

    // After the removal, so that what has been dropped with them does not count.
    void record_wanted(const Party& packed) {
        Party identities;
        for (const Native* const native : unchanged_)
            identities.insert(Access::identity(native->instance).key);
        const Party listened_to = set_listeners_aside(land_.layout.engine_state, packed, identities);
        if (unchanged_.empty()) return;
        std::unordered_map<Instance, Origin> dropped;
        std::map<Origin, Instance> wanted;
        for (const Native* const native : unchanged_) {
            dropped[native->instance] = native->origin;
            if (land_.kept.refers_to(native->instance) ||
                listened_to.contains(Access::identity(native->instance).key))
                wanted[native->origin] = native->instance;
        }
        each_held_handle(land_.layout, [&](Instance handle) {
            if (const auto found = dropped.find(handle); found != dropped.end())
                wanted[found->second] = handle;
        });
        if (!wanted.empty())
            land_.kept.edit(part_.part.name, [&](KeptPart& kept) { kept.wanted.merge(wanted); });
    }

    Land& land_;
    World& world_;
    PlacedPart& part_;
    ChangeDigest digest_;
    std::vector<Home> homes_;  // by slot
    std::set<std::uint64_t> spent_names_;
    std::unordered_set<InstanceKey> actors_;  // of running sequences
    std::vector<InstanceKey> subtree_;
    std::vector<const Native*> unchanged_;  // of this part
    std::vector<Slot> packed_roots_;
    std::vector<InstanceKey> packed_;
};

}  // namespace

void remove_part(Land& land, PlacedPart& part, PostponedError& error) {
    error.run([&] { deliver_due_callbacks(part.part.layout); });
    PartRemover(land, part).remove(error);
}

}  // namespace strata::detail
