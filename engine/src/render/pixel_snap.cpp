#include "render/pixel_snap.hpp"

#include "world/world.hpp"

namespace strata::detail {
namespace {

constexpr double rounding_noise = 1e-6;

// Each grid on another adds up to half a pixel of error, so the rest of a longer chain shares one.
constexpr int deepest_grid = 4;

// Halves always go up, even after a rounding error.
double whole(double value) {
    return std::floor(value + (0.5 + rounding_noise));
}

// The first pixel whose centre is not before an edge.
double first_pixel(double edge) {
    return -whole(-edge);
}

// A rider is set down afresh in each tick, so its motion is not its floor's to the last bit.
bool same_pace(double a, double b) {
    return std::abs(a - b) < 1e-3;
}

// From the view's corner in the layer to whole pixels of the output.
struct OutputAxis {
    double scale;
    double offset;

    double operator()(double corner) const { return first_pixel(corner * scale + offset); }
};

// Holds the camera back or takes it on, so that neither the scenery nor the target steps against its true
// motion on the screen. No rounding of one frame by itself can promise both.
void steady_scroll(SnapState::Scroll& now, const SnapState::Scroll& last, const OutputAxis& output) {
    const double travel = now.camera - last.camera;
    const bool rests = std::abs(travel) <= rounding_noise;
    now.way = rests ? last.way : std::copysign(1.0, travel);
    const double wanted = rests
                              ? std::clamp(last.shown_camera, output(std::floor(now.camera + rounding_noise)),
                                           output(std::ceil(now.camera - rounding_noise)))
                              : now.shown_camera;
    const bool gains_on_target = (travel - (now.target - last.target)) * now.way > rounding_noise;
    const double target_step = (now.shown_target - last.shown_target) * now.way;
    double step = (wanted - last.shown_camera) * now.way;
    step = std::max(0.0, gains_on_target ? std::max(step, target_step) : std::min(step, target_step));
    const double steady = last.shown_camera + step * now.way;
    // The last frame may have been of another view.
    if (std::abs(steady - now.shown_camera) <= 3 * output.scale + 1) now.shown_camera = steady;
}

// Rounding must not show what lies beyond bounds that the camera is within.
void keep_scroll_within(SnapState::Scroll& scroll, double least, double most, const OutputAxis& output) {
    if (scroll.camera < least - rounding_noise || scroll.camera > most + rounding_noise) return;
    scroll.shown_camera = std::min(std::max(scroll.shown_camera, output(whole(least))), output(whole(most)));
}

}  // namespace

Vec2 whole_pixels(Vec2 point) {
    return {whole(point.x), whole(point.y)};
}

void PixelSnap::PixelGrid::take_axis(int axis, const PixelGrid& other) {
    exact[axis] = other.exact[axis];
    shown[axis] = other.shown[axis];
    motion[axis] = other.motion[axis];
}

// The view scrolls by whole pixels of the output, which keeps each texel's width constant at any scale.
PixelSnap::PixelSnap(World& world, LayerIndex layer, const ViewSpec& view, double share,
                     const LayerToPixels& exact)
    : world_(world), layer_(layer), share_(share), mapping_(exact) {
    const Vec2 half_view = view.target.size() * 0.5;
    const Vec2 corner = exact.offset - turn(half_view * exact.scale, exact.axis);
    const Vec2 nudge = whole_pixels(corner) - corner;
    const Vec2 tie = turn_back(nudge, exact.axis);
    mapping_.offset += nudge;
    camera_.exact = exact.center - half_view;

    world.settle();
    SnapState& state = world.snap_state;
    state.carrier_places.clear();
    const SnapState::Target target = state.target_of ? state.target_of(view.camera) : SnapState::Target();
    if (target.slot != none && world.camera_rig.aligned(world.data(target.slot).layer, layer)) {
        camera_.shown = scroll_with(target.slot, target.bounds, view, tie) / exact.scale;
    } else {
        camera_.shown = -whole_pixels(-whole_pixels(camera_.exact) * exact.scale - tie) / exact.scale;
    }
    mapping_.center = camera_.shown + half_view;

    const auto center_at = [&](double at) {
        return world.camera_rig.drawn_projection(layer, view.camera, view.target, at).center;
    };
    camera_.motion = center_at(1) - center_at(0);
}

// Rounds the camera's distance from its target rather than its position. Returns pixels of the output.
Vec2 PixelSnap::scroll_with(Slot target, const std::optional<Rect>& bounds, const ViewSpec& view, Vec2 tie) {
    const double scale = mapping_.scale;
    const CameraRig& rig = world_.camera_rig;
    SnapState& state = world_.snap_state;
    if (view.camera >= state.last_frames.size()) state.last_frames.resize(view.camera + 1);
    SnapState::LastFrame& frame = state.last_frames[view.camera];
    const bool goes_on = frame.scale == scale && frame.cut_count == rig.cut_count(view.camera);
    frame.scale = scale;
    frame.cut_count = rig.cut_count(view.camera);

    const Vec2 exact = grid_origin(target);
    const Vec2 shown = grid_under(target, carrier_of(target), motion_of(target)).snapped(exact);
    const double zoom = rig.projection(layer_, view.camera, view.target, share_).scale;
    const Vec2 half_seen = rig.settings(view.camera).view_size * (0.5 / zoom);
    PixelGrid leader;
    for (int axis = 0; axis < 2; ++axis) {
        const OutputAxis output{scale, tie[axis]};
        SnapState::Scroll& scroll = frame.axes[static_cast<std::size_t>(axis)];
        const SnapState::Scroll last = scroll;
        scroll = {camera_.exact[axis], exact[axis], 0, first_pixel(shown[axis] * scale)};
        scroll.shown_camera = scroll.shown_target + output(-whole(scroll.target - scroll.camera));
        if (goes_on) steady_scroll(scroll, last, output);
        for (const std::optional<Rect>& limit : {rig.bounds(), bounds}) {
            if (!limit) continue;
            const Rect corners = shifted(grown(*limit, -half_seen), view.target.size() * -0.5);
            keep_scroll_within(scroll, corners.min[axis], corners.max[axis], output);
        }

        // While the target moves it starts on a pixel of the output, or its texels would shimmer.
        if (motion_of(target)[axis] == 0) continue;
        leader.take_axis(axis, own_grid(outermost_mover(target, axis)));
        leader.shown[axis] += scroll.shown_target / scale - shown[axis];
    }
    // What has been worked out so far knew nothing of the leader.
    leader_ = leader;
    carriers_.clear();
    state.carrier_places.clear();
    return {frame.axes[0].shown_camera, frame.axes[1].shown_camera};
}

Slot PixelSnap::outermost_mover(Slot slot, int axis) {
    for (int depth = 0; depth < deepest_grid; ++depth) {
        const Carrier carrier = carrier_of(slot);
        if (grid_under(slot, carrier, motion_of(slot)).motion[axis] == 0) break;
        slot = carrier.slot;
    }
    return slot;
}

Vec2 PixelSnap::motion_of(Slot slot) const {
    return world_.data(slot).position - world_.drawn_pose(slot, 0).position;
}

// The corner of its picture; but its position while it turns or grows, which would shake what it carries.
Vec2 PixelSnap::grid_origin(Slot slot) const {
    const Pose pose = world_.drawn_pose(slot, share_);
    const bool rigid = pose.upright() && world_.drawn_pose(slot, 0).extent == world_.pose(slot).extent;
    return rigid ? pose.position - pose.origin * pose.extent : pose.position;
}

PixelSnap::Carrier PixelSnap::carrier_of(Slot slot) const {
    const SnapState& state = world_.snap_state;
    const auto shares_pixels = [&](Slot other) {
        return other != none && world_.camera_rig.aligned(world_.data(other).layer, layer_);
    };
    if (state.rider_component != nullptr && world_.components.find(slot, *state.rider_component) != nullptr) {
        const SnapState::Floor floor = state.floor_of(slot);
        if (shares_pixels(floor.slot)) return {floor.slot, floor.up};
    }
    const Slot parent = world_.parent_of(slot);
    return {shares_pixels(parent) ? parent : none};
}

Vec2 PixelSnap::boarding_fraction(Slot rider, Slot floor, Vec2 origin, bool anew) {
    std::vector<SnapState::Boarding>& boardings = world_.snap_state.boardings;
    if (rider >= boardings.size()) resize_with_room(boardings, rider + 1);
    SnapState::Boarding& boarding = boardings[rider];
    if (anew || boarding.rider != world_.data(rider).key || boarding.floor != world_.data(floor).key)
        boarding = {world_.data(rider).key, world_.data(floor).key, origin - whole_pixels(origin)};
    return boarding.fraction;
}

// The grid on which an instance is rounded.
PixelSnap::PixelGrid PixelSnap::grid_under(Slot slot, const Carrier& carrier, Vec2 motion) {
    PixelGrid grid = carrier.slot == none ? PixelGrid() : own_grid(carrier.slot);
    const bool rides = carrier.up != Vec2{};
    if (rides) {
        const int along = carrier.up.x == 0 ? 0 : 1;
        // The steps of a floor and those of a walk the other way would not cancel evenly.
        const bool walks_against = (motion[along] - grid.motion[along]) * grid.motion[along] < 0 &&
                                   !same_pace(motion[along], grid.motion[along]);
        // Along the floor it keeps the pixels that it came with, so that stepping on is no jolt.
        grid.exact[along] -= boarding_fraction(slot, carrier.slot, grid.exact, walks_against)[along];
        if (walks_against) grid.take_axis(along, {});
    }
    for (int axis = 0; axis < 2; ++axis) {
        if (motion[axis] == 0 || grid.motion[axis] != 0) continue;
        const bool slower_on_screen =
            std::abs(motion[axis] - camera_.motion[axis]) < std::abs(motion[axis]) - rounding_noise;
        if (leader_.motion[axis] != 0 && same_pace(motion[axis], leader_.motion[axis])) {
            grid.take_axis(axis, leader_);
        } else if (slower_on_screen && (rides || carrier.slot == none)) {
            grid.take_axis(axis, camera_);
        }
    }
    return grid;
}

// The grid that an instance gives to what it carries. A chain may be any length, or a ring of riders.
PixelSnap::PixelGrid PixelSnap::own_grid(Slot slot) {
    IndexMap& places = world_.snap_state.carrier_places;
    if (const std::uint32_t place = places.find(slot); place != none) return carriers_[place];
    Scratch<Slot> unknown;
    for (Slot link = slot; link != none && places.find(link) == none; link = carrier_of(link).slot) {
        places.set(link, size32(carriers_));
        carriers_.emplace_back();
        unknown.push_back(link);
    }
    for (; !unknown.empty(); unknown.pop_back()) {
        const Slot link = unknown.back();
        PixelGrid grid = grid_under(link, carrier_of(link), motion_of(link));
        if (grid.depth < deepest_grid) {
            const Vec2 origin = grid_origin(link);
            grid = {origin, grid.snapped(origin), motion_of(link), grid.depth + 1};
        }
        carriers_[places.find(link)] = grid;
    }
    return carriers_[places.find(slot)];
}

Pose PixelSnap::snapped(Slot slot, Pose pose) {
    // A turned sprite has no edge to align, and rounding its corner would make it wobble as it turns.
    const bool upright = pose.upright();
    if (upright) {
        pose.position -= pose.origin * pose.extent;
        pose.origin = {0, 0};
    }
    const Carrier carrier = carrier_of(slot);
    const Vec2 motion = motion_of(slot);
    const bool is_scenery = carrier.slot == none && motion == Vec2{};
    const PixelGrid grid = is_scenery ? PixelGrid() : grid_under(slot, carrier, motion);
    const Vec2 from = whole_pixels(pose.position - grid.exact);
    const Vec2 extent = whole_pixels(pose.position + pose.extent - grid.exact) - from;
    pose.position = grid.shown + from;
    // Tiles of a fractional size share both edges with their neighbours. What moves among them keeps its
    // size.
    for (int axis = 0; axis < 2; ++axis) {
        const bool is_child = carrier.slot != none && carrier.up == Vec2{};
        const bool at_rest =
            is_child ? same_pace(motion[axis], motion_of(carrier.slot)[axis]) : motion[axis] == 0;
        if (upright && at_rest && extent[axis] != 0) pose.extent[axis] = extent[axis];
    }
    return pose;
}

}  // namespace strata::detail
