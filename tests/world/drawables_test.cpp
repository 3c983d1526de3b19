// What the world does with a drawable: culling by its bounds, and keeping track of it as components move.
#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Patch : Drawable {
    explicit Patch(Rect part, bool stays = false) : area(part), stays_behind(stays) {}

    void draw(Canvas& /*canvas*/) const override {}
    Rect bounds(Vec2 /*size*/) const override { return area; }
    bool in_layer_space() const override { return stays_behind; }
    void reach(Rect part) {
        area = part;
        bounds_changed();
    }
    using Drawable::instance;

    Rect area;
    bool stays_behind;
};

struct Plain : Drawable {
    void draw(Canvas& /*canvas*/) const override {}
};

constexpr Rect own_box{{0, 0}, {10, 10}};
constexpr Rect to_the_view{{-5000, 0}, {0, 10}};

struct FarAway : Scene {
    FarAway() { layer.set_render_cells(RenderCells::on); }
    bool shown() const { return layer.draw_order() == Instances{far}; }

    Instance far = layer.spawn(red, {5000, 100});
};

}  // namespace

TEST_CASE_FIXTURE(FarAway, "a drawable is culled by its own bounds, however they change") {
    far.add(Patch(own_box));
    CHECK_FALSE(shown());
    far.get<Patch>().reach(to_the_view);
    CHECK(shown());
    far.set_flip(true, false);
    CHECK_FALSE(shown());
    far.set_angle(180);
    CHECK(shown());
    far.get<Patch>() = Patch(own_box);
    CHECK_FALSE(shown());
    far.add(Patch(own_box, true));
    CHECK(shown());
    far.remove<Patch>();
    CHECK_FALSE(shown());
}

TEST_CASE_FIXTURE(FarAway, "endless bounds are seen from anywhere, and NaN from nowhere") {
    far.add(Patch({Vec2(-infinity), Vec2(infinity)}));
    far.set_angle(30);
    camera.set_center({-1e12, 1e9});
    CHECK(shown());
    far.add(Patch({Vec2(not_a_number), Vec2(not_a_number)}));
    CHECK_FALSE(shown());
}

TEST_CASE_FIXTURE(FarAway, "an instance has one drawable at a time") {
    far.add(Patch(to_the_view));
    far.add(Plain());
    CHECK_FALSE(far.has<Patch>());
    CHECK_FALSE(shown());
    CHECK_ERROR(invalid_argument, "to draw",
                engine.define({.name = "both", .components = {Plain(), Patch(own_box)}}));
}

TEST_CASE_FIXTURE(Scene, "a drawable knows its instance after storage has moved it, and a copy has none") {
    const ObjectType patched = engine.define({.name = "patched", .components = {Patch(own_box)}});
    const Instance first = layer.spawn(patched, {});
    const Instance second = layer.spawn(patched, {});
    first.destroy();
    tick();
    CHECK(second.get<Patch>().instance() == second);
    CHECK_FALSE(Patch(second.get<Patch>()).instance());

    const Instance heir = layer.spawn(red, {5000, 0});  // takes the freed slot
    CHECK(layer.draw_order() == Instances{second});
    CHECK_FALSE(heir.has<Patch>());
}

}  // namespace strata::test
