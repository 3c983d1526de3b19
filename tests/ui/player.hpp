// Works widgets as a player does, by one of the four devices.
#pragma once

#include "support/scene.hpp"

namespace strata::test {

struct MenuScene : Scene {
    explicit MenuScene(Device by = Device::keyboard) : Scene({.viewport = {854, 480}}), device(by) {}

    bool points() const { return device == Device::mouse || device == Device::touch; }

    void tap(Control control) {
        input.press(control);
        tick();
        input.release(control);
        tick();
    }
    void steer(int x, int y) {
        const std::size_t way = x < 0 ? 0 : x > 0 ? 1 : y < 0 ? 2 : 3;
        const std::array keys{Key::left, Key::right, Key::up, Key::down};
        const std::array buttons{PadButton::dpad_left, PadButton::dpad_right, PadButton::dpad_up,
                                 PadButton::dpad_down};
        tap(device == Device::pad ? Control(buttons.at(way)) : Control(keys.at(way)));
    }
    void accept() { tap(device == Device::pad ? Control(PadButton::south) : Control(Key::enter)); }
    void go_back() { tap(device == Device::pad ? Control(PadButton::east) : Control(Key::escape)); }

    void put_down(Vec2 point) {
        move_to(point);
        if (device == Device::mouse) input.press(MouseButton::left);
        tick();
    }
    void move_to(Vec2 point) {
        device == Device::mouse ? input.move_pointer(point) : input.touch(7, point);
        tick();
    }
    void lift() {
        device == Device::mouse ? input.release(MouseButton::left) : input.lift_touch(7);
        tick(2);
    }
    void click(Vec2 point) {
        put_down(point);
        lift();
    }
    void drag(Vec2 from, Vec2 to) {
        put_down(from);
        for (int step = 1; step <= 5; ++step) move_to(from + (to - from) * (step / 5.0));
        tick(12);
        lift();
    }

    // By the directions alone, as the widget lies from the focus.
    void walk_to(Instance widget) {
        for (int steps = 0; steps < 60 && focus() != widget; ++steps) {
            const Rect from = focus().bounds(), to = widget.bounds();
            const int down = to.min.y >= from.max.y ? 1 : to.max.y <= from.min.y ? -1 : 0;
            steer(down != 0 ? 0 : to.min.x > from.min.x ? 1 : -1, down);
        }
        REQUIRE(focus() == widget);
    }
    // `where` is for a pointer, in fractions of the widget.
    void press(Instance widget, Vec2 where = {0.5, 0.5}) {
        if (points()) return click(widget.point_at(where));
        walk_to(widget);
        accept();
    }
    Instance focus() const { return focused_widget(layout); }
    Instance button(std::string_view caption) const {
        Instance found;
        layout.each<const Button>([&](Instance each, const Button& own) {
            if (own.caption().source() == caption && each.shown()) found = each;
        });
        REQUIRE(found);
        return found;
    }

    Device device;
    Input input = engine.input();
    Instance menu = add_column(layout, {.anchor = Anchor::center, .panel = true});
};

inline void by_each_device(const std::function<void(MenuScene&)>& test) {
    for (const Device device : {Device::keyboard, Device::pad, Device::mouse, Device::touch}) {
        INFO("by device ", static_cast<int>(device));
        MenuScene scene(device);
        add_button(scene.menu, "First");
        scene.tick();
        test(scene);
    }
}

inline std::vector<Phrase> numbered_rows(int count) {
    std::vector<Phrase> rows;
    rows.reserve(static_cast<std::size_t>(count));
    for (int row = 0; row < count; ++row) rows.emplace_back("Row " + std::to_string(row));
    return rows;
}

}  // namespace strata::test
