#include "support/checks.hpp"
#include "support/log_capture.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/engine.hpp>
#include <strata/formats/settings.hpp>
#include <strata/input.hpp>
#include <strata/translation.hpp>

namespace strata::test {
namespace {

namespace fs = std::filesystem;
using Controls = std::vector<Control>;

struct SettingsFile {
    Settings load(const std::string& text) const {
        write_text(path, text);
        return load_settings(path);
    }
    std::ptrdiff_t file_count() const {
        return std::distance(fs::directory_iterator(path.parent_path()), {});
    }

    ScratchDir dir;
    fs::path path = dir / u8"my gäme/Réglages.JSON";
    // Players have files like this one, so it never changes.
    std::string version_1 = read_text(fs::path(FIXTURES) / "settings-v1.json");
};

TEST_CASE_FIXTURE(SettingsFile, "a version 1 settings file opens whole, however it was saved") {
    const DecimalCommas commas;
    for (const std::string& text : {version_1, as_on_windows(version_1)}) {
        const Settings settings = load(text);
        CHECK(settings.window_size == glm::ivec2{1600, 900});
        CHECK(settings.fullscreen == true);
        CHECK(settings.vsync == false);
        CHECK(settings.bindings.size() == 3);
        CHECK(settings.bindings.at("jump") == Controls{Key::space, PadButton::south});
        CHECK(settings.bindings.at("fire") ==
              Controls{MouseButton::left, {PadButton::right_trigger, 1}, Control::any_touch()});
        CHECK(settings.bindings.at("move.left").empty());
        CHECK(settings.game ==
              Properties({{"language", "fr"}, {"lives", 5}, {"subtitles", true}, {"volume", 0.5}}));
        CHECK(settings.warnings.empty());
        save_settings(settings, path);
        CHECK(read_text(path) == version_1);
        fs::remove_all(path.parent_path());
        save_settings(settings, path);
        CHECK(read_text(path) == version_1);
        CHECK(file_count() == 1);
    }
}

TEST_CASE_FIXTURE(SettingsFile, "what a settings file leaves out stays the game's default") {
    for (const Settings& settings : {load_settings(path), load(""), load("{}")}) {
        const WindowConfig config = settings.applied_to({.size = {320, 200}, .vsync = false});
        CHECK(config.size == glm::ivec2{320, 200});
        CHECK_FALSE(config.vsync);
        CHECK_FALSE(config.fullscreen);
    }
    CHECK(load("").warnings.size() == 1);
    const WindowConfig config = load(version_1).applied_to({.title = "Mine"});
    CHECK(config.title == "Mine");
    CHECK(config.size == glm::ivec2{1600, 900});
    CHECK(config.fullscreen);
    CHECK_FALSE(config.vsync);
}

TEST_CASE_FIXTURE(SettingsFile, "a settings file that was emptied in an editor counts as empty") {
    for (const std::string& text : {std::string("\n"), as_on_windows(""), as_on_windows(" \n")}) {
        CHECK(load(text).warnings.at(0).ends_with("the file is empty, so nothing is set"));
        save_settings({.vsync = false}, path);
        CHECK(load_settings(path).vsync == false);
    }
}

TEST_CASE_FIXTURE(SettingsFile, "an action has one warning, however many of its controls are not known") {
    const Settings settings = load(R"({"bindings": {"jump": ["a", "key:j", "b", "c"]}})");
    REQUIRE(settings.warnings.size() == 1);
    CHECK(settings.warnings[0].ends_with(R"(bindings.jump: there is no control "a" or "b" or "c")"));
}

TEST_CASE_FIXTURE(SettingsFile, "settings are applied to a window and taken from it") {
    Engine engine;
    App app(engine, {.driver = "software", .headless = true});
    Settings{.window_size = glm::ivec2{300, 200}, .vsync = false}.apply(app);
    Settings taken;
    taken.capture(app);
    CHECK(taken.window_size == glm::ivec2{300, 200});
    CHECK(taken.vsync == false);
    CHECK(taken.fullscreen == false);
    Settings{.fullscreen = true}.apply(app);
    taken.capture(app);
    CHECK(taken.fullscreen == true);
    CHECK(taken.window_size == glm::ivec2{300, 200});
}

TEST_CASE_FIXTURE(SettingsFile, "settings, actions and controls that are not known survive a save") {
    Settings settings = load(R"({"version": 7, "audio": {"volume": 0.25}, "window": {"monitor": 2},
        "bindings": {"jump": ["pedal:left", "key:j"], "fly": ["key:f"], "duck": ["key:spcae"]}})");
    CHECK(settings.warnings.size() == 5);
    Engine engine;
    const Input input = engine.input();
    for (const char* action : {"jump", "duck", "run"}) input.define_action(action, {Key::x});
    settings.apply(input);
    CHECK(input.bindings("jump") == Controls{Key::j});
    CHECK(input.bindings("duck") == Controls{Key::x});
    CHECK(input.bindings("run") == Controls{Key::x});

