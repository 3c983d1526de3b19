// The wanderer, and the days that pass over her.
#include "games/open_world/world.hpp"

namespace sandbox::wilds {
namespace {

constexpr double day_seconds = 150;

// From noon through dusk, night and dawn.
Color daylight(double seconds) {
    constexpr Color day{255, 255, 255}, dark{74, 84, 150};
    constexpr std::array<Color, 9> hours{
        day, {255, 240, 214}, {214, 160, 160}, dark, dark, {190, 170, 200}, day, day, day};
    const double hour = std::fmod(seconds / day_seconds, 1.0) * (hours.size() - 1);
    const auto before = static_cast<std::size_t>(hour);
    const auto channel = [&](std::uint8_t Color::* part) {
        return static_cast<std::uint8_t>(
            portable::lerp(hours.at(before).*part, hours.at(before + 1).*part, hour - std::floor(hour)));
    };
    return {channel(&Color::r), channel(&Color::g), channel(&Color::b)};
}

}  // namespace

void add_hero(Layout layout) {
    const Assets& assets = assets_of(layout);
    const Instance hero = layout.state<Journey>().hero = add_body(layout, assets.hero, {0, 0});
    hero.add(TopDown{.max_speed = 84,
                     .acceleration = 900,
                     .deceleration = 900,
                     .move_action = move_action,
                     .facing = {0, 1}});
    hero.add(CameraFollow{.offset = {0, -8}, .smoothing = 0.12});
    add_light(hero, {.radius = 70, .color = {150, 130, 90}, .shadows = false});
}

Instance add_light(Instance bearer, const LightDef& def) {
    const Layout layout = bearer.layout();
    const Instance light = layout.layer("lights").spawn(assets_of(layout).prop, bearer.position());
    light.add(Light(def));
    light.set_parent(bearer);
    return light;
}

void pose_hero(Instance hero, bool starts_work) {
    const Animation animation = animation_of(hero);
    if (!starts_work && animation.clip().name.ends_with("working") && !animation.finished()) return;
    const auto& walker = hero.get<const TopDown>();
    const bool sideways = std::abs(walker.facing.x) > 0.6;
    std::string clip = walker.facing.y < 0 ? "up" : "down";
    if (sideways) clip = "side";
    if (starts_work || portable::length(walker.velocity) > 10) clip += starts_work ? " working" : " walking";
    play_clip(hero, clip, {.restart = starts_work});
    hero.set_flip(sideways && walker.facing.x < 0, false);
}

void run_hero(Layout layout) {
    layout.on_tick([layout](double) {
        auto& journey = layout.state<Journey>();
        journey.walked += portable::distance(journey.hero.previous_position(), journey.hero.position());
        pose_hero(journey.hero, false);
        // Lights add to the day's, so they fade as that grows.
        const Color sky = daylight(layout.time());
        layout.set_ambient(sky);
        layout.each<const Light>(
            [&](Instance light, const Light&) { light.set_opacity((255 - sky.g) / 171.0); });
    });
}

}  // namespace sandbox::wilds
