#include "scenery.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using namespace strata;

constexpr int largest_world = 1'000'000;

struct Spot {
    Vec2 position;
    std::size_t image;
};

// The part of the largest world that lies in a square round the middle, in the order in which it was
// scattered.
std::vector<Spot> world_of(int count) {
    const Vec2 side(6400 * std::sqrt(largest_world / 30'000.0));
    Random random(1);
    std::vector<Spot> spots(largest_world);
    for (Spot& spot : spots) spot = {random.point_in(Rect::around({}, side)), random.index(image_count)};

    const auto reach = [](const Spot& spot) {
        return std::max(std::abs(spot.position.x), std::abs(spot.position.y));
    };
    std::vector<Spot> by_reach = spots;
    const auto last = by_reach.begin() + (count - 1);
    std::ranges::nth_element(by_reach, last, {}, reach);
    std::erase_if(spots, [&](const Spot& spot) { return reach(spot) > reach(*last); });
    return spots;
}

std::vector<Spot> screenful_of(int count, Vec2 size) {
    Random random(1);
    std::vector<Spot> spots(static_cast<std::size_t>(count));
    for (Spot& spot : spots) spot = {random.point_in(Rect::around({}, size)), random.index(image_count)};
    return spots;
}

}  // namespace

Scenery::Scenery(const SceneryDef& def)
    : engine_({.viewport = def.viewport}),
      layer_(layout_.add_layer({.name = "scenery", .render_cells = def.cells, .y_sort = def.y_sort})) {
    const std::vector<ObjectType> types = define_sprites(engine_, {0.5, 0.5});
    Random random(2);
    for (const Spot& spot : def.one_screen ? screenful_of(def.count, def.viewport) : world_of(def.count)) {
        const Instance sprite = layer_.spawn(types[spot.image], spot.position);
        if (random.chance(def.moving)) walkers_.push_back({sprite, random.direction() * 100.0});
    }
    layout_.on_tick([this, radius = def.one_screen ? 0.0 : 800.0](double dt) {
        layout_.camera().set_center(heading(layout_.time() * 25) * radius);
        const double stride = std::fmod(layout_.time(), 4) < 2 ? dt : -dt;
        for (const Walker& walker : walkers_) walker.instance.move_by(walker.velocity * stride);
    });
}

std::string Scenery::note() const {
    const Stats stats = layout_.stats();
    return fmt::format("{} considered, {} drawn", stats.instances_considered, stats.instances_drawn);
}

std::uint64_t SceneryList::step() {
    engine_.tick();
    std::uint64_t digest = 0;
    for (const Instance& instance : layer_.draw_order()) digest = digest * 31 + instance.id();
    return digest;
}

SceneryFrame::SceneryFrame(SharedScreen on, const SceneryDef& def)
    : Scenery(def), screen_(std::move(on)), renderer_(engine_, screen_->sdl) {}

std::uint64_t SceneryFrame::step() {
    engine_.tick();
    renderer_.draw(layout_);
    return mix(layout_.stats().instances_drawn, screen_->finish());
}

}  // namespace bench
