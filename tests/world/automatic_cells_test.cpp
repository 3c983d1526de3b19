#include "support/checks.hpp"
#include "support/dice.hpp"

#include <strata/strata.hpp>

#include <algorithm>

namespace strata::test {

TEST_CASE("the draw order holds while automatic render cells switch on and off") {
    Dice random(1);
    Engine engine;
    const ObjectType type = engine.define({.name = "tree", .size = {32, 32}});
    const Layout layout = engine.add_layout({.name = "forest"});
    const Layer layer = layout.add_layer({.name = "trees", .render_cells = RenderCells::automatic});
    std::vector<Instance> back_to_front(2200);
    for (Instance& tree : back_to_front) tree = layer.spawn(type, random.vector(2000));

    int moves_a_tick = 0;
    layout.on_tick([&](double) {
        for (int count = 0; count < moves_a_tick; ++count)
            back_to_front[random.below(back_to_front.size())].move_by(random.vector(100));
        back_to_front.front().move_to_top();
        std::ranges::rotate(back_to_front, back_to_front.begin() + 1);
        layout.camera().move_by(random.vector(30));
    });
    const auto uses_cells_after = [&](int moves) {
        moves_a_tick = moves;
        for (int frame = 0; frame < 20; ++frame) {
            engine.tick();
            const Rect view = Rect::around(layout.camera().center(), engine.config().viewport);
            std::vector<Instance> expected = back_to_front;
            std::erase_if(expected, [&](Instance tree) {
                return !Rect::around(tree.position(), {32, 32}).overlaps(view);
            });
            REQUIRE(expected.size() > 20);
            REQUIRE(std::ranges::equal(layer.draw_order(), expected));
        }
        return layer.uses_render_cells();
    };
    CHECK(uses_cells_after(5));
    CHECK_FALSE(uses_cells_after(500));
    CHECK(uses_cells_after(5));
}

}  // namespace strata::test
