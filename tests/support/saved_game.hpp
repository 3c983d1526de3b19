// Checks that a game goes on from a snapshot, in another engine, exactly as it does without one.
#pragma once

#include "support/dice.hpp"
#include "support/log_capture.hpp"
#include "support/scene.hpp"

#include <sstream>

namespace strata::test {

// What a game has heard and seen, with numbers in full.
class Diary {
public:
    template <class... Values> void note(const Values&... values) {
        (put(values), ...);
        text_ << '\n';
    }
    std::string take() { return std::exchange(text_, {}).str(); }

private:
    template <class T> void put(const T& value) { text_ << std::hexfloat << value << ' '; }
    void put(Vec2 value) { text_ << std::hexfloat << value.x << ',' << value.y << ' '; }
    void put(const Rect& value) {
        put(value.min);
        put(value.max);
    }
    void put(Color color) {
        for (const int channel : {color.r, color.g, color.b, color.a}) put(channel);
    }
    // By its place in id order, since loading changes ids.
    void put(Instance instance) {
        int older = 0;
        instance.layout().each(Filter::all(), [&](Instance other) { older += other.id() < instance.id(); });
        put(older);
    }

    std::ostringstream text_;
};

struct SavedGame {
    std::function<void(Engine&)> prepare = [](Engine&) {};    // in every engine
    std::function<void(Scene&)> start = [](Scene&) {};        // in the first alone
    std::function<void(Layout, Diary&)> subscribe = nullptr;  // after starting and after restoring
};

inline Instances all_of(Layout layout) {
    Instances all;
    layout.each(Filter::all(), into(all));
    return all;
}

// Restores every few ticks of a seeded run, and compares diaries, hashes and snapshots from there on.
// Returns the whole diary.
inline std::string check_goes_on(const SavedGame& game, std::uint64_t seed, std::size_t ticks = 90) {
    constexpr std::size_t ticks_compared = 25;
    struct Moment {
        Snapshot snapshot;
        std::uint64_t hash;
        std::string diary;
    };
    Diary diary;
    Scene original({.viewport = {800, 600}, .seed = seed});
    game.prepare(original.engine);
    game.start(original);
    game.subscribe(original.layout, diary);
    std::vector<Moment> moments;
    std::string whole;
    for (; moments.size() < ticks; original.tick()) {
        moments.push_back({take_snapshot(original.layout), state_hash(original.layout), diary.take()});
        whole += moments.back().diary;
    }

    for (std::size_t from = 0; from < ticks; from += 7) {
        CAPTURE(seed);
        CAPTURE(from);
        Diary heard;
        Scene other({.viewport = {800, 600}, .seed = seed});  // a snapshot holds its engine's seed
        game.prepare(other.engine);
        other.tick(3);  // so that tick counts and ids differ
        other.layer.spawn(other.red, {});
        const Layout loaded = restore_snapshot(other.engine, moments[from].snapshot);
        other.engine.go_to(loaded);
        REQUIRE(state_hash(loaded) == moments[from].hash);
        REQUIRE(take_snapshot(loaded) == moments[from].snapshot);
        game.subscribe(loaded, heard);
        for (std::size_t at = from + 1; at < std::min(ticks, from + ticks_compared); ++at) {
            CAPTURE(at);
            other.tick();
            REQUIRE(heard.take() == moments[at].diary);
            REQUIRE(state_hash(loaded) == moments[at].hash);
        }
    }
    return whole;
}

// Either restore_snapshot refuses damaged bytes, or its layout can tick, be queried and be saved.
inline void check_damage_is_survived(Engine& engine, const Snapshot& snapshot, int rounds = 600) {
    const LogCapture quiet;
    const Layout home = engine.current();
    Dice dice(1);
    int refused = 0;
    for (int round = 0; round < rounds; ++round) {
        std::vector<std::byte> bytes(snapshot.bytes().begin(), snapshot.bytes().end());
        const std::size_t at = dice.below(bytes.size() - 1);
        bytes[at] = static_cast<std::byte>(dice.among<std::size_t>({0, 1, 0x7F, 0xFF, dice.below(256)}));
        if (dice.one_in(3)) bytes[at + 1] = static_cast<std::byte>(dice.among({0x7F, 0xFF}));
        Layout loaded;
        try {
            loaded = restore_snapshot(engine, Snapshot(std::move(bytes)));
        } catch (const Error&) {
            ++refused;
            continue;
        }
        CAPTURE(round);
        CAPTURE(at);
        engine.go_to(loaded);
        for (int tick = 0; tick < 3; ++tick) CHECK_NOTHROW(engine.tick());
        CHECK_NOTHROW(loaded.query_rect({{-50, -50}, {50, 50}}, Filter::all(), [](Instance) {}));
        CHECK_NOTHROW(take_snapshot(loaded));
        engine.go_to(home);
        engine.remove_layout(loaded);
    }
    CHECK(refused > 0);
    CHECK(refused < rounds);
}

inline void check_damage_is_survived(const SavedGame& game) {
    Diary diary;
    Scene scene;
    game.prepare(scene.engine);
    game.start(scene);
    game.subscribe(scene.layout, diary);
    scene.tick(20);
    check_damage_is_survived(scene.engine, take_snapshot(scene.layout));
}

}  // namespace strata::test
