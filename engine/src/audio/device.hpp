// The default sound device, which asks for blocks of stereo floats on a thread of its own.
#pragma once

#include <SDL_audio.h>

namespace strata::detail {

inline constexpr int preferred_device_rate = 48000;

class SoundDevice {
public:
    // Throws `platform`, or `invalid_argument` while there is another. It asks for nothing until `start`.
    SoundDevice(SDL_AudioCallback fill, void* user);
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;
    ~SoundDevice();

    int rate() const { return rate_; }
    void start() const { SDL_PauseAudioDevice(id_, 0); }
    // Waits for the block that is being filled.
    void stop() const { SDL_PauseAudioDevice(id_, 1); }

private:
    SDL_AudioDeviceID id_ = 0;
    int rate_ = 0;
};

}  // namespace strata::detail
