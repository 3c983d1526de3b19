#include "streams/survey.hpp"

#include "streams/families.hpp"
#include "streams/frontier.hpp"

#include <strata/camera_behaviors.hpp>
#include <strata/sleep.hpp>

namespace strata::detail {
namespace {

constexpr std::size_t most_parts_near = 1 << 14;

// So that all that is on the screen is far enough from the frontier to be awake.
constexpr double needed_distance = 2 * Frontier::margin;

void survey_around(const Land& land, const Rect& box, double own_distance, std::vector<Wish>& wishes) {
    constexpr double farthest = 1e100;
    const double needed = std::min(own_distance, farthest) + needed_distance;
    const double wanted = std::max(needed, std::min(land.definition->options.distance, farthest));
    const double slack = std::max(needed_distance, wanted / 2);
    const std::array reaches{needed, wanted, wanted + slack, wanted + 2 * slack, wanted + 2.5 * slack};
    std::size_t count = 0;
    land.definition->source->each_part(grown(box, Vec2(reaches.back())), [&](PartId id, const Rect& bounds) {
        if (++count > most_parts_near) {
            fail(ErrorCode::limit_exceeded,
                 "stream " + in_quotes(land.definition->name) + " has more than " +
                     std::to_string(most_parts_near) +
                     " parts near one camera; make the parts larger, or the distance or the view smaller");
        }
        const Vec2 gap = upper(upper(bounds.min - box.max, box.min - bounds.max), {0, 0});
        const auto rank = std::ranges::lower_bound(reaches.begin(), reaches.end() - 1, longer_side(gap));
        wishes.push_back({id, static_cast<Urgency>(rank - reaches.begin()), dot(gap, gap)});
    });
}

template <class Keeper, class DistanceOf>
void survey_keepers(const Land& land, const DistanceOf& distance_of, std::vector<Wish>& wishes) {
    const World& world = land.layout.world;
    Access::part<Layout>(land.layout).each<Keeper>([&](Instance instance, const Keeper& keeper) {
        const Similarity& to_world = world.camera_rig.to_world(Access::index(instance.layer()));
        const Rect box =
            mapped_bounds(instance.bounds(), [&](Vec2 corner) { return to_world.point(corner); });
        survey_around(land, box, distance_of(keeper), wishes);
    });
}

}  // namespace

void survey(const Land& land, std::vector<Wish>& wishes) {
    wishes.clear();
    const CameraRig& cameras = land.layout.world.camera_rig;
    for (CameraIndex camera = 0; camera < cameras.camera_count(); ++camera) {
        if (!cameras.settings(camera).keeps_awake) continue;
        const Rect view{{}, cameras.settings(camera).view_size};
        survey_around(land, cameras.projection(world_space, camera, view).from_screen(view), 0, wishes);
    }
    survey_keepers<CameraFollow>(land, [](const CameraFollow&) { return 0.0; }, wishes);
    survey_keepers<KeepAwake>(
        land, [](const KeepAwake& keep) { return not_negative(keep.distance, "KeepAwake::distance"); },
        wishes);

    std::ranges::sort(wishes, {},
                      [](const Wish& wish) { return std::tuple(wish.id, wish.urgency, wish.distance); });
    wishes.erase(std::ranges::unique(wishes, {}, &Wish::id).begin(), wishes.end());
    std::ranges::sort(wishes, {},
                      [](const Wish& wish) { return std::tuple(wish.urgency, wish.distance, wish.id); });
}

}  // namespace strata::detail
