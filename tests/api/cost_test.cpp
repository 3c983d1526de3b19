// What a tick and a frame cost, in the engine's own counters.
#include "support/scene.hpp"

#include <algorithm>
#include <random>

namespace strata::test {
namespace {

// The standard distributions differ between libraries; the generator does not.
struct Scatter {
    Vec2 in(Vec2 area) { return Vec2{unit(), unit()} * area; }
    double unit() { return static_cast<double>(generator()) / 0x1p32; }

    std::mt19937 generator{7};
};

// 1,000 boxes of 32 pixels that drift in 4270x2400 under a drifting camera.
struct Movers : Scene {
    explicit Movers(bool one_on_hud) : Scene(EngineConfig{}) {
        for (int count = 0; count < 1000; ++count) {
            all.push_back(layer.spawn(red, scatter.in({4270, 2400}), {.size = {32, 32}}));
            steps.push_back(scatter.in({16, 16}) - 8.0);
        }
        if (one_on_hud) all[0].move_to_layer(layout.add_layer({.name = "hud", .parallax = {0, 0}}));
        const auto drift = [this](double) {
            for (std::size_t index = 0; index < all.size(); ++index) all[index].move_by(steps[index]);
            camera.move_by({30, 10});
        };
        layout.on_tick(drift, Phase::movement);
    }

    Pairs brute_force() const {
        std::vector<Rect> boxes;
        for (const Instance& mover : all)
            boxes.push_back(Rect::around(mover.layer().to_world(mover.position()), mover.size()));
        Pairs found;
        for (std::size_t a = 0; a < all.size(); ++a) {
            for (std::size_t b = a + 1; b < all.size(); ++b) {
                if (boxes[a].overlaps(boxes[b])) found.emplace_back(all[a], all[b]);
            }
        }
        return found;
    }

