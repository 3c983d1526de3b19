#include "api/access.hpp"
#include "api/tick_hooks.hpp"
#include "base/check.hpp"
#include "base/utf8.hpp"
#include "input/button_reading.hpp"
#include "input/controls.hpp"

#include <strata/input.hpp>

#include <algorithm>

namespace strata {

using namespace detail;

namespace {

using Kind = ActionEntry::Kind;

InputQueue& queue(const Input& input, CallSite site = CallSite::current()) {
    return Access::engine_of(input, site).input();
}

ActionMap& names(const Input& input, CallSite site = CallSite::current()) {
    return Access::engine_of(input, site).actions();
}

ActionEntry& action_named(const Input& input, std::string_view name) {
    return names(input).get(name, Kind::action);
}

std::size_t pad_to_feed(int pad) {
    return static_cast<std::size_t>(std::max(checked_pad(pad), 0));
}

Control control_to_feed(Control control) {
    if (checked(control).device == Device::touch) {
        fail(ErrorCode::invalid_argument, "a finger needs an id and a position; use touch and lift_touch");
    }
    return control.on_pad(std::max(control.pad, 0));
}

void drive_axis(InputQueue& input, const ActionEntry& axis, double value) {
    input.drive(axis.first->name, value < 0 ? -value : 0);
    input.drive(axis.second->name, value > 0 ? value : 0);
}

void check(const InputSnapshot& snapshot) {
    if (const auto offset = find_malformed_utf8(snapshot.text)) {
        fail(ErrorCode::invalid_argument,
             "a snapshot's text is not UTF-8 at byte " + std::to_string(*offset));
    }
    finite(snapshot.pointer, "the pointer");
    finite(snapshot.wheel, "the wheel");
    for (const Touch& touch : snapshot.touches) finite(touch.position, "a touch");
    for (const DrivenAction& action : snapshot.driven) between_0_and_1(action.value, "a driven action");
    for (const PadState& pad : snapshot.pads) {
        for (std::size_t axis = 0; axis < pad.axes.size(); ++axis) {
            checked_travel(static_cast<PadAxis>(axis), pad.axes[axis]);
        }
    }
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
    return queue(*this).current();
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
    return read(snapshot(), checked(control)).pressed();
}

bool Input::pressed(std::string_view action) const {
    const ApiCall call;
    return read(snapshot(), action_named(*this, action)).pressed();
}

bool Input::released(Control control) const {
    const ApiCall call;
    return read(snapshot(), checked(control)).released();
}

bool Input::released(std::string_view action) const {
    const ApiCall call;
    return read(snapshot(), action_named(*this, action)).released();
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
    return read_value(snapshot(), names(*this).get(name, Kind::axis)).x;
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
    return read_value(snapshot(), names(*this).get(name, Kind::vector));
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

bool Input::text_entry() const {
    return queue(*this).text_entry();
}

void Input::set_text_entry(bool on) const {
    queue(*this).set_text_entry(on);
}

// Definitions and bindings

void Input::define_action(std::string_view name, const std::vector<Control>& controls) const {
    const ApiCall call;
    names(*this).define_action(name, controls);
}

void Input::define_axis(std::string_view name, const AxisDef& def) const {
    const ApiCall call;
    names(*this).define_axis(name, def);
}

void Input::define_vector(std::string_view name, const VectorDef& def) const {
    const ApiCall call;
    names(*this).define_vector(name, def);
}

bool Input::has_action(std::string_view name) const {
    return names(*this).has(name, Kind::action);
}

bool Input::has_axis(std::string_view name) const {
    return names(*this).has(name, Kind::axis);
}

bool Input::has_vector(std::string_view name) const {
    return names(*this).has(name, Kind::vector);
}

std::vector<std::string> Input::actions() const {
    return names(*this).action_names();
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

std::vector<Control> Input::default_bindings(std::string_view action) const {
    const ApiCall call;
    return action_named(*this, action).default_controls;
}

bool& detail::was_rebound(Input input, std::string_view action) {
    return action_named(input, action).rebound;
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
    return names(*this).get(name).dead_zone;
}

void Input::set_dead_zone(std::string_view name, double dead_zone) const {
    const ApiCall call;
    names(*this).get(name).set_dead_zone(dead_zone);
}

// Feeding

void Input::press(Control control) const {
    const ApiCall call;
    queue(*this).set(control_to_feed(control), true);
}

void Input::release(Control control) const {
    const ApiCall call;
    queue(*this).set(control_to_feed(control), false);
}

void Input::press(std::string_view action) const {
    const ApiCall call;
    queue(*this).drive(action_named(*this, action).name, 1);
}

void Input::release(std::string_view action) const {
    const ApiCall call;
    queue(*this).drive(action_named(*this, action).name, 0);
}

void Input::drive(std::string_view name, double value) const {
    const ApiCall call;
    if (has_action(name)) return queue(*this).drive(name, between_0_and_1(value, "an action's value"));
    if (!has_axis(name)) fail(ErrorCode::not_found, "there is no action or axis named " + in_quotes(name));
    if (std::abs(finite(value, "an axis's value")) > 1) reject("an axis's value", "between -1 and 1", value);
    drive_axis(queue(*this), names(*this).get(name), value);
}

void Input::drive(std::string_view name, Vec2 value) const {
    const ApiCall call;
    const ActionEntry& whole = names(*this).get(name, Kind::vector);
    value = capped(finite(value, "a vector's value"));
    drive_axis(queue(*this), *whole.first, value.x);
    drive_axis(queue(*this), *whole.second, value.y);
}

void Input::repeat_key(Key key) const {
    const ApiCall call;
    checked(key);
    queue(*this).repeat(key);
}

void Input::enter_text(std::string_view text) const {
    const ApiCall call;
    queue(*this).type(text);
}

void Input::move_pointer(Vec2 position) const {
    queue(*this).move_pointer(finite(position, "the pointer"));
}

void Input::scroll(Vec2 notches) const {
    queue(*this).scroll(finite(notches, "the wheel"));
}

void Input::touch(std::int64_t id, Vec2 position) const {
    const ApiCall call;
    queue(*this).touch(id, finite(position, "a touch"));
}

void Input::lift_touch(std::int64_t id) const {
    queue(*this).lift(id);
}

void Input::move_axis(PadAxis axis, double value, int pad) const {
    const ApiCall call;
    queue(*this).move_axis(pad_to_feed(pad), axis, checked_travel(axis, value));
}

void Input::connect_pad(int pad) const {
    const ApiCall call;
    queue(*this).set_connected(pad_to_feed(pad), true);
}

void Input::disconnect_pad(int pad) const {
    const ApiCall call;
    queue(*this).set_connected(pad_to_feed(pad), false);
}

void Input::release_all() const {
    queue(*this).release_all();
}

void Input::inject(const InputSnapshot& snapshot) const {
    const ApiCall call;
    check(snapshot);
    queue(*this).inject(snapshot);
}

}  // namespace strata
