#include "world/instance_table.hpp"

#include "base/check.hpp"

namespace strata::detail {
namespace {

constexpr std::size_t most_young = 8192;

}  // namespace

InstanceTable::~InstanceTable() {
    for (Slot slot = 0; slot < appearances_.size(); ++slot) set_image(slot, none);
}

Slot InstanceTable::add(std::uint64_t id, TypeId type) {
    if (data_.size() == max_slots)
        fail(ErrorCode::limit_exceeded, "a layout holds at most 16,777,216 instances");
    if (id > max_id)
        fail(ErrorCode::limit_exceeded, "an engine makes at most 2^40 - 1 instances in its life");

    const TypeInfo& info = types_.type(type);
    const Slot slot = data_.acquire();
    data_[slot] = {.key = make_key(id, slot),
                   .size = info.size,
                   .transform = default_transform(type),
                   .type = type,
                   .collides = info.collides,
                   .plain_box = info.shape.is_whole_box(),
                   .listed = data_[slot].listed};
    serials_.resize(slot_count());
    serials_[slot] = ++last_serial_;
    appearances_.resize(slot_count());
    appearances_[slot] = {};
    set_image(slot, info.image);
    data_[slot].restyled = false;
    if (type >= first_appearances_.size()) first_appearances_.resize(type + 1);
    first_appearances_[type] = appearances_[slot];

    for (const GroupId group : info.groups) {
        if (group >= members_.size()) members_.resize(group + 1);
        GroupMembers& members = members_[group];
        if (members.keys.size() - members.first_young - members.young_dead >= most_young) {
            members.first_young = members.keys.size();
            members.young_dead = 0;
        }
        members.keys.push_back(data_[slot].key);
        ++members.alive;
    }
    return slot;
}

void InstanceTable::mark_dying(Slot slot) {
    data_[slot].dying = true;
    for (const GroupId group : types_.type(data_[slot].type).groups) {
        GroupMembers& members = members_[group];
        --members.alive;
        if (members.first_young < members.keys.size() && data_[slot].key >= members.keys[members.first_young])
            ++members.young_dead;
    }
}

void InstanceTable::remove(Slot slot) {
    InstanceData& data = data_[slot];
    if (data.owns_transform) {
        transforms_[data.transform].shape = {};
        transforms_.release(data.transform);
    }
    set_image(slot, none);
    data.key = 0;
    data.turned = false;
    data_.release(slot);
}

void InstanceTable::prune_members(TypeId type) {
    // Dropping the dead only when they are a third of a member list makes each removal constant time.
    for (const GroupId group : types_.type(type).groups) {
        GroupMembers& members = members_[group];
        std::vector<InstanceKey>& keys = members.keys;
        const auto is_dead = [this](InstanceKey key) { return !alive(key); };
        if (keys.size() * 2 > members.alive * 3) {
            std::erase_if(keys, is_dead);
            members.first_young = keys.size() - std::min(keys.size(), most_young / 2);
            members.young_dead = 0;
        } else if (members.young_dead * 3 > keys.size() - members.first_young) {
            const auto young = keys.begin() + static_cast<std::ptrdiff_t>(members.first_young);
            keys.erase(std::remove_if(young, keys.end(), is_dead), keys.end());
            members.young_dead = 0;
        }
    }
}

void InstanceTable::add_rotation(InstanceData& data) {
    rotations_.make_page(slot_of(data.key));
    data.turned = true;
}

void InstanceTable::unshare_transform(InstanceData& data) {
    data.transform = transforms_.add(transform(data));
    data.owns_transform = true;
}

void InstanceTable::set_flip(InstanceData& data, glm::bvec2 flip) {
    if (data.owns_transform) {
        edit_transform(data, [&](Transform& own) { own.flip = flip; });
    } else {
        data.transform = default_transform(data.type, flip);
    }
}

std::uint32_t InstanceTable::default_transform(TypeId type, glm::bvec2 flip) {
    const std::size_t place = std::size_t{type} * 4 + (flip.x ? 1 : 0) + (flip.y ? 2 : 0);
    if (place >= default_transforms_.size()) default_transforms_.resize(place + 1, none);
    if (default_transforms_[place] == none) {
        const TypeInfo& info = types_.type(type);
        const Vec2 stretch{flip.x ? -1 : 1, flip.y ? -1 : 1};
        default_transforms_[place] =
            transforms_.add({.origin = info.origin, .stretch = stretch, .flip = flip, .shape = info.shape});
    }
    return default_transforms_[place];
}

}  // namespace strata::detail
