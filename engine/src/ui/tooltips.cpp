#include "ui/interface.hpp"

#include <strata/engine.hpp>
#include <strata/plain_widgets.hpp>

namespace strata::detail {

void Interface::rest_on(Widget* widget) {
    constexpr double seconds_before_tooltip = 0.5;
    widget = nearest(widget, [](const Widget& each) { return !each.definition().tooltip.empty(); });
    const Instance next = widget != nullptr ? instance_of(*widget) : Instance();
    if (next == rested_on_) return;
    rested_on_ = next;
    until_tooltip_ = seconds_before_tooltip;
    if (const Instance tooltip = std::exchange(tooltip_, {})) tooltip.destroy();
}

void Interface::step_tooltip() {
    if (rested_on_ == Instance()) return;
    const Widget* const widget = WidgetAccess::find(rested_on_);
    if (widget == nullptr || !is_shown(*widget)) return rest_on(nullptr);
    if (tooltip_) return;
    until_tooltip_ -= step_;
    if (until_tooltip_ < step_ / 2) show_note(*widget, widget->definition().tooltip);
}

// It lies under the widget, or over it where there is no room, and stays on the screen.
void Interface::show_note(const Widget& widget, const Phrase& text) {
    const Layer layer = instance_of(widget).layer();
    if (tooltip_) tooltip_.destroy();
    rested_on_ = instance_of(widget);
    tooltip_ = add_label(layer, text, {.align = Align::start, .panel = true});
    tooltip_.move_to_top();
    const double gap = layout_.engine().state<Themes>().resolved.scale;
    const Vec2 screen = layout_.engine().screen_size(), size = tooltip_.size();
    const Rect box = screen_box(widget);
    Vec2 corner{std::floor(box.center().x - size.x / 2), box.max.y + gap};
    if (corner.y + size.y > screen.y) corner.y = box.min.y - gap - size.y;
    widget_of(tooltip_).set_definition(
        {.offset = layer.from_screen(upper(lower(corner, screen - size), {0, 0}))});
}

}  // namespace strata::detail
