// The data of a layout's instances, in arrays by slot. It knows nothing of cells; World keeps those in step.
#pragma once

#include "base/pool.hpp"
#include "geometry/pose.hpp"
#include "world/catalog.hpp"

#include <strata/color.hpp>

#include <span>

namespace strata::detail {

// What a pose has besides position and size. Most instances never change it, and share their type's.
struct Form {
    Vec2 origin{};
    Vec2 stretch{1, 1};  // the scale with the flips as signs
    Vec2 axis{1, 0};     // of the angle
    double angle = 0;
    Vec2 scale{1, 1};
    glm::bvec2 flip{false, false};
    Shape shape;
};

// What every handle call and every move reads: one cache line.
struct alignas(64) Body {
    InstanceKey key = 0;  // 0 while the slot is free
    Vec2 position{};
    Vec2 size{};
    std::uint32_t form = none;
    std::uint32_t motion = none;  // see MotionLog
    TypeId type = none;
    LayerIndex layer = none;
    bool dying = false;
    bool collides = false;
    bool plain_box : 1 = false;  // its box is its exact shape
    bool compound : 1 = false;   // it collides by its drawable's parts
    bool owns_form : 1 = false;
    bool unfiled : 1 = false;  // it is known to belong in no collision cell
    bool related : 1 = false;  // it has a node in the Hierarchy
    // Whether the slot is in each of World's work lists. These outlast the instance, as the entries do.
    struct Listed {
        bool unrefreshed = false;
        bool undrawn = false;
        bool swept = false;
        bool changed = false;
    } listed;

    void classify(const Form& own) {
        plain_box = own.axis == Vec2{1, 0} && own.shape.is_whole_box() && !compound;
    }
};

// What only drawing reads.
struct Look {
    double opacity = 1;
    ImageId image = none;
    Color tint;
    Color flash{255, 255, 255, 0};
    Blend blend = Blend::normal;
    bool visible = true;
    bool has_drawable = false;  // which it shows instead of the image
};

class InstanceTable {
public:
    explicit InstanceTable(const Catalog& catalog) : catalog_(catalog) {}

    // Whether a key is current, and whether its instance is also not yet destroyed.
    bool exists(InstanceKey key) const {
        return slot_of(key) < slot_count() && body(slot_of(key)).key == key;
    }
    bool alive(InstanceKey key) const { return exists(key) && !body(slot_of(key)).dying; }
    Slot slot_count() const { return bodies_.extent(); }

    Body& body(Slot slot) { return bodies_[slot]; }
    const Body& body(Slot slot) const { return bodies_[slot]; }
    Look& look(Slot slot) { return looks_[slot]; }
    const Look& look(Slot slot) const { return looks_[slot]; }
    const Form& form(const Body& body) const { return forms_[body.form]; }

    Pose pose(const Body& body) const {
        const Form& shared = form(body);
        return {body.position, shared.axis, Vec2(Double2(body.size) * Double2(shared.stretch)),
                shared.origin};
    }

    // A form that no other body shares.
    Form& own_form(Body& body) {
        if (!body.owns_form) unshare_form(body);
        return forms_[body.form];
    }
    // Applies `edit` to a form of the body's own, and works out what follows from it.
    template <class Edit> void edit_form(Body& body, const Edit& edit) {
        Form& own = own_form(body);
        edit(own);
        own.stretch = {own.flip.x ? -own.scale.x : own.scale.x, own.flip.y ? -own.scale.y : own.scale.y};
        body.classify(own);
    }

    // Half of a crowd faces left, so a flip alone costs no form: a type has a shared one for each.
    void set_flip(Body& body, glm::bvec2 flip);

    // An instance with its type's defaults. Throws past the limits on slots and ids.
    Slot add(std::uint64_t id, TypeId type);
    void mark_dying(Slot slot);
    // Frees a dying instance's slot. No roster may be under iteration.
    void remove(Slot slot);

    // The keys of a group's instances in id order, among them some that are no longer alive.
    std::span<const InstanceKey> roster(GroupId group) const {
        return group < rosters_.size() ? std::span<const InstanceKey>(rosters_[group].keys)
                                       : std::span<const InstanceKey>();
    }
    std::size_t count(GroupId group) const { return group < rosters_.size() ? rosters_[group].alive : 0; }

private:
    struct Roster {
        std::vector<InstanceKey> keys;
        std::size_t alive = 0;
    };

    void unshare_form(Body& body);
    std::uint32_t default_form(TypeId type, glm::bvec2 flip = {false, false});

    const Catalog& catalog_;
    Pool<Body> bodies_;
    std::vector<Look> looks_;
    Pool<Form> forms_;
    std::vector<std::uint32_t> default_forms_;  // four for each type
    std::vector<Roster> rosters_;               // by group
};

}  // namespace strata::detail
