#include "api/access.hpp"

#include "base/check.hpp"

namespace strata::detail {

ViewSpec Access::view(const Layout& layout, const View& view, std::vector<LayerIndex> spare) {
    const LayoutState& home = layout_state(layout);
    spare.clear();
    ViewSpec spec{.camera = view.camera.owner_ != nullptr ? index_in(home, view.camera) : main_camera,
                  .target = view.target ? well_formed(*view.target, "a view's target")
                                        : home.world.camera_rig.screen(),
                  .layers = std::move(spare),
                  .clear = view.clear};
    for (const Layer& layer : view.layers) spec.layers.push_back(index_in(home, layer));
    return spec;
}

void Access::fail_null(ErrorCode code, std::string_view noun) {
    fail(code, "the " + std::string(noun) + " is null");
}

void Access::fail_foreign(std::string_view noun, std::string_view home) {
    fail(ErrorCode::invalid_argument,
         "the " + std::string(noun) + " belongs to another " + std::string(home));
}

void Access::fail_stale(const Instance& handle) {
    if (handle.owner_ == nullptr) fail_null(ErrorCode::stale_handle, noun(handle));
    fail(ErrorCode::stale_handle,
         "instance " + std::to_string(handle.id()) + " was destroyed, or its layout removed");
}

void Access::fail_removed(std::string_view noun) {
    fail(ErrorCode::stale_handle,
         noun == "layout" ? "the layout was removed" : "the " + std::string(noun) + "'s layout was removed");
}

}  // namespace strata::detail
