#include "support/dice.hpp"
#include "support/scene.hpp"

namespace strata::test {
namespace {

using Numbers = std::vector<int>;

struct Sprites : Scene {
    Image picture(glm::ivec2 size) {
        return engine.make_image(size, std::vector<Color>(static_cast<std::size_t>(size.x * size.y)));
    }
    auto note() {
        return [this](int frame) { seen.push_back(frame); };
    }

    FrameGrid sheet{.image = picture({40, 8}), .cell_size = {8, 8}};
    Frame small{.image = picture({10, 10}), .points = {{"hand", {1, 0.5}}}};
    Frame wide{.image = picture({30, 10}),
               .origin = Vec2{0, 1},
               .shape = Shape::circle(),
               .points = {{"hand", {1, 0}}}};
    ClipSet clips = define_clips(engine, "hero",
                                 {{"idle", sheet.frames({0})},
                                  {"run", sheet.range(1, 4)},
                                  {.name = "die", .frames = sheet.range(4, 2), .passes = 1},
                                  {.name = "blink", .frames = sheet.frames({1}), .passes = 1},
                                  {"swing", {small, wide}}});
    ObjectType type = engine.define({.name = "hero", .components = {Animator(clips)}});
    Instance hero = layer.spawn(type, {100, 100});
    Numbers seen;
};

TEST_CASE_FIXTURE(Sprites,
                  "a type that has the whole sheet as its image gets the size of a frame, or its own") {
    const auto size_of = [&](const char* name, const Image& image, Vec2 size) {
        return layer
            .spawn(
                engine.define({.name = name, .image = image, .size = size, .components = {Animator(clips)}}),
                {})
            .size();
    };
    CHECK(size_of("unsized", sheet.image, {}) == Vec2{8, 8});
    CHECK(size_of("sized", sheet.image, {16, 24}) == Vec2{16, 24});
    CHECK(size_of("in a part", sheet.image.region({0, 0}, {24, 8}), {16, 24}) == Vec2{16, 24});
    CHECK(size_of("twice another image", small.image, {20, 20}) == Vec2{16, 16});
}

TEST_CASE_FIXTURE(Sprites, "a sheet is cut by its margin and spacing") {
    const FrameGrid spaced{
        .image = picture({30, 21}), .cell_size = {8, 8}, .margin = {2, 3}, .spacing = {2, 2}};
    CHECK(spaced.cell_count() == 6);
    const std::vector<Frame> frames = spaced.frames({5, 0}, 4);
    CHECK(frames[0].image == spaced.image.region({22, 13}, {8, 8}));
    CHECK(frames[1].image == spaced.image.region({2, 3}, {8, 8}));
    CHECK(frames[1].duration == 0.25);
    CHECK_ERROR(invalid_argument, "sheet's 6", spaced.range(0, 6));
}

TEST_CASE_FIXTURE(Sprites, "play shows the first frame at once and restarts only when asked") {
    CHECK(hero.image() == clips.clip("idle").frames[0].image);
    CHECK(hero.size() == Vec2{8, 8});
    on_frame(hero, "run", note());
    for (int done = 0; done < 13; ++done) {
        play_clip(hero, "run");
        tick();
    }
    CHECK(hero.image() == clips.clip("run").frames[2].image);
    CHECK(play_clip(hero, "run", {.restart = true}).frame() == 0);
    tick();
    CHECK(seen == Numbers{0, 1, 2, 0});
}

TEST_CASE_FIXTURE(Sprites, "replacing an animator leaves nothing of the old one running") {
    CHECK_FALSE(std::is_move_assignable_v<Animator>);
    play_clip(hero, "run");
    hero.add(Animator(clips, "die"));
    tick(7);
    CHECK(animation_of(hero).frame() == 1);
    hero.destroy();
    hero.add(Animator(clips, "run"));
    CHECK_NOTHROW(tick(20));
}

TEST_CASE_FIXTURE(Sprites, "a clip finishes once its last frame has had its time") {
    const Subscription replaced = play_clip(hero, "blink").then([&] { seen.push_back(-1); });
    play_clip(hero, "die").then([&] { seen.push_back(1); });
    CHECK_FALSE(replaced);
    on_clip_finished(layout, type, "", [&](Instance) { seen.push_back(2); });
    tick(17);
    CHECK(seen.empty());
    tick();
    CHECK(animation_of(hero).finished());
    CHECK(animation_of(hero).frame() == 2);
    animation_of(hero).set_frame(2);
    tick(6);
    play_clip(hero, "blink");
    tick(50);
    CHECK(seen == Numbers{1, 2, 2, 2});
}

TEST_CASE_FIXTURE(Sprites, "an instance is ticked only when its frame changes") {
    const auto visits = [&] {
        std::uint64_t sum = 0;
        for (int done = 0; done < 24; ++done) {
            tick();
            sum += layout.stats().instances_ticked;
        }
        return sum;
    };
    tick();
    CHECK(visits() == 0);
    play_clip(hero, "swing");
    visits();
    CHECK(visits() == 4);
    animation_of(hero).set_paused(true);
    CHECK(visits() == 0);
}

TEST_CASE_FIXTURE(Sprites, "frames keep the instance's scale, and lend it their origin and shape") {
    hero.set_size({16, 24});
    hero.set_origin({0.5, 1});
    play_clip(hero, "swing");
    CHECK(hero.size() == Vec2{20, 30});
    tick(6);
    CHECK(hero.size() == Vec2{60, 30});
    CHECK(hero.origin() == Vec2{0, 1});
    CHECK(hero.shape().kind() == Shape::Kind::circle);
    hero.set_size({15, 5});
    tick(6);
    CHECK(hero.size() == Vec2{5, 5});
    CHECK(hero.origin() == Vec2{0.5, 1});
    CHECK(hero.shape().is_whole_box());
    tick(6);
    hero.remove<Animator>();
    tick(6);
    CHECK(hero.origin() == Vec2{0.5, 1});
    CHECK(hero.image() == wide.image);
}

TEST_CASE_FIXTURE(Sprites, "an attachment follows frames, flips and turns within the tick") {
    const Instance gem = layer.spawn(blue, {});
    const Instance sword = layer.spawn(type, {});
    play_clip(hero, "swing");
    play_clip(sword, "swing").set_paused(true);
    attach_to_point(gem, sword, "hand");
    hero.set_flip(true, false);
    attach_to_point(sword, hero, "hand");
    CHECK(near(sword.position(), {95, 100}));
    CHECK(near(gem.position(), {90, 100}));
    on_frame(hero, "swing", [&](int frame) {
        if (frame == 1) seen.push_back(static_cast<int>(std::lround(gem.position().x)));
    });
    tick(6);
    CHECK(seen == Numbers{65});
    hero.set_angle(90);
    CHECK(near(sword.position(), {110, 70}));
    CHECK(near(animation_of(hero).point("hand"), {110, 70}));

    play_clip(hero, "idle");
    CHECK_FALSE(animation_of(hero).has_point("hand"));
    CHECK(animation_of(hero).point("hand") == hero.position());
    CHECK(near(sword.position(), hero.position()));
    sword.set_anchor(Vec2{0, 0});
    play_clip(hero, "swing");
    CHECK(sword.anchor() == Vec2{0, 0});
}

TEST_CASE_FIXTURE(Sprites, "frame callbacks may throw, switch clips and destroy, with no event lost") {
    play_clip(hero, "run").set_speed(30);
    on_frame(hero, "run", [&](int frame) {
        if (frame == 1) throw std::runtime_error("game");
        if (frame == 3) play_clip(hero, "die").then([&] { hero.destroy(); });
    });
    on_frame(hero, "", note());
    CHECK_THROWS_WITH(tick(), "game");
    tick(2);
    CHECK(seen == Numbers{0, 1, 2, 3, 0, 1, 2});
    CHECK_FALSE(hero.alive());
}

TEST_CASE_FIXTURE(Sprites, "a copied animator goes on by itself, and any speed is bounded") {
    play_clip(hero, "run");
    tick(8);
    const Instance twin = layer.spawn(type, {});
    twin.add(hero.get<Animator>());
    animation_of(hero).set_paused(true);
    tick(4);
    CHECK(animation_of(twin).frame() == 2);
    CHECK(animation_of(hero).frame() == 1);
    on_frame(twin, "run", note());
    animation_of(twin).set_speed(1e300);
    tick(2);
    CHECK(seen.size() == 2 * Animation::max_frames_per_tick);
}

TEST_CASE_FIXTURE(Sprites, "unknown names list the known ones and change nothing") {
    const Instance sword = layer.spawn(blue, {});
    play_clip(hero, "run");
    CHECK_ERROR(not_found, "no clip named \"walk\"; it has \"blink\", \"die\"", play_clip(hero, "walk"));
    CHECK_ERROR(not_found, "walk", Animator(clips, "walk"));
    CHECK_ERROR(not_found, "walk", on_frame(hero, "walk", note()));
    CHECK_ERROR(not_found, "no point named \"foot\"; it has \"hand\"", attach_to_point(sword, hero, "foot"));
    CHECK_ERROR(not_found, "foot", animation_of(hero).point("foot"));
    CHECK_ERROR(not_found, "it has \"hero\"", get_clip_set(engine, "villain"));
    CHECK_ERROR(not_found, "Animator", play_clip(sword, "run"));
    CHECK_ERROR(invalid_argument, "1e100", attach_to_point(sword, hero, "hand", {1e101, 0}));
    CHECK_FALSE(sword.parent());
    CHECK_ERROR(invalid_argument, "cycle", attach_to_point(hero, hero, "hand"));
    CHECK_ERROR(invalid_argument, "frame", animation_of(hero).set_frame(4));
    CHECK_ERROR(invalid_argument, "taken", define_clips(engine, "hero", {{"a", {small}}}));
    CHECK_ERROR(invalid_argument, "no frames", define_clips(engine, "b", {{"a", {}}}));
    CHECK_ERROR(invalid_argument, "duration", define_clips(engine, "b", {{"a", {{small.image, 0}}}}));
    CHECK_FALSE(find_clip_set(engine, "b"));
    CHECK(get_clip_set(engine, "hero") == clips);
    CHECK(animation_of(hero).clip().name == "run");
    CHECK_FALSE(sword.parent());
}

TEST_CASE_FIXTURE(Sprites, "another engine's clips and images are refused, and change nothing") {
    const Sprites other;
    play_clip(hero, "die").then([&] { seen.push_back(-1); });
    const std::uint64_t before = state_hash(layout);
    CHECK_ERROR(invalid_argument, "another engine", hero.add(Animator(other.clips)));
    const ObjectType stranger = engine.define({.name = "stranger", .components = {Animator(other.clips)}});
    CHECK_ERROR(invalid_argument, "another engine", layer.spawn(stranger, {}));
    CHECK_ERROR(invalid_argument, "frame 1 of clip \"a\" belongs to another engine",
                define_clips(engine, "mixed", {{"a", {small, other.small}}}));
    CHECK_FALSE(find_clip_set(engine, "mixed"));
    CHECK(state_hash(layout) == before);
    tick(60);
    CHECK(seen == Numbers{-1});
}

// The model writes the frames out in full, and counts in whole 600ths of a second, ten to a tick.
TEST_CASE_FIXTURE(Sprites, "frames follow a list that is written out in full") {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Dice random(seed);
        Clip clip{"clip", {}, static_cast<ClipDirection>(random.below(4)), random.among({1, 2, 3, forever})};
        Numbers pass;
        Numbers lengths;
        for (int frame = 0, count = random.among({2, 3, 5}); frame < count; ++frame) {
            pass.push_back(frame);
            lengths.push_back(random.among({3, 10, 25, 60}));
            clip.frames.push_back({small.image, lengths.back() / 600.0});
        }
        const bool reverse = random.one_in(2);
        const bool turns = clip.direction >= ClipDirection::ping_pong;
        if (reverse) std::ranges::reverse(pass);
        if (static_cast<int>(clip.direction) % 2 == 1) std::ranges::reverse(pass);
        Numbers all;
        for (int done = 0; done < (clip.passes == forever ? 1000 : clip.passes); ++done) {
            all.insert(all.end(), pass.begin() + (turns && done > 0 ? 1 : 0), pass.end());
            if (turns) std::ranges::reverse(pass);
        }

        const Instance sprite = layer.spawn(red, {});
        sprite.add(Animator(define_clips(engine, std::to_string(seed), {{"still", {small}}, clip})));
        const Animation playing = play_clip(sprite, "clip", {.reverse = reverse});
        on_frame(sprite, "clip", note());
        seen.clear();
        std::size_t at = 0;
        int spent = 0;
        const auto length = [&] { return lengths[static_cast<std::size_t>(all[at])]; };
        for (int done = 0; done < 40; ++done) {
            if (random.one_in(5)) playing.set_speed(random.among({0, 1, 2, 7}));
            if (random.one_in(8)) playing.set_paused(!playing.paused());
            tick();
            spent += playing.paused() ? 0 : 10 * static_cast<int>(playing.speed());
            for (; spent >= length() && at + 1 < all.size(); ++at) spent -= length();
            REQUIRE(playing.frame() == all[at]);
            REQUIRE(playing.finished() == (spent >= length()));
        }
        all.resize(at + 1);
        CHECK(seen == all);
        for (const int frame : pass) {
            playing.set_frame(frame);
            CHECK(playing.frame() == frame);
        }
        sprite.destroy();
    }
}

TEST_CASE_FIXTURE(Sprites, "a named box is there only in its frames, and follows the instance's pose") {
    Frame strike = small;
    strike.boxes = {{"blade", {{1, 0}, {2, 0.5}}}};
    hero.add(Animator(define_clips(engine, "knight", {{"swing", {small, strike}}})));
    const Animation swing = animation_of(hero);
    CHECK_FALSE(swing.box("blade"));
    CHECK_ERROR(not_found, "\"blade\"", swing.box("fist"));
    swing.set_frame(1);
    CHECK(swing.box("blade") == Rect{{105, 95}, {115, 100}});
    hero.set_flip(true, false);
    CHECK(swing.box("blade") == Rect{{85, 95}, {95, 100}});
    hero.set_angle(45);
    CHECK(swing.box("blade").value().size().y == doctest::Approx(15 / std::sqrt(2.0)));

    strike.boxes.push_back(strike.boxes.front());
    CHECK_ERROR(invalid_argument, "taken", define_clips(engine, "twins", {{"swing", {strike}}}));
}

TEST_CASE_FIXTURE(Sprites, "an attachment is drawn on the point of the frame that shows") {
    const Instance sword = layer.spawn(blue, {}), gem = layer.spawn(blue, {});
    gem.set_parent(sword);
    gem.set_anchor(Vec2{1, 0});
    gem.set_local_position({});
    layout.on_tick([&](double dt) {
        const std::uint64_t now = engine.tick_count();
        hero.move_by({90 * dt, 0});
        hero.set_scale(hero.scale() + dt);
        if (now == 1) attach_to_point(sword, hero, "hand");
        if (now % 7 == 0) hero.set_flip(now % 2 == 0, now % 3 == 0);
        if (now % 17 == 0) play_clip(hero, "swing", {.restart = true});
    });
    play_clip(hero, "swing");
    engine.advance(1.1 / 60);
    for (int frame = 0; frame < 144; ++frame) {
        CAPTURE(frame);
        const Vec2 hand = hero.image() == wide.image ? Vec2{1, 0} : Vec2{1, 0.5};
        REQUIRE(near(sword.drawn_point_at({0.5, 0.5}), hero.drawn_point_at(hand)));
        REQUIRE(near(gem.drawn_point_at({0.5, 0.5}), sword.drawn_point_at({1, 0})));
        engine.advance(1.0 / 144);
    }
}

TEST_CASE_FIXTURE(Sprites, "frames of several sizes do not move the middle of a wave, nor does attaching") {
    play_clip(hero, "swing");
    hero.add(Sine{.property = SineProperty::width, .period = 0.7, .magnitude = 3});
    const Instance key = layer.spawn(blue, {900, 900});
    key.add(Sine{});
    start_tween(key, {.y = -8, .relative = true}, {.times = 2, .ping_pong = true});
    tick(30);
    attach_to_point(key, hero, "hand", {2, 0});
    tick(210);
    hero.remove<Sine>();
    key.remove<Sine>();
    CHECK(near(hero.size(), hero.image().size()));
    CHECK(near(key.local_position(), {2, 4}));
}

}  // namespace
}  // namespace strata::test
