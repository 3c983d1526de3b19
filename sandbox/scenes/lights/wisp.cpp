// A drawable that makes a mesh.
#include "scenes/lights/cloister.hpp"

#include <glm/geometric.hpp>

#include <array>

namespace sandbox::cloister {
namespace {

constexpr double wisp_speed = 0.8;    // radians a second
constexpr double trail_length = 1.1;  // radians
constexpr int trail_joints = 28;

// From the top left of the box.
Vec2 weave(double turn, Vec2 box) {
    const Vec2 round{portable::cos(turn), portable::sin(turn)};
    const Vec2 flutter{portable::sin(turn * 3.3), portable::cos(turn * 4.7)};
    return box * (0.5 + 0.38 * round + Vec2{0.04, 0.08} * flutter);
}

}  // namespace

void Wisp::install(Layout layout) {
    layout.on_tick([layout](double dt) {
        layout.each<Wisp>([dt](Instance haunt, Wisp& wisp) {
            wisp.last_turn = wisp.turn;
            wisp.turn += wisp_speed * dt;
            wisp.head.set_position(haunt.bounds().min + weave(wisp.turn, haunt.size()));
        });
    });
}

void Wisp::fields(Archive& archive) {
    archive("head", head);
    archive("turn", turn);
    archive("last_turn", last_turn);
}

// A ribbon along the way that it has come. It is bright down its middle, and fades to its edges and its end.
void Wisp::draw(Canvas& canvas) const {
    const double now = portable::lerp(last_turn, turn, canvas.tick_fraction());
    std::vector<MeshVertex> vertices;
    std::vector<int> indices;
    for (int joint = 0; joint < trail_joints; ++joint) {
        const double left = 1 - joint / (trail_joints - 1.0), then = now - trail_length * (1 - left);
        const Vec2 at = weave(then, canvas.size());
        const Vec2 side = rotated(direction(at, weave(then + 0.01, canvas.size())), 90) * (1 + 2.5 * left);
        const Color core{.a = static_cast<std::uint8_t>(255 * left)}, edge{.a = 0};
        vertices.insert(vertices.end(), {{at - side, {}, edge}, {at, {}, core}, {at + side, {}, edge}});
        if (joint == 0) continue;
        for (const int corner : {3 * joint, 3 * joint + 1})
            indices.insert(indices.end(), {corner - 3, corner - 2, corner, corner - 2, corner + 1, corner});
    }
    canvas.draw_mesh({}, vertices, indices);
}

void add_wisp(const Stage& stage, const Rect& haunt, Color color) {
    const Instance trail = stage.glows.spawn(stage.lamp, haunt.center(), {.size = haunt.size()});
    trail.set_tint(color);
    trail.set_blend(Blend::additive);

    Wisp wisp;
    wisp.turn = wisp.last_turn = stage.layout.random().uniform(0, 100);
    const Vec2 at = haunt.min + weave(wisp.turn, haunt.size());
    wisp.head =
        stage.add_light(at, {.radius = 44, .color = color, .intensity = 0.7, .height = 24, .shadows = false});
    stage.add_halo(at, 26, color).set_parent(wisp.head);
    stage.add(stage.glows, "spark", at + Vec2{0, 2.5}).set_parent(wisp.head);
    wisp.head.set_parent(trail);
    trail.add(wisp);
    trail.add(SleepWhenFar{.distance = 64});
}

}  // namespace sandbox::cloister
