// Devices of other rates, signals, and what goes on while a file is read. These need the linker to wrap SDL.
#ifdef STRATA_WRAPS_SDL

#include "audio/booth.hpp"
#include "support/log_capture.hpp"

#include <strata/app.hpp>

#include <SDL.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace {

int only_rate = 0;                  // that the device has, unless this is 0
std::function<void()> before_read;  // of any file, on the game's thread

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
decltype(SDL_OpenAudioDevice) __real_SDL_OpenAudioDevice;
decltype(SDL_RWread) __real_SDL_RWread;

SDL_AudioDeviceID __wrap_SDL_OpenAudioDevice(const char* name, int capture, const SDL_AudioSpec* wanted,
                                             SDL_AudioSpec* got, int changes) {
    SDL_AudioSpec spec = *wanted;
    if (only_rate != 0 && (changes & SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) != 0) spec.freq = only_rate;
    return __real_SDL_OpenAudioDevice(name, capture, &spec, got, changes);
}

std::size_t __wrap_SDL_RWread(SDL_RWops* file, void* into, std::size_t size, std::size_t count) {
    static thread_local const bool is_game_thread = gettid() == getpid();
    if (is_game_thread && before_read) before_read();
    return __real_SDL_RWread(file, into, size, count);
}
}
// NOLINTEND(readability-identifier-naming)

namespace strata::test {

TEST_CASE("sounds and music keep their pitch and length on a device of any rate") {
    for (const int rate : {8000, 22050, 192000}) {
        only_rate = rate;
        Booth booth;
        only_rate = 0;
        booth.hold();
        booth.audio->play(booth.audio->load_sound(FIXTURES "/tone.ogg"));
        booth.audio->play_music(booth.audio->load_music(FIXTURES "/tone.ogg"),
                                {.volume = 0.1, .loop = false});
        booth.release();
        Booth::wait_until([&] { return !booth.audio->music(); });
        Take take = booth.finish();
        take.rate = rate;
        CHECK(near(take.hertz(), 440, 2));
        CHECK(near(take.seconds(), 0.25, 0.04));  // the music starts up to two blocks later
    }
}

TEST_CASE("the device plays on while a file is being loaded") {
    Booth booth;
    const Sound blip = booth.steady(0.5, 0.02);
    booth.audio->play_music(booth.steady_music(0.25, 1));
    int reads = 0;
    before_read = [&] {
        if (++reads % 4 != 0) return;
        const Voice voice = booth.audio->play(blip);
        Booth::wait_until([&] { return !voice; });
    };
    booth.audio->load_sound(FIXTURES "/tone.mp3");
    booth.audio->load_music(FIXTURES "/tone.ogg");
    before_read = {};
    CHECK(reads > 8);
    booth.audio->stop_music();
    const Levels levels = booth.finish().plateaus();
    CHECK(std::ranges::count(levels, Vec2{}) == 0);
}

TEST_CASE("Ctrl-C and SIGTERM end a program that has an Audio and no App") {
    for (const int signal : {SIGINT, SIGTERM}) {
        for (const char* driver : {"dummy", "none"}) {
            const pid_t child = fork();
            if (child == 0) {
                const LogCapture quiet;
                std::signal(signal, SIG_DFL);
                SDL_setenv("SDL_AUDIODRIVER", driver, 1);
                Engine engine;
                const Audio audio(engine);
                std::raise(signal);
                _exit(0);
            }
            int status = 0;
            REQUIRE(waitpid(child, &status, 0) == child);
            CHECK((WIFSIGNALED(status) && WTERMSIG(status) == signal));
        }
    }
}

TEST_CASE("an App gets its quit event, whether an Audio is made before or after it, or is gone") {
    const auto before = std::signal(SIGINT, SIG_DFL);
    const auto open_app = [](Engine& engine) {
        return std::make_unique<App>(engine, WindowConfig{.driver = "software", .headless = true});
    };
    const auto quits = [](App& app) {
        const bool ran = app.frame();
        std::raise(SIGINT);
        return ran && !app.frame();
    };
    Booth booth({}, "dummy");
    CHECK(quits(*open_app(booth.engine)));
    CHECK((std::signal(SIGINT, SIG_DFL) == SIG_DFL));
    for (const bool stays : {false, true}) {
        booth.audio.reset();
        const std::unique_ptr<App> app = open_app(booth.engine);
        booth.audio = std::make_unique<Audio>(booth.engine);
        if (!stays) booth.audio.reset();
        CHECK(quits(*app));
    }
    CHECK((std::signal(SIGINT, before) == SIG_DFL));
}

}  // namespace strata::test

#endif
