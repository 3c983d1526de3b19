// Files, arguments, and life without a device.
#include "audio/booth.hpp"
#include "support/log_capture.hpp"
#include "support/text_files.hpp"

#include <SDL.h>

namespace strata::test {
namespace {

// A quarter of a second of 440 Hz at half of full scale, as oggenc, lame and flac encode it.
const std::array compressed_tones{FIXTURES "/tone.ogg", FIXTURES "/tone.mp3", FIXTURES "/tone.flac"};

void with_and_without_a_device(const std::function<void(Booth&, Audio&)>& test) {
    const LogCapture quiet;
    for (const auto& [silent, driver] : {std::pair{false, "disk"}, {false, "none"}, {true, "disk"}}) {
        CAPTURE(silent);
        CAPTURE(std::string(driver));
        Booth booth({.silent = silent}, driver);
        test(booth, *booth.audio);
    }
}

}  // namespace

TEST_CASE("sounds load in the background, unless their Audio is gone by then") {
    Booth booth;
    const Loading loading(booth.engine);
    std::vector<Loaded<Sound>> sounds;
    sounds.reserve(compressed_tones.size());
    for (const char* file : compressed_tones) sounds.push_back(booth.audio->load_sound(loading, file));
    const Loaded<Sound> broken = booth.audio->load_sound(loading, booth.file("no sound"));
    while (!loading.done()) booth.tick();
    for (std::size_t at = 0; at < sounds.size(); ++at)
        CHECK(sounds[at].get() == booth.audio->load_sound(compressed_tones[at]));
    CHECK(broken.error().value().code() == ErrorCode::bad_file);

    const Loaded<Sound> late = booth.audio->load_sound(loading, compressed_tones[0]);
    booth.audio.reset();
    loading.finish();
    CHECK(late.error().value().code() == ErrorCode::stale_handle);
}

TEST_CASE("without a device a game runs silently, with one warning; on request, with none") {
    for (const bool on_request : {false, true}) {
        const LogCapture log;
        Booth booth({.silent = on_request}, on_request ? "disk" : "none");
        Audio& audio = *booth.audio;
        const Music tune = audio.load_music(compressed_tones[0]);
        for (int i = 0; i < 3; ++i) {
            CHECK(!audio.play(booth.steady(0.5, 0.1), {.position = Vec2{}}));
            audio.play_music(tune);
            booth.tick();
        }
        CHECK(audio.silent());
        CHECK(audio.music() == tune);
        CHECK(log.count("\n") == (on_request ? 0 : 1));
        CHECK(log.count("there will be no sound") == (on_request ? 0 : 1));
        CHECK(SDL_WasInit(SDL_INIT_AUDIO) == 0);
        CHECK(!std::filesystem::exists(booth.folder / "output.raw"));
    }
}

TEST_CASE("one Audio has the device, and any number are silent beside it") {
    Booth booth;
    CHECK_ERROR(invalid_argument, "already open", Audio(booth.engine));
    {
        Audio first(booth.engine, {.silent = true}), second(booth.engine, {.silent = true});
        const Sound sound = first.load_sound(compressed_tones[0]);
        first.load_music(compressed_tones[1]);
        CHECK_ERROR(invalid_argument, "another Audio", second.play(sound));
    }
    booth.audio->play(booth.steady(0.5, 0.02));
    CHECK(booth.finish().peak().x == 0.5);
    booth.tick();  // the engine outlives its Audio
}

TEST_CASE("an engine's own Audio can be given options, before its first use") {
    Engine engine;
    const Audio& audio = engine.make_state<Audio>(AudioConfig{.silent = true, .max_voices = 7});
    CHECK(&engine.state<Audio>() == &audio);
    CHECK((audio.silent() && audio.config().max_voices == 7));
    CHECK_ERROR(invalid_argument, "Engine::make_state: that state already exists",
                engine.make_state<Audio>());
    engine.make_state<std::string>(3, 'a');  // a state that takes no engine
    CHECK(engine.state<std::string>() == "aaa");
}

TEST_CASE("every common kind of file gives the same sound") {
    const auto check = [](Booth& booth, const std::filesystem::path& path) {
        booth.audio->play(booth.audio->load_sound(path));
        const Take take = booth.finish();
        CHECK(near(take.hertz(), 440, 2));
        CHECK(near(take.peak(), {0.5, 0.5}, 0.06));
    };
    for (const int bits : {8, 16, 24, 32}) {
        Booth booth;
        const std::filesystem::path path = booth.folder / u8"é 音 {}.WAV";
        std::string bytes = wave_file(sine_wave(440, 0.25, 44100), 44100, 1, bits);
        bytes.insert(36, std::string("LIST\4\0\0\0INFO", 12));  // as editors add
        write_text(path, bytes);
        check(booth, path);
    }
    for (const char* path : compressed_tones) {
        CAPTURE(std::string(path));
        {
            Booth booth;
            check(booth, path);
        }
        Booth booth;
        booth.audio->play_music(booth.audio->load_music(path), {.loop = false});
        Booth::wait_until([&] { return !booth.audio->music(); });
        CHECK(near(booth.finish().hertz(), 440, 2));
    }
}

TEST_CASE("samples that are not numbers do not spoil the mix") {
    Booth booth;
    booth.hold();
    const std::filesystem::path path =
        booth.file(wave_file(steady_level(not_a_number, 0.05), device_rate, 1, 32));
    booth.audio->play(booth.audio->load_sound(path));
    booth.audio->play_music(booth.audio->load_music(path), {.loop = false});
    booth.audio->play(booth.steady(0.5, 0.2));
    const Take take = booth.finish();
    CHECK(std::ranges::all_of(take.frames, [](Vec2 frame) { return std::abs(frame.x) <= 1; }));
    CHECK(take.at(0.19).x > 0.4);
}

TEST_CASE("a missing or corrupt file is an error that names it") {
    with_and_without_a_device([](Booth& booth, Audio& audio) {
        CHECK_ERROR(not_found, "no sound file \"gone{}.wav\"", audio.load_sound("gone{}.wav"));
        CHECK_ERROR(not_found, "no music file \"gone.ogg\"", audio.load_music("gone.ogg"));
        CHECK_ERROR(not_found, "no sound file", audio.load_sound(booth.folder / "."));

        const std::string wave = wave_file(steady_level(0.5, 0.01));
        for (const std::string& bytes :
             {std::string(), std::string("this is not a sound, but a note that says where to get one"),
              wave.substr(0, 30), wave.substr(0, 44), wave_file({}), wave_file({0.5}, 0),
              wave_file({0.5}, device_rate, 0), read_text(compressed_tones[0]).substr(0, 200),
              "fLaC" + std::string(100, 'x')}) {
            const std::filesystem::path path = booth.file(bytes);
            CAPTURE(booth.files);
            CHECK_ERROR(bad_file, path.filename().string(), audio.load_sound(path));
            CHECK_ERROR(bad_file, path.filename().string(), audio.load_music(path));
        }

        const std::filesystem::path huge = booth.file(wave);
        std::fstream(huge).seekp(4).write("\0\0\0\4", 4).seekp(40).write("\0\0\xF0\3", 4);  // its sizes
        std::filesystem::resize_file(huge, (64 << 20) + 1);
        CHECK_ERROR(limit_exceeded, "64 MiB", audio.load_sound(huge));
        CHECK(audio.load_music(huge));
    });
}

TEST_CASE("a file of a kind that is not read is named as such, whatever its name ends in") {
    using namespace std::string_literals;
    Booth booth({.silent = true});
    for (const auto& [start, kind] : {std::pair{"FORM\0\0\0\4AIFF"s, "an AIFF file"},
                                      {"\0\0\0\x1C"s + "ftypM4A ", "an MP4 or M4A file"},
                                      {"MThd", "a MIDI file"},
                                      {"version https://git-lfs.github.com", "a Git LFS pointer"},
                                      {"\x89PNG", "not a WAV, Ogg, MP3 or FLAC file; this file is a PNG"}}) {
        CHECK_ERROR(bad_file, kind, booth.audio->load_music(booth.file(start)));
        CHECK_ERROR(bad_file, kind, booth.audio->load_sound(booth.file(start)));
    }
}

TEST_CASE("a compressed sound that would fill the memory is refused by its length") {
    with_and_without_a_device([](Booth& booth, Audio& audio) {
        // FLAC's header counts the samples.
        const std::filesystem::path hours = booth.file(read_text(compressed_tones[2]).replace(22, 1, "\x7F"));
        CHECK_ERROR(limit_exceeded, "10 minutes", audio.load_sound(hours));
        CHECK(audio.load_music(hours));
    });
}

TEST_CASE("a file that is refused is closed again") {
    Booth booth;
    const std::filesystem::path stub = booth.file("12345678");
    const auto refuse = [&] {
        CHECK_ERROR(bad_file, stub.filename().string(), booth.audio->load_sound(stub));
        CHECK_ERROR(bad_file, stub.filename().string(), booth.audio->load_music(stub));
    };
    refuse();
    const int before = SDL_GetNumAllocations();  // an open file is one
    for (int round = 0; round < 50; ++round) refuse();
    CHECK(SDL_GetNumAllocations() - before < 25);
}

TEST_CASE("a sound is loaded once, and knows its length") {
    with_and_without_a_device([](Booth& booth, Audio& audio) {
        const std::filesystem::path path = booth.file(wave_file(sine_wave(440, 0.5), 22050));
        const Sound sound = audio.load_sound(path);
        CHECK(sound.duration() == 0.5);
        CHECK(audio.load_sound(path) == sound);
        CHECK(audio.load_sound(path, {.max_voices = 1}) != sound);
        for (const char* tone : compressed_tones) CHECK(near(audio.load_sound(tone).duration(), 0.25, 1e-4));
    });
}

TEST_CASE("bad arguments are refused, and nothing starts") {
    with_and_without_a_device([](Booth& booth, Audio& audio) {
        const Sound sound = booth.steady(0.5, 0.1);
        const Music music = booth.steady_music(0.5, 0.1);
        const Instance dead = booth.layer.spawn(booth.red, {});
        dead.destroy();
        booth.tick();
        const Scene other;
        CHECK_ERROR(invalid_argument, "the sound is null", audio.play({}));
        CHECK_ERROR(invalid_argument, "volume", audio.play(sound, {.volume = 1.5}));
        CHECK_ERROR(invalid_argument, "position", audio.play(sound, {.position = Vec2{not_a_number, 0}}));
        CHECK_ERROR(invalid_argument, "pitch", audio.play(sound, {.pitch = 0}));
        CHECK_ERROR(invalid_argument, "fade", audio.play(sound, {.fade_in = -1}));
        CHECK_ERROR(stale_handle, "destroyed", audio.play(sound, {.source = dead}));
        CHECK_ERROR(invalid_argument, "another engine",
                    audio.play(sound, {.source = other.layer.spawn(other.red, {})}));
        CHECK_ERROR(invalid_argument, "the music is null", audio.play_music({}));
        CHECK_ERROR(invalid_argument, "fade", audio.play_music(music, {.fade = infinity}));
        CHECK_ERROR(invalid_argument, "volume", audio.master().set_volume(-1));
        CHECK_ERROR(invalid_argument, "name", audio.group(""));
        CHECK_ERROR(invalid_argument, "max_voices", booth.steady(0.5, 0.1, {.max_voices = 0}));
        CHECK((audio.voice_count() == 0 && !audio.music() && audio.master().volume() == 1));
    });
    with_and_without_a_device([](Booth& booth, Audio& audio) {
        const Voice voice = audio.play(booth.steady(0.5, 0.1), {.loop = true});
        const Instance dead = booth.layer.spawn(booth.red, {});
        dead.destroy();
        booth.tick();
        const Scene other;
        CHECK((voice == Voice{}) == audio.silent());
        CHECK_ERROR(stale_handle, "Voice::set_source: ", voice.set_source(dead));
        CHECK_ERROR(invalid_argument,
                    "Voice::set_source: ", voice.set_source(other.layer.spawn(other.red, {})));
    });
    Engine engine;
    CHECK_ERROR(invalid_argument, "max_voices", Audio(engine, {.max_voices = 1025}));
    CHECK_ERROR(invalid_argument, "silent_beyond", Audio(engine, {.silent_beyond = 1}));
    CHECK_ERROR(invalid_argument, "pan_width", Audio(engine, {.pan_width = 2}));
    CHECK_ERROR(stale_handle, "null", Sound().duration());
    CHECK_ERROR(stale_handle, "null", VolumeGroup().set_paused(true));
}

TEST_CASE("sound does not change the simulation") {
    const auto play = [](Scene& scene, const std::function<void(Instance)>& on_spawn) {
        for (int i = 0; i < 20; ++i) {
            scene.in_tick(
                [&] { on_spawn(scene.layer.spawn(scene.red, {scene.layout.random().uniform(0, 800), 0})); });
        }
        return std::pair{state_hash(scene.layout), scene.every(scene.red).back().id()};
    };
    Scene plain;
    const auto expected = play(plain, [](Instance) {});
    with_and_without_a_device([&](Booth& booth, Audio& audio) {
        const Sound sound = booth.steady(0.5, 0.1);
        CHECK(play(booth, [&](Instance born) { audio.play(sound, {.loop = true, .source = born}); }) ==
              expected);
    });
}

}  // namespace strata::test
