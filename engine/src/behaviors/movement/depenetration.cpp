// The way out of any number of solids.
#include "base/check.hpp"
#include "behaviors/movement/character_mover.hpp"
#include "geometry/compound.hpp"

namespace strata {
namespace detail {
namespace {

// The shortest of the moves offered that frees a body.
class Depenetration {
public:
    Depenetration(const CharacterMover& character, double reach, FunctionRef<bool(Vec2)> allows)
        : character_(character), allows_(allows), limit_(reach) {}

    const std::optional<Vec2>& best() const { return best_; }

    // The ways out of each solid, and out of each two. Taking one may lead into a solid that the body did
    // not overlap, whose way out then joins them.
    void try_surfaces() {
        character_.each_overlapped([&](Instance solid) {
            if (const auto way = character_.body().penetration(solid)) ways_[count_++] = *way;
            return count_ < ways_.size() ? Visit::next : Visit::stop;
        });
        const double skin = character_.skin();
        for (std::size_t i = 0, overlapped = count_; i < count_; ++i) {
            const Penetration way = ways_[i];
            const Vec2 move = way.normal * (way.depth + skin);
            if (i < overlapped && !offer(move) && count_ < ways_.size()) {
                if (const auto beyond = character_.cast_at_solids(move))
                    ways_[count_++] = {beyond->normal, -beyond->gap};
            }
            for (std::size_t j = 0; j < i; ++j) {
                const auto both =
                    out_of_both({way.normal, way.depth + skin}, {ways_[j].normal, ways_[j].depth + skin});
                if (both) offer(*both);
            }
        }
    }

    // For a body deep in a wall of many solids: looks in eight directions, ever further.
    void try_rings() {
        constexpr int halvings = 24;
        const Vec2 size = character_.body().shape_bounds().size();
        const double least_step = std::max(0.5, std::min(size.x, size.y) / 4);
        for (double inner = 0; inner < limit_;) {
            const double outer = std::min(limit_, inner + std::max(least_step, inner / 8));
            for (const double degrees : {-90, 180, 0, 90, -135, -45, 135, 45}) {
                const Vec2 way = heading(degrees);
                if (character_.overlapped(way * outer)) continue;
                double blocked = inner;
                double free = outer;
                for (int step = 0; step < halvings; ++step) {
                    const double middle = (blocked + free) / 2;
                    (character_.overlapped(way * middle) ? blocked : free) = middle;
                }
                if (!offer(way * (free + character_.skin()))) offer(way * free);
            }
            inner = outer;
        }
    }

private:
    bool offer(Vec2 move) {
        const double distance = length(move);
        if (!(best_ ? distance < limit_ - 4 * character_.skin() : distance <= limit_ + 2 * character_.skin()))
            return false;
        if (!allows_(move)) return false;
        // A round place nearby is where the body touches exactly, and the only one in a gap of its own size.
        const Vec2 from = character_.body().position();
        Vec2 to = from + move;
        for (const int axis : {0, 1}) {
            const double round = std::round(to[axis] * 256) / 256;
            if (move[axis] != 0 && std::abs(round - to[axis]) < 4 * character_.skin()) to[axis] = round;
        }
        for (const Vec2 candidate : {to - from, move}) {
            if (character_.overlapped(candidate)) continue;
            best_ = candidate;
            limit_ = distance;
            return true;
        }
        return false;
    }

    const CharacterMover& character_;
    FunctionRef<bool(Vec2)> allows_;
    double limit_;
    std::optional<Vec2> best_;
    std::array<Penetration, 8> ways_;
    std::size_t count_ = 0;
};

}  // namespace

std::optional<Vec2> way_out(const CharacterMover& character, double reach) {
    return way_out(character, reach, [](Vec2) { return true; });
}

std::optional<Vec2> way_out(const CharacterMover& character, double reach, FunctionRef<bool(Vec2)> allows) {
    Depenetration way(character, reach, allows);
    way.try_surfaces();
    if (!way.best() || length(*way.best()) > seam_height) way.try_rings();
    return way.best();
}

bool leave_solids(const CharacterMover& character, double reach) {
    return !character.overlapped() || take_way(character, way_out(character, reach));
}

bool take_way(const CharacterMover& character, const std::optional<Vec2>& way) {
    if (way) character.body().move_by(*way);
    return way.has_value();
}

}  // namespace detail

bool push_out_of_solids(Instance body, double reach) {
    const detail::ApiCall call;
    return detail::leave_solids(detail::CharacterMover(body), detail::not_negative(reach, "the reach"));
}

}  // namespace strata
