// What the onlooker does in a game that has a title screen, save slots and menus of its own.
#include "soak/onlooker.hpp"

namespace strata::soak {

void Onlooker::leave_title() {
    repeat_until("start a game", [&] { return report().at("health") > 0; }, [&] { tick(); });
}

void Onlooker::save_and_load() {
    pause();
    const sandbox::GameReport before = report();
    for (const char* const caption : {"Save", "Slot {number}", "OK", "Load", "Slot {number}"})
        choose(caption);
    require(!menu_focus() && report() == before, "the loaded game is not the saved one");
    for (const std::filesystem::path& slot : rig_.engine.files().list(scratch_ / ""))
        rig_.engine.files().remove(slot);
    ++tally_.loads;
}

// Its pilot goes on by itself.
void Onlooker::fall_and_go_on() {
    const auto stands = [&] { return report().at("health") > 0; };
    repeat_until(
        "fall", [&] { return !stands(); },
        [&] {
            tick();
            title_.doom(level_);
        });
    repeat_until("go on", stands, [&] { tick(); });
    ++tally_.losses;
}

void Onlooker::return_to_title() {
    const bool has_won = is_over();
    if (!has_won) pause();
    choose("To the title");
    if (!has_won) choose("Leave");
    wait(10);
}

// The caption of the button that has the focus in the topmost overlay, if one has.
std::optional<std::string> Onlooker::menu_focus() const {
    const Instance focused = focused_widget(rig_.engine.overlays().back());
    if (!focused) return {};
    return std::string(focused.get<const Button>().caption().source());
}

void Onlooker::pause() {
    repeat_until("pause", [&] { return menu_focus() == "Resume"; }, [&] { tap("menu.pause"); });
}

void Onlooker::choose(const std::string& caption) {
    const auto hit = [&](Key key) {
        rig_.engine.input().press(key);
        rig_.engine.input().release(key);
        tick();
    };
    repeat_until("choose " + caption, [&] { return menu_focus() == caption; }, [&] { hit(Key::tab); });
    hit(Key::enter);
}

}  // namespace strata::soak
