// Finite values whose products are not, and callbacks that change what is being searched.
#include "support/scene.hpp"

namespace strata::test {
namespace {

// What every kind of query says, as ids.
std::vector<std::uint64_t> answers(const Scene& scene, Instance asker) {
    std::vector<std::uint64_t> ids;
    const auto note = [&](Instance instance) { ids.push_back(instance.id()); };
    const Filter all = Filter::all();
    for (const auto& [a, b] : scene.pairs()) ids.push_back(a.id() * 1000 + b.id());
    scene.layout.query_point({1, 1}, all, note);
    scene.layout.query_circle({}, 50, all, note);
    for (const RayHit& hit : scene.layout.raycast_all({-50, 1}, {500, 2}, all)) {
        note(hit.instance);
        CHECK(std::isfinite(hit.distance + hit.normal.x + hit.normal.y));
    }
    note(scene.layout.nearest({3, 3}, all));
    note(asker.sweep({300, 0}, all).value_or(SweepHit{}).instance);
    for (const Layer& layer : scene.layout.layers()) {
        for (const Instance& instance : layer.draw_order()) note(instance);
    }
    return ids;
}

}  // namespace

TEST_CASE("values at the ends of the range give the same answers with cells on and off") {
    using Change = void (*)(Instance, double);
    const std::vector<Change> changes{
        [](Instance odd, double value) { odd.set_size({value, value}); },
        [](Instance odd, double value) { odd.set_position({value, -value}); },
        [](Instance odd, double value) { odd.set_scale({value, -value}); },
        [](Instance odd, double value) { odd.set_origin({value, 0}); },
        [](Instance odd, double value) { odd.set_angle(value); },
        [](Instance odd, double value) { odd.layer().set_scale(value); },
        [](Instance odd, double value) { odd.layer().set_parallax({value, 1}); },
        [](Instance odd, double value) { odd.layer().layout().camera().set_zoom(value); },
        [](Instance odd, double value) { odd.layer().layout().camera().set_center({value, 0}); }};
    for (std::size_t change = 0; change < changes.size(); ++change) {
        for (const double value : {5e-324, 1e-300, 1e18, 1e300, std::numeric_limits<double>::max()}) {
            for (const double angle : {0, 30}) {
                INFO("change ", change, " to ", value, " at ", angle, " degrees");
                Scene scene;
                const Layer far = scene.layout.add_layer({.name = "far", .parallax = {0.5, 0.5}});
                const Instance odd = far.spawn(scene.blue, {20, 0}, {.angle = angle});
                const Instance asker = scene.layer.spawn(scene.red, {});
                for (int count = 0; count < 8; ++count) scene.layer.spawn(scene.red, {count * 8, 0});
                changes[change](odd, value);
                const std::vector<std::uint64_t> by_default = answers(scene, asker);
                scene.layout.set_collision_cells(false);
                for (const Layer& layer : scene.layout.layers()) layer.set_render_cells(RenderCells::on);
                CHECK(answers(scene, asker) == by_default);
            }
        }
    }
}

TEST_CASE_FIXTURE(Scene, "a predicate may spawn, destroy and query in the middle of a search") {
    const Instance asker = layer.spawn(blue, {-100, 0});
    const Filter meddling = Filter(red).where([&](Instance candidate) {
        for (int count = 0; count < 20; ++count) layer.spawn(blue, {count * 300, 500});
        if (at(candidate.position(), red).size() > 1) candidate.destroy();
        return true;
    });
    const auto twins = [&] {
        layout.each(red, [](Instance old) { old.destroy(); });
        layer.spawn(red, {});
        return layer.spawn(red, {});
    };
    // The first twin is destroyed by the question, which leaves the second alone.
    Instance second = twins();
    CHECK(at({}, meddling) == Instances{second});
    second = twins();
    CHECK(every(meddling) == Instances{second});
    second = twins();
    CHECK(layout.nearest({}, meddling) == second);
    second = twins();
    CHECK(asker.sweep({200, 0}, meddling).value_or(SweepHit{}).instance == second);
    twins();
    CHECK(pairs(meddling, red).empty());
}

TEST_CASE("drawing does not change the game") {
    const auto play = [](bool draws) {
        Scene scene;
        scene.layer.set_render_cells(RenderCells::on);
        for (int count = 0; count < 100; ++count) scene.layer.spawn(scene.red, {count * 13, count % 7});
        std::vector<std::uint64_t> log;
        scene.layout.on_tick([&](double) {
            scene.layout.each(scene.red, [](Instance mover) { mover.move_by({mover.id() % 5, 0}); });
        });
        scene.layout.on_collision(scene.red, scene.red, [&](Instance a, Instance b) {
            log.insert(log.end(), {scene.engine.tick_count(), a.id(), b.id()});
            a.destroy();
        });
        for (int frame = 0; frame < 50; ++frame) {
            scene.engine.advance(0.01);
            if (draws) scene.layer.draw_order();
        }
        return log;
    };
    CHECK_FALSE(play(false).empty());
    CHECK(play(true) == play(false));
}

}  // namespace strata::test
