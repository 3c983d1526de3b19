// SDL_mixer's one device.
#pragma once

#include <SDL_mixer.h>

#include <memory>
#include <mutex>

namespace strata::detail {

// Held while the device is opened, closed or borrowed, since engines may live on several threads.
std::unique_lock<std::recursive_mutex> lock_sound_device();

// Keeps SDL_mixer open for stereo floats, which it must be even to decode a file.
class SoundDevice {
public:
    enum class Kind : std::uint8_t { real, stand_in };

    // Throws `platform`. A stand-in plays to nowhere.
    explicit SoundDevice(Kind kind);
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;
    ~SoundDevice();

    static bool is_open() { return Mix_QuerySpec(nullptr, nullptr, nullptr) != 0; }
    int rate() const { return rate_; }

private:
    int rate_ = 0;
};

struct MusicCloser {
    void operator()(Mix_Music* music) const { Mix_FreeMusic(music); }
};
using MusicStream = std::unique_ptr<Mix_Music, MusicCloser>;

}  // namespace strata::detail
