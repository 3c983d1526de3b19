#include "api/drawing_aids.hpp"
#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Counted : Drawable {
    explicit Counted(int* count = nullptr) : asked(count) {}
    void draw(Canvas&) const override {}
    Rect bounds(Vec2) const override {
        if (asked == nullptr) throw std::runtime_error("not ready");
        ++*asked;
        return {{0, 0}, {1, 1}};
    }

    int* asked;
};

}  // namespace

TEST_CASE_FIXTURE(Scene, "the first frame of a large level finds it filed") {
    int asked = 0;
    const Instance late = layer.spawn(red, {50, 50});
    late.add(Counted());
    Instances all;
    for (int count = 0; count < 20'000; ++count) all.push_back(layer.spawn(red, {5000 + count * 20, 0}));
    for (const Instance each : all) each.add(Counted(&asked));
    late.get<Counted>().asked = &asked;
    asked = 0;
    for (int frame = 0; frame < 3; ++frame) {
        tick();
        CHECK(layer.draw_order() == Instances{late});
        CHECK(layout.stats().instances_considered == 1);
    }
    CHECK(asked <= 1025);
}

TEST_CASE_FIXTURE(Scene, "the overlay meets only the shapes in view, wherever their pictures are") {
    for (int count = 0; count < 5000; ++count)
        layer.spawn(red, {5000 + count * 20, 0}).set_visible(count % 2 == 0);
    const auto met = [&] {
        Instances found;
        detail::each_shape_near(layer, {{0, 0}, {100, 100}}, [&](Instance each) { found.push_back(each); });
        return found;
    };
    CHECK(met().empty());
    const Instance one = layer.spawn(red, {105, 50}, {.size = {20, 20}});
    CHECK(met() == Instances{one});
    one.set_visible(false);
    CHECK(met() == Instances{one});
    one.set_collides(false);
    CHECK(met().empty());
    one.set_collides(true);
    one.set_visible(true);
    one.set_flip(true, false);
    int asked = 0;
    one.add(Counted(&asked));  // which shows nothing within the region
    CHECK(met() == Instances{one});
    one.remove<Counted>();
    one.move_by({100, 0});
    CHECK(met().empty());
    one.set_shape(Shape::polygon({{0, 0}, {9, 0}, {0, 1}}));
    CHECK(met() == Instances{one});
    one.destroy();
    CHECK(met().empty());
    CHECK(layout.stats().cell_count == 0);
}

}  // namespace strata::test