    input.set_bindings("jump", {Key::k});
    Settings fresh{.vsync = true};
    fresh.capture(input);
    save_settings(fresh, path);
    std::string saved = read_text(path);
    std::erase_if(saved, [](char letter) { return letter == ' ' || letter == '\n'; });
    CHECK(saved == R"({"version":7,"audio":{"volume":0.25},"window":{"monitor":2,"vsync":true},"bindings":{)"
                   R"("jump":["key:k","pedal:left"],"fly":["key:f"],"duck":["key:spcae"]}})");
}

TEST_CASE_FIXTURE(SettingsFile,
                  "only a player's own choices are stored, and one that is reset is taken out") {
    Settings settings = load(R"({"bindings": {"jump": ["key:j"], "swim": ["key:s"], "old": ["key:o"]}})");
    Engine engine;
    const Input input = engine.input();
    for (const char* action : {"jump", "run", "duck"}) input.define_action(action, {Key::x});
    settings.apply(input);
    input.define_action("swim", {Key::x});
    input.set_bindings("jump", input.default_bindings("jump"));
    input.bind("duck", Key::d);
    Engine recorded;
    recorded.input().define_action("swim", {Key::y});
    const Recorder recorder(recorded);
    recorded.tick();
    engine.defer([&] { input.set_bindings("swim", {Key::z}); });
    Replayer(engine, recorder.recording()).run();  // which is no choice of the player's
    settings.capture(input);
    settings.bindings.erase("old");
    settings.reset_actions.insert("old");
    save_settings(settings, path);
    CHECK(load_settings(path).bindings ==
          decltype(settings.bindings){{"duck", {Key::x, Key::d}}, {"swim", {Key::s}}});
}

TEST_CASE_FIXTURE(SettingsFile,
                  "an action that is defined after the settings were applied gets the player's controls") {
    Engine engine;
    const Input input = engine.input();
    load(R"({"bindings": {"jump": ["key:j"], "move.up": ["key:u"], "swim": ["key:s"]}})").apply(input);
    input.define_action("jump", {Key::x});
    input.define_vector("move", VectorDef::standard());
    CHECK(input.bindings("jump") == Controls{Key::j});
    CHECK(input.default_bindings("jump") == Controls{Key::x});
    CHECK(input.bindings("move.up") == Controls{Key::u});

    input.set_bindings("jump", {Key::k});
    engine.add_layout({}).on_tick([=](double) {
        input.define_action("swim", {Key::x});
        CHECK(input.bindings("swim") == Controls{Key::x});  // as in a replay of this tick
    });
    engine.tick();
    CHECK(input.bindings("swim") == Controls{Key::s});
    CHECK(input.bindings("jump") == Controls{Key::k});
}

TEST_CASE("a control that the player takes from an action is stored as a choice") {
    Engine engine;
    const Input input = engine.input();
    for (const char* action : {"jump", "run"}) input.define_action(action, {Key::space, Key::w});
    input.unbind("jump", Key::w);
    input.unbind("run", Key::q);
    Settings settings;
    settings.capture(input);
    CHECK(settings.bindings == decltype(settings.bindings){{"jump", {Key::space}}});
    CHECK(settings.reset_actions.empty());
}

TEST_CASE_FIXTURE(SettingsFile, "a whole option that was written with a point reads as an int") {
    const Settings settings = load(R"({"game": {"lives": 5.0, "half": 5.5, "large": 1e10, "vast": 1e30}})");
    CHECK(settings.game.get("lives", 3) == 5);
    CHECK_ERROR(invalid_argument, "is a number, not a whole number", settings.game.get<int>("half"));
    CHECK_ERROR(invalid_argument, "is 10000000000, which is out of the range",
                settings.game.get<int>("large"));
    CHECK_ERROR(invalid_argument, "vast", settings.game.get<std::int64_t>("vast"));
}

TEST_CASE_FIXTURE(SettingsFile, "a game's own options keep their types, and those that are not read stay") {
    Settings settings = load(R"({"game": {"volume": 1, "gone": 2, "later": [1], "unset": null}})");
    CHECK(settings.game.get("volume", 0.5) == 1);
    REQUIRE(settings.warnings.size() == 1);
    CHECK(settings.warnings[0].ends_with(
        "game.later: expected a bool, a number or a string, so it is skipped"));
    settings.game.set("volume", 2.0);
    settings.game.set("gone", {});
    settings.game.set("name", "Zoë {0}");
    save_settings(settings, path);
    CHECK(load_settings(path).game == Properties({{"name", "Zoë {0}"}, {"volume", 2.0}}));
    CHECK(read_text(path).find("later") != std::string::npos);

    const auto save = [&](const Property& value) {
        save_settings({.game = Properties({{"bad", value}})}, path);
    };
    CHECK_ERROR(invalid_argument, "\"bad\" must be a bool", save(Vec2{1, 2}));
    CHECK_ERROR(invalid_argument, "\"bad\" must be finite", save(std::numeric_limits<double>::infinity()));
    CHECK_ERROR(invalid_argument, "\"bad\" is not UTF-8", save("\xFF"));
}

TEST_CASE_FIXTURE(SettingsFile, "a mistyped option gives what it means or the fallback, with one warning") {
    const LogCapture log;
    Settings settings =
        load(R"({"game": {"volume": " 0.5", "lives": "3", "hints": "Yes", "blood": 0, "name": 7,
        "speed": "0,5", "half": 5.5, "large": 1e10}})");
    for (int frame = 0; frame < 2; ++frame) {
        CHECK(settings.game.get("volume", 1.0) == 0.5);
        CHECK(settings.game.get("lives", 1) == 3);
        CHECK(settings.game.get("hints", false));
        CHECK_FALSE(settings.game.get("blood", true));
        CHECK(settings.game.get("name", "Ann") == "7");
        CHECK(settings.game.get("speed", 2.0) == 2);
        CHECK(settings.game.get("half", 3) == 3);
        CHECK(settings.game.get("large", 3) == 3);
    }
    CHECK(log.count("glages.JSON: game.") == 8);
    CHECK_ERROR(invalid_argument, "is a string",
                Properties(std::vector<Properties::Entry>{{"volume", "0.5"}}).get("volume", 1.0));

    const std::string written = read_text(path);
    settings.game.set("half", 3);
    save_settings(settings, path);
    CHECK(read_text(fs::path(path).concat(".bak")) == written);
    settings.game.set("half", 4);
    save_settings(settings, path);
    CHECK(file_count() == 2);
}

