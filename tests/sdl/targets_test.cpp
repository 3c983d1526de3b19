#include "sdl/light_model.hpp"

namespace strata::test {
namespace {

// A layer that only a view into a target shows, with the four quarters filling that.
struct Monitor {
    explicit Monitor(Studio& studio, const ImageDef& def = {})
        : s(studio), target(s.engine.make_target("monitor", {8, 6}, def)) {
        s.put(offstage, quarters(s), {{0, 0}, {8, 6}});
    }

    Picture shoot() const { return s.shoot({.layers = {s.layer}}); }

    Studio& s;
    Image target;
    Layer offstage = s.layout.add_layer({.parallax = {0, 0}});
    View view{.layers = {offstage}, .into = target};
};

Color quarter_at(int x, int y) {
    return quarter_colors.at((x >= 32 ? 1U : 0U) + (y >= 24 ? 2U : 0U));
}

}  // namespace

TEST_CASE("a view draws into a target first, which is then an image like any other") {
    on_each_driver(
        [](Studio& s) {
            s.layout.set_background(black);
            const Monitor monitor(s);
            const Instance screen = s.put(monitor.target, {{0, 0}, {64, 48}});
            CHECK(unless_all(monitor.shoot(), black) == "");

            s.layout.set_views({{.layers = {s.layer}}, monitor.view});
            s.renderer.draw(s.layout);
            CHECK(read_picture(s.sdl).mismatch([](int x, int y) { return quarter_at(x / 2, y / 2); }) == "");

            screen.set_image(monitor.target.region({4, 0}, {4, 3}));
            CHECK(unless_all(monitor.shoot(), green) == "");
            screen.set_flash({255, 0, 255, 255});
            CHECK(unless_all(monitor.shoot(), magenta) == "");

            screen.set_flash({0, 0, 0, 0});
            screen.set_image(monitor.target);
            screen.add(TiledBackground());
            CHECK(monitor.shoot().mismatch(
                      [](int x, int y) { return quarter_at(x / 2 % 8 * 8, y / 2 % 6 * 8); }) == "");
        },
        {64, 48}, {128, 96});
}

TEST_CASE("a target keeps its alpha, is smooth if asked to be, and adds up what is drawn without clearing") {
    on_black([](Studio& s) {
        s.layout.set_background(blue);
        const Image target = s.engine.make_target("ink", {64, 48}, {.filtering = Filtering::linear});
        const Layer pen = s.layout.add_layer({});
        const Instance nib = s.put(pen, s.solid({255, 0, 0, 128}), {{0, 0}, {16, 48}});
        s.put(target, {{0, 0}, {64, 48}});
        s.renderer.draw(s.layout, {.layers = {pen}, .into = target, .background = Color{255, 255, 255, 0}});
        nib.set_position({16, 24});
        s.renderer.draw(s.layout, {.layers = {pen}, .clear = false, .into = target});
        s.renderer.draw_on_layer(pen, [](Canvas& canvas) { canvas.fill_rect({{56, 0}, {64, 48}}, green); },
                                 {.into = target});
        CHECK(s.shoot({.layers = {s.layer}}).mismatch([](int x, int) {
            return x >= 56 ? green : x >= 24 ? blue : x / 8 == 1 ? Color{192, 0, 63} : Color{128, 0, 127};
        }) == "");
    });
}

TEST_CASE("a target outlasts resets of the device and a change of painter") {
    on_black([](Studio& s) {
        const Monitor monitor(s);
        s.put(monitor.target, {{0, 0}, {64, 48}});
        s.renderer.draw(s.layout, monitor.view);
        for (const Uint32 kind : {SDL_RENDER_DEVICE_RESET, SDL_RENDER_TARGETS_RESET}) {
            reset_device(kind);
            CHECK(monitor.shoot().mismatch(quarter_at) == "");
        }

        s.put(monitor.offstage, s.solid(magenta), {{0, 0}, {8, 6}});
        s.renderer.draw(s.layout, monitor.view);
        for (int frame = 0; frame < 70; ++frame) monitor.shoot();
        reset_device();
        CHECK(unless_all(monitor.shoot(), magenta) == "");

        s.put(monitor.offstage, s.solid(grey), {{0, 0}, {8, 6}});
        s.renderer.draw(s.layout, monitor.view);
        s.renderer.set_shaders(s.renderer.has_shaders() ? Shaders::off : Shaders::automatic);
        CHECK(unless_all(monitor.shoot(), grey) == "");
    });
}

TEST_CASE("a target that would be drawn into itself is refused, and the next picture is right") {
    on_black([](Studio& s) {
        const Monitor monitor(s);
        s.put(monitor.target.region({0, 0}, {4, 3}), {{0, 0}, {64, 48}});
        CHECK_ERROR(invalid_argument, "\"monitor\" would be drawn into itself",
                    s.renderer.draw(s.layout, {.into = monitor.target}));
        s.renderer.draw(s.layout, monitor.view);
        CHECK(unless_all(monitor.shoot(), red) == "");
    });
}

TEST_CASE("a target that nothing shows any more starts transparent if it is found again") {
    on_black([](Studio& s) {
        Snapshot snapshot;
        {
            const Monitor monitor(s);
            const Instance screen = s.put(monitor.target, {{0, 0}, {64, 48}});
            s.renderer.draw(s.layout, monitor.view);
            snapshot = take_snapshot(s.layout);
            screen.set_image({});
        }
        const Snapshot bytes{std::move(snapshot).bytes()};
        snapshot = {};
        for (int frame = 0; frame < 3; ++frame) {
            s.solid(red);
            s.shoot();
        }
        s.layout = restore_snapshot(s.engine, bytes);
        CHECK(unless_all(s.shoot({.layers = {s.layout.layer("main")}}), black) == "");
    });
}

TEST_CASE("render_image gives an ordinary image, with lights and targets, and needs no window") {
    Studio s("software");
    lay_floor(s);
    const LightModel model{.lamps = {{{20, 10}, {.radius = 50}}}};
    put_light(s, model.lamps[0].at, model.lamps[0].def);
    const auto picture_of = [](const Image& image) {
        Picture picture{{image.size(), {}}};
        for (int at = 0; at < image.size().x * image.size().y; ++at)
            picture.pixels.push_back(image.pixel({at % image.size().x, at / image.size().x}));
        return picture;
    };
    CHECK(model.mismatch(picture_of(s.engine.render_image(s.layout, {}, {64, 48})), floor_color) == "");
    CHECK(s.layout.stats().draw_calls == 0);

    const Monitor monitor(s);
    s.layout.set_views({monitor.view});
    const Layer top = s.layout.add_layer({.parallax = {0, 0}, .opacity = 0.5});
    s.put(top, monitor.target, {{0, 0}, {2, 2}});
    const Image ghost =
        s.engine.render_image(s.layout, {.layers = {top}, .background = Color{0, 0, 0, 0}}, {3, 2});
    CHECK(ghost.pixel({1, 0}) == Color{0, 255, 0, 128});
    CHECK(ghost.pixel({2, 0}).a == 0);
}

TEST_CASE_FIXTURE(Scene, "a target is refused where it cannot work") {
    const Image target = engine.make_target("t", {4, 4});
    const Image plain = engine.make_image({1, 1}, std::array{Color{}});
    CHECK_ERROR(invalid_argument, "render_image", target.pixel({0, 0}));
    CHECK_ERROR(invalid_argument, "only a view", target.set_pixels({0, 0}, {1, 1}, std::array{Color{}}));
    CHECK_ERROR(invalid_argument, "make_target", layout.set_views({{.into = plain}}));
    CHECK(engine.make_target("t", {4, 4}) == target);
    CHECK_ERROR(invalid_argument, "needs a name", engine.make_target("", {4, 4}));
    CHECK_ERROR(invalid_argument, "mipmaps", engine.make_target("m", {4, 4}, {.mipmaps = true}));
    CHECK_ERROR(limit_exceeded, "target", engine.make_target("m", {20'000, 4}));
    CHECK_ERROR(invalid_argument, "target", engine.set_normal_map(target, {}));
    CHECK_ERROR(invalid_argument, "same size",
                engine.set_normal_map(plain, engine.make_image({1, 2}, std::array<Color, 2>{})));
    CHECK_ERROR(invalid_argument, "positive", engine.render_image(layout, {}, {0, 4}));
}

}  // namespace strata::test
