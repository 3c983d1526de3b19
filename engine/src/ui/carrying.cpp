// Drag and drop. The widget that is carried stays in its box, and a ghost of it goes along.
#include "ui/interface.hpp"

#include <strata/saving.hpp>

namespace strata::detail {
namespace {

class Ghost : public Widget {
public:
    explicit Ghost(Instance source = {}) : source_(source) {}

    void fields(Archive& archive) {
        Widget::fields(archive);
        archive("source", source_);
    }

private:
    void paint(Canvas& canvas, const Rect& box) const override {
        const Widget* const source = WidgetAccess::find(source_);
        if (source != nullptr) paint_tree(canvas, *source, *source, box.min);
    }
    static void paint_tree(Canvas& canvas, const Widget& widget, const Widget& top, Vec2 corner) {
        if (const std::optional<Rect> box = box_in(widget, top);
            box && dynamic_cast<const Ghost*>(&widget) == nullptr)
            WidgetAccess::paint(widget, canvas, shifted(*box, corner));
        for (const Widget* const child : ChildWidgets(widget)) paint_tree(canvas, *child, top, corner);
    }
    Vec2 natural_size(double /*width*/) const override { return source_ ? source_.size() : Vec2{}; }

    Instance source_;
};

}  // namespace

void Interface::pick_up(Widget& widget) {
    carried_ = instance_of(widget);
    ghost_ = add_widget(carried_.layer(), Ghost(carried_), {.anchor = Anchor::center});
    ghost_.move_to_top();
    ghost_.set_opacity(0.8);
}

void Interface::carry_to(Vec2 point, Widget* over) {
    const Widget* const target = nearest(over, [this](const Widget& each) {
        return each.definition().drop_target && instance_of(each) != carried_ && is_enabled(each);
    });
    target_ = target != nullptr ? instance_of(*target) : Instance();
    // Under keys it is held a little to one side, so that the target shows.
    const Vec2 lift{grip_ ? 0 : -4 * layout_.engine().state<Themes>().resolved.scale};
    if (ghost_) ghost_.teleport(ghost_.layer().from_screen(point + lift));
}

void Interface::put_down(bool drops) {
    if (carried_ == Instance()) return;
    const Instance carried = std::exchange(carried_, {}), target = std::exchange(target_, {});
    if (const Instance ghost = std::exchange(ghost_, {})) ghost.destroy();
    if (drops && carried && target) dropped.post(target, "", carried);
    if (Widget* const widget = WidgetAccess::find(carried)) give_focus(*widget, device_);
    mend_focus(nullptr);
}

void register_ghost_saving(Engine& engine) {
    register_component<Ghost>(engine, "strata.DragGhost");
}

}  // namespace strata::detail
