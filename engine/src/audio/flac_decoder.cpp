// FLAC, through libFLAC.
#include "audio/decoder.hpp"

#include <FLAC/stream_decoder.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace strata::detail {
namespace {

class FlacDecoder final : public Decoder {
public:
    explicit FlacDecoder(SoundFile file) : Decoder(std::move(file)) {
        FLAC__StreamDecoder* const flac = handle_.get();
        if (flac == nullptr) throw std::bad_alloc();
        FLAC__stream_decoder_set_metadata_respond(flac, FLAC__METADATA_TYPE_VORBIS_COMMENT);
        const auto init = file_.peek(0, 4) == "OggS" ? FLAC__stream_decoder_init_ogg_stream
                                                     : FLAC__stream_decoder_init_stream;
        // After damage, libFLAC goes on from the next good block.
        const auto on_damage = [](Flac, FLAC__StreamDecoderErrorStatus, void*) {};
        if (init(flac, on_read, on_seek, on_tell, on_length, on_end, on_block, on_metadata, on_damage,
                 this) != FLAC__STREAM_DECODER_INIT_STATUS_OK ||
            FLAC__stream_decoder_process_until_end_of_metadata(flac) == 0 || info_.channels == 0)
            file_.refuse("it is a FLAC file whose header is damaged");

        const std::string* const mask = tags_.find("WAVEFORMATEXTENSIBLECHANNELMASK");
        const unsigned long speakers = mask == nullptr ? 0 : std::strtoul(mask->c_str(), nullptr, 16);
        set_format(info_.sample_rate, wave_downmix(info_.channels, static_cast<std::uint32_t>(speakers)));
        loop_ = tagged_loop(tags_, rate());
    }

    std::int64_t stated_frames() override { return static_cast<std::int64_t>(info_.total_samples); }

    bool seek(std::int64_t frame) override {
        if (FLAC__stream_decoder_seek_absolute(handle_.get(), static_cast<FLAC__uint64>(frame)) != 0)
            return true;
        FLAC__stream_decoder_flush(handle_.get());  // or it would refuse the next seek too
        return false;
    }

private:
    using Flac = const FLAC__StreamDecoder*;

    static FlacDecoder& self(void* user) { return *static_cast<FlacDecoder*>(user); }

    static FLAC__StreamDecoderReadStatus on_read(Flac, FLAC__byte* into, std::size_t* bytes, void* user) {
        *bytes = self(user).file_.read(into, *bytes);
        return *bytes == 0 ? FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM
                           : FLAC__STREAM_DECODER_READ_STATUS_CONTINUE;
    }

    static FLAC__StreamDecoderSeekStatus on_seek(Flac, FLAC__uint64 offset, void* user) {
        return self(user).file_.seek(static_cast<std::int64_t>(offset)) < 0
                   ? FLAC__STREAM_DECODER_SEEK_STATUS_ERROR
                   : FLAC__STREAM_DECODER_SEEK_STATUS_OK;
    }

    static FLAC__StreamDecoderTellStatus on_tell(Flac, FLAC__uint64* offset, void* user) {
        *offset = static_cast<FLAC__uint64>(self(user).file_.tell());
        return FLAC__STREAM_DECODER_TELL_STATUS_OK;
    }

    static FLAC__StreamDecoderLengthStatus on_length(Flac, FLAC__uint64* bytes, void* user) {
        *bytes = static_cast<FLAC__uint64>(self(user).file_.size());
        return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
    }

    static FLAC__bool on_end(Flac, void* user) { return self(user).file_.tell() >= self(user).file_.size(); }

    static void on_metadata(Flac, const FLAC__StreamMetadata* block, void* user) {
        if (block->type == FLAC__METADATA_TYPE_STREAMINFO) {
            // Only the first counts, since the buffers are made for it.
            if (self(user).info_.channels == 0) self(user).info_ = block->data.stream_info;
            return;
        }
        const FLAC__StreamMetadata_VorbisComment& tags = block->data.vorbis_comment;
        for (const auto& tag : std::span(tags.comments, tags.num_comments))
            self(user).tags_.add({reinterpret_cast<const char*>(tag.entry), tag.length});
    }

    static FLAC__StreamDecoderWriteStatus on_block(Flac, const FLAC__Frame* block,
                                                   const FLAC__int32* const* planes, void* user) {
        FlacDecoder& decoder = self(user);
        const FLAC__FrameHeader& header = block->header;
        if (header.channels != decoder.info_.channels) return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
        const float scale = std::ldexp(1.0F, 1 - static_cast<int>(header.bits_per_sample));
        decoder.block_.resize(std::size_t{header.blocksize} * header.channels);
        decoder.unread_ = decoder.block_;
        float* out = decoder.block_.data();
        for (std::size_t frame = 0; frame < header.blocksize; ++frame) {
            for (std::size_t channel = 0; channel < header.channels; ++channel)
                *out++ = static_cast<float>(planes[channel][frame]) * scale;
        }
        return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
    }

    std::size_t decode(float* out, std::size_t frames) override {
        while (unread_.empty()) {
            if (FLAC__stream_decoder_get_state(handle_.get()) >= FLAC__STREAM_DECODER_END_OF_STREAM) return 0;
            if (FLAC__stream_decoder_process_single(handle_.get()) == 0) break;
        }
        const std::size_t samples = std::min(unread_.size(), frames * info_.channels);
        std::copy_n(unread_.data(), samples, out);
        unread_ = unread_.subspan(samples);
        return samples / info_.channels;
    }

    FLAC__StreamMetadata_StreamInfo info_{};
    Tags tags_;
    std::vector<float> block_;
    std::span<const float> unread_;  // of that block
    std::unique_ptr<FLAC__StreamDecoder, decltype(&FLAC__stream_decoder_delete)> handle_{
        FLAC__stream_decoder_new(), FLAC__stream_decoder_delete};
};

}  // namespace

std::unique_ptr<Decoder> open_flac(SoundFile file) {
    return std::make_unique<FlacDecoder>(std::move(file));
}

}  // namespace strata::detail
