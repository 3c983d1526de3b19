#include "api/access.hpp"
#include "api/drawing_aids.hpp"
#include "support/dice.hpp"
#include "support/scene.hpp"

#include <algorithm>
#include <cmath>

namespace strata::test {
namespace {

// Two layers under random changes, beside a list of each one's instances from back to front.
struct Stage : Scene {
    explicit Stage(RenderCells mode) : layers{layer, layout.add_layer({.name = "other"})} {
        layer.set_render_cells(mode);
        for (int count = 0; count < 500; ++count) spawn();
    }

    void spawn() {
        const std::size_t on = random.one_in(5) ? 1 : 0;
        const double side = random.one_in(10) ? random.among({1e-3, 300.0, 3000.0, 1e13}) : 40;
        stacks[on].push_back(
            layers[on].spawn(red, random.vector(1000), {.size = {side, random.real(1, 40)}}));
    }
    void change() {
        Instances& stack = stacks[random.one_in(5) ? 1 : 0];
        // Mostly the same few, so that the others have time to be filed.
        const Instance it = stack[random.below(random.one_in(2) ? 10 : stack.size())];
        const auto put_above = [&](Instances& to, Instance other) {
            if (other == it) return;
            it.move_above(other);
            std::erase(stack, it);
            to.insert(std::ranges::find(to, other) + 1, it);
        };
        switch (random.below(10)) {
        case 0: it.destroy(), std::erase(stack, it), spawn(); break;
        case 1: it.set_visible(!it.visible()); break;
        case 2: it.set_angle(random.among({0.0, 90.0, 360.0, 33.0})); break;
        case 3: it.set_scale(random.vector(3)); break;
        case 4: put_above(stack, stack[20]); break;
        case 5: put_above(stacks[0], stacks[0].back()), spawn(); break;
        case 6: it.teleport(random.vector(1000)); break;
        case 7: it.set_collides(!it.collides()); break;
        default: it.move_by(random.vector(random.among({1.0, 300.0})));
        }
    }

    // Fails unless the layers give what filtering and sorting do.
    void look() {
        for (std::size_t on = 0; on < 2; ++on) {
            const Rect view = layers[on].view_bounds();
            Instances seen = stacks[on], shapes = stacks[on], met;
            std::erase_if(seen, [&](Instance it) { return !it.visible() || !it.bounds().overlaps(view); });
            const auto depth = [&](Instance it) {
                return std::pair(it.position().y, std::ranges::find(stacks[on], it));
            };
            if (layers[on].y_sort()) std::ranges::sort(seen, {}, depth);
            REQUIRE(layers[on].draw_order() == seen);
            drawn += seen.size();
            if (!random.one_in(10)) continue;
            std::erase_if(shapes,
                          [&](Instance it) { return !it.collides() || !it.shape_bounds().overlaps(view); });
            detail::each_shape_near(layers[on], view, into(met));
            std::ranges::sort(shapes);
            std::ranges::sort(met);
            REQUIRE(std::ranges::includes(met, shapes));
            REQUIRE(std::ranges::adjacent_find(met) == met.end());
        }
    }

    Dice random{1};
    std::array<Layer, 2> layers;
    std::array<Instances, 2> stacks;
    std::size_t drawn = 0;
};

struct Forest : Scene {
    Forest() {
        for (int count = 0; count < 3200; ++count) trees.push_back(layer.spawn(red, {5000 + count * 20, 0}));
        layout.on_tick([this](double) {
            for (std::size_t at = 0; at < walking; ++at) trees[at].move_by({1, 0});
        });
    }
    std::uint64_t considered_after(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            tick();
            layer.draw_order();
        }
        return layout.stats().instances_considered;
    }

    Instances trees;
    std::size_t walking = 0;
};

}  // namespace

