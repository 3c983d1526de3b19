// A game that crosses all the features is played straight through, and then in ways that must not change it.
#include "replay/random_journey/journey.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"
#include "support/log_capture.hpp"
#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <strata/formats.hpp>

#include <SDL_render.h>

#include <cstdlib>

namespace strata::test {
namespace {

constexpr std::size_t journey_ticks = 300, ticks_between_pictures = 50;

// What each tick sees of a player who uses every device at random.
std::vector<InputSnapshot> random_input(std::uint64_t seed) {
    Engine engine({.viewport = Journey::viewport});
    const Input input = engine.input();
    input.set_text_entry(true);
    Dice dice(seed);
    const auto now_and_then = [&](Control control, std::size_t ticks_up, std::size_t ticks_down) {
        if (dice.one_in(input.down(control) ? ticks_down : ticks_up))
            input.down(control) ? input.release(control) : input.press(control);
    };
    const auto any_point = [&] { return Vec2{dice.real(0, 160), dice.real(0, dice.one_in(2) ? 30 : 120)}; };
    std::vector<InputSnapshot> ticks;
    while (ticks.size() < journey_ticks) {
        for (const Key key : {Key::left, Key::right, Key::up, Key::down}) now_and_then(key, 20, 15);
        for (const Key key : {Key::enter, Key::x}) now_and_then(key, 12, 3);
        for (const Key key : {Key::escape, Key::m, Key::f5, Key::backspace}) now_and_then(key, 60, 3);
        now_and_then(Key::f9, 150, 2);
        now_and_then(PadButton::south, 40, 3);
        now_and_then(MouseButton::left, 15, 6);
        if (dice.one_in(5)) input.move_pointer(any_point());
        if (dice.one_in(20)) input.touch(1, any_point());
        if (dice.one_in(20)) input.lift_touch(1);
        if (dice.one_in(8)) input.enter_text("a");
        if (dice.one_in(30)) input.scroll({0, dice.real(-2, 2)});
        if (dice.one_in(150)) input.resize_screen({dice.among({160, 200}), dice.among({120, 150})});
        engine.tick();
        ticks.push_back(input.snapshot());
    }
    return ticks;
}

// One run of the program.
struct Sitting {
    Sitting(std::uint64_t seed, const JourneyOptions& options)
        : engine({.viewport = Journey::viewport, .seed = seed}), game(engine, options) {}

    // Returns what has happened in it.
    std::string tick(const InputSnapshot& input, bool by_the_clock = false) {
        engine.input().inject(input);
        try {
            by_the_clock ? engine.advance(1 / engine.config().tick_rate) : engine.tick();
        } catch (const Accident&) {
            game.diary += "the tick threw\n";
        }
        return std::exchange(game.diary, {});
    }

    // Empty while an accident has left an event half delivered.
    Snapshot snapshot() {
        try {
            return take_snapshot(engine);
        } catch (const Error& error) {
            if (!is_for_an_accident(error)) throw;
            return {};
        }
    }

    // A save holds neither the screen nor the devices, and what is consumed stays so until it is let go.
    void restore(const Snapshot& snapshot, const InputSnapshot& last_input) {
        tick({.screen = last_input.screen});
        restore_game(engine, snapshot, [this](Layout layout) { game.subscribe(layout); });
    }

    Engine engine;
    Journey game;
};

// Which features are at work.
std::vector<std::string> describe(Engine& engine) {
    const Saga& saga = engine.state<Saga>();
    const Layout level = engine.current();
    const Stream stream = find_stream(level);
    std::vector<std::string> found;
    if (engine.transition_progress()) found.emplace_back("in a transition");
    if (!stream) found.emplace_back("in a room");
    if (engine.has_overlay(saga.menu)) found.emplace_back("in the menu");
    if (focused_widget(level) || focused_widget(saga.hud)) found.emplace_back("in a dialogue");
    if (level.time_scale() != 1) found.emplace_back("at another time scale");
    if (stream && stream.progress() < 1) found.emplace_back("with parts on their way");
    if (stream && stream.changed_part_count() > 0 && find_sequence(level) &&
        level.count_asleep<Animator>() > 0 && level.count<Light>() > 0)
        found.emplace_back("in a scene among kept parts, sleepers and lights");
    return found;
}

class Easel {
public:
    explicit Easel(Engine& engine) : renderer_(engine, sdl_.get()) {}

