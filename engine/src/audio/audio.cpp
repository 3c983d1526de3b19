#include "assets/image_file.hpp"
#include "audio/audio_state.hpp"
#include "audio/sound_file.hpp"
#include "audio/spatial_audio.hpp"
#include "base/fail.hpp"
#include "base/log.hpp"
#include "loading/load_task.hpp"
#include "saving/asset_names.hpp"
#include "sdl/suspension.hpp"

#include <strata/engine.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>

namespace strata {

using namespace detail;

namespace {

constexpr int most_voices = 1024;

AudioConfig valid_config(const AudioConfig& config) {
    if (config.max_voices < 1 || config.max_voices > most_voices)
        reject("AudioConfig::max_voices", "between 1 and 1024", config.max_voices);
    not_negative(config.full_volume_within, "AudioConfig::full_volume_within");
    if (finite(config.silent_beyond, "AudioConfig::silent_beyond") <= config.full_volume_within)
        reject("AudioConfig::silent_beyond", "more than full_volume_within", config.silent_beyond);
    between_0_and_1(config.pan_width, "AudioConfig::pan_width");
    return config;
}

void check_sound_def(const SoundDef& def) {
    positive(def.max_voices, "SoundDef::max_voices");
    not_negative(def.min_interval, "SoundDef::min_interval");
}

struct ReadSound {
    std::filesystem::path file;
    FileStamp stamp;
    DecodedSound sound;
};

// On the device's thread.
void SDLCALL fill_block(void* user, Uint8* bytes, int size) {
    AudioState& state = *static_cast<AudioState*>(user);
    const std::span block(reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float));
    std::ranges::fill(block, 0.0F);
    state.music_player.read(block, state.device->rate());
    const std::scoped_lock lock(state.mutex);
    state.mixer.suspended = state.suspension;
    state.music_player.shape(block, state.device->rate(), state.mixer);
    state.mixer.mix(block, state.device->rate());
}

}  // namespace

AudioState::AudioState(Engine& its_engine, const AudioConfig& its_config)
    : engine(its_engine), config(valid_config(its_config)), files(sound_byte_count(engine)),
      suspension(suspension_of(engine)),
      mixer(config.silent ? 0 : static_cast<std::size_t>(config.max_voices)) {
    if (config.silent) return;
    try {
        device = std::make_unique<SoundDevice>(fill_block, this);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::platform) throw;
        log_warning(std::string("there will be no sound: ") + cause_of(error));
        return;
    }
    placing = engine.on_tick_end([this] {
        collect();
        const std::scoped_lock lock(mutex);
        for (Channel& voice : mixer.channels()) update_place(voice, engine.current(), config);
        mixer.review_loops();
    });
    device->start();
}

AudioState::~AudioState() {
    *self = nullptr;
    placing.cancel();
    if (device) device->stop();
}

void AudioState::collect() {
    std::vector<AssetRef> finished;
    {
        const std::scoped_lock lock(mutex);
        finished = files.take_finished([this](const LoadedFile& file) {
            if (file.stream) return music_player.needs(*file.stream);
            return std::ranges::find(mixer.channels(), &file.sound, &Channel::sound) !=
                   mixer.channels().end();
        });
    }
    finished.clear();
    files.collect();
}

// All rates up to the device's share one.
const Resampler& AudioState::resampler_for(int file_rate) {
    const int device_rate = device ? device->rate() : preferred_device_rate;
    const int rate = std::max(file_rate, device_rate);
    return resamplers.try_emplace(rate, rate, device_rate).first->second;
}

std::size_t AudioState::index_of(const AudioHandle& handle, std::string_view what) const {
    if (handle.owner_ != self) {
        fail(ErrorCode::invalid_argument,
             std::string(what) + (handle.owner_ == nullptr ? " is null" : " belongs to another Audio"));
    }
    return static_cast<std::size_t>(handle.key_);
}

void AudioState::check_target(Instance target) const {
    if (target == Instance{}) return;
    if (&target.layer().layout().engine() != &engine)
        fail(ErrorCode::invalid_argument, "a voice's source belongs to another engine");
}

Audio::Audio(Engine& engine, const AudioConfig& config) {
    const ApiCall call;
    state_ = std::make_unique<AudioState>(engine, config);
}

Audio::~Audio() = default;

const AudioConfig& Audio::config() const {
    return state_->config;
}

bool Audio::silent() const {
    return !state_->device;
}

Sound Audio::load_sound(const std::filesystem::path& path, const SoundDef& def) {
    const ApiCall call;
    check_sound_def(def);
    const std::filesystem::path file = find_sound_file(path, "sound");
    return state_->load<Sound>(file, def, [&](LoadedFile& loaded) {
        loaded.sound = read_sound(file, !silent());
        loaded.sound.def = def;
    });
}

