#include "audio/booth.hpp"

#include "support/text_files.hpp"

#include <SDL.h>

#include <bit>
#include <cstring>
#include <numbers>

namespace strata::test {

std::string little_endian(std::int64_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
    return text;
}

std::string riff_chunk(const std::string& name, const std::string& body) {
    return name + little_endian(std::ssize(body), 4) + body + std::string(body.size() % 2, '\0');
}

std::string wave_file(const std::vector<double>& samples, int rate, int channels, int bits) {
    std::string data;
    for (const double sample : samples) {
        if (bits == 32) {
            data += little_endian(std::bit_cast<std::int32_t>(static_cast<float>(sample)), 4);
        } else {
            data +=
                little_endian(std::llround(std::ldexp(sample, bits - 1)) + (bits == 8 ? 128 : 0), bits / 8);
        }
    }
    const std::int64_t frame = channels * bits / 8;
    return "RIFF" + little_endian(36 + std::ssize(data), 4) + "WAVEfmt " + little_endian(16, 4) +
           little_endian(bits == 32 ? 3 : 1, 2) + little_endian(channels, 2) + little_endian(rate, 4) +
           little_endian(rate * frame, 4) + little_endian(frame, 2) + little_endian(bits, 2) + "data" +
           little_endian(std::ssize(data), 4) + data;
}

std::vector<double> steady_level(double level, double seconds) {
    std::vector<double> samples(static_cast<std::size_t>(std::lround(seconds * device_rate)), level);
    return samples;
}

std::vector<double> sine_wave(double hertz, double seconds, int rate) {
    std::vector<double> samples(static_cast<std::size_t>(std::lround(seconds * rate)));
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = 0.5 * std::sin(2 * std::numbers::pi * hertz * static_cast<double>(i) / rate);
    return samples;
}

Vec2 Take::peak() const {
    Vec2 most{};
    for (const Vec2 frame : frames) most = glm::max(most, glm::abs(frame));
    return most;
}

double Take::steepest() const {
    double most = 0;
    for (std::size_t i = 1; i < frames.size(); ++i)
        most = std::max(most, std::abs(frames[i].x - frames[i - 1].x));
    return most;
}

double Take::hertz() const {
    std::vector<double> rises;
    bool low = false;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (low && frames[i].x > 0.1) rises.push_back(static_cast<double>(i) / rate);
        if (std::abs(frames[i].x) > 0.1) low = frames[i].x < 0;
    }
    return rises.empty() ? 0 : static_cast<double>(rises.size() - 1) / (rises.back() - rises.front());
}

Levels Take::plateaus() const {
    std::vector<Vec2> levels;
    int held = 0;
    for (std::size_t i = 1; i < frames.size(); ++i) {
        held = near(frames[i], frames[i - 1], 1e-6) ? held + 1 : 0;
        const Vec2 level = glm::round(frames[i] * 1000.0) / 1000.0;
        if (held == 256 && (levels.empty() || levels.back() != level)) levels.push_back(level);
    }
    return levels;
}

Booth::Booth(const AudioConfig& config, const char* driver) {
    SDL_setenv("SDL_AUDIODRIVER", driver, 1);
    SDL_setenv("SDL_DISKAUDIOFILE", (folder / "output.raw").string().c_str(), 1);
#ifndef _WIN32  // where SDL reads both variables into one buffer, and would write to a file named "1"
    SDL_setenv("SDL_DISKAUDIODELAY", "1", 1);
#endif
    // The driver announces itself.
    SDL_LogSetOutputFunction([](void*, int, SDL_LogPriority, const char*) {}, nullptr);
    audio = std::make_unique<Audio>(engine, config);
}

std::filesystem::path Booth::file(const std::string& bytes) {
    std::filesystem::path path = folder / (std::to_string(++files) + ".wav");
    write_text(path, bytes);
    return path;
}

Sound Booth::steady(double level, double seconds, const SoundDef& def) {
    return audio->load_sound(file(wave_file(steady_level(level, seconds))), def);
}

Music Booth::steady_music(double level, double seconds) {
    return audio->load_music(file(wave_file(steady_level(level, seconds))));
}

void Booth::wait_until(const std::function<bool()>& done) {
    constexpr int patience = 120'000;  // milliseconds; only a broken mixer comes near it
    for (int waited = 0; !done(); ++waited) {
        if (waited == patience) FAIL("the sound never came to that point");
        SDL_Delay(1);
    }
}

void Booth::wait(double seconds) {
    const Voice clock = audio->play(steady(0, seconds), {.group = audio->group("clock"), .priority = 1000});
    wait_until([&] { return !clock; });
}

Take Booth::finish() {
    release();
    wait_until([&] { return audio->voice_count() == 0; });
    wait(3 * block_seconds);  // the last block must have reached the file
    audio.reset();

    const std::string bytes = read_text(folder / "output.raw");
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
    Take take;
    for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
        const Vec2 frame{samples[i], samples[i + 1]};
        if (!take.frames.empty() || frame != Vec2{}) take.frames.push_back(frame);
    }
    while (!take.frames.empty() && take.frames.back() == Vec2{}) take.frames.pop_back();
    return take;
}

}  // namespace strata::test
