#include "compatibility/v1_0.hpp"

namespace v1_0 {

TEST_CASE_FIXTURE(Game, "1.0: shapes, filters and queries") {
    HOLDS(Shape().is_whole_box() && Shape::box({{0, 0}, {1, 0.5}}).points().size() == 4);
    HOLDS(Shape::polygon({{0, 0}, {1, 0}, {0, 1}}).kind() == Shape::Kind::polygon &&
          Shape::max_points >= 1024);
    HOLDS(count_up({Shape::Kind::box, Shape::Kind::circle, Shape::Kind::polygon}));

    const Instance a = layer.spawn(box, {0, 0}), b = layer.spawn(box, {8, 0}), c = layer.spawn(wall, {50, 0});
    HOLDS(layout.count(Filter::all()) == 3 &&
          layout.count(Filter::any_of({Filter(things), Filter(wall)})) == 3);
    HOLDS(layout.count(Filter::with<Solid>()) == 1 && layout.count(Filter::picked(std::vector{a, c})) == 2);
    HOLDS(layout.count(Filter(box).except(a).on(layer).where([](Instance) { return true; })) == 1);

    std::vector<Instance> found;
    const auto note = [&](Instance each) { found.push_back(each); };
    layout.query_point({-4, 0}, box, note), layout.query_rect({{9, -1}, {10, 1}}, box, note);
    layout.query_circle({50, 0}, 1, Filter::all(), note), a.each_overlap(box, note);
    layout.each(box, [&](Instance each) {
        note(each);
        return found.size() < 5 ? Visit::next : Visit::stop;
    });
    layout.each_overlap(box, box, [&](Instance, Instance second) { note(second); }, Order::by_id);
    layout.each_overlap(box, wall, [&](Instance, Instance second) { note(second); }, Order::any);
    HOLDS(found == std::vector{a, b, c, b, a, b});

    const RayHit ray = layout.raycast({20, 0}, {90, 0}, Filter::all()).value();
    HOLDS(ray.instance == c && ray.point == Vec2{45, 0} && ray.normal == Vec2{-1, 0} && ray.distance == 25);
    HOLDS(layout.raycast_all({-20, 0}, {90, 0}, Filter::all()).size() == 3);
    HOLDS(layout.nearest({40, 0}, box) == b && !layout.nearest({40, 0}, box, 5));

    const Penetration out = a.penetration(b).value();
    HOLDS(a.overlaps(b) && out.normal == Vec2{-1, 0} && about(out.depth, 2));
    HOLDS(a.first_overlap(box) == b && a.first_overlap(wall, {45, 0}) == c);
    const SweepHit hit = a.sweep({80, 0}, Filter(wall)).value();
    HOLDS(hit.instance == c && hit.normal == Vec2{-1, 0} && hit.fraction == 0.5);
    HOLDS(!a.sweep({80, 0}, c, SweepOptions{.offset = {0, 0}, .one_way = {0, -1}}));
    a.set_shape(Shape::circle()), b.set_collides(false);
    HOLDS(a.shape().kind() == Shape::Kind::circle && a.shape_bounds() == a.bounds() && !b.collides());
}

TEST_CASE_FIXTURE(Game, "1.0: collision events and changes") {
    const Instance body = layer.spawn(box, {0, 0}), block = layer.spawn(wall, {50, 0});
    std::string story;
    layout.on_collision(box, wall, [&](Instance, Instance) { story += '+'; });
    layout.on_separation(box, wall, [&](Instance, Instance) { story += '-'; });
    body.report_contact(block), tick(2);
    HOLDS(story == "+-");

    CollisionWatch watch(layout, wall);
    layout.on_tick([&](double) {
        block.move_by({1, 0});
        layout.each_moved(wall, [&](Instance) { story += 'm'; });
    });
    tick();
    bool covered = false;
    watch.each_change([&](Layer, Rect region) { covered |= region.contains(block.position()); });
    HOLDS(story == "+-m" && covered);
}

// Two squares, which collide and draw as one instance.
class Pair : public Drawable, private CompoundShape {
public:
    void draw(Canvas& canvas) const override { canvas.fill_rect(part_bounds(), red); }
    Rect bounds(Vec2 size) const override { return {Drawable::bounds(size).min, {gap_ + 10, 10}}; }
    bool in_layer_space() const override { return Drawable::in_layer_space(); }
    const CompoundShape* compound_shape() const override {
        return Drawable::compound_shape() == nullptr ? this : nullptr;
    }

