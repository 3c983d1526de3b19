#include "audio/device.hpp"

#include "base/check.hpp"

#include <SDL.h>

#include <optional>

namespace strata::detail {
namespace {

constexpr int preferred_rate = 48000;
// 11 ms. With much less, SDL_mixer gives up on a file before its resampler has produced anything.
constexpr int frames_in_a_block = 512;

// SDL takes its driver from a hint, which is then put back as it was.
int start_dummy_driver() {
    const char* const hint = SDL_GetHint(SDL_HINT_AUDIODRIVER);
    const std::optional<std::string> before =
        hint == nullptr ? std::nullopt : std::optional<std::string>(hint);
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    const int result = SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_ResetHint(SDL_HINT_AUDIODRIVER);
    if (before) SDL_SetHint(SDL_HINT_AUDIODRIVER, before->c_str());
    return result;
}

}  // namespace

std::unique_lock<std::recursive_mutex> lock_sound_device() {
    static std::recursive_mutex mutex;
    return std::unique_lock(mutex);
}

SoundDevice::SoundDevice(Kind kind) {
    const auto lock = lock_sound_device();
    if ((kind == Kind::real ? SDL_InitSubSystem(SDL_INIT_AUDIO) : start_dummy_driver()) < 0)
        fail(ErrorCode::platform, std::string("cannot start SDL's audio: ") + SDL_GetError());
    if (Mix_OpenAudioDevice(preferred_rate, AUDIO_F32SYS, 2, frames_in_a_block, nullptr,
                            SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) < 0) {
        const std::string reason = SDL_GetError();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        fail(ErrorCode::platform, "cannot open a sound device: " + reason);
    }
    Mix_QuerySpec(&rate_, nullptr, nullptr);
}

SoundDevice::~SoundDevice() {
    const auto lock = lock_sound_device();
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

}  // namespace strata::detail
