#include "compatibility/v1_0.hpp"

#include <strata/ttf.hpp>

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace v1_0 {

class BlankFont : public Font {
public:
    double line_height() const override { return 10; }
    double ascent() const override { return 8; }
    std::optional<Glyph> glyph(char32_t /*character*/) const override {
        return Glyph{.image = {}, .bearing = {}, .advance = 5};
    }
    double kerning(char32_t left, char32_t right) const override { return Font::kerning(left, right) - 1; }
};

TEST_CASE_FIXTURE(Game, "1.0: fonts and text") {
    const Font& blank = add_font(engine, "blank", std::make_unique<BlankFont>());
    const Font& cut = add_sprite_font(engine, "cut",
                                      SpriteFontDef{.image = image,
                                                    .cell_size = {4, 4},
                                                    .characters = "ab",
                                                    .proportional = false,
                                                    .widths = {CharacterWidth{.characters = "b", .width = 2}},
                                                    .spacing = 1,
                                                    .ascent = 3});
    HOLDS(cut.line_height() == 4 && cut.ascent() == 3 && cut.glyph('b')->advance == 3);
    HOLDS(&get_font(engine, "blank") == &blank && !find_font(engine, "none") &&
          builtin_font(engine).name() == "builtin");
    const TtfFontDef big{.size = 32,
                         .smooth = true,
                         .hinting = Hinting::normal,
                         .kerning = true,
                         .filtering = Filtering::nearest};
    HOLDS(load_font(engine, "title", ANY_FONT, big).line_height() > 16);
    HOLDS(count_up({Hinting::none, Hinting::light, Hinting::normal}));

    TextStyle style{.font = nullptr,
                    .scale = 1,
                    .color = {},
                    .align = Align::left,
                    .vertical_align = VerticalAlign::top,
                    .wrap = true,
                    .line_spacing = 0,
                    .letter_spacing = 0,
                    .outline = {},
                    .shadow = {},
                    .shadow_offset = {1, 1}};
    Text& text = layer.spawn(box, {}).add(Text("old"));
    HOLDS(text.style() == style);
    style.font = &blank;
    text.set_style(style), text.set_text("ab");
    const TextMetrics metrics = text.measure();
    HOLDS(text.text() == "ab" && metrics.size == Vec2{9, 10} && metrics.line_count == 1);
    HOLDS(measure_text(engine, "a b", style, 6).line_count == 2);
    HOLDS(count_up({Align::left, Align::center, Align::right}));
    HOLDS(count_up({VerticalAlign::top, VerticalAlign::center, VerticalAlign::bottom}));
}

struct Dot : FilledGraphic {
    Dot() : FilledGraphic(FillStyle{.fill = red}) {}
    void draw(Canvas& canvas) const override { canvas.fill_circle({}, 1, fill()); }
};

TEST_CASE_FIXTURE(Game, "1.0: graphics, panels and backgrounds") {
    const FillStyle plain{.fill = {}, .outline = {}, .outline_width = 0};
    FilledGraphic& rect = layer.spawn(box, {}).add(RectGraphic(plain));
    HOLDS(rect.style() == CircleGraphic().style() && CircleGraphic(plain).style() == RectGraphic().style());
    rect.set_style(plain), rect.set_fill(red), rect.set_outline(red), rect.set_outline_width(2);
    HOLDS(rect.fill() == Dot().fill() && rect.outline() == red && rect.outline_width() == 2);

    const LineGraphicDef no_line{.points = {}, .width = 1, .color = {}, .closed = false};
    LineGraphic line(no_line);
    line.set_points(std::vector<Vec2>{{0, 0}, {1, 1}}), line.set_width(2), line.set_color(red),
        line.set_closed(true);
    HOLDS(line.points().size() == 2 && line.width() == 2 && line.color() == red && line.closed());
    HOLDS(no_line == LineGraphicDef{} && LineGraphic().points().empty());

    const NinePatchDef no_patch{.borders = {.left = 0, .top = 0, .right = 0, .bottom = 0},
                                .edges = PatchFill::stretch,
                                .center = PatchFill::stretch,
                                .scale = 1};
    NinePatch patch(no_patch);
    patch.set_borders({1, 1, 1, 1}), patch.set_edges(PatchFill::tile), patch.set_center(PatchFill::tile),
        patch.set_scale(2);
    HOLDS(patch.borders() == Borders{1, 1, 1, 1} && patch.edges() == patch.center() && patch.scale() == 2);
    HOLDS(count_up({PatchFill::stretch, PatchFill::tile}));
    HOLDS(no_patch == NinePatchDef{} && NinePatch().scale() == 1);

    const TiledBackgroundDef still{
        .offset = {}, .tile_scale = {1, 1}, .endless_x = false, .endless_y = false};
    TiledBackground& sky = layer.spawn(box, {}).add(TiledBackground(still));
    sky.set_offset({1, 0}), sky.scroll_by({1, 0}), sky.set_tile_scale({2, 2});
    sky.set_endless(true, false), sky.set_endless(sky.endless());
    HOLDS(sky.offset() == Vec2{2, 0} && sky.tile_scale() == Vec2{2, 2} && sky.endless().x);
    HOLDS(still == TiledBackgroundDef{} && !TiledBackground().endless().x);
}

TEST_CASE_FIXTURE(Game, "1.0: particles") {
    // clang-format off
    const ParticleEmitterDef usual{.rate = 0, .duration = {}, .burst = 0, .max_particles = 1000,
        .destroy_when_done = false, .follow = false, .area = {}, .round_area = false, .launch_angle = -90,
        .spread = 360, .speed = 100, .gravity = {}, .drag = 0, .lifetime = 1, .size = RandomRange(4, 4), .end_size = {},
        .color = {}, .other_color = {}, .end_color = {}, .opacity = 1, .end_opacity = {}, .angle = 0, .spin = 0,
        .face_motion = false};
    // clang-format on
    HOLDS(ParticleEmitter().definition() == usual && usual.size == RandomRange(4) &&
          usual.size.min == usual.size.max);
    ParticleEmitter& sparks = layer.spawn(box, {}).add(ParticleEmitter(usual));
    sparks.set_definition(usual), sparks.set_rate(50), sparks.set_emitting(false), sparks.burst(3), tick();
    HOLDS(sparks.particle_count() == 3 && sparks.rate() == 50 && !sparks.emitting());
    sparks.clear();
    HOLDS(sparks.particle_count() == 0);
}

// Each kind of mark covers the middle of the next 20 pixels of the top row.
inline void draw_every_mark(Canvas& canvas, Image image) {
    double left = -20;
    const auto next = [&] { return left += 20, Rect{{left, 0}, {left + 20, 20}}; };
    canvas.set_blend(canvas.blend());
    canvas.draw_image(image, next());
    canvas.draw_image(image, next(),
                      ImageStyle{.tint = {},
                                 .transpose = true,
                                 .flip_x = true,
                                 .flip_y = true,
                                 .angle = 90,
                                 .pivot = {0.5, 0.5},
                                 .part = Rect{{0, 0}, {4, 4}},
                                 .clip = canvas.view_bounds()});
    canvas.tile_image(image, next(), {{0, 0}, {8, 4}}, TilingStyle{.tint = {}, .part = {}});
    canvas.fill_rect(next(), red, 0);
    canvas.fill_circle(next().center(), 9, red);
    canvas.draw_rect(next(), {.fill = red});
    canvas.draw_ellipse(next(), {.fill = red});
    const Rect line = next(), polyline = next(), polygon = next();
    canvas.draw_line(line.min, line.max, 4, red);
    canvas.draw_polyline(std::vector{polyline.min, polyline.max}, 4, red, false);
    canvas.fill_polygon(std::vector<Vec2>{polygon.min, {polygon.max.x, 0}, {polygon.center().x, 20}}, red);
}

TEST_CASE_FIXTURE(Game, "1.0: the window and the canvas") {
    App app(engine, WindowConfig{.title = "One",
                                 .size = {},
                                 .vsync = true,
                                 .resizable = true,
                                 .fullscreen = false,
                                 .high_dpi = true,
                                 .scaling = Scaling::letterbox,
                                 .max_fps = 0,
                                 .driver = "software",
                                 .headless = true});
    HOLDS(count_up({Scaling::letterbox, Scaling::integer}));
    app.set_title("Two"), app.set_window_size(app.window_size()), app.set_fullscreen(false),
        app.set_vsync(false);
    app.set_scaling(Scaling::integer), app.set_max_fps(30);
    HOLDS(app.title() == "Two" && !app.fullscreen() && !app.vsync() && app.scaling() == Scaling::integer);
    HOLDS(app.max_fps() == 30 && app.driver() == "software" &&
          std::as_const(app).renderer().scaling() == Scaling::integer);

    layer.spawn(box, {}).add(CustomGraphic([&](Canvas& canvas) {
        HOLDS(canvas.size() == Vec2{10, 10} && canvas.tick_fraction() == 1 && canvas.pixels_per_unit() == 1 &&
              !canvas.image());
        draw_every_mark(canvas, image);
    }));
    int events = 0;
    app.on_event([&](const SDL_Event& event) { events += event.type == SDL_USEREVENT; });
    app.on_draw([&](SDL_Renderer* sdl) {
        HOLDS(sdl == app.sdl_renderer());
        const auto at = [](double x) {
            return [x](Canvas& canvas) { canvas.fill_rect({{x, 20}, {x + 20, 40}}, red); };
        };
        app.renderer().draw_on_screen(at(0)), app.renderer().draw_on_layer(layer, at(20), {});
        app.renderer().draw_on_target(at(40));
        app.renderer().draw_on_layer(layer, [&](Canvas& canvas) {
            const Text label("1.0", {.font = &builtin_font(engine)});
            label.draw(canvas, {{0, 60}, {50, 80}});
            const CustomGraphic nothing([](Canvas&) {});
            static_cast<const Drawable&>(nothing).draw(canvas);
        });
    });
    SDL_Event event{};
    event.type = SDL_USEREVENT;
    SDL_PushEvent(&event);
    HOLDS(app.frame() && events == 1);

    const Folder folder;
    app.save_screenshot(folder / "frame.png");
    const Image frame = engine.load_image(folder / "frame.png");
    for (int mark = 0; mark < 10; ++mark) HOLDS(frame.pixel({mark * 20 + 10, 10}) == red);
    for (int mark = 0; mark < 4; ++mark) HOLDS((frame.pixel({mark * 20 + 10, 30}) == red) == (mark < 3));

    const Recorder& recorder = app.record({});
    app.frame();
    HOLDS(recorder.tick_count() == 1 && !app.debug_overlay().visible());
    layout.on_tick([&](double) { app.quit(); });
    app.run();
    HOLDS(app.replay(recorder.recording()).recording().tick_count == 2);
}

TEST_CASE_FIXTURE(Game, "1.0: a game's own loop") {
    REQUIRE(SDL_InitSubSystem(SDL_INIT_VIDEO) == 0);
    SDL_Window* window = SDL_CreateWindow("", 0, 0, 400, 200, 0);
    SDL_Renderer* sdl = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    {
        Renderer renderer(engine, sdl);
        renderer.set_scaling(Scaling::letterbox);
        HOLDS(renderer.screen_area() == Rect{{0, 0}, {400, 200}});
        HOLDS(renderer.window_to_screen({2, 2}) == Vec2{1, 1} &&
              renderer.screen_to_window({1, 1}) == Vec2{2, 2});

        SDL_Event key{};
        key.key.type = SDL_KEYDOWN, key.key.windowID = SDL_GetWindowID(window),
        key.key.keysym.scancode = SDL_SCANCODE_A;
        {
            const SdlInput placed(engine, window, [](Vec2 point) { return point; });
        }
        SdlInput feed(engine, window, renderer);
        feed.handle(key), feed.update(), tick();
        HOLDS(input.down(Key::a));

        DebugOverlay overlay(engine);
        const DebugParts parts{
            .panel = true, .shapes = false, .collision_cells = false, .render_cells = false};
        HOLDS(overlay.parts() == parts && overlay.keys_enabled() && &overlay.engine() == &engine);
        HOLDS(overlay.handle_key(Key::f3, false) && overlay.visible());
        overlay.set_parts({.shapes = true}), overlay.set_keys_enabled(false), overlay.set_visible(true);

        layer.spawn(box, {50, 50}).set_image(image);
        renderer.draw(layout), renderer.draw(layout, View{}), renderer.draw(overlay);
        renderer.draw_on_layer(layer, [&](Canvas& canvas) {
            draw_collision_shapes(canvas, layer), draw_occupied_cells(canvas, layer, CellKind::collision);
        });
        HOLDS(layout.stats().instances_drawn > 0);
    }
    SDL_DestroyRenderer(sdl), SDL_DestroyWindow(window), SDL_QuitSubSystem(SDL_INIT_VIDEO);

    HOLDS(std::filesystem::is_directory(program_folder()));
    HOLDS(code_of([] { player_folder("studio", ""); }) == ErrorCode::invalid_argument);
}

}  // namespace v1_0
