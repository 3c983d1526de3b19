#include "sdl/easel.hpp"

namespace strata::test {

TEST_CASE("a canvas's clips cut images, shapes, meshes and text, nest, and turn with the instance") {
    on_black([](Studio& s) {
        const Image image = quarters(s);
        bool clips = false;
        const Instance shown = s.put({}, {{0, 0}, {64, 48}});
        shown.add(InBox([&](Canvas& canvas) {
            if (clips) {
                canvas.push_clip({{10, 8}, {infinity, 40}});
                canvas.push_clip({{0, 0}, {50, 44}});
            }
            canvas.fill_rect({{0, 0}, {64, 48}}, grey);
            canvas.draw_image(image, {{4, 2}, {20, 18}});
            canvas.draw_image(image, {{40, 0}, {60, 20}}, {.angle = 90});
            canvas.fill_circle({10, 38}, 7.3, magenta);
            const std::array<MeshVertex, 3> corners{
                {{{40, 26}, {}, red}, {{62, 30}, {}, green}, {{44, 47}, {}, blue}}};
            canvas.draw_mesh({}, corners, std::array{0, 1, 2});
            Text("Clipped", {.font = &builtin_font(s.engine)}).draw(canvas, {{22, 2}, {22, 2}});
            if (clips) canvas.pop_clip();
            canvas.fill_rect({{56, 22}, {70, 25}}, white);
        }));
        for (const double angle : {0, 180}) {
            shown.set_angle(angle);
            clips = false;
            const Picture whole = s.shoot();
            clips = true;
            CHECK(s.shoot().mismatch([&](int x, int y) {
                const Vec2 own = shown.from_layer(Vec2{x, y} + 0.5);
                return Rect{{10, 8}, {50, 40}}.contains(own) || Rect{{56, 22}, {70, 25}}.contains(own)
                           ? whole.at(x, y)
                           : black;
            }) == "");
        }
        CHECK_ERROR(invalid_argument, "no clip to pop",
                    s.renderer.draw_on_screen([](Canvas& canvas) { canvas.pop_clip(); }));
    });
}

TEST_CASE("a player's name that holds markup stays text in every widget, and a scrolled column is clipped") {
    const std::string name = "[color=#00ff00]Eve[/color]";
    Studio s("software", {640, 480});
    s.engine.input().define_action("jump");
    const Instance column = add_column(s.layout);
    const Phrase greeting = tr("[color=#ff0000]Hi[/color] {name}").with("name", name);
    add_label(column, greeting, {.markup = true});
    add_label(column, name, {.markup = true});
    add_button(column, name);
    add_toggle(column, name);
    add_slider(column, name);
    add_choice(column, name, {name});
    add_progress_bar(column, name);
    add_text_field(column, name, {.text = name});
    add_text_field(column, "", {.placeholder = name});
    add_key_binder(column, name, "jump");
    add_list(column, {name}, {.size = {0, 30}});
    const Instance scrolled = add_scroll_column(column, {.size = {0, 40}});
    add_picture(scrolled, s.solid(blue), {.size = {100, 100}});
    const Picture picture = s.shoot();
    CHECK(picture.box_of(red).size().x > 0);
    CHECK(picture.box_of(green) == Rect{});
    CHECK(picture.box_of(blue).size() == Vec2{100, 40});

    open_dialog(s.layout, {.title = name, .text = name, .answers = {name}});
    CHECK(s.shoot().box_of(green) == Rect{});
}

}  // namespace strata::test
