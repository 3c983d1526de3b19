#include "behaviors/movement/solid_push.hpp"

#include "behaviors/behavior_system.hpp"
#include "behaviors/movement/floor_contact.hpp"

namespace strata::detail {
namespace {

// A turn of more degrees than this is swept in several chords.
constexpr double chord_degrees = 20;

// How far a body must go along a normal to be where a mover has pushed it.
struct Shove {
    Instance solid;
    Penetration way;
    Vec2 surface_motion{};
    bool one_way = false;
};

// The body has moved in this tick too, so it may be where the other was without having met it.
bool has_only_followed(Instance body, Instance other, Vec2 lift) {
    const Vec2 step = move_of(body).step();
    const Move whole = move_of(other);
    if (step == Vec2{} || std::abs(whole.turn) > chord_degrees) return false;
    const Vec2 offset = carried_by(whole, body, body.shape_bounds().center() - step) - step + lift;
    return !body.sweep(-offset, other, {.offset = offset});
}

class BodyPush {
public:
    BodyPush(Instance body, const SolidMovers& movers, const Push& push,
             FunctionRef<void(Instance)> about_to_move)
        : body_(body), movers_(movers), push_(push), about_to_move_(about_to_move),
          platformer_(body.find<Platformer>()) {}

    Instance run() {
        constexpr int most_shoves = 16;
        // Two surfaces that are nearer to parallel than this sine squeeze a body, rather than squirt it out.
        constexpr double least_opening = 0.25;

        const auto is_ignored = [&](Instance other) { return is_passed_by(body_, other); };
        const CharacterMover::Ignored ignored(is_ignored);
        const CharacterMover character = mover_for(body_, &ignored);
        bool jump_throughs = platformer_ != nullptr && body_.layout().count<JumpThrough>() > 0;
        Obstacle behind;  // the surface that the body was last left against
        for (int count = 0; const std::optional<Shove> shove = find_shove(character, jump_throughs);
             ++count) {
            const Vec2 normal = shove->way.normal;
            const double depth = shove->way.depth + character.skin();
            Vec2 move = normal * depth;
            bool squeezed = count >= most_shoves;
            if (dot(normal, behind.normal) < -1e-9 && !squeezed) {
                const Vec2 along = along_surface(behind.normal);
                squeezed = std::abs(dot(along, normal)) < least_opening;
                if (!squeezed) move = along * (depth / dot(along, normal));
            }
            if (squeezed && jump_throughs && (shove->one_way || behind.one_way || count >= most_shoves)) {
                jump_throughs = false;  // they give way
                behind = {};
                count = 0;
                continue;
            }
            if (squeezed) return shove->way.depth > snug_skins * character.skin() ? shove->solid : Instance();

            make_way(character, move, 0);
            const std::optional<Obstacle> obstacle =
                jump_throughs ? character.cast(move) : character.cast_at_solids(move);
            if (obstacle) {
                character.approach(move, *obstacle);
            } else {
                body_.move_by(move);
            }
            behind = obstacle.value_or(Obstacle{shove->solid, normal, 0, shove->one_way});
            if (depth > seam_height) body_.report_contact(shove->solid);
            if (character.kind_of(normal) == ContactKind::floor) end_overtaken_jump(*shove);
        }
        return {};
    }

private:
    // Any other mover is at the end of its way already, and pushes in its turn. A rider is carried.
    bool is_passed_by(Instance pushed, Instance other) const {
        return is_body(other) ? rides_on(other, pushed) : movers_.find(other) != nullptr;
    }

    // Pushes the solid bodies on a motion ahead, farthest first, as far as they go.
    void make_way(const CharacterMover& character, Vec2 motion, int link) const {
        constexpr int most_abreast = 8;
        for (int count = 0; count < most_abreast && link < longest_chain; ++count) {
            const std::optional<Obstacle> ahead = character.cast_at_solids(motion);
            const bool* crushed = ahead ? crushed_flag(ahead->instance) : nullptr;
            if (crushed == nullptr || *crushed || ahead->instance == body_) return;

            const Instance next = ahead->instance;
            const double depth = -dot(motion, ahead->normal) - ahead->gap + character.skin();
            const Vec2 move = vector_for(next, character.body(), ahead->normal * -depth);
            const auto is_ignored = [&](Instance other) { return is_passed_by(next, other); };
            const CharacterMover::Ignored ignored(is_ignored);
            const CharacterMover its = mover_for(next, &ignored);
            about_to_move_(next);
            const Vec2 start = next.position();
            make_way(its, move, link + 1);
            SlideResult met;
            its.slide(move, met);
            if (dot(next.position() - start, move) < dot(move, move) * (1 - 1e-6)) return;
        }
    }

    void end_overtaken_jump(const Shove& shove) const {
        if (platformer_ == nullptr) return;
        const Vec2 up = platformer_->up();
        const double rising = dot(platformer_->velocity, up);
        if (push_.dt > 0 && rising > 0 && rising * push_.dt < dot(shove.surface_motion, up))
            platformer_->velocity -= up * rising;
    }

