#include "audio/music_stream.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

constexpr std::size_t frames_in_a_part = 4096;
constexpr double not_yet = std::numeric_limits<double>::infinity();

}  // namespace

MusicStream::MusicStream(std::unique_ptr<Decoder> decoder, const Resampler& resampler)
    : decoder_(std::move(decoder)), resampler_(resampler), channels_(decoder_->channels()),
      part_(frames_in_a_part * channels_) {
    // A header can say anything, so a sample must really come out.
    if (decode_part() == 0) decoder_->file().refuse("it holds no samples");
    // Finding an MP3's length reads all of it.
    const std::int64_t stated = decoder_->has_intro() ? decoder_->stated_frames() : 0;
    loop_ = decoder_->loop_within(stated > 0 ? stated : LoopPoints{}.end);
    window_.reserve((frames_in_a_part + resampler_.taps()) * channels_);
}

void MusicStream::restart(bool loops) {
    loops_ = loops;
    position_ = 0;
    repeating_part_ = 0;
    window_.assign(resampler_.lead() * channels_, 0);
    cursor_ = 0;
    end_ = not_yet;
}

std::size_t MusicStream::decode_part() {
    const auto most = static_cast<std::int64_t>(frames_in_a_part);
    const auto wanted = static_cast<std::size_t>(loops_ ? std::min(loop_.end - position_, most) : most);
    const std::size_t frames = decoder_->read(std::span(part_).first(wanted * channels_));
    position_ += static_cast<std::int64_t>(frames);
    return frames;
}

// 0 once the music is over.
std::size_t MusicStream::next_part() {
    if (repeating_part_ > 0) return repeating_part_;
    if (position_ == 0 && !decoder_->seek(0)) return 0;
    std::size_t frames = decode_part();
    if (frames > 0 || !loops_) return frames;

    // A file that is cut short may end before its loop.
    if (position_ <= loop_.start || !decoder_->seek(loop_.start)) {
        loop_.start = 0;
        if (!decoder_->seek(0)) return 0;
    }
    position_ = loop_.start;
    frames = decode_part();
    // Seeking is too slow to be done many times in a block.
    if (frames < frames_in_a_part) repeating_part_ = frames;
    return frames;
}

void MusicStream::refill() {
    const std::size_t spent = std::min(static_cast<std::size_t>(cursor_), window_.size() / channels_);
    window_.erase(window_.begin(), window_.begin() + static_cast<std::ptrdiff_t>(spent * channels_));
    cursor_ -= static_cast<double>(spent);
    end_ -= static_cast<double>(spent);

    const std::size_t frames = end_ == not_yet ? next_part() : 0;
    window_.insert(window_.end(), part_.data(), part_.data() + frames * channels_);
    if (frames > 0) return;
    const std::size_t held = window_.size() / channels_;
    end_ = std::min(end_, static_cast<double>(held) - static_cast<double>(resampler_.lead()));
    window_.resize((held + resampler_.taps()) * channels_);
}

void MusicStream::read(std::span<float> block, int rate) {
    const double step = static_cast<double>(decoder_->rate()) / rate;
    for (std::size_t i = 0; i < block.size(); i += 2, cursor_ += step) {
        while ((static_cast<std::size_t>(cursor_) + resampler_.taps()) * channels_ > window_.size()) refill();
        if (ended()) return;
        const auto whole = static_cast<std::size_t>(cursor_);
        const StereoFrame frame = resampler_.at(window_.data() + whole * channels_, channels_,
                                                cursor_ - static_cast<double>(whole));
        block[i] = frame.left;
        block[i + 1] = frame.right;
    }
}

}  // namespace strata::detail
