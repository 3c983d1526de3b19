// Which music plays. The game's thread only says what it wants, and the device's thread brings that about.
// So no frame waits for a fade, as it would in Mix_PlayMusic, and fades go on while the game is paused.
#pragma once

#include "audio/mixer.hpp"

#include <SDL_mixer.h>

namespace strata::detail {

class MusicPlayer {
public:
    struct Track {
        std::uint64_t key = 0;  // 0: no music
        Mix_Music* stream = nullptr;
        MusicOptions options{};
    };

    std::uint64_t wanted() const { return wanted_.key; }
    void request(const Track& track);

    // Fades the block that SDL_mixer has filled with music, and prepares for the next.
    void shape(std::span<float> block, int rate, const Mixer& mixer);

private:
    void change_track(const Mixer& mixer);

    Track wanted_;
    Track playing_;
    Ramp envelope_{0};
    double gain_ = 0;      // at the end of the last block
    bool halted_ = false;  // by a pause
};

}  // namespace strata::detail
