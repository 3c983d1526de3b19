// The sounds and the music that an Audio has loaded. Each stays while a handle refers to it or it plays.
#pragma once

#include "audio/decoded_sound.hpp"
#include "audio/file_stamp.hpp"
#include "audio/music_stream.hpp"
#include "base/asset_cache.hpp"

#include <strata/function_ref.hpp>

#include <map>
#include <optional>

namespace strata::detail {

// One version of a file.
struct LoadedFile : CachedAsset {
    LoadedFile() = default;
    ~LoadedFile() override;

    std::uint64_t key = 0;  // of its handles
    FileStamp stamp;
    DecodedSound sound;
    std::unique_ptr<MusicStream> stream;        // null for a sound
    std::shared_ptr<std::uint64_t> byte_count;  // that its samples are in
};

class LoadedFiles {
public:
    explicit LoadedFiles(std::shared_ptr<std::uint64_t> byte_count) : byte_count_(std::move(byte_count)) {}

    // Has `read` fill in a new one, unless the file is loaded and has not changed. Music has no `def`.
    LoadedFile& load(const std::filesystem::path& path, const std::optional<SoundDef>& def,
                     FunctionRef<void(LoadedFile&)> read);

    // The device's thread counts no references, so this must come before it is given the file.
    void keep_for_playing(LoadedFile& file) { playing_.try_emplace(file.key, file); }
    LoadedFile& playing(std::uint64_t key) const;
    // Those for which `plays` is false are no longer kept. Dropping the result may free them, so that the
    // device need not wait for that.
    [[nodiscard]] std::vector<AssetRef> take_finished(FunctionRef<bool(const LoadedFile&)> plays);

    void collect() { cache_.collect(); }

private:
    struct Entry {
        std::optional<SoundDef> def;
        OwnedAsset<LoadedFile> file{};  // null once it is freed
    };

    std::shared_ptr<std::uint64_t> byte_count_;
    std::uint64_t last_key_ = 0;
    AssetCache cache_;
    std::multimap<std::filesystem::path, Entry> by_path_;
    std::map<std::uint64_t, AssetRef> playing_;
};

}  // namespace strata::detail
