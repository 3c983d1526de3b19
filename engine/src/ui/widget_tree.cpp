#include "ui/widget_tree.hpp"

#include "api/pose_hooks.hpp"
#include "ui/box_table.hpp"

#include <strata/engine.hpp>

namespace strata::detail {

double WidgetAccess::width(const Widget& widget) {
    if (widget.def_.size.x > 0) return widget.def_.size.x;
    if (!widget.natural_width_) widget.natural_width_ = std::ceil(widget.natural_size(0).x);
    return *widget.natural_width_;
}

double WidgetAccess::height(const Widget& widget, double width) {
    if (widget.def_.size.y > 0) return widget.def_.size.y;
    if (!widget.natural_at_width_ || widget.natural_at_width_->x != width)
        widget.natural_at_width_ = Vec2{width, std::ceil(widget.natural_size(std::max(width, 1.0)).y)};
    return widget.natural_at_width_->y;
}

void WidgetAccess::place(Widget& widget, const Rect& box) {
    const Rect placed = shifted(box, widget.def_.offset);
    if (widget.placed_ != placed) {
        const Instance instance = widget.instance();
        if (!widget.placed_ || widget.placed_->size() != placed.size()) widget.is_arranged_ = false;
        const auto position_in = [&](const Rect& own) { return own.min + own.size() * instance.origin(); };
        // A panel that a tween has slid away stays away.
        const Vec2 slid = widget.placed_ ? instance.local_position() - position_in(*widget.placed_) : Vec2{};
        widget.placed_ = placed;
        jump_to(instance, position_in(placed) + slid, placed.size());
    }
    if (!std::exchange(widget.is_arranged_, true)) widget.arrange();
}

void WidgetAccess::place_root(Widget& root) {
    const Instance instance = root.instance();
    const Instance owner = instance.parent();
    const WidgetDef& def = root.def_;
    const Vec2 screen = instance.layout().engine().screen_size();
    const Vec2 room = owner ? owner.size() : screen;
    Vec2 size{def.fill_x ? room.x : def.size.x > 0 ? def.size.x : std::min(width(root), screen.x), room.y};
    if (!def.fill_y) size.y = height(root, size.x);
    if (def.size.y == 0 && root.can_shrink()) size.y = std::min(size.y, std::max(screen.y, room.y));

    // It grows from its anchor when it is scaled. On an instance, it stays at that as the instance changes
    // size.
    const Vec2 point = anchor_point(def.anchor.value_or(Anchor::top_left));
    instance.set_origin(point);
    if (owner && instance.anchor() != point) instance.set_anchor(point);
    place(root, box_within({{}, owner ? Vec2{} : room}, size, point));
}

void WidgetAccess::forget_size(Widget& widget) {
    widget.natural_width_.reset();
    widget.natural_at_width_.reset();
    widget.is_arranged_ = false;
}

Widget& WidgetAccess::rearrange(Widget& widget, bool is_new) {
    forget_size(widget);
    BoxTable::forget(widget);
    Widget* top = &widget;
    while (Widget* const parent = parent_of(*top)) {
        forget_size(*parent);
        BoxTable::note_change(*parent, top->instance(), is_new && top == &widget);
        top = parent;
    }
    place_root(*top);
    return *top;
}

void WidgetAccess::rearrange_all(Widget& root) {
    Scratch<Instance> due;
    for (due.push_back(root.instance()); !due.empty();) {
        const Instance next = due.back();
        due.pop_back();
        if (Widget* const widget = find(next)) {
            forget_size(*widget);
            BoxTable::forget(*widget);
            next.each_child([&](Instance child) { due.push_back(child); });
        }
    }
    place_root(root);
}

void mount_widget(Instance instance) {
    if (WidgetAccess::find(instance.parent()) == nullptr) {
        instance.add(WidgetRoot{});
        if (instance.parent() != Instance()) keep_upright(instance);
    } else {
        instance.remove<WidgetRoot>();
        instance.set_origin({0.5, 0.5});
        if (instance.anchor() != Vec2{}) instance.set_anchor(Vec2{});
    }
}

bool may_take_input(const Widget& widget) {
    const WidgetDef& def = widget.definition();
    if (def.draggable || def.drop_target || dynamic_cast<const ScrollBox*>(&widget) != nullptr) return true;
    if (WidgetAccess::is_interactive(widget)) return true;
    const auto* const box = dynamic_cast<const Box*>(&widget);
    return box != nullptr ? BoxTable::of(*box)->may_take_input() : !ChildWidgets(widget).empty();
}

bool is_shown(const Widget& widget) {
    const Instance instance = instance_of(widget);
    return instance.alive() && instance.shown() && instance.layer().visible();
}

bool is_enabled(const Widget& widget) {
    return nearest(const_cast<Widget*>(&widget),
                   [](const Widget& each) { return !each.definition().enabled; }) == nullptr;
}

Rect screen_box(const Widget& widget) {
    const Instance instance = instance_of(widget);
    return mapped_bounds(instance.bounds(), [&](Vec2 corner) { return instance.layer().to_screen(corner); });
}

std::optional<Vec2> own_point(const Widget& widget, Vec2 screen_point) {
    const Instance instance = instance_of(widget);
    if (!std::isnormal(instance.scale().x * instance.scale().y)) return std::nullopt;
    return instance.from_layer(instance.layer().from_screen(screen_point));
}

std::optional<Rect> box_in(const Widget& widget, const Widget& other) {
    const Instance from = instance_of(widget), to = instance_of(other);
    if (!std::isnormal(to.scale().x * to.scale().y)) return std::nullopt;
    return mapped_bounds({{}, from.size()},
                         [&](Vec2 corner) { return to.from_layer(from.to_layer(corner)); });
}

ObjectType widget_type(Engine& engine) {
    constexpr std::string_view name = "strata.Widget";
    const ObjectType known = engine.find_type(name);
    return known ? known : engine.define({.name = std::string(name), .collides = false});
}

}  // namespace strata::detail
