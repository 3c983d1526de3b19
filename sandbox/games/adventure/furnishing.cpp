// What each entity of a level gets besides its type, as the level is placed.
#include "games/adventure/world.hpp"

#include <strata/formats/level.hpp>

namespace sandbox::adventure {
namespace {

void furnish_usable(Instance it, const std::string& kind) {
    if (kind == "Person") {
        play_clip(it, field_of(it, "who") + "_idle");
        it.add(Usable{field_of(it, "who")});
    }
    if (kind == "Sign") it.add(Usable{"sign/" + field_of(it, "text")});
    if (kind == "Chest") it.add(Usable{"chest/" + field_of(it, "item")});
    if (kind == "Lock") it.add(Usable{"lock"});
    if (kind == "Altar") it.add(Usable{"altar"});
}

void furnish_lights(Instance it, const std::string& kind) {
    const Layout place = it.layout();
    if (kind == "Lamp") add_light(it, {0, -14}, {.radius = 64, .color = {255, 190, 90}, .intensity = 0.9});
    if (kind == "Ambient" && plays(it, "campfire")) add_firelight(it, {});
    if (kind == "Boss") add_light(it, {0, -12}, {.radius = 72, .color = {255, 170, 120}, .intensity = 0.15});
    if (kind == "Altar") {
        const Instance flame = add_glow(place, "flame", it.position() + Vec2{0, -14});
        flame.set_parent(it);
        add_firelight(flame, {0, 26});
    }
    if (kind == "Brazier") {
        const bool is_lit = it.get<const LevelObject>().properties.get("lit", true);
        play_clip(it, is_lit ? "brazier_lit" : "brazier_cold");
        if (is_lit) add_firelight(it, {0, -4});
    }
}

}  // namespace

void furnish(Instance it, const std::string& kind) {
    const Layout place = it.layout();
    if (kind == "Start") place.state<Starts>().by_name[field_of(it, "name")] = it.position();
    if (kind == "Ambient") it.add(Animator(assets_of(place).sprites, field_of(it, "clip")));
    if (kind == "Crate") it.add(Crate{it.position()});
    if (kind == "Plate") it.move_to_layer(place.layer("Decor"));  // under whatever stands on it
    if (kind == "Pickup") play_clip(it, it.add(Pickup{field_of(it, "item")}).item);
    furnish_usable(it, kind);
    furnish_lights(it, kind);
}

std::string field_of(Instance entity, std::string_view name) {
    return entity.get<const LevelObject>().properties.get<std::string>(name);
}

}  // namespace sandbox::adventure
