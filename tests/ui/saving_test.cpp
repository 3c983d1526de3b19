#include "support/saved_game.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"
#include "ui/player.hpp"

namespace strata::test {
namespace {

Image gem_image(Engine& engine) {
    return engine.make_image({8, 8}, std::array<Color, 64>{});
}

void build_everything(MenuScene& s) {
    const Instance column = add_scroll_column(s.menu, {.size = {0, 150}});
    add_label(column, "Hello", {.reveal_speed = 3}, {.tooltip = "A label"});
    add_button(column, tr("Ask"), {.name = "ask", .tooltip = "A button"});
    add_toggle(column, "Toggle", false, {.name = "number"});
    add_slider(column, "Slider", {}, {.name = "number"});
    add_choice(column, "Choice", {"a", "b", "c"}, 0, {.name = "number"});
    add_text_field(column, "Field", {}, {.name = "text"});
    add_progress_bar(column, "Bar", 0.3);
    add_list(s.menu, numbered_rows(40), {.name = "number", .size = {0, 90}});
    const Instance row = add_row(s.menu);
    for (int count = 0; count < 4; ++count)
        add_stack(row, {.size = {90, 60}, .panel = true, .drop_target = true});
    add_picture(row.children()[1], gem_image(s.engine), {.size = {40, 40}, .draggable = true});
}

void listen(Layout layout, Diary& diary) {
    on_pressed(layout, "ask",
               [layout] { open_dialog(layout, {.name = "number", .answers = {"Yes", "No"}}); });
    on_changed(layout, "number", [&diary](double value) { diary.note(value); });
    on_changed(layout, "text", [&diary](const std::string& text) { diary.note(text); });
    on_dropped(layout, [&diary](Instance target, Instance item) {
        diary.note(target);
        move_widget(item, target);
    });
}

void play_at_random(const Input& input, Dice& dice) {
    const Vec2 point = Vec2{427, 240} + dice.vector(190);
    const auto control = dice.among<Control>({Key::down, Key::down, Key::up, Key::left, Key::right,
                                              Key::enter, Key::escape, Key::tab, PadButton::south,
                                              PadButton::dpad_down, MouseButton::left, MouseButton::left});
    switch (dice.below(12)) {
    case 0: input.move_pointer(point); break;
    case 1: input.touch(1, point); break;
    case 2: input.lift_touch(1); break;
    case 3: input.scroll({0, dice.real(-1, 1)}); break;
    case 4: input.enter_text("x"); break;
    case 5:
    case 6: input.press(control); break;
    case 7: input.release_all(); break;
    default: break;
    }
}

}  // namespace

TEST_CASE("widgets that are played at random go on exactly from a save in another engine") {
    MenuScene s;
    build_everything(s);
    Diary diary;
    listen(s.layout, diary);
    Dice dice(3);
    std::string whole;
    for (int round = 0; round < 60; ++round) {
        CAPTURE(round);
        const Snapshot snapshot = take_snapshot(s.layout);
        Scene other({.viewport = {854, 480}});
        const Image kept = gem_image(other.engine);
        const Layout loaded = restore_snapshot(other.engine, snapshot);
        other.engine.go_to(loaded);
        REQUIRE(take_snapshot(loaded) == snapshot);
        Diary heard;
        listen(loaded, heard);
        const Recorder recorder(s.engine);
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick < 25; ++tick) {
            tick < 23 ? play_at_random(s.input, dice) : s.input.release_all();
            s.tick();
            hashes.push_back(state_hash(s.layout));
        }
        const Replayer replayer(other.engine, recorder.recording(), {.stop_at_divergence = false});
        for (const std::uint64_t hash : hashes) {
            other.tick();
            REQUIRE(state_hash(loaded) == hash);
        }
        const std::string said = diary.take();
        REQUIRE(heard.take() == said);
        whole += said;
    }
    CHECK(std::ranges::count(whole, '\n') > 20);
    check_damage_is_survived(s.engine, take_snapshot(s.layout), 300);
}

TEST_CASE("a replay's clicks find their widgets on a machine with another language") {
    const ScratchDir folder;
    write_text(folder / "de.po", "msgid \"Go\"\nmsgstr \"Jetzt geht es aber wirklich los\"\n");
    int presses = 0;
    const auto build = [&](MenuScene& s, std::string_view code) {
        load_translations(s.engine, folder / "de.po");
        set_preferred_languages(s.engine, {std::string(code)});
        on_pressed(add_button(s.menu, tr("Go")), [&] { ++presses; });
    };
    MenuScene german(Device::mouse), english;
    build(german, "de");
    const Recorder recorder(german.engine);
    german.press(german.button("Go"), {0.02, 0.5});
    build(english, "en");
    {
        const Replayer replayer(english.engine, Recording::from_bytes(recorder.recording().to_bytes()));
        english.tick(4);
        CHECK_FALSE(replayer.divergence());
    }
    CHECK(presses == 2);
    CHECK(language(english.engine) == "en");
    CHECK_FALSE(chosen_language(english.engine));
}

}  // namespace strata::test
