#include "api/access.hpp"
#include "support/dice.hpp"
#include "support/scene.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <numbers>

namespace strata::test {
namespace {

struct Pair : Scene {
    Pair() { child.set_parent(parent); }

    // Halfway between the last two ticks.
    Vec2 drawn(Instance instance) const {
        using detail::Access;
        return Access::layout_state(layout)
            .world.drawn_pose(detail::slot_of(Access::key(instance)), 0.5)
            .position;
    }

    Instance parent = layer.spawn(red, {100, 100});
    Instance child = layer.spawn(blue, {120, 100});
};

}  // namespace

TEST_CASE_FIXTURE(Pair, "a child inherits position, angle, scale and flip, but not size") {
    CHECK(child.local_position() == Vec2{20, 0});
    parent.set_angle(90);
    parent.set_scale({2, 3});
    parent.set_size({50, 50});
    CHECK(child.position() == Vec2{100, 140});
    CHECK(child.angle() == 90);
    CHECK(child.size() == Vec2{10, 10});
    CHECK(child.bounds() == Rect::around({100, 140}, {30, 20}));

    child.set_local_angle(30);
    parent.set_flip(true, false);
    CHECK(child.position() == Vec2{100, 60});
    CHECK(child.angle() == 60);
    CHECK(child.flip() == glm::bvec2{true, false});
    CHECK(child.local_flip() == glm::bvec2{false, false});
}

TEST_CASE_FIXTURE(Pair, "attaching and detaching keep the pose in the layer") {
    const Instance other = layer.spawn(red, {-40, 7}, {.angle = 33});
    other.set_scale({-2, 0.5});
    child.set_angle(10);
    child.set_parent(other);
    other.move_by({1, 0});
    CHECK(near(child.position(), {121, 100}));
    CHECK(near(child.angle(), 10));
    CHECK(near(child.scale(), {1, 1}));
    CHECK(parent.children().empty());

    other.move_by({1, 0});
    child.set_parent({});
    other.move_by({50, 0});
    CHECK(near(child.position(), {122, 100}));
    CHECK(child.local_position() == child.position());
    CHECK_FALSE(child.parent());
}

TEST_CASE_FIXTURE(Scene, "attachments do not lag, whatever the order of creation") {
    const Instance c = layer.spawn(red, {20, 0});
    const Instance b = layer.spawn(red, {10, 0});
    const Instance a = layer.spawn(red, {0, 0});
    c.set_parent(b);
    b.set_parent(a);
    const Instance wall = layer.spawn(blue, {125, 0});
    Pairs hits;
    layout.on_collision(red, blue, into(hits));
    layout.on_tick([&](double) { camera.set_center(c.position()); }, Phase::late);
    in_tick([&] { a.move_by({100, 0}); }, Phase::movement);
    CHECK(hits == Pairs{{c, wall}});
    CHECK(camera.center() == Vec2{120, 0});

    a.move_by({0, 50});
    CHECK_FALSE(c.overlaps(wall));
    a.move_by({0, 50});
    CHECK(at({120, 100}) == Instances{c});
    a.move_by({0, 5000});
    CHECK(layer.draw_order() == Instances{wall});
}

TEST_CASE_FIXTURE(Pair, "a cycle is refused and nothing changes") {
    const Instance grandchild = layer.spawn(red, {});
    grandchild.set_parent(child);
    CHECK_ERROR(invalid_argument, "would make a cycle", parent.set_parent(grandchild));
    CHECK_ERROR(invalid_argument, "would make a cycle", child.set_parent(child));
    const Instance loner = layer.spawn(red, {});
    CHECK_ERROR(invalid_argument, "would make a cycle", loner.set_parent(loner));
    const Instance stranger = engine.add_layout({.name = "b"}).add_layer({.name = "b"}).spawn(red, {});
    CHECK_ERROR(invalid_argument, "another layout", child.set_parent(stranger));
    CHECK_ERROR(invalid_argument, "must be finite", child.set_local_position({not_a_number, 0}));
    CHECK_ERROR(invalid_argument, "no parent", parent.set_anchor(Vec2{0, 0}));
    CHECK(child.parent() == parent);
    CHECK_FALSE(parent.parent());
    CHECK(child.position() == Vec2{120, 100});
}

TEST_CASE_FIXTURE(Pair, "destruction cascades down, parents first, and never up") {
    const Instance grandchild = layer.spawn(red, {});
    const Instance sibling = layer.spawn(red, {});
    grandchild.set_parent(child);
    sibling.set_parent(parent);
    Instances gone;
    layout.on_destroyed(things, into(gone));
    child.destroy();
    CHECK_FALSE(grandchild.alive());
    CHECK(parent.children() == Instances{sibling});

    const Instance late = layer.spawn(red, {});
    late.set_parent(child);
    tick();
    CHECK(gone == Instances{child, grandchild, late});
    parent.move_by({5, 0});
    CHECK(sibling.position() == Vec2{5, 0});
}

TEST_CASE_FIXTURE(Pair, "an anchor follows the parent's size, origin and flip") {
    child.set_anchor(Vec2{1, 0});
    child.set_local_position({0, 0});
    CHECK(child.position() == Vec2{105, 95});
    parent.set_size({40, 20});
    CHECK(child.position() == Vec2{120, 90});
    parent.set_origin({0, 0});
    parent.set_flip(true, false);
    CHECK(child.position() == Vec2{60, 100});
    CHECK(child.position() == parent.point_at({1, 0}));
    child.set_position({50, 100});
    CHECK(child.local_position() == Vec2{10, 0});
}

TEST_CASE_FIXTURE(Pair, "a child survives its parent being scaled to nothing and back") {
    parent.set_scale({0, 0});
    child.set_position({7, 7});
    child.set_scale({3, 3});
    parent.set_scale({1, 1});
    CHECK(child.position() == Vec2{120, 100});
    CHECK(child.scale() == Vec2{1, 1});
}

TEST_CASE_FIXTURE(Pair, "a child is interpolated with its parent, and snaps when that teleports or flips") {
    in_tick([&] { parent.move_by({10, 0}); });
    CHECK(drawn(child) == Vec2{125, 100});
    in_tick([&] { parent.teleport({500, 100}); });
    CHECK(drawn(child) == Vec2{520, 100});
    in_tick([&] { parent.set_flip(true, false); });
    CHECK(drawn(child) == Vec2{480, 100});
    const Layer other = layout.add_layer({.name = "other"});
    in_tick([&] {
        parent.move_by({10, 0});
        parent.move_to_layer(other);
    });
    CHECK(drawn(child) == Vec2{490, 100});
}

TEST_CASE_FIXTURE(Pair, "moving a parent costs only its subtree, once however often it changes") {
    const Instance other = layer.spawn(red, {});
    for (int made = 0; made < 1000; ++made) layer.spawn(red, {}).set_parent(other);
    in_tick([&] {
        parent.move_by({1, 1});
        parent.set_angle(5);
        child.set_local_position({3, 3});
    });
    CHECK(layout.stats().instances_ticked == 2);
    tick();
    CHECK(layout.stats().instances_ticked == 0);
}

TEST_CASE_FIXTURE(Pair, "a chain of a hundred thousand moves and dies without recursion") {
    Instance last = child;
    for (int made = 0; made < 100'000; ++made) {
        const Instance link = layer.spawn(red, {});
        link.set_parent(std::exchange(last, link));
    }
    parent.move_by({1, 0});
    CHECK(last.position() == Vec2{1, 0});
    SUBCASE("from the root") {
        parent.destroy();
    }
    SUBCASE("from the leaf") {
        for (; last; last = last.parent()) last.destroy();
    }
    tick();
    CHECK(layout.count(things) == 0);
}

TEST_CASE_FIXTURE(Pair, "scales that multiply past any double stay finite") {
    CHECK_ERROR(invalid_argument, "within 1e100", child.set_local_scale({1e300, 1}));
    child.set_local_scale({1e100, 1e100});
    parent.set_scale({1e300, 1e300});
    CHECK(std::isfinite(child.scale().x));
    CHECK(std::isfinite(child.position().x));
}

// The model multiplies plain matrices from the root down. Scales are the same both ways up to their signs, as
// a matrix would otherwise shear.
TEST_CASE_FIXTURE(Scene, "random edits of a forest agree with a product of matrices") {
    struct Node {
        Instance instance;
        int parent = -1;
        glm::dmat3 local{1};
    };
    std::vector<Node> nodes(12);
    for (Node& node : nodes) node.instance = layer.spawn(red, {});
    const auto node_at = [&](int at) -> Node& { return nodes[static_cast<std::size_t>(at)]; };
    const auto in_layer = [&](int at) {
        glm::dmat3 matrix(1);
        for (; at >= 0; at = node_at(at).parent) matrix = node_at(at).local * matrix;
        return matrix;
    };
    const auto matrix_of = [](Vec2 position, double degrees, Vec2 scale) {
        const double c = std::cos(degrees * std::numbers::pi / 180);
        const double s = std::sin(degrees * std::numbers::pi / 180);
        return glm::dmat3(c * scale.x, s * scale.x, 0, -s * scale.y, c * scale.y, 0, position.x, position.y,
                          1);
    };

    Dice random(7);
    int cycles = 0;
    for (int step = 0; step < 3000; ++step) {
        const int at = static_cast<int>(random.below(nodes.size()));
        Node& node = node_at(at);
        const Vec2 position = random.vector(50);
        const double angle = random.real(-400, 400);
        const Vec2 scale = Vec2{random.among({1, 1, -1}), 1} * random.real(0.8, 1.25);
        const bool flip_y = random.one_in(3);
        const glm::dmat3 wanted = matrix_of(position, angle, scale * Vec2{1, flip_y ? -1 : 1});
        if (random.one_in(3)) {
            const int parent = static_cast<int>(random.below(nodes.size() + 1)) - 1;
            int above = parent;
            while (above >= 0 && above != at) above = node_at(above).parent;
            if (above == at) {
                CHECK_ERROR(invalid_argument, "cycle", node.instance.set_parent(node_at(parent).instance));
                ++cycles;
                continue;
            }
            node.instance.set_parent(parent < 0 ? Instance() : node_at(parent).instance);
            node.local = glm::inverse(in_layer(parent)) * in_layer(at);
            node.parent = parent;
        } else if (random.one_in(2)) {
            node.instance.set_local_position(position);
            node.instance.set_local_angle(angle);
            node.instance.set_local_scale(scale);
            node.instance.set_local_flip(false, flip_y);
            node.local = wanted;
        } else {
            node.instance.set_position(position);
            node.instance.set_angle(angle);
            node.instance.set_scale(scale);
            node.instance.set_flip(false, flip_y);
            node.local = glm::inverse(in_layer(node.parent)) * wanted;
        }
        if (random.one_in(10)) tick();
        if (!random.one_in(4)) continue;  // so that changes pile up unread
        for (std::size_t checked = nodes.size(); checked-- > 0;) {
            const glm::dmat3 matrix = in_layer(static_cast<int>(checked));
            REQUIRE(
                near(nodes[checked].instance.point_at({1, 0.5}), Vec2(matrix * glm::dvec3(5, 0, 1)), 1e-6));
            REQUIRE(
                near(nodes[checked].instance.point_at({0.5, 1}), Vec2(matrix * glm::dvec3(0, 5, 1)), 1e-6));
        }
    }
    CHECK(cycles > 20);
}

}  // namespace strata::test
