#include "peers.hpp"

#include <box2d/b2_broad_phase.h>

#include <algorithm>

namespace bench {
namespace {

struct Box2dObject {
    Mover mover;
    std::uint64_t id;
    int proxy = 0;
    std::vector<Box2dObject*> partners{};
};

// A scene in a broad phase. Box2D fattens each box by a tenth of a metre, so the scale tunes it.
class Box2dScene {
public:
    Box2dScene(const MoverScene& scene, double pixels_per_metre) : metres_(1 / pixels_per_metre) {
        for (const Mover& box : scene.movers) objects.push_back({box, objects.size() + 1});
        for (const Mover& box : scene.still) objects.push_back({box, objects.size() + 1});
        for (Box2dObject& object : objects)
            object.proxy = broad_phase.CreateProxy(in_metres(object.mover.box()), &object);
    }

    b2Vec2 in_metres(Vec2 pixels) const {
        return {static_cast<float>(pixels.x * metres_), static_cast<float>(pixels.y * metres_)};
    }
    b2AABB in_metres(const Rect& box) const { return {in_metres(box.min), in_metres(box.max)}; }
    const Box2dObject& object(int proxy) const {
        return *static_cast<Box2dObject*>(broad_phase.GetUserData(proxy));
    }

    std::vector<Box2dObject> objects;
    b2BroadPhase broad_phase;

private:
    double metres_;
};

// NOLINTBEGIN(readability-identifier-naming): Box2D calls back by these names.

// The broad phase reports a pair only when a fattened box is refiled. As Box2D's contact manager does, this
// keeps each pair until the fattened boxes part.
class Box2dPairs {
public:
    Box2dPairs(const MoverScene& scene, double pixels_per_metre)
        : area_(scene.area), mover_count_(scene.movers.size()), scene_(scene, pixels_per_metre) {}

    std::uint64_t step() {
        for (std::size_t at = 0; at < mover_count_; ++at) {
            Mover& mover = scene_.objects[at].mover;
            mover.position = travel(mover.position, mover.velocity, area_);
            scene_.broad_phase.MoveProxy(scene_.objects[at].proxy, scene_.in_metres(mover.box()),
                                         scene_.in_metres(mover.velocity * tick_seconds));
        }
        scene_.broad_phase.UpdatePairs(this);

        std::uint64_t digest = 0;
        std::erase_if(pairs_, [&](const Pair& pair) {
            if (one_if_overlapping(pair.a->mover.box(), pair.b->mover.box()) != 0) {
                digest += pair_digest(pair.a->id, pair.b->id);
                return false;
            }
            if (scene_.broad_phase.TestOverlap(pair.a->proxy, pair.b->proxy)) return false;
            std::erase(pair.a->partners, pair.b);
            return true;
        });
        return digest;
    }

    void AddPair(void* first, void* second) {
        auto* const a = static_cast<Box2dObject*>(std::min(first, second));
        auto* const b = static_cast<Box2dObject*>(std::max(first, second));
        if (a->id > mover_count_ || std::ranges::find(a->partners, b) != a->partners.end()) return;
        a->partners.push_back(b);
        pairs_.push_back({a, b});
    }

private:
    struct Pair {
        Box2dObject* a;
        Box2dObject* b;
    };

    Vec2 area_;
    std::size_t mover_count_;
    Box2dScene scene_;
    std::vector<Pair> pairs_;
};

class Box2dQueries {
public:
    // Nothing moves, so the thinnest margin that still covers the rounding to floats is best.
    Box2dQueries(const MoverScene& scene, Probes probes) : scene_(scene, 1), probes_(std::move(probes)) {}

    std::uint64_t step() { return probe_all(probes_, *this); }

    std::uint64_t overlaps(Rect box) {
        asked_ = box;
        sum_ = 0;
        scene_.broad_phase.Query(this, scene_.in_metres(box));
        return sum_;
    }
    bool QueryCallback(int proxy) {
        const Box2dObject& found = scene_.object(proxy);
        sum_ += one_if_overlapping(found.mover.box(), asked_) * mix(1, found.id);
        return true;
    }

    std::uint64_t first_hit(Probe ray) {
        first_ = {ray};
        scene_.broad_phase.RayCast(this, {scene_.in_metres(ray.from), scene_.in_metres(ray.to), 1});
        return first_.id;
    }
    float RayCastCallback(const b2RayCastInput& /*input*/, int proxy) {
        first_.offer(scene_.object(proxy).mover.box(), scene_.object(proxy).id);
        return static_cast<float>(first_.fraction);
    }

private:
    Box2dScene scene_;
    Probes probes_;
    Rect asked_;
    std::uint64_t sum_ = 0;
    FirstHit first_{};
};

// NOLINTEND(readability-identifier-naming)

}  // namespace

Contender box2d_tree(const MoverScene& scene, double pixels_per_metre) {
    return contender<Box2dPairs>(box2d_name, scene, pixels_per_metre);
}

Contender box2d_tree(const MoverScene& scene, const Probes& probes) {
    return contender<Box2dQueries>(box2d_name, scene, probes);
}

}  // namespace bench
