// The core's signatures, and its structs as games fill them by position.
#include <strata/strata.hpp>

#include <concepts>

namespace strata::test {
namespace {

using std::same_as;
using OnOne = void (*)(Instance);
using OnTwo = void (*)(Instance, Instance);

static_assert(requires(Engine& engine, const Image image, Layout layout, std::span<const Color> pixels) {
    Engine({{854, 480}, 60, 0});
    { engine.load_image("hero.png") } -> same_as<Image>;
    { engine.make_image({1, 1}, pixels) } -> same_as<Image>;
    { engine.family("enemies") } -> same_as<Family>;
    {
        engine.define({"hero", image, {8, 8}, {0, 0}, Shape::circle(), true, {}}).name()
    } -> same_as<std::string_view>;
    {
        engine.add_system([](Layout, double) {}, Phase::early, 1)
    } -> same_as<Subscription>;
    { engine.add_layout({"level", Rect::between({}, {}), {0, 0, 0}, true, {}, {}}) } -> same_as<Layout>;
    { engine.current() } -> same_as<Layout>;
    engine.go_to(layout), engine.remove_layout(layout), engine.tick(), engine.advance(0.1);
    { image.region({0, 0}, {1, 1}).size() } -> same_as<glm::ivec2>;
    { Error(ErrorCode::platform, "why").code() } -> same_as<ErrorCode>;
    Shape::box(), Shape::box({{0, 0}, {1, 1}}), Shape::polygon({{0, 0}, {1, 0}, {0, 1}});
});

static_assert(requires(const Layout layout, const Filter filter, Vec2 v, OnOne one, OnTwo two) {
    { layout.add_layer({"sky", v, 1, 1, 0, 1, RenderCells::automatic, false, true}) } -> same_as<Layer>;
    { layout.layer("sky") } -> same_as<Layer>;
    { layout.add_camera().center() } -> same_as<Vec2>;
    layout.camera().set_center(v), layout.camera().teleport(v);
    layout.camera().set_zoom(1), layout.camera().set_angle(0), layout.set_time_scale(1);
    { layout.count(Filter::any_of({ObjectType(), Family()})) } -> same_as<std::size_t>;
    layout.each(Filter::picked({}).except({}).on({}).where([](Instance) { return true; }), one);
    layout.query_point(v, filter, one), layout.query_rect({v, v}, filter, one);
    layout.query_circle(v, 1, filter, one), layout.each_overlap(filter, Filter::all(), two, Order::any);
    { layout.raycast(v, v, filter) } -> same_as<std::optional<RayHit>>;
    { layout.nearest(v, filter, 1) } -> same_as<Instance>;
    layout.on_collision(filter, filter, two).until_destroyed({}).cancel();
    layout.on_separation(filter, filter, two), layout.on_destroyed(filter, one);
    layout.on_tick([](double) {}), layout.on_tick([](double) {}, Phase::late);
    RayHit{.instance = {}, .point = v, .normal = v, .distance = 0};
    SweepHit{.instance = {}, .normal = v, .fraction = 0};
    Stats{.collision_checks = 0,
          .polygon_checks = 0,
          .moved_cells = 0,
          .cell_count = 0,
          .instances_ticked = 0,
          .instances_considered = 0,
          .instances_drawn = 0,
          .render_list_merges = 0,
          .draw_calls = 0};
    { layout.stats() } -> same_as<Stats>;
});

static_assert(requires(const Layer layer, Vec2 v) {
    { layer.spawn(ObjectType(), v, {v, 90}) } -> same_as<Instance>;
    layer.set_parallax(v), layer.set_render_cells(RenderCells::on), layer.set_visible(true);
    { layer.to_screen(layer.from_screen(layer.to_world(layer.from_world(v)))) } -> same_as<Vec2>;
    { layer.draw_order() } -> same_as<std::vector<Instance>>;
});

static_assert(requires(const Instance self, const Filter filter, Vec2 v) {
    { self.alive() && self.is(filter) && self.overlaps(self) } -> same_as<bool>;
    { self.id() } -> same_as<std::uint64_t>;
    { self.type() } -> same_as<ObjectType>;
    { self.bounds() } -> same_as<Rect>;
    self.set_position(self.position()), self.move_by(direction(v, v)), self.teleport(v);
    self.set_angle(self.angle()), self.set_size(self.size()), self.set_scale(v), self.set_flip(true, false);
    self.set_image({}), self.set_visible(true), self.set_opacity(1), self.set_tint({}),
        self.set_blend(Blend::multiply);
    self.move_to_layer(self.layer()), self.move_to_top(), self.move_to_bottom(), self.move_above(self);
    self.set_collides(true), self.destroy();
    { self.first_overlap(filter, v) } -> same_as<Instance>;
    { self.sweep(v, filter) } -> same_as<std::optional<SweepHit>>;
});

static_assert(requires(Engine& engine, SDL_Renderer* sdl, App& app, Layout layout) {
    Renderer(engine, sdl).draw(layout);
    Renderer(engine, sdl).draw(layout, {Camera(), Rect{}, {Layer()}, false});
    App(engine, {"Title", {0, 0}, true}).run();
    { app.frame() } -> same_as<bool>;
    app.quit(), app.save_screenshot("shot.png");
});

}  // namespace
}  // namespace strata::test
