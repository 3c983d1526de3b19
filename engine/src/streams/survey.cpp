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

Rect view_of(const CameraRig& cameras, CameraIndex camera) {
    const Rect view{{}, cameras.settings(camera).view_size};
    return cameras.projection(world_space, camera, view).from_screen(view);
}

Rect box_in_the_world(const CameraRig& cameras, Instance instance) {
    const Similarity& to_world = cameras.to_world(Access::index(instance.layer()));
    return mapped_bounds(instance.bounds(), [&](Vec2 corner) { return to_world.point(corner); });
}

}  // namespace

void survey(const Land& land, std::vector<Wish>& wishes) {
    wishes.clear();
    const auto layout = Access::part<Layout>(land.layout);
    const CameraRig& cameras = land.layout.world.camera_rig;
    for (CameraIndex camera = 0; camera < cameras.camera_count(); ++camera) {
        if (cameras.settings(camera).keeps_awake) survey_around(land, view_of(cameras, camera), 0, wishes);
    }
    // Its camera may cut to it at any moment.
    layout.each<CameraFollow>([&](Instance target, const CameraFollow& follow) {
        const bool has_own = follow.camera && follow.camera.layout() == layout;
        const CameraIndex camera = has_own ? Access::index(follow.camera) : main_camera;
        const Vec2 size = cameras.settings(camera).keeps_awake ? view_of(cameras, camera).size() : Vec2{};
        survey_around(land, Rect::around(box_in_the_world(cameras, target).center(), size), 0, wishes);
    });
    layout.each<KeepAwake>([&](Instance keeper, const KeepAwake& keep) {
        keep.validate();
        survey_around(land, box_in_the_world(cameras, keeper), keep.distance, wishes);
    });

    std::ranges::sort(wishes, {},
                      [](const Wish& wish) { return std::tuple(wish.id, wish.urgency, wish.distance); });
    wishes.erase(std::ranges::unique(wishes, {}, &Wish::id).begin(), wishes.end());
    std::ranges::sort(wishes, {},
                      [](const Wish& wish) { return std::tuple(wish.urgency, wish.distance, wish.id); });
}

}  // namespace strata::detail
