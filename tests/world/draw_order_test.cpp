// Changes of depth that reach instances which have not been touched themselves.
#include "support/scene.hpp"

namespace strata::test {

TEST_CASE("the draw order holds while many go between the same two") {
    for (const RenderCells mode : {RenderCells::off, RenderCells::on}) {
        Scene scene;
        scene.layer.set_render_cells(mode);
        Instances back_to_front{scene.layer.spawn(scene.red, {50, 50}),
                                scene.layer.spawn(scene.red, {50, 50})};
        // Enough to use up the Z keys between them several times.
        for (int count = 0; count < 80; ++count) {
            const Instance newcomer = scene.layer.spawn(scene.blue, {50, 50});
            newcomer.move_above(back_to_front.front());
            back_to_front.insert(back_to_front.begin() + 1, newcomer);
            REQUIRE(scene.layer.draw_order() == back_to_front);
        }
    }
}

TEST_CASE("still instances are reordered when y-sorting is switched on, and off again") {
    for (const RenderCells mode : {RenderCells::off, RenderCells::on}) {
        Scene scene;
        scene.layer.set_render_cells(mode);
        const Instance low = scene.layer.spawn(scene.red, {50, 60});
        const Instance high = scene.layer.spawn(scene.red, {50, 50});
        for (const bool y_sort : {false, true, false}) {
            scene.layer.set_y_sort(y_sort);
            CHECK(scene.layer.draw_order() == (y_sort ? Instances{high, low} : Instances{low, high}));
        }
    }
}

}  // namespace strata::test
