// Looping clips that are worked out from the time, against those that are stepped.
#include "support/dice.hpp"
#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Marked {};

struct Coins : Scene {
    Coins() { register_component<Marked>(engine, "Marked"); }

    std::vector<Frame> uneven() const {
        std::vector<Frame> frames = sheet.range(0, 2);
        frames[0].duration = 0.013;
        frames[1].duration = 1.0 / 7;
        for (int at = 0; Frame & frame : frames) {
            frame.origin = Vec2{0, 1};
            frame.points = {{"tip", {++at, 0}}};
        }
        return frames;
    }
    std::uint64_t visits() {
        std::uint64_t sum = 0;
        for (int done = 0; done < 24; ++done) {
            tick();
            sum += layout.stats().instances_ticked;
        }
        return sum;
    }

    FrameGrid sheet{.image = engine.make_image({40, 8}, std::vector<Color>(320)), .cell_size = {8, 8}};
    ClipSet clips = define_clips(engine, "coin",
                                 {{"spin", sheet.range(0, 3)},
                                  {"wobble", uneven(), ClipDirection::ping_pong},
                                  {.name = "pop", .frames = sheet.range(2, 4, 30), .passes = 1}});
    ObjectType type = engine.define({.name = "coin", .components = {Animator(clips)}});
};

TEST_CASE_FIXTURE(Coins, "a loop is stepped only while somebody may hear it") {
    const Instance coin = layer.spawn(type, {});
    for (int made = 0; made < 9; ++made) layer.spawn(type, {});
    const Layer top = layout.add_layer({});
    int heard = 0;
    const auto count = [&](Instance, int) { ++heard; };
    on_frame(layout, red, "", count);
    on_frame(layout, type, "wobble", count);
    on_frame(layout, Filter::with<Marked>(), "", count);
    on_frame(layout, Filter::all().on(top), "", count);
    on_clip_finished(layout, type, "", [](Instance) {});
    CHECK(visits() == 0);
    tick(6006);
    CHECK(coin.image() == clips.clip("spin").frames[1].image);

    coin.add<Marked>();
    CHECK(visits() == 4);
    coin.remove<Marked>();
    coin.move_to_layer(top);
    CHECK(visits() == 4);
    CHECK(heard == 8);
    coin.move_to_layer(layer);
    const Subscription all = on_frame(layout, Filter::all(), "spin", count);
    CHECK(visits() == 40);
    all.cancel();
    visits();
    CHECK(visits() == 0);
    layout.set_rest(false);
    CHECK(visits() == 40);
}

TEST_CASE_FIXTURE(Coins, "what a game sets on a loop holds until the next frame, and attachments follow") {
    const Instance coin = layer.spawn(type, {}), tip = layer.spawn(red, {});
    play_clip(coin, "wobble");
    tick(2);
    coin.set_image(sheet.image);
    coin.set_origin({1, 1});
    tick();
    CHECK(coin.image() == sheet.image);
    tick(7);
    CHECK(coin.image() == clips.clip("wobble").frames[2].image);
    CHECK(coin.origin() == Vec2{0, 1});
    attach_to_point(tip, coin, "tip");
    tick(6);
    CHECK(tip.anchor() == Vec2{2, 0});
    tip.destroy();
    visits();
    CHECK(visits() == 0);
}

// Everything that the game sees, from inside frame callbacks too.
std::vector<std::uint64_t> play_coins(std::uint64_t seed, bool rest, bool overheard, bool reloads) {
    Coins game;
    Dice random(seed);
    std::vector<std::uint64_t> seen;
    std::vector<Instance> coins;
    const auto meddle = [&] {
        const Instance coin = coins[static_cast<std::size_t>(random.below(6))];
        switch (random.below(24)) {
        case 0:
            play_clip(coin, random.among({"spin", "wobble", "pop"}), {.reverse = random.one_in(2)});
            break;
        case 1: animation_of(coin).set_speed(random.among({0.0, 0.3, 1.0, 1.0, 9.7})); break;
        case 2: animation_of(coin).set_paused(random.one_in(3)); break;
        case 3: animation_of(coin).set_frame(1); break;
        case 4: coin.set_image(game.sheet.image); break;
        case 5: coin.set_size({random.among({3, 8}), 8}); break;
        case 6: coin.has<Marked>() ? coin.remove<Marked>() : void(coin.add<Marked>()); break;
        case 7: coin.add(Animator(coins[0].get<Animator>())); break;
        case 8: game.layout.set_time_scale(random.among({0.0, 0.37, 1.0, 1.0, 20.0})); break;
        case 9: seen.push_back(coin.image() == game.clips.clip("spin").frames[1].image); break;
        default: seen.push_back(static_cast<std::uint64_t>(animation_of(coin).frame()));
        }
    };
    const auto subscribe = [&](Layout layout) {
        game.layout = layout;
        layout.set_rest(rest);
        coins.clear();
        layout.each(game.type, [&](Instance coin) { coins.push_back(coin); });
        layout.on_tick([&](double) { meddle(); }, Phase::early);
        layout.on_tick([&](double) { meddle(); });
        on_frame(layout, Filter::with<Marked>(), "", [&](Instance, int frame) {
            seen.push_back(static_cast<std::uint64_t>(frame));
            meddle();
            if (random.one_in(40)) throw std::runtime_error("game");
        });
        if (overheard) on_frame(layout, game.type, "", [](Instance, int) {});
    };
    for (int made = 0; made < 6; ++made) game.layer.spawn(game.type, {});
    subscribe(game.layout);
    for (int done = 0; done < 200; ++done) {
        try {
            game.engine.tick();
            if (reloads && done % 20 == 0) restore_game(game.engine, take_snapshot(game.engine), subscribe);
        } catch (const std::runtime_error&) {
            continue;  // whether the event is half delivered depends on who listens
        }
        seen.push_back(state_hash(game.layout));
    }
    return seen;
}

TEST_CASE("loops give the same game whether they are stepped, overheard or loaded") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        const std::vector<std::uint64_t> seen = play_coins(seed, true, false, false);
        CHECK(seen == play_coins(seed, false, false, false));
        CHECK(seen == play_coins(seed, true, true, false));
        CHECK(seen == play_coins(seed, true, false, true));
    }
}

TEST_CASE_FIXTURE(Coins, "a loop keeps time through ticks of more frames than are reported") {
    const Instance heard = layer.spawn(type, {}), unheard = layer.spawn(type, {});
    tick();
    int frames = 0;
    on_frame(heard, "", [&](int) { ++frames; });
    for (const double scale : {60'007.0, 60'007.0, 1e300}) {
        layout.set_time_scale(scale);
        tick();
        CHECK(std::exchange(frames, 0) == Animation::max_frames_per_tick);
        CHECK(heard.image() == unheard.image());
    }
}

}  // namespace
}  // namespace strata::test
