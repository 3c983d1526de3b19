// 100,000 points, boxes or rays, each at a random place among 100,000 still boxes.
#include "arena.hpp"
#include "peers.hpp"

namespace bench {
namespace {

using namespace strata;
using Kind = Probes::Kind;

class StrataQueries : public Arena {
public:
    // As in a game, the boxes have stood for a while.
    StrataQueries(const MoverScene& scene, Probes probes) : Arena(scene), probes_(std::move(probes)) {
        for (int done = 0; done < 3; ++done) engine_.tick();
    }

    std::uint64_t step() const { return probe_all(probes_, *this); }

    std::uint64_t overlaps(Rect box) const {
        std::uint64_t sum = 0;
        const auto add = [&](Instance found) { sum += mix(1, found.id()); };
        if (probes_.kind == Kind::points) {
            layout_.query_point(box.min, still_, add);
        } else {
            layout_.query_rect(box, still_, add);
        }
        return sum;
    }

    std::uint64_t first_hit(Probe ray) const {
        const std::optional<RayHit> hit = layout_.raycast(ray.from, ray.to, still_);
        return hit ? hit->instance.id() : 0;
    }

private:
    Probes probes_;
};

std::vector<Contender> probing(Kind kind, double hash_cell) {
    const MoverScene scene = sparse_scene(0, 100'000);
    Probes probes{kind, {}};
    for (const Mover& place : Scatter(scene.area, 64, 2).next(100'000)) {
        const Vec2 reach = kind == Kind::rays ? place.velocity * 5.0 : Vec2(kind == Kind::boxes ? 128 : 0);
        probes.all.push_back({place.position, place.position + reach});
    }
    std::vector all{contender<StrataQueries>("Strata", scene, probes),
                    chipmunk_hash(scene, probes, hash_cell), chipmunk_tree(scene, probes)};
    if constexpr (races_box2d) all.push_back(box2d_tree(scene, probes));
    return all;
}

bool add_probing(std::string name, Kind kind, double hash_cell, double floor, double aim = 0) {
    const Goal goal{"Strata", floor, Goal::times_as_fast, {hash_name}, aim};
    return add_race({std::move(name), [=] { return probing(kind, hash_cell); }, 4, 5, {goal}});
}

const bool added = add_probing("Queries, points", Kind::points, 64, 2) &&
                   add_probing("Queries, 128-pixel boxes", Kind::boxes, 128, 2) &&
                   add_probing("Queries, 500-pixel rays", Kind::rays, 128, 1.8, 2.7);

}  // namespace
}  // namespace bench
