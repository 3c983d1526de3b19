#include "api/access.hpp"

#include "api/effect_params.hpp"
#include "base/check.hpp"

namespace strata::detail {

ViewSpec Access::view(const Layout& layout, const View& view, ViewSpec spec) {
    const LayoutState& home = layout_state(layout);
    const ImageId into = optional_image(home.engine_state, view.into);
    if (into != none && !home.engine_state.images().is_target(into))
        fail(ErrorCode::invalid_argument, "a view can draw only into an image from make_target");
    check_chain(home.engine_state, view.effects);

    spec.camera = view.camera.owner_ != nullptr ? index_in(home, view.camera) : main_camera;
    const Rect screen = into != none ? Rect{{}, view.into.size()} : home.world.camera_rig.screen();
    spec.target = view.target ? well_formed(*view.target, "a view's target") : screen;
    spec.layers.clear();
    spec.clear = view.clear;
    spec.effects = view.effects;
    spec.into = into;
    spec.kept = view.into.asset_;
    spec.background = view.background;
    for (const Layer& layer : view.layers) {
        if (was_removed_from(home, layer)) continue;
        spec.layers.push_back(home.world.layers.id(index_in(home, layer)));
    }
    // An empty list would show all.
    if (spec.layers.empty() && !view.layers.empty()) spec.layers.push_back(no_layer_id);
    return spec;
}

void Access::fail_null(std::string_view noun, CallSite site) {
    fail(ErrorCode::invalid_argument, "the " + std::string(noun) + " is null", site);
}

void Access::fail_foreign(std::string_view noun, std::string_view home, CallSite site) {
    fail(ErrorCode::invalid_argument, "the " + std::string(noun) + " belongs to another " + std::string(home),
         site);
}

bool Access::leads_to_migrant(const Instance& handle) {
    return key(handle) != handle.key_;
}

InstanceRef Access::checked_migrant(const Instance& handle, CallSite site) {
    const InstanceRef now = locate(handle);
    if (now.key == handle.key_) fail_stale(handle, site);
    return now;
}

std::string Access::stale_name(const Instance& handle) {
    const std::string name = "instance " + std::to_string(handle.id());
    if (is_awaited(handle)) return name + ", which is away until its part of the stream is placed again";
    if (!handle.owner_->world.has_stream()) return name + ", which was destroyed or whose layout was removed";
    return name + ", which was destroyed, or left unchanged with its part while no component or state held "
                  "its handle";
}

std::string Access::stale_name(const Layer& handle) {
    return was_removed_from(*handle.owner_, handle) ? "a layer that was removed" : removed_name(noun(handle));
}

std::string Access::removed_name(std::string_view noun) {
    return noun == "layout" ? "a layout that was removed"
                            : "a " + std::string(noun) + " whose layout was removed";
}

void Access::fail_called_on_null(std::string_view noun, CallSite site) {
    fail_called_on("a null " + std::string(noun), site);
}

}  // namespace strata::detail
