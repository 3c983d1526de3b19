#include "world/type_registry.hpp"

#include "base/check.hpp"
#include "world/component_pool.hpp"

namespace strata::detail {

namespace {

void check_components(const TypeInfo& info) {
    for (std::size_t later = 0; later < info.components.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            const ComponentType& a = *info.components[earlier].type;
            const ComponentType& b = *info.components[later].type;
            if (&a != &b && (a.as_drawable == nullptr || b.as_drawable == nullptr)) continue;
            fail(ErrorCode::invalid_argument,
                 "type " + in_quotes(info.name) + " cannot have both " + type_name(a.signature) +
                     (&a == &b ? " and another" : " and " + type_name(b.signature) + " to draw"));
        }
    }
}

}  // namespace

TypeId TypeRegistry::define(TypeInfo info) {
    check_components(info);
    if (info.name.empty()) fail(ErrorCode::invalid_argument, "a type needs a name");
    const auto [entry, is_new] = type_ids_.emplace(info.name, size32(types_));
    if (!is_new) fail(ErrorCode::invalid_argument, "there is already a type named " + in_quotes(info.name));

    info.own_group = size32(group_names_);
    group_names_.emplace_back(entry->first);
    info.groups = {info.own_group, every_type};
    for (const GroupId family : info.families) {
        if (std::ranges::count(info.groups, family) == 0) info.groups.push_back(family);
    }
    types_.push_back(std::make_unique<const TypeInfo>(std::move(info)));
    return entry->second;
}

TypeId TypeRegistry::find_type(std::string_view name) const {
    const auto entry = type_ids_.find(name);
    return entry == type_ids_.end() ? none : entry->second;
}

GroupId TypeRegistry::family(std::string_view name) {
    if (name.empty()) fail(ErrorCode::invalid_argument, "a family needs a name");
    const auto [entry, is_new] = family_ids_.emplace(name, size32(group_names_));
    if (is_new) group_names_.emplace_back(entry->first);
    return entry->second;
}

}  // namespace strata::detail
