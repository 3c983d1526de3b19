// The calls with which devices, tests and replays feed input.
#include "api/input_access.hpp"
#include "api/read_action.hpp"
#include "base/check.hpp"
#include "base/utf8.hpp"
#include "input/button_reading.hpp"
#include "input/controls.hpp"

#include <algorithm>

namespace strata {

using namespace detail;

namespace {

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

void require_utf8(std::string_view text, std::string_view what) {
    if (const auto offset = find_malformed_utf8(text))
        fail(ErrorCode::invalid_argument,
             std::string(what) + " is not UTF-8 at byte " + std::to_string(*offset));
}

void check_composition(const Composition& composition) {
    const std::string_view text = composition.text;
    require_utf8(text, "a composition's text");
    if (composition.cursor > text.size() || composition.selection > text.size() - composition.cursor ||
        find_malformed_utf8(text.substr(0, composition.cursor)) ||
        find_malformed_utf8(text.substr(composition.cursor, composition.selection))) {
        fail(ErrorCode::invalid_argument,
             "a composition's cursor and selection must lie between whole characters of its text");
    }
}

void check_screen(Vec2 size) {
    finite(size, "the screen's size");
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > 1e6)
        reject("the screen's size", "from 1 to 1,000,000 each way", size);
}

void check_snapshot(const InputSnapshot& snapshot) {
    if (snapshot.screen != Vec2{}) check_screen(snapshot.screen);
    for (const KeyName& each : snapshot.key_names) {
        checked(each.key);
        require_utf8(each.name, "a key's name");
    }
    require_utf8(snapshot.text, "a snapshot's text");
    check_composition(snapshot.composition);
    for (const ButtonChange& change : snapshot.changes) {
        if (change.control) checked(*change.control);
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

void Input::press(Control control) const {
    const ApiCall call;
    queue_of(*this).set(control_to_feed(control), true);
}

void Input::release(Control control) const {
    const ApiCall call;
    queue_of(*this).set(control_to_feed(control), false);
}

void Input::press(std::string_view action) const {
    const ApiCall call;
    queue_of(*this).drive(action_named(*this, action).name, 1);
}

void Input::release(std::string_view action) const {
    const ApiCall call;
    queue_of(*this).drive(action_named(*this, action).name, 0);
}

void Input::drive(std::string_view name, double value) const {
    const ApiCall call;
    if (has_action(name)) return queue_of(*this).drive(name, between_0_and_1(value, "an action's value"));
    if (!has_axis(name)) fail(ErrorCode::not_found, "there is no action or axis named " + in_quotes(name));
    if (std::abs(finite(value, "an axis's value")) > 1) reject("an axis's value", "between -1 and 1", value);
    drive_axis(queue_of(*this), actions_of(*this).get(name), value);
}

void Input::drive(std::string_view name, Vec2 value) const {
    const ApiCall call;
    const ActionEntry& whole = actions_of(*this).get(name, ActionEntry::Kind::vector);
    value = capped(finite(value, "a vector's value"));
    drive_axis(queue_of(*this), *whole.first, value.x);
    drive_axis(queue_of(*this), *whole.second, value.y);
}

bool detail::has_been_touched(Input input) {
    return router_of(input).has_been_touched();
}

void detail::drive_in_tick(Input input, std::string_view name, double value, ButtonReading reading) {
    router_of(input).drive(name, value, reading);
}

void Input::repeat_key(Key key) const {
    const ApiCall call;
    checked(key);
    queue_of(*this).repeat(key);
}

void Input::enter_text(std::string_view text) const {
    const ApiCall call;
    queue_of(*this).type(text);
}

void Input::compose_text(const Composition& composition) const {
    const ApiCall call;
    check_composition(composition);
    queue_of(*this).compose(composition);
}

void Input::move_pointer(Vec2 position) const {
    queue_of(*this).move_pointer(finite(position, "the pointer"));
}

void Input::scroll(Vec2 notches) const {
    queue_of(*this).scroll(finite(notches, "the wheel"));
}

void Input::touch(std::int64_t id, Vec2 position) const {
    const ApiCall call;
    queue_of(*this).touch(id, finite(position, "a touch"));
}

void Input::lift_touch(std::int64_t id) const {
    queue_of(*this).lift(id);
}

void Input::move_axis(PadAxis axis, double value, int pad) const {
    const ApiCall call;
    queue_of(*this).move_axis(pad_to_feed(pad), axis, checked_travel(axis, value));
}

void Input::connect_pad(int pad) const {
    const ApiCall call;
    queue_of(*this).set_connected(pad_to_feed(pad), true);
}

void Input::disconnect_pad(int pad) const {
    const ApiCall call;
    queue_of(*this).set_connected(pad_to_feed(pad), false);
}

void Input::resize_screen(Vec2 size) const {
    const ApiCall call;
    const bool is_viewport = size == Vec2(Access::engine_of(*this).config().viewport);
    if (!is_viewport) check_screen(size);
    queue_of(*this).resize_screen(is_viewport ? Vec2{} : size);
}

void Input::name_key(Key key, std::string_view name) const {
    const ApiCall call;
    checked(key);
    require_utf8(name, "a key's name");
    queue_of(*this).name_key(key, name);
}

void Input::release_all() const {
    queue_of(*this).release_all();
}

void Input::inject(const InputSnapshot& snapshot) const {
    const ApiCall call;
    check_snapshot(snapshot);
    queue_of(*this).inject(snapshot);
}

}  // namespace strata
