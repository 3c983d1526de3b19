#pragma once

#include "formats/file_finder.hpp"
#include "formats/levels/level_tally.hpp"
#include "formats/picture_reader.hpp"

#include <algorithm>
#include <set>

namespace strata::detail {

// The names of the game's types that show art of their own, for which an editor's tile only stands in.
using OwnArt = std::set<std::string, std::less<>>;

// What reading a level needs of LevelOptions and of the engine. It holds nothing of the game's.
struct ReadOptions {
    std::vector<std::string> solid_layers{};
    std::vector<int> solid_values{};
    ImageDef image_def{};
    bool parallax = true;
    std::filesystem::path tiled_project{};
    Vec2 offset{};
    std::shared_ptr<const OwnArt> own_art{};

    bool shares_layout = false;
    bool draws_background = false;
    bool is_part = false;                // of a stream, and so shares its tilesets with the others
    std::shared_ptr<ReadCache> cache{};  // through which it does
};

// The same object for as long as no such type is defined.
std::shared_ptr<const OwnArt> own_art_of(Engine& engine);
ReadOptions read_options(Engine& engine, const LevelOptions& options);

// What the steps of reading one level share. It touches no engine.
class LevelLoad : public LevelTally {
public:
    // What reading something that levels share has added to a load.
    struct Findings {
        LevelTally tally;
        std::vector<Warnings::Entry> warnings;
        std::set<std::filesystem::path> files;
        std::map<std::filesystem::path, std::filesystem::path> moved;
        std::vector<Kept> kept;
    };

    LevelLoad(const std::filesystem::path& path, const ReadOptions& options,
              const FileFinder::Redirect& redirect, Warnings& warnings)
        : LevelTally(path), options_(options), redirect_(redirect), warnings_(warnings),
          shared_{options.cache}, finder_(path, redirect, &shared_),
          pictures_(options.image_def, warnings, shared_) {}
    LevelLoad(const LevelLoad&) = delete;
    LevelLoad& operator=(const LevelLoad&) = delete;
    ~LevelLoad() = default;

    const ReadOptions& options() const { return options_; }

    // Finds and decodes each file once. Pixels of the key's colour become transparent. Throws as
    // Engine::load_image does.
    PictureRef image(const std::filesystem::path& file, std::optional<Color> key = {});
    // For a picture that nothing may show: null, with a warning, if it is nowhere to be found or cannot be
    // read.
    PictureRef optional_image(const std::filesystem::path& file, std::optional<Color> key = {});
    // Before any is decoded, for pictures that have been found. Throws `limit_exceeded`.
    void check_picture_sizes(std::span<const PictureUse> pictures);
    // One white pixel, which has no file.
    PictureRef white() { return pictures_.white(); }
    const std::vector<PictureRef>& pictures() const { return pictures_.all(); }
    bool is_solid_layer(const std::string& name) const {
        return std::ranges::count(options_.solid_layers, name) > 0;
    }
    bool has_own_art(std::string_view class_name) const { return options_.own_art->contains(class_name); }

    FileFinder& finder() { return finder_; }
    // For a property that names a file, which need not exist.
    std::filesystem::path linked_file(const std::filesystem::path& file);

    // Notes a file other than an image for Level::files.
    void add_file(const std::filesystem::path& file) { files_.insert(file); }
    const std::set<std::filesystem::path>& files() const { return files_; }

    void warn(std::string_view message) { warnings_.add(path(), message); }
    Warnings& warnings() { return warnings_; }

    SharedReads& shared() { return shared_; }
    // What `read(load)` returns. A stream's part may be given what another has read under the key, so then it
    // is read by a load of its own, which leaves the same traces here either way.
    template <class T, class Read>
    std::shared_ptr<const T> read_shared(const std::string& key, const Read& read) {
        if (!shared_) return std::make_shared<const T>(read(*this));
        const auto both = shared_.get<std::pair<T, Findings>>(key, [&] {
            Warnings warnings;
            warnings.keep_quiet();
            LevelLoad apart(path(), options_, redirect_, warnings);
            T value = read(apart);
            return std::pair(std::move(value), apart.findings());
        });
        add(both->second);
        return {both, &both->first};
    }

private:
    Findings findings() const;
    void add(const Findings& findings);

    const ReadOptions& options_;
    const FileFinder::Redirect& redirect_;
    Warnings& warnings_;
    SharedReads shared_;
    std::set<std::filesystem::path> files_, unreadable_;
    FileFinder finder_;
    PictureReader pictures_;
};

}  // namespace strata::detail
