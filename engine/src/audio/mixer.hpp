// Adds voices into blocks of stereo samples. Time here is counted in samples, so nothing depends on the frame
// rate or on a clock.
#pragma once

#include "audio/decoded_sound.hpp"
#include "audio/ramp.hpp"
#include "audio/voice_resampler.hpp"

#include <strata/audio.hpp>
#include <strata/layout.hpp>

#include <span>
#include <vector>

namespace strata::detail {

struct Bus {
    Ramp volume{};
    bool paused = false;
};

// The buses that every mixer has.
inline constexpr std::size_t master_bus = 0, effects_bus = 1, music_bus = 2;

struct Channel {
    std::uint64_t key = 0;  // rises with every start
    const DecodedSound* sound = nullptr;
    std::size_t bus = effects_bus;
    int priority = 0;
    bool loop = false;
    bool paused = false;
    double pitch = 1;
    Ramp volume{};
    Ramp envelope{};  // the fade in and the fade out
    Vec2 ears{1, 1};  // what its position does to the left and the right
    bool stopping = false;
    bool displaced = false;  // it gave way, and has one more block in which to fall silent
    bool benched = false;    // a loop with a place that is out of earshot or gave way, until it can come back

    double cursor = 0;  // in the sound's frames, counted on through a loop's repeats
    double age = 0;     // seconds played
    Vec2 gain{};        // at the end of the last block

    // For the game's thread alone.
    Layout layout{};
    std::optional<Vec2> position{};
    Instance target{};

    // A second call can only hasten the end.
    void stop(double fade);
    bool can_come_back() const { return loop && layout != Layout{} && !stopping; }
    bool counts() const { return !displaced && !benched; }
};

class Mixer {
public:
    explicit Mixer(std::size_t max_voices);

    std::vector<Bus> buses{3};
    bool suspended = false;  // a pause of everything that is not the game's to set or see

    // What a bus and the master make of a volume, and whether either is paused.
    double level(std::size_t bus) const;
    bool held(std::size_t bus) const { return suspended || buses[bus].paused || buses[master_bus].paused; }

    // The new voice's key, or 0 if it gave way.
    std::uint64_t start(Channel voice);
    // Once the voices have been placed: benches the loops that cannot be heard, and lets others back in.
    void review_loops();
    // Null once it has ended or given way.
    Channel* find(std::uint64_t key);
    std::span<Channel> channels() { return channels_; }
    std::size_t voice_count() const;

    // Adds the next block to `block`, which is left and right by turns, and keeps the sum within -1 to 1.
    void mix(std::span<float> block, int rate);

private:
    // Of the voices that pass a test, how many there are and which would be missed least.
    template <class Test> std::pair<std::size_t, Channel*> weakest(Test test);
    // Who must give way for a voice to be heard; null if there is room.
    Channel* rival_of(const Channel& voice);
    static void give_way(Channel& voice);
    std::pair<int, double> standing(const Channel& voice) const;
    bool outranks_from_start(const Channel& voice, Channel rival) const;
    bool play(Channel& voice, std::span<float> block, int rate);
    void limit(std::span<float> block, int rate);

    std::size_t max_voices_;
    std::vector<Channel> channels_;  // oldest first
    std::uint64_t last_key_ = 0;
    VoiceResampler resampler_;
    float headroom_ = 1;
};

}  // namespace strata::detail
