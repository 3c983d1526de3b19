// A behaviour of one's own: a struct with a system. The built-in ones are written the same way.
// Move the mouse, and the beads chase it.
#include <strata/strata.hpp>

using namespace strata;

// Springs towards another instance, or towards the mouse.
struct Chase {
    Instance leader{};
    double stiffness = 90;
    Vec2 velocity{};

    // Runs once in each layout, before the first Chase is added there.
    static void install(Layout layout) {
        const auto step = [layout](double dt) {
            layout.each<Chase>([&](Instance self, Chase& chase) {
                const Vec2 goal =
                    chase.leader ? chase.leader.position() : layout.engine().input().pointer(self.layer());
                const double damping = std::sqrt(chase.stiffness) * 1.6;
                chase.velocity +=
                    ((goal - self.position()) * chase.stiffness - chase.velocity * damping) * dt;
                self.move_by(chase.velocity * dt);
            });
        };
        layout.on_tick(step, Phase::movement);
    }

    // Runs before each is added.
    void validate() const {
        if (!(stiffness > 0)) throw Error(ErrorCode::invalid_argument, "Chase::stiffness must be positive");
    }
};

int main() {
    Engine engine;
    // With this line, snapshots, saves and replays cover it too.
    register_component<Chase>(
        engine, "Chase",
        {{"leader", &Chase::leader}, {"stiffness", &Chase::stiffness}, {"velocity", &Chase::velocity}});

    const Image gems = engine.load_image("assets/gems-blue.png", {.filtering = Filtering::linear});
    const ObjectType bead = engine.define({.name = "bead", .image = gems.region({0, 0}, {48, 48})});
    const Layout level = engine.add_layout({.name = "level"});
    const ObjectType night =
        engine.define({.name = "night", .image = engine.load_image("assets/night.png"), .origin = {0, 0}});
    level.add_layer({.name = "night"}).spawn(night, {0, 0}, {.size = {854, 480}});
    const Layer layer = level.add_layer({.name = "beads"});

    Instance leader;
    for (int size = 48; size > 8; size -= 2) {
        const Instance next = layer.spawn(bead, {427, 240}, {.size = Vec2(size)});
        next.add(Chase{.leader = leader, .stiffness = 300});
        next.move_to_bottom();
        leader = next;
    }

    add_label(level, "Move the mouse", {.panel = true}, {.anchor = Anchor::top});
    App(engine, {.title = "A behaviour of one's own"}).run();
}
