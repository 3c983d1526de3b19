// Children that follow their parent's Z order, visibility and opacity, and picking among them.
#include "support/saved_game.hpp"

#include <map>
#include <set>

namespace strata::test {
namespace {

constexpr ParentOptions in_all{.z_order = true, .visibility = true, .opacity = true};

// Trees of stacks, flattened afresh for every question.
struct StackModel {
    struct Node {
        Instance parent{};
        ParentOptions options{};
        bool visible = true;
        double opacity = 1;
        Instances stacked{};  // back to front
    };
    std::vector<Layer> layers;
    std::vector<Instances> leaders{layers.size()};
    std::map<Instance, Node> nodes{};

    Instances& row_of(Instance one) {
        if (nodes[one].options.z_order) return nodes[nodes[one].parent].stacked;
        return *std::ranges::find_if(leaders, [&](auto& row) { return std::ranges::count(row, one) > 0; });
    }
    Instance leader(Instance one) { return nodes[one].options.z_order ? leader(nodes[one].parent) : one; }
    bool shown(Instance one) {
        return nodes[one].visible && (!nodes[one].options.visibility || shown(nodes[one].parent));
    }
    double opacity(Instance one) {
        return nodes[one].opacity * (nodes[one].options.opacity ? opacity(nodes[one].parent) : 1);
    }
    bool is_within(Instance one, Instance root) {
        return one == root || (one != Instance() && is_within(nodes[one].parent, root));
    }
    void flatten(const Instances& row, Instances& out) {
        for (const Instance one : row) flatten(nodes[out.emplace_back(one)].stacked, out);
    }
    Instances drawn(std::size_t layer) {
        Instances row = leaders[layer], out;
        std::erase_if(row, [](Instance one) { return !one; });
        const auto depth = [&](Instance one) {
            return std::pair(one.position().y, std::ranges::find(leaders[layer], one));
        };
        if (layers[layer].y_sort()) std::ranges::sort(row, {}, depth);
        flatten(row, out);
        std::erase_if(out, [&](Instance one) { return !one || !shown(one); });
        return out;
    }

    void put(Instance one, Instances& row, Instance beside, bool above) {
        if (one == beside) return;
        std::erase(row_of(one), one);
        const auto end = above ? row.end() : row.begin();
        row.insert(beside == Instance() ? end : std::ranges::find(row, beside) + above, one);
    }
    void set_parent(Instance one, Instance parent, ParentOptions options) {
        if (parent == Instance()) options = {};
        if (options.z_order && !(nodes[one].options.z_order && nodes[one].parent == parent))
            put(one, nodes[parent].stacked, {}, true);
        if (!options.z_order) put(one, row_of(leader(one)), leader(one), true);
        nodes[one].parent = parent;
        nodes[one].options = options;
    }
    void move_beside(Instance one, Instance other, bool above) {
        if (!nodes[one].options.z_order) return put(one, row_of(leader(other)), leader(other), above);
        Instance peer = other;
        while (&row_of(peer) != &row_of(one) && nodes[peer].options.z_order) peer = nodes[peer].parent;
        if (&row_of(peer) == &row_of(one)) return put(one, row_of(one), peer, above);
        Instances all;
        for (const Instances& row : leaders) flatten(row, all);
        put(one, row_of(one), {}, std::ranges::find(all, one) < std::ranges::find(all, other));
    }
    Instance top_at(Vec2 point, const Filter& filter) {
        Instance top;
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            if (!layers[layer].clip().value_or(Rect{{0, 0}, {800, 600}}).contains(point)) continue;
            for (const Instance one : drawn(layer)) {
                if (opacity(one) > 0 && one.is(filter) &&
                    one.bounds().contains(layers[layer].from_screen(point)))
                    top = one;
            }
        }
        return top;
    }
};

void change_at_random(Scene& scene, StackModel& model, Dice& dice) {
    const Instances all = scene.every(Filter::all());
    const std::size_t layer = dice.below(model.layers.size());
    if (all.size() < 14) {
        const Instance one = model.layers[layer].spawn(dice.among({scene.red, scene.blue}),
                                                       Vec2{400, 300} + dice.vector(15), {.size = {30, 30}});
        one.set_collides(dice.one_in(2));
        if (dice.one_in(4)) one.add(RectGraphic());
        model.leaders[layer].push_back(one);
        return;
    }
    const Instance one = all[dice.below(all.size())], other = all[dice.below(all.size())];
    const bool flag = dice.one_in(2);
    StackModel::Node& node = model.nodes[one];
    switch (dice.below(12)) {
    case 0: flag ? one.move_above(other) : one.move_below(other); return model.move_beside(one, other, flag);
    case 1:
        flag ? one.move_to_top() : one.move_to_bottom();
        return model.put(one, model.row_of(one), {}, flag);
    case 2:
        if (node.options.z_order) return;
        one.move_to_layer(model.layers[layer]);
        return model.put(one, model.leaders[layer], {}, true);
    case 3: return one.set_visible(node.visible = !dice.one_in(3));
    case 4: return one.set_opacity(node.opacity = dice.among({0.0, 0.3, 0.7, 1.0, 1.0}));
    case 5:
    case 6: return one.set_position(Vec2{400, 300} + dice.vector(15));
    case 7: return dice.one_in(5) ? one.destroy() : model.layers[layer].set_y_sort(flag);
    default:
        const auto parent = dice.among({other, other, other, node.parent, Instance()});
        const ParentOptions options{!dice.one_in(4), flag, dice.one_in(2)};
        if (model.is_within(parent, one)) return;
        one.set_parent(parent, options);
        model.set_parent(one, parent, options);
    }
}

// By place in id order, which a save keeps.
std::string look_of(Layout layout) {
    Diary diary;
    for (const Layer layer : layout.layers()) {
        for (const Instance one : layer.draw_order()) diary.note(one, one.opacity(), one.shown_opacity());
    }
    return diary.take();
}

}  // namespace

