// How Platformer and TopDown read the player's input.
#pragma once

#include <strata/input.hpp>
#include <strata/layout.hpp>

#include <string>

namespace strata::detail {

// Reads actions by name, and stands in for "move" and "jump" until a game defines them.
class WalkInput {
public:
    explicit WalkInput(Layout layout);

    Vec2 vector(std::string_view name) const;
    // Each axis by itself, so that a held diagonal is full speed both ways. A plain axis gives `walk_axis`.
    Vec2 axes(std::string_view name, int walk_axis);
    bool pressed(std::string_view name) const;
    // Whether it has come up since the caller last asked, which may be long ago: before a pause, or a save.
    bool let_go(std::string_view name, bool& was_held) const;
    // Whether it is neither down nor has just been.
    bool is_quiet(std::string_view name) const;

private:
    Vec2 standard_keys() const;
    Vec2 standard_stick() const;

    Input input_;
    std::string part_;  // kept for its memory
};

bool is_move_action(Input input, std::string_view name, bool axis_will_do);
// Throw `not_found`.
void require_move_action(Input input, std::string_view name, bool axis_will_do, std::string_view field);
void require_button_action(Input input, std::string_view name, std::string_view field);

}  // namespace strata::detail
