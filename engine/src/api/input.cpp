// Reading input, and defining actions. Feeding it is in input_feeding.cpp, and using it up in
// input_consuming.cpp.
#include "api/input_access.hpp"
#include "api/read_action.hpp"
#include "api/tick_hooks.hpp"
#include "base/check.hpp"
#include "geometry/vector.hpp"
#include "input/controls.hpp"

#include <strata/layer.hpp>

#include <algorithm>

namespace strata {

using namespace detail;

namespace {

// A recording has the bindings with which each tick began, so a tick under way must not see the player's.
void take_chosen_bindings(Input input) {
    ActionMap& actions = actions_of(input);
    if (!actions.has_choices()) return;
    Engine& engine = Access::owner(input)->owner();
    if (!is_in_tick(engine)) return actions.take_choices();
    engine.defer([&actions] { actions.take_choices(); });
}

}  // namespace

Input Engine::input() const {
    return Access::make<Input>(*engine_state_, 0);
}

Input::operator bool() const {
    return Access::owner(*this) != nullptr;
}

// Queries

const InputSnapshot& Input::snapshot() const {
    return router_of(*this).seen();
}

bool Input::down(Control control) const {
    const ApiCall call;
    return read(snapshot(), checked(control)).down();
}

bool Input::down(std::string_view action) const {
    const ApiCall call;
    return read(snapshot(), action_named(*this, action)).down();
}

bool Input::pressed(Control control) const {
    const ApiCall call;
    return read(snapshot(), checked(control)).pressed;
}

bool Input::pressed(std::string_view action) const {
    const ApiCall call;
    return read(snapshot(), action_named(*this, action)).pressed;
}

bool Input::released(Control control) const {
    const ApiCall call;
    return read(snapshot(), checked(control)).released;
}

bool Input::released(std::string_view action) const {
    const ApiCall call;
    return read(snapshot(), action_named(*this, action)).released;
}

ButtonReading detail::read_action(Input input, std::string_view name, std::span<const Control> stand_in) {
    if (input.has_action(name)) return read(input.snapshot(), action_named(input, name));
    return read(input.snapshot(), stand_in, name);
}

bool Input::pressed_or_repeated(Key key) const {
    const ApiCall call;
    return pressed(key) || snapshot().repeated.contains(key);
}

std::optional<Control> Input::pressed_control() const {
    return first_pressed(snapshot());
}

double Input::value(std::string_view action) const {
    const ApiCall call;
    return read_value(snapshot(), action_named(*this, action)).x;
}

double Input::axis(std::string_view name) const {
    const ApiCall call;
    return read_value(snapshot(), actions_of(*this).get(name, ActionEntry::Kind::axis)).x;
}

double Input::axis(PadAxis axis, int pad) const {
    const ApiCall call;
    const auto index = static_cast<std::size_t>(known(axis, PadAxis::right_trigger, "a gamepad's axis"));
    double furthest = 0;
    for (const PadState& state : pads_meant(snapshot(), checked_pad(pad))) {
        if (std::abs(state.axes[index]) > std::abs(furthest)) furthest = state.axes[index];
    }
    return furthest;
}

Vec2 Input::vector(std::string_view name) const {
    const ApiCall call;
    return read_value(snapshot(), actions_of(*this).get(name, ActionEntry::Kind::vector));
}

bool Input::pad_connected(int pad) const {
    const ApiCall call;
    return std::ranges::any_of(pads_meant(snapshot(), checked_pad(pad)), &PadState::connected);
}

Vec2 Input::pointer() const {
    const ApiCall call;
    return snapshot().pointer;
}

Vec2 Input::pointer(Layer layer) const {
    const ApiCall call;
    return pointer(layer, {});
}

Vec2 Input::pointer(Layer layer, const View& view) const {
    const ApiCall call;
    Access::layout_of_argument(layer, Access::engine_of(*this));
    return layer.from_screen(pointer(), view);
}

Vec2 Input::wheel() const {
    return snapshot().wheel;
}

std::span<const Touch> Input::touches() const {
    return snapshot().touches;
}

std::string_view Input::text() const {
    return snapshot().text;
}

const Composition& Input::composition() const {
    return snapshot().composition;
}

bool Input::text_entry() const {
    return queue_of(*this).text_entry();
}

void Input::set_text_entry(bool on) const {
    queue_of(*this).set_text_entry(on);
}

std::optional<Rect> Input::text_area() const {
    return queue_of(*this).text_area();
}

void Input::set_text_area(Rect area) const {
    const ApiCall call;
    well_formed(area, "the text area");
    queue_of(*this).set_text_area(area);
}

void Input::set_text_area(Rect area, Layer layer) const {
    const ApiCall call;
    set_text_area(area, layer, {});
}

void Input::set_text_area(Rect area, Layer layer, const View& view) const {
    const ApiCall call;
    Access::layout_of_argument(layer, Access::engine_of(*this));
    well_formed(area, "the text area");
    set_text_area(mapped_bounds(area, [&](Vec2 corner) { return layer.to_screen(corner, view); }));
}

// Definitions and bindings

void Input::define_action(std::string_view name, const std::vector<Control>& controls) const {
    const ApiCall call;
    actions_of(*this).define_action(name, controls);
    take_chosen_bindings(*this);
}

void Input::define_axis(std::string_view name, const AxisDef& def) const {
    const ApiCall call;
    actions_of(*this).define_axis(name, def);
    take_chosen_bindings(*this);
}

void Input::define_vector(std::string_view name, const VectorDef& def) const {
    const ApiCall call;
    actions_of(*this).define_vector(name, def);
    take_chosen_bindings(*this);
}

bool Input::has_action(std::string_view name) const {
    return actions_of(*this).has(name, ActionEntry::Kind::action);
}

bool Input::has_axis(std::string_view name) const {
    return actions_of(*this).has(name, ActionEntry::Kind::axis);
}

bool Input::has_vector(std::string_view name) const {
    return actions_of(*this).has(name, ActionEntry::Kind::vector);
}

std::vector<std::string> Input::actions() const {
    return actions_of(*this).action_names();
}

std::vector<Control> Input::bindings(std::string_view action) const {
    const ApiCall call;
    return action_named(*this, action).controls;
}

void Input::set_bindings(std::string_view action, const std::vector<Control>& controls) const {
    const ApiCall call;
    ActionEntry& entry = action_named(*this, action);
    entry.set_controls(controls);
    entry.rebound = true;
}

std::vector<std::string> Input::rebind(std::string_view action, Control control) const {
    const ApiCall call;
    const ActionEntry& entry = action_named(*this, action);
    set_bindings(action, entry.controls_with(checked(control)));
    const auto is_shared = [&](Control other) {
        return other.on_pad(any_pad) == control.on_pad(any_pad) &&
               std::ranges::any_of(entry.controls, [&](Control own) { return overlap(own, other); });
    };
    std::vector<std::string> others;
    for (const ActionEntry& other : actions_of(*this).all()) {
        if (&other != &entry && std::ranges::any_of(other.controls, is_shared)) others.push_back(other.name);
    }
    return others;
}

std::string Input::display_name(Control control) const {
    const ApiCall call;
    for (const auto& [key, name] : snapshot().key_names) {
        if (control == key) return name;
    }
    return standard_name(checked(control));
}

std::vector<Control> Input::default_bindings(std::string_view action) const {
    const ApiCall call;
    return action_named(*this, action).default_controls;
}

bool& detail::was_rebound(Input input, std::string_view action) {
    return action_named(input, action).rebound;
}

void detail::choose_bindings(Input input, const ActionMap::Choices& bindings) {
    actions_of(input).set_choices(bindings);
    actions_of(input).take_choices();
}

void Input::bind(std::string_view action, Control control) const {
    const ApiCall call;
    std::vector<Control> controls = bindings(action);
    controls.push_back(control);
    set_bindings(action, controls);
}

void Input::unbind(std::string_view action, Control control) const {
    const ApiCall call;
    std::vector<Control> controls = bindings(action);
    if (std::erase(controls, checked(control)) > 0) set_bindings(action, controls);
}

double Input::dead_zone(std::string_view name) const {
    const ApiCall call;
    return actions_of(*this).get(name).dead_zone;
}

void Input::set_dead_zone(std::string_view name, double dead_zone) const {
    const ApiCall call;
    actions_of(*this).get(name).set_dead_zone(dead_zone);
}

}  // namespace strata