    std::size_t draw() {
        SDL_RenderClear(sdl_.get());
        renderer_.draw();
        SDL_RenderFlush(sdl_.get());
        const auto size = static_cast<std::size_t>(surface_->pitch) * static_cast<std::size_t>(surface_->h);
        return std::hash<std::string_view>{}({static_cast<const char*>(surface_->pixels), size});
    }

private:
    std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface_{
        SDL_CreateRGBSurfaceWithFormat(0, 40, 30, 32, SDL_PIXELFORMAT_RGBA32), SDL_FreeSurface};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> sdl_{
        SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer};
    Renderer renderer_;
};

class JourneyTrial {
public:
    JourneyTrial(std::uint64_t seed, std::map<std::string, int>& seen) : seed_(seed), seen_(seen) {
        if (options_.has_maps) write_journey_maps(options_.folder);
    }

    void play_unbroken() {
        const auto sitting = begin();
        const Recorder recorder(sitting->engine, {.hash_interval = 1});
        for (const InputSnapshot& input : input_) {
            INFO("unbroken, tick ", moments_.size());
            std::string diary = sitting->tick(input);
            moments_.push_back({std::move(diary), state_hash(sitting->engine)});
        }
        recording_ = Recording::from_bytes(recorder.recording().to_bytes());
        for (const auto& [kind, count] : sitting->game.seen) seen_[kind] += count;
    }

    void replay() {
        const auto sitting = begin();
        const Replayer replayer(sitting->engine, recording_);
        for (std::size_t at = 0; at < journey_ticks; ++at) {
            INFO("replayed, tick ", at);
            REQUIRE(sitting->tick({}) == moments_[at].diary);
        }
        CHECK(replayer.finished());
        CHECK(!replayer.divergence());
        CHECK(!std::filesystem::exists(sitting->game.slot()));
    }

    // It is hashed seldom, so it also shows that a hash changes nothing.
    void play_drawn() {
        const auto sitting = begin();
        Engine& engine = sitting->engine;
        Easel easel(engine);
        engine.advance(0.4 / engine.config().tick_rate);  // so that frames lie between ticks
        for (std::size_t at = 0; at < journey_ticks; ++at) {
            INFO("drawn, tick ", at);
            const bool is_kept = at % ticks_between_pictures == 0;
            REQUIRE(sitting->tick(input_[at], !is_kept) == moments_[at].diary);
            if (is_kept || dice_.one_in(3)) moments_[at].picture = easel.draw();
            if (is_kept || at + 1 == journey_ticks) REQUIRE(state_hash(engine) == moments_[at].hash);
            if (!dice_.one_in(40)) continue;
            engine.set_paused(true);
            engine.advance(0.1);
            easel.draw();
            engine.set_paused(false);
        }
    }

    void play_reloaded() {
        auto sitting = begin();
        for (std::size_t at = 0; at < journey_ticks; ++at) {
            INFO("reloaded, tick ", at);
            follow(*sitting, at);
            const bool has_picture = at % ticks_between_pictures == 0;
            const Snapshot snapshot = maybe_snapshot("loaded", *sitting, at, has_picture);
            if (!snapshot) continue;
            sitting = std::make_unique<Sitting>(seed_ + at, options_);
            sitting->restore(snapshot, input_[at]);
            REQUIRE(state_hash(sitting->engine) == moments_[at].hash);
            // A save has no picture of the room that is being left.
            if (!has_picture || sitting->engine.transition_progress()) continue;
            REQUIRE(Easel(sitting->engine).draw() == moments_[at].picture);
            seen_["another picture"] += moments_[at].picture != moments_[0].picture ? 1 : 0;
        }
    }

    void play_rewound() {
        const auto sitting = begin();
        const std::filesystem::path slot = sitting->game.slot();
        for (std::size_t at = 0; at < journey_ticks; ++at) {
            INFO("rewound, tick ", at);
            follow(*sitting, at);
            const Snapshot snapshot = maybe_snapshot("rewound", *sitting, at);
            if (!snapshot) continue;
            const std::string saved = read_text(slot);
            for (std::size_t ahead = dice_.below(15); ahead > 0; --ahead)
                sitting->tick(input_[dice_.below(journey_ticks)]);
            sitting->restore(snapshot, input_[at]);
            saved.empty() ? void(std::filesystem::remove(slot)) : write_text(slot, saved);
            REQUIRE(state_hash(sitting->engine) == moments_[at].hash);
        }
    }

private:
    struct Moment {
        std::string diary;
        std::uint64_t hash = 0;
        std::size_t picture = 0;
    };

