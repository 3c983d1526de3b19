// Every kind of file gives its whole sound, in the right channels, and loops where it says.
//
// The fixtures were made for these tests with oggenc, opusenc, lame, flac, sox and ffmpeg.
#include "audio/booth.hpp"
#include "audio/decoded_sound.hpp"
#include "audio/music_stream.hpp"
#include "audio/voice_resampler.hpp"
#include "support/log_capture.hpp"
#include "support/text_files.hpp"

#include <bit>
#include <numbers>

namespace strata::test {
namespace {

std::string fixture(const std::string& name) {
    return read_text(FIXTURES "/" + name);
}

// With no device, so that any rate can be asked for and nothing has to be waited for.
struct Deck {
    // The same file as a sound and as music, for at most that long. They must agree.
    Take play(const std::string& bytes, bool loops = false, double seconds = 2, int rate = device_rate) {
        const std::filesystem::path path = folder / "any name.dat";
        write_text(path, bytes);
        const detail::DecodedSound sound = detail::read_sound(path, true);
        const detail::Resampler resampler(sound.rate, rate);
        detail::MusicStream music(detail::open_decoder({path, "music"}), resampler);
        std::vector<float> block(2 * static_cast<std::size_t>(seconds * rate));
        music.restart(loops);
        music.read(block, rate);

        Take take{.rate = rate};
        double difference = 0;
        detail::VoiceResampler voice;
        const auto heard =
            voice.read(sound, loops, 0, static_cast<double>(sound.rate) / rate, block.size() / 2);
        for (std::size_t i = 0; i < block.size() / 2; ++i) {
            const double cursor = static_cast<double>(i) * sound.rate / rate;
            if (!loops && cursor >= static_cast<double>(sound.frames)) break;
            const auto [left, right] = heard[i];
            take.frames.emplace_back(left, right);
            difference = std::max<double>(
                {difference, std::abs(left - block[2 * i]), std::abs(right - block[2 * i + 1])});
        }
        CHECK(difference < 0.02);  // Opus gives slightly other samples after a seek
        CHECK(music.ended() == !loops);
        return take;
    }

