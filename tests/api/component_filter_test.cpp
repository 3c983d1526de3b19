#include "support/checks.hpp"
#include "support/dice.hpp"
#include "support/scene.hpp"

#include <set>

namespace strata::test {
namespace {

struct Marked {};

const Filter marked = Filter::with<Marked>();

TEST_CASE_FIXTURE(Scene, "a component filter follows adding, removing and destroying at once") {
    const Instance a = layer.spawn(red, {0, 0});
    const Instance b = layer.spawn(blue, {0, 0});
    CHECK(layout.count(marked) == 0);
    CHECK(at({0, 0}, marked).empty());

    b.add<Marked>();
    a.add<Marked>();
    CHECK(at({0, 0}, marked) == Instances{a, b});
    CHECK(every(marked) == Instances{a, b});
    CHECK(a.is(marked));

    a.remove<Marked>();
    CHECK(at({0, 0}, marked) == Instances{b});
    CHECK(at({0, 0}, things) == Instances{a, b});
    b.destroy();
    CHECK(layout.count(marked) == 0);
    CHECK(every(marked).empty());
}

TEST_CASE_FIXTURE(Scene, "instances without the component cost a query nothing") {
    for (int count = 0; count < 500; ++count) layer.spawn(red, {0, 0});
    layer.spawn(red, {0, 0}).add<Marked>();
    tick();
    CHECK(at({0, 0}, marked).size() == 1);
    CHECK(layout.stats().collision_checks == 1);
}

TEST_CASE_FIXTURE(Scene, "an iteration skips an instance that loses the component meanwhile") {
    const Instances all{layer.spawn(red, {0, 0}), layer.spawn(red, {0, 0})};
    for (const Instance instance : all) instance.add<Marked>();
    Instances seen;
    layout.each(marked, [&](Instance instance) {
        seen.push_back(instance);
        all[1].remove<Marked>();
    });
    CHECK(seen == Instances{all[0]});
}

TEST_CASE_FIXTURE(Scene, "queries and events with a component filter equal a model under random edits") {
    Dice dice(5);
    Instances all;
    std::set<std::pair<Instance, Instance>> heard;
    layout.on_collision(red, marked,
                        [&](Instance a, Instance b) { CHECK(heard.insert(std::minmax(a, b)).second); });
    layout.on_separation(red, marked,
                         [&](Instance a, Instance b) { CHECK(heard.erase(std::minmax(a, b)) == 1); });
    for (int round = 0; round < 400; ++round) {
        if (all.size() < 40) all.push_back(layer.spawn(dice.one_in(2) ? red : blue, dice.vector(30)));
        const Instance some = all[dice.below(all.size())];
        switch (dice.below(6)) {
        case 0: some.remove<Marked>(); break;
        case 1: some.set_position(dice.vector(30)); break;
        case 2: some.set_collides(!dice.one_in(3)); break;
        case 3:
            some.destroy();
            std::erase(all, some);
            break;
        default: some.add<Marked>();
        }
        tick();

        std::set<std::pair<Instance, Instance>> expected;
        Instances inside;
        const Rect region = Rect::around(dice.vector(30), {20, 20});
        for (const Instance b : all) {
            if (!b.has<Marked>() || !b.collides()) continue;
            if (b.bounds().overlaps(region)) inside.push_back(b);
            for (const Instance a : all) {
                if (a.type() == red && a.overlaps(b)) expected.insert(std::minmax(a, b));
            }
        }
        Instances found;
        layout.query_rect(region, marked, into(found));
        REQUIRE(found == inside);
        REQUIRE(heard == expected);
    }
}

}  // namespace
}  // namespace strata::test
