#include "sdl/easel.hpp"

using namespace strata;
using namespace strata::test;

namespace {

Instance emitter_at(Studio& s, Vec2 position, const ParticleEmitterDef& def) {
    const Instance instance = s.layer.spawn(s.sprite, position, {.size = {10, 10}});
    instance.add(ParticleEmitter{def});
    return instance;
}

void run(Studio& s, int ticks) {
    for (int i = 0; i < ticks; ++i) s.engine.tick();
}

}  // namespace

TEST_CASE("a particle's size, colour, opacity and angle change over its life") {
    on_black([](Studio& s) {
        const Instance spark = emitter_at(s, {32, 24},
                                          {.burst = 1,
                                           .speed = 0,
                                           .size = 4,
                                           .end_size = 20,
                                           .color = red,
                                           .end_color = blue,
                                           .end_opacity = 0,
                                           .spin = 180});
        run(s, 30);
        CHECK(s.shoot().box_of({64, 0, 64}) == Rect::around({32, 24}, {12, 12}));
        spark.set_image(image_of(s, {2, 1}, [](int x, int) { return x == 0 ? red : blue; }));
        CHECK(s.shoot().box_of({64, 0, 0}) == Rect{{29, 18}, {35, 24}});
        run(s, 30);
        CHECK(unless_all(s.shoot(), black) == "");
    });
}

TEST_CASE("particles are drawn between ticks, and hold still at a time scale of zero") {
    on_black([](Studio& s) {
        emitter_at(s, {10, 10}, {.burst = 1, .launch_angle = 0, .spread = 0, .speed = 480, .size = 2});
        s.engine.advance(2.25 / 60);
        CHECK(s.shoot().box_of(white) == Rect::around({20, 10}, {2, 2}));
        s.layout.set_time_scale(0);
        s.engine.advance(1.25 / 60);
        CHECK(s.shoot().box_of(white) == Rect::around({26, 10}, {2, 2}));
    });
}

TEST_CASE("particles stay behind or follow, and are culled by where they are") {
    on_black([](Studio& s) {
        s.layer.set_render_cells(RenderCells::on);
        const Instance stays = emitter_at(s, {10, 10}, {.burst = 50, .speed = 0, .color = red});
        const Instance follows =
            emitter_at(s, {900, 10}, {.burst = 50, .follow = true, .speed = 0, .color = green});
        emitter_at(s, {5000, 10}, {.burst = 50});
        s.put(s.solid(blue), {{0, 0}, {2, 2}});
        run(s, 1);
        stays.teleport({9000, 0});
        follows.teleport({40, 30});
        run(s, 1);
        const Picture picture = s.shoot();
        CHECK(picture.box_of(red) == Rect::around({10, 10}, {4, 4}));
        CHECK(picture.box_of(green) == Rect::around({40, 30}, {4, 4}));
        CHECK(s.layout.stats().instances_drawn == 3);
        CHECK(s.layout.stats().draw_calls == 1);
    });
}

TEST_CASE("a mirrored emitter's picture is the mirror image of a plain one's") {
    on_black([](Studio& s) {
        for (int kind = 0; kind < 3; ++kind) {
            const auto picture = [&](glm::bvec2 flip, Vec2 scale) {
                const Instance spark = emitter_at(s, {32, 24},
                                                  {.burst = 1,
                                                   .follow = kind == 1,
                                                   .launch_angle = 0,
                                                   .spread = 0,
                                                   .speed = 60,
                                                   .size = 8,
                                                   .spin = 540,
                                                   .face_motion = kind == 2});
                spark.set_image(quarters(s));
                spark.set_flip(flip);
                spark.set_scale(scale);
                run(s, 10);
                Picture shot = s.shoot();
                spark.destroy();
                return shot;
            };
            const Picture plain = picture({false, false}, {1, 1});
            CHECK(plain.box_of(red) == Rect{{42, 20}, {46, 24}});
            CHECK(picture({true, false}, {1, 1}).mismatch([&](int x, int y) {
                return plain.at(63 - x, y);
            }) == "");
            CHECK(picture({false, false}, {1, -1}).mismatch([&](int x, int y) {
                return plain.at(x, 47 - y);
            }) == "");
            CHECK(picture({false, true}, {-1, 1}).mismatch([&](int x, int y) {
                return plain.at(63 - x, 47 - y);
            }) == "");
        }
    });
}
