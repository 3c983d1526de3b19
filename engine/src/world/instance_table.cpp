#include "world/instance_table.hpp"

#include "base/check.hpp"

namespace strata::detail {

Slot InstanceTable::add(std::uint64_t id, TypeId type) {
    if (bodies_.size() == max_slots)
        fail(ErrorCode::limit_exceeded, "a layout holds at most 16,777,216 instances");
    if (id > max_id)
        fail(ErrorCode::limit_exceeded, "an engine makes at most 2^40 - 1 instances in its life");

    const TypeInfo& info = catalog_.type(type);
    const Slot slot = bodies_.acquire();
    bodies_[slot] = {.key = make_key(id, slot),
                     .size = info.size,
                     .form = default_form(type),
                     .type = type,
                     .collides = info.collides,
                     .plain_box = info.shape.is_whole_box(),
                     .listed = bodies_[slot].listed};
    looks_.resize(slot_count());
    looks_[slot] = {};
    looks_[slot].image = info.image;

    for (const GroupId group : info.groups) {
        if (group >= rosters_.size()) rosters_.resize(group + 1);
        rosters_[group].keys.push_back(bodies_[slot].key);
        ++rosters_[group].alive;
    }
    return slot;
}

void InstanceTable::mark_dying(Slot slot) {
    bodies_[slot].dying = true;
    for (const GroupId group : catalog_.type(bodies_[slot].type).groups) --rosters_[group].alive;
}

void InstanceTable::remove(Slot slot) {
    Body& body = bodies_[slot];
    if (body.owns_form) {
        forms_[body.form].shape = {};
        forms_.release(body.form);
    }
    body.key = 0;
    bodies_.release(slot);

    // Dropping the dead only when they are a third of a roster makes each removal constant time.
    for (const GroupId group : catalog_.type(body.type).groups) {
        Roster& roster = rosters_[group];
        if (roster.keys.size() * 2 > roster.alive * 3)
            std::erase_if(roster.keys, [this](InstanceKey key) { return !alive(key); });
    }
}

void InstanceTable::unshare_form(Body& body) {
    body.form = forms_.add(form(body));
    body.owns_form = true;
}

void InstanceTable::set_flip(Body& body, glm::bvec2 flip) {
    if (body.owns_form) {
        edit_form(body, [&](Form& own) { own.flip = flip; });
    } else {
        body.form = default_form(body.type, flip);
    }
}

std::uint32_t InstanceTable::default_form(TypeId type, glm::bvec2 flip) {
    const std::size_t place = std::size_t{type} * 4 + (flip.x ? 1 : 0) + (flip.y ? 2 : 0);
    if (place >= default_forms_.size()) default_forms_.resize(place + 1, none);
    if (default_forms_[place] == none) {
        const TypeInfo& info = catalog_.type(type);
        const Vec2 stretch{flip.x ? -1 : 1, flip.y ? -1 : 1};
        default_forms_[place] =
            forms_.add({.origin = info.origin, .stretch = stretch, .flip = flip, .shape = info.shape});
    }
    return default_forms_[place];
}

}  // namespace strata::detail
