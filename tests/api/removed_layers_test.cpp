#include "api/access.hpp"
#include "replay/twins.hpp"

namespace strata::test {
namespace {

struct HomeLayer {
    void fields(Archive& archive) { archive("layer", layer); }

    Layer layer{};
};

}  // namespace

TEST_CASE_FIXTURE(Scene, "a removed layer takes its instances with it, and its handle stays stale") {
    const Layer doomed = layout.add_layer({.name = "doomed"});
    const Instance first = doomed.spawn(red, {}), second = doomed.spawn(red, {});
    const Instance child = layer.spawn(blue, {}), other = layer.spawn(blue, {});
    second.move_to_bottom();
    child.set_parent(second);
    layer.set_mask(doomed);
    const Filter on_doomed = Filter::all().on(doomed);
    Instances heard;
    layout.on_destroyed(Filter::all(), [&](Instance gone) {
        heard.push_back(gone);
        if (gone == first) CHECK_FALSE(gone.layer().spawn(blue, gone.position()).alive());
    });
    const auto remove = [&] {
        layout.remove_layer(doomed);
        CHECK_FALSE(doomed);
        CHECK(layout.layers() == std::vector{layer});
        CHECK(at({}) == Instances{other});
        CHECK_ERROR(stale_handle, "a layer that was removed", other.move_to_layer(doomed));
    };
    SUBCASE("in a tick") {
        in_tick(remove);
    }
    SUBCASE("between ticks") {
        remove();
        tick();
    }
    REQUIRE(heard.size() == 4);
    CHECK(Instances(heard.begin(), heard.end() - 1) == Instances{first, second, child});
    CHECK(layer.mask() == Layer());

    const Layer heir = layout.add_layer({.name = "doomed"});
    const Instance newcomer = heir.spawn(red, {});
    layout.remove_layer(doomed);
    CHECK((heir && !doomed && doomed < heir));
    CHECK_ERROR(stale_handle, "a layer that was removed", doomed.name());
    CHECK((every(on_doomed).empty() && at({}, on_doomed).empty() && layout.count(on_doomed) == 0));
    CHECK(at({}, Filter::all().on(heir)) == Instances{newcomer});
    CHECK_ERROR(invalid_argument, "another layout", engine.add_layout({}).remove_layer(heir));
    CHECK_ERROR(invalid_argument, "null", layout.remove_layer({}));
}

TEST_CASE_FIXTURE(Scene, "a callback that refills a removed layer is stopped") {
    layer.spawn(red, {});
    layout.on_destroyed(red, [&](Instance gone) { gone.layer().spawn(red, {}); });
    layout.remove_layer(layer);
    CHECK_ERROR(stale_handle, "callbacks go on replacing", tick());
    tick();
    CHECK(layout.count(red) == 0);
    CHECK_ERROR(stale_handle, "a layer that was removed", layer.name());
}

TEST_CASE_FIXTURE(Twins, "views, tweens and fields outlast their layer, also in a save") {
    in_both([](Engine& each) { register_component<HomeLayer>(each, "HomeLayer"); });
    const Layer map = layout.add_layer({.effects = {Effect(engine.material("blur"))}});
    layout.set_views({{.layers = {map}, .effects = map.effects()}});
    const ParamValue radius = layout.view_param("radius");
    const Tween tween = start_tween(layout, {.duration = 1, .params = {{"radius", 9.0}}}, {.layer = map});
    layer.spawn(red, {400, 300}).add(HomeLayer{map});
    layout.remove_layer(map);
    layout.add_layer({}).spawn(red, {400, 300});
    layout.set_views(layout.views());

    const Layout loaded = copy();
    CHECK(instances_of(loaded)[0].get<HomeLayer>().layer == Layer());
    tick(70);
    other.tick(70);
    CHECK_FALSE(tween);
    CHECK(state_hash(loaded) == state_hash(layout));
    for (const Layout each : {layout, loaded}) {
        CHECK_FALSE(each.top_at({400, 300}, Filter::all()));
        CHECK(each.view_param("radius").number() == radius.number());
    }
}

TEST_CASE_FIXTURE(Scene, "a body at rest falls when its floor's layer goes and another takes its place") {
    const Layer ground = layout.add_layer({});
    ground.spawn(blue, {0, 10}).add(Solid{});
    const Instance body = layer.spawn(red, {});
    body.add(Platformer{});
    tick(10);
    in_tick([&] { layout.remove_layer(ground); });
    SUBCASE("a layer elsewhere") {
        layout.add_layer({.parallax = {0.5, 0.5}, .scale = 3});
    }
    SUBCASE("none") {}
    tick(10);
    CHECK(body.position().y > 5);
}

TEST_CASE_FIXTURE(Twins, "layers that come and go for ever use few indices, and load with the same hash") {
    in_both([](Engine& each) { register_component<HomeLayer>(each, "HomeLayer"); });
    for (int count = 0; count < 40; ++count) layer.spawn(red, {}).add(HomeLayer{});
    const Instances keepers = every(red);
    Random& random = layout.random();
    const auto any_of = [&](const auto& list) { return list[random.next() % list.size()]; };
    for (int round = 0; round < 60; ++round) {
        const Layer added = layout.add_layer({.collides = round % 3 > 0});
        added.move_above(any_of(layout.layers()));
        for (int count = 0; count < round % 4; ++count) added.spawn(blue, {}).move_to_bottom();
        added.spawn(blue, {5000, 0}).add(SleepWhenFar{});
        any_of(keepers).get<HomeLayer>().layer = added;
        while (layout.layers().size() > 4) {
            if (const Layer one = any_of(layout.layers()); one != layer) layout.remove_layer(one);
        }
        const Layout loaded = copy();
        REQUIRE(state_hash(loaded) == state_hash(layout));
        tick();
        other.tick();
        REQUIRE(state_hash(loaded) == state_hash(layout));
        std::size_t colliding = 0;
        for (const Layer each : layout.layers())
            colliding += each.collides() ? layout.count(Filter::all().on(each)) - (each != layer) : 0;
        REQUIRE(at({}).size() == colliding);
    }
    CHECK(detail::Access::layout_state(layout).world.layers.index_count() == 5);
}

}  // namespace strata::test
