#include "peers.hpp"

#include <chipmunk/chipmunk.h>

namespace bench {
namespace {

struct Object {
    Mover mover;
    std::uint64_t id;
    double lookahead;
};

using Index = std::unique_ptr<cpSpatialIndex, decltype([](cpSpatialIndex* it) { cpSpatialIndexFree(it); })>;

cpBB box_of(void* object) {
    const Rect box = static_cast<Object*>(object)->mover.box();
    return {box.min.x, box.min.y, box.max.x, box.max.y};
}

// The tree fattens a leaf by a tenth of this, so that it is refiled less often.
cpVect lookahead_of(void* object) {
    const Object& leaf = *static_cast<Object*>(object);
    return {leaf.mover.velocity.x * leaf.lookahead, leaf.mover.velocity.y * leaf.lookahead};
}

// A spatial hash if it has a cell size, and otherwise a tree.
struct Tuning {
    double cell_size = 0;
    double lookahead = 0;
};

class Boxes {
public:
    // Its boxes will also be tested against those of `still`, if that is not null. The two share a clock,
    // so neither may be filled before both exist.
    Boxes(std::size_t count, Tuning tuning, cpSpatialIndex* still = nullptr)
        : tuning_(tuning),
          index_(tuning.cell_size == 0
                     ? cpBBTreeNew(box_of, still)
                     : cpSpaceHashNew(tuning.cell_size, 2 * static_cast<int>(count), box_of, still)) {
        if (tuning.lookahead > 0) cpBBTreeSetVelocityFunc(index(), lookahead_of);
    }

    void fill(const std::vector<Mover>& boxes, std::uint64_t first_id) {
        for (const Mover& box : boxes) objects.push_back({box, first_id++, tuning_.lookahead});
        for (Object& object : objects) cpSpatialIndexInsert(index(), &object, object.id);
        if (tuning_.cell_size == 0 && !objects.empty()) cpBBTreeOptimize(index());
    }

    cpSpatialIndex* index() const { return index_.get(); }

    std::vector<Object> objects;

private:
    Tuning tuning_;
    Index index_;
};

class ChipmunkPairs {
public:
    ChipmunkPairs(const MoverScene& scene, Tuning tuning)
        : area_(scene.area), still_(scene.still.size(), {tuning.cell_size}),
          moving_(scene.movers.size(), tuning, scene.still.empty() ? nullptr : still_.index()) {
        still_.fill(scene.still, scene.movers.size() + 1);
        moving_.fill(scene.movers, 1);
    }

    std::uint64_t step() {
        for (Object& object : moving_.objects)
            object.mover.position = travel(object.mover.position, object.mover.velocity, area_);
        std::uint64_t digest = 0;
        cpSpatialIndexReindexQuery(moving_.index(), add_if_overlapping, &digest);
        return digest;
    }

private:
    static cpCollisionID add_if_overlapping(void* first, void* second, cpCollisionID id, void* digest) {
        const Object& a = *static_cast<Object*>(first);
        const Object& b = *static_cast<Object*>(second);
        *static_cast<std::uint64_t*>(digest) +=
            one_if_overlapping(a.mover.box(), b.mover.box()) * pair_digest(a.id, b.id);
        return id;
    }

    Vec2 area_;
    Boxes still_;
    Boxes moving_;
};

class ChipmunkQueries {
public:
    ChipmunkQueries(const MoverScene& scene, Probes probes, Tuning tuning)
        : still_(scene.still.size(), tuning), probes_(std::move(probes)) {
        still_.fill(scene.still, 1);
    }

    std::uint64_t step() const { return probe_all(probes_, *this); }

    std::uint64_t overlaps(Rect box) const {
        const auto add = [](void* asked, void* found, cpCollisionID id, void* sum) {
            const Object& object = *static_cast<Object*>(found);
            *static_cast<std::uint64_t*>(sum) +=
                one_if_overlapping(object.mover.box(), *static_cast<Rect*>(asked)) * mix(1, object.id);
            return id;
        };
        std::uint64_t sum = 0;
        cpSpatialIndexQuery(still_.index(), &box, {box.min.x, box.min.y, box.max.x, box.max.y}, add, &sum);
        return sum;
    }

    std::uint64_t first_hit(Probe ray) const {
        const auto offer = [](void* first, void* found, void*) {
            const Object& object = *static_cast<Object*>(found);
            static_cast<FirstHit*>(first)->offer(object.mover.box(), object.id);
            return static_cast<FirstHit*>(first)->fraction;
        };
        FirstHit first{ray};
        cpSpatialIndexSegmentQuery(still_.index(), &first, {ray.from.x, ray.from.y}, {ray.to.x, ray.to.y}, 1,
                                   offer, nullptr);
        return first.id;
    }

private:
    Boxes still_;
    Probes probes_;
};

}  // namespace

Contender chipmunk_hash(const MoverScene& scene, double cell_size) {
    return contender<ChipmunkPairs>(hash_name, scene, Tuning{.cell_size = cell_size});
}

Contender chipmunk_tree(const MoverScene& scene, double lookahead) {
    return contender<ChipmunkPairs>(tree_name, scene, Tuning{.lookahead = lookahead});
}

Contender chipmunk_hash(const MoverScene& scene, const Probes& probes, double cell_size) {
    return contender<ChipmunkQueries>(hash_name, scene, probes, Tuning{.cell_size = cell_size});
}

Contender chipmunk_tree(const MoverScene& scene, const Probes& probes) {
    return contender<ChipmunkQueries>(tree_name, scene, probes, Tuning{});
}

}  // namespace bench
