#include "compatibility/v1_0.hpp"

#include <set>
#include <unordered_set>

namespace v1_0 {

TEST_CASE("1.0: values") {
    const Rect rect{.min = {0, 0}, .max = {4, 2}};
    HOLDS(Rect::between({4, 0}, {0, 2}) == rect && Rect::around(rect.center(), rect.size()) == rect);
    HOLDS(rect.contains({1, 1}) && !rect.contains({0, 0}) && !rect.overlaps({{4, 0}, {5, 2}}));
    HOLDS(direction({0, 0}, {0, 5}) == heading(90) && angle_of({0, 1}) == 90);
    HOLDS(rotated({1, 0}, 90) == Vec2{0, 1});
    HOLDS(Color{} == Color{.r = 255, .g = 255, .b = 255, .a = 255});
    HOLDS(std::string_view(logger_name) == "strata");

    const Error error(ErrorCode::bad_file, "why");
    HOLDS(error.code() == ErrorCode::bad_file && std::string_view(error.what()) == "why");
    HOLDS(count_up({ErrorCode::invalid_argument, ErrorCode::stale_handle, ErrorCode::not_found,
                    ErrorCode::bad_file, ErrorCode::limit_exceeded, ErrorCode::platform}));

    const auto twice = [](int value) { return 2 * value; };
    HOLDS(FunctionRef<int(int)>(twice)(4) == 8);
}

TEST_CASE("1.0: random numbers") {
    Random random(0);
    HOLDS(random.next() == 0xE220A8397B1DCDAF);
    HOLDS(Random(random.state()) == random);

    // A seeded level must stay the same level.
    Random seeded(7);
    HOLDS(seeded.uniform() == 0.38982974839127149 && seeded.uniform(3, 3) == 3);
    HOLDS(seeded.integer(1, 1000) == 347 && seeded.index(1000) == 203);
    std::vector<int> deck{1, 2, 3, 4, 5, 6};
    seeded.shuffle(deck);
    HOLDS(deck == std::vector{4, 2, 6, 3, 1, 5} && seeded.pick(deck) == 5);
    HOLDS(about(seeded.direction(), {0.9913, 0.1315}) &&
          about(seeded.point_in({{0, 0}, {9, 9}}), {7.9165, 2.9373}));
    HOLDS(seeded.chance(1) && !seeded.chance(0));
}

TEST_CASE_FIXTURE(Game, "1.0: images and types") {
    const EngineConfig usual;
    HOLDS(usual.viewport == glm::ivec2{854, 480} && usual.tick_rate == 60 && usual.seed == 0);
    HOLDS(engine.config().max_ticks_per_advance == usual.max_ticks_per_advance);

    HOLDS(ImageDef{} == ImageDef{.filtering = Filtering::nearest, .mipmaps = false});
    HOLDS(count_up({Filtering::nearest, Filtering::linear}));
    const Image smooth = engine.make_image({1, 1}, std::vector{red}, {Filtering::linear, true});
    HOLDS(smooth.filtering() == Filtering::linear && smooth.mipmaps() && smooth.pixel({0, 0}) == red);
    HOLDS(image.region({2, 0}, {4, 4}).size() == glm::ivec2{4, 4} && &image.engine() == &engine && !Image());
    HOLDS(code_of([&] { engine.load_image("no such picture.png", {}); }) == ErrorCode::not_found);

    const ObjectType orb = engine.define(TypeDef{.name = "orb",
                                                 .image = image,
                                                 .size = {},
                                                 .origin = {0, 0},
                                                 .shape = Shape::circle(),
                                                 .collides = false,
                                                 .families = {things},
                                                 .components = {AnyComponent(Fade{.in = 2})}});
    HOLDS(orb.name() == "orb" && orb.definition().size == Vec2{8, 4} && things.name() == "things");
    HOLDS(orb.definition().components.at(0).find<Fade>()->in == 2);
    HOLDS(engine.type("orb") == orb && !engine.find_type("none") && !ObjectType() && !Family());
}

TEST_CASE_FIXTURE(Game, "1.0: layouts and time") {
    const Layout menu = engine.add_layout(LayoutDef{.name = "menu",
                                                    .bounds = Rect{{0, 0}, {900, 900}},
                                                    .background = red,
                                                    .collision_cells = false,
                                                    .collision_cell_size = {64, 64},
                                                    .render_cell_size = {64, 64}});
    HOLDS(menu.name() == "menu" && &menu.engine() == &engine && !menu.restoring() && !Layout());
    HOLDS(menu.bounds() && menu.background() == red && !menu.collision_cells());
    menu.set_bounds(std::nullopt), menu.set_background({}), menu.set_collision_cells(true);
    HOLDS(!menu.bounds() && menu.background() == Color{} && menu.collision_cells());
    HOLDS(engine.layout("menu") == menu && !engine.find_layout("none") && engine.layouts().size() == 2);
    HOLDS(menu.random() != layout.random());
    engine.state<int>() = 3, layout.state<int>() = 4;
    HOLDS(engine.state<int>() == 3 && layout.state<int>() == 4);

    std::string order;
    engine.add_system([&](Layout, double) { order += 'e'; }, Phase::early, 0);
    layout.on_tick([&](double) { order += 'l'; }, Phase::late, 0);
    layout.on_tick([&](double) { order += 'a'; }, Phase::animation);
    layout.on_tick([&](double) { order += 'm'; }, Phase::movement);
    const Subscription update = layout.on_tick([&](double) { order += 'u'; }, Phase::update);
    engine.on_tick_end([&] { order += '.'; });
    engine.defer([&] { order += '!'; });
    engine.tick();
    update.cancel();
    layout.set_time_scale(2);
    engine.advance(0.1);
    HOLDS(order.starts_with("emaul") && order.ends_with("emal.") && order.size() == 12);
    HOLDS(!update && !Subscription() && engine.tick_count() == 2);
    HOLDS(layout.time_scale() == 2 && about(layout.time(), 0.3) && engine.frame_time(0) == 0.1);
    const FrameRates rates = engine.frame_rates();
    HOLDS(about(rates.average, 10) && about(rates.low_1_percent, 10) && about(rates.low_0_1_percent, 10));
    engine.set_paused(true), engine.advance(1);
    HOLDS(engine.paused() && engine.tick_count() == 2);

    const Timings spent = layout.timings();
    HOLDS(std::min({spent.early, spent.movement, spent.animation, spent.collision, spent.update, spent.late,
                    spent.removal, spent.batching, spent.submission}) >= 0);
    const Stats idle = layout.stats();
    for (const std::uint64_t count :
         {idle.collision_checks, idle.polygon_checks, idle.moved_cells, idle.cell_count,
          idle.instances_ticked, idle.instances_considered, idle.instances_drawn, idle.render_list_merges,
          idle.draw_calls, idle.render_cell_sorts, idle.render_cell_count}) {
        HOLDS(count < 1000);
    }
    HOLDS(count_up({Phase::early, Phase::movement, Phase::animation, Phase::update, Phase::late}));

    engine.go_to(menu), engine.remove_layout(layout);
    HOLDS(engine.current() == menu && !layout && !layer);
    engine.discard_layout(menu);
    HOLDS(engine.layouts().empty());
}

TEST_CASE_FIXTURE(Game, "1.0: layers, cameras and views") {
    const Layer sky = layout.add_layer(LayerDef{.name = "sky",
                                                .parallax = {1, 1},
                                                .scale = 1,
                                                .zoom_rate = 1,
                                                .angle = 0,
                                                .opacity = 1,
                                                .render_cells = RenderCells::automatic,
                                                .y_sort = false,
                                                .collides = true,
                                                .visible = true,
                                                .pixel_snap = false});
    HOLDS(sky.name() == "sky" && sky.layout() == layout && sky.has_world_coordinates() && !Layer());
    HOLDS(layout.layer("sky") == sky && !layout.find_layer("none"));
    sky.set_parallax({0, 0}), sky.set_scale(2), sky.set_zoom_rate(0), sky.set_angle(0), sky.set_opacity(3);
    HOLDS(sky.parallax() == Vec2{} && sky.scale() == 2 && sky.zoom_rate() == 0 && sky.angle() == 0);
    sky.set_y_sort(true), sky.set_collides(false), sky.set_visible(false), sky.set_pixel_snap(true);
    HOLDS(sky.opacity() == 1 && sky.y_sort() && !sky.collides() && !sky.visible() && sky.pixel_snap());
    sky.move_to_bottom(), sky.move_above(layer), sky.move_below(layer), layer.move_to_top();
    HOLDS(layout.layers() == std::vector{sky, layer});

    const Camera camera = layout.camera(), second = layout.add_camera();
    HOLDS(camera.center() == Vec2{100, 50} && camera.view_size() == Vec2{200, 100} && !Camera());
    HOLDS(second.layout() == layout && engine.upcoming() == layout);
    camera.teleport({0, 0}), camera.set_center({100, 0}), camera.move_by({100, 50});
    second.set_zoom(2), second.set_angle(90), second.set_view_size({50, 50}), second.set_shake_offset({1, 0});
    HOLDS(second.zoom() == 2 && second.angle() == 90 && second.shake_offset() == Vec2{1, 0});
    HOLDS(layer.to_screen({200, 50}) == Vec2{100, 50} && layer.from_screen({0, 0}) == Vec2{100, 0});
    HOLDS(sky.to_world({0, 0}) == Vec2{100, 0} && sky.from_world({100, 0}) == Vec2{0, 0});
    HOLDS(layer.view_bounds() == Rect{{100, 0}, {300, 100}});
    const View map{.camera = second, .target = Rect{{0, 0}, {50, 50}}, .layers = {layer}, .clear = false};
    layout.set_views({View{}, map});
    HOLDS(layout.views().size() == 2 && layer.to_screen(second.center(), map) == Vec2{25, 25});
    HOLDS(layer.from_screen({25, 25}, map) == second.center());

    layer.set_render_cells(RenderCells::on);
    const Instance shown = layer.spawn(box, {200, 50}, Spawn{.size = {4, 4}, .angle = 0});
    HOLDS(layer.draw_order() == std::vector{shown} && layer.uses_render_cells());
    const CellInfo cell = layer.occupied_cells(CellKind::render, shown.bounds()).at(0);
    HOLDS(cell.count == 1 && cell.area.overlaps(shown.bounds()) && layer.render_cells() == RenderCells::on);
    HOLDS(count_up({RenderCells::off, RenderCells::on, RenderCells::automatic}));
    HOLDS(count_up({CellKind::collision, CellKind::render}));
}

TEST_CASE_FIXTURE(Game, "1.0: instances") {
    const Instance one = layer.spawn(box, {0, 0}), two = layer.spawn(box, {20, 20});
    HOLDS(one && one.alive() && one.id() < two.id() && one.type() == box && one.is(things) && !Instance());
    HOLDS(std::set{two, one}.size() == 2 && std::unordered_set{one, one}.size() == 1 && one < two);
    one.teleport({1, 1}), one.set_position({20, 10}), one.move_by({0, 10}), one.set_angle(0);
    HOLDS(one.position() == Vec2{20, 20} && one.previous_position() == one.position());
    one.snap_size({2, 2}), one.set_size({4, 2}), one.set_scale({2, 2}), one.set_origin({0, 0});
    HOLDS(one.size() == Vec2{4, 2} && one.scale() == Vec2{2, 2} && one.origin() == Vec2{});
    HOLDS(one.angle() == one.previous_angle() && one.bounds() == Rect{{20, 20}, {28, 24}});
    HOLDS(one.point_at({1, 1}) == Vec2{28, 24} && one.drawn_point_at({1, 1}) == Vec2{28, 24});
    HOLDS(one.to_layer({4, 2}) == Vec2{28, 24} && one.from_layer({28, 24}) == Vec2{4, 2});
    one.set_flip(true, false), two.set_flip(one.flip());
    HOLDS(two.flip() == glm::bvec2{true, false});

    one.set_image(image), one.set_opacity(0.5), one.set_tint(red), one.set_flash(red);
    one.set_blend(Blend::additive), one.set_visible(false);
    HOLDS(one.image() == image && one.opacity() == 0.5 && one.tint() == red && one.flash() == red);
    HOLDS(one.blend() == Blend::additive && !one.visible() && one.drawable() == nullptr);
    HOLDS(count_up({Blend::normal, Blend::additive, Blend::multiply}));

    one.set_visible(true), one.move_to_layer(layer), one.move_to_bottom(), one.move_above(two);
    one.move_below(two), two.move_to_top();
    HOLDS(layer.draw_order() == std::vector{one, two} && one.layer() == layer && one.layout() == layout);

    two.set_parent(one), two.set_anchor(Vec2{0, 0}), two.set_local_position({1, 0}), two.set_local_angle(5);
    two.set_local_scale({1, 1}), two.set_local_flip(false, false), two.set_local_flip(two.local_flip());
    HOLDS(two.parent() == one && one.children() == std::vector{two} && two.anchor() == Vec2{0, 0});
    HOLDS(two.position() == Vec2{18, 20} && two.local_position() == Vec2{1, 0} && two.local_angle() == 5);
    one.each_child([&](Instance child) { HOLDS(child.local_scale() == Vec2{1, 1}); });

    int destroyed = 0;
    const Subscription count = layout.on_destroyed(box, [&](Instance) { ++destroyed; }).until_destroyed(one);
    one.destroy(), tick();
    HOLDS(destroyed >= 1 && !count && code_of([&] { two.position(); }) == ErrorCode::stale_handle);
}

struct Health {
    int points = 3;

