// Which widget has the focus, and what keys and gamepads do with it.
#include "ui/interface.hpp"

#include <strata/engine.hpp>

namespace strata::detail {
namespace {

constexpr double first_repeat_seconds = 0.4, repeat_seconds = 0.08;

std::optional<Control> first_pressed(const Input& input, const std::vector<Control>& controls) {
    const auto found =
        std::ranges::find_if(controls, [&](Control control) { return input.pressed(control); });
    return found == controls.end() ? std::nullopt : std::optional(*found);
}

// Returns whether any is down.
bool consume_held(const Input& input, const std::vector<Control>& controls) {
    bool is_any_down = false;
    for (const Control control : controls) {
        if (!input.down(control)) continue;
        is_any_down = true;
        input.consume(control);
    }
    return is_any_down;
}

// The nearest that lies wholly in a direction. Being off to the side counts for more than being far.
Widget* nearest_towards(const Rect& from, glm::ivec2 way, std::span<Widget* const> candidates,
                        bool only_in_line) {
    const int along = way.x != 0 ? 0 : 1, across = 1 - along;
    Widget* best = nullptr;
    double least = 0;
    for (Widget* const candidate : candidates) {
        const Rect box = screen_box(*candidate);
        const double ahead =
            way[along] > 0 ? box.min[along] - from.max[along] : from.min[along] - box.max[along];
        const double aside = std::max(box.min[across] - from.max[across], from.min[across] - box.max[across]);
        if (ahead < -0.25 * std::min(box.size()[along], from.size()[along]) || (only_in_line && aside >= 0))
            continue;
        const double cost =
            ahead + 4 * std::max(aside, 0.0) + 0.01 * std::abs(box.center()[across] - from.center()[across]);
        if (best != nullptr && cost >= least - 1e-6) continue;
        best = candidate;
        least = cost;
    }
    return best;
}

bool is_hud(const Widget& widget) {
    const auto* const box = dynamic_cast<const Box*>(&widget);
    return box != nullptr && !box->focusable();
}

// What is not in a menu takes the focus only for as long as it needs the keys, as a text field on a HUD does.
bool is_in_menu(Widget& widget) {
    return parent_of(widget) != nullptr && nearest(&widget, is_hud) == nullptr;
}

void scroll_into_view(Widget& widget) {
    for (Widget* outer = parent_of(widget); outer != nullptr; outer = parent_of(*outer)) {
        auto* const scrolling = dynamic_cast<ScrollBox*>(outer);
        const std::optional<Rect> box = scrolling != nullptr ? box_in(widget, *outer) : std::nullopt;
        if (box)
            scrolling->scroll_into_view(box->min.y + scrolling->scroll(), box->max.y + scrolling->scroll());
    }
}

}  // namespace

bool Interface::can_focus(const Widget& widget) const {
    const bool is_wanted = carried_ ? widget.definition().drop_target
                                    : WidgetAccess::is_interactive(widget) || widget.definition().draggable;
    if (!is_wanted || !is_shown(widget) || !is_enabled(widget)) return false;
    auto& own = const_cast<Widget&>(widget);
    const Widget* const blocker = modal();
    return blocker == nullptr || &root_of(own) == blocker;
}

void Interface::set_focus(Widget* widget, Device device) {
    const Instance next = widget != nullptr ? instance_of(*widget) : Instance();
    if (next == focus_) return;
    if (Widget* const former = WidgetAccess::find(focus_)) {
        WidgetAccess::focus_changed(*former, false, device);
        // Each menu is come back to where it was left.
        const Widget* const root = &root_of(*former);
        std::erase_if(earlier_focus_, [&](Instance each) {
            Widget* const other = WidgetAccess::find(each);
            return other == nullptr || (&root_of(*other) == root && is_shown(*other) && is_shown(*former));
        });
        std::erase(earlier_focus_, focus_);
        if (is_in_menu(*former)) earlier_focus_.push_back(focus_);
    }
    focus_ = next;
    is_accepting_ = false;
    if (widget != nullptr) WidgetAccess::focus_changed(*widget, true, device);
}

void Interface::give_focus(Widget& widget, Device device) {
    if (!can_focus(widget)) return;
    set_focus(&widget, device);
    if (device == Device::mouse || device == Device::touch) return;
    scroll_into_view(widget);
    if (carried_) carry_to(screen_box(widget).center(), &widget);
}

// With a `changed_root`, no other can have gained a widget to give it to.
void Interface::mend_focus(Widget* changed_root) {
    Widget* const own = WidgetAccess::find(focus_);
    if (own != nullptr && (carried_ ? is_shown(*own) : can_focus(*own)) &&
        (is_in_menu(*own) || WidgetAccess::is_busy(*own) || carried_))
        return;
    const bool had_it = focus_ != Instance();
    set_focus(nullptr, device_);
    for (std::size_t at = earlier_focus_.size(); at-- > 0;) {
        Widget* const earlier = WidgetAccess::find(earlier_focus_[at]);
        if (earlier != nullptr && can_focus(*earlier)) return set_focus(earlier, device_);
    }
    Scratch<Widget*> roots, found;
    had_it || changed_root == nullptr ? list_roots(roots) : roots.push_back(changed_root);
    for (Widget* const root : roots) {
        list_focusable(*root, found);
        if (!found.empty()) return set_focus(found.front(), device_);
    }
}

void Interface::list_focusable(Widget& within, std::vector<Widget*>& found) const {
    // Each new widget asks while none has the focus, so what can offer none is not searched.
    if (!instance_of(within).visible() || !within.definition().enabled || is_hud(within) ||
        !may_take_input(within))
        return;
    if (can_focus(within) && is_in_menu(within)) found.push_back(&within);
    for (Widget* const child : ChildWidgets(within)) list_focusable(*child, found);
}

// It looks in the nearest box first, so a scrolled column is not left before its end.
Widget* Interface::neighbour(Widget& from, glm::ivec2 way, bool wraps) const {
    const Rect box = screen_box(from);
    Scratch<Widget*> candidates;
    const auto search = [&](bool only_in_line) {
        std::erase(candidates, &from);
        return nearest_towards(box, way, candidates, only_in_line);
    };
    for (Widget* outer = parent_of(from); outer != nullptr; outer = parent_of(*outer)) {
        candidates.clear();
        list_focusable(*outer, candidates);
        if (Widget* const found = search(way.x != 0)) return found;
    }
    Scratch<Widget*> roots;
    list_roots(roots);
    candidates.clear();
    for (Widget* const root : roots) list_focusable(*root, candidates);
    if (Widget* const found = search(false)) return found;
    // From far off on the other side.
    return wraps ? nearest_towards(shifted(box, Vec2{way} * -1e7), way, candidates, way.x != 0) : nullptr;
}

void Interface::read_keys(const Input& input) {
    const auto& controls = layout_.engine().state<MenuControls>();
    if (keeps_accept_key_ && !is_accepting_ && !first_pressed(input, controls.accept))
        keeps_accept_key_ = consume_held(input, controls.accept);
    if (held_way_ == glm::ivec2{} && !is_accepting_ && !input.pressed_control()) return;
    const std::optional<Control> going_back = first_pressed(input, controls.back);
    if (going_back && go_back()) {
        device_ = going_back->device;
        input.consume(*going_back);
    }
    // Nothing tells of a layer that has been shown or hidden.
    mend_focus(nullptr);
    if (!focus_) {
        held_way_ = {};
        return;
    }
    read_direction(input, controls);
    read_pages(input, controls);
    if (input.pressed(Key::tab)) {
        device_ = Device::keyboard;
        go_to_next(input.down(Key::left_shift) || input.down(Key::right_shift));
        input.consume(Key::tab);
    }
    const std::optional<Control> accepted = first_pressed(input, controls.accept);
    is_accepting_ = consume_held(input, controls.accept) && (accepted || is_accepting_);
    if (!accepted) return;
    device_ = accepted->device;
    keeps_accept_key_ = true;
    accept();
}

void Interface::read_direction(const Input& input, const MenuControls& controls) {
    const std::array<std::pair<const std::vector<Control>*, glm::ivec2>, 4> ways{{{&controls.left, {-1, 0}},
                                                                                  {&controls.right, {1, 0}},
                                                                                  {&controls.up, {0, -1}},
                                                                                  {&controls.down, {0, 1}}}};
    std::optional<glm::ivec2> fresh;
    bool is_still_held = false;
    for (const auto& [own, way] : ways) {
        if (const std::optional<Control> control = first_pressed(input, *own)) {
            fresh = way;
            device_ = control->device;
        }
        // A key that the hero was already walking with is not the menu's.
        if (fresh == way || way == held_way_) is_still_held |= consume_held(input, *own) && way == held_way_;
    }
    if (fresh) {
        held_way_ = *fresh;
        until_repeat_ = first_repeat_seconds;
        steer(held_way_, false);
    } else if (!is_still_held) {
        held_way_ = {};
    } else if (until_repeat_ >= 1.5 * step_) {
        until_repeat_ -= step_;
    } else {
        until_repeat_ = repeat_seconds;
        steer(held_way_, true);
    }
}

void Interface::read_pages(const Input& input, const MenuControls& controls) {
    constexpr int all = 1'000'000'000;
    const auto turn = [&](Control control, int pages) {
        Widget* const own = input.pressed(control) ? WidgetAccess::find(focus_) : nullptr;
        if (own != nullptr && WidgetAccess::turn_pages(*own, pages)) input.consume(control);
    };
    for (const Control control : controls.page_up) turn(control, -1);
    for (const Control control : controls.page_down) turn(control, 1);
    turn(Key::home, -all);
    turn(Key::end, all);
}

void Interface::steer(glm::ivec2 way, bool is_repeat) {
    Widget* const own = WidgetAccess::find(focus_);
    hovered_ = {};
    if (own == nullptr || (!carried_ && WidgetAccess::steer(*own, way))) return;
    Widget* const next = neighbour(*own, way, !is_repeat);
    // The way out of a long list, whose ends are far.
    if (next == nullptr && way.x != 0 && !is_repeat && dynamic_cast<const ScrollingWidget*>(own) != nullptr)
        return go_to_next(way.x < 0);
    if (next == nullptr) return;
    give_focus(*next, device_);
    rest_on(next);
    play(&ThemeSounds::move);
}

void Interface::go_to_next(bool backwards) {
    Scratch<Widget*> roots, all;
    list_roots(roots);
    for (Widget* const root : std::views::reverse(roots)) list_focusable(*root, all);
    if (all.empty()) return;
    if (backwards) std::ranges::reverse(all);
    const auto own = std::ranges::find(all, WidgetAccess::find(focus_));
    Widget* const next = own == all.end() || own + 1 == all.end() ? all.front() : own[1];
    hovered_ = {};
    give_focus(*next, device_);
    rest_on(next);
    play(&ThemeSounds::move);
}

void Interface::accept() {
    rest_on(nullptr);
    Widget* const own = WidgetAccess::find(focus_);
    if (own == nullptr) return;
    if (carried_) return put_down(true);
    if (!own->definition().draggable) return WidgetAccess::accept(*own, device_);
    pick_up(*own);
    carry_to(screen_box(*own).center(), own);
}

bool Interface::go_back() {
    if (carried_) {
        put_down(false);
        return true;
    }
    const auto takes_it = [this](Widget& widget) {
        if (WidgetAccess::go_back(widget)) return true;
        if (!back.may_be_heard(instance_of(widget), widget.definition().name)) return false;
        back.post(instance_of(widget), widget.definition().name);
        return true;
    };
    mend_focus(nullptr);
    if (nearest(WidgetAccess::find(focus_), takes_it) != nullptr) return true;
    Scratch<Widget*> roots;
    list_roots(roots);
    return std::ranges::any_of(roots, [&](Widget* root) { return takes_it(*root); });
}

}  // namespace strata::detail
