#include "ui/interface.hpp"

#include <strata/archive.hpp>
#include <strata/engine.hpp>
#include <strata/value_widgets.hpp>

namespace strata {

using namespace detail;

namespace {

// Its size does not depend on the names, which differ from one keyboard to the next.
constexpr double binder_width = 1.5;

bool are_one_control(Control a, Control b) {
    return a.on_pad(any_pad) == b.on_pad(any_pad) && (a.pad == b.pad || a.pad == any_pad || b.pad == any_pad);
}

std::vector<Control> controls_of(const Input& input, const std::string& action) {
    return input.has_action(action) ? input.bindings(action) : std::vector<Control>();
}

}  // namespace

std::vector<Instance> KeyBinder::rivals() const {
    const Input input = engine_of(*this).input();
    const std::vector<Control> own = controls_of(input, action_);
    std::vector<Instance> found;
    instance().layout().each<const KeyBinder>([&](Instance instance, const KeyBinder& other) {
        if (other.action_ == action_) return;
        if (std::ranges::find_first_of(own, controls_of(input, other.action_), are_one_control) != own.end())
            found.push_back(instance);
    });
    std::ranges::sort(found);
    return found;
}

std::vector<std::string> KeyBinder::conflicts() const {
    std::vector<std::string> actions;
    for (const Instance rival : rivals()) actions.push_back(rival.get<const KeyBinder>().action_);
    return actions;
}

void KeyBinder::step(const Input& input) {
    const std::optional<Control> control = input.pressed_control();
    input.consume_all();
    seconds_left_ -= 1 / engine_of(*this).config().tick_rate;
    if (!control) return;
    seconds_left_ = 0;
    if (*control == Control(Key::escape) || control->device == Device::touch || !input.has_action(action_))
        return;
    input.rebind(action_, *control);
    report_change();
    const std::vector<Instance> others = rivals();
    if (others.empty()) return;
    const Phrase& name = others.front().get<const KeyBinder>().caption();
    Interface::of(*this).show_note(*this, tr("Also used for: {action}").with("action", name));
}

// The keyboard's and the mouse's controls are in one well, and the gamepad's in another.
void KeyBinder::paint(Canvas& canvas, const Rect& box) const {
    const Theme& look = theme();
    Engine& engine = engine_of(*this);
    const Rect value = paint_row(canvas, box, look.value_width * binder_width);
    const auto draw_well = [&](Caption& caption, const Phrase& words, Color color, const Rect& well) {
        look.well.draw(canvas, well, look.scale);
        caption.set(words);
        caption.draw_line(engine, canvas, line_style(look, color, Align::center),
                          inset(well, {2 * look.scale, 0}));
    };
    if (listening()) return draw_well(shown_[0], tr("Press a key or button"), look.accent, value);

    std::array<std::string, 2> names;
    for (const Control control : controls_of(engine.input(), action_)) {
        std::string& list = names.at(control.device == Device::pad ? 1 : 0);
        if (list.empty()) list = engine.input().display_name(control);
    }
    const Color color = state() == WidgetState::disabled ? look.faint
                        : rivals().empty()               ? look.text
                                                         : look.warning;
    const Vec2 half{std::max(std::floor(value.size().x / 2 - look.scale), 0.0), value.size().y};
    for (std::size_t side = 0; side < names.size(); ++side)
        draw_well(shown_.at(side), tr(names.at(side), "control"), color,
                  box_within(value, half, {static_cast<double>(side), 0}));
}

Vec2 KeyBinder::natural_size(double /*width*/) const {
    return row_size(theme().value_width * binder_width);
}

void KeyBinder::fields(Archive& archive) {
    if (archive.hashing()) return;
    CaptionedWidget::fields(archive);
    archive("action", action_);
    archive("seconds_left", seconds_left_, 0);
}

Instance add_key_binder(const WidgetParent& parent, const Phrase& caption, std::string_view action,
                        const WidgetDef& def) {
    const ApiCall call;
    parent.layer.layout().engine().input().bindings(action);
    return add_widget(parent, KeyBinder(caption, std::string(action)), def);
}

}  // namespace strata
