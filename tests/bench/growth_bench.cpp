// How a tick's cost grows with its scene. Scenes of different sizes have different answers, so each is
// checked against a model instead.
#include "arena.hpp"

#include <algorithm>
#include <stdexcept>

namespace bench {
namespace {

using namespace strata;

// The model: calls fn(a, b) for each overlapping pair, by sorting along x.
template <class Fn> void sweep_pairs(Layout layout, const Filter& a, const Filter& b, const Fn& fn) {
    struct Box {
        Rect bounds;
        Instance instance;
    };
    const auto left = [](const Box& box) { return box.bounds.min.x; };
    std::vector<Box> others;
    double widest = 0;
    layout.each(b, [&](Instance other) {
        others.push_back({other.bounds(), other});
        widest = std::max(widest, other.size().x);
    });
    std::ranges::sort(others, {}, left);
    layout.each(a, [&](Instance one) {
        const Rect bounds = one.bounds();
        auto other = std::ranges::lower_bound(others, bounds.min.x - widest - 1, {}, left);
        for (; other != others.end() && left(*other) < bounds.max.x; ++other) {
            if (bounds.overlaps(other->bounds)) fn(one, other->instance);
        }
    });
}

class Modelled : public Arena {
public:
    using Arena::Arena;

    // No answer that another contender could share.
    std::uint64_t step() {
        Arena::step();
        return 0;
    }
    std::string note() const { return std::to_string(layout_.stats().collision_checks) + " checks"; }

protected:
    // Throws unless the last tick tallied just the overlapping pairs for which `counts` holds.
    template <class Counts> void verify_pairs(const Filter& a, const Filter& b, const Counts& counts) const {
        std::uint64_t expected = 0;
        sweep_pairs(layout_, a, b, [&](Instance x, Instance y) {
            if (counts(x, y)) expected += pair_digest(x.id(), y.id());
        });
        if (expected != digest_) throw std::runtime_error("the pairs differ from the model's");
    }
};

// The movers are spread over the whole world, so in a large one they share no memory.
class Collisions : public Modelled {
public:
    explicit Collisions(const MoverScene& scene) : Modelled(scene) {
        layout_.on_collision(mover_, still_, tally());
    }
    void verify() const {
        verify_pairs(mover_, still_, [](Instance mover, Instance still) {
            return !Rect::around(mover.previous_position(), mover.size()).overlaps(still.bounds());
        });
    }
};

class DisturbedCollisions : public Collisions {
public:
    explicit DisturbedCollisions(const MoverScene& scene) : Collisions(scene) { disturb_scenery(); }
};

template <int StillTypes> class MoversAgainstStill : public Modelled {
public:
    explicit MoversAgainstStill(const MoverScene& scene) : Modelled(scene, StillTypes) {
        visit_pairs(mover_, still_, Order::any);
    }
    void verify() const {
        verify_pairs(mover_, still_, [](Instance, Instance) { return true; });
    }
};

// The bullets travel as one, outside the enemies' field. One enemy lies along their way.
MoverScene stacked_scene(int count) {
    MoverScene scene = sparse_scene(0, count);
    for (Mover& enemy : scene.still) enemy.position.y += 1000;
    scene.still[0] = {{1000, 500}, {2000, 16}, {}};
    scene.movers.assign(static_cast<std::size_t>(count), {{0, 500}, {8, 8}, {100, 0}});
    return scene;
}

// In each tick, one mover in a hundred is destroyed, and another spawned somewhere else.
class Churn : public Modelled {
public:
    explicit Churn(const MoverScene& scene) : Modelled(scene), scatter_(scene.area, 64, 2) {
        const auto replace_some = [this](double) {
            for (std::size_t count = 0; count < moving_.size() / 100; ++count) {
                Moving& victim = moving_[random_() % moving_.size()];
                victim.instance.destroy();
                victim = spawn(scatter_.next());
            }
        };
        layout_.on_tick(replace_some, Phase::early);
        visit_pairs(mover_, mover_, Order::any);
    }
    void verify() const {
        verify_pairs(mover_, mover_, [](Instance a, Instance b) { return a < b; });
    }

private:
    Scatter scatter_;
    std::mt19937_64 random_{3};
};

struct Size {
    std::string name;
    int count;
};

// A race between sizes of one scene. Each may take `most` times as long as the one before.
template <class Runner>
bool add_growth(std::string name, MoverScene (*scene)(int count), const std::vector<Size>& sizes, double most,
                int steps_per_turn) {
    const auto contenders = [=] {
        std::vector<Contender> all;
        all.reserve(sizes.size());
        for (const Size& size : sizes) all.push_back(contender<Runner>(size.name, scene(size.count)));
        return all;
    };
    std::vector<Goal> goals;
    for (std::size_t at = 1; at < sizes.size(); ++at)
        goals.push_back({sizes[at].name, most, Goal::times_the_time, {sizes[at - 1].name}});
    return add_race({std::move(name), contenders, 5, steps_per_turn, goals});
}

template <class Runner> bool add_collisions(std::string name) {
    return add_growth<Runner>(
        std::move(name), [](int count) { return sparse_scene(1000, count); },
        {{"among 10,000 still", 10'000}, {"among 1,000,000 still", 1'000'000}}, 1.5, 500);
}

const bool added =
    add_collisions<Collisions>("on_collision, 1,000 movers") &&
    add_collisions<DisturbedCollisions>("on_collision, a still box set") &&
    add_growth<MoversAgainstStill<1>>("Stacked", stacked_scene,
                                      {{"5,000 and 5,000", 5000}, {"50,000 and 50,000", 50'000}}, 13, 100) &&
    add_growth<MoversAgainstStill<200>>(
        "Many types", [](int count) { return sparse_scene(count / 100, count); },
        {{"1,000 among 100,000", 100'000}, {"10,000 among 1,000,000", 1'000'000}}, 13, 500) &&
    add_growth<Churn>(
        "Churn", [](int count) { return sparse_scene(count); },
        {{"1,000", 1000}, {"10,000", 10'000}, {"100,000", 100'000}, {"1,000,000", 1'000'000}}, 13, 15);

}  // namespace
}  // namespace bench
