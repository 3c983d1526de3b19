#include "behaviors/movement/corner_correction.hpp"

namespace strata::detail {
namespace {

// How far behind the surface an opening is looked for, in pixels.
constexpr double opening_depth = 0.5;

// A round place nearby is where the body touches the edge exactly, and the only one in a gap of its own size.
Vec2 clear_of_edge(Vec2 place, Vec2 way, double skin) {
    const int axis = way.x != 0 ? 0 : 1;
    const double round = std::round(place[axis] * 256) / 256;
    place[axis] = std::abs(round - place[axis]) < skin / 16 ? round : place[axis] + way[axis] * skin;
    return place;
}

bool has_room_behind(const CharacterMover& character, Vec2 place, Vec2 normal) {
    const Vec2 from = character.body().position();
    character.body().set_position(place);
    const bool is_free = !character.overlapped(normal * -opening_depth) && !character.overlapped();
    character.body().set_position(from);
    return is_free;
}

std::optional<Vec2> opening_towards(const CharacterMover& character, Vec2 normal, Vec2 way, double reach) {
    constexpr int most_probes = 16;
    const Rect bounds = character.body().shape_bounds();
    const double half = std::abs(dot(bounds.size(), way)) / 2;
    const Vec2 front = bounds.center() - normal * (std::abs(dot(bounds.size(), normal)) / 2 + opening_depth);
    // No opening as wide as the body lies between two of these.
    for (int probe = 0; probe < most_probes && probe * half <= reach + half; ++probe) {
        const Vec2 point = front + way * (probe * half);
        if (character.is_in_solid(point)) continue;
        const std::optional<Vec2> edge = character.first_solid_point(point, front - way * half);
        const double shift = edge ? dot(*edge - front, way) + half : 0;
        if (!(shift > 0 && shift <= reach + character.skin())) continue;

        const Vec2 place = clear_of_edge(character.body().position() + way * shift, way, character.skin());
        if (!character.cast_at_solids(way * (shift - character.skin())) &&
            has_room_behind(character, place, normal))
            return place;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Vec2> place_round_corner(const CharacterMover& character, Vec2 normal, double back, double on) {
    if (normal.x != 0 && normal.y != 0) return std::nullopt;  // it slides off a slope by itself
    const Vec2 along = along_surface(normal);
    const auto ahead = on > 0 ? opening_towards(character, normal, along, on) : std::nullopt;
    const double rival = ahead ? std::min(back, length(*ahead - character.body().position())) : back;
    const auto behind = rival > 0 ? opening_towards(character, normal, -along, rival) : std::nullopt;
    return behind ? behind : ahead;
}

}  // namespace strata::detail