    // The deepest, and a solid's before a jump-through's.
    std::optional<Shove> find_shove(const CharacterMover& character, bool jump_throughs) const {
        const Rect bounds = body_.shape_bounds();
        const Rect way =
            box_in_world(merged(bounds, shifted(bounds, push_.start - body_.position())), body_.layer());
        const Rect reach = grown(way, Vec2(movers_.longest_move() + seam_height));
        std::optional<Shove> deepest;
        const auto consider = [&](Instance other) {
            const Move* move = movers_.find(other);
            if (move == nullptr || other == body_ || descends_from(other, body_) ||
                descends_from(body_, other))
                return;
            // By its own power, a body stops at one that is solid. It pushes only when it is pushed or
            // carried.
            const bool are_peers = body_.has<Solid>() && is_body(other);
            if (are_peers && push_.by_own_power) return;
            const std::optional<Shove> shove = shove_by(*move, character, !other.has<Solid>());
            if (!shove) return;
            // Of two that overlap, the one that has come on pushes the other.
            if (are_peers &&
                (shove->way.depth < seam_height || dot(shove->way.normal, shove->surface_motion) <= 0))
                return;
            if (!deepest || shove->way.depth > deepest->way.depth) deepest = shove;
        };
        body_.layout().query_rect(reach, Filter::with<Solid>(), consider);
        if (!deepest && jump_throughs)
            body_.layout().query_rect(reach, Filter::with<JumpThrough>(), consider);
        return deepest;
    }

    std::optional<Shove> shove_by(const Move& move, const CharacterMover& character, bool one_way) const {
        const Instance solid = move.instance;
        const Vec2 travelled = body_.position() - push_.start;
        const Vec2 middle = body_.shape_bounds().center() - travelled;
        const Vec2 surface_motion = carried_by(move, body_, middle);
        const Vec2 facing = one_way ? character.up() : Vec2{};
        const Vec2 lift = facing * (seam_height + turning_slack(body_, move.turn));
        // Where the body would be had it been fixed to the mover from a share of the move on.
        const auto fixed_from = [&](double share) {
            return carried_by(move, body_, middle, share) - travelled;
        };

        // Early in a wide turn the body is caught up, and swung round with the mover.
        const int chords = 1 + static_cast<int>(std::abs(move.turn) / (chord_degrees + 1e-9));
        for (int chord = 0; chord + 1 < chords && !one_way; ++chord) {
            const Vec2 from = fixed_from(static_cast<double>(chord) / chords);
            const Vec2 arc = fixed_from((chord + 1.0) / chords) - from;
            const auto caught = body_.sweep(arc, solid, {.offset = from});
            if (!caught) continue;
            const Vec2 swung = from + arc * caught->fraction;
            const bool is_ahead = length(swung) <= seam_height ||
                                  (travelled != Vec2{} && !body_.sweep(-from, solid, {.offset = from}));
            if (is_ahead) return shove_out_of(solid, surface_motion);
            return Shove{solid, {unit(swung), length(swung)}, surface_motion};
        }

        // From there, it has come to where it is.
        const Vec2 offset = fixed_from((chords - 1.0) / chords) + lift;
        const auto hit = body_.sweep(-offset, solid, {.offset = offset, .one_way = facing});
        if (hit && (!one_way || character.kind_of(hit->normal) == ContactKind::floor) &&
            !has_only_followed(body_, solid, lift)) {
            const double depth = dot(hit->normal, offset) * (1 - hit->fraction);
            // Catching the body by no more than a seam, a solid only grazes it.
            const Vec2 along = along_surface(hit->normal) * seam_height;
            const auto misses = [&](Vec2 aside) {
                return !body_.sweep(-offset, solid, {.offset = offset + aside});
            };
            if (depth > character.skin() / 16 &&
                (one_way || depth <= seam_height || !(misses(along) || misses(-along))))
                return Shove{solid, {hit->normal, depth}, surface_motion, one_way};
        }
        // A solid that has only appeared pushes nothing.
        return one_way || move.is_still() ? std::nullopt : shove_out_of(solid, surface_motion);
    }

    // What turning, growing and rounding have added.
    std::optional<Shove> shove_out_of(Instance solid, Vec2 surface_motion) const {
        const std::optional<Penetration> way = body_.penetration(solid);
        if (!way) return std::nullopt;
        return Shove{solid, *way, surface_motion};
    }

    const Instance body_;
    const SolidMovers& movers_;
    const Push& push_;
    FunctionRef<void(Instance)> about_to_move_;
    Platformer* const platformer_;
};

}  // namespace

bool SolidMovers::any_new(Layout layout) const {
    bool any = false;
    for (const Filter& kind : {Filter::with<Solid>(), Filter::with<JumpThrough>()})
        each_move(layout, kind, since_, [&](const Move&) { any = true; });
    return any;
}

void SolidMovers::find_new(Layout layout) {
    moves_.clear();
    each_move(layout, Filter::with<Solid>(), since_, [&](const Move& move) { moves_.push_back(move); });
    if (layout.count<JumpThrough>() > 0) {
        each_move(layout, Filter::with<JumpThrough>(), since_, [&](const Move& move) {
            if (!move.instance.has<Solid>()) moves_.push_back(move);
        });
        std::ranges::sort(moves_, {}, &Move::instance);
    }
    since_ = mark_motion(layout);

    longest_move_ = 0;
    for (const Move& move : moves_) {
        const Rect way = Rect::around(move.to, magnitudes(move.step()) + swing_of(move));
        longest_move_ = std::max(longest_move_, longer_side(box_in_world(way, move.instance.layer()).size()));
    }
}

const Move* SolidMovers::find(Instance instance) const {
    const auto found = std::ranges::lower_bound(moves_, instance, {}, &Move::instance);
    return found != moves_.end() && found->instance == instance ? &*found : nullptr;
}

Instance push_body(Instance body, const SolidMovers& movers, const Push& push,
                   FunctionRef<void(Instance)> about_to_move) {
    return movers.all().empty() ? Instance() : BodyPush(body, movers, push, about_to_move).run();
}

}  // namespace strata::detail
