// Poses, Z order, layers, cameras and views.
#include "support/scene.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Scene, "an instance starts as its type, whose size defaults to the image's") {
    const Image image = engine.make_image({4, 2}, std::vector<Color>(8));
    const ObjectType tile =
        engine.define({.name = "tile", .image = image, .origin = {0, 0}, .collides = false});
    const Instance plain = layer.spawn(tile, {10, 10});
    CHECK(plain.bounds() == Rect{{10, 10}, {14, 12}});
    CHECK(plain.image() == image);
    CHECK_FALSE(plain.collides());
    plain.set_image(engine.make_image({1, 1}, std::vector<Color>(1)));
    CHECK(plain.size() == Vec2{4, 2});
    CHECK(layer.spawn(tile, {}, {.size = {8, 6}, .angle = 90}).bounds() == Rect{{-6, 0}, {0, 8}});
}

TEST_CASE_FIXTURE(Scene, "a look reads back as set, clamped, and belongs to one instance") {
    const Instance hero = layer.spawn(red, {});
    hero.set_opacity(1.5);
    CHECK(hero.opacity() == 1);
    hero.set_opacity(-1);
    hero.set_tint({1, 2, 3});
    hero.set_flash({4, 5, 6});
    hero.set_blend(Blend::additive);
    hero.set_angle(45);
    CHECK(hero.opacity() == 0);
    CHECK(hero.tint() == Color{1, 2, 3});
    CHECK(hero.flash() == Color{4, 5, 6});
    CHECK(hero.blend() == Blend::additive);
    hero.destroy();
    tick();
    const Instance heir = layer.spawn(red, {});
    CHECK((heir.opacity() == 1 && heir.tint() == Color{} && heir.flash().a == 0 && heir.angle() == 0));
}

TEST_CASE_FIXTURE(Scene, "flips and negative scales mirror box and shape about the origin") {
    const Instance hero = layer.spawn(red, {100, 0});
    hero.set_origin({0, 0});
    hero.set_shape(Shape::box({{0.5, 0}, {1, 1}}));
    CHECK(at({108, 5}).size() == 1);
    hero.set_flip(true, false);
    CHECK(hero.bounds() == Rect{{90, 0}, {100, 10}});
    CHECK(at({92, 5}).size() == 1);
    CHECK(at({98, 5}).empty());
    hero.set_scale({-2, -1});
    CHECK(hero.bounds() == Rect{{100, -10}, {120, 0}});
}

TEST_CASE_FIXTURE(Scene, "bounds box the rotated quad") {
    CHECK(near(layer.spawn(red, {}, {.angle = 45}).bounds().size(), Vec2(10 * std::sqrt(2.0))));
}

TEST_CASE("Z operations give the same order in every render cell mode") {
    for (const RenderCells mode : {RenderCells::off, RenderCells::on, RenderCells::automatic}) {
        Scene scene;
        const Layer layer = scene.layer;
        const Layer front =
            scene.layout.add_layer({.name = "front", .parallax = {0.5, 0.5}, .render_cells = mode});
        layer.set_render_cells(mode);
        const Instance a = layer.spawn(scene.red, {200, 151});  // on the corner of four cells
        const Instance b = layer.spawn(scene.red, {600, 150});
        const Instance c = layer.spawn(scene.red, {200, 150});
        CHECK(layer.draw_order() == Instances{a, b, c});
        a.move_above(b);
        CHECK(layer.draw_order() == Instances{b, a, c});
        c.move_below(a);
        CHECK(layer.draw_order() == Instances{b, c, a});
        b.move_to_top();
        a.move_to_bottom();
        c.move_above(c);
        c.move_below(c);
        CHECK(layer.draw_order() == Instances{a, c, b});
        layer.set_y_sort(true);
        CHECK(layer.draw_order() == Instances{c, b, a});

        const Instance d = front.spawn(scene.red, {200, 150});
        a.move_to_layer(front);
        b.move_below(d);
        CHECK(a.position() == Vec2{200, 151});
        CHECK(front.draw_order() == Instances{b, d, a});
        CHECK(layer.draw_order() == Instances{c});
        d.set_visible(false);
        CHECK(front.draw_order() == Instances{b, a});
        front.set_visible(false);
        CHECK(front.draw_order().empty());
    }
}

