// WAV. SDL's own reader takes only a whole file at once, and passes over speakers and loops.
#include "audio/decoder.hpp"
#include "base/little_endian.hpp"

#include <SDL_audio.h>

#include <algorithm>
#include <array>
#include <bit>

namespace strata::detail {
namespace {

constexpr std::int64_t integer_tag = 1, float_tag = 3, mp3_tag = 0x55, extensible_tag = 0xFFFE;

// 0 if the chunk ends before it.
std::int64_t wave_field(std::string_view chunk, std::size_t offset, std::size_t size) {
    return offset + size > chunk.size()
               ? 0
               : static_cast<std::int64_t>(read_little_endian(chunk.substr(offset, size)));
}

std::string wave_chunk(std::string name, std::string_view body) {
    for (int shift = 0; shift < 32; shift += 8) name += static_cast<char>(body.size() >> shift);
    return name.append(body).append(body.size() % 2, '\0');
}

// The starts of the chunks that matter, and where the samples are.
struct WaveChunks {
    std::string format, fact, sampler, sizes64;
    std::int64_t data_start = 0, data_size = 0;

    std::int64_t encoding() const {
        const std::int64_t tag = wave_field(format, 0, 2);
        return tag == extensible_tag ? wave_field(format, 24, 2) : tag;
    }
};

WaveChunks find_wave_chunks(SoundFile& file) {
    constexpr int max_chunks = 10'000;  // or a tail of zeros would be walked eight bytes at a time
    constexpr std::int64_t max_kept = 2048;
    constexpr std::array common_names{"fmt ", "data", "fact", "smpl", "LIST"};
    if (file.peek(0, 4) == "RIFX") file.refuse("it is a big-endian WAV file; save it as a usual one");

    WaveChunks chunks;
    std::int64_t offset = 12;
    for (int count = 0; count < max_chunks && offset + 8 <= file.size(); ++count) {
        const std::string header = file.peek(offset, 8), name = header.substr(0, 4);
        std::int64_t size = wave_field(header, 4, 4);
        offset += 8;
        const auto body = [&] {
            return file.peek(offset, static_cast<std::size_t>(std::min(size, max_kept)));
        };
        if (name == "fmt " && chunks.format.empty()) chunks.format = body();
        if (name == "fact") chunks.fact = body();
        if (name == "smpl") chunks.sampler = body();
        if (name == "ds64") chunks.sizes64 = body();
        if (name == "data" && chunks.data_start == 0) {
            const std::int64_t rest = file.size() - offset;
            if (size == 0xFFFFFFFF) size = chunks.sizes64.empty() ? rest : wave_field(chunks.sizes64, 8, 7);
            // A program that wrote to a pipe, or was interrupted, never came back to fill in the sizes.
            if (size == 0 && wave_field(file.peek(4, 4), 0, 4) + 8 <= offset) size = rest;
            chunks.data_start = offset;
            chunks.data_size = std::min(size, rest);
        }
        offset += size;
        // A pad byte follows an odd chunk, unless the program forgot it.
        if (size % 2 != 0 && std::ranges::count(common_names, file.peek(offset, 4)) == 0) ++offset;
    }
    if (chunks.format.size() < 16 || chunks.data_start == 0)
        file.refuse("it is a WAV file that lacks its format or its samples");
    return chunks;
}

class WaveDecoder final : public Decoder {
public:
    WaveDecoder(SoundFile file, WaveChunks chunks)
        : Decoder(std::move(file)), chunks_(std::move(chunks)), encoding_(chunks_.encoding()),
          channels_(format_field(2, 2)), block_size_(format_field(12, 2)) {
        if (channels_ < 1 || channels_ > 255)
            file_.refuse("it has " + std::to_string(channels_) + " channels");
        const bool has_mask = wave_field(chunks_.format, 0, 2) == extensible_tag;
        set_format(wave_field(chunks_.format, 4, 4),
                   wave_downmix(channels_, has_mask ? static_cast<std::uint32_t>(format_field(20, 4)) : 0));
        is_plain() ? measure_plain() : measure_compressed();

        // The end is the last frame that repeats. An editor's "no loop" is often one that ends at 0.
        const std::int64_t last = wave_field(chunks_.sampler, 48, 4);
        if (wave_field(chunks_.sampler, 28, 4) > 0 && last > 0)
            loop_ = {wave_field(chunks_.sampler, 44, 4), last + 1};
    }

    std::int64_t stated_frames() override { return frames_; }

    bool seek(std::int64_t frame) override {
        position_ = frame;
        return frame < frames_;
    }

private:
    std::size_t format_field(std::size_t offset, std::size_t size) const {
        return static_cast<std::size_t>(wave_field(chunks_.format, offset, size));
    }
    bool is_plain() const { return encoding_ == integer_tag || encoding_ == float_tag; }

