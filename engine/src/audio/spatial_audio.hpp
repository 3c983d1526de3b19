// What a voice's place in the world does to it.
#pragma once

#include "audio/mixer.hpp"

namespace strata::detail {

// Ties a voice to a point of the current layout, to an instance, or with neither to no place at all.
void set_place(Channel& voice, const Engine& engine, std::optional<Vec2> position, Instance target);

// Brings a voice's position and ears up to date.
void update_place(Channel& voice, Layout current, const AudioConfig& config);

}  // namespace strata::detail
