// Sounds and music are freed when nothing refers to them, and a changed file replaces its sound.
#include "audio/booth.hpp"
#include "base/asset_cache.hpp"
#include "support/text_files.hpp"

namespace strata::test {

TEST_CASE_FIXTURE(Booth, "a sound is kept by a handle or a voice, and otherwise only within a budget") {
    constexpr std::uint64_t second = device_rate * sizeof(float);
    const auto bytes = [&] { return layout.stats().sound_bytes; };
    const std::string large = wave_file(steady_level(0, 45));
    REQUIRE(45 * second > detail::AssetCache::usual_bytes);
    const auto flush = [&] {
        audio->load_sound(file(large));
        tick(2);
    };
    hold();
    Sound kept = steady(0.5, 1);
    const Voice voice = audio->play(steady(0.25, 2));
    audio->play_music(steady_music(0.125, 1), {.loop = false});
    steady(0.5, 4);
    CHECK(bytes() == 7 * second);
    flush();
    CHECK(bytes() == 3 * second);
    CHECK(audio->music());
    release();
    wait_until([&] { return !voice; });
    kept = {};
    tick();
    flush();
    CHECK(bytes() == 0);
    const Take take = finish();
    CHECK(take.at(0.5).x == doctest::Approx(0.375).epsilon(0.001));
    CHECK(take.at(1.5).x == doctest::Approx(0.25).epsilon(0.001));
}

TEST_CASE_FIXTURE(Booth, "a changed file replaces its sound and its music, whose handles outlive the Audio") {
    const auto path = file(wave_file(steady_level(0.5, 0.25)));
    const Sound old = audio->load_sound(path);
    const Music old_music = audio->load_music(path);
    CHECK(audio->load_sound(path) == old);
    write_text(path, wave_file(steady_level(0.25, 0.5)));
    const Sound changed = audio->load_sound(path);
    CHECK(audio->load_sound(path) == changed);
    CHECK(audio->load_music(path) != old_music);
    audio.reset();
    CHECK(old.duration() == 0.25);
    CHECK(changed.duration() == 0.5);
}

TEST_CASE_FIXTURE(Booth,
                  "handles are harmless once their Audio is gone, as they are in a component's destructor") {
    const Sound sound = steady(0.5, 1);
    const Voice voice = audio->play(sound, {.loop = true});
    const VolumeGroup group = audio->master();
    REQUIRE(voice);
    audio.reset();
    CHECK_FALSE(voice);
    voice.stop();
    voice.set_source(layer.spawn(red, {}));
    CHECK_FALSE(group);
    CHECK_ERROR(stale_handle, "its Audio is gone", group.set_volume(0));
    CHECK_ERROR(invalid_argument, "another Audio", Audio(engine, {.silent = true}).play(sound));
}

}  // namespace strata::test
