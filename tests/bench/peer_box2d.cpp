// Box2D's broad phase on its own, without its physics.
#include "movers.hpp"

#include <box2d/b2_broad_phase.h>

#include <algorithm>

namespace bench {
namespace {

// The broad phase reports a pair only when a fattened box is refiled. As Box2D's contact manager does, this
// keeps each pair until the fattened boxes part.
class Box2d {
public:
    Box2d(const MoverScene& scene, double pixels_per_metre)
        : area_(scene.area), metres_(1 / pixels_per_metre) {
        for (const Mover& mover : scene.movers) objects_.push_back({mover, objects_.size() + 1});
        for (Object& object : objects_) object.proxy = broad_phase_.CreateProxy(box_of(object), &object);
    }

    std::uint64_t step() {
        for (Object& object : objects_) {
            object.mover.position = travel(object.mover.position, object.mover.velocity, area_);
            broad_phase_.MoveProxy(object.proxy, box_of(object),
                                   in_metres(object.mover.velocity * tick_seconds));
        }
        broad_phase_.UpdatePairs(this);

        std::uint64_t digest = 0;
        std::erase_if(pairs_, [&](const Pair& pair) {
            if (pair.a->mover.box().overlaps(pair.b->mover.box())) {
                digest += pair_digest(pair.a->id, pair.b->id);
                return false;
            }
            if (broad_phase_.TestOverlap(pair.a->proxy, pair.b->proxy)) return false;
            std::erase(pair.a->partners, pair.b);
            return true;
        });
        return digest;
    }

    // NOLINTNEXTLINE(readability-identifier-naming): Box2D calls it by this name.
    void AddPair(void* first, void* second) {
        Object* const a = static_cast<Object*>(std::min(first, second));
        Object* const b = static_cast<Object*>(std::max(first, second));
        if (std::ranges::find(a->partners, b) != a->partners.end()) return;
        a->partners.push_back(b);
        pairs_.push_back({a, b});
    }

private:
    struct Object {
        Mover mover;
        std::uint64_t id;
        int proxy = 0;
        std::vector<Object*> partners{};
    };
    struct Pair {
        Object* a;
        Object* b;
    };

    b2Vec2 in_metres(Vec2 pixels) const {
        return {static_cast<float>(pixels.x * metres_), static_cast<float>(pixels.y * metres_)};
    }
    b2AABB box_of(const Object& object) const {
        const Rect box = object.mover.box();
        return {in_metres(box.min), in_metres(box.max)};
    }

    Vec2 area_;
    double metres_;
    std::vector<Object> objects_;
    std::vector<Pair> pairs_;
    b2BroadPhase broad_phase_;
};

}  // namespace

Contender box2d_tree(const MoverScene& scene, double pixels_per_metre) {
    return contender<Box2d>("Box2D b2BroadPhase", scene, pixels_per_metre);
}

}  // namespace bench
