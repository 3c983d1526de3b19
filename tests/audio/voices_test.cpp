// Sounds, as they come out of the device.
#include "audio/booth.hpp"
#include "sdl/suspension.hpp"

namespace strata::test {

TEST_CASE("a sound comes out sample for sample, and a stereo one keeps its sides") {
    Booth booth;
    REQUIRE(!booth.audio->silent());
    std::vector<double> samples;
    for (int i = 1; i <= 2000; ++i) samples.insert(samples.end(), {i / 4096.0, -0.25});
    booth.audio->play(booth.audio->load_sound(booth.file(wave_file(samples, device_rate, 2))));
    const Take take = booth.finish();
    REQUIRE(take.frames.size() == 2000);
    for (std::size_t i = 0; i < 2000; ++i) CHECK(take.frames[i] == Vec2{samples[2 * i], -0.25});
}

TEST_CASE("pitch scales the frequency and the length") {
    for (const double pitch : {0.5, 1.0, 1.5, 4.0}) {
        Booth booth;
        booth.audio->play(booth.audio->load_sound(booth.file(wave_file(sine_wave(440, 0.4), 22050))),
                          {.pitch = pitch});
        const Take take = booth.finish();
        CHECK(near(take.hertz(), 440 * pitch, 1));
        CHECK(near(take.seconds(), 0.4 / pitch, 0.001));
        CHECK(near(take.peak(), {0.5, 0.5}, 0.002));
    }
}

TEST_CASE("a voice's, a group's and the master's volumes multiply") {
    Booth booth;
    booth.hold();
    const VolumeGroup speech = booth.audio->group("speech");
    CHECK(speech == booth.audio->group("speech"));
    speech.set_volume(0.25);
    booth.audio->master().set_volume(0.5);
    booth.audio->group("effects").set_volume(0.75);
    booth.audio->play(booth.steady(0.8, 0.2), {.volume = 0.5, .group = speech});
    booth.audio->play(booth.steady(0.8, 0.1));
    CHECK(booth.finish().plateaus() == Levels{{0.35, 0.35}, {0.05, 0.05}});
}

TEST_CASE("fades are straight lines of the length asked for") {
    Booth booth;
    booth.hold();
    const Sound sound = booth.steady(0.5, 1);
    SUBCASE("in") {
        booth.audio->play(sound, {.fade_in = 0.5});
        const Take take = booth.finish();
        for (const double second : {0.1, 0.25, 0.4, 0.6})
            CHECK(near(take.at(second).x, std::min(second, 0.5), 0.001));
        CHECK(near(take.seconds(), 1, 0.001));
    }
    SUBCASE("to another volume") {
        const Voice voice = booth.audio->play(sound);
        voice.set_volume(0.5, 0.5);
        CHECK(voice.volume() == 0.5);
        const Take take = booth.finish();
        CHECK(near(take.at(0.25).x, 0.375, 0.001));
        CHECK(near(take.at(0.75).x, 0.25, 0.001));
    }
}

TEST_CASE("a loop has no seam, and fades out when it is stopped") {
    Booth booth;
    const Voice voice = booth.audio->play(booth.steady(0.5, 0.013), {.loop = true});
    booth.wait(0.2);
    REQUIRE(voice);
    booth.audio->stop_voices(0.5);
    const Take take = booth.finish();
    CHECK(take.plateaus() == Levels{{0.5, 0.5}});
    CHECK(take.seconds() > 0.69);
    CHECK(near(take.at(take.seconds() - 0.25).x, 0.25, block_seconds));
    CHECK(take.steepest() < 1.1 / device_rate);
}

TEST_CASE("a group fades, and no sudden change clicks") {
    Booth booth;
    const Voice voice = booth.audio->play(booth.steady(0.5, 0.1), {.loop = true});
    booth.wait(0.05);
    booth.audio->group("effects").set_volume(0.5, 0.2);
    booth.wait(0.25);
    voice.set_volume(0.5);
    booth.wait(0.05);
    voice.set_paused(true);
    booth.wait(0.05);
    voice.set_paused(false);
    booth.wait(0.05);
    voice.stop();
    const Take take = booth.finish();
    CHECK(take.plateaus() == Levels{{0.5, 0.5}, {0.25, 0.25}, {0.125, 0.125}, {0, 0}, {0.125, 0.125}});
    CHECK(take.steepest() < 0.001);
    const auto fading =
        std::ranges::count_if(take.frames, [](Vec2 at) { return at.x > 0.2501 && at.x < 0.4999; });
    CHECK(near(static_cast<double>(fading) / device_rate, 0.2, block_seconds));
}

TEST_CASE("a paused group keeps its voices' places while others play") {
    Booth booth;
    const VolumeGroup effects = booth.audio->group("effects");
    effects.set_paused(true);
    const Voice voice = booth.audio->play(booth.steady(0.5, 0.05));
    booth.wait(0.3);
    CHECK(voice);
    CHECK(effects.paused());
    effects.set_paused(false);
    CHECK(near(booth.finish().seconds(), 0.05, 0.001));
}

TEST_CASE("sounds and music wait while the game is suspended, and the game's own pause is apart from that") {
    Booth booth;
    detail::suspension_of(booth.engine) = true;
    const Voice voice = booth.audio->play(booth.steady(0.5, 0.05));
    booth.audio->play_music(booth.steady_music(0.25, 0.05), {.loop = false});
    // No voice can be the clock, so this goes by the silence that reaches the file.
    const auto played = [&] { return file_size(booth.folder / "output.raw") / (2 * sizeof(float)); };
    booth.wait_until([&, start = played()] { return played() > start + device_rate / 5; });
    CHECK((voice && booth.audio->music() && !booth.audio->master().paused()));
    detail::suspension_of(booth.engine) = false;
    booth.wait(0.2);
    CHECK(near(booth.finish().peak().x, 0.75, 0.03));
}

TEST_CASE("a position is panned and attenuated by where the camera shows it") {
    const auto heard = [](Vec2 offset, double zoom = 1, double angle = 0) {
        Booth booth;
        booth.camera.set_center({1e6, -500});
        booth.camera.set_zoom(zoom);
        booth.camera.set_angle(angle);
        booth.audio->play(booth.steady(0.5, 0.02), {.position = booth.camera.center() + offset});
        return booth.finish().peak();
    };
    CHECK(near(heard({0, 0}), {0.5, 0.5}, 1e-6));
    CHECK(near(heard({-400, 0}), {0.5, 0.15}, 1e-6));
    CHECK(near(heard({200, 0}), {0.325, 0.5}, 1e-6));
    CHECK(near(heard({0, 800}), {0.125, 0.125}, 1e-6));
    CHECK(near(heard({800, 0}, 0.25), {0.325, 0.5}, 1e-6));
    CHECK(near(heard({0, 400}, 1, 90), {0.15, 0.5}, 1e-6));
    CHECK(heard({1200, 0}) == Vec2{});
    CHECK(heard({1e308, -1e308}, 100) == Vec2{});
}

TEST_CASE("a voice keeps up with the camera and with its instance, and a loop ends with that") {
    Booth booth({.pan_width = 1});
    const Instance engine_room = booth.layer.spawn(booth.red, {0, 300});
    const Voice voice = booth.audio->play(booth.steady(0.5, 0.1), {.loop = true, .source = engine_room});
    CHECK(voice.source() == engine_room);
    booth.wait(0.05);
    booth.in_tick([&] { engine_room.set_position({800, 300}); });
    CHECK(voice.position() == Vec2{800, 300});
    booth.wait(0.05);
    booth.in_tick([&] { booth.camera.set_center({800, 300}); });
    booth.wait(0.05);
    booth.in_tick([&] { engine_room.destroy(); });
    CHECK(booth.finish().plateaus() == Levels{{0.5, 0}, {0, 0.5}, {0.5, 0.5}});
}

TEST_CASE("a sound can start where an instance is being destroyed, as its layer shows it") {
    Booth booth({.pan_width = 1});
    const Layer hud = booth.layout.add_layer({.parallax = {0, 0}});
    const Instance enemy = hud.spawn(booth.red, {800, 300});
    booth.camera.set_center({5000, 300});
    const Sound boom = booth.steady(0.5, 0.1);
    booth.layout.on_destroyed(booth.red, [&](Instance dead) { booth.audio->play(boom, {.source = dead}); });
    booth.in_tick([&] { enemy.destroy(); });
    CHECK(booth.finish().plateaus() == Levels{{0, 0.5}});
}

TEST_CASE("a loop with a position is heard only in its own layout, and ends with it") {
    Booth booth;
    const Layout menu = booth.engine.add_layout({.name = "menu"});
    booth.audio->play(booth.steady(0.5, 0.1), {.position = Vec2{400, 300}, .loop = true});
    for (const Layout next : {menu, booth.layout, menu}) {
        booth.wait(0.05);
        booth.engine.go_to(next);
        booth.tick();
    }
    booth.engine.remove_layout(booth.layout);
    booth.tick();
    CHECK(booth.finish().plateaus() == Levels{{0.5, 0.5}, {0, 0}, {0.5, 0.5}});
}

TEST_CASE("loops out of earshot wait, and each is heard when the camera comes to it") {
    Booth booth;
    const Sound fire = booth.steady(0.5, 0.1, {.max_voices = 2});
    std::vector<Voice> torches;
    torches.reserve(4);
    for (int torch = 0; torch < 4; ++torch) {
        torches.push_back(booth.audio->play(
            fire, {.volume = 0.25 * (torch + 1), .position = Vec2{400 + 3000 * torch, 300}, .loop = true}));
    }
    for (int torch = 0; torch < 4; ++torch) {
        booth.camera.set_center({400 + 3000 * torch, 300});
        booth.tick();
        CHECK(booth.audio->voice_count() == 1);
        booth.wait(0.05);
    }
    for (const Voice& torch : torches) {
        CHECK(torch);
        torch.stop();
    }
    CHECK(booth.finish().plateaus() == Levels{{0.125, 0.125}, {0.25, 0.25}, {0.375, 0.375}, {0.5, 0.5}});
}

TEST_CASE("a loop with a position that gave way comes back when there is room") {
    Booth booth;
    const Sound water = booth.steady(0.5, 0.1, {.max_voices = 1});
    const Voice falls = booth.audio->play(water, {.volume = 0.5, .position = Vec2{400, 300}, .loop = true});
    booth.wait(0.05);
    const Voice splash = booth.audio->play(water);
    Booth::wait_until([&] {
        booth.tick();
        return !splash;
    });
    booth.tick();
    CHECK(booth.audio->voice_count() == 1);
    booth.wait(0.05);
    falls.stop();
    const Take take = booth.finish();
    CHECK(take.plateaus().back() == Vec2{0.25, 0.25});
    CHECK(std::ranges::count(take.frames, Vec2{0.5, 0.5}) > 0.08 * device_rate);  // the splash played out
}

TEST_CASE("a loop that is started after a go_to belongs to the next layout") {
    Booth booth;
    const Layout next = booth.engine.add_layout({.name = "next"});
    const Sound hum = booth.steady(0.5, 0.1);
    const Voice older = booth.audio->play(booth.steady(0, 0.1), {.position = Vec2{}, .loop = true});
    Voice voice;
    booth.in_tick([&] {
        booth.engine.go_to(next);
        booth.engine.remove_layout(booth.layout);
        older.set_position(Vec2{400, 300});
        voice = booth.audio->play(hum, {.position = Vec2{400, 300}, .loop = true});
    });
    booth.wait(0.1);
    CHECK(voice);
    CHECK_FALSE(older);
    voice.stop();
    CHECK(booth.finish().plateaus() == Levels{{0.5, 0.5}});
}

TEST_CASE("stopping again and again does not draw a fade out") {
    Booth booth;
    const Voice motor = booth.audio->play(booth.steady(0.25, 0.1), {.loop = true});
    booth.audio->play_music(booth.steady_music(0.25, 1));
    booth.wait(0.05);
    for (int again = 0; again < 20; ++again) {
        motor.stop(0.1);
        booth.audio->stop_music(0.1);
        booth.wait(0.02);
    }
    CHECK_FALSE(motor);
    const Take take = booth.finish();
    CHECK(take.at(take.seconds() - 0.05).x >
          0.1);  // in the middle of a straight line, and not in a long tail
}

TEST_CASE("of 200 starts at once only the loudest is heard, unless the sound has no spacing") {
    for (const double spacing : {0.03, 0.0}) {
        Booth booth;
        booth.hold();
        const Sound death = booth.steady(0.125, 0.1, {.max_voices = 3, .min_interval = spacing});
        for (int i = 0; i < 200; ++i) booth.audio->play(death, {.volume = i == 77 ? 1 : 0.5});
        CHECK(booth.audio->voice_count() == (spacing > 0 ? 1 : 3));
        CHECK(booth.finish().peak().x == (spacing > 0 ? 0.125 : 0.25));
    }
}

TEST_CASE("at the voice limit the faintest gives way, but never to a lower priority") {
    Booth booth({.max_voices = 3});
    booth.hold();
    const auto play = [&](double level, double volume, int priority = 0) {
        return booth.audio->play(booth.steady(level / volume, 0.1), {.volume = volume, .priority = priority});
    };
    const Voice alarm = play(0.001, 0.125, 1), faint = play(0.002, 0.25), loud = play(0.004, 1);
    CHECK(!play(0.008, 0.125));
    CHECK(faint);
    const Voice newcomer = play(0.016, 0.5);
    CHECK((alarm && loud && newcomer && !faint));
    CHECK(booth.audio->voice_count() == 3);
    CHECK(booth.finish().plateaus() == Levels{{0.021, 0.021}});
}

TEST_CASE("a voice that gives way does not click") {
    Booth booth({.max_voices = 1});
    booth.audio->play(booth.steady(0.5, 0.1), {.loop = true});
    // The clock is a voice too, so this waits for the device by the size of its file.
    Booth::wait_until([&, before = std::filesystem::file_size(booth.folder / "output.raw")] {
        return std::filesystem::file_size(booth.folder / "output.raw") > before + 40'000;
    });
    booth.wait(0.05);
    const Take take = booth.finish();
    CHECK(take.peak().x == 0.5);
    CHECK(take.frames.back().x < 0.001);
}

TEST_CASE("a sum that would clip is turned down, and keeps its shape") {
    Booth booth;
    booth.hold();
    const Sound sound =
        booth.audio->load_sound(booth.file(wave_file(sine_wave(200, 0.3), 22050)), {.min_interval = 0});
    for (int i = 0; i < 6; ++i) booth.audio->play(sound);
    const Take take = booth.finish();
    CHECK(near(take.peak().x, 1, 1e-6));
    CHECK(near(take.at(0.2 + 1.0 / 200 / 12).x, 0.5, 0.05));  // a clipped wave would be at 1 by here
}

TEST_CASE("a voice's settings can be read back, and mean nothing once it has ended") {
    Booth booth;
    booth.hold();
    const Voice voice = booth.audio->play(booth.steady(0.5, 0.2));
    voice.set_source(booth.layer.spawn(booth.red, {1, 2}));
    voice.set_position(Vec2{0, 300});
    voice.set_pitch(2);
    CHECK(!voice.source());
    CHECK(voice.position() == Vec2{0, 300});
    CHECK(voice.pitch() == 2);
    booth.release();
    Booth::wait_until([&] { return !voice; });
    for (const Voice& gone : {voice, Voice{}}) {
        gone.set_volume(1);
        gone.set_paused(true);
        gone.stop();
        CHECK((!gone && gone.volume() == 0 && gone.pitch() == 0 && !gone.paused() && !gone.position()));
    }
    const Take take = booth.finish();
    CHECK(take.plateaus() == Levels{{0.5, 0.15}});
    CHECK(near(take.seconds(), 0.1, 0.001));
}

}  // namespace strata::test
