#include "support/scene.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/formats.hpp>

namespace strata::test {
namespace {

struct OptionsScreen : Scene {
    struct Speaker {
        double volume() const { return *level; }
        void set_volume(double volume) const { *level = volume; }
        double* level;
    };

    explicit OptionsScreen(const std::filesystem::path& file) : options(engine, app, file) {
        input.define_action("jump", {Key::space, PadButton::south});
        const Instance column = add_column(layout);
        options.add_volume(column, "Music", "music", Speaker{&volume});
        options.add_choice(column, "Mode", "mode", {"Easy", "Hard"}, 0, [this](int index) { mode = index; });
        options.add_binding(column, "Jump", "jump");
        options.add_reset_bindings(column);
        options.add_window(column);
    }

    void tap(std::initializer_list<Key> keys) {
        for (const Key key : keys) {
            input.press(key);
            input.release(key);
            tick(2);
        }
    }

    App app{engine, {.driver = "software", .headless = true}};
    Input input = engine.input();
    double volume = 1;
    int mode = -1;
    OptionsMenu options;
};

}  // namespace

TEST_CASE("options store themselves soon after a change and at the end, and a replay stores none") {
    const ScratchDir folder;
    const std::filesystem::path file = folder / "settings.json";
    Recording recording;
    {
        OptionsScreen screen(file);
        screen.tick(30);
        CHECK_FALSE(std::filesystem::exists(file));
        screen.tap({Key::left, Key::left});
        screen.tick(15);
        CHECK(near(load_settings(file).game.get<double>("music"), 0.9));
        screen.tap(
            {Key::down, Key::right, Key::down, Key::enter, Key::j, Key::up, Key::up, Key::up, Key::enter});
    }
    {
        OptionsScreen screen(file);
        CHECK(near(screen.volume, 0.9));
        CHECK(screen.mode == 1);
        CHECK_FALSE(screen.app.vsync());
        CHECK(std::ranges::is_permutation(screen.input.bindings("jump"),
                                          std::vector<Control>{Key::j, PadButton::south}));
        const Recorder recorder(screen.engine);
        screen.tap({Key::left, Key::down, Key::down, Key::down, Key::enter});
        recording = recorder.recording();
    }
    CHECK(load_settings(file).bindings.empty());
    {
        OptionsScreen screen(file);
        screen.tap({Key::left, Key::left});
        const Replayer replayer(screen.engine, Recording::from_bytes(recording.to_bytes()),
                                {.stop_at_divergence = false});
        screen.tick(4);
        CHECK(near(screen.volume, 0.85));  // from where the recorded player's was
        screen.tick(40);
        CHECK(near(screen.volume, 0.75));
    }
    CHECK(near(load_settings(file).game.get<double>("music"), 0.75));
}

TEST_CASE("the choice of language takes in those that are loaded later") {
    const ScratchDir dir;
    OptionsScreen screen({});
    const Instance choice = screen.options.add_language(screen.layout);
    write_text(dir / "de.po", "msgid \"OK\"\nmsgstr \"Gut\"\n");
    load_translations(screen.engine, dir / "de.po");
    screen.tick();
    CHECK(choice.get<Choice>().options() == std::vector<Phrase>{"English", "Deutsch"});
}

}  // namespace strata::test
