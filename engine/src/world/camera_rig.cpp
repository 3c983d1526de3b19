#include "world/camera_rig.hpp"

#include <utility>

namespace strata::detail {
namespace {

// The layer formulas, arranged so that factors of exactly 0 and 1 round nothing.
Projection project(const LayerTransform& layer, const CameraPose& camera, const Rect& target) {
    const Vec2 half_view = target.size() * 0.5;
    const double angle = std::fmod(camera.angle, 360.0) + std::fmod(layer.angle, 360.0);
    return {.center = half_view * (1.0 - layer.parallax) + camera.center * layer.parallax,
            .screen_center = target.center(),
            .scale = (1 - layer.zoom_rate) + layer.scale * camera.zoom * layer.zoom_rate,
            .angle = angle,
            .axis = heading(angle)};
}

// Bounds that are smaller than the view are centred in it.
Vec2 kept_inside(Vec2 center, Vec2 view_size, const Rect& bounds) {
    const Rect free = grown(bounds, view_size * -0.5);
    for (int axis = 0; axis < 2; ++axis) {
        center[axis] = free.min[axis] <= free.max[axis]
                           ? std::clamp(center[axis], free.min[axis], free.max[axis])
                           : bounds.center()[axis];
    }
    return center;
}

}  // namespace

CameraRig::CameraRig(Vec2 viewport, const std::optional<Rect>& bounds)
    : viewport_(viewport), bounds_(bounds) {
    add_camera();
}

void CameraRig::resize_screen(Vec2 size) {
    const Vec2 old = std::exchange(screen_size_, size);
    if (size == old) return;
    ++revision_;
    for (CameraIndex camera = 0; camera < cameras_.size(); ++camera) {
        CameraSettings wanted = settings(camera);
        if (wanted.view_size == old) wanted.view_size = size;
        set_camera(camera, wanted);
    }
}

void CameraRig::set_bounds(const std::optional<Rect>& bounds) {
    bounds_ = bounds;
    for (CameraIndex camera = 0; camera < cameras_.size(); ++camera) set_camera(camera, settings(camera));
}

CameraIndex CameraRig::add_camera() {
    const CameraIndex camera = size32(cameras_);
    cameras_.emplace_back().cut = true;
    set_camera(camera, {.pose = {.center = viewport_ * 0.5}, .view_size = screen_size_});
    return camera;
}

void CameraRig::set_camera(CameraIndex camera, const CameraSettings& settings) {
    CameraState& state = cameras_[camera];
    const bool resized = state.settings.view_size != settings.view_size;
    state.settings = settings;
    if (state.cut || !ticking_) state.shake_before = settings.shake;
    CameraPose pose = settings.pose;
    if (bounds_) pose.center = kept_inside(pose.center, settings.view_size / pose.zoom, *bounds_);
    if (pose == state.now && !resized) return;
    state.now = pose;
    state.changed_at = ++revision_;
    if (state.cut || !ticking_) state.before = pose;
}

void CameraRig::cut(CameraIndex camera) {
    cameras_[camera].cut = true;
    ++cameras_[camera].cut_count;
    cameras_[camera].before = cameras_[camera].now;
    cameras_[camera].shake_before = cameras_[camera].settings.shake;
}

void CameraRig::reset_layer(LayerIndex layer, const LayerTransform& transform) {
    if (layer == layers_.size())
        layers_.push_back({.now = transform, .is_world = transform == LayerTransform{}});
    set_transform(layer, transform);
    layers_[layer].before = transform;
}

void CameraRig::set_transform(LayerIndex layer, const LayerTransform& transform) {
    LayerState& state = layers_[layer];
    if (transform == state.now) return;
    state.now = transform;
    state.is_world = transform == LayerTransform{};
    state.changed_at = ++revision_;
    if (!ticking_) state.before = transform;
}

void CameraRig::begin_tick() {
    for (CameraState& camera : cameras_) {
        camera.before = camera.now;
        camera.shake_before = camera.settings.shake;
        camera.cut = false;
    }
    for (LayerState& layer : layers_) layer.before = layer.now;
    ticking_ = true;
}

Projection CameraRig::projection(LayerIndex layer, CameraIndex camera, const Rect& target,
                                 double share) const {
    static const LayerState world{};
    const LayerState& layer_data = layer == world_space ? world : layers_[layer];
    const CameraState& eye = cameras_[camera];
    return project({blend(layer_data.before.parallax, layer_data.now.parallax, share),
                    blend(layer_data.before.scale, layer_data.now.scale, share),
                    blend(layer_data.before.zoom_rate, layer_data.now.zoom_rate, share),
                    blend_angle(layer_data.before.angle, layer_data.now.angle, share)},
                   {blend(eye.before.center, eye.now.center, share),
                    blend(eye.before.zoom, eye.now.zoom, share),
                    blend_angle(eye.before.angle, eye.now.angle, share)},
                   target);
}

Projection CameraRig::drawn_projection(LayerIndex layer, CameraIndex camera, const Rect& target,
                                       double share) const {
    Projection seen = projection(layer, camera, target, share);
    const CameraState& eye = cameras_[camera];
    seen.center += blend(eye.shake_before, eye.settings.shake, share) *
                   (layer == world_space ? Vec2(1) : transform(layer).parallax);
    return seen;
}

const Similarity& CameraRig::to_world(LayerIndex layer) const {
    static const Similarity identity;
    if (aligned(layer, world_space)) return identity;
    const LayerState& state = layers_[layer];
    if (state.mapped_at != revision_) {
        const CameraPose& camera = pose(main_camera);
        const Rect view{{}, settings(main_camera).view_size};
        state.to_world = Similarity::between(project(state.now, camera, view), project({}, camera, view));
        state.mapped_at = revision_;
    }
    return state.to_world;
}

bool CameraRig::shifted_since(LayerIndex a, LayerIndex b, std::uint64_t revision) const {
    if (a == b) return false;
    if (std::max(layers_[a].changed_at, layers_[b].changed_at) > revision) return true;
    return cameras_[main_camera].changed_at > revision && !aligned(a, b);
}

}  // namespace strata::detail
