// Finding actors, and choosing their clips.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {

Instance first_of(Layout place, const Filter& filter) {
    Instance found;
    place.each(filter, [&](Instance it) {
        found = it;
        return Visit::stop;
    });
    return found;
}

void pose(Instance actor, const std::string& clip, Vec2 facing) {
    const bool sideways = std::abs(facing.x) > 0.95 * std::abs(facing.y);  // a diagonal too
    const char* const upright = facing.y < 0 ? "_up" : "_down";
    play_clip(actor, clip + (sideways ? "_side" : upright));
    actor.set_flip(sideways && facing.x < 0, false);
}

bool plays(Instance actor, std::string_view clip) {
    return animation_of(actor).clip().name.starts_with(clip);
}

bool is_busy(Instance actor) {
    const Animation animation = animation_of(actor);
    return animation.clip().passes != forever && !animation.finished();
}

}  // namespace sandbox::adventure
