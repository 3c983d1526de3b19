// Every widget, by each of the four devices.
#include "ui/player.hpp"

namespace strata::test {

TEST_CASE("a button is pressed once, unless it is disabled, and the game sees none of that") {
    by_each_device([](MenuScene& s) {
        const Instance off = add_button(s.menu, "Off", {.enabled = false}),
                       go = add_button(s.menu, "Go", {.name = "go"});
        int presses = 0, by_name = 0, leaks = 0;
        on_pressed(go, [&] { ++presses; });
        on_pressed(s.layout, "go", [&] { ++by_name; });
        on_pressed(off, [&] { presses = -9; });
        s.input.define_action(
            "fire", {Key::enter, Key::down, PadButton::south, MouseButton::left, Control::any_touch()});
        s.layout.on_tick([&](double) { leaks += s.input.down("fire"); });
        s.press(go);
        if (s.points()) {
            s.click(off.position());
            s.drag(go.position(), go.position() + Vec2{300, 0});
        }
        CHECK(presses == 1);
        CHECK(by_name == 1);
        CHECK(leaks == 0);
        if (!s.points()) return;
        s.click({5, 5});
        CHECK(leaks > 0);
    });
}

TEST_CASE("a toggle, a slider and a choice change, and say so") {
    by_each_device([](MenuScene& s) {
        const Instance toggle = add_toggle(s.menu, "Hints");
        const Instance slider = add_slider(s.menu, "Speed", {.value = 4, .min = 2, .max = 10, .step = 2});
        const Instance choice = add_choice(s.menu, "Mode", {"Easy", "Fair", "Hard"});
        std::string heard;
        on_changed(toggle, [&](bool on) { heard += on ? "on " : "off "; });
        on_changed(slider, [&](double value) { heard += std::to_string(static_cast<int>(value)) + " "; });
        on_changed(choice, [&](int index) { heard += "#" + std::to_string(index) + " "; });
        s.press(toggle);
        s.press(toggle);
        if (s.points()) {
            const Vec2 end = slider.point_at({1, 0.5});
            s.click(end - Vec2{108, 0});
            s.click(slider.point_at({0.1, 0.5}));  // its caption
            s.drag(end - Vec2{108, 0}, end + Vec2{40, 9});
            s.click(choice.point_at({1, 0.5}) - Vec2{195, 0});
        } else {
            s.walk_to(slider);
            for (int count = 0; count < 5; ++count) s.steer(1, 0);
            s.walk_to(choice);
            s.steer(-1, 0);
        }
        s.press(choice, {0.95, 0.5});
        slider.get<Slider>().set_value(-5);
        s.tick();
        CHECK(heard == "on off 6 8 10 #2 #0 ");
        CHECK(slider.get<Slider>().value() == 2);
    });
}

TEST_CASE("a text field is filled in and confirmed, by a gamepad on a keyboard of its own") {
    by_each_device([](MenuScene& s) {
        const Instance field = add_text_field(s.menu, "Name", {.max_length = 3});
        std::string heard;
        on_changed(field, [&](const std::string& text) { heard += text + ","; });
        on_pressed(field, [&] { heard += "!"; });
        if (s.device == Device::pad) {
            s.press(field);
            for (const char* key : {"A", "Shift", "x", "Erase", "b", "OK"}) s.press(s.button(key));
            CHECK(s.focus() == field);
        } else {
            s.points() ? s.click(field.point_at({0.9, 0.5})) : s.walk_to(field);
            CHECK(s.input.text_entry());
            for (const char* text : {"A", "x", "", "b"}) {
                s.input.enter_text(text);
                *text == 0 ? s.tap(Key::backspace) : s.tap(Key::space);
            }
            s.tap(Key::enter);
        }
        CHECK(heard == "A,Ax,A,Ab,!");
        CHECK_FALSE(s.input.text_entry());
    });
}

TEST_CASE("a text field edits whole characters, keeps to its length, and lets go of the keyboard") {
    MenuScene s;
    const Instance field = add_text_field(s.menu, "", {.text = "ae\u0301\tz", .max_length = 5});
    const auto text = [&] { return field.get<TextField>().value(); };
    const auto type = [&](std::string_view typed) {
        s.input.enter_text(typed);
        s.tick();
    };
    s.tap(Key::left);
    s.tap(Key::backspace);
    CHECK(text() == "az");
    type("1234567");
    CHECK(text() == "a123z");
    s.tap(Key::home);
    s.tap(Key::del);
    s.input.press(Key::left_shift);
    s.tap(Key::right);
    s.tap(Key::right);
    s.input.release(Key::left_shift);
    s.input.compose_text({.text = "k", .cursor = 1});
    s.tick();
    CHECK(text() == "123z");
    type("\u304B");
    CHECK(text() == "\u304B3z");
    CHECK(field.bounds().contains(s.input.text_area().value_or(Rect{}).center()));

    s.device = Device::mouse;
    s.drag(field.point_at({0.9, 0.5}), field.point_at({0, 0.5}));
    type("ok");
    CHECK(text() == "ok");
    field.get<TextField>().set_value("\xFF");
    CHECK(text() == "\uFFFD");

    s.engine.go_to(s.engine.add_layout({}));
    s.tick();
    CHECK_FALSE(s.input.text_entry());
}

TEST_CASE("a key binder takes the next control for that device alone, and shows a conflict") {
    by_each_device([](MenuScene& s) {
        s.input.define_action("jump", {Key::space, PadButton::south});
        s.input.define_action("fire", {Key::x, PadButton::west});
        const Instance jump = add_key_binder(s.menu, "Jump", "jump");
        add_key_binder(s.menu, "Fire", "fire");
        int changes = 0, leaks = 0;
        on_changed(jump, [&](std::string_view action) { changes += action == "jump"; });
        s.layout.on_tick([&](double) { leaks += s.input.down("fire") || s.input.down("jump"); });

        s.press(jump);
        s.tap(Key::escape);
        s.press(jump);
        s.tick(310);
        CHECK_FALSE(jump.get<KeyBinder>().listening());
        s.press(jump);
        s.tap(s.device == Device::pad ? Control(PadButton::west) : Control(Key::x));
        CHECK(s.input.bindings("jump").size() == 2);
        CHECK(std::ranges::count(s.input.bindings("jump"),
                                 s.device == Device::pad ? Control(Key::space) : Control(PadButton::south)) ==
              1);
        CHECK(jump.get<KeyBinder>().conflicts() == std::vector<std::string>{"fire"});
        CHECK(s.layout.count(Filter::with<Label>()) == 1);
        CHECK(changes == 1);
        CHECK(leaks == 0);
    });
}

TEST_CASE("a list is scrolled, and a row is chosen") {
    by_each_device([](MenuScene& s) {
        const Instance list = add_list(s.menu, numbered_rows(100'000));
        const Instance last = add_button(s.menu, "Last");
        int chosen = -1;
        on_pressed(list, [&] { chosen = list.get<List>().value(); });
        const double row = 28;
        if (s.device == Device::mouse) {
            s.move_to(list.position());
            s.input.scroll({0, -3.5});
            s.tick();
        } else if (s.device == Device::touch) {
            s.drag(list.position(), list.position() - Vec2{0, 9 * row});
        } else {
            s.walk_to(list);
            s.tap(s.device == Device::pad ? Control(PadButton::right_shoulder) : Control(Key::page_down));
            for (int count = 0; count < 3; ++count) s.steer(0, 1);
        }
        CHECK(chosen == -1);
        s.press(list, {0.5, 0.05});
        CHECK(chosen == 9);
        CHECK(list.get<List>().scroll() >= 4 * row);

        if (s.points()) {
            s.drag(list.point_at({0.99, 0.1}), list.point_at({0.99, 2}));
            s.press(list, {0.5, 0.95});
            CHECK(chosen == 99'999);
        } else {
            list.get<List>().set_value(99'999);
            s.steer(0, 1);
            CHECK(s.focus() == last);
        }
    });
}

TEST_CASE("a column that scrolls brings its widgets into view, and hides the rest from the pointer") {
    by_each_device([](MenuScene& s) {
        const Instance column = add_scroll_column(s.menu, {.size = {0, 120}});
        std::string pressed;
        for (int at = 0; at < 12; ++at)
            on_pressed(add_button(column, std::to_string(at)), [&, at] { pressed += std::to_string(at); });
        add_button(s.menu, "Below");
        const Instance window = column.parent();
        if (s.points()) s.click(s.button("6").position());
        if (s.device == Device::mouse) {
            s.move_to(window.position());
            s.input.scroll({0, -20});
            s.tick();
        } else if (s.device == Device::touch) {
            s.put_down(window.position());
            for (int step = 1; step < 4; ++step) s.move_to(window.position() - Vec2{0, 55 * step});
            s.lift();
            s.tick(90);  // it glides on
        } else {
            for (int count = 0; count < 12; ++count) s.steer(0, 1);
        }
        CHECK(s.button("11").bounds().max.y == window.bounds().max.y);
        s.press(s.button("11"));
        CHECK(pressed == "11");
    });
}

TEST_CASE("a dialog takes all input until it is answered, and the focus then goes back") {
    by_each_device([](MenuScene& s) {
        const Instance quit = add_button(s.menu, "Quit");
        std::vector<int> answers;
        on_pressed(quit, [&] {
            on_changed(
                open_dialog(
                    s.layout,
                    {.title = "Quit", .text = "Really?", .answers = {"Yes", "No"}, .first_focused = 1}),
                [&](int answer) { answers.push_back(answer); });
        });
        int leaks = 0;
        s.layout.on_tick([&](double) { leaks += s.input.down(Key::x); });
        const std::size_t instances = s.layout.count(Filter::all());
        s.press(quit);
        CHECK(s.focus() == s.button("No"));
        s.tap(Key::x);
        s.steer(0, -1);
        if (s.points()) s.click(s.button("First").point_at({0.5, 0}));
        s.press(s.button("Yes"));
        CHECK(s.focus() == quit);
        s.press(quit);
        s.go_back();
        CHECK(answers == std::vector{0, 1});
        CHECK(leaks == 0);
        CHECK(s.layout.count(Filter::all()) == instances);
    });
}

TEST_CASE("a tooltip appears after a rest, stays on the screen, and goes again") {
    by_each_device([](MenuScene& s) {
        const Instance help = add_button(add_row(s.layout, {.anchor = Anchor::bottom_right}), "?",
                                         {.tooltip = "What this does"});
        int presses = 0;
        on_pressed(help, [&] { ++presses; });
        s.points() ? s.move_to(help.position()) : s.walk_to(help);
        s.tick(20);
        CHECK(s.every(Filter::with<Label>()).empty());
        s.tick(20);
        REQUIRE(s.every(Filter::with<Label>()).size() == 1);
        const Rect box = s.every(Filter::with<Label>())[0].bounds();
        CHECK(box.max.x == 854);
        CHECK(box.max.y <= help.bounds().min.y);
        s.device == Device::touch ? s.lift() : s.points() ? s.move_to({9, 9}) : s.steer(0, -1);
        CHECK(s.every(Filter::with<Label>()).empty());
        CHECK(presses == 0);
    });
}

TEST_CASE("a picture is dragged and dropped, or put back") {
    by_each_device([](MenuScene& s) {
        const Instance bag = add_grid(s.menu, 2);
        Instances slots;
        for (int count = 0; count < 4; ++count)
            slots.push_back(add_stack(bag, {.size = {60, 60}, .panel = true, .drop_target = true}));
        const Instance gem =
            add_picture(slots[0], s.engine.make_image({8, 8}, std::array<Color, 64>{}), {.draggable = true});
        int drops = 0;
        on_dropped(s.layout, [&](Instance target, Instance item) { move_widget(item, target); });
        on_dropped(slots[3], [&](Instance item) { drops += item == gem; });
        const std::size_t instances = s.layout.count(Filter::all());
        if (s.points()) {
            s.drag(gem.position(), {5, 5});
            s.drag(gem.position(), slots[3].position());
        } else {
            s.press(gem);
            s.walk_to(slots[1]);
            s.go_back();
            s.press(gem);
            s.walk_to(slots[3]);
            s.accept();
        }
        CHECK(drops == 1);
        CHECK(gem.position() == slots[3].position());
        CHECK(s.focus() == gem);
        CHECK(s.layout.count(Filter::all()) == instances);
    });
}

TEST_CASE_FIXTURE(MenuScene, "a label reveals its words at any time scale, and keeps its room meanwhile") {
    layout.set_time_scale(0);
    const Instance label = add_label(menu, "Ten letters", {.reveal_speed = 60});
    const Rect box = label.bounds();
    tick(10);
    CHECK(label.get<Label>().revealing());
    tick(2);
    CHECK_FALSE(label.get<Label>().revealing());
    label.get<Label>().say("Ten letters");
    CHECK(label.get<Label>().revealing());
    CHECK(label.bounds() == box);
    label.get<Label>().reveal_all();
    CHECK_FALSE(label.get<Label>().revealing());
}

TEST_CASE_FIXTURE(MenuScene, "a bad widget is refused, and leaves nothing behind") {
    const std::size_t instances = layout.count(Filter::all());
    CHECK_ERROR(invalid_argument, "size must be zero or more", add_button(menu, "", {.size = {-1, 0}}));
    CHECK_ERROR(invalid_argument, "max minus its min", add_slider(menu, "", {.min = 1}));
    CHECK_ERROR(invalid_argument, "at least one option", add_choice(menu, "", {}));
    CHECK_ERROR(invalid_argument, "index of an option", add_choice(menu, "", {"a"}, 1));
    CHECK_ERROR(invalid_argument, "columns", add_grid(menu, 0));
    CHECK_ERROR(invalid_argument, "from 1 to 4,096", add_text_field(menu, "", {.max_length = 0}));
    CHECK_ERROR(invalid_argument, "at least one answer", open_dialog(layout, {.answers = {}}));
    CHECK_ERROR(not_found, "fly", add_key_binder(menu, "", "fly"));
    CHECK_ERROR(not_found, "no widget named \"x\"", get_widget(layout, "x"));
    CHECK_FALSE(find_widget(layout, "x"));
    CHECK_ERROR(invalid_argument, "a theme's length", set_theme(engine, {.gap = -1}));
    CHECK(layout.count(Filter::all()) == instances);
    CHECK_ERROR(invalid_argument, "is no widget", on_pressed(layer.spawn(red, {}), [] {}));

    on_changed(add_toggle(menu, ""), [](const std::string&) {});
    CHECK_ERROR(invalid_argument, "this widget's value is a number", accept());
}

}  // namespace strata::test
