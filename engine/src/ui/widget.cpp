#include "api/pose_hooks.hpp"
#include "base/check.hpp"
#include "base/scope_guard.hpp"
#include "ui/interface.hpp"

#include <strata/archive.hpp>
#include <strata/engine.hpp>
#include <strata/filter.hpp>

namespace strata {

using namespace detail;

namespace {

constexpr ParentOptions widget_following{.z_order = true, .visibility = true, .opacity = true};

void check_def(const WidgetDef& def) {
    if (def.anchor) known(*def.anchor, Anchor::bottom_right, "an anchor");
    // So that no sum of them overflows.
    if (longer_side(finite(def.offset, "a widget's offset")) > 1e12)
        reject("a widget's offset", "within 1e12", def.offset);
    if (longer_side(not_negative(def.size, "a widget's size")) > 1e12)
        reject("a widget's size", "within 1e12", def.size);
}

Subscription hear(Event<> Interface::* event, Instance widget, Event<>::Callback fn) {
    return (Interface::of(widget_of(widget)).*event).subscribe(widget, "", std::move(fn));
}

Subscription hear(Event<> Interface::* event, Layout layout, std::string_view name, Event<>::Callback fn) {
    if (name.empty()) fail(ErrorCode::invalid_argument, "the widget's name is empty");
    return (Interface::of(layout).*event).subscribe(Filter::with<WidgetMark>(), name, std::move(fn));
}

Event<>::Callback with_value(std::function<void(const WidgetValue&)> fn) {
    if (!fn) return nullptr;
    return [fn = std::move(fn)](Instance source) {
        if (const Widget* const widget = WidgetAccess::find(source)) fn(WidgetAccess::value(*widget));
    };
}

}  // namespace

WidgetParent::WidgetParent(Layout owner) : layer(owner.find_layer(interface_layer)) {
    if (!layer)
        layer = owner.add_layer(
            {.name = std::string(interface_layer), .parallax = {0, 0}, .zoom_rate = 0, .collides = false});
}

double WidgetValue::number() const {
    if (text_)
        fail(ErrorCode::invalid_argument, "the callback takes a number, but this widget's value is a text");
    return number_;
}

WidgetValue::operator const std::string&() const {
    if (!text_)
        fail(ErrorCode::invalid_argument, "the callback takes a text, but this widget's value is a number");
    return *text_;
}

void Widget::set_definition(const WidgetDef& def) {
    const ApiCall call;
    check_def(def);
    if (def.anchor != def_.anchor || def.offset != def_.offset) placed_.reset();
    def_ = def;
    size_changed();
}

void Widget::set_enabled(bool enabled) {
    if (std::exchange(def_.enabled, enabled) != enabled) size_changed();
}

WidgetState Widget::state() const {
    return instance() ? Interface::of(*this).state_of(*this) : WidgetState::normal;
}

const Theme& Widget::theme() const {
    return instance().layout().engine().state<Themes>().resolved;
}

void Widget::size_changed() {
    if (instance() && !instance().layout().restoring()) Interface::of(*this).update(*this);
}

void Widget::report_press() const {
    Interface::of(*this).pressed.post(instance(), def_.name);
    for (Widget* outer = parent_of(*this); outer != nullptr; outer = parent_of(*outer))
        outer->child_pressed(instance());
}

void Widget::report_change() const {
    Interface::of(*this).changed.post(instance(), def_.name);
}

void Widget::draw(Canvas& canvas) const {
    for (const Widget* outer = parent_of(*this); outer != nullptr; outer = parent_of(*outer)) {
        if (dynamic_cast<const ScrollBox*>(outer) == nullptr) continue;
        if (const std::optional<Rect> window = box_in(*outer, *this)) canvas.push_clip(*window);
    }
    const Rect box{{0, 0}, canvas.size()};
    paint(canvas, box);
    if ((def_.draggable || def_.drop_target) && !is_interactive() && state() != WidgetState::normal &&
        state() != WidgetState::disabled)
        Skin{.edge = theme().accent}.draw(canvas, box, theme().scale);
}

void Widget::fields(Archive& archive) {
    if (archive.hashing()) return;
    archive("name", def_.name, {});
    archive("anchor", def_.anchor, std::nullopt);
    archive("offset", def_.offset, {});
    archive("size", def_.size, {});
    archive("fill_x", def_.fill_x, false);
    archive("fill_y", def_.fill_y, false);
    archive("tooltip", def_.tooltip, {});
    archive("enabled", def_.enabled, true);
    archive("draggable", def_.draggable, false);
    archive("drop_target", def_.drop_target, false);
    archive("placed", placed_);
    if (archive.loading()) check_def(def_);
}

void WidgetAccess::introduce(Widget& widget, const WidgetDef& def) {
    // A game's `on_added` hook may already have had it laid out.
    if (widget.placed_ || widget.instance().layout().restoring()) return widget.set_definition(def);
    widget.def_ = def;
    Interface::of(widget).update(widget, true);
}

Instance detail::spawn_widget(const WidgetParent& parent, const WidgetDef& def,
                              FunctionRef<Widget&(Instance)> add) {
    check_def(def);
    const Layer layer = parent.instance ? parent.instance.layer() : parent.layer;  // it may have been carried
    const Instance made = layer.spawn(widget_type(layer.layout().engine()), {});
    ScopeGuard undo{[&] { made.destroy(); }};
    if (parent.instance != Instance()) adopt(made, parent.instance, widget_following);
    made.add(WidgetMark{});
    Interface& widgets = Interface::of(made.layout());
    ++widgets.widgets_made;
    mount_widget(made);
    if (made.has<WidgetRoot>()) widgets.raise_modal();
    WidgetAccess::introduce(add(made), def);
    undo.dismiss();
    return made;
}

Widget& widget_of(Instance instance) {
    const ApiCall call;
    Widget* const widget = WidgetAccess::drawn_by(instance);
    if (widget == nullptr)
        fail(ErrorCode::invalid_argument, "instance " + std::to_string(instance.id()) + " is no widget");
    return *widget;
}

Instance find_widget(Layout layout, std::string_view name) {
    const ApiCall call;
    Instance found;
    layout.each<const WidgetMark>([&](Instance each, const WidgetMark&) {
        const Widget* const widget = WidgetAccess::find(each);
        if (widget != nullptr && widget->definition().name == name && (!found || each < found)) found = each;
    });
    return found;
}

Instance get_widget(Layout layout, std::string_view name) {
    const ApiCall call;
    const Instance found = find_widget(layout, name);
    if (!found)
        fail(ErrorCode::not_found,
             "the layout " + in_quotes(layout.name()) + " has no widget named " + in_quotes(name));
    return found;
}

void move_widget(Instance widget, const WidgetParent& parent) {
    const ApiCall call;
    if (is_scrolled_column(widget_of(widget))) widget = widget.parent();
    if (widget.parent() == parent.instance) widget.set_parent({});
    widget.set_parent(parent.instance, widget_following);
    if (parent.instance == Instance()) widget.move_to_layer(parent.layer);
}

Instance focused_widget(Layout layout) {
    const Instance focus = Interface::of(layout).focus();
    return focus ? focus : Instance();
}

void focus_widget(Instance widget) {
    const ApiCall call;
    Interface& widgets = Interface::of(widget_of(widget));
    widgets.give_focus(widget_of(widget), widgets.device() == Device::pad ? Device::pad : Device::keyboard);
}

Subscription on_pressed(Instance widget, std::function<void()> fn) {
    const ApiCall call;
    return hear(&Interface::pressed, widget, ignoring_source(std::move(fn)));
}

Subscription on_pressed(Layout layout, std::string_view name, std::function<void()> fn) {
    const ApiCall call;
    return hear(&Interface::pressed, layout, name, ignoring_source(std::move(fn)));
}

Subscription on_changed(Instance widget, std::function<void(const WidgetValue&)> fn) {
    const ApiCall call;
    return hear(&Interface::changed, widget, with_value(std::move(fn)));
}

Subscription on_changed(Layout layout, std::string_view name, std::function<void(const WidgetValue&)> fn) {
    const ApiCall call;
    return hear(&Interface::changed, layout, name, with_value(std::move(fn)));
}

Subscription on_back(Instance widget, std::function<void()> fn) {
    const ApiCall call;
    return hear(&Interface::back, widget, ignoring_source(std::move(fn)));
}

Subscription on_back(Layout layout, std::string_view name, std::function<void()> fn) {
    const ApiCall call;
    return hear(&Interface::back, layout, name, ignoring_source(std::move(fn)));
}

Subscription on_dropped(Instance target, std::function<void(Instance)> fn) {
    const ApiCall call;
    return Interface::of(widget_of(target)).dropped.subscribe(target, "", ignoring_source(std::move(fn)));
}

Subscription on_dropped(Layout layout, std::function<void(Instance, Instance)> fn) {
    const ApiCall call;
    return Interface::of(layout).dropped.subscribe(Filter::with<WidgetMark>(), "", std::move(fn));
}

}  // namespace strata
