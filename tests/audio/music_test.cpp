// Music, as it comes out of the device.
#include "audio/booth.hpp"

namespace strata::test {

TEST_CASE("music plays once at its own speed, and asking for it again changes nothing") {
    Booth booth;
    const std::filesystem::path path = booth.file(wave_file(sine_wave(330, 1), 22050));
    const Music tune = booth.audio->load_music(path);
    CHECK(booth.audio->load_music(path.parent_path() / "." / path.filename()) == tune);
    booth.audio->group("music").set_paused(true);
    booth.audio->play_music(tune, {.loop = false});
    booth.wait(0.05);
    booth.audio->play_music(tune, {.fade = 5, .volume = 0.1});
    CHECK(booth.audio->music() == tune);
    booth.audio->group("music").set_paused(false);
    Booth::wait_until([&] { return !booth.audio->music(); });
    const Take take = booth.finish();
    CHECK(near(take.seconds(), 1, 0.03));
    CHECK(near(take.hertz(), 330, 1));
    CHECK(near(take.peak().x, 0.5, 0.01));
}

TEST_CASE("music loops without a seam, also when it must be resampled") {
    Booth booth;
    booth.audio->play_music(booth.audio->load_music(booth.file(wave_file(sine_wave(100, 0.3), 22050))));
    booth.wait(1.5);
    booth.audio->stop_music();
    const Take take = booth.finish();
    CHECK(take.seconds() > 1.4);
    CHECK(take.steepest() < 0.01);  // the wave's own slope is 0.0065
}

TEST_CASE("one piece fades out and the next fades in, with no ticks") {
    Booth booth;
    const Music first = booth.steady_music(0.5, 0.1), second = booth.steady_music(-0.5, 0.1);
    booth.audio->play_music(first);
    booth.wait(0.1);
    booth.audio->play_music(second, {.fade = 0.5, .volume = 0.5});
    CHECK(booth.audio->music() == second);
    booth.wait(1.2);
    booth.audio->stop_music();
    CHECK(!booth.audio->music());

    const Take take = booth.finish();
    CHECK(take.plateaus() == Levels{{0.5, 0.5}, {-0.25, -0.25}});
    const auto change = std::ranges::find_if(take.frames, [](Vec2 frame) { return frame.x < 0; });
    const double moment = static_cast<double>(change - take.frames.begin()) / device_rate;
    CHECK(near(take.at(moment - 0.25).x, 0.25, block_seconds));
    CHECK(near(take.at(moment + 0.25).x, -0.125, block_seconds));
    CHECK(take.steepest() < 0.001);
}

TEST_CASE("a change of music does not wait for a fade, and music on its way out can come back") {
    Booth booth;
    const Music first = booth.steady_music(0.5, 0.1), second = booth.steady_music(-0.5, 0.1);
    booth.audio->play_music(first);
    booth.wait(0.1);
    booth.audio->stop_music(1e6);
    booth.audio->play_music(second, {.fade = 1e6});
    booth.wait(0.1);
    booth.audio->play_music(first, {.fade = 0.1});
    booth.wait(0.2);
    booth.audio->stop_music();
    CHECK(booth.finish().plateaus() == Levels{{0.5, 0.5}});
}

TEST_CASE("music that is stopped and played starts again") {
    Booth booth;
    std::vector<double> samples = steady_level(0.5, 0.1);
    samples.resize(device_rate, 0.25);
    const Music tune = booth.audio->load_music(booth.file(wave_file(samples)));
    const VolumeGroup group = booth.audio->group("music");
    booth.audio->play_music(tune);
    booth.wait(0.3);
    group.set_paused(true);
    booth.wait(0.05);
    booth.audio->stop_music();
    booth.audio->play_music(tune);
    booth.wait(0.05);
    group.set_paused(false);
    booth.wait(0.1);
    booth.audio->stop_music();
    const Levels levels = booth.finish().plateaus();
    const auto pause = std::ranges::find(levels, Vec2{});
    REQUIRE(levels.end() - pause >= 2);
    CHECK(pause[1] == Vec2{0.5, 0.5});
}

TEST_CASE("music follows its group and the master, and sounds are added to it") {
    Booth booth;
    booth.audio->group("music").set_volume(0.5);
    booth.audio->master().set_volume(0.5);
    booth.audio->play_music(booth.steady_music(0.5, 0.1));
    booth.wait(0.1);
    booth.audio->play(booth.steady(0.5, 0.05));
    booth.wait(0.1);
    booth.audio->stop_music();
    CHECK(booth.finish().plateaus() == Levels{{0.125, 0.125}, {0.375, 0.375}, {0.125, 0.125}});
}

}  // namespace strata::test