    static void install(Layout layout) { layout.state<std::string>() += "installed"; }
    void validate() const {
        if (points < 0) throw Error(ErrorCode::invalid_argument, "negative");
    }
    void validate_in(const Layout& layout) const {
        if (points > 99 && layout.name() == "level") throw Error(ErrorCode::limit_exceeded, "too many");
    }
};

TEST_CASE_FIXTURE(Game, "1.0: components and events") {
    int sum = 0;
    layout.on_added<Health>([&](Instance, Health& health) { sum += health.points; });
    layout.on_removed<Health>([&](Instance, Health& health) { sum -= health.points; });
    const Instance one = layer.spawn(box, {});
    one.add(Health{5});
    HOLDS(code_of([&] { one.add(Health{-1}); }) == ErrorCode::invalid_argument);
    HOLDS(code_of([&] { one.add(Health{100}); }) == ErrorCode::limit_exceeded);
    HOLDS(one.has<Health>() && one.find<Health>() == &one.get<Health>() && layout.count<Health>() == 1);
    layout.each<Health>([&](Instance, Health& health) { sum += health.points; });
    layout.each<Health>(box, [&](Instance, Health& health) { sum += health.points; });
    one.remove<Health>();
    HOLDS(sum == 10 && layout.state<std::string>() == "installed");

    Event<int> scored(layout);
    const Event<int>::Callback add = [&](Instance, int points) { sum += points; };
    scored.subscribe(one, "goal", add), scored.subscribe(Filter(box), "", add);
    scored.post(one, "goal", 100);
    HOLDS(scored.pending_count() == 1);
    scored.deliver();
    scored.cancel(one, "goal"), scored.post(one, "goal", 1000), scored.deliver();
    HOLDS(sum == 1210);
}

}  // namespace v1_0
