// Taking a camera from its CameraFollow for a while. The holder saves its hold, and takes it again on
// loading.
#pragma once

#include <strata/camera.hpp>

#include <optional>

namespace strata::detail {

void hold_camera(Camera camera);
// Ends one hold. Unless it `cuts`, the camera goes on from where it is, with its usual smoothing.
void let_go_of_camera(Camera camera, bool cuts);
// Where following is heading, which is kept up during a hold. None if the camera follows nothing.
std::optional<Vec2> followed_center(Camera camera);

}  // namespace strata::detail
