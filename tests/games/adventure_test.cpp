#include "games/adventure/menus.hpp"
#include "games/rig.hpp"
#include "support/scratch_dir.hpp"

#include <strata/formats/saves.hpp>
#include <strata/formats/world.hpp>

namespace strata::test::quests {
namespace {

namespace adventure = sandbox::adventure;
using adventure::Health;
using adventure::Hero;

constexpr int longest_adventure = 5 * 60 * 60;  // ticks

struct Quest : GameRig {
    explicit Quest(const GameSetup& setup = {}) : GameRig(sandbox::start_adventure, setup) {}

    Layout place() const { return game->layout(); }
    Instance hero() const { return adventure::hero_of(place()); }
    const adventure::Assets& assets() const { return adventure::assets_of(place()); }
    Instance first(ObjectType type) const { return adventure::first_of(place(), type); }
    bool talks() const { return place().state<adventure::Dialogue>().box.alive(); }

    void hit(Control control) {
        engine.input().press(control);
        engine.input().release(control);
        tick();
    }
    void touch(Vec2 point, int ticks = 1) {
        engine.input().touch(1, point);
        tick(ticks);
        engine.input().lift_touch(1);
        tick();
    }
    template <class Done> void tick_until(Done done, int most = 600) {
        for (; most > 0 && !done(); --most) tick();
        REQUIRE(done());
    }

    // In the topmost menu, as the player reads it.
    std::string focus() {
        const Layout menus = engine.layout("adventure menus");
        const Instance button = focused_widget(engine.has_overlay(menus) ? menus : place());
        return button && button.has<Button>() ? translate(engine, button.get<const Button>().caption()) : "";
    }
    void choose(std::initializer_list<std::string> captions) {
        for (const std::string& caption : captions) {
            for (int tries = 0; tries < 20 && focus() != caption; ++tries) hit(Key::tab);
            REQUIRE(focus() == caption);
            hit(Key::enter);
        }
    }
    bool menu_says(std::string_view words) {
        bool says = false;
        engine.layout("adventure menus").each<const Label>([&](Instance it, const Label& label) {
            says =
                says || (it.shown() && translate(engine, label.caption()).find(words) != std::string::npos);
        });
        return says;
    }

