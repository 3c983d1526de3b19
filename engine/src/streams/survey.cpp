#include "streams/survey.hpp"

#include "base/scratch.hpp"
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

Rect box_in_the_world(const CameraRig& cameras, Instance instance) {
    const Similarity& to_world = cameras.to_world(Access::index(instance.layer()));
    return mapped_bounds(instance.bounds(), [&](Vec2 corner) { return to_world.point(corner); });
}

void list_foci(const Land& land, std::vector<Survey::Focus>& foci) {
    const auto layout = Access::part<Layout>(land.layout);
    const CameraRig& cameras = land.layout.world.camera_rig;
    for (CameraIndex camera = 0; camera < cameras.camera_count(); ++camera) {
        if (cameras.settings(camera).keeps_awake)
            foci.emplace_back(cameras.view_bounds(world_space, camera), 0);
    }
    // Its camera may cut to it at any moment.
    layout.each<CameraFollow>([&](Instance target, const CameraFollow& follow) {
        const bool has_own = follow.camera && follow.camera.layout() == layout;
        const CameraIndex camera = has_own ? Access::index(follow.camera) : main_camera;
        const Vec2 size =
            cameras.settings(camera).keeps_awake ? cameras.view_bounds(world_space, camera).size() : Vec2{};
        foci.emplace_back(Rect::around(box_in_the_world(cameras, target).center(), size), 0);
    });
    layout.each<KeepAwake>([&](Instance keeper, const KeepAwake& keep) {
        keep.validate();
        foci.emplace_back(box_in_the_world(cameras, keeper), keep.distance);
    });
}

}  // namespace

// A tick mostly begins as the last one ended.
void Survey::update(const Land& land) {
    Scratch<Focus> foci;
    list_foci(land, foci);
    if (foci == foci_) return;
    Scratch<Wish> wishes;
    for (const auto& [box, distance] : foci) survey_around(land, box, distance, wishes);
    std::ranges::sort(wishes, {},
                      [](const Wish& wish) { return std::tuple(wish.id, wish.urgency, wish.distance); });
    wishes.erase(std::ranges::unique(wishes, {}, &Wish::id).begin(), wishes.end());
    std::ranges::sort(wishes, {},
                      [](const Wish& wish) { return std::tuple(wish.urgency, wish.distance, wish.id); });
    foci_.swap(foci);
    wishes_.swap(wishes);
}

}  // namespace strata::detail
