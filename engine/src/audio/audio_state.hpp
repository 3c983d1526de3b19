// What an Audio and its handles share.
#pragma once

#include "audio/device.hpp"
#include "audio/music_player.hpp"
#include "base/check.hpp"

#include <strata/subscription.hpp>

#include <deque>
#include <map>
#include <mutex>

namespace strata::detail {

struct AudioState {
    struct LoadedSound {
        std::filesystem::path path;
        DecodedSound recorded;
    };
    struct LoadedMusic {
        std::filesystem::path path;
        MusicStream stream;
    };

    AudioState(Engine& its_engine, const AudioConfig& its_config);
    AudioState(const AudioState&) = delete;
    AudioState& operator=(const AudioState&) = delete;
    ~AudioState();

    template <class Handle> Handle handle(std::uint64_t key) {
        Handle made;
        made.owner_ = this;
        made.key_ = key;
        return made;
    }

    // Throws `invalid_argument` unless the handle is one of this Audio's.
    std::size_t index_of(const AudioHandle& handle, std::string_view what) const;
    // Throws `invalid_argument` for an instance of another engine.
    void check_target(Instance target) const;
    // From that rate to the device's.
    const Resampler& resampler_for(int file_rate);

    Engine& engine;
    const AudioConfig config;
    std::unique_ptr<SoundDevice> device;  // null: silent
    std::map<int, Resampler> resamplers;
    std::deque<LoadedSound> sounds;
    std::deque<LoadedMusic> pieces;
    std::vector<std::string> bus_names{"master", "effects", "music"};
    Subscription placing;

    // Guards what follows. Neither thread reads a file while it holds this.
    std::mutex mutex;
    Mixer mixer;
    MusicPlayer music_player;
};

inline double valid_pitch(double pitch) {
    if (finite(pitch, "a pitch") < 1.0 / 16 || pitch > 16) reject("a pitch", "between 1/16 and 16", pitch);
    return pitch;
}

}  // namespace strata::detail
