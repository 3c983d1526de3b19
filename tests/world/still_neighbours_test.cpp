// Scenery that stays as it is for some ticks is searched through copies, which every change has to reach.
#include "support/dice.hpp"
#include "support/scene.hpp"

namespace strata::test {
namespace {

// Slow actors among scenery that changes now and then.
class Level : public Scene {
public:
    explicit Level(bool cells) {
        layout.set_collision_cells(cells);
        while (actors_.size() < 30) actors_.push_back(layer.spawn(red, random_.vector(150)));
        while (scenery_.size() < 120) scenery_.push_back(layer.spawn(blue, random_.vector(150)));
        layout.on_tick([this](double) { play(); }, Phase::movement);
        layout.on_collision(red, blue, [this](Instance a, Instance b) { note('+', a, b); });
        layout.on_separation(red, blue, [this](Instance a, Instance b) { note('-', a, b); });
        layout.on_tick([this](double) {
            layout.each_overlap(red, blue, [this](Instance a, Instance b) { note('=', a, b); });
        });
    }

    std::vector<std::tuple<char, std::uint64_t, std::uint64_t>> heard;

private:
    void note(char what, Instance a, Instance b) { heard.emplace_back(what, a.id(), b.id()); }

    void play() {
        for (const Instance actor : actors_) actor.move_by(random_.vector(0.7));
        if (random_.one_in(4)) change();
    }

    // To something that an actor overlaps or is about to, so that it shows.
    void change() {
        Instance& actor = actors_[random_.below(actors_.size())];
        Instance& piece = *std::ranges::min_element(
            scenery_, {}, [&](Instance other) { return distance(other.position(), actor.position()); });
        const Vec2 beside = actor.position() + random_.vector(9);
        switch (random_.below(9)) {
        case 0: return piece.set_position(beside);
        case 1: return piece.set_size(Vec2(25) + random_.vector(20));
        case 2: return piece.set_angle(random_.among({0.0, 45.0}));
        case 3: return piece.set_shape(Shape::circle());
        case 4: return piece.set_collides(!piece.collides());
        case 5: return actor.teleport(random_.vector(150));
        case 6: return scenery_.push_back(layer.spawn(blue, beside));
        case 7: return std::exchange(piece, layer.spawn(blue, random_.vector(150))).destroy();
        default: return std::exchange(actor, layer.spawn(red, random_.vector(150))).destroy();
        }
    }

    Dice random_{1};
    Instances actors_;
    Instances scenery_;
};

}  // namespace

TEST_CASE("actors meet scenery that seldom changes just as they do without collision cells") {
    Level with_cells(true);
    Level without(false);
    for (int tick = 0; tick < 400; ++tick) {
        with_cells.tick();
        without.tick();
    }
    CHECK(without.heard.size() > 2000);
    CHECK((with_cells.heard == without.heard));
}

}  // namespace strata::test
