// Sound files, for what Strata reads itself: WAV's chunks and samples, Ogg's pages, ID3's sizes and the tags
// of loops.
#include "audio/decoder.hpp"
#include "fuzz/files.hpp"
#include "support/aseprite_file.hpp"
#include "support/text_files.hpp"

#include <algorithm>
#include <cmath>

namespace strata::fuzz {

namespace {

Seeds sound_seeds() {
    using namespace std::string_literals;
    using test::aseprite::words;
    Seeds seeds = seeds_in("tests/audio/fixtures");
    seeds["chain.ogg"] = seeds.at("tone.opus") + seeds.at("loop.opus").substr(0, 2500);
    // Three channels of 24 bits in the extensible format, a loop, and a size that only `ds64` gives.
    seeds["rich.wav"] = "ID3\3\0\0\0\0\0\0RF64\xFF\xFF\xFF\xFFWAVEds64"s +
                        words({16, 0, 0, 0, 0, 0, 90, 0, 0, 0}) + "fmt " +
                        words({26, 0, 0xFFFE, 3, 8000, 0, 0, 0, 9, 24, 22, 24, 7, 0, 1}) + "smpl" +
                        words({52, 0}) + std::string(28, '\0') + words({1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 8, 0}) +
                        "data\xFF\xFF\xFF\xFF" + std::string(90, '\x55');
    return seeds;
}

bool run_sound(std::string_view input) {
    const std::filesystem::path file = scratch_file("sound.mp3");  // a name under which more is tried
    test::write_text(file, std::string(input));
    std::vector<float> samples(16'384);
    std::int64_t frames = 0;
    succeeds([&] {
        const auto decoder = detail::open_decoder({file, "sound"});
        decoder->stated_frames();
        frames = static_cast<std::int64_t>(decoder->read(samples));
        if (frames == 0) return;
        const detail::LoopPoints loop = decoder->loop_within(frames);
        require(loop.start >= 0 && loop.start < loop.end && loop.end <= frames, "a loop lies in its sound");
        if (decoder->seek(loop.end / 2)) decoder->read(std::span(samples).first(512));
    });
    require(std::ranges::all_of(samples, [](float each) { return std::isfinite(each); }),
            "samples are finite");
    return frames > 0;
}

}  // namespace

const Target sounds{"sounds", sound_seeds, run_sound, mutate_binary};

}  // namespace strata::fuzz
