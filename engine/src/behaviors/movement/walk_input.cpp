#include "behaviors/movement/walk_input.hpp"

#include "api/read_action.hpp"
#include "base/check.hpp"
#include "geometry/vector.hpp"

#include <strata/engine.hpp>

namespace strata::detail {
namespace {

constexpr std::string_view standard_move = "move";
constexpr std::string_view standard_jump = "jump";
constexpr std::array<Control, 2> standard_jump_controls{Key::space, PadButton::south};

double past_dead_zone(double travel) {
    return std::clamp((travel - default_dead_zone) / (1 - default_dead_zone), 0.0, 1.0);
}

}  // namespace

WalkInput::WalkInput(Layout layout) : input_(layout.engine().input()) {}

Vec2 WalkInput::standard_keys() const {
    const auto held = [&](Key arrow, Key letter, PadButton button) {
        return input_.down(arrow) || input_.down(letter) || input_.down(button) ? 1.0 : 0.0;
    };
    return {held(Key::right, Key::d, PadButton::dpad_right) - held(Key::left, Key::a, PadButton::dpad_left),
            held(Key::down, Key::s, PadButton::dpad_down) - held(Key::up, Key::w, PadButton::dpad_up)};
}

Vec2 WalkInput::standard_stick() const {
    const InputSnapshot& seen = input_.snapshot();
    const Vec2 on_screen{driven_pull(seen, "move.right") - driven_pull(seen, "move.left"),
                         driven_pull(seen, "move.down") - driven_pull(seen, "move.up")};
    return on_screen != Vec2{} ? on_screen : Vec2{input_.axis(PadAxis::left_x), input_.axis(PadAxis::left_y)};
}

Vec2 WalkInput::vector(std::string_view name) const {
    if (name.empty()) return {};
    if (input_.has_vector(name)) return input_.vector(name);
    const Vec2 keys = standard_keys();
    const Vec2 way = keys != Vec2{0, 0} ? keys : standard_stick();
    const double travel = length(way);
    return travel > 0 ? way * (past_dead_zone(travel) / travel) : way;
}

Vec2 WalkInput::axes(std::string_view name, int walk_axis) {
    Vec2 way{};
    if (name.empty()) return way;
    if (input_.has_vector(name)) {
        way.x = input_.axis(part_.assign(name).append(".x"));
        way.y = input_.axis(part_.assign(name).append(".y"));
    } else if (input_.has_axis(name)) {
        way[walk_axis] = input_.axis(name);
    } else {
        way = standard_keys();
        const Vec2 stick = standard_stick();
        for (const int axis : {0, 1}) {
            if (way[axis] == 0) way[axis] = std::copysign(past_dead_zone(std::abs(stick[axis])), stick[axis]);
        }
    }
    return way;
}

bool WalkInput::pressed(std::string_view name) const {
    return !name.empty() && read_action(input_, name, standard_jump_controls).pressed;
}

bool WalkInput::let_go(std::string_view name, bool& was_held) const {
    const ButtonReading now =
        name.empty() ? ButtonReading{} : read_action(input_, name, standard_jump_controls);
    return (std::exchange(was_held, now.held) || now.released) && !now.held;
}

bool WalkInput::is_quiet(std::string_view name) const {
    if (name.empty()) return true;
    const ButtonReading now = read_action(input_, name, standard_jump_controls);
    return !now.held && !now.pressed && !now.released;
}

bool is_move_action(Input input, std::string_view name, bool axis_will_do) {
    if (name.empty() || input.has_vector(name) || (axis_will_do && input.has_axis(name))) return true;
    return name == standard_move && !input.has_axis(name) && !input.has_action(name);
}

void require_move_action(Input input, std::string_view name, bool axis_will_do, std::string_view field) {
    if (is_move_action(input, name, axis_will_do)) return;
    fail(ErrorCode::not_found, std::string(field) + " is " + in_quotes(name) + ", but no vector " +
                                   (axis_will_do ? "or axis " : "") + "has that name");
}

void require_button_action(Input input, std::string_view name, std::string_view field) {
    if (name.empty() || name == standard_jump || input.has_action(name)) return;
    fail(ErrorCode::not_found,
         std::string(field) + " is " + in_quotes(name) + ", but no action has that name");
}

}  // namespace strata::detail
