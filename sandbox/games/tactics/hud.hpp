// Where the display's parts are, in screen pixels.
#pragma once

#include "games/tactics/battle.hpp"

namespace sandbox::tactics {

enum class Command { wall, turret, remove, recruit, army, pause };

struct CommandDef {
    Command command;
    const char* icon;
    Key key;
    const char* key_name;
    int price;
    const char* hint;
};

inline constexpr std::array<CommandDef, 6> buttons{{
    {Command::wall, "wall", Key::digit_1, "1", wall_price,
     "Wall: drag a line. Goblins go round it, ogres smash it"},
    {Command::turret, "turret", Key::digit_2, "2", turret_price, "Turret: click to place a cannon"},
    {Command::remove, "remove", Key::digit_3, "3", 0,
     "Remove: drag over walls and turrets for half their price"},
    {Command::recruit, "recruit", Key::digit_4, "4", recruit_price,
     "Recruit: a fresh company leaves the keep"},
    {Command::army, "army", Key::q, "Q", 0, "Select the whole army"},
    {Command::pause, "pause", Key::p, "P", 0, "Pause"},
}};

// What a command puts in the player's hand; `select` for one that acts at once.
Tool tool_of(Command command);

// Does what a command's key or button asks for.
void carry_out(const Battle& battle, Command command);

// The widget for one of the `buttons`.
struct CommandButton : Widget {
    void fields(Archive& archive);
    void paint(Canvas& canvas, const Rect& box) const override;
    Vec2 natural_size(double /*width*/) const override { return {48, 54}; }
    bool is_interactive() const override { return true; }
    void accept(Device /*device*/) override { report_press(); }

    std::size_t index = 0;
};

Rect minimap_box(Layout layout);
Rect button_box(Layout layout, Command command);
bool is_on_hud(Layout layout, Vec2 pointer);

// `show_pointer` draws one, for a game that plays itself.
void add_hud(const Battle& battle, bool show_pointer);

}  // namespace sandbox::tactics
