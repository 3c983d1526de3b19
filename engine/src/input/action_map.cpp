#include "input/action_map.hpp"

#include "base/check.hpp"
#include "input/controls.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

using Kind = Named::Kind;

std::string noun(Kind kind) {
    return kind == Kind::action ? "action" : kind == Kind::axis ? "axis" : "vector";
}

Named make(std::string name, Kind kind, double dead_zone, const std::vector<Control>& controls = {}) {
    Named named{std::move(name), kind, 0};
    named.set_dead_zone(dead_zone);
    named.set_controls(controls);
    named.default_controls = named.controls;
    return named;
}

}  // namespace

void Named::set_controls(const std::vector<Control>& wanted) {
    std::vector<Control> distinct;
    for (const Control control : wanted) {
        if (std::ranges::count(distinct, checked(control)) == 0) distinct.push_back(control);
    }
    controls = std::move(distinct);
}

void Named::set_dead_zone(double wanted) {
    if (not_negative(wanted, "a dead zone") >= 1) reject("a dead zone", "below 1", wanted);
    dead_zone = wanted;
    if (first != nullptr) first->set_dead_zone(wanted);
    if (second != nullptr) second->set_dead_zone(wanted);
}

void ActionMap::define_action(std::string_view name, const std::vector<Control>& controls) {
    add({make(std::string{name}, Kind::action, default_dead_zone, controls)});
}

void ActionMap::define_axis(std::string_view name, const AxisDef& def) {
    const std::string stem{name};
    add({make(stem, Kind::axis, def.dead_zone),
         make(stem + ".negative", Kind::action, def.dead_zone, def.negative),
         make(stem + ".positive", Kind::action, def.dead_zone, def.positive)});
    link(stem, stem + ".negative", stem + ".positive");
}

void ActionMap::define_vector(std::string_view name, const VectorDef& def) {
    const std::string stem{name};
    add({make(stem, Kind::vector, def.dead_zone), make(stem + ".x", Kind::axis, def.dead_zone),
         make(stem + ".y", Kind::axis, def.dead_zone),
         make(stem + ".left", Kind::action, def.dead_zone, def.left),
         make(stem + ".right", Kind::action, def.dead_zone, def.right),
         make(stem + ".up", Kind::action, def.dead_zone, def.up),
         make(stem + ".down", Kind::action, def.dead_zone, def.down)});
    link(stem, stem + ".x", stem + ".y");
    link(stem + ".x", stem + ".left", stem + ".right");
    link(stem + ".y", stem + ".up", stem + ".down");
}

void ActionMap::add(std::vector<Named> batch) {
    for (const Named& named : batch) {
        if (named.name.empty())
            fail(ErrorCode::invalid_argument, "an input " + noun(named.kind) + " needs a name");
        if (const Named* owner = find(named.name)) {
            fail(ErrorCode::invalid_argument,
                 "there is already an input " + noun(owner->kind) + " named " + in_quotes(named.name));
        }
    }
    for (Named& named : batch) {
        Named& added = all_.emplace_back(std::move(named));
        by_name_.emplace(added.name, &added);
    }
}

void ActionMap::link(std::string_view whole, std::string_view first, std::string_view second) {
    Named& named = get(whole);
    named.first = &get(first);
    named.second = &get(second);
}

Named* ActionMap::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

bool ActionMap::has(std::string_view name, Kind kind) const {
    const Named* named = find(name);
    return named != nullptr && named->kind == kind;
}

Named& ActionMap::get(std::string_view name) const {
    Named* named = find(name);
    if (named == nullptr)
        fail(ErrorCode::not_found, "there is no action, axis or vector named " + in_quotes(name));
    return *named;
}

Named& ActionMap::get(std::string_view name, Kind kind) const {
    Named* named = find(name);
    if (named != nullptr && named->kind == kind) return *named;
    std::string message = "there is no " + noun(kind) + " named " + in_quotes(name);
    if (named != nullptr) message += ", only the " + noun(named->kind) + " of that name";
    fail(ErrorCode::not_found, message);
}

std::vector<std::string> ActionMap::action_names() const {
    std::vector<std::string> names;
    for (const Named& named : all_) {
        if (named.kind == Kind::action) names.push_back(named.name);
    }
    return names;
}

}  // namespace strata::detail
