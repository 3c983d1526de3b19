// Setting a player up, and its random choices.
#include "player.hpp"

#include "api/access.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace strata::test {
namespace {

constexpr std::size_t type_count = 6;

// Three families that share types, and a type that is in none.
bool in_family(std::size_t type, std::size_t family) {
    return ((type + 3) >> family & 1) != 0;
}

}  // namespace

Player::Player(const Scene& scene, Setup setup, std::uint64_t seed)
    : scene_(scene), setup_(std::move(setup)),
      tolerance_(scene.whole_numbers ? 0 : 1e-7 + 1e-13 * std::hypot(scene.center.x, scene.center.y)),
      random_(seed), layout_(engine_.add_layout(setup_.layout)) {
    if (setup_.lazy) detail::Access::layout_state(layout_).world.broad_phase.still_index().few = 0;
    for (const char* name : {"red", "green", "blue"}) families_.push_back(engine_.family(name));
    for (std::size_t type = 0; type < type_count; ++type) {
        TypeDef def{.name = std::to_string(type), .size = {1, 1}};
        for (std::size_t family = 0; family < families_.size(); ++family) {
            if (in_family(type, family)) def.families.push_back(families_[family]);
        }
        types_.push_back(engine_.define(def));
    }
    model_.layers = {{}, {.y_sort = true}, {.parallax = {0.5, 0.5}}};
    for (const Sheet& sheet : model_.layers) {
        layers_.push_back(layout_.add_layer({.name = "",
                                             .parallax = sheet.parallax,
                                             .render_cells = setup_.render_cells,
                                             .y_sort = sheet.y_sort}));
    }
    layout_.camera().set_center(model_.camera = scene_.center);
    for (int count = 0; count < scene_.population; ++count) {
        spawn(somewhere());
        if (random_.one_in(2)) reshape(living_.back());
        if (random_.one_in(2)) reform(living_.back());
    }
    if (scene_.starts_still) engine_.tick();
    hook_into_ticks();
    for (int count = 0; count < 4; ++count) watch();
}

void Player::play(std::uint64_t seed) {
    random_ = Dice(seed);
    const std::size_t roll = random_.below(40);
    if (roll < 14) {
        edit();
    } else if (roll < 28) {
        query();
    } else if (roll < 33) {
        for (std::size_t layer = 0; layer < layers_.size(); ++layer) query_drawing(layer);
    } else if (roll < 38) {
        tick();
    } else if (roll < 39) {
        watch();
    } else if (setup_.toggles) {
        layout_.set_collision_cells(!layout_.collision_cells());
        for (const Layer layer : layers_)
            layer.set_render_cells(
                random_.among({RenderCells::off, RenderCells::on, RenderCells::automatic}));
    }
}

double Player::number(double low, double high) {
    const double value = random_.real(low, high);
    return scene_.whole_numbers ? std::round(value / 4) * 4 : value;
}

Vec2 Player::any_size() {
    if (random_.one_in(20)) return Vec2(scene_.whole_numbers ? 1 : 0.01);
    const auto side = [&] {
        const double stretch = random_.one_in(25) ? random_.among({4.0, 32.0, 1024.0}) : 1;
        return number(4, scene_.sprite_size) * stretch;
    };
    return {side(), side()};
}

double Player::any_angle() {
    return scene_.whole_numbers || random_.one_in(3) ? random_.among({0.0, 90.0, 180.0, -90.0, 360.0})
                                                     : random_.real(-400, 400);
}

Player::Choice Player::plain_filter(int depth) {
    const std::size_t roll = random_.below(depth < 2 ? 10 : 8);
    if (roll < 2) return {Filter::all(), [](const Thing&) { return true; }};
    if (roll < 4) {
        const std::size_t type = random_.below(types_.size());
        return {types_[type], [=](const Thing& thing) { return thing.type == type; }};
    }
    if (roll < 7) {
        const std::size_t family = random_.below(families_.size());
        return {families_[family], [=](const Thing& thing) { return in_family(thing.type, family); }};
    }
    if (roll < 8) {
        std::set<Id> ids;
        std::vector<Instance> list;
        for (std::size_t left = random_.among({std::size_t{1}, std::size_t{4}, living_.size()}); left > 0;
             --left) {
            const Id id = 1 + random_.below(handles_.size());  // some are stale, and some come twice
            ids.insert(id);
            list.push_back(handle(id));
        }
        return {Filter::picked(list), [=](const Thing& thing) { return ids.contains(thing.id); }};
    }
    const Choice a = any_filter(depth + 1);
    const Choice b = any_filter(depth + 1);
    return {Filter::any_of({a.filter, b.filter}),
            [=](const Thing& thing) { return a.passes(thing) || b.passes(thing); }};
}

Player::Choice Player::any_filter(int depth) {
    Choice choice = plain_filter(depth);
    const auto narrow = [&](const Filter& filter, const std::function<bool(const Thing&)>& also) {
        choice = {filter,
                  [also, base = choice.passes](const Thing& thing) { return base(thing) && also(thing); }};
    };
    while (random_.one_in(4)) {
        const Id id = anyone();
        narrow(choice.filter.except(handle(id)), [=](const Thing& thing) { return thing.id != id; });
    }
    while (random_.one_in(7)) {
        const std::size_t layer = random_.below(layers_.size());
        narrow(choice.filter.on(layers_[layer]), [=](const Thing& thing) { return thing.layer == layer; });
    }
    if (random_.one_in(5)) {
        const bool wanted = random_.one_in(2);
        narrow(choice.filter.where(
                   [this, wanted](Instance one) { return model_.thing(one.id()).marked == wanted; }),
               [=](const Thing& thing) { return thing.marked == wanted; });
    }
    return choice;
}

void Player::record(const std::string& question, std::vector<double> values) {
    transcript_.push_back({question, std::move(values)});
}

void Player::require(bool holds, const char* complaint, Id id) const {
    if (holds) return;
    throw std::runtime_error(setup_.name + ", answer " + std::to_string(transcript_.size()) + " (" +
                             (transcript_.empty() ? "none" : transcript_.back().question) +
                             "): " + complaint + ", id " + std::to_string(id));
}

}  // namespace strata::test
