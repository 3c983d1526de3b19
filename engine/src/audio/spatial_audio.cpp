#include "audio/spatial_audio.hpp"

#include "geometry/vector.hpp"

#include <strata/camera.hpp>
#include <strata/engine.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>

namespace strata::detail {
namespace {

constexpr double orphan_fade = 0.05;

// So an instance is heard where its layer shows it.
Vec2 position_in_world(Instance instance) {
    return instance.layer().to_world(instance.position());
}

// From the middle of the view, in screen pixels.
Vec2 offset_in_view(const Channel& voice) {
    const Camera camera = voice.layout.camera();
    const Vec2 away = (voice.position.value_or(Vec2{}) - camera.center()) * camera.zoom();
    return turn_back(away, heading(camera.angle()));
}

// The nearer ear hears a voice as if it had no position, and the other hears less of it.
Vec2 ears_for(Vec2 offset, const AudioConfig& config) {
    const double distance = length(offset);
    if (std::isnan(distance) || distance >= config.silent_beyond) return {};
    const double nearness =
        std::min((config.silent_beyond - distance) / (config.silent_beyond - config.full_volume_within), 1.0);
    const double pan = std::clamp(offset.x, -1.0, 1.0) * config.pan_width;
    return Vec2{std::min(1 - pan, 1.0), std::min(1 + pan, 1.0)} * (nearness * nearness);
}

}  // namespace

void set_place(Channel& voice, const Engine& engine, std::optional<Vec2> position, Instance target) {
    voice.target = target;
    const bool has_target = target != Instance{};  // it may have been destroyed in this tick
    voice.position = has_target ? position_in_world(target) : position;
    // A loop that is started after a `go_to` belongs where that leads.
    const bool goes_ahead = voice.loop && (voice.layout == Layout{} || voice.layout == engine.upcoming());
    const Layout home = goes_ahead ? engine.upcoming() : engine.current();
    voice.layout = has_target ? target.layout() : position ? home : Layout{};
    voice.ears = voice.layout ? Vec2{} : Vec2{1, 1};
}

void update_place(Channel& voice, Layout current, const AudioConfig& config) {
    if (voice.layout == Layout{}) return;
    if (voice.target) voice.layout = voice.target.layout();  // it may have been carried
    const bool orphan = !voice.layout || (voice.target != Instance{} && !voice.target);
    if (orphan) {
        if (voice.loop && !voice.stopping) voice.stop(orphan_fade);
        if (!voice.layout) return;
    }
    if (voice.target) voice.position = position_in_world(voice.target);

    if (voice.layout == current || voice.layout.engine().has_overlay(voice.layout)) {
        voice.ears = ears_for(offset_in_view(voice) / (voice.layout.camera().view_size().x / 2), config);
    } else if (voice.loop) {
        voice.ears = {};  // a door's slam is heard out in the next room, but the waterfall is not
    }
}

}  // namespace strata::detail
