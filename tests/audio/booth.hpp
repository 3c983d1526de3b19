// A game whose sound goes to a file, through SDL's disk driver.
//
// The device runs on its own thread at whatever speed the machine allows. So a test waits by the samples that
// have been played, never by a clock, and holds the master while it sets up what must start together.
#pragma once

#include "support/scene.hpp"
#include "support/scratch_dir.hpp"

#include <strata/audio.hpp>

namespace strata::test {

inline constexpr int device_rate = 48000;
inline constexpr double block_seconds = 512.0 / device_rate;

std::string little_endian(std::int64_t value, int bytes);
std::string riff_chunk(const std::string& name, const std::string& body);
// The bytes of a WAV file. 32 bits are floats.
std::string wave_file(const std::vector<double>& samples, int rate = device_rate, int channels = 1,
                      int bits = 16);
std::vector<double> steady_level(double level, double seconds);
std::vector<double> sine_wave(double hertz, double seconds, int rate = 22050);

using Levels = std::vector<Vec2>;

// What was played, left and right, without the silence before and after.
struct Take {
    std::vector<Vec2> frames;
    int rate = device_rate;

    double seconds() const { return static_cast<double>(frames.size()) / rate; }
    Vec2 at(double second) const { return frames.at(static_cast<std::size_t>(second * rate)); }
    Vec2 peak() const;
    // The largest difference between neighbouring samples on the left.
    double steepest() const;
    // Of the left side, from how often it crosses zero.
    double hertz() const;
    // The levels that are held for half a block or more, in order and to three places.
    Levels plateaus() const;
};

struct Booth : Scene {
    explicit Booth(const AudioConfig& config = {}, const char* driver = "disk");

    std::filesystem::path file(const std::string& bytes);
    Sound steady(double level, double seconds, const SoundDef& def = {});
    Music steady_music(double level, double seconds);

    void hold() { audio->master().set_paused(true); }
    void release() { audio->master().set_paused(false); }
    static void wait_until(const std::function<bool()>& done);
    // Until at least this much more has been played.
    void wait(double seconds);
    // Lets every voice end, and closes the device.
    Take finish();

    ScratchDir folder;
    int files = 0;
    std::unique_ptr<Audio> audio;
};

}  // namespace strata::test
