// Ogg Vorbis and Ogg Opus, through their makers' libraries.
#include "audio/decoder.hpp"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <opusfile.h>
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cerrno>

namespace strata::detail {
namespace {

template <class Comments> Tags ogg_tags(const Comments& comments) {
    Tags tags;
    for (int i = 0; i < comments.comments; ++i)
        tags.add({comments.user_comments[i], static_cast<std::size_t>(comments.comment_lengths[i])});
    return tags;
}

template <class Offset> int seek_in_ogg(void* file, Offset offset, int whence) {
    return static_cast<SoundFile*>(file)->seek(offset, whence) < 0 ? -1 : 0;
}

template <class Offset> Offset tell_in_ogg(void* file) {
    return static_cast<Offset>(static_cast<SoundFile*>(file)->tell());
}

// An Ogg file can be a chain of streams, which play one after another.
constexpr std::string_view uneven_chain = "it is a chain of streams that differ in their rates or channels";

class OggVorbisDecoder final : public Decoder {
public:
    explicit OggVorbisDecoder(SoundFile file) : Decoder(std::move(file)) {
        const auto read_bytes = [](void* into, std::size_t size, std::size_t count, void* from) {
            errno = 0;  // which is how the library tells the end of the file from a failure
            return static_cast<SoundFile*>(from)->read(into, size * count) / size;
        };
        if (ov_open_callbacks(&file_, &ogg_, nullptr, 0, {read_bytes, seek_in_ogg, nullptr, tell_in_ogg}) !=
            0)
            file_.refuse("it is an Ogg Vorbis file that is damaged");
        closer_.reset(&ogg_);

        const vorbis_info& first = *ov_info(&ogg_, 0);
        for (int link = 1; link < ov_streams(&ogg_); ++link) {
            const vorbis_info& other = *ov_info(&ogg_, link);
            if (other.rate != first.rate || other.channels != first.channels) file_.refuse(uneven_chain);
        }
        channels_ = static_cast<std::size_t>(first.channels);
        set_format(first.rate, ogg_downmix(channels_));
        loop_ = tagged_loop(ogg_tags(*ov_comment(&ogg_, 0)), rate());
        ov_pcm_seek(&ogg_, 0);  // opening a chain goes past a first stream that is only one page long
    }

    std::int64_t stated_frames() override { return std::max<std::int64_t>(ov_pcm_total(&ogg_, -1), 0); }
    bool seek(std::int64_t frame) override { return ov_pcm_seek(&ogg_, frame) == 0; }

private:
    std::size_t decode(float* out, std::size_t frames) override {
        float** planes = nullptr;
        long got = OV_HOLE;
        while (got == OV_HOLE) got = ov_read_float(&ogg_, &planes, static_cast<int>(frames), nullptr);
        for (long frame = 0; frame < got; ++frame) {
            for (std::size_t channel = 0; channel < channels_; ++channel) *out++ = planes[channel][frame];
        }
        return static_cast<std::size_t>(std::max(got, 0L));
    }

    OggVorbis_File ogg_{};
    std::unique_ptr<OggVorbis_File, decltype(&ov_clear)> closer_{nullptr, ov_clear};
    std::size_t channels_ = 0;
};

class OggOpusDecoder final : public Decoder {
public:
    explicit OggOpusDecoder(SoundFile file) : Decoder(std::move(file)) {
        const auto read_bytes = [](void* from, unsigned char* into, int bytes) {
            return static_cast<int>(
                static_cast<SoundFile*>(from)->read(into, static_cast<std::size_t>(bytes)));
        };
        const OpusFileCallbacks calls{read_bytes, seek_in_ogg, tell_in_ogg, nullptr};
        ogg_.reset(op_open_callbacks(&file_, &calls, nullptr, 0, nullptr));
        if (ogg_ == nullptr)
            file_.refuse("it is an Opus file that is damaged, or whose channels are not read");

        channels_ = op_channel_count(ogg_.get(), 0);
        for (int link = 1; link < op_link_count(ogg_.get()); ++link) {
            if (op_channel_count(ogg_.get(), link) != channels_) file_.refuse(uneven_chain);
        }
        set_format(48'000, ogg_downmix(static_cast<std::size_t>(channels_)));  // Opus has no other rate
        loop_ = tagged_loop(ogg_tags(*op_tags(ogg_.get(), 0)), rate());
    }

    std::int64_t stated_frames() override { return std::max<std::int64_t>(op_pcm_total(ogg_.get(), -1), 0); }
    bool seek(std::int64_t frame) override { return op_pcm_seek(ogg_.get(), frame) == 0; }

private:
    std::size_t decode(float* out, std::size_t frames) override {
        int got = OP_HOLE;
        while (got == OP_HOLE)
            got = op_read_float(ogg_.get(), out, static_cast<int>(frames) * channels_, nullptr);
        return static_cast<std::size_t>(std::max(got, 0));
    }

    std::unique_ptr<OggOpusFile, decltype(&op_free)> ogg_{nullptr, op_free};
    int channels_ = 0;
};

}  // namespace

std::unique_ptr<Decoder> open_vorbis(SoundFile file) {
    return std::make_unique<OggVorbisDecoder>(std::move(file));
}

std::unique_ptr<Decoder> open_opus(SoundFile file) {
    return std::make_unique<OggOpusDecoder>(std::move(file));
}

}  // namespace strata::detail
