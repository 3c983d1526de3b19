// Overlays, widgets, sequences and save files together, as a game uses them.
#include "support/scene.hpp"
#include "support/scratch_dir.hpp"
#include "support/shell.hpp"
#include "support/text_files.hpp"

#include <strata/formats.hpp>

namespace strata::test {
namespace {

struct Adventure : Scene {
    explicit Adventure(const std::filesystem::path& slot) : file(slot) {
        using namespace steps;
        input.define_action("talk", {Key::e});
        define_sequence(engine, "intro",
                        {walk_to("hero", {200, 40}), wait_for_action("talk"), run([](Layout room) {
                             open_dialog(room, {.name = "ask", .answers = {"Left", "Right"}});
                         }),
                         wait_for("answered"), wait(0.2)});
    }

    void begin() {
        const Instance hero = layer.spawn(red, {});
        hero.add(TopDown{});
        start_sequence(layout, "intro", {{"hero", hero}});
        const Instance menu = add_column(engine.add_layout({.name = "pause"}), {.modal = true});
        add_button(menu, "Resume", {.name = "resume"});
        add_button(menu, "Save", {.name = "save"});
        subscribe();
    }

    void subscribe() {
        const Layout room = engine.current(), pause = engine.layout("pause");
        room.on_tick([this, pause](double) {
            if (input.pressed(Key::escape)) engine.add_overlay(pause, {.pauses = true});
        });
        on_pressed(pause, "resume", [this, pause] { engine.remove_overlay(pause); });
        on_pressed(pause, "save", [this] { save_game(engine, file); });
        on_changed(room, "ask", [this, room](int answer) {
            story += "answer " + std::to_string(answer);
            send_signal(room, "answered");
        });
        on_sequence_ended(room, "intro", [this](const SequenceEnd& end) {
            story += ", ended at " + std::to_string(std::lround(end.cast.at("hero").position().x));
        });
    }

    void tap(std::initializer_list<Key> keys, int ticks_after) {
        for (const Key key : keys) {
            input.press(key);
            input.release(key);
            tick(2);
        }
        tick(ticks_after);
    }

    std::string play_on() {
        tap({Key::up, Key::enter}, 200);
        tap({Key::e, Key::right, Key::enter}, 30);
        return story + ", hash " + std::to_string(state_hash(engine.current()));
    }

    std::filesystem::path file;
    Input input = engine.input();
    std::string story;
};

}  // namespace

TEST_CASE(
    "a game that is saved from its pause menu in a cutscene is played to the same end by a new process") {
    const ScratchDir dir;
    Adventure game(dir / "slot.save");
    game.begin();
    game.tick(20);
    game.tap({Key::escape, Key::down, Key::enter}, 0);
    const std::string end = game.play_on();
    CHECK(end.starts_with("answer 1, ended at 200,"));

    const auto program = std::filesystem::absolute(doctest::getContextOptions()->binary_name.c_str());
    REQUIRE(shell_succeeds("cd \"" + (dir / ".").string() + "\" && \"" + program.string() +
                           "\" --no-skip --minimal -tc=the_new_process"));
    CHECK(read_text(dir / "end.txt") == end);
}

TEST_CASE("the_new_process" * doctest::skip()) {
    Adventure game("slot.save");
    load_game(game.engine, game.file);
    REQUIRE(game.engine.has_overlay(game.engine.layout("pause")));
    game.subscribe();
    write_text("./end.txt", game.play_on());
}

}  // namespace strata::test
