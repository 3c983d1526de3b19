#pragma once

#include "base/ids.hpp"

#include <strata/detail/asset.hpp>
#include <strata/detail/component_type.hpp>
#include <strata/shape.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace strata::detail {

// An AnyComponent, opened.
struct DefaultComponent {
    const ComponentType* type;
    std::shared_ptr<const void> value;
    void (*copy_construct)(void* to, const void* from);
};

struct TypeInfo {
    std::string name;
    ImageId image = none;
    Vec2 size{};
    Vec2 origin{};
    Shape shape;
    bool collides = true;
    std::vector<GroupId> families;
    std::vector<DefaultComponent> components{};
    AssetRef kept_image{};
    // Filled in by the registry.
    GroupId own_group = none;
    std::vector<GroupId> groups{};  // its own, its families' and `every_type`
};

// An engine's types and families. Both only ever grow, and a type's families are fixed.
class TypeRegistry {
public:
    // Throws if the name is empty or taken.
    TypeId define(TypeInfo info);
    // `none` if there is no such type.
    TypeId find_type(std::string_view name) const;
    TypeId type_count() const { return size32(types_); }
    const TypeInfo& type(TypeId id) const { return *types_[id]; }

    // Made on first use.
    GroupId family(std::string_view name);
    std::string_view family_name(GroupId family) const { return group_names_[family]; }

    bool belongs(TypeId id, GroupId group) const {
        const std::vector<GroupId>& groups = type(id).groups;
        return std::find(groups.begin(), groups.end(), group) != groups.end();
    }

private:
    std::vector<std::unique_ptr<const TypeInfo>> types_;  // games hold views of the names
    std::map<std::string, TypeId, std::less<>> type_ids_;
    std::map<std::string, GroupId, std::less<>> family_ids_;
    std::vector<std::string_view> group_names_{"all"};
};

}  // namespace strata::detail