TEST_CASE("followers are drawn, picked, saved and hashed as a model says") {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Scene scene;
        scene.camera.set_center({410, 290});
        const auto mode = static_cast<RenderCells>(seed % 3);
        scene.layer.set_render_cells(mode);
        StackModel model{{scene.layer, scene.layout.add_layer({.parallax = {0, 0},
                                                               .render_cells = mode,
                                                               .collides = false,
                                                               .clip = Rect{{0, 0}, {405, 600}}})}};
        for (int round = 0; round < 250; ++round) {
            CAPTURE(round);
            const auto change = [&] { change_at_random(scene, model, dice); };
            dice.one_in(2) ? change() : scene.in_tick(change);
            const Vec2 point = Vec2{400, 300} + dice.vector(25);
            const auto filter = dice.among<Filter>({Filter::all(), scene.red});
            REQUIRE(scene.layout.top_at(point, filter) == model.top_at(point, filter));
            if (seed >= 3 && round % 10 != 0) continue;  // with few frames
            for (std::size_t layer = 0; layer < 2; ++layer)
                REQUIRE(model.layers[layer].draw_order() == model.drawn(layer));
            for (const Instance one : scene.every(Filter::all())) {
                REQUIRE(std::tuple(one.visible(), one.opacity(), one.shown(), one.shown_opacity()) ==
                        std::tuple(model.nodes[one].visible, model.nodes[one].opacity, model.shown(one),
                                   model.opacity(one)));
            }
            const std::uint64_t hash = state_hash(scene.layout);
            if (round % 10 != 0) continue;
            const Layout loaded = restore_snapshot(scene.engine, take_snapshot(scene.layout));
            REQUIRE(state_hash(loaded) == hash);
            REQUIRE(look_of(loaded) == look_of(scene.layout));
            scene.engine.remove_layout(loaded);
        }
    }
}

