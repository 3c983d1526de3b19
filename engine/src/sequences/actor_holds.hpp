// What steps borrow from their actors. Several may hold one actor, and the last to end gives it back.
#pragma once

#include <strata/instance.hpp>

namespace strata::detail {

struct ActorHold {
    enum class Kind : std::uint8_t { awake, input };

    void fields(Archive& archive);
    bool operator==(const ActorHold&) const = default;

    Instance actor;  // which is alive when it is taken
    Kind kind = Kind::awake;
};

void take_hold(const ActorHold& hold);
void release_hold(const ActorHold& hold);
bool is_held(Instance actor);
// For one that is about to leave the layout, and its sequences behind.
void release_every_hold(Instance actor);

void register_hold_saving(Engine& engine);

}  // namespace strata::detail