    Instance owner() const { return instance(); }
    void widen() {
        gap_ += 20;
        bounds_changed(), shape_changed(), shape_changed(part_bounds());
    }

private:
    Rect part_bounds() const override { return {{0, 0}, {gap_ + 10, 10}}; }
    void each_part(const Rect& /*region*/, PartVisitor fn) const override {
        for (const double x : {0.0, gap_}) {
            const ShapePart part{
                .shape = &square_, .from = {x, 0}, .to = {x + 10, 10}, .angle = 0, .pivot = {}};
            if (fn(part) == Visit::stop) return;
        }
    }

    Shape square_;
    double gap_ = 20;
};

TEST_CASE_FIXTURE(Game, "1.0: a game's own drawable and compound shape") {
    const Instance both = layer.spawn(box, {5, 5});
    Pair& pair = both.add(Pair{});
    pair.widen();
    HOLDS(pair.owner() == both && layout.raycast({15, 5}, {99, 5}, box)->point == Vec2{40, 5});

    const CompoundShape& parts = *both.drawable()->compound_shape();
    int count = 0;
    parts.each_part(parts.part_bounds(), [&](const ShapePart&) { return ++count, Visit::next; });
    HOLDS(count == 2);
}

TEST_CASE_FIXTURE(Game, "1.0: tiles") {
    const TileGrid grid{.cell_size = {16, 16},
                        .orientation = TileOrientation::orthogonal,
                        .stagger = Stagger::odd_rows,
                        .hex_side = 0};
    grid.validate();
    HOLDS(grid == TileGrid{} && grid.box({1, 0}) == Rect{{16, 0}, {32, 16}} &&
          TileGrid::max_coordinate >= 1e9);
    HOLDS(grid.cell_at({17, 1}) == glm::ivec2{1, 0} && grid.cells_near({{1, 1}, {2, 2}}).size.x >= 1);
    HOLDS(count_up({TileOrientation::orthogonal, TileOrientation::isometric, TileOrientation::staggered,
                    TileOrientation::hexagonal}));
    HOLDS(count_up({Stagger::odd_rows, Stagger::even_rows, Stagger::odd_columns, Stagger::even_columns}));
    HOLDS(count_up({TileOrder::right_down, TileOrder::right_up, TileOrder::left_down, TileOrder::left_up}));

    std::vector<TileDef> tiles =
        cut_tiles(image, TileSheetDef{.cell_size = {4, 4}, .margin = {}, .spacing = {}});
    tiles.push_back({.image = image,
                     .size = {16, 16},
                     .offset = {},
                     .tint = red,
                     .cell_collides = false,
                     .shapes = {TileCollider{.shape = Shape::circle(), .area = {}}},
                     .frames = {TileFrame{.image = image, .duration = 0.5}}});
    const Tileset tileset(TilesetDef{.name = "ground", .tiles = tiles});
    HOLDS(tileset.name() == "ground" && tileset.kind_count() == 3 && tileset.tile(3).tint == red);
    HOLDS(Tileset().kind_count() == 0 && Tileset::max_tiles >= (1 << 26) - 1 &&
          Tilemap::max_block >= 1 << 28);

    const Instance ground = layer.spawn(engine.define({.name = "ground"}), {});
    Tilemap& map = ground.add(Tilemap(TilemapDef{
        .tileset = tileset, .grid = grid, .order = TileOrder::right_down, .cells_collide = false}));
    const Tile turned{.id = 2, .flip_x = true, .flip_y = false, .transpose = true, .sixth_turns = 0};
    map.fill(TileRange{.corner = {0, 0}, .size = {2, 1}}, {1}), map.set_tile({2, 0}, turned);
    map.set_tiles({{3, 0}, {1, 1}}, std::vector<Tile>{{3}}), map.set_cells_collide(true);
    HOLDS(map.tile({2, 0}) == turned && !map.tile({9, 9}) && map.used_cells() == TileRange{{0, 0}, {4, 1}});
    HOLDS(map.cells_collide() && map.definition().cells_collide &&
          map.cell_center(map.cell_at({1, 1})) == Vec2{8, 8});
    std::size_t count = 0;
    map.each_tile(map.used_cells(), [&](glm::ivec2, Tile) { ++count; });
    HOLDS(count == map.tile_count() && layout.raycast({8, -9}, {8, 9}, Filter::all())->distance == 9);
    map.clear();
    HOLDS(map.tile_count() == 0);
}

TEST_CASE_FIXTURE(Game, "1.0: navigation") {
    const Instance holder = layer.spawn(box, {}), asker = layer.spawn(box, {});
    layer.spawn(wall, {55, 5});
    NavGrid& grid =
        holder.add(NavGrid(NavGridDef{.area = {{0, 0}, {100, 50}}, .cell_size = 10, .budget = 900}));
    HOLDS(find_nav_grid(layout) == holder && grid.definition().cell_size == 10 && grid.size().x == 10);
    HOLDS(grid.blocked(grid.cell_at({55, 5})) && grid.cell_center({0, 0}) == Vec2{5, 5});
    const std::uint64_t before = grid.fingerprint();
    grid.set_cost({{0, 40}, {100, 50}}, NavGrid::max_cost);
    HOLDS(grid.cost({0, 4}) == NavGrid::max_cost && NavGrid::max_cost >= 100 &&
          grid.fingerprint() != before && NavGrid::min_cost <= 0.1);
    HOLDS(grid.reachable({5, 5}, {95, 5}, 0) && grid.highest_cost({5, 5}, {95, 5}, 0) == NavGrid::impassable);
    HOLDS(NavGrid::max_cells >= 1 << 22 && NavGrid::max_side >= 1 << 15 && NavGrid::max_span >= 16);

    const Path path =
        grid.find_path({5, 25}, {95, 25}, PathOptions{.width = 0, .partial = false, .smooth = true});
    HOLDS(path && path.status == PathStatus::found && path.points.size() == 2 && path.length() == 90);
    HOLDS(about(path.cost, 90) && path.nodes >= 0 && path != Path{});
    HOLDS(count_up({PathStatus::none, PathStatus::partial, PathStatus::found}));

    int answers = 0;
    on_path(asker, "way", [&](const Path& answer) { answers += answer.points == path.points; });
    on_path(layout, box, "", [&](Instance, const Path&) { ++answers; });
    grid.set_budget(1000);
    grid.request_path(asker, {5, 25}, {95, 25}, {}, "way"), grid.request_path(holder, {5, 5}, {5, 15});
    grid.cancel_path(holder);
    HOLDS(grid.path_pending(asker, "way") && grid.pending_path_count() == 1);
    tick();
    HOLDS(answers == 2 && grid.budget_spent() <= 1000 && grid.budget() == 1000);

    grid.prepare_flow({95, 25}, 0);
    const FlowStep step = grid.flow({5, 25}, {95, 25});
    HOLDS(step.ready && step.status == PathStatus::found && (step.last || step.toward.x > 5));
    HOLDS(grid.flow_field_count() == 1 && NavGrid::flow_lifetime_ticks > 0);
}

}  // namespace v1_0
