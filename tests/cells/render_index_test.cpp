#include "boxes.hpp"
#include "cells/render_index.hpp"
#include "support/checks.hpp"

namespace strata::test {

using namespace detail;

namespace {

// A RenderIndex beside a vector of the same things.
class Sheet {
public:
    Sheet(RenderCells mode, std::size_t count, bool y_sort) : index(mode, {64, 64}), y_sort_(y_sort) {
        while (items_.size() < count) add();
    }

    void add() {
        const Item& item = items_.emplace_back(Item{next_slot_++, any_box(random, {}, 300), any_depth()});
        index.insert(item.slot, item.box, item.depth);
    }
    void remove() {
        const Proxy proxy = anyone();
        index.remove(proxy);
        items_[proxy] = items_.back();
        items_.pop_back();
    }
    void change() {
        const Proxy proxy = anyone();
        Item& item = items_[proxy];
        if (random.one_in(2)) item.depth = any_depth();
        const Vec2 step = random.vector(random.among({0.0, 5.0, 100.0}));
        item.box =
            random.one_in(8) ? any_box(random, {}, 300) : Rect{item.box.min + step, item.box.max + step};
        index.update(proxy, item.box, item.depth);
    }

    // Fails unless the index gives what filtering and sorting do.
    void draw(const Rect& region, CameraIndex camera = 0) {
        std::vector<Item> seen;
        for (const Item& item : items_) {
            if (model_overlap(item.box, region)) seen.push_back(item);
        }
        std::ranges::sort(seen, {}, [](const Item& item) { return std::pair(item.depth.y, item.depth.z); });
        std::vector<Slot> found;
        index.find_visible(camera, region, found, stats);
        REQUIRE(std::ranges::equal(found, seen, {}, {}, &Item::slot));
        drawn += found.size();
    }

    RenderIndex index;
    Dice random{1};
    Stats stats;
    std::size_t drawn = 0;

private:
    struct Item {
        Slot slot;
        Rect box;
        Depth depth;
    };

    Proxy anyone() { return static_cast<Proxy>(random.below(items_.size())); }
    Depth any_depth() {
        return {y_sort_ ? std::round(random.real(-9, 9)) : 0, ++next_z_ * random.among({-1, 1})};
    }

    std::vector<Item> items_;
    bool y_sort_;
    Slot next_slot_ = 0;
    std::int64_t next_z_ = 0;
};

const Rect small_view{{-40, -40}, {40, 40}};

}  // namespace

TEST_CASE("a RenderIndex agrees with filtering and sorting, for two cameras") {
    for (const RenderCells mode : {RenderCells::off, RenderCells::on}) {
        for (const bool y_sort : {false, true}) {
            Sheet scene(mode, 300, y_sort);
            std::array<Vec2, 2> centers{};
            for (int frame = 0; frame < 300; ++frame) {
                for (int edits = scene.random.among({0, 1, 1, 2, 3, 6, 60}); edits > 0; --edits) {
                    if (scene.random.one_in(4)) scene.add();
                    if (scene.random.one_in(4)) scene.remove();
                    scene.change();
                }
                const CameraIndex camera = scene.random.one_in(4) ? 1 : 0;
                centers[camera] += scene.random.vector(scene.random.among({0.0, 0.0, 2.0, 40.0}));
                scene.draw(Rect::around(centers[camera], camera == 0 ? Vec2{320, 240} : Vec2{500, 90}),
                           camera);
            }
            CHECK(scene.drawn > 10'000);
        }
    }
}

TEST_CASE("a few changes patch the merged list, and other cells in view replace it") {
    Sheet scene(RenderCells::on, 500, false);
    const Rect view{{-200, -200}, {200, 200}};
    scene.draw(view);
    for (int frame = 0; frame < 40; ++frame) {
        scene.change();
        scene.remove();
        scene.add();
        scene.draw(view);
    }
    CHECK(scene.stats.render_list_merges == 1);
    scene.draw(small_view);
    CHECK(scene.stats.render_list_merges == 2);
}

TEST_CASE("automatic render cells follow how large and how busy a layer is") {
    Sheet scene(RenderCells::automatic, 2400, true);
    const auto uses_cells_after = [&](int changes_a_frame) {
        for (int frame = 0; frame < 15; ++frame) {
            for (int count = 0; count < changes_a_frame; ++count) scene.change();
            scene.draw(small_view);
        }
        return scene.index.grid().has_cells();
    };
    CHECK(uses_cells_after(10));
    CHECK_FALSE(uses_cells_after(600));
    CHECK(uses_cells_after(10));
    for (int count = 0; count < 2390; ++count) scene.remove();
    for (int round = 0; round < 3; ++round) uses_cells_after(0);
    CHECK_FALSE(uses_cells_after(0));
}

TEST_CASE("a large layer that comes to rest is filed over several frames, while it goes on changing") {
    Sheet scene(RenderCells::off, 20'000, false);
    scene.draw(small_view);
    scene.index.set_mode(RenderCells::automatic);
    int frames = 0;
    for (int after = 0; after < 2; after += scene.index.grid().has_cells()) {
        for (int count = 0; count < 60; ++count) scene.change(), scene.remove(), scene.add();
        scene.draw({{-100, -100}, {100, 100}});
        REQUIRE(++frames < 10);
    }
    CHECK(frames == 4);
}

TEST_CASE("automatic render cells settle when only a few boxes are out of order") {
    constexpr Proxy count = 1000;
    const auto box = [](Proxy proxy, double shift) {
        return Rect::around({proxy % 40 * 10 + shift, proxy / 40 * 10}, {8, 8});
    };
    RenderIndex index(RenderCells::automatic, {64, 64});
    for (Proxy proxy = 0; proxy < count; ++proxy) index.insert(proxy, box(proxy, 0), {0, proxy});
    index.update(500, box(500, 0), {0, count});

    Stats stats;
    std::vector<Slot> found;
    int switches = 0;
    for (int frame = 0; frame < 100; ++frame) {
        for (Proxy proxy = 0; proxy < 30; ++proxy) index.update(proxy, box(proxy, frame * 0.1), {0, proxy});
        const bool had_cells = index.grid().has_cells();
        index.find_visible(0, {{-50, -50}, {450, 300}}, found, stats);
        switches += index.grid().has_cells() != had_cells;
    }
    CHECK(switches == 1);
}

TEST_CASE("cells pay for as many changes as the scan that they save is worth") {
    const auto pay = [](const RenderCosts::Frame& frame, bool in_use) {
        RenderCosts costs;
        costs.add(frame);
        return costs.cells_pay(in_use);
    };
    CHECK(pay({.boxes = 30'000, .changes = 900, .found = 1500}, false));
    CHECK_FALSE(pay({.boxes = 30'000, .changes = 3000, .found = 1500}, true));
    // In between, a layer stays as it is.
    CHECK(pay({.boxes = 30'000, .changes = 1400, .found = 1500}, true));
    CHECK_FALSE(pay({.boxes = 30'000, .changes = 1400, .found = 1500}, false));
    // All on one screen, a few movers cost more than a scan, unless that has to sort.
    CHECK_FALSE(pay({.boxes = 10'000, .changes = 100, .found = 10'000}, true));
    CHECK(pay({.boxes = 10'000, .changes = 100, .found = 10'000, .shuffled = true}, false));

    RenderCosts costs;
    for (int frame = 0; frame < 30; ++frame) costs.add({.boxes = 30'000, .found = 1500});
    costs.add({.boxes = 30'000, .changes = 30'000, .found = 1500});
    CHECK(costs.cells_pay(true));
}

}  // namespace strata::test
