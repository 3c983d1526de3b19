#include "compatibility/v1_0.hpp"

#include <strata/audio.hpp>

#include <thread>

namespace v1_0 {

// A minute of silence, so that nothing ends while it is looked at.
inline std::string long_wave() {
    const auto number = [](std::uint32_t value) {
        std::string bytes;
        for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
        return bytes;
    };
    constexpr std::uint32_t rate = 8000, size = 60 * rate;
    return "RIFF" + number(36 + size) + "WAVEfmt " + number(16) + number(0x10001) + number(rate) +
           number(rate) + number(0x80001) + "data" + number(size) + std::string(size, '\x80');
}

TEST_CASE_FIXTURE(Game, "1.0: audio") {
    const Folder folder;
    const std::filesystem::path file = folder.write("hush.wav", long_wave());
    Audio audio(engine, AudioConfig{.silent = false,
                                    .max_voices = 32,
                                    .full_volume_within = 1,
                                    .silent_beyond = 3,
                                    .pan_width = 0.7});
    REQUIRE_FALSE(audio.silent());  // SDL's dummy driver will do
    HOLDS(audio.config().max_voices == AudioConfig{}.max_voices);
    HOLDS(!Sound() && !Music() && !Voice() && !VolumeGroup());

    const SoundDef usual{.max_voices = 6, .min_interval = 0.03};
    const Sound sound = audio.load_sound(file, usual);
    HOLDS(usual == SoundDef{} && audio.load_sound(file) == sound && std::abs(sound.duration() - 60) < 0.1);

    const VolumeGroup speech = audio.group("speech");
    speech.set_volume(0.5, 0), speech.set_paused(true);
    HOLDS(speech.volume() == 0.5 && speech.paused() && speech != audio.master());

    const Voice voice = audio.play(sound, VoiceOptions{.volume = 1,
                                                       .position = {},
                                                       .pitch = 1,
                                                       .loop = true,
                                                       .fade_in = 0,
                                                       .source = {},
                                                       .group = speech,
                                                       .priority = 0});
    const Instance speaker = layer.spawn(box, {3, 4});
    voice.set_volume(0.25, 0), voice.set_pitch(2), voice.set_paused(true), voice.set_position(Vec2{});
    voice.set_source(speaker);
    HOLDS(voice.volume() == 0.25 && voice.pitch() == 2 && voice.paused() && voice.source() == speaker);
    HOLDS(voice.position() == Vec2{3, 4} && voice != Voice() && audio.voice_count() == 1);
    voice.stop(0), audio.stop_voices(0);
    for (int waits = 0; voice && waits < 6000; ++waits)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    HOLDS(audio.voice_count() == 0);

    const Music music = audio.load_music(file);
    audio.play_music(music, MusicOptions{.fade = 0, .volume = 1, .loop = true});
    HOLDS(audio.music() == music);
    audio.stop_music(0);
    HOLDS(!audio.music());
}

}  // namespace v1_0