Loaded<Sound> Audio::load_sound(const Loading& loading, const std::filesystem::path& path,
                                const SoundDef& def) {
    const ApiCall call;
    check_sound_def(def);
    const auto read = [path, to_be_played = !silent()] {
        clean_up_after_sdl();
        const std::filesystem::path file = find_sound_file(path, "sound");
        return ReadSound{file, FileStamp(file), read_sound(file, to_be_played)};
    };
    const auto take = [audio = state_->self, def](Pending<ReadSound>& reading) {
        ReadSound ready = reading.take();
        if (*audio == nullptr)
            fail(ErrorCode::stale_handle, "the Audio that was to load a sound has been destroyed");
        return (*audio)->load<Sound>(ready.file, def, [&](LoadedFile& loaded) {
            loaded.stamp = ready.stamp;
            loaded.sound = std::move(ready.sound);
            loaded.sound.def = def;
        });
    };
    return LoadAccess::add(loading, LoadAccess::engine_of(loading).state<Background>().start(read),
                           work_of_handing_over, take);
}

Voice Audio::play(Sound sound, const VoiceOptions& options) {
    const ApiCall call;
    AudioState& state = *state_;
    state.index_of(sound, "the sound");
    LoadedFile& file = AudioState::file_of(sound);
    Channel voice{.sound = &file.sound,
                  .bus = options.group ? state.index_of(options.group, "the group") : effects_bus,
                  .priority = options.priority,
                  .loop = options.loop,
                  .pitch = valid_pitch(options.pitch),
                  .volume = Ramp(between_0_and_1(options.volume, "a volume")),
                  .envelope = Ramp(0)};
    voice.envelope.go_to(1, not_negative(options.fade_in, "a fade"));
    if (options.position) finite(*options.position, "a voice's position");
    state.check_target(options.source);
    if (silent()) return state.handle<Voice>(0);

    state.files.keep_for_playing(file);
    set_place(voice, state.engine, options.position, options.source);
    update_place(voice, state.engine.current(), state.config);
    const std::scoped_lock lock(state.mutex);
    const std::uint64_t key = state.mixer.start(voice);
    return state.handle<Voice>(key);
}

void Audio::stop_voices(double fade) {
    not_negative(fade, "a fade");
    const std::scoped_lock lock(state_->mutex);
    for (Channel& voice : state_->mixer.channels()) voice.stop(fade);
}

int Audio::voice_count() const {
    const std::scoped_lock lock(state_->mutex);
    return static_cast<int>(state_->mixer.voice_count());
}

Music Audio::load_music(const std::filesystem::path& path) {
    const ApiCall call;
    const std::filesystem::path file = find_sound_file(path, "music");
    return state_->load<Music>(file, std::nullopt, [&](LoadedFile& loaded) {
        std::unique_ptr<Decoder> decoder = open_decoder(SoundFile(file, "music"));
        const Resampler& resampler = state_->resampler_for(decoder->rate());
        loaded.stream = std::make_unique<MusicStream>(std::move(decoder), resampler);
    });
}

void Audio::play_music(Music music, const MusicOptions& options) {
    const ApiCall call;
    const std::size_t key = state_->index_of(music, "the music");
    not_negative(options.fade, "a fade");
    between_0_and_1(options.volume, "a volume");
    LoadedFile& file = AudioState::file_of(music);
    state_->files.keep_for_playing(file);
    const std::scoped_lock lock(state_->mutex);
    state_->music_player.request({key, file.stream.get(), options});
}

void Audio::stop_music(double fade) {
    not_negative(fade, "a fade");
    const std::scoped_lock lock(state_->mutex);
    state_->music_player.request({.options = {.fade = fade}});
}

Music Audio::music() const {
    const std::scoped_lock lock(state_->mutex);
    const std::uint64_t key = state_->music_player.wanted();
    return key == 0 ? Music{} : state_->handle<Music>(state_->files.playing(key));
}

VolumeGroup Audio::master() {
    return state_->handle<VolumeGroup>(master_bus);
}

VolumeGroup Audio::group(std::string_view name) {
    if (name.empty()) fail(ErrorCode::invalid_argument, "a volume group's name must not be empty");
    std::vector<std::string>& names = state_->bus_names;
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == names.size()) {
        names.emplace_back(name);
        const std::scoped_lock lock(state_->mutex);
        state_->mixer.buses.emplace_back();
    }
    return state_->handle<VolumeGroup>(index);
}

}  // namespace strata
