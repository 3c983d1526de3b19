#include "api/access.hpp"
#include "api/pose_hooks.hpp"
#include "base/check.hpp"

namespace strata {

using namespace detail;

namespace {

CameraRig& camera_rig(const Camera& camera, CallSite site = CallSite::current()) {
    return Access::layout_state(camera, site).world.camera_rig;
}

const CameraPose& pose(const Camera& camera, CallSite site = CallSite::current()) {
    return camera_rig(camera, site).pose(Access::index(camera));
}

template <class Edit>
void change(const Camera& camera, const Edit& edit, CallSite site = CallSite::current()) {
    CameraRig::CameraSettings settings = camera_rig(camera, site).settings(Access::index(camera));
    edit(settings);
    camera_rig(camera, site).set_camera(Access::index(camera), settings);
    tell_of_view(camera.layout());
}

}  // namespace

Camera::operator bool() const {
    return Access::is_current(*this);
}

Layout Camera::layout() const {
    return Access::part<Layout>(Access::layout_state(*this));
}

Vec2 Camera::center() const {
    return pose(*this).center;
}

void Camera::set_center(Vec2 center) const {
    change(*this, [&](auto& settings) { settings.pose.center = finite(center, "a camera's centre"); });
}

void Camera::move_by(Vec2 offset) const {
    const ApiCall call;
    set_center(center() + finite(offset, "the offset"));
}

void Camera::teleport(Vec2 center) const {
    const ApiCall call;
    set_center(center);
    camera_rig(*this).cut(Access::index(*this));
}

double Camera::zoom() const {
    return pose(*this).zoom;
}

void Camera::set_zoom(double zoom) const {
    change(*this, [&](auto& settings) { settings.pose.zoom = positive(zoom, "a camera's zoom"); });
}

double Camera::angle() const {
    return pose(*this).angle;
}

void Camera::set_angle(double degrees) const {
    change(*this, [&](auto& settings) { settings.pose.angle = finite(degrees, "a camera's angle"); });
}

Vec2 Camera::shake_offset() const {
    return camera_rig(*this).settings(Access::index(*this)).shake;
}

void Camera::set_shake_offset(Vec2 offset) const {
    change(*this, [&](auto& settings) { settings.shake = finite(offset, "a camera's shake offset"); });
}

bool Camera::keeps_awake() const {
    return camera_rig(*this).settings(Access::index(*this)).keeps_awake;
}

void Camera::set_keeps_awake(bool keeps_awake) const {
    change(*this, [&](auto& settings) { settings.keeps_awake = keeps_awake; });
}

Vec2 Camera::view_size() const {
    return camera_rig(*this).settings(Access::index(*this)).view_size;
}

void Camera::set_view_size(Vec2 size) const {
    change(*this, [&](auto& settings) { settings.view_size = positive(size, "a camera's view size"); });
}

}  // namespace strata
