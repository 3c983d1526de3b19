#include "ui/interface.hpp"

#include "api/departure.hpp"
#include "api/find_state.hpp"
#include "api/pose_hooks.hpp"
#include "api/tick_hooks.hpp"
#include "base/check.hpp"
#include "base/event_field.hpp"
#include "runtime/tick_order.hpp"
#include "text/translation/language_hooks.hpp"
#include "ui/saving.hpp"

#include <strata/filter.hpp>
#include <strata/saving.hpp>
#include <strata/value_widgets.hpp>

namespace strata {
namespace detail {
namespace {

// What has to happen even if the layout of the widgets has no more ticks.
struct InterfaceKeeper : TransientState {
    explicit InterfaceKeeper(Engine& owner) : engine(owner) {
        engine.on_tick_end([this] {
            if (holds_text_entry && !std::exchange(wants_text_entry, false)) {
                holds_text_entry = false;
                engine.input().set_text_entry(false);
            }
        });
        engine.on_screen_resized([this] { follow(); });
        hook_language(engine, [](Engine& changed) { changed.state<InterfaceKeeper>().follow(); });
    }

    void follow() const {
        for (const Layout layout : engine.layouts()) {
            if (auto* const widgets = find_state<Interface>(layout)) widgets->rearrange_all();
        }
    }

