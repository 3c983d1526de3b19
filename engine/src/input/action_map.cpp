#include "input/action_map.hpp"

#include "base/check.hpp"
#include "input/controls.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

using Kind = ActionEntry::Kind;

std::string noun(Kind kind) {
    return kind == Kind::action ? "action" : kind == Kind::axis ? "axis" : "vector";
}

ActionEntry make(std::string name, Kind kind, double dead_zone, const std::vector<Control>& controls = {}) {
    ActionEntry entry{std::move(name), kind, 0};
    entry.set_dead_zone(dead_zone);
    entry.set_controls(controls);
    entry.default_controls = entry.controls;
    return entry;
}

}  // namespace

std::vector<Control> ActionEntry::controls_with(Control control) const {
    const auto hands = [](Control each) {
        return each.device == Device::mouse ? Device::keyboard : each.device;
    };
    const auto is_replaced = [&](Control each) { return hands(each) == hands(control); };
    std::vector<Control> result = controls;
    for (Control& each : result) {
        if (is_replaced(each)) each = control.on_pad(each.pad);
    }
    if (std::ranges::any_of(controls, is_replaced)) return result;
    // One that the player has cleared still belongs to the same pad.
    const auto original = std::ranges::find_if(default_controls, is_replaced);
    result.push_back(control.on_pad(original != default_controls.end() ? original->pad : any_pad));
    return result;
}

void ActionEntry::set_controls(const std::vector<Control>& wanted) {
    std::vector<Control> distinct;
    for (const Control control : wanted) {
        if (std::ranges::count(distinct, checked(control)) == 0) distinct.push_back(control);
    }
    controls = std::move(distinct);
}

void ActionEntry::set_dead_zone(double wanted) {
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

void ActionMap::add(std::vector<ActionEntry> batch) {
    for (const ActionEntry& entry : batch) {
        if (entry.name.empty())
            fail(ErrorCode::invalid_argument, "an input " + noun(entry.kind) + " needs a name");
        if (const ActionEntry* owner = find(entry.name)) {
            fail(ErrorCode::invalid_argument,
                 "there is already an input " + noun(owner->kind) + " named " + in_quotes(entry.name));
        }
    }
    for (ActionEntry& entry : batch) {
        ActionEntry& added = all_.emplace_back(std::move(entry));
        by_name_.emplace(added.name, &added);
    }
}

void ActionMap::link(std::string_view whole, std::string_view first, std::string_view second) {
    ActionEntry& entry = get(whole);
    entry.first = &get(first);
    entry.second = &get(second);
}

void ActionMap::take_choices() {
    std::erase_if(choices_, [this](const Choices::value_type& choice) {
        if (!has(choice.first, Kind::action)) return false;
        ActionEntry& action = get(choice.first);
        action.set_controls(choice.second);
        action.rebound = true;
        return true;
    });
}

ActionEntry* ActionMap::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

bool ActionMap::has(std::string_view name, Kind kind) const {
    const ActionEntry* entry = find(name);
    return entry != nullptr && entry->kind == kind;
}

ActionEntry& ActionMap::get(std::string_view name) const {
    ActionEntry* entry = find(name);
    if (entry == nullptr)
        fail(ErrorCode::not_found, "there is no action, axis or vector named " + in_quotes(name));
    return *entry;
}

ActionEntry& ActionMap::get(std::string_view name, Kind kind) const {
    ActionEntry* entry = find(name);
    if (entry != nullptr && entry->kind == kind) return *entry;
    std::string message = "there is no " + noun(kind) + " named " + in_quotes(name);
    if (entry != nullptr) message += ", only the " + noun(entry->kind) + " of that name";
    fail(ErrorCode::not_found, message);
}

std::vector<std::string> ActionMap::action_names() const {
    std::vector<std::string> names;
    for (const ActionEntry& entry : all_) {
        if (entry.kind == Kind::action) names.push_back(entry.name);
    }
    return names;
}

}  // namespace strata::detail
