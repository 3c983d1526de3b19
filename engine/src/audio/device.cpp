#include "audio/device.hpp"

#include "base/fail.hpp"
#include "base/platform.hpp"

#include <SDL.h>

#include <algorithm>
#include <bit>
#include <mutex>

namespace strata::detail {
namespace {

// Engines may live on several threads.
std::mutex device_mutex;
bool device_is_open = false;

// SDL's audio starts its events, and while those run, Ctrl-C and SIGTERM only post SDL_QUIT. So this gives
// its share in them back. They then run just while something else needs them, such as an App, which reads
// them.
void start_sdl_audio() {
    // Reaching a sound server can take a while, and a signal must not be lost meanwhile.
    const bool is_hinted = SDL_GetHint(SDL_HINT_NO_SIGNAL_HANDLERS) != nullptr;
    if (!is_hinted) SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    const bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (!is_hinted) SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, nullptr, SDL_HINT_DEFAULT);
    if (!started) fail(ErrorCode::platform, std::string("cannot start SDL's audio: ") + SDL_GetError());
    SDL_QuitSubSystem(SDL_INIT_EVENTS);
}

void stop_sdl_audio() {
    SDL_InitSubSystem(SDL_INIT_EVENTS);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

// About 11 ms. Some drivers need a power of two. A browser fills blocks between frames, so there it is 43 ms.
Uint16 frames_in_a_block(int rate) {
    const int frames = rate / (in_browser ? 16 : 64);
    return static_cast<Uint16>(std::bit_floor(static_cast<unsigned>(std::clamp(frames, 64, 8192))));
}

}  // namespace

SoundDevice::SoundDevice(SDL_AudioCallback fill, void* user) {
    const std::scoped_lock lock(device_mutex);
    if (device_is_open)
        fail(ErrorCode::invalid_argument, "the sound device is already open; a second Audio must be silent");
    start_sdl_audio();

    // SDL converts to the device's channels and kind of sample. The rate is left to the mixer, so that
    // nothing is resampled twice.
    const auto open = [&](int rate) {
        SDL_AudioSpec wanted{}, got{};
        wanted.freq = rate;
        wanted.format = AUDIO_F32SYS;
        wanted.channels = 2;
        wanted.samples = frames_in_a_block(rate);
        wanted.callback = fill;
        wanted.userdata = user;
        id_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, &got, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
        rate_ = got.freq;
    };
    open(preferred_device_rate);
    if (id_ != 0 && frames_in_a_block(rate_) != frames_in_a_block(preferred_device_rate)) {
        SDL_CloseAudioDevice(id_);
        open(rate_);
    }
    if (id_ == 0) {
        const std::string reason = SDL_GetError();
        stop_sdl_audio();
        fail(ErrorCode::platform, "cannot open a sound device: " + reason);
    }
    device_is_open = true;
}

SoundDevice::~SoundDevice() {
    const std::scoped_lock lock(device_mutex);
    SDL_CloseAudioDevice(id_);
    stop_sdl_audio();
    device_is_open = false;
}

}  // namespace strata::detail
