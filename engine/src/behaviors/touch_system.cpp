#include "behaviors/touch_system.hpp"

#include "api/read_action.hpp"
#include "base/check.hpp"
#include "behaviors/movement/walk_input.hpp"
#include "geometry/vector.hpp"
#include "runtime/tick_order.hpp"

#include <strata/archive.hpp>
#include <strata/engine.hpp>
#include <strata/layer.hpp>

namespace strata::detail {
namespace {

bool takes_fingers(Instance control) {
    const Vec2 extent = control.size() * control.scale();
    return control.shown() && control.layer().visible() && extent.x != 0 && extent.y != 0;
}

// From the middle of a control, in its radii.
Vec2 offset_on(Instance control, const Touch& finger) {
    return control.from_layer(control.layer().from_screen(finger.position)) / control.size() * 2.0 - 1.0;
}

template <class Component> void give_size(Layout layout, double side, bool& has_new_controls) {
    layout.on_added<Component>([&has_new_controls, side](Instance instance, Component&) {
        has_new_controls = true;
        if (instance.size() == Vec2{} && !instance.layout().restoring()) instance.snap_size({side, side});
    });
}

}  // namespace

TouchSystem::TouchSystem(Layout layout) : layout_(layout), input_(layout.engine().input()) {
    layout.on_tick([this](double) { step(); }, Phase::early, tick_order::touch_controls);
    give_size<TouchStick>(layout, 112, has_new_controls_);
    give_size<TouchButton>(layout, 64, has_new_controls_);
}

bool TouchSystem::has_seen_finger() const {
    return was_touched_ || has_been_touched(input_);
}

void TouchSystem::step() {
    if (has_new_controls_) check_names();
    const std::span<const Touch> fingers = input_.touches();
    const bool is_idle = fingers.empty() && !has_fingers_ && !has_new_controls_ && pulls_.empty();
    has_new_controls_ = false;
    has_fingers_ = !fingers.empty();
    if (is_idle) return;

    for (const Touch& finger : fingers) {
        if (finger.pressed) give(finger);
    }
    layout_.each<TouchStick>(
        [&](Instance instance, TouchStick& stick) { step_stick(instance, stick, fingers); });
    layout_.each<TouchButton>(
        [&](Instance instance, TouchButton& button) { step_button(instance, button, fingers); });
    drive_actions();
}

void TouchSystem::check_names() const {
    layout_.each<const TouchStick>([&](Instance, const TouchStick& stick) {
        require_move_action(input_, stick.def_.vector, true, "TouchStickDef::vector");
    });
    layout_.each<const TouchButton>([&](Instance, const TouchButton& button) {
        require_button_action(input_, button.def_.action, "TouchButtonDef::action");
    });
}

// To the nearest control. A thumb hides what it aims at, so each reaches a little past its edge.
void TouchSystem::give(const Touch& finger) const {
    double least = 1.25;
    Instance nearest;
    const auto consider = [&](Instance control) {
        if (!takes_fingers(control)) return;
        const double distance = length(offset_on(control, finger));
        if (distance > least || (distance == least && nearest && control < nearest)) return;
        least = distance;
        nearest = control;
    };
    // An id that lands again is another finger.
    layout_.each<TouchStick>([&](Instance instance, TouchStick& stick) {
        if (stick.finger_ == finger.id) stick.finger_.reset();
        if (!stick.finger_) consider(instance);
    });
    layout_.each<TouchButton>([&](Instance instance, TouchButton& button) {
        std::erase(button.fingers_, finger.id);
        consider(instance);
    });
    if (!nearest) return;
    if (auto* const stick = nearest.find<TouchStick>()) {
        stick->finger_ = finger.id;
    } else {
        nearest.get<TouchButton>().fingers_.push_back(finger.id);
    }
}

// Consumes a control's finger. Null if it has gone.
const Touch* TouchSystem::follow(Instance control, std::int64_t id, std::span<const Touch> fingers) const {
    const auto finger = std::ranges::find(fingers, id, &Touch::id);
    if (finger == fingers.end() || !takes_fingers(control)) return nullptr;
    input_.consume_touch(id);
    return &*finger;
}

void TouchSystem::step_stick(Instance instance, TouchStick& stick, std::span<const Touch> fingers) {
    const Touch* const finger = stick.finger_ ? follow(instance, *stick.finger_, fingers) : nullptr;
    if (finger == nullptr || !finger->held) {
        stick.finger_.reset();
        stick.knob_ = {};
        return;
    }
    const Vec2 offset = offset_on(instance, *finger) / knob_travel;
    stick.knob_ = std::isfinite(offset.x + offset.y) ? capped(offset) : Vec2{};
    const double travel = std::min(length(stick.knob_), 1.0);
    if (travel <= stick.def_.dead_zone) return;
    const Vec2 way = stick.knob_ / travel * ((travel - stick.def_.dead_zone) / (1 - stick.def_.dead_zone));
    const std::string& name = stick.def_.vector;
    if (input_.has_axis(name)) return pull(name, way.x < 0 ? ".negative" : ".positive", std::abs(way.x));
    pull(name, way.x < 0 ? ".left" : ".right", std::abs(way.x));
    pull(name, way.y < 0 ? ".up" : ".down", std::abs(way.y));
}

void TouchSystem::step_button(Instance instance, TouchButton& button, std::span<const Touch> fingers) {
    std::erase_if(button.fingers_, [&](std::int64_t id) {
        const Touch* const finger = follow(instance, id, fingers);
        if (finger != nullptr) pull(button.def_.action, "", finger->held ? 1 : 0, finger->pressed);
        return finger == nullptr || !finger->held;
    });
}

void TouchSystem::pull(std::string_view name, std::string_view part, double value, bool tapped) {
    name_.assign(name).append(part);
    auto found = std::ranges::find(pulls_, name_, &Pull::action);
    if (found == pulls_.end()) found = pulls_.insert(found, {.action = name_});
    found->value = std::max(found->value, std::min(value, 1.0));
    found->tapped = found->tapped || tapped;
}

void TouchSystem::drive_actions() {
    for (Pull& each : pulls_) {
        const double value = std::exchange(each.value, 0);
        const bool was_down = std::exchange(each.down, is_down_at(value, each.down));
        const bool pressed = (std::exchange(each.tapped, false) || each.down) && !was_down;
        const bool released = (was_down || pressed) && !each.down;
        if (value > 0 || released) drive_in_tick(input_, each.action, value, {each.down, pressed, released});
    }
    std::erase_if(pulls_, [](const Pull& each) { return !each.down; });
}

void TouchSystem::Pull::fields(Archive& archive) {
    archive("action", action);
    if (archive.loading()) down = true;
}

void TouchSystem::fields(Archive& archive) {
    if (archive.loading() || !pulls_.empty()) archive("down", pulls_);
    if (archive.hashing()) return;
    bool touched = has_seen_finger();
    archive("touched", touched, false);
    if (archive.loading()) was_touched_ = touched;
}

}  // namespace strata::detail