    void measure_plain() {
        const std::size_t bits = format_field(14, 2), width = (bits + 7) / 8;
        if (encoding_ == float_tag ? bits != 32 && bits != 64 : bits < 1 || bits > 32)
            file_.refuse("it has samples of " + std::to_string(bits) + " bits");
        block_size_ = channels_ * width;
        frames_ = chunks_.data_size / static_cast<std::int64_t>(block_size_);
    }

    void measure_compressed() {
        block_frames_ = static_cast<std::int64_t>(expand(std::string(block_size_, '\0')).size() / channels_);
        if (block_frames_ == 0) file_.refuse(std::string("its encoding is not read: ") + SDL_GetError());
        const auto size = static_cast<std::int64_t>(block_size_);
        frames_ = chunks_.data_size / size * block_frames_;
        if (block_frames_ == 1) return;

        // ADPCM's last block is either short, at two samples a byte, or padded.
        const std::int64_t missing = size - chunks_.data_size % size;
        frames_ +=
            std::max<std::int64_t>(block_frames_ - 2 * missing / static_cast<std::int64_t>(channels_), 0);
        // Some programs write a wrong count, so it may cut off only the padding.
        const std::int64_t count = wave_field(chunks_.fact, 0, 4);
        if (count > 0 && count < frames_ && frames_ - count < block_frames_) frames_ = count;
    }

    // Gives SDL some blocks of ADPCM, mu-law or A-law as a file of their own. Empty if it refuses them.
    std::vector<Sint16> expand(std::string_view blocks) const {
        const std::string wave =
            wave_chunk("RIFF", "WAVE" + wave_chunk("fmt ", chunks_.format) + wave_chunk("data", blocks));
        SDL_AudioSpec spec{};
        Uint8* bytes = nullptr;
        Uint32 size = 0;
        if (SDL_LoadWAV_RW(SDL_RWFromConstMem(wave.data(), static_cast<int>(wave.size())), 1, &spec, &bytes,
                           &size) == nullptr)
            return {};
        const std::unique_ptr<Uint8, decltype(&SDL_FreeWAV)> owned(bytes, SDL_FreeWAV);
        const std::span samples(reinterpret_cast<const Sint16*>(bytes), size / sizeof(Sint16));
        return {samples.begin(), samples.end()};
    }

    void convert(const std::string& bytes, float* out) const {
        const std::size_t width = block_size_ / channels_;
        for (const char *at = bytes.data(), *const end = at + bytes.size(); at != end; at += width) {
            const std::uint64_t bits = read_little_endian({at, width});
            if (encoding_ == integer_tag) {
                // Only samples of one byte are unsigned.
                const std::uint64_t top = (width == 1 ? bits ^ 0x80 : bits) << (32 - 8 * width);
                *out++ = static_cast<float>(static_cast<std::int32_t>(top)) * 0x1p-31F;
            } else if (width == 4) {
                *out++ = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
            } else {
                *out++ = static_cast<float>(std::clamp(std::bit_cast<double>(bits), -1.0, 1.0));
            }
        }
    }

    std::size_t decode(float* out, std::size_t most) override {
        const std::int64_t count = std::min(static_cast<std::int64_t>(most), frames_ - position_);
        if (count <= 0) return 0;
        const std::int64_t first = position_ / block_frames_, last = (position_ + count - 1) / block_frames_;
        const std::size_t size = static_cast<std::size_t>(last - first + 1) * block_size_;
        std::string bytes =
            file_.peek(chunks_.data_start + first * static_cast<std::int64_t>(block_size_), size);
        if (bytes.empty()) return 0;
        bytes.resize(size);

        const auto frames = static_cast<std::size_t>(count);
        if (is_plain()) {
            convert(bytes, out);
        } else {
            const std::size_t skipped = static_cast<std::size_t>(position_ % block_frames_) * channels_;
            std::vector<Sint16> samples = expand(bytes);
            samples.resize(skipped + frames * channels_);  // a damaged block is silence
            for (const Sint16 sample : std::span(samples).subspan(skipped))
                *out++ = static_cast<float>(sample) * 0x1p-15F;
        }
        position_ += count;
        return frames;
    }

    WaveChunks chunks_;
    std::int64_t encoding_;
    std::size_t channels_;
    std::size_t block_size_;         // in bytes
    std::int64_t block_frames_ = 1;  // more only for ADPCM
    std::int64_t frames_ = 0;
    std::int64_t position_ = 0;
};

}  // namespace

std::unique_ptr<Decoder> open_wave(SoundFile file) {
    WaveChunks chunks = find_wave_chunks(file);
    if (chunks.encoding() != mp3_tag)
        return std::make_unique<WaveDecoder>(std::move(file), std::move(chunks));
    file.drop_start(chunks.data_start);
    return open_mp3(std::move(file));
}

}  // namespace strata::detail