    ScratchDir folder;
};

Vec2 peak_between(const Take& take, double from, double to) {
    const auto at = [&](double second) { return take.frames.begin() + std::lround(second * take.rate); };
    return Take{{at(from), at(to)}}.peak();
}

std::string sampler_chunk(int first, int last) {
    return riff_chunk("smpl", std::string(28, '\0') + little_endian(1, 8) + little_endian(0, 8) +
                                  little_endian(first, 4) + little_endian(last, 4) + little_endian(0, 8));
}

std::string with_speakers(std::string wave, int mask) {
    using namespace std::string_literals;
    const std::string extension = little_endian(22, 2) + wave.substr(34, 2) + little_endian(mask, 4) +
                                  wave.substr(20, 2) + "\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71"s;
    return wave.replace(12, 24, riff_chunk("fmt ", "\xFE\xFF" + wave.substr(22, 14) + extension));
}

}  // namespace

TEST_CASE_FIXTURE(Deck, "every encoding has its exact length and pitch, at any device rate") {
    for (const char* name :
         {"tone.ogg", "tone.opus", "tone.mp3", "tone.flac", "tone_ima.wav", "tone_ms.wav", "tone_mu.wav"}) {
        for (const int rate : {8000, 44100, 192000}) {
            CAPTURE(std::string(name));
            CAPTURE(rate);
            const Take take = play(fixture(name), false, 0.3, rate);
            CHECK(near(take.seconds(), 0.25, 2e-4));
            CHECK(near(take.hertz(), 440, 2));
            CHECK(near(peak_between(take, 0.05, 0.2), {0.5, 0.5}, 0.06));
        }
    }
    // It starts with noise and goes on in silence, so its first frame is no guide to its length.
    CHECK(near(play(fixture("no_xing.mp3")).seconds(), 1.05, 0.05));
}

TEST_CASE_FIXTURE(Deck, "a WAV's samples are the same however its header describes them") {
    const std::string plain = wave_file({0.5, -0.25}, device_rate, 2), frame = plain.substr(44);
    const auto with_format = [&](int tag, int bits, const std::string& samples) {
        return plain.substr(0, 36)
                   .replace(20, 2, little_endian(tag, 2))
                   .replace(34, 2, little_endian(bits, 2)) +
               riff_chunk("data", samples);
    };
    const std::string sizes64 =
        riff_chunk("ds64", little_endian(0, 8) + little_endian(4, 8) + std::string(12, '\0'));
    for (const std::string& bytes : {
             with_format(1, 12, frame),
             with_format(1, 32, little_endian(1 << 30, 4) + little_endian(-(1 << 29), 4)),
             with_format(3, 64,
                         little_endian(std::bit_cast<std::int64_t>(0.5), 8) +
                             little_endian(std::bit_cast<std::int64_t>(-0.25), 8)),
             with_speakers(wave_file({0.5, -0.25}, device_rate, 2, 32), 3),
             std::string(plain).replace(4, 4, 4, '\0').replace(40, 4, 4, '\0'),  // never finished
             std::string(plain).replace(40, 4, 4, '\xFF'),                       // written to a pipe
             std::string(plain).replace(40, 4, 4, '\xFF').replace(0, 4, "RF64").insert(12, sizes64) +
                 riff_chunk("LIST", "INFO"),
             std::string(plain).insert(36, riff_chunk("note", "odd").substr(0, 11)),  // with no pad byte
         })
        CHECK(play(bytes, false, 0.001).frames == Levels{{0.5, -0.25}});
}

TEST_CASE_FIXTURE(Deck, "resampling adds no tones, and leaves out what the device cannot play") {
    for (const int rate : {8000, 44100, 96000, 192000}) {
        const Take take = play(wave_file(sine_wave(rate == 8000 ? 2000 : 10'000, 0.02, rate), rate));
        CHECK(near(take.seconds(), 0.02, 1e-4));
        double error = 0;
        for (std::size_t i = 200; i < 700; ++i) {
            const double turns = (rate == 8000 ? 2000.0 : 10'000.0) * static_cast<double>(i) / device_rate;
            error =
                std::max(error, std::abs(take.frames[i].x - 0.5 * std::sin(2 * std::numbers::pi * turns)));
        }
        CHECK(error < 0.001);
    }
    CHECK(peak_between(play(wave_file(sine_wave(30'000, 0.02, 96000), 96000)), 0.005, 0.015).x < 0.001);
}

TEST_CASE_FIXTURE(Deck, "tags, pictures and odd chunks change nothing") {
    using namespace std::string_literals;
    const std::string picture = "ID3\3\0\0\0\x10\0\0"s + std::string(1 << 18, '\0');
    const std::string title = "TAG" + std::string(125, ' ');
    for (const char* name : {"tone.ogg", "tone.opus", "tone.mp3", "tone.flac", "tone_mu.wav"}) {
        CAPTURE(std::string(name));
        const std::string tagged = std::string(picture).append(fixture(name)).append(title);
        CHECK(play(tagged, true, 0.3, 8000).frames == play(fixture(name), true, 0.3, 8000).frames);
    }
    // An odd number of 8-bit samples is followed by a pad byte, which as a sample would be a click.
    const std::string odd = wave_file({0.5, 0.5, 0.5}, device_rate, 1, 8) + '\0';
    for (const std::string& chunk : {""s, riff_chunk("iXML", "<a/>."), riff_chunk("id3 ", picture + '.')}) {
        CHECK(play(std::string(odd).insert(36, chunk)).frames == Levels(3, {0.5, 0.5}));
        CHECK(play(odd + chunk).frames == Levels(3, {0.5, 0.5}));
    }
}

TEST_CASE_FIXTURE(Deck,
                  "files that were joined play whole, and one that is cut short plays as far as it goes") {
    CHECK(near(play(fixture("tone.ogg") + fixture("loop.ogg")).seconds(), 0.65, 0.001));
    for (const std::size_t bytes : {10U, 110U, 200U, 5000U})  // of the second one's headers
        CHECK(near(play(fixture("tone.ogg") + fixture("video_vorbis.ogg").substr(0, bytes), false, 1, 8000)
                       .seconds(),
                   0.25, 0.001));
    CHECK(near(play(fixture("tone.mp3") + fixture("tone.mp3")).seconds(), 0.55, 0.06));
    CHECK(play(wave_file(steady_level(0.5, 0.01)).substr(0, 44 + 201)).frames == Levels(100, {0.5, 0.5}));
    for (const char* name : {"loop.flac", "loop.mp3"}) {
        const std::string cut = fixture(name).substr(0, fixture(name).size() * 2 / 3);
        CHECK(near(play(cut).seconds(), 0.22, 0.08));
        CHECK(peak_between(play(cut, true, 1, 8000), 0.9, 1).x > 0.4);
    }
}

TEST_CASE_FIXTURE(Deck, "an Ogg's picture or video changes nothing, in a chain too") {
    for (const auto& [with, without] : {std::pair{"video_vorbis.ogg", "tone.ogg"},
                                        {"video_opus.ogg", "tone.opus"},
                                        {"video_flac.ogg", "tone.flac"}}) {
        CAPTURE(std::string(with));
        const Take take = play(fixture(with), true, 0.6, 8000);
        CHECK(take.frames == play(fixture(without), true, 0.6, 8000).frames);
    }
    CHECK(
        near(play(fixture("loop.ogg") + fixture("video_vorbis.ogg"), false, 1, 8000).seconds(), 0.65, 0.001));
    CHECK_ERROR(bad_file, "holds no Vorbis", play(fixture("video_vorbis.ogg").substr(0, 70)));
}

TEST_CASE_FIXTURE(Deck, "an Ogg that is cut short in its only page of sound plays as far as it goes") {
    for (const char* name : {"loop.ogg", "loop.opus", "video_flac.ogg"}) {
        CAPTURE(std::string(name));
        const std::string bytes = fixture(name), cut = bytes.substr(0, bytes.size() - 100);
        const Take whole = play(bytes, false, 1, 8000), part = play(cut, false, 1, 8000);
        REQUIRE((part.seconds() > 0.15 && part.seconds() < whole.seconds()));
        CHECK(std::equal(part.frames.begin(), part.frames.end() - 50, whole.frames.begin()));
        CHECK(peak_between(play(cut, true, 1, 8000), 0.9, 1).x > 0.4);
    }
}

TEST_CASE_FIXTURE(Deck, "each speaker of 5.1 is heard on its own side") {
    // They sound in turn: left, right, centre, subwoofer, back left and back right.
    std::vector<double> turns(6 * 6 * 400);
    for (std::size_t frame = 0; frame < 6 * 400; ++frame)
        turns[6 * frame + frame / 400] =
            0.5 * std::sin(std::numbers::pi * static_cast<double>(frame % 400) / 400);
    const std::string wave = wave_file(turns, 8000, 6);
    const Levels expected{{0.18, 0}, {0, 0.18}, {0.128, 0.128}, {0.064, 0.064}, {0.128, 0}, {0, 0.128}};
    for (const std::string& bytes : {wave, with_speakers(wave, 0x60F), fixture("surround.flac"),
                                     fixture("surround.ogg"), fixture("surround.opus")}) {
        const Take take = play(bytes, false, 0.4, 8000);
        for (std::size_t turn = 0; turn < 6; ++turn) {
            CAPTURE(turn);
            const double start = 0.05 * static_cast<double>(turn);
            CHECK(near(peak_between(take, start + 0.015, start + 0.035), expected[turn], 0.025));
        }
    }
    // The third channel is the centre or the back left, as the file says.
    const std::string third = wave_file({0, 0, 0.5, 0}, device_rate, 4, 24);
    CHECK(near(play(with_speakers(third, 0x107)).peak(), {0.16, 0.16}, 0.001));
    CHECK(near(play(with_speakers(third, 0x33)).peak(), {0.207, 0}, 0.001));
}

TEST_CASE("Ogg's speakers are those of WAV, in another order") {
    const std::vector<std::vector<std::size_t>> orders{
        {0, 2, 1}, {0, 1, 2, 3}, {0, 2, 1, 3, 4}, {0, 2, 1, 5, 6, 4, 3}, {0, 2, 1, 6, 7, 4, 5, 3}};
    for (const std::vector<std::size_t>& order : orders) {
        const detail::Downmix wave = detail::wave_downmix(order.size(), 0),
                              ogg = detail::ogg_downmix(order.size());
        for (std::size_t i = 0; i < order.size(); ++i)
            CHECK((ogg[i].left == wave[order[i]].left && ogg[i].right == wave[order[i]].right));
    }
}

TEST_CASE_FIXTURE(Deck, "tags name the part that loops, and count only when it is asked to") {
    // 100 Hz: a quiet intro, a loop from 0.1 to 0.3 s, and a loud ending.
    for (const char* name : {"loop.ogg", "loop.opus", "loop.flac", "loop.mp3"}) {
        CAPTURE(std::string(name));
        const Take once = play(fixture(name), false, 1, 8000), looped = play(fixture(name), true, 1, 8000);
        CHECK(near(once.seconds(), 0.4, 0.001));
        CHECK(once.peak().x > 0.7);
        CHECK(near(peak_between(looped, 0.02, 0.06).x, 0.25, 0.03));
        double error = 0;
        for (std::size_t i = 800; i < 8000; ++i) {
            const double tone = 0.5 * std::sin(2 * std::numbers::pi * static_cast<double>(i) / 80);
            error = std::max(error, std::abs(looped.frames[i].x - tone));
        }
        CHECK(error < 0.04);
    }
}

TEST_CASE_FIXTURE(Deck,
                  "a WAV loops to the sample, and loop points that name no part of it are passed over") {
    const auto heard = [&](const std::string& chunk, bool loops) {
        std::string digits;
        const std::string wave = wave_file({0.1, 0.2, 0.3, 0.4, 0.5}) + chunk;
        for (const Vec2 frame : play(wave, loops, 12.5 / device_rate).frames)
            digits += std::to_string(std::lround(frame.x * 10));
        return digits;
    };
    const LogCapture log;
    CHECK(heard(sampler_chunk(1, 3), true) == "123423423423");
    CHECK(heard(sampler_chunk(1, 3), false) == "12345");
    CHECK(heard(sampler_chunk(3, 99), true) == "123454545454");
    CHECK(heard(sampler_chunk(0, 0), true) == "123451234512");
    CHECK(log.count("loop points") == 0);
    CHECK(heard(sampler_chunk(5, 9), true) == "123451234512");
    CHECK(heard(sampler_chunk(3, 1), true) == "123451234512");
    CHECK(log.count("loop points") == 4);
}

TEST_CASE("a loop tag counts frames, or gives a time") {
    const auto start = [](const std::string& text) {
        detail::Tags tags;
        tags.add("Loop-Start=" + text);
        return detail::tagged_loop(tags, 1000).value_or(detail::LoopPoints{.start = -1}).start;
    };
    CHECK(start(" 250 ") == 250);
    CHECK(start("2.5") == 2500);
    CHECK(start("1:02:03.004") == 3'723'004);
    for (const char* nonsense : {"-5", "chorus", "1.2.3", ":", "99999999999999999999"})
        CHECK(start(nonsense) == -1);
}

TEST_CASE("voices and music keep to a file's loop points only when they loop") {
    std::vector<double> samples = steady_level(0.125, 0.02);
    samples.resize(2 * 960, 0.25);
    samples.resize(3 * 960, 0.5);
    for (const bool as_music : {false, true}) {
        for (const bool loop : {false, true}) {
            Booth booth;
            Audio& audio = *booth.audio;
            const std::filesystem::path path =
                booth.file(wave_file(samples) + sampler_chunk(960, 2 * 960 - 1));
            if (as_music) audio.play_music(audio.load_music(path), {.loop = loop});
            const Voice voice = as_music ? Voice{} : audio.play(audio.load_sound(path), {.loop = loop});
            booth.wait(0.2);
            CHECK((voice || audio.music()) == loop);
            voice.stop();
            audio.stop_music();
            CHECK(booth.finish().plateaus().back().x == (loop ? 0.25 : 0.5));
        }
    }
}

}  // namespace strata::test
