// The data of a layout's instances, in arrays by slot. It knows nothing of cells; World keeps those in step.
#pragma once

#include "assets/image_store.hpp"
#include "base/paged_array.hpp"
#include "base/pool.hpp"
#include "base/slot_array.hpp"
#include "geometry/pose.hpp"
#include "geometry/rotation.hpp"
#include "world/type_registry.hpp"

#include <strata/color.hpp>

#include <span>

namespace strata::detail {

// What a pose has besides position, size and angle. Most instances never change it, and share their type's.
struct Transform {
    Vec2 origin{};
    Vec2 stretch{1, 1};  // the scale with the flips as signs
    Vec2 scale{1, 1};
    glm::bvec2 flip{false, false};
    Shape shape;

    // Seen in one mirror, clockwise is anticlockwise.
    double turning_sense() const { return (stretch.x < 0) != (stretch.y < 0) ? -1 : 1; }
};

// How the frame's search for what is in view knows an instance: see DrawIndex.
enum class DrawState : std::uint8_t {
    filed,     // it is in render cells as it is now, unless there is nothing to file
    pending,   // it is new, or has changed since it was filed
    calm,      // it is loose, and has not changed since it was last looked at
    restless,  // it is loose, and has
};

// What every handle call and every move reads: one cache line.
struct alignas(64) InstanceData {
    InstanceKey key = 0;  // 0 while the slot is free
    Vec2 position{};
    Vec2 size{};
    std::uint32_t transform = none;
    std::uint32_t motion = none;  // see MotionLog
    TypeId type = none;
    LayerIndex layer = none;
    bool dying = false;
    bool collides = false;
    bool plain_box : 1 = false;  // its box is its exact shape
    bool compound : 1 = false;   // it collides by its drawable's parts
    bool owns_transform : 1 = false;
    bool turned : 1 = false;    // it has a Rotation of its own
    bool unfiled : 1 = false;   // it is known to belong in no collision cell
    bool related : 1 = false;   // it has a node in the Hierarchy
    bool rests : 1 = false;     // one of its components may be at rest
    bool still : 1 = false;     // it is in a bucket of the StillIndex
    bool restyled : 1 = false;  // its Appearance may differ from that of a new instance of its type
    bool copied : 1 = false;    // SpriteCopies may have it as it is now
    bool asleep : 1 = false;
    bool sleeps_itself : 1 = false;  // and not only with its parent
    bool restless : 1 = false;       // it has changed since that last looked at it
    bool occludes : 1 = false;
    bool departs : 1 = false;  // it is dying only because it goes elsewhere
    // Whether the slot is in each of World's work lists. These outlast the instance, as the entries do.
    struct Listed {
        bool dirty_collider = false;
        DrawState drawing = DrawState::filed;
        bool changed = false;
    } listed;
};

static_assert(sizeof(InstanceData) == 64);

// What only drawing reads.
struct Appearance {
    double opacity = 1;
    ImageId image = none;  // a counted reference; see InstanceTable::set_image
    Color tint;
    Color flash{255, 255, 255, 0};
    Blend blend = Blend::normal;
    bool visible = true;
    bool has_drawable = false;  // which it shows instead of the image
    bool timed : 1 = false;     // its image is a function of time: see World::image
    bool has_effect : 1 = false;

    // It shows an image by the usual shader, and so can be batched in a run of others.
    bool is_sprite() const { return !has_drawable && !has_effect; }
};

class InstanceTable {
public:
    InstanceTable(const TypeRegistry& types, const ImageStore& images) : types_(types), images_(images) {}
    InstanceTable(const InstanceTable&) = delete;
    InstanceTable& operator=(const InstanceTable&) = delete;
    ~InstanceTable();

    // Whether a key is current, and whether its instance is also not yet destroyed.
    bool exists(InstanceKey key) const {
        return slot_of(key) < slot_count() && data(slot_of(key)).key == key;
    }
    bool alive(InstanceKey key) const { return exists(key) && !data(slot_of(key)).dying; }
    Slot slot_count() const { return data_.extent(); }

