// Box2D 3's broad phase is private, so this builds one like it on the public dynamic tree.
#include "peers.hpp"

#include <box2d/collision.h>

namespace bench {
namespace {

// Rounded outwards.
b2AABB in_floats(const Rect& box) {
    constexpr double rounding = 1.0 / 32;
    const auto corner = [](Vec2 at) { return b2Vec2{static_cast<float>(at.x), static_cast<float>(at.y)}; };
    return {corner(box.min - rounding), corner(box.max + rounding)};
}

// A proxy's data is its index among the boxes.
class Tree {
public:
    explicit Tree(const std::vector<Mover>& movers) {
        for (const Mover& mover : movers) {
            proxies.push_back(b2DynamicTree_CreateProxy(&tree, in_floats(mover.box()), 1, boxes.size()));
            boxes.push_back(mover.box());
        }
        b2DynamicTree_Rebuild(&tree, true);
    }
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;
    ~Tree() { b2DynamicTree_Destroy(&tree); }

    // Calls fn(index).
    template <class Fn> void query(const Rect& box, Fn fn) const {
        const auto call = [](int, std::uint64_t index, void* context) {
            (*static_cast<Fn*>(context))(static_cast<std::uint32_t>(index));
            return true;
        };
        b2DynamicTree_Query(&tree, in_floats(box), 1, call, &fn);
    }

    b2DynamicTree tree = b2DynamicTree_Create();
    std::vector<int> proxies;
    std::vector<Rect> boxes;
};

// There is a tree for the still boxes, and one for fat boxes around the movers. A mover that leaves its fat
// box gets a new one and goes into the move buffer. Only those search, and all other pairs are kept.
class Box2dPairs {
public:
    Box2dPairs(const MoverScene& scene, Box2dTuning tuning)
        : area_(scene.area), tuning_(tuning), movers_(scene.movers), moving_(scene.movers),
          still_(scene.still), fat_(movers_.size()), has_moved_(movers_.size()) {}

    std::uint64_t step() {
        move();
        std::erase_if(pairs_, [this](Pair pair) { return (has_moved_[pair.a] | has_moved_[pair.b]) != 0; });
        for (std::size_t at = 0; at < contacts_.size();) {
            if (has_moved_[contacts_[at].mover] == 0) {
                ++at;
            } else {
                contacts_[at] = contacts_.back();
                contacts_.pop_back();
            }
        }
        for (const std::uint32_t mover : move_buffer_) search(mover);
        for (const std::uint32_t mover : move_buffer_) has_moved_[mover] = 0;
        move_buffer_.clear();

        const std::vector<Rect>& boxes = moving_.boxes;
        std::uint64_t digest = 0;
        for (const auto [a, b] : pairs_)
            digest += one_if_overlapping(boxes[a], boxes[b]) * pair_digest(a + 1, b + 1);
        for (const Contact& contact : contacts_) {
            digest += one_if_overlapping(boxes[contact.mover], contact.box) *
                      pair_digest(contact.mover + 1, contact.id);
        }
        return digest;
    }

private:
    struct Pair {
        std::uint32_t a, b;
    };
    // With a copy of the still box, which is faster than looking it up.
    struct Contact {
        Rect box;
        std::uint32_t mover, id;
    };

    void move() {
        for (std::uint32_t at = 0; at < movers_.size(); ++at) {
            Mover& mover = movers_[at];
            mover.position = travel(mover.position, mover.velocity, area_);
            const Rect box = moving_.boxes[at] = mover.box();
            Rect& fat = fat_[at];
            if (fat.min.x <= box.min.x && fat.min.y <= box.min.y && box.max.x <= fat.max.x &&
                box.max.y <= fat.max.y)
                continue;
            const Vec2 lead = mover.velocity * (tick_seconds * tuning_.lookahead);
            fat = {box.min + Vec2{std::min(lead.x, 0.0), std::min(lead.y, 0.0)} - tuning_.margin,
                   box.max + Vec2{std::max(lead.x, 0.0), std::max(lead.y, 0.0)} + tuning_.margin};
            if (tuning_.rebuilds) {
                b2DynamicTree_EnlargeProxy(&moving_.tree, moving_.proxies[at], in_floats(fat));
            } else {
                b2DynamicTree_MoveProxy(&moving_.tree, moving_.proxies[at], in_floats(fat));
            }
            has_moved_[at] = 1;
            move_buffer_.push_back(at);
        }
        if (tuning_.rebuilds && !move_buffer_.empty()) b2DynamicTree_Rebuild(&moving_.tree, false);
    }

    void search(std::uint32_t mover) {
        moving_.query(fat_[mover], [&](std::uint32_t other) {
            if (has_moved_[other] == 0 || mover < other) pairs_.push_back({mover, other});
        });
        still_.query(fat_[mover], [&](std::uint32_t other) {
            contacts_.push_back(
                {still_.boxes[other], mover, static_cast<std::uint32_t>(movers_.size()) + other + 1});
        });
    }

    Vec2 area_;
    Box2dTuning tuning_;
    std::vector<Mover> movers_;
    Tree moving_, still_;
    std::vector<Rect> fat_;
    std::vector<std::uint8_t> has_moved_;
    std::vector<std::uint32_t> move_buffer_;
    std::vector<Pair> pairs_;
    std::vector<Contact> contacts_;
};

class Box2dQueries {
public:
    Box2dQueries(const MoverScene& scene, Probes probes) : still_(scene.still), probes_(std::move(probes)) {}

    std::uint64_t step() const { return probe_all(probes_, *this); }

    std::uint64_t overlaps(Rect box) const {
        std::uint64_t sum = 0;
        still_.query(box, [&](std::uint32_t at) {
            sum += one_if_overlapping(still_.boxes[at], box) * mix(1, at + 1);
        });
        return sum;
    }

    std::uint64_t first_hit(Probe ray) const {
        struct Cast {
            const std::vector<Rect>& boxes;
            FirstHit first;
        } cast{still_.boxes, {ray}};
        const auto offer = [](const b2RayCastInput*, int, std::uint64_t at, void* context) {
            auto& [boxes, first] = *static_cast<Cast*>(context);
            first.offer(boxes[at], at + 1);
            return static_cast<float>(first.fraction);
        };
        const Vec2 way = ray.to - ray.from;
        const b2RayCastInput input{{static_cast<float>(ray.from.x), static_cast<float>(ray.from.y)},
                                   {static_cast<float>(way.x), static_cast<float>(way.y)},
                                   1};
        b2DynamicTree_RayCast(&still_.tree, &input, 1, offer, &cast);
        return cast.first.id;
    }

private:
    Tree still_;
    Probes probes_;
};

}  // namespace

Contender box2d_tree(const MoverScene& scene, Box2dTuning tuning) {
    return contender<Box2dPairs>(box2d_name, scene, tuning);
}

Contender box2d_tree(const MoverScene& scene, const Probes& probes) {
    return contender<Box2dQueries>(box2d_name, scene, probes);
}

}  // namespace bench