    void begin() {
        tick();
        choose({"New game"});
        tick(61);
        hit(Key::x);
    }
    void enter(const std::string& room, const std::string& start) {
        adventure::travel(hero(), room, start, {});
        tick(2);
    }
    void stand_by(Instance it, Vec2 offset) {
        hero().teleport(it.position() + offset);
        hero().get<TopDown>().facing = direction(offset, {});
        tick();
    }
};

// The texts that a source file gives to `tr` and `tr_n`, as they are written there.
std::vector<std::string> phrases_in(const std::string& source) {
    std::vector<std::string> phrases;
    for (const std::string_view call : {" tr(", "(tr(", "{tr(", "tr_n("}) {
        for (std::size_t at = source.find(call); at != std::string::npos; at = source.find(call, at)) {
            std::string phrase;
            for (at += call.size(); source[at = source.find_first_not_of(" \n", at)] == '"';) {
                const std::size_t end = source.find('"', at + 1);
                phrase += source.substr(at + 1, end - at - 1);
                at = end + 1;
            }
            if (!phrase.empty()) phrases.push_back(phrase);
        }
    }
    return phrases;
}

}  // namespace

TEST_CASE("adventure: autoplay wins, its recording replays, and each of its saves goes on" *
          doctest::test_suite("long")) {
    const ScratchDir dir;
    const GameSetup setup{.autoplay = true, .save_file = dir / "quest.save"};
    Quest quest(setup);
    const Recorder recorder(quest.engine);
    std::vector<std::uint64_t> saved;
    const auto save_when = [&](auto is_time) {
        quest.tick_until([&] { return quest.hero() && is_time(); }, longest_adventure);
        quest.hit(Key::escape);
        quest.choose({"Save", "Slot " + std::to_string(saved.size() + 1), "OK"});
        saved.push_back(state_hash(quest.engine));
        quest.choose({"Resume"});
    };
    save_when([&] { return quest.focus() == "Buy one"; });
    save_when([&] { return quest.hero().get<TopDown>().pushing.alive(); });
    save_when([&] { return quest.place().count(quest.assets().orb) > 0; });
    quest.tick_until([&] { return quest.menu_says("The End"); }, longest_adventure);
    CHECK(quest["won"] == 1);
    CHECK(quest.engine.tick_count() < longest_adventure);
    CHECK(quest.hero().get<Health>().most == 10);

    for (std::size_t slot = 0; slot < saved.size(); ++slot) {
        Quest later(setup);
        later.tick();
        later.choose({"Load", "Slot " + std::to_string(slot + 1)});
        CHECK(state_hash(later.engine) == saved[slot]);
        if (slot == 2) {
            later.hero().get<Health>().points = 1;
            later.tick_until([&] { return later["health"] == 10; });  // it drinks a potion
        }
        const std::array<std::string, 3> next{"potion", "key", "flame"};
        later.tick_until([&] { return later.hero().get<Hero>().count(next.at(slot)) > 0; },
                         longest_adventure);
    }

    Quest again({.save_file = setup.save_file});
    CHECK_FALSE(Replayer(again.engine, recorder.recording()).run());
    CHECK(again["won"] == 1);
}

TEST_CASE("adventure: skipping the opening leaves the hero as watching it does") {
    Quest watched, skipped;
    skipped.begin();
    watched.tick();
    watched.choose({"New game"});
    for (int left = 1000; left > 0 && adventure::is_in_scene(watched.place()); --left) watched.hit(Key::e);
    CHECK(watched.hero().get<Hero>().bag == std::map<std::string, int>{{"lantern", 1}, {"sword", 1}});
    CHECK(skipped.hero().get<Hero>().bag == watched.hero().get<Hero>().bag);
    CHECK(skipped.hero().position() == watched.hero().position());
    CHECK_FALSE(skipped.talks());
}

TEST_CASE("adventure: a swing strikes once, in the blade's frames, and far enemies sleep") {
    Quest quest;
    quest.begin();
    quest.tick(2);
    const Instance slime = quest.place().nearest(quest.hero().position(), quest.assets().slime);
    CHECK(slime.asleep());
    quest.stand_by(slime, {-20, 0});
    quest.hit(Key::space);
    CHECK(slime.get<Health>().points == 2);
    quest.tick(25);
    CHECK(slime.get<Health>().points == 1);
    CHECK(slime.position().x > quest.hero().position().x + 30);
    quest.tick_until([&] { return quest["health"] == 5; });  // it comes back
    quest.tick(40);
    CHECK(quest["health"] == 5);
}

TEST_CASE("adventure: a fallen hero goes on at the door, and a stuck crate comes back") {
    Quest quest;
    quest.begin();
    quest.enter("Crates", "east");
    const Instance crate = quest.first(quest.assets().crate);
    const Vec2 door = quest.hero().position(), home = crate.position();
    quest.stand_by(crate, {0, 16});
    quest.engine.input().press(Key::up);
    quest.tick(40);
    quest.engine.input().release(Key::up);
    CHECK(crate.position().y < home.y - 10);

    adventure::give(quest.hero(), "coins");
    adventure::hurt_hero(quest.hero(), home, 6);
    quest.tick_until([&] { return quest.menu_says("You have fallen"); });
    quest.choose({"Go on"});
    CHECK(quest.hero().position() == door);
    CHECK(quest["health"] == 6);
    CHECK(quest["coins"] == 10);

    quest.enter("Guardroom", "west");
    quest.enter("Crates", "east");
    CHECK(crate.position() == home);
}

TEST_CASE("adventure: a gamepad and fingers each start, skip, walk, swing, talk and open the bag") {
    Quest quest;
    quest.tick();
    bool by_touch = false;
    SUBCASE("gamepad") {}
    SUBCASE("touch") {
        by_touch = true;
    }
    const Layout hud = quest.engine.layout("adventure hud");
    const auto press = [&](PadButton button, Instance widget) {
        by_touch ? quest.touch(widget.bounds().center()) : quest.tap(button);
    };
    const auto touch_button = [&](std::string_view action) {
        return adventure::first_of(hud, Filter::with<TouchButton>().where([&](Instance it) {
            return it.get<const TouchButton>().definition().action == action;
        }));
    };
    press(PadButton::south, get_widget(quest.place(), "New game"));
    quest.tick(61);
    press(PadButton::east, get_widget(hud, "skip"));
    quest.hero().get<TopDown>().facing = {-1, 0};  // to the keeper
    quest.tick();

    press(PadButton::south, touch_button(adventure::use_action));
    REQUIRE(quest.talks());
    quest.tick(30);
    if (!by_touch) quest.tap(PadButton::dpad_up);
    press(PadButton::south, get_widget(quest.place(), "answer 2"));
    quest.tick();
    CHECK_FALSE(adventure::is_in_scene(quest.place()));

    const double start = quest.hero().position().x;
    quest.engine.input().move_axis(PadAxis::left_x, by_touch ? 0 : 1);
    by_touch ? quest.touch({150, 380}, 20) : quest.tick(20);
    CHECK(quest.hero().position().x > start + 15);
    press(PadButton::west, touch_button(adventure::sword_action));
    CHECK(adventure::plays(quest.hero(), "hero_swing"));

    adventure::give(quest.hero(), "potion");
    quest.hero().get<Health>().points = 1;
    quest.engine.input().release_all();
    press(PadButton::north, get_widget(hud, "bag"));
    if (!by_touch) quest.tap(PadButton::dpad_down);
    press(PadButton::south, get_widget(quest.engine.layout("adventure menus"), "potion"));
    CHECK(quest["health"] == 6);
}

TEST_CASE("adventure: a slot says what it holds, and a bad file harms neither the game nor itself") {
    const ScratchDir dir;
    Quest quest({.save_file = dir / "quest.save"});
    quest.begin();
    quest.hit(Key::escape);
    quest.choose({"Save", "Slot 1", "OK"});
    const Files files = quest.engine.files();
    const std::string good = files.read(dir / "quest-1.save");
    files.write(dir / "quest-2.save", "no save");
    SUBCASE("cut short") {
        files.write(dir / "quest-3.save", good.substr(0, good.size() - 10));
    }
    SUBCASE("another game's") {
        Engine other;
        save_game(other.add_layout({.name = "other"}), dir / "quest-3.save");
    }

    const Instance hero = quest.hero();
    quest.choose({"Load"});
    CHECK(quest.menu_says("Gull Haven"));
    CHECK(quest.menu_says("Damaged"));
    for (const char* const slot : {"Slot 2", "Slot 3"}) {
        quest.choose({slot});
        CHECK(quest.menu_says("This save is damaged"));
        quest.choose({"OK"});
    }
    CHECK(quest.hero() == hero);
    quest.choose({"Back", "Save", "Slot 2", "Cancel"});
    CHECK(files.read(dir / "quest-2.save") == "no save");
    quest.choose({"Slot 2", "Replace", "OK", "To the title", "Leave"});
    quest.tick(40);
    CHECK_FALSE(quest.hero());
    quest.choose({"Load", "Slot 2"});
    CHECK(quest.hero().get<Hero>().count("sword") == 1);
}

TEST_CASE("adventure: the options outlast the program") {
    const ScratchDir dir;
    for (const bool is_first_run : {true, false}) {
        Engine engine;
        App app(engine, {.headless = true});
        Audio audio(engine, {.silent = true});
        const auto game = sandbox::start_adventure({.engine = engine,
                                                    .audio = audio,
                                                    .assets = GAME_ASSETS,
                                                    .app = &app,
                                                    .settings_file = dir / "quest.json"});
        using enum Key;
        // The language, the music's volume, and after three more rows the sword's key.
        for (const Key key : {down, enter, right, down, left, down, down, down, down, enter, k}) {
            if (!is_first_run) break;
            engine.input().press(key);
            engine.input().release(key);
            engine.tick();
            engine.tick();
        }
        CHECK(language(engine) == "de");
        CHECK(audio.group("music").volume() == doctest::Approx(0.95));
        CHECK(std::ranges::count(engine.input().bindings(adventure::sword_action), Control(k)) == 1);
    }
}

TEST_CASE("adventure: every door leads somewhere, and all that can be used has a scene") {
    Quest quest;
    quest.begin();
    int used = 0;
    const auto use_all = [&] {
        quest.place().each_including_asleep<const adventure::Usable>(
            [&](Instance it, const adventure::Usable& usable) {
                adventure::start_scene(quest.place(), usable.scene, it);
                find_sequence(quest.place()).skip();
                ++used;
            });
    };
    for (const LevelInfo& region : level_infos(quest.assets().folder / "overworld.ldtk")) {
        quest.hero().teleport(region.bounds.center());
        quest.tick();
        CHECK(adventure::region_name(region.name) != Phrase(region.name));
        use_all();
    }
    // Each door is taken once, and those of a new room join the list.
    std::vector<std::pair<std::string, std::string>> ways{{"Entrance", "south"}};
    for (std::size_t next = 0; next < ways.size(); ++next) {
        quest.enter(ways[next].first, ways[next].second);
        CHECK(quest.place().name() == ways[next].first);
        use_all();
        quest.place().each(quest.assets().door, [&](Instance door) {
            const std::pair way{adventure::field_of(door, "to"), adventure::field_of(door, "at")};
            if (std::ranges::count(ways, way) == 0) ways.push_back(way);
        });
    }
    CHECK(ways.size() == 12);
    CHECK(used > 12);
}

TEST_CASE("adventure: German has every phrase") {
    Engine engine;
    const std::filesystem::path assets = GAME_ASSETS;
    const std::string german = engine.files().read(assets / "adventure" / "de.po");
    CHECK(german.find("msgstr \"\"", german.find("Plural-Forms")) == std::string::npos);
    std::size_t count = 0;
    for (const std::filesystem::path& file : engine.files().list(assets / "../sandbox/games/adventure")) {
        for (const std::string& phrase : phrases_in(engine.files().read(file))) {
            CHECK_MESSAGE(german.find("msgid \"" + phrase + "\"\n") != std::string::npos, phrase);
            ++count;
        }
    }
    CHECK(count > 100);
}

}  // namespace strata::test::quests
