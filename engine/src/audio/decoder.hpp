// Turns a sound file into mono or stereo floats at its own rate. It needs no device, so sounds and music, and
// an Audio with a device and one without, all accept the same files.
#pragma once

#include "audio/loop_points.hpp"
#include "audio/sound_file.hpp"
#include "audio/speakers.hpp"

#include <span>

namespace strata::detail {

class Decoder {
public:
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    const SoundFile& file() const { return file_; }
    int rate() const { return rate_; }
    // Of what `read` gives: 1 or 2.
    std::size_t channels() const { return downmix_.size() == 1 ? 1 : 2; }
    bool has_intro() const { return loop_ && loop_->start > 0; }
    // The whole file, unless it names a part. Warns of a part that does not lie in a file of that length.
    LoopPoints loop_within(std::int64_t frames) const;

    // How many frames the file says that it has; 0 if it does not say. A file that is cut short has fewer.
    virtual std::int64_t stated_frames() = 0;
    // Fills `out` with samples from -1 to 1, and returns the number of frames. It is short only at the end.
    std::size_t read(std::span<float> out);
    // To exactly that frame.
    virtual bool seek(std::int64_t frame) = 0;

protected:
    explicit Decoder(SoundFile file) : file_(std::move(file)) {}

    // Throws `bad_file`.
    void set_format(std::int64_t rate, Downmix downmix);
    // Up to that many frames, with all of the file's channels. Returns 0 at the end.
    virtual std::size_t decode(float* out, std::size_t frames) = 0;

    SoundFile file_;
    std::optional<LoopPoints> loop_ = LoopPoints{};  // nothing: the tags make no sense

private:
    int rate_ = 0;
    Downmix downmix_;
    std::vector<float> decoded_;
};

// Each throws `bad_file`.
std::unique_ptr<Decoder> open_wave(SoundFile file);
std::unique_ptr<Decoder> open_flac(SoundFile file);
std::unique_ptr<Decoder> open_vorbis(SoundFile file);
std::unique_ptr<Decoder> open_opus(SoundFile file);
std::unique_ptr<Decoder> open_mp3(SoundFile file);

// Tells the kind of file by what is in it.
std::unique_ptr<Decoder> open_decoder(SoundFile file);

}  // namespace strata::detail
