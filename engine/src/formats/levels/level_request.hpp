// A level that is being read in the background.
#pragma once

#include "formats/background_read.hpp"
#include "formats/levels/level_data.hpp"

namespace strata::detail {

class LevelRequest {
public:
    // It must hold no asset and nothing of the game's.
    using Read = std::function<LevelData(const ReadOptions&, const FileFinder::Redirect&, Warnings&)>;

    LevelRequest(Engine& engine, ReadOptions options, bool has_redirect, Read read)
        : engine_(engine), options_(std::move(options)), has_redirect_(has_redirect), read_(std::move(read)),
          reading_(start()) {}

    bool is_ready() const { return reading_.is_ready(); }
    // As BackgroundRead's. The result is what a read that began now would give.
    LevelData take(const FileFinder::Redirect& redirect, std::unordered_set<std::string>* logged = nullptr) {
        if (options_.own_art == own_art_of(engine_)) return reading_.take(redirect, logged);
        options_.own_art = own_art_of(engine_);
        return start().take(redirect, logged);
    }

private:
    BackgroundRead<LevelData> start() const {
        const auto work = [read = read_, options = options_](const FileFinder::Redirect& redirect,
                                                             Warnings& warnings) {
            return read(options, redirect, warnings);
        };
        return {engine_, work, has_redirect_};
    }

    Engine& engine_;
    ReadOptions options_;
    bool has_redirect_;
    Read read_;
    BackgroundRead<LevelData> reading_;
};

}  // namespace strata::detail