    InstanceData& data(Slot slot) { return data_[slot]; }
    const InstanceData& data(Slot slot) const { return data_[slot]; }
    Appearance& edit_appearance(Slot slot) {
        data_[slot].restyled = true;
        return appearances_[slot];
    }
    const Appearance& appearance(Slot slot) const { return appearances_[slot]; }
    // The same, which for most scenery is found with no wait for a second line of memory.
    const Appearance& appearance(Slot slot, const InstanceData& data) const {
        return *(data.restyled ? &appearances_[slot] : &first_appearances_[data.type]);
    }
    const Transform& transform(const InstanceData& data) const { return transforms_[data.transform]; }
    const Rotation& rotation(Slot slot, const InstanceData& data) const {
        return data.turned ? rotations_[slot] : no_rotation;
    }
    const Rotation& rotation(const InstanceData& data) const { return rotation(slot_of(data.key), data); }
    // Of an instance that has `turned`, for an angle that `is_slanted`.
    void slant(Slot slot, InstanceData& data, double degrees) {
        rotations_[slot].set(degrees);
        data.plain_box = false;
    }

    // Counts the layout's instances from 1. Unlike an id it is saved, so a hash can name an instance by it.
    std::uint64_t serial(Slot slot) const { return serials_[slot]; }
    std::uint64_t last_serial() const { return last_serial_; }
    void set_last_serial(std::uint64_t serial) { last_serial_ = serial; }

    Pose pose(const InstanceData& data) const { return Pose(lanes(data, Double2(rotation(data).axis()))); }
    PoseLanes lanes(const InstanceData& data, Double2 axis) const {
        const Transform& shared = transform(data);
        return {Double2(data.position), axis, Double2(data.size) * Double2(shared.stretch),
                Double2(shared.origin)};
    }

    // For one that is upright.
    Rect plain_bounds(const InstanceData& data) const { return lanes(data, Double2(1, 0)).upright_bounds(); }

    void set_image(Slot slot, ImageId image) {
        const ImageId old = std::exchange(edit_appearance(slot).image, image);
        if (image != none) images_.asset(image).retain();
        if (old != none) images_.asset(old).release();
    }

    void set_angle(InstanceData& data, double degrees) {
        own_rotation(data).set(degrees);
        classify(data);
    }
    void set_rotation(InstanceData& data, const Rotation& rotation) {
        own_rotation(data) = rotation;
        classify(data);
    }
    // Works out `plain_box`.
    void classify(InstanceData& data) const {
        data.plain_box = rotation(data).upright() && transform(data).shape.is_whole_box() && !data.compound;
    }

    // Applies `edit` to a transform of the instance's own, and works out what follows from it.
    template <class Edit> void edit_transform(InstanceData& data, const Edit& edit) {
        if (!data.owns_transform) unshare_transform(data);
        Transform& own = transforms_[data.transform];
        edit(own);
        own.stretch = {own.flip.x ? -own.scale.x : own.scale.x, own.flip.y ? -own.scale.y : own.scale.y};
        classify(data);
    }

    // Half of a crowd faces left, so a flip alone costs no transform: a type has a shared one for each.
    void set_flip(InstanceData& data, glm::bvec2 flip);

    // An instance with its type's defaults. Throws past the limits on slots and ids.
    Slot add(std::uint64_t id, TypeId type);
    void mark_dying(Slot slot);
    // Frees a dying instance's slot.
    void remove(Slot slot);
    // Shortens the member lists of a type that has lost an instance. None may be under iteration.
    void prune_members(TypeId type);

    // The keys of a group's instances in id order, among them some that are no longer alive.
    std::span<const InstanceKey> members(GroupId group) const {
        return group < members_.size() ? std::span<const InstanceKey>(members_[group].keys)
                                       : std::span<const InstanceKey>();
    }
    std::size_t count(GroupId group) const { return group < members_.size() ? members_[group].alive : 0; }

private:
    struct GroupMembers {
        std::vector<InstanceKey> keys;
        std::size_t alive = 0;
        // Most of those that die are young, so the end of the list is pruned by itself.
        std::size_t first_young = 0;
        std::size_t young_dead = 0;
    };

    Rotation& own_rotation(InstanceData& data) {
        if (!data.turned) [[unlikely]]
            add_rotation(data);
        return rotations_[slot_of(data.key)];
    }
    void add_rotation(InstanceData& data);
    void unshare_transform(InstanceData& data);
    std::uint32_t default_transform(TypeId type, glm::bvec2 flip = {false, false});

    const TypeRegistry& types_;
    const ImageStore& images_;
    Pool<InstanceData, SlotArray<InstanceData>> data_;
    SlotArray<Appearance> appearances_;
    std::vector<Appearance> first_appearances_;  // by type
    std::vector<std::uint64_t> serials_;
    std::uint64_t last_serial_ = 0;
    PagedArray<Rotation, 1024> rotations_;
    Pool<Transform> transforms_;
    std::vector<std::uint32_t> default_transforms_;  // four for each type
    std::vector<GroupMembers> members_;              // by group
};

}  // namespace strata::detail