    std::unique_ptr<Sitting> begin() const {
        auto sitting = std::make_unique<Sitting>(seed_, options_);
        std::filesystem::remove(sitting->game.slot());
        sitting->game.start(seed_);
        return sitting;
    }

    void follow(Sitting& sitting, std::size_t at) const {
        REQUIRE(sitting.tick(input_[at]) == moments_[at].diary);
        REQUIRE(state_hash(sitting.engine) == moments_[at].hash);
    }

    // Empty unless the dice say so. A moment is taken more readily if few like it have been.
    Snapshot maybe_snapshot(const std::string& purpose, Sitting& sitting, std::size_t at,
                            bool is_due = false) {
        std::vector<std::string> moments = describe(sitting.engine);
        if (moments_[at].diary.ends_with("the tick threw\n")) moments.emplace_back("after an accident");
        for (std::string& moment : moments) {
            moment.insert(0, purpose + " ");
            is_due = dice_.one_in(1 + 30 * taken_[moment]) || is_due;
        }
        Snapshot snapshot = is_due ? sitting.snapshot() : Snapshot();
        if (!snapshot) return {};
        for (const std::string& moment : moments) {
            ++taken_[moment];
            ++seen_[moment];
        }
        return snapshot;
    }

    std::uint64_t seed_;
    std::map<std::string, int>& seen_;
    ScratchDir folder_;
    JourneyOptions options_{folder_ / "", seed_ % 2 == 0, seed_ % 3 == 0 ? 0 : 0.008};
    Dice dice_{seed_};
    std::vector<InputSnapshot> input_ = random_input(seed_);
    std::vector<Moment> moments_;  // of the unbroken run, by tick
    std::map<std::string, std::size_t> taken_;
    Recording recording_;
};

std::uint64_t journey_setting(const char* name, std::uint64_t usual) {
    const char* const text = std::getenv(name);
    return text != nullptr ? std::stoull(text) : usual;
}

// What has to have happened for the test to mean something, and has not.
std::string still_missing(std::map<std::string, int>& seen) {
    std::vector<std::string> wanted{"accident",
                                    "another picture",
                                    "answer",
                                    "bond removed",
                                    "carried",
                                    "collision",
                                    "destroyed",
                                    "hit",
                                    "layer removed",
                                    "menu tick",
                                    "own timer",
                                    "part leaving",
                                    "room removed",
                                    "scene finished",
                                    "scene skipped",
                                    "separation by leaving",
                                    "sleep",
                                    "slot loaded",
                                    "travel in a scene",
                                    "tween",
                                    "wake",
                                    "widget used"};
    for (const char* moment : {"after an accident", "at another time scale", "in a dialogue", "in a room",
                               "in a scene among kept parts, sleepers and lights", "in a transition",
                               "in the menu", "with parts on their way"}) {
        for (const std::string purpose : {"loaded ", "rewound "}) wanted.push_back(purpose + moment);
    }
    std::string missing;
    for (const std::string& kind : wanted) missing += seen[kind] == 0 ? kind + "; " : "";
    return missing;
}

TEST_CASE("a journey is the same whether it is replayed, drawn, loaded or rewound") {
    const LogCapture log;
    const std::uint64_t first = journey_setting("STRATA_FIRST_JOURNEY", 1);
    const std::uint64_t count = journey_setting("STRATA_JOURNEYS", 0);
    std::map<std::string, int> seen;
    // Any change to the engine may send the journeys other ways, so it plays more than three if it must.
    const auto goes_on = [&](std::uint64_t played) {
        return count > 0 ? played < count : played < 3 || (played < 12 && !still_missing(seen).empty());
    };
    for (std::uint64_t seed = first; goes_on(seed - first); ++seed) {
        CAPTURE(seed);
        JourneyTrial trial(seed, seen);
        trial.play_unbroken();
        trial.replay();
        trial.play_drawn();
        trial.play_reloaded();
        trial.play_rewound();
    }
    CHECK(log.count("warning") == 0);
    if (count == 0) CHECK(still_missing(seen) == "");
}

}  // namespace
}  // namespace strata::test
