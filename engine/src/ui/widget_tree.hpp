// Finding one's way among widgets, laying them out, and what the rest of this folder may ask of them.
#pragma once

#include "base/scratch.hpp"
#include "ui/look.hpp"

#include <strata/containers.hpp>

namespace strata::detail {

// Every widget has the first, and those whose parents are no widgets the second too.
struct WidgetMark {
    static constexpr bool never_sleeps = true;
    static void install(Layout layout);
};
struct WidgetRoot {
    static constexpr bool never_sleeps = true;
};

struct WidgetAccess {
    // Null for an instance that is no widget. No hash reads a widget's fields, so nothing needs to know that
    // they may be written.
    static Widget* drawn_by(Instance instance) {
        return const_cast<Widget*>(dynamic_cast<const Widget*>(instance.drawable()));
    }
    // Null for a null or destroyed instance too.
    static Widget* find(Instance instance) { return instance ? drawn_by(instance) : nullptr; }
    static Instance instance(const Widget& widget) { return widget.instance(); }

    // What it takes if it is given all the room that it likes.
    static double width(const Widget& widget);
    static double height(const Widget& widget, double width);
    // Gives a widget its box in its parent's pixels.
    static void place(Widget& widget, const Rect& box);
    // Lays out the widgets around one whose size may have changed, and returns their root. A new one has just
    // become its parent's last child.
    static Widget& rearrange(Widget& widget, bool is_new);
    // The same where the size of everything in a root may have.
    static void rearrange_all(Widget& root);
    // Gives a widget that has just been spawned its def, and its place.
    static void introduce(Widget& widget, const WidgetDef& def);
    static void forget_place(Widget& widget) { widget.placed_.reset(); }

    static void paint(const Widget& widget, Canvas& canvas, const Rect& box) { widget.paint(canvas, box); }
    static bool can_shrink(const Widget& widget) { return widget.can_shrink(); }
    static WidgetValue value(const Widget& widget) { return widget.reported_value(); }
    static bool is_interactive(const Widget& widget) { return widget.is_interactive(); }
    static bool blocks_pointer(const Widget& widget) { return widget.blocks_pointer(); }
    static bool is_busy(const Widget& widget) { return widget.is_busy(); }
    static void focus_changed(Widget& widget, bool has_it, Device device) {
        widget.focus_changed(has_it, device);
    }
    static void accept(Widget& widget, Device device) { widget.accept(device); }
    static void click(Widget& widget, Vec2 point, Device device) { widget.click(point, device); }
    static bool steer(Widget& widget, glm::ivec2 way) { return widget.steer(way); }
    static bool turn_pages(Widget& widget, int pages) { return widget.turn_pages(pages); }
    static bool go_back(Widget& widget) { return widget.go_back(); }
    static bool takes_drag(const Widget& widget, Vec2 start, Vec2 way) {
        return widget.takes_drag(start, way);
    }
    static void drag(Widget& widget, Vec2 start, Vec2 point) { widget.drag(start, point); }
    static bool scroll_by(Widget& widget, double pixels) { return widget.scroll_by(pixels); }
    static void step(Widget& widget, const Input& input) { widget.step(input); }

private:
    static void forget_size(Widget& widget);
    static void place_root(Widget& root);
};

inline Instance instance_of(const Widget& widget) {
    return WidgetAccess::instance(widget);
}
inline Engine& engine_of(const Widget& widget) {
    return instance_of(widget).layout().engine();
}
inline Widget* parent_of(const Widget& widget) {
    return WidgetAccess::find(instance_of(widget).parent());
}

// The first of a widget and those around it that passes a test; null if none does, or `from` is null.
template <class Test> Widget* nearest(Widget* from, const Test& test) {
    while (from != nullptr && !test(*from)) from = parent_of(*from);
    return from;
}
inline Widget& root_of(Widget& widget) {
    return *nearest(&widget, [](const Widget& each) { return parent_of(each) == nullptr; });
}

// Games hold the column from `add_scroll_column`, and its frame goes along with it.
inline bool is_scrolled_column(const Widget& widget) {
    return dynamic_cast<const ScrollBox*>(parent_of(widget)) != nullptr;
}

// The widgets directly in another that are not hidden.
struct ChildWidgets : Scratch<Widget*> {
    explicit ChildWidgets(const Widget& parent) {
        instance_of(parent).each_child([this](Instance child) {
            if (Widget* const widget = WidgetAccess::find(child); widget != nullptr && child.visible())
                push_back(widget);
        });
    }
};

// Makes an instance a root or a part of a box, as suits its parent.
void mount_widget(Instance instance);

// False if neither it nor anything in it can take input, at whatever size. A box knows without looking.
bool may_take_input(const Widget& widget);
bool is_shown(const Widget& widget);
// It and those around it are.
bool is_enabled(const Widget& widget);
// Its box on the screen, and the point of its own pixels that lies at a point of the screen.
Rect screen_box(const Widget& widget);
std::optional<Vec2> own_point(const Widget& widget, Vec2 screen_point);
// The same box in the pixels of another widget; nothing if that has been scaled to nothing.
std::optional<Rect> box_in(const Widget& widget, const Widget& other);

// Makes sure that the engine has the type, which loading needs too.
ObjectType widget_type(Engine& engine);

}  // namespace strata::detail