TEST_CASE("the draw order is that of filtering and sorting, whatever changes and whenever") {
    for (const RenderCells mode : {RenderCells::off, RenderCells::on, RenderCells::automatic}) {
        Stage stage(mode);
        Dice& random = stage.random;
        for (int frame = 0; frame < 400; ++frame) {
            const auto changes = [&] {
                for (int left = random.among({0, 0, 1, 2, 6, frame % 50 == 0 ? 300 : 3}); left > 0; --left)
                    stage.change();
            };
            if (!random.one_in(5)) stage.in_tick(changes);
            if (random.one_in(3)) changes();
            if (random.one_in(40)) stage.layer.set_y_sort(!stage.layer.y_sort());
            if (random.one_in(40))
                stage.layers[1].set_render_cells(
                    random.among({RenderCells::off, RenderCells::on, RenderCells::automatic}));
            if (random.one_in(4)) stage.camera.set_center(stage.camera.center() * 0.9 + random.vector(150));
            if (!random.one_in(8)) stage.look();
        }
        CHECK(stage.drawn > 15'000);
    }
}

TEST_CASE_FIXTURE(Forest, "a frame finds true copies of still sprites, however far the view travels") {
    detail::World& world = detail::Access::layout_state(layout).world;
    Dice random(2);
    std::size_t listed = 0, copied = 0;
    for (std::size_t frame = 0; frame < 600; ++frame) {
        const std::size_t first = frame * 2 + random.below(3);
        trees[first + random.below(200)].set_opacity(random.real(0, 1));
        if (random.one_in(9)) trees[first + random.below(200)].set_angle(random.real(0, 90));
        std::vector<detail::Slot> slots;
        std::vector<detail::SpriteCopies::Index> indices;
        world.draw_index.find(0, 0, {trees[first].position() - 1.0, trees[first + 200].position()}, slots,
                              &indices);
        listed += slots.size();
        for (std::size_t at = 0; at < indices.size(); ++at) {
            if (!world.draw_index.copies().holds(indices[at], slots[at])) continue;
            const detail::SpriteCopy& copy = world.draw_index.copies()[indices[at]];
            REQUIRE(copy.look.opacity == world.appearance(slots[at]).opacity);
            REQUIRE(detail::Pose(copy.pose).bounds() == world.pose(slots[at]).bounds());
            ++copied;
        }
    }
    CHECK(listed > 120'000);
    CHECK(copied > listed * 8 / 10);
}

TEST_CASE_FIXTURE(Forest, "a frame considers what moves, and soon no longer what has stopped") {
    CHECK(considered_after(1) == 0);
    for (const std::size_t movers : {1U, 1600U, 3200U}) {
        walking = movers;
        CHECK(considered_after(40) == movers);
        CHECK(layer.uses_render_cells() == (movers < 3200));
    }
    walking = 0;
    // No frame files more than its share.
    for (std::uint64_t loose = 3200, frames = 0; loose > 0; ++frames) {
        const std::uint64_t now = considered_after(1);
        REQUIRE(now + 200 >= loose);
        REQUIRE(frames < 48);
        loose = now;
    }
    layer.set_render_cells(RenderCells::off);
    CHECK(considered_after(1) == 3200);
    CHECK(layout.stats().render_cell_count == 0);
    layer.set_render_cells(RenderCells::on);
    CHECK(considered_after(1) == 0);
}

TEST_CASE_FIXTURE(Forest, "what a pause has stopped on its way is filed too, and found all along that way") {
    const Instance arrow = layer.spawn(blue, {-3000, 50});
    walking = trees.size();
    in_tick([&] { arrow.move_by({7000, 0}); });
    for (int frame = 0; frame < 80; ++frame) REQUIRE(layer.draw_order().empty());
    const std::uint64_t before = layout.stats().instances_considered;
    layer.draw_order();
    CHECK(layout.stats().instances_considered - before == 1);
    CHECK(considered_after(1) == trees.size() + 1);
    CHECK(layer.draw_order().empty());
    arrow.set_position({50, 50});
    CHECK(layer.draw_order() == Instances{arrow});
}

TEST_CASE_FIXTURE(Forest, "hidden instances that move are not considered") {
    walking = trees.size();
    for (const Instance tree : trees) tree.set_visible(false);
    CHECK(considered_after(1) == 0);
}

TEST_CASE_FIXTURE(Scene, "the first box on each level of render cells is drawn while the view stands still") {
    Instances expected;
    for (int level = 0; level < 13; ++level) {
        expected.push_back(layer.spawn(red, {50, 50}, {.size = Vec2(60 * std::pow(4, level))}));
        REQUIRE(layer.draw_order() == expected);
    }
}

TEST_CASE_FIXTURE(Scene, "a drawable may ask for a draw order while it is being drawn or measured") {
    struct Curious : Drawable {
        void draw(Canvas&) const override {}
        Rect bounds(Vec2 size) const override {
            instance().layout().layer("other").draw_order();
            return {{0, 0}, size};
        }
    };
    const Layer other = layout.add_layer({.name = "other"});
    Instances all;
    for (int count = 0; count < 50; ++count) {
        other.spawn(blue, {50, 50});
        all.push_back(layer.spawn(red, {50, 50}));
        all.back().add(Curious());
    }
    for (int frame = 0; frame < 40; ++frame) {
        in_tick([&] { all[frame].move_by({1, 0}); });
        REQUIRE(layer.draw_order() == all);
    }
}

}  // namespace strata::test
