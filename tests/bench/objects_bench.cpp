// What components and the hierarchy cost.
#include "race.hpp"

#include <strata/strata.hpp>

#include <bit>
#include <unordered_map>

namespace bench {
namespace {

using namespace strata;

constexpr double dt = 1.0 / 60;

struct Particle {
    Vec2 position, velocity;

    void advance() { position += velocity * dt; }
};

constexpr int particle_count = 50'000;

Particle nth_particle(int n) {
    return {{n, -n}, {n % 7, n % 11}};
}

// Each contender's answer is another particle at every step.
class Sampler {
public:
    int next() { return at_ = (at_ + 7919) % particle_count; }
    static std::uint64_t digest(const Particle& particle) {
        return std::bit_cast<std::uint64_t>(particle.position.x + particle.position.y);
    }

private:
    int at_ = 0;
};

class InVector {
public:
    InVector() {
        for (int n = 0; n < particle_count; ++n) particles_.push_back(nth_particle(n));
    }
    std::uint64_t step() {
        for (Particle& particle : particles_) particle.advance();
        return Sampler::digest(particles_[static_cast<std::size_t>(sampler_.next())]);
    }

private:
    std::vector<Particle> particles_;
    Sampler sampler_;
};

class InMap {
public:
    InMap() {
        for (int n = 0; n < particle_count; ++n) particles_[n] = nth_particle(n);
    }
    std::uint64_t step() {
        for (auto& entry : particles_) entry.second.advance();
        return Sampler::digest(particles_[sampler_.next()]);
    }

private:
    std::unordered_map<int, Particle> particles_;
    Sampler sampler_;
};

class InComponents {
public:
    InComponents() {
        const ObjectType type = engine_.define({.name = "particle"});
        const Layer layer = layout_.add_layer({.name = "particles"});
        for (int n = 0; n < particle_count; ++n)
            instances_.emplace_back(layer.spawn(type, {})).add(nth_particle(n));
    }
    std::uint64_t step() {
        layout_.each<Particle>([](Instance, Particle& particle) { particle.advance(); });
        return Sampler::digest(instances_[static_cast<std::size_t>(sampler_.next())].get<Particle>());
    }

private:
    Engine engine_;
    Layout layout_ = engine_.add_layout({.name = "race"});
    std::vector<Instance> instances_;
    Sampler sampler_;
};

// The sandbox's `boxes`: each box takes a new direction every second.
struct Wander {
    Vec2 velocity{};
    double seconds_left = 0;

    static void install(Layout layout) {
        layout.on_tick(
            [layout](double step) {
                Random& random = layout.random();
                layout.each<Wander>([&](Instance box, Wander& wander) {
                    wander.seconds_left -= step;
                    if (wander.seconds_left <= 0)
                        wander = {random.direction() * 50.0, wander.seconds_left + 1};
                    box.set_local_position(box.local_position() + wander.velocity * step);
                });
            },
            Phase::movement);
    }
};

class Boxes {
public:
    explicit Boxes(bool under_parent) {
        const ObjectType type = engine_.define({.name = "box", .size = {8, 8}});
        const Layout layout = engine_.add_layout({.name = "race"});
        const Layer layer = layout.add_layer({.name = "boxes"});
        pivot_ = layer.spawn(engine_.define({.name = "pivot"}), {0, 0});
        for (int made = 0; made < 10'000; ++made) {
            const Instance box =
                boxes_.emplace_back(layer.spawn(type, layout.random().point_in({{-400, -400}, {400, 400}})));
            box.add(Wander{.seconds_left = layout.random().uniform()});
            if (under_parent) box.set_parent(pivot_);
        }
        layout.on_tick([this](double step) { pivot_.set_angle(pivot_.angle() + 20 * step); },
                       Phase::movement);
        under_parent_ = under_parent;
    }

    // A box's place in the layer, with the parent's turn taken out again.
    std::uint64_t step() {
        engine_.tick();
        const Vec2 position = boxes_[engine_.tick_count() * 7919 % boxes_.size()].position();
        const Vec2 unturned = under_parent_ ? rotated(position, -pivot_.angle()) : position;
        return static_cast<std::uint64_t>(std::llround(unturned.x * 100) * 1'000'003 +
                                          std::llround(unturned.y * 100));
    }

private:
    Engine engine_;
    Instance pivot_;
    std::vector<Instance> boxes_;
    bool under_parent_ = false;
};

std::vector<Contender> containers() {
    return {contender<InVector>("std::vector"), contender<InComponents>("Strata, Layout::each"),
            contender<InMap>("std::unordered_map")};
}

std::vector<Contender> hierarchies() {
    return {contender<Boxes>("Flat", false), contender<Boxes>("Under one rotating parent", true)};
}

const bool added = add_race({"Iterating 50,000 components", containers, 40, 100}) &&
                   add_race({"Tick of 10,000 boxes", hierarchies, 30, 60});

}  // namespace
}  // namespace bench
