#include "arena.hpp"

namespace bench {

using namespace strata;

Arena::Arena(const MoverScene& scene, int still_types) {
    for (const Mover& box : scene.movers) moving_.push_back(spawn(box));

    std::vector<ObjectType> types(static_cast<std::size_t>(still_types));
    for (std::size_t at = 0; at < types.size(); ++at)
        types[at] = engine_.define({.name = std::to_string(at), .families = {still_}});
    for (std::size_t at = 0; at < scene.still.size(); ++at)
        layer_.spawn(types[at % types.size()], scene.still[at].position, {.size = scene.still[at].size});

    const auto move = [this, area = scene.area](double) {
        for (Moving& box : moving_)
            box.instance.set_position(travel(box.instance.position(), box.velocity, area));
    };
    layout_.on_tick(move, Phase::movement);
}

void Arena::disturb_scenery(bool in_turns) {
    std::vector<Instance> scenery;
    layout_.each(still_, [&](Instance one) { scenery.push_back(one); });
    if (!in_turns) scenery = {layout_.nearest({}, still_)};
    const auto disturb = [scenery = std::move(scenery), next = std::size_t{0}](double) mutable {
        const Instance one = scenery[next++ % scenery.size()];
        one.set_position(one.position());
    };
    layout_.on_tick(disturb, Phase::movement);
}

void Arena::visit_pairs(const Filter& a, const Filter& b, Order order) {
    layout_.on_tick([=, this](double) { layout_.each_overlap(a, b, tally(), order); });
}

}  // namespace bench
