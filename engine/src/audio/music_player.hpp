// Which music plays. The game's thread only says what it wants, and the device's thread brings that about.
// So no frame waits for a fade or a file, and fades go on while the game is paused.
#pragma once

#include "audio/mixer.hpp"
#include "audio/music_stream.hpp"

namespace strata::detail {

class MusicPlayer {
public:
    struct Track {
        std::uint64_t key = 0;  // 0: no music
        MusicStream* stream = nullptr;
        MusicOptions options{};
    };

    std::uint64_t wanted() const { return wanted_.key; }
    // Whether the device may yet touch the stream.
    bool needs(const MusicStream& stream) const { return &stream == wanted_.stream || &stream == stream_; }
    void request(const Track& track);

    // Puts the music into a silent block. It touches nothing that `request` does, so it needs no lock.
    void read(std::span<float> block, int rate);
    // Fades that block, and prepares for the next.
    void shape(std::span<float> block, int rate, const Mixer& mixer);

private:
    void change_track(const Mixer& mixer);

    Track wanted_;
    Track playing_;
    MusicStream* stream_ = nullptr;  // of what is playing
    Ramp envelope_{0};
    double gain_ = 0;      // at the end of the last block
    bool halted_ = false;  // by a pause
};

}  // namespace strata::detail