    Scatter scatter;
    Instances all;
    std::vector<Vec2> steps;
};

enum class Way { each_overlap, on_collision, query_each };

// The most checks in a tick, having compared each tick's pairs with brute force.
std::uint64_t most_checks(Way way, bool one_on_hud, bool picked) {
    Movers scene(one_on_hud);
    const Filter filter = picked ? Filter::picked(scene.all) : scene.red;
    Pairs found;
    Pairs before;
    if (way == Way::on_collision) scene.layout.on_collision(filter, filter, into(found));
    std::uint64_t most = 0;
    for (int round = 0; round < 4; ++round) {
        found.clear();
        scene.tick();
        if (way == Way::each_overlap) found = scene.pairs(filter, filter);
        for (const Instance& a : way == Way::query_each ? scene.all : Instances{}) {
            a.each_overlap(filter, [&](Instance b) {
                if (a < b) found.emplace_back(a, b);
            });
        }
        most = std::max(most, scene.layout.stats().collision_checks);

        const Pairs now = scene.brute_force();
        Pairs expected;
        std::ranges::set_difference(now, before, std::back_inserter(expected));
        CHECK_FALSE(expected.empty());
        CHECK(found == expected);
        if (way == Way::on_collision) before = now;
    }
    return most;
}

// 30,000 still sprites on 6400x6400, seen from the middle.
struct Field : Scene {
    explicit Field(glm::ivec2 viewport = EngineConfig{}.viewport) : Scene({.viewport = viewport}) {
        layer.set_render_cells(RenderCells::on);
        for (int count = 0; count < 30'000; ++count) layer.spawn(sprite, scatter.in({6400, 6400}));
        camera.set_center({3210, 3210});
    }

    // More at the same density, in the squares of a 6 by 6 board that has the first 30,000 near its middle.
    void grow_to(std::size_t total) {
        for (int square = 0; layout.count(sprite) < total; ++square) {
            const Vec2 corner = Vec2{square % 6 - 2, square / 6 - 2} * 6400.0;
            for (int count = 0; corner != Vec2{} && count < 30'000 && layout.count(sprite) < total; ++count)
                layer.spawn(sprite, corner + scatter.in({6400, 6400}));
        }
    }
    Stats frame() {
        tick();
        drawn = layer.draw_order();
        return layout.stats();
    }

    ObjectType sprite = engine.define({.name = "sprite", .size = {32, 32}});
    Scatter scatter;
    Instances drawn;
};

}  // namespace

TEST_CASE("1,000 movers, all against all, take at most 10,000 checks a tick") {
    for (const Way way : {Way::each_overlap, Way::on_collision, Way::query_each}) {
        for (const auto& [hud, picked] : {std::pair(false, false), {true, false}, {false, true}}) {
            const std::uint64_t checks = most_checks(way, hud, picked);
            INFO("way ", static_cast<int>(way), ", HUD ", hud, ", picked ", picked);
            CHECK(checks <= 10'000);
        }
    }
}

TEST_CASE_FIXTURE(Scene, "2,000 enemies and 2,000 bullets on one screen take under 40,000 checks") {
    Scatter scatter;
    for (int count = 0; count < 2000; ++count) {
        layer.spawn(red, scatter.in({1920, 1080}), {.size = {16, 16}});
        layer.spawn(blue, scatter.in({1920, 1080}), {.size = {4, 4}});
    }
    const Pairs found = pairs(red, blue);
    CHECK(layout.stats().collision_checks < 40'000);
    layout.set_collision_cells(false);
    tick();
    CHECK(pairs(red, blue) == found);
    CHECK(layout.stats().collision_checks == 4'000'000);
}

TEST_CASE_FIXTURE(Scene, "5,000 stacked bullets are tested against the player and not each other") {
    const Instance player = layer.spawn(red, {});
    for (int count = 0; count < 5000; ++count) layer.spawn(blue, {});
    Pairs met;
    layout.on_collision(blue, red, into(met));
    tick();
    CHECK(met.size() == 5000);
    CHECK(layout.stats().collision_checks <= 5000);
    tick();
    CHECK(at({}, red) == Instances{player});
    CHECK(layout.stats().collision_checks == 1);
}

TEST_CASE("of 30,000 still sprites a frame considers at most 3,000, and a tick visits none") {
    for (const glm::ivec2 viewport : {EngineConfig{}.viewport, glm::ivec2{1920, 1080}}) {
        Field field(viewport);
        for (int step = 0; step < 20; ++step) {
            field.camera.move_by({37, 23});
            const Stats stats = field.frame();
            CHECK(stats.instances_considered <= 3000);
            CHECK(stats.instances_ticked == 0);
        }
        field.layer.set_render_cells(RenderCells::off);
        CHECK(field.layer.draw_order() == field.drawn);
    }
}

TEST_CASE_FIXTURE(Field, "a million sprites at the same density cost a frame no more") {
    const std::uint64_t considered = frame().instances_considered;
    const Instances before = drawn;
    grow_to(1'000'000);
    const Stats stats = frame();
    CHECK(stats.instances_considered == considered);
    CHECK(stats.instances_ticked == 0);
    CHECK(drawn == before);
}

TEST_CASE_FIXTURE(Field, "the merged list is kept until most of the cells in view change") {
    CHECK(frame().render_list_merges == 1);
    camera.move_by({2, 2});
    CHECK(frame().render_list_merges == 0);

    const Instance far = layout.nearest({}, sprite);
    far.destroy();
    Stats stats = frame();
    CHECK(stats.render_list_merges + stats.render_cell_sorts == 0);

    const Instances movers(drawn.begin(), drawn.begin() + 10);
    layout.on_tick([&](double) {
        for (const Instance& mover : movers) mover.move_by({40, 0});
        movers[0].move_to_top();
    });
    for (int round = 0; round < 10; ++round) {
        stats = frame();
        CHECK(stats.render_list_merges == 0);
        CHECK(stats.instances_ticked == 10);
    }
    const Instances patched = drawn;
    camera.move_by({1000, 0});
    layer.draw_order();
    camera.move_by({-1000, 0});
    CHECK(layer.draw_order() == patched);
    CHECK(layout.stats().render_list_merges == 2);
}

}  // namespace strata::test