    Engine& engine;
    bool wants_text_entry = false, holds_text_entry = false;
};

void follow_rearrangement(Instance instance, Instance former_parent) {
    Widget* const widget = WidgetAccess::find(instance);
    if (widget == nullptr || instance.layout().restoring()) return;
    Interface& widgets = Interface::of(*widget);
    if (former_parent != instance.parent()) {
        WidgetAccess::forget_place(*widget);
        mount_widget(instance);
        if (Widget* const former = WidgetAccess::find(former_parent)) widgets.update(*former);
    }
    if (is_scrolled_column(*widget)) instance.parent().set_visible(instance.visible());
    widgets.update(*widget);
}

}  // namespace

void WidgetMark::install(Layout layout) {
    Interface::of(layout);
}

Interface::Interface(Layout layout)
    : pressed(layout), changed(layout), back(layout), dropped(layout), layout_(layout),
      step_(1 / layout.engine().config().tick_rate) {
    layout.engine().state<InterfaceKeeper>();
    layout.on_tick([this](double) { tick(); }, Phase::early, tick_order::widgets);
    on_gone(layout, Filter::with<WidgetMark>(), [this](Instance gone) {
        Widget* const parent = WidgetAccess::find(gone.parent());
        if (dynamic_cast<const ScrollBox*>(parent) != nullptr) {
            gone.parent().destroy();
        } else if (parent != nullptr) {
            update(*parent);
        } else if (focus_ != Instance()) {
            mend_focus(nullptr);
        }
    });
    hook_rearranging(layout, follow_rearrangement);
}

void Interface::update(Widget& widget, bool is_new) {
    Widget& root = WidgetAccess::rearrange(widget, is_new);
    const auto* const box = dynamic_cast<const Box*>(&root);
    if (box != nullptr && box->modal()) {
        std::erase_if(modals_, [](Instance each) { return !each || !each.visible(); });
        if (instance_of(root).visible() && std::ranges::count(modals_, instance_of(root)) == 0) {
            modals_.push_back(instance_of(root));
            instance_of(root).move_to_top();
        }
    }
    mend_focus(&root);
}

void Interface::raise_modal() const {
    if (const Widget* const top = modal()) instance_of(*top).move_to_top();
}

// A level that is loaded after its HUD was made would otherwise cover it.
void Interface::raise_layer() {
    const std::size_t count = layers_added(layout_);
    if (std::exchange(layers_seen_, count) == count) return;
    const Layer own = layout_.find_layer(interface_layer);
    Layer top_of_world;
    for (const Layer layer : layout_.layers()) {
        if (layer == own || layer.parallax() != Vec2{}) top_of_world = layer;
    }
    if (own && top_of_world != own) own.move_above(top_of_world);
}

void Interface::rearrange_all() {
    is_arranged_ = true;
    layout_.each<const WidgetRoot>([](Instance root, const WidgetRoot&) {
        if (Widget* const widget = WidgetAccess::find(root)) WidgetAccess::rearrange_all(*widget);
    });
}

WidgetState Interface::state_of(const Widget& widget) const {
    const Instance instance = instance_of(widget);
    if (!is_enabled(widget)) return WidgetState::disabled;
    if (carried_) return instance == target_ ? WidgetState::focused : WidgetState::normal;
    const bool is_gripped =
        grip_ && grip_->widget == instance &&
        (grip_->use == Grip::Use::dragging || (grip_->use == Grip::Use::pressing && hovered_ == instance));
    if (is_gripped || (is_accepting_ && instance == focus_)) return WidgetState::pressed;
    // A finger needs no cursor.
    const bool shows_focus =
        instance == focus_ && (device_ != Device::touch || WidgetAccess::is_busy(widget));
    return shows_focus || instance == hovered_ ? WidgetState::focused : WidgetState::normal;
}

void Interface::close(Instance widget) {
    widget.set_visible(false);
    closing_.push_back(widget);
}

void Interface::tick() {
    if (!is_arranged_) rearrange_all();
    raise_layer();
    const Input input = layout_.engine().input();
    if (Widget* const widget = WidgetAccess::find(focus_);
        widget != nullptr && WidgetAccess::is_busy(*widget)) {
        can_focus(*widget) ? WidgetAccess::step(*widget, input) : mend_focus(nullptr);
    }
    const bool was_modal = modal() != nullptr;
    read_pointers(input);
    read_keys(input);
    glide();
    step_tooltip();
    if (was_modal) block_input(input);
    deliver();
}

void Interface::deliver() {
    if (changed.pending_count() > 0) play(&ThemeSounds::change);
    if (pressed.pending_count() + dropped.pending_count() > 0) play(&ThemeSounds::press);
    if (back.pending_count() > 0) play(&ThemeSounds::back);
    changed.deliver();
    pressed.deliver();
    dropped.deliver();
    back.deliver();
    for (const Instance widget : std::exchange(closing_, {})) {
        if (widget) widget.destroy();
    }
}

void Interface::play(std::function<void()> ThemeSounds::* sound) const {
    // A copy, since it may set another theme.
    if (const std::function<void()> fn = layout_.engine().state<Themes>().given.sounds.*sound) fn();
}

Widget* Interface::modal() const {
    for (const Instance each : std::views::reverse(modals_)) {
        if (Widget* const widget = WidgetAccess::find(each); widget != nullptr && is_shown(*widget))
            return widget;
    }
    return nullptr;
}

void Interface::list_roots(std::vector<Widget*>& roots) const {
    if (Widget* const only = modal()) return roots.push_back(only);
    layout_.each<const WidgetRoot>([&](Instance root, const WidgetRoot&) {
        if (Widget* const widget = WidgetAccess::find(root); widget != nullptr && is_shown(*widget))
            roots.push_back(widget);
    });
    std::ranges::sort(roots, [](const Widget* a, const Widget* b) {
        return is_in_front(instance_of(*a), instance_of(*b));
    });
}

void Interface::Grip::fields(Archive& archive) {
    archive("widget", widget);
    archive("finger", finger);
    archive("start", start);
    archive("point", point);
    archive("use", use);
    if (!archive.loading()) return;
    finite(start + point, "a pointer's place");
    known(use, Use::nothing, "a pointer's use");
}

void Interface::fields(Archive& archive) {
    archive("focus", focus_, {});
    event_field(archive, "pressed", pressed);
    event_field(archive, "changed", changed);
    event_field(archive, "back", back);
    event_field(archive, "dropped", dropped);
    if (archive.hashing()) return;
    archive("layers_seen", layers_seen_);
    archive("device", device_);
    archive("earlier_focus", earlier_focus_);
    archive("modals", modals_);
    archive("accepting", is_accepting_);
    archive("keeps_accept_key", keeps_accept_key_);
    archive("held_way", held_way_);
    archive("until_repeat", until_repeat_);
    archive("mouse", mouse_);
    archive("hovered", hovered_);
    archive("grip", grip_);
    archive("gliding", gliding_);
    archive("glide_speed", glide_speed_);
    archive("carried", carried_);
    archive("ghost", ghost_);
    archive("target", target_);
    archive("rested_on", rested_on_);
    archive("tooltip", tooltip_);
    archive("until_tooltip", until_tooltip_);
    archive("closing", closing_);
    if (!archive.loading()) return;
    known(device_, Device::touch, "a device");
    finite(mouse_.value_or(Vec2{}) + glide_speed_, "a pointer's place or speed");
    held_way_ = {std::clamp(held_way_.x, -1, 1), std::clamp(held_way_.y, -1, 1)};
}

void keep_text_entry(Engine& engine) {
    auto& keeper = engine.state<InterfaceKeeper>();
    keeper.wants_text_entry = keeper.holds_text_entry = true;
    engine.input().set_text_entry(true);
}

void register_interface_saving(Engine& engine) {
    widget_type(engine);
    register_state<Interface>(engine, "strata.Interface");
    register_component<WidgetMark>(engine, "strata.Widget");
    register_component<WidgetRoot>(engine, "strata.WidgetRoot");
    register_component<Box>(engine, "strata.Box");
    register_component<Button>(engine, "strata.Button");
    register_component<Choice>(engine, "strata.Choice");
    register_component<KeyBinder>(engine, "strata.KeyBinder");
    register_component<Label>(engine, "strata.Label");
    register_component<List>(engine, "strata.List");
    register_component<PictureBox>(engine, "strata.PictureBox");
    register_component<ProgressBar>(engine, "strata.ProgressBar");
    register_component<ScrollBox>(engine, "strata.ScrollBox");
    register_component<Slider>(engine, "strata.Slider");
    register_component<TextField>(engine, "strata.TextField");
    register_component<Toggle>(engine, "strata.Toggle");
    register_dialog_saving(engine);
    register_ghost_saving(engine);
    register_keyboard_saving(engine);
}

}  // namespace detail

const Theme& current_theme(Engine& engine) {
    return engine.state<detail::Themes>().given;
}

void set_theme(Engine& engine, const Theme& theme) {
    const detail::ApiCall call;
    engine.state<detail::Themes>().set(engine, theme);
    engine.state<detail::InterfaceKeeper>().follow();
}

}  // namespace strata