TEST_CASE_FIXTURE(Scene, "a thousand insertions at one place in the Z order keep their order") {
    layer.set_render_cells(RenderCells::on);
    Instances expected{layer.spawn(red, {}), layer.spawn(red, {})};
    for (int count = 0; count < 1000; ++count) {
        const Instance next = layer.spawn(red, {count % 800, 9});
        next.move_above(expected.front());
        expected.insert(expected.begin() + 1, next);
        if (count % 111 == 0) CHECK(layer.draw_order() == expected);
    }
}

TEST_CASE_FIXTURE(Scene, "layers are added in front and can be restacked") {
    const Layer b = layout.add_layer({.name = "b"});
    const Layer c = layout.add_layer({.name = "c"});
    c.move_below(b);
    CHECK(layout.layers() == std::vector{layer, c, b});
    layer.move_above(c);
    c.move_to_top();
    CHECK(layout.layers() == std::vector{layer, b, c});
}

TEST_CASE_FIXTURE(Scene, "a layer is projected by parallax, scale, zoom rate and both angles") {
    CHECK(camera.center() == Vec2{400, 300});
    const Layer far =
        layout.add_layer({.name = "far", .parallax = {0.5, 0}, .scale = 2, .zoom_rate = 0.5, .angle = 60});
    camera.set_center({1400, 900});
    camera.set_zoom(2);
    camera.set_angle(30);
    // It looks at (900, 300), at scale 2.5 and a quarter turn.
    CHECK(near(far.to_screen({910, 300}), {400, 275}));
    CHECK(near(far.from_screen({400, 275}), {910, 300}));
    CHECK(near(layer.to_screen(far.to_world({910, 300})), {400, 275}));
    CHECK(near(far.from_world(layer.from_screen({400, 275})), {910, 300}));
    CHECK(near(far.view_bounds().size(), {240, 320}));
}

TEST_CASE_FIXTURE(Scene, "parallax does not drift with zoom, and a HUD stays put") {
    layer.set_parallax({0.5, 0.5});
    const Layer hud = layout.add_layer({.name = "hud", .parallax = {0, 0}, .zoom_rate = 0});
    camera.set_center({1400, 300});
    for (const double zoom : {0.5, 1.0, 2.0}) {
        camera.set_zoom(zoom);
        CHECK(layer.to_screen({900, 300}) == Vec2{400, 300});
        CHECK(hud.to_screen({10, 20}) == Vec2{10, 20});
    }
}

TEST_CASE_FIXTURE(Scene, "a rotated camera keeps what is in its corners") {
    layer.set_render_cells(RenderCells::on);
    camera.set_angle(45);
    const Instance corner = layer.spawn(red, camera.center() + Vec2{70.7, 480.8});
    CHECK(near(layer.to_screen(corner.position()), {790, 590}, 0.1));
    CHECK(layer.draw_order() == Instances{corner});
}

TEST_CASE_FIXTURE(Scene, "bounds keep the view in, and centre it where they are smaller") {
    layout.set_bounds(Rect{{0, 0}, {2000, 400}});
    camera.set_center({-500, 0});
    CHECK(camera.center() == Vec2{400, 200});
    camera.move_by({10, 0});
    CHECK(camera.center() == Vec2{410, 200});
    camera.set_zoom(2);
    camera.set_center({5000, 0});
    CHECK(camera.center() == Vec2{1800, 150});
    camera.set_view_size({400, 600});
    CHECK(camera.center() == Vec2{1900, 150});
}

TEST_CASE_FIXTURE(Scene, "a view's target acts as a smaller viewport") {
    const Layer hud = layout.add_layer({.name = "hud", .parallax = {0, 0}});
    const View right{.camera = layout.add_camera(), .target = Rect{{400, 0}, {800, 600}}, .layers = {layer}};
    right.camera.set_center({5000, 0});
    CHECK(layer.to_screen({5010, 0}, right) == Vec2{610, 300});
    CHECK(layer.from_screen({610, 300}, right) == Vec2{5010, 0});
    CHECK(hud.to_screen({0, 0}, right) == Vec2{400, 0});
    CHECK(camera.center() == Vec2{400, 300});
    layout.set_views({{}, right});
    const View stored = layout.views().at(1);
    CHECK((stored.camera == right.camera && stored.target == right.target && stored.layers == right.layers));
}

TEST_CASE_FIXTURE(Scene, "slow motion far from the origin is as precise as at it") {
    const Instance hero = layer.spawn(red, {1e7, 0});
    layout.on_tick([&](double dt) { hero.move_by({15 * dt, 0}); });
    tick(60);
    camera.set_center({1e7, 0});
    CHECK(near(layer.to_screen(hero.position()), {415, 300}, 1e-6));
}

}  // namespace strata::test
