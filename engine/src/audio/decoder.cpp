#include "audio/decoder.hpp"

#include "audio/ogg_pages.hpp"
#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "base/log.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

constexpr std::int64_t max_file_rate = 768'000;
constexpr std::size_t frames_at_a_time = 1024;

// Some programs put ID3v2 tags in front of any kind of file.
std::int64_t size_of_id3_tags(SoundFile& file) {
    for (std::int64_t size = 0;;) {
        const std::string header = file.peek(size, 10);
        if (header.size() < 10 || !header.starts_with("ID3")) return size;
        std::int64_t body = 0;
        for (const char digit : header.substr(6)) body = body << 7 | (digit & 0x7F);
        const bool has_footer = (header[5] & 0x10) != 0;
        size += body + (has_footer ? 20 : 10);
    }
}

bool starts_with_mpeg_frame(std::string_view start) {
    const std::size_t first = start.find_first_not_of('\0');
    return first != std::string_view::npos && first + 1 < start.size() && start[first] == '\xFF' &&
           (start[first + 1] & 0xE0) == 0xE0;
}

bool is_named_mp3(const std::string& name) {
    return name.size() >= 4 && SDL_strcasecmp(name.c_str() + name.size() - 4, ".mp3") == 0;
}

// A file of floats can hold anything, and one NaN would silence the whole mix.
float playable(float sample) {
    return sample > 1 ? 1 : sample >= -1 ? sample : sample < -1 ? -1 : 0;
}

std::unique_ptr<Decoder> open_ogg(SoundFile file) {
    const OggCodec codec = keep_ogg_sound(file);
    const auto open = codec == OggCodec::vorbis ? open_vorbis
                      : codec == OggCodec::opus ? open_opus
                                                : open_flac;
    return open(std::move(file));
}

}  // namespace

void Decoder::set_format(std::int64_t rate, Downmix downmix) {
    if (rate < 1 || rate > max_file_rate)
        file_.refuse("its sample rate is " + std::to_string(rate) + " Hz, and must be from 1 Hz to 768 kHz");
    rate_ = static_cast<int>(rate);
    downmix_ = std::move(downmix);
    decoded_.resize(frames_at_a_time * downmix_.size());
}

LoopPoints Decoder::loop_within(std::int64_t frames) const {
    if (loop_ && loop_->start < std::min(loop_->end, frames))
        return {loop_->start, std::min(loop_->end, frames)};
    log_warning("the loop points of " + in_quotes(file_.name()) +
                " name no part of it, so the whole of it will loop");
    return {0, frames};
}

std::size_t Decoder::read(std::span<float> out) {
    const std::size_t wanted = out.size() / channels();
    std::size_t done = 0;
    while (done < wanted) {
        const std::size_t frames = decode(decoded_.data(), std::min(wanted - done, frames_at_a_time));
        if (frames == 0) break;
        const float *from = decoded_.data(), *const end = from + frames * downmix_.size();
        float* to = out.data() + done * channels();
        done += frames;
        if (downmix_.size() <= 2) {
            std::transform(from, end, to, playable);
            continue;
        }
        for (; from != end; to += 2) {
            to[0] = to[1] = 0;
            for (const StereoGain gain : downmix_) {
                const float sample = playable(*from++);
                to[0] += sample * gain.left;
                to[1] += sample * gain.right;
            }
        }
    }
    return done;
}

std::unique_ptr<Decoder> open_decoder(SoundFile file) {
    if (file.size() == 0) file.refuse("it is empty");
    const std::int64_t tags = size_of_id3_tags(file);
    const std::string start = file.peek(tags, 4096);
    const auto has = [&](std::size_t offset, std::string_view bytes) {
        return offset < start.size() && start.compare(offset, bytes.size(), bytes) == 0;
    };
    const auto open = has(8, "WAVE")   ? open_wave
                      : has(0, "fLaC") ? open_flac
                      : has(0, "OggS") ? open_ogg
                                       : nullptr;
    if (open != nullptr) {
        file.drop_start(tags);
        return open(std::move(file));
    }
    // An MP3 may begin with anything. But a search for frames finds some in any noise, so it needs a reason.
    const bool looks_like_mp3 = tags > 0 || starts_with_mpeg_frame(start);
    const FileKind kind = file_kind({}, start);
    const bool has_other_magic = !kind.name.empty() && kind.syntax == FileSyntax::other;
    if (kind.syntax != FileSyntax::unread_sound &&
        (looks_like_mp3 || (is_named_mp3(file.name()) && !has_other_magic)))
        return open_mp3(std::move(file));
    file.refuse("it is not a WAV, Ogg, MP3 or FLAC file" + kind.remark());
}

}  // namespace strata::detail
