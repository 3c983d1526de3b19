// What the mouse and fingers do with widgets.
#include "api/tick_hooks.hpp"
#include "ui/interface.hpp"

#include <strata/engine.hpp>

namespace strata::detail {
namespace {

bool keeps_pointer(const Widget& widget) {
    return WidgetAccess::blocks_pointer(widget) || widget.definition().draggable ||
           widget.definition().drop_target;
}

bool can_be_pressed(const Widget& widget) {
    return WidgetAccess::is_interactive(widget) || widget.definition().draggable;
}

// The frontmost that the pointer has anything to do with.
Widget* hit_within(Widget& widget, Vec2 point) {
    const std::optional<Vec2> own = own_point(widget, point);
    const bool is_inside = own && Rect{{}, instance_of(widget).size()}.contains(*own);
    if (!is_inside && dynamic_cast<const ScrollBox*>(&widget) != nullptr) return nullptr;
    const ChildWidgets children(widget);
    for (Widget* const child : std::views::reverse(children)) {
        if (Widget* const hit = hit_within(*child, point)) return hit;
    }
    return is_inside && (keeps_pointer(widget) || !widget.definition().tooltip.empty()) ? &widget : nullptr;
}

}  // namespace

Widget* Interface::widget_at(Vec2 point) const {
    Scratch<Widget*> roots;
    list_roots(roots);
    for (Widget* const root : roots) {
        const std::optional<Rect> clip = instance_of(*root).layer().clip();
        if (clip && !clip->contains(point)) continue;
        if (Widget* const hit = hit_within(*root, point)) return hit;
    }
    return nullptr;
}

void Interface::read_pointers(const Input& input) {
    const Vec2 mouse = input.pointer();
    // Where the mouse merely rests when a menu opens, it chooses nothing.
    const bool has_moved = std::exchange(mouse_, mouse).value_or(mouse) != mouse;
    if (!grip_) {
        if (has_moved) hover(mouse);
        for (const Touch& touch : input.touches()) {
            if (touch.pressed && begin_grip(touch.position, touch.id)) break;
        }
        if (!grip_ && input.pressed(MouseButton::left)) begin_grip(mouse, std::nullopt);
    }
    if (const double notches = input.wheel().y; notches != 0) {
        Widget* const hit = widget_at(mouse);
        const double pixels = -notches * 2 * row_height_of(layout_.engine().state<Themes>().resolved);
        nearest(hit, [&](Widget& each) { return is_enabled(each) && WidgetAccess::scroll_by(each, pixels); });
        if (!grip_ && nearest(hit, keeps_pointer) != nullptr) input.consume_pointer();
    }
    if (!grip_) return;

    Grip grip = *grip_;
    const std::span<const Touch> touches = input.touches();
    const auto touch = std::ranges::find(touches, grip.finger, &Touch::id);
    // A release that an overlay or a pause has left this layout to hear of is no click and no drop.
    const InputSnapshot& fed = fed_input(layout_.engine());
    const bool is_released =
        grip.finger
            ? touch != touches.end() && !touch->held &&
                  std::ranges::any_of(
                      fed.touches, [&](const Touch& each) { return each.id == touch->id && each.released; })
            : input.released(MouseButton::left) && fed.mouse.released.contains(MouseButton::left);
    const bool is_lost = !is_released && (grip.finger ? touch == touches.end() || !touch->held
                                                      : !input.down(MouseButton::left));
    if (!is_lost) move_grip(grip, grip.finger ? touch->position : mouse);
    grip_ = grip;
    grip.finger ? input.consume_touch(*grip.finger) : input.consume_pointer();
    if (!is_released && !is_lost) return;
    grip_.reset();
    is_lost ? put_down(false) : end_grip(grip);
    if (grip.finger || is_lost) hovered_ = {};
}

void Interface::hover(Vec2 point) {
    device_ = Device::mouse;
    Widget* const hit = widget_at(point);
    rest_on(hit);
    Widget* const pressable = nearest(hit, can_be_pressed);
    const Instance before =
        std::exchange(hovered_, pressable != nullptr ? instance_of(*pressable) : Instance());
    const Widget* const own = WidgetAccess::find(focus_);
    if (pressable == nullptr || hovered_ == before || hovered_ == focus_ || !can_focus(*pressable)) return;
    if (own != nullptr && WidgetAccess::is_busy(*own)) return;
    give_focus(*pressable, Device::mouse);
    mend_focus(nullptr);
    play(&ThemeSounds::move);
}

// False if no widget takes it.
bool Interface::begin_grip(Vec2 point, std::optional<std::int64_t> finger) {
    device_ = finger ? Device::touch : Device::mouse;
    gliding_ = {};
    if (carried_) put_down(false);
    Widget* const hit = widget_at(point);
    rest_on(finger ? hit : nullptr);
    Widget* const pressable = nearest(hit, can_be_pressed);
    Widget* const widget = pressable != nullptr ? pressable : nearest(hit, keeps_pointer);
    // Pressing anything else ends what the focused widget was busy with.
    if (Widget* const own = WidgetAccess::find(focus_); own != nullptr && own != widget) {
        WidgetAccess::focus_changed(*own, true, device_);
        mend_focus(nullptr);
    }
    if (widget == nullptr) return false;
    grip_ = {instance_of(*widget), finger, point, point};
    give_focus(*widget, device_);
    return true;
}

void Interface::move_grip(Grip& grip, Vec2 point) {
    const Vec2 before = std::exchange(grip.point, point);
    Widget* widget = WidgetAccess::find(grip.widget);
    if (widget == nullptr || !is_shown(*widget)) {
        put_down(false);
        grip.use = Grip::Use::nothing;
        return;
    }
    if (grip.use == Grip::Use::pressing) {
        choose_use(grip, *widget);
        widget = WidgetAccess::find(grip.widget);
    }
    const std::optional<Vec2> start = own_point(*widget, grip.start), own = own_point(*widget, point);
    const std::optional<Vec2> own_before = own_point(*widget, before);
    if (!start || !own || !own_before) return;
    switch (grip.use) {
    case Grip::Use::pressing: {
        const auto is_own = [&](const Widget& each) { return &each == widget; };
        if (point != before || grip.start == point)
            hovered_ = nearest(widget_at(point), is_own) != nullptr ? grip.widget : Instance();
        break;
    }
    case Grip::Use::dragging: WidgetAccess::drag(*widget, *start, *own); break;
    case Grip::Use::scrolling:
        WidgetAccess::scroll_by(*widget, own_before->y - own->y);
        glide_speed_ = (glide_speed_ + own_before->y - own->y) / 2;
        break;
    case Grip::Use::carrying: carry_to(point, widget_at(point)); break;
    case Grip::Use::nothing: break;
    }
}

// Until it has moved a little, a pointer may still be meant as a click.
void Interface::choose_use(Grip& grip, Widget& widget) {
    const Vec2 way = grip.point - grip.start;
    if (longer_side(way) < (grip.finger ? 4 : 2) * layout_.engine().state<Themes>().resolved.scale) return;
    const std::optional<Vec2> start = own_point(widget, grip.start);
    const auto scrolls = [](const Widget& each) {
        const auto* const scrolling = dynamic_cast<const ScrollingWidget*>(&each);
        return scrolling != nullptr && scrolling->overflows() && is_enabled(each);
    };
    if (is_enabled(widget) && widget.definition().draggable) {
        grip.use = Grip::Use::carrying;
        pick_up(widget);
    } else if (is_enabled(widget) && start && WidgetAccess::takes_drag(widget, *start, way)) {
        grip.use = Grip::Use::dragging;
    } else if (const Widget* const scrolling =
                   std::abs(way.y) > std::abs(way.x) ? nearest(&widget, scrolls) : nullptr) {
        grip.use = Grip::Use::scrolling;
        grip.widget = instance_of(*scrolling);
        glide_speed_ = 0;
    }
    if (grip.use == Grip::Use::pressing) return;
    hovered_ = {};
    rest_on(nullptr);
}

void Interface::end_grip(const Grip& grip) {
    Widget* const widget = WidgetAccess::find(grip.widget);
    // A finger that has rested long enough for a tooltip only wanted that.
    const bool wanted_tooltip = grip.finger && tooltip_;
    rest_on(nullptr);
    if (grip.use == Grip::Use::carrying) put_down(true);
    if (grip.use == Grip::Use::scrolling) gliding_ = grip.widget;
    if (grip.use == Grip::Use::pressing && hovered_ == grip.widget && !wanted_tooltip &&
        is_enabled(*widget)) {
        if (const std::optional<Vec2> point = own_point(*widget, grip.point))
            WidgetAccess::click(*widget, *point, device_);
    }
    mend_focus(nullptr);
}

// Content that has been flung goes on, and slows down.
void Interface::glide() {
    Widget* const widget = WidgetAccess::find(gliding_);
    if (widget == nullptr) return;
    glide_speed_ *= std::max(1 - 4 * step_, 0.0);
    if (std::abs(glide_speed_) < 0.25 || !WidgetAccess::scroll_by(*widget, glide_speed_)) gliding_ = {};
}

}  // namespace strata::detail
