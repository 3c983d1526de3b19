#include "menu.hpp"

#include <utility>

using namespace strata;

namespace sandbox {
namespace {

constexpr Vec2 row_size{310, 37};

// Rows -1 and `scenes().size()` hold the title and the keys.
Rect row_box(Vec2 screen, double row) {
    const double from_middle = row - static_cast<double>(scenes().size() - 1) / 2;
    const double pitch = std::min(row_size.y + 2, screen.y / static_cast<double>(scenes().size()));
    return Rect::around(glm::floor(screen / 2.0 + Vec2{0, from_middle * pitch}), row_size);
}

}  // namespace

void Menu::open(const SceneDef& current) {
    open_ = true;
    selected_ = static_cast<std::size_t>(&current - scenes().data());
    last_pointer_.reset();
}

const SceneDef* Menu::read(Input input, const Ui& ui) {
    const std::size_t count = scenes().size();
    if (input.pressed("steer.down")) selected_ = (selected_ + 1) % count;
    if (input.pressed("steer.up")) selected_ = (selected_ + count - 1) % count;
    bool chosen = input.pressed(Key::enter) || input.pressed(Key::space) || input.pressed(PadButton::south);

    // A mouse at rest leaves the choice to the keys.
    const Vec2 pointer = input.pointer();
    const bool moved = std::exchange(last_pointer_, pointer).value_or(pointer) != pointer;
    const bool clicked = input.pressed(MouseButton::left);
    for (std::size_t row = 0; row < count && (moved || clicked); ++row) {
        if (!row_box(ui.size_in_tick(), static_cast<double>(row)).contains(ui.pointer())) continue;
        selected_ = row;
        chosen |= clicked;
    }

    open_ = !chosen && !input.pressed("menu") && !input.pressed(Key::escape);
    return chosen ? &scenes()[selected_] : nullptr;
}

void Menu::draw(Canvas& canvas, Ui& ui) const {
    ui.fill(canvas, {{0, 0}, ui.size()}, paper);
    ui.write(canvas, row_box(ui.size(), -1), "Strata", {.scale = 3, .color = bright, .align = Align::center});
    for (std::size_t row = 0; row < scenes().size(); ++row) {
        const Rect box = row_box(ui.size(), static_cast<double>(row));
        const bool selected = row == selected_;
        ui.fill(canvas, box, selected ? Color{55, 48, 97} : Color{30, 33, 69, 230});
        if (selected) ui.fill(canvas, {box.min, {box.min.x + 3, box.max.y}}, gold);
        ui.write(canvas, {box.min + Vec2{12, 0}, box.max}, scenes()[row].name,
                 {.scale = 2, .color = selected ? gold : bright});
        ui.write(canvas, {box.min + Vec2{12, 25}, box.max}, scenes()[row].summary, {.color = dim});
    }
    ui.write(canvas, row_box(ui.size(), static_cast<double>(scenes().size())),
             "↑ ↓ choose     Enter or click to start     Tab back",
             {.color = dim, .align = Align::center, .vertical_align = VerticalAlign::center});
}

}  // namespace sandbox