TEST_CASE("each option, and a follower's own look, is part of the hash") {
    Scene scene;
    const Instance parent = scene.layer.spawn(scene.red, {}), child = scene.layer.spawn(scene.red, {});
    parent.set_visible(false);
    parent.set_opacity(0);
    std::set<std::uint64_t> hashes;
    for (const ParentOptions options : {ParentOptions{}, {true}, {true, true}, in_all}) {
        child.set_parent(parent, options);
        hashes.insert(state_hash(scene.layout));
    }
    child.set_visible(false);
    hashes.insert(state_hash(scene.layout));
    child.set_opacity(0.5);
    hashes.insert(state_hash(scene.layout));
    CHECK(hashes.size() == 6);
}

TEST_CASE("a parent's fade multiplies a follower's tween") {
    Scene scene;
    const Instance parent = scene.layer.spawn(scene.red, {}), child = scene.layer.spawn(scene.red, {});
    child.set_parent(parent, in_all);
    parent.add(Fade{.out = 1});
    start_tween(child, {.opacity = 0.5, .duration = 0.5});
    scene.tick(30);
    CHECK(near(child.opacity(), 0.5));
    CHECK(near(child.shown_opacity(), 0.25));
    CHECK_ERROR(invalid_argument, "follows its parent's Z order",
                child.move_to_layer(scene.layout.add_layer({})));
}

TEST_CASE("a new follower disturbs none of its thousand siblings") {
    Scene scene;
    const Instance parent = scene.layer.spawn(scene.red, {});
    for (int count = 0; count < 1000; ++count) scene.layer.spawn(scene.blue, {}).set_parent(parent, in_all);
    scene.layer.spawn(scene.red, {});
    state_hash(scene.layout);
    const std::uint64_t before = scene.layout.stats().entries_hashed;
    scene.layer.spawn(scene.blue, {}).set_parent(parent, in_all);
    state_hash(scene.layout);
    CHECK(scene.layout.stats().entries_hashed - before <= 3);
}

TEST_CASE("picking goes by shapes, edges and views") {
    Scene scene;
    const Instance left = scene.layer.spawn(scene.red, {5, 5}),
                   right = scene.layer.spawn(scene.blue, {15, 5});
    const auto top = [&](Vec2 point) { return scene.layout.top_at(point, Filter::all()); };
    CHECK(Instances{top({0, 0}), top({10, 0}), top({20, 0}), top({5, 10})} == Instances{left, right, {}, {}});

    right.set_collides(false);
    right.set_shape(Shape::polygon({{0, 0}, {90, 0}, {0, 1}}));
    scene.tick(2);
    CHECK(Instances{top({700, 0}), top({700, 9})} == Instances{right, {}});

    const Camera second = scene.layout.add_camera();
    second.set_center({5, 5});
    const View inset{.camera = second, .target = Rect{{600, 0}, {800, 100}}};
    CHECK(scene.layout.top_at({700, 50}, scene.red, inset) == left);
    scene.layout.set_views({{}, inset});
    CHECK(Instances{top({700, 50}), top({700, 0}), top({0, 0})} == Instances{left, {}, left});

    CHECK(!scene.layout.top_at({0, 0}, Filter::all().where([](Instance one) {
        one.destroy();
        return true;
    })));
    CHECK_ERROR(invalid_argument, "the point", top({not_a_number, 0}));
}

TEST_CASE("a y-sorted tilemap is picked by rows, and its followers are in front of them all") {
    Scene scene;
    scene.layer.set_y_sort(true);
    const Instance map = scene.layer.spawn(scene.engine.define({.name = "map"}), {});
    const Tileset tileset(TilesetDef{.tiles = {TileDef{}}});
    auto& tiles = map.add(Tilemap(
        {.tileset = tileset, .grid = {.cell_size = {16, 16}}, .cells_collide = true, .y_sort = true}));
    tiles.set_tile({0, 1}, {1});
    const Instance hero = scene.layer.spawn(scene.red, {8, 30});
    CHECK(scene.layout.top_at({8, 31}, Filter::all()) == map);
    hero.set_position({8, 33});
    CHECK(scene.layout.top_at({8, 31}, Filter::all()) == hero);
    const Instance sign = scene.layer.spawn(scene.blue, {8, 20});
    sign.set_parent(map, in_all);
    CHECK(scene.layout.top_at({8, 20}, Filter::all()) == sign);
}

}  // namespace strata::test
