// What an Audio and its handles share.
#pragma once

#include "audio/device.hpp"
#include "audio/loaded_files.hpp"
#include "audio/music_player.hpp"
#include "base/check.hpp"

#include <strata/subscription.hpp>

#include <atomic>
#include <map>
#include <mutex>

namespace strata::detail {

struct AudioState {
    AudioState(Engine& its_engine, const AudioConfig& its_config);
    AudioState(const AudioState&) = delete;
    AudioState& operator=(const AudioState&) = delete;
    ~AudioState();

    template <class Handle> Handle handle(std::uint64_t key) {
        Handle made;
        made.owner_ = self;
        made.key_ = key;
        return made;
    }

    // A Sound or a Music.
    template <class Handle> Handle handle(LoadedFile& file) {
        auto made = handle<Handle>(file.key);
        made.asset_ = AssetRef(file);
        return made;
    }
    template <class Handle> static LoadedFile& file_of(const Handle& handle) {
        return *static_cast<LoadedFile*>(handle.asset_.get());
    }
    // As LoadedFiles::load. Reading a file is also the moment to make room, for a game that does not tick.
    template <class Handle>
    Handle load(const std::filesystem::path& path, const std::optional<SoundDef>& def,
                FunctionRef<void(LoadedFile&)> read) {
        return handle<Handle>(files.load(path, def, [&](LoadedFile& file) {
            read(file);
            collect();
        }));
    }
    // Frees what is over the budget for sounds and music that neither play nor have a handle.
    void collect();

    // Throws `invalid_argument` unless the handle is one of this Audio's.
    std::size_t index_of(const AudioHandle& handle, std::string_view what) const;
    // Throws `invalid_argument` for an instance of another engine.
    void check_target(Instance target) const;
    // From that rate to the device's.
    const Resampler& resampler_for(int file_rate);

    Engine& engine;
    const AudioConfig config;
    std::unique_ptr<SoundDevice> device;  // null: silent
    std::map<int, Resampler> resamplers;
    LoadedFiles files;
    std::vector<std::string> bus_names{"master", "effects", "music"};
    Subscription placing;
    const std::atomic<bool>& suspension;
    std::shared_ptr<AudioState*> self = std::make_shared<AudioState*>(this);  // for what may outlast it

    // Guards what follows. Neither thread reads a file while it holds this.
    std::mutex mutex;
    Mixer mixer;
    MusicPlayer music_player;
};

inline double valid_pitch(double pitch) {
    if (finite(pitch, "a pitch") < 1.0 / 16 || pitch > 16) reject("a pitch", "between 1/16 and 16", pitch);
    return pitch;
}

}  // namespace strata::detail
