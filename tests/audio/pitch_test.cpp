// A voice at any speed has the tones that the device can play, and no others.
#include "audio/booth.hpp"
#include "audio/voice_resampler.hpp"

#include <numbers>

namespace strata::test {

TEST_CASE("a tone that a pitch takes beyond the device's range is not heard") {
    Booth booth;
    const Sound sound = booth.audio->load_sound(booth.file(wave_file(sine_wave(15'000, 0.3, 44100), 44100)));
    booth.hold();
    for (const double pitch : {2.0, 3.0})
        booth.audio->play(sound, {.pitch = pitch, .loop = true, .fade_in = 0.01});
    booth.audio->play(booth.steady(0.25, 0.2));
    booth.release();
    booth.wait(0.1);
    booth.audio->stop_voices();
    CHECK(near(booth.finish().peak().x, 0.25, 0.001));
}

TEST_CASE("at any step, a loop keeps its low tones in place and loses those that are too high") {
    constexpr std::int64_t length = 1001;  // odd, so that no halving divides it
    detail::VoiceResampler resampler;
    for (const double step : {0.3, 1.0, 1.3, 1.99, 2.0, 3.1, 4.0, 7.9, 16.0, 61.0}) {
        // In turns for each frame of the device.
        for (const double wanted : {0.05, 0.3, 0.64, 0.9, 1.4, 1.9, 3.8, 7.7}) {
            const double turns = std::round(wanted / step * length) / length;
            if (turns > 0.35) continue;
            const auto tone = [&](double frame) { return std::sin(2 * std::numbers::pi * turns * frame); };
            for (const std::size_t channels : {1U, 2U}) {
                detail::DecodedSound sound{.frames = length, .channels = channels, .loop = {0, length}};
                for (int frame = 0; frame < length; ++frame) {
                    sound.samples.push_back(static_cast<float>(tone(frame)));
                    if (channels == 2) sound.samples.push_back(0);
                }
                double cursor = 9 * length - 5.3, error = 0;
                for (const auto [left, right] : resampler.read(sound, true, cursor, step, 40)) {
                    const double expected = wanted < 0.5 ? tone(cursor) : 0;
                    error = std::max(
                        {error, std::abs(left - expected), std::abs(right - (channels == 1 ? expected : 0))});
                    cursor += step;
                }
                CAPTURE(step);
                CAPTURE(wanted);
                CHECK(error < 0.002);
            }
        }
    }
}

}  // namespace strata::test