TEST_CASE_FIXTURE(SettingsFile, "the engine's own settings are understood where their meaning is plain") {
    const Settings settings =
        load(R"({"window": {"width": "800", "height": 600.0, "vsync": "off", "fullscreen": 1},
        "bindings": {"jump": "key:a", "run": ["key:b", 4], "duck": [], "duck": ["key:c"]}})");
    CHECK(settings.window_size == glm::ivec2{800, 600});
    CHECK(settings.vsync == false);
    CHECK(settings.fullscreen == true);
    CHECK(settings.bindings ==
          decltype(settings.bindings){{"jump", {Key::a}}, {"run", {Key::b}}, {"duck", {Key::c}}});
    CHECK(settings.warnings.size() == 6);
}

TEST_CASE_FIXTURE(SettingsFile, "a mistake is located, stops nothing, and is kept when a save replaces it") {
    const std::pair<std::string, std::string> mistakes[] = {
        {"{\n  \"version\": 1,\n}", "line 3, column 1"},
        {"[]", "expected an object"},
        {std::string(262'145, ' '), "limit is 262144"},
        {std::string(300, '['), "nested"},
        {R"({"window": {"vsync": "maybe"}})", "window.vsync: expected true or false"},
        {R"({"window": {"width": 800}})", "window.width: there is no height"},
        {R"({"window": {"width": 0, "height": 1}})", "window.width: it must be from 1 to 16384"},
        {R"({"window": "800x600"})", "window: expected an object"},
        {R"({"bindings": ["key:a"]})", "bindings: expected an object"},
        {R"({"bindings": {"jump": {"key": "a"}}})", "bindings.jump: expected a list"},
        {R"({"game": 3})", "game: expected an object"},
        {R"({"game": {"volume": [1]}})", "game.volume: expected a bool"},
        {R"({"mod": 1, "mod": 2})", "mod: this setting is not known"},
    };
    const Settings chosen{.window_size = glm::ivec2{30, 20},
                          .vsync = false,
                          .bindings = {{"jump", {Key::j}}},
                          .game = Properties({{"volume", 0.5}})};
    int copies = 0;
    for (const auto& mistake : mistakes) {
        INFO(mistake.second);
        const Settings settings = load(mistake.first);
        CHECK(settings.warnings.at(0).find(mistake.second) != std::string::npos);
        CHECK(settings.warnings.at(0).find("glages.JSON") != std::string::npos);
        CHECK_FALSE((settings.window_size || settings.vsync || !settings.bindings.empty()));
        save_settings(chosen, path);
        save_settings(chosen, path);
        CHECK(load_settings(path).vsync == false);
        CHECK(load_settings(path).bindings == chosen.bindings);
        CHECK(file_count() == ++copies + 1);
        CHECK(read_text(fs::path(path).concat(copies == 1 ? ".bak" : ".bak" + std::to_string(copies))) ==
              mistake.first);
    }
}

TEST_CASE_FIXTURE(SettingsFile, "a mistake that a save leaves alone stays in the file") {
    save_settings(load(R"({"version": 0, "window": {"vsync": "maybe", "fullscreen": true}})"), path);
    CHECK(load_settings(path).warnings.size() == 2);
    CHECK(load_settings(path).fullscreen == true);
    write_text(path, "broken");
    CHECK_ERROR(bad_file, "line 1", save_settings({}, path, {.replace_broken = false}));
    CHECK(read_text(path) == "broken");
    CHECK(file_count() == 1);
    CHECK(load_settings(path.parent_path()).warnings.at(0).ends_with("is a directory; nothing is set"));
}

TEST_CASE_FIXTURE(SettingsFile, "the language is stored once the player has chosen one") {
    Engine engine, next_day;
    Settings settings = load(R"({"language": "German"})");
    CHECK(settings.warnings.at(0).find("language: expected a code") != std::string::npos);
    set_preferred_languages(engine, {"fr"});
    settings.capture(engine);
    CHECK(!settings.language);

    set_language(engine, "pt-br");
    settings.capture(engine);
    save_settings(settings, path);
    load_settings(path).apply(next_day);
    CHECK(chosen_language(next_day) == "pt_BR");

    set_language(engine, "");
    settings.capture(engine);
    save_settings(settings, path);
    CHECK(read_text(path).find("language") == std::string::npos);
    CHECK_ERROR(invalid_argument, "a code such as", save_settings({.language = "?"}, path));
}

TEST_CASE_FIXTURE(SettingsFile, "a save of settings that fails leaves the old file and nothing else") {
    write_text(path, version_1);
    CHECK_ERROR(invalid_argument, "size", save_settings({.window_size = glm::ivec2{0, 5}}, path));
    CHECK_ERROR(invalid_argument, "UTF-8", save_settings({.bindings = {{"\xFF", {}}}}, path));
    CHECK_ERROR(limit_exceeded, "limit",
                save_settings({.bindings = {{std::string(300'000, 'a'), {}}}}, path));
    CHECK_ERROR(platform, "cannot be written", save_settings({}, path / "below.json"));
    CHECK(read_text(path) == version_1);
    CHECK(file_count() == 1);
}

}  // namespace
}  // namespace strata::test
