// Chipmunk's two spatial indices on their own, without its physics.
#include "movers.hpp"

#include <chipmunk/chipmunk.h>

namespace bench {
namespace {

struct Object {
    Mover mover;
    std::uint64_t id;
    double lookahead;
};

cpBB box_of(void* object) {
    const Rect box = static_cast<Object*>(object)->mover.box();
    return {box.min.x, box.min.y, box.max.x, box.max.y};
}

// The tree fattens a leaf by a tenth of this, so that it is refiled less often.
cpVect lookahead_of(void* object) {
    const Object& leaf = *static_cast<Object*>(object);
    return {leaf.mover.velocity.x * leaf.lookahead, leaf.mover.velocity.y * leaf.lookahead};
}

class Chipmunk {
public:
    Chipmunk(const MoverScene& scene, cpSpatialIndex* index, double lookahead = 0)
        : area_(scene.area), index_(index, cpSpatialIndexFree) {
        for (const Mover& mover : scene.movers) objects_.push_back({mover, objects_.size() + 1, lookahead});
        for (Object& object : objects_) cpSpatialIndexInsert(index, &object, object.id);
    }

    std::uint64_t step() {
        for (Object& object : objects_)
            object.mover.position = travel(object.mover.position, object.mover.velocity, area_);
        std::uint64_t digest = 0;
        cpSpatialIndexReindexQuery(index_.get(), add_if_overlapping, &digest);
        return digest;
    }

private:
    static cpCollisionID add_if_overlapping(void* first, void* second, cpCollisionID id, void* digest) {
        const Object& a = *static_cast<Object*>(first);
        const Object& b = *static_cast<Object*>(second);
        if (a.mover.box().overlaps(b.mover.box()))
            *static_cast<std::uint64_t*>(digest) += pair_digest(a.id, b.id);
        return id;
    }

    Vec2 area_;
    std::vector<Object> objects_;
    std::unique_ptr<cpSpatialIndex, void (*)(cpSpatialIndex*)> index_;
};

}  // namespace

Contender chipmunk_hash(const MoverScene& scene, double cell_size) {
    const int buckets = 2 * static_cast<int>(scene.movers.size());
    return contender<Chipmunk>("Chipmunk cpSpaceHash", scene,
                               cpSpaceHashNew(cell_size, buckets, box_of, nullptr));
}

Contender chipmunk_tree(const MoverScene& scene, double lookahead) {
    cpSpatialIndex* const tree = cpBBTreeNew(box_of, nullptr);
    cpBBTreeSetVelocityFunc(tree, lookahead_of);
    Contender result = contender<Chipmunk>("Chipmunk cpBBTree", scene, tree, lookahead);
    cpBBTreeOptimize(tree);
    return result;
}

}  // namespace bench
