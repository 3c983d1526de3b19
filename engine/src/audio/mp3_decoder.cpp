// MP3, through mpg123, which leaves out the silence that the encoder says it added.
#include "audio/decoder.hpp"

#include <mpg123.h>

#include <algorithm>

namespace strata::detail {
namespace {

class Mp3Decoder final : public Decoder {
public:
    explicit Mp3Decoder(SoundFile file) : Decoder(std::move(file)) {
        mpg123_handle* const mp3 = handle_.get();
        if (mp3 == nullptr) throw std::bad_alloc();
        mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT, 0);
        // Files that were joined have tags in the middle, and those can hold pictures.
        mpg123_param(mp3, MPG123_RESYNC_LIMIT, 1 << 20, 0);
        mpg123_replace_reader_handle(
            mp3,
            [](void* from, void* into, std::size_t bytes) {
                return static_cast<mpg123_ssize_t>(static_cast<SoundFile*>(from)->read(into, bytes));
            },
            [](void* from, off_t offset, int whence) {
                return static_cast<off_t>(static_cast<SoundFile*>(from)->seek(offset, whence));
            },
            nullptr);

        long hertz = 0;
        int channel_count = 0, encoding = 0;
        if (mpg123_open_handle(mp3, &file_) != MPG123_OK ||
            mpg123_getformat(mp3, &hertz, &channel_count, &encoding) != MPG123_OK)
            file_.refuse("it holds no MP3 frames");
        // Later frames of another kind are converted to that of the first.
        mpg123_format_none(mp3);
        mpg123_format(mp3, hertz, channel_count, MPG123_ENC_FLOAT_32);
        set_format(hertz, wave_downmix(static_cast<std::size_t>(channel_count), 0));
        loop_ = tagged_loop(id3_tags(), rate());
    }

    // Without the scan, the length of a file with no Xing header is a guess from its first frame.
    std::int64_t stated_frames() override {
        mpg123_scan(handle_.get());
        return std::max<std::int64_t>(mpg123_length(handle_.get()), 0);
    }

    bool seek(std::int64_t frame) override {
        return mpg123_seek(handle_.get(), static_cast<off_t>(frame), SEEK_SET) == frame;
    }

private:
    Tags id3_tags() {
        Tags tags;
        mpg123_id3v2* id3 = nullptr;
        if (mpg123_id3(handle_.get(), nullptr, &id3) != MPG123_OK || id3 == nullptr) return tags;
        for (const mpg123_text& extra : std::span(id3->extra, id3->extras)) {
            if (extra.description.fill > 0 && extra.text.fill > 0)
                tags.add(std::string(extra.description.p) + '=' + extra.text.p);
        }
        return tags;
    }

    std::size_t decode(float* out, std::size_t frames) override {
        const std::size_t frame_size = channels() * sizeof(float);
        std::size_t bytes = 0;
        int result = MPG123_NEW_FORMAT;
        while (result == MPG123_NEW_FORMAT && bytes == 0)
            result = mpg123_read(handle_.get(), out, frames * frame_size, &bytes);
        return bytes / frame_size;
    }

    std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> handle_{mpg123_new(nullptr, nullptr),
                                                                     mpg123_delete};
};

}  // namespace

std::unique_ptr<Decoder> open_mp3(SoundFile file) {
    return std::make_unique<Mp3Decoder>(std::move(file));
}

}  // namespace strata::detail
